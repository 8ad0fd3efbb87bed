"""A game with a hook that is written by hand."""

from typing_extensions import override

from patience_rules import Card, Pile, Rank
from patience_rules.games import Golf
from patience_rules.parts import explained


class DeadKingGolf(Golf):
    name = "dead-king-golf"

    @explained(
        "It takes a card that is one rank higher or lower, but nothing goes on a king.",
        sv="Där får du lägga ett kort som är ett steg högre eller lägre, men inget på en kung.",
    )
    @override
    def foundation_takes(self, index: int, pile: Pile, card: Card) -> bool:
        if pile.top is not None and pile.top.rank == Rank.KING:
            return False
        return super().foundation_takes(index, pile, card)
