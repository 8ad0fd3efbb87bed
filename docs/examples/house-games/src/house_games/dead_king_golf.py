"""A game with a hook that is written by hand."""

from typing_extensions import override

from patience_rules import Card, Pile, Rank
from patience_rules.games import Golf


class DeadKingGolf(Golf):
    name = "dead-king-golf"

    @override
    def foundation_takes(self, index: int, pile: Pile, card: Card) -> bool:
        if pile.top is not None and pile.top.rank == Rank.KING:
            return False
        return super().foundation_takes(index, pile, card)
