"""Forty Thieves and its closest relatives, which take those of its easements that they lack."""

from __future__ import annotations

from typing import ClassVar

import attrs

from patience_rules import PileKind, Rank, Rules
from patience_rules.parts import (
    NOTHING,
    Down,
    Groups,
    Only,
    Refill,
    Suits,
    declare,
    option,
    titled,
)


@titled(
    "Forty Thieves",
    "Le Cadran",
    "Napoleon at St. Helena",
    "Roosevelt at San Juan",
    family="Forty Thieves",
    sv="De fyrtio rövarna",
)
@declare(
    starts_on_foundation=lambda game: Only(Rank.ACE) if game.aces_up else NOTHING,
    builds=lambda game: Down(Suits.ALTERNATING if game.alternate_colors else Suits.SAME),
    joins=lambda game: Groups.RUNS if game.move_runs else Groups.ONE,
)
@attrs.frozen(slots=False, kw_only=True)
class FortyThieves(Rules):
    """Build down in suit, a card at a time, and go through the stock once."""

    name = "forty-thieves"
    decks = 2
    columns = 10
    column_cards: ClassVar[int | tuple[int, ...]] = 4

    aces_up: bool = option(
        False, "The aces start on the foundations", sv="Essen ligger på grundhögarna från början"
    )
    """The aces start on the foundations."""
    alternate_colors: bool = option(
        False, "Columns build in alternating colours", sv="Kolumnerna byggs i rött och svart"
    )
    """Columns build in alternating colours."""
    move_runs: bool = option(False, "A run moves as one", sv="En följd flyttas på en gång")
    """A whole run moves as one."""


@titled("Josephine", "Forty Bandits", "Pack of Thieves")
@declare(joins=Groups.RUNS)
@attrs.frozen(slots=False, kw_only=True)
class Josephine(FortyThieves):
    """Forty Thieves, where a run moves as one."""

    name = "josephine"

    move_runs: bool = attrs.field(default=False, init=False, repr=False)
    """No option here, since runs always move."""


@declare(builds=Down(Suits.ALTERNATING))
@attrs.frozen(slots=False, kw_only=True)
class Streets(FortyThieves):
    """Forty Thieves, built in alternating colours."""

    name = "streets"

    alternate_colors: bool = attrs.field(default=False, init=False, repr=False)
    """No option here, since the colours always alternate."""


@titled("Maria", "Maria Luisa", "Thirty-Six Card Tableau")
class Maria(Streets):
    """Streets with nine columns."""

    name = "maria"
    columns = 9


class Limited(FortyThieves):
    name = "limited"
    columns = 12
    column_cards: ClassVar[int | tuple[int, ...]] = 3


class BusyAces(FortyThieves):
    name = "busy-aces"
    columns = 12
    column_cards: ClassVar[int | tuple[int, ...]] = 1


class FamousFifty(FortyThieves):
    name = "famous-fifty"
    column_cards: ClassVar[int | tuple[int, ...]] = 5


class SixtyThieves(FortyThieves):
    name = "sixty-thieves"
    decks = 3
    columns = 12
    column_cards: ClassVar[int | tuple[int, ...]] = 5


@titled("San Juan Hill", "Kettle Hill")
@declare(starts_on_foundation=Only(Rank.ACE))
@attrs.frozen(slots=False, kw_only=True)
class SanJuanHill(FortyThieves):
    name = "san-juan-hill"

    aces_up: bool = attrs.field(default=False, init=False, repr=False)
    """No option here, since the aces are always up."""


@declare(afterwards=Refill(PileKind.WASTE))
class Courtyard(Josephine):
    name = "courtyard"
    columns = 12
    column_cards: ClassVar[int | tuple[int, ...]] = 1


@titled("Deuces", "Les Deux", "Twos")
@declare(
    starts_on_foundation=lambda game: Only(Rank.ACE if game.aces_up else game.base_rank),
    builds=lambda game: Down(Suits.ALTERNATING if game.alternate_colors else Suits.SAME, wrap=True),
)
class Deuces(FortyThieves):
    name = "deuces"
    column_cards: ClassVar[int | tuple[int, ...]] = 1
    base_rank = Rank.TWO


@attrs.frozen(slots=False, kw_only=True)
class NumberTen(Streets, Josephine):
    name = "number-ten"
    face_down: ClassVar[int | tuple[int, ...]] = 2


@titled("Rank and File", "Dress Parade")
class RankAndFile(NumberTen):
    name = "rank-and-file"
    face_down: ClassVar[int | tuple[int, ...]] = 3


@titled("Emperor", "Deauville")
class Emperor(Streets):
    name = "emperor"
    face_down: ClassVar[int | tuple[int, ...]] = 3


@declare(builds=lambda game: Down(Suits.ALTERNATING if game.alternate_colors else Suits.OTHER))
class Indian(FortyThieves):
    name = "indian"
    column_cards: ClassVar[int | tuple[int, ...]] = 3
    face_down: ClassVar[int | tuple[int, ...]] = 1
