"""Games in which cards cover each other: Pyramid, TriPeaks and their kin."""

from __future__ import annotations

from patience_rules import Rules, Scoring
from patience_rules.parts import Dealt, Goal, Hand, Pairs, Shape, ToWaste, declare, titled
from patience_rules.variants.golf import RelaxedGolf


@titled(family="Pyramid")
@declare(shape=Shape.pyramid(7), foundation_takes=Pairs(13), draw=Hand(passes=3))
class Pyramid(Rules):
    name = "pyramid"


@titled("Relaxed Pyramid", "Pyramid Clear", "Pyramid's Stones")
@declare(is_won=Goal.CLEAR_COLUMNS)
class RelaxedPyramid(Pyramid):
    name = "relaxed-pyramid"


@declare(
    shape=Shape(Shape.pyramid(7).places, at={"f1": (6, 0)}),
    start=Dealt(reserves=(3,) * 8, open_reserves=True),
    draw=ToWaste(),
)
class Giza(Pyramid):
    name = "giza"
    has_waste = False


@titled("King Tut", "Tut's Tomb")
@declare(draw=ToWaste(3, passes=None))
class KingTut(RelaxedPyramid):
    name = "king-tut"


@declare(shape=Shape.pyramid(7))
class Escalator(RelaxedGolf):
    name = "escalator"
    column_cards = 1


@titled("Elevator", "Egyptian Solitaire", "Pyramid Golf")
class Elevator(Escalator):
    name = "elevator"
    face_down = 1


@titled("TriPeaks", "Three Peaks", "Tri Peaks")
@declare(shape=Shape.peaks(3))
class TriPeaks(Elevator):
    name = "tri-peaks"
    default_scoring = Scoring.THREE_PEAKS
