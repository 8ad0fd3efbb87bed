"""A game that is declared from parts, with an option."""

import attrs

from patience_rules.games import Canfield
from patience_rules.parts import Dealt, Down, Groups, Suits, ToWaste, declare


@declare(
    start=Dealt(reserves=(12,), to_foundation=1),
    builds=Down(Suits.ANY, wrap=True),
    joins=Groups.RUNS,
    draw=lambda game: ToWaste(passes=game.passes),
)
@attrs.frozen(kw_only=True)
class Chameleon(Canfield):
    name = "chameleon"
    columns = 3

    passes: int = 1
    """How often the player may go through the stock."""
