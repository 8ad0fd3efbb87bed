"""A game that inherits nothing, and only fits the `Variant` protocol."""

from patience_rules import (
    Card,
    Deal,
    Effect,
    IllegalMoveError,
    Move,
    Outcome,
    Pile,
    PileId,
    Position,
    Rank,
    Reason,
    Refusal,
    Scoring,
    Suit,
    Transfer,
)
from patience_rules.parts import explained

CARPET = [PileId.tableau(index) for index in range(20)]
FOUNDATIONS = [PileId.foundation(index) for index in range(len(Suit))]
MOVES = [Move(source, target) for source in (*CARPET, PileId.WASTE) for target in FOUNDATIONS]


@explained(
    "The aces start the foundations, which are built up in suit. Twenty cards lie face up, and "
    "each may go to a foundation, as may the waste's top card. A gap is filled at once from the "
    "waste, or else from the stock. You may go through the stock once, a card at a time."
)
class Carpet:
    """Play a carpet of twenty cards, and one pass through the stock, to the foundations."""

    key = "carpet"
    pack = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
    scoring = Scoring.FOUNDATIONS

    def start(self, deal: Deal) -> Position:
        cards = [card for card in deal.cards if card.rank != Rank.ACE]
        return Position(
            [Pile([card]) for card in cards[: len(CARPET)]],
            foundations=[Pile([Card(Rank.ACE, suit)]) for suit in Suit],
            stock=Pile(cards[len(CARPET) :][::-1]),
        )

    def legal_moves(self, position: Position) -> tuple[Move, ...]:
        return tuple(move for move in (*MOVES, Move.DRAW) if self.check(position, move) is None)

    def check(self, position: Position, move: Move) -> Refusal | None:
        if move == Move.DRAW:
            return None if position.stock else Refusal(Reason.EMPTY_STOCK, "The stock is empty.")
        if move.source not in (*CARPET, PileId.WASTE) or move.target not in FOUNDATIONS:
            return Refusal("only-up", "Cards go only from the carpet or the waste to a foundation.")
        if move.count > 1:
            return Refusal("one-card", "Move one card at a time.")
        if (card := position[move.source].top) is None:
            return Refusal(Reason.EMPTY_PILE, f"No card shows in {move.source.label}.")
        top = position[move.target].top
        if top and (card.suit, card.rank) == (top.suit, top.rank + 1):
            return None
        return Refusal(Reason.DOES_NOT_GO_UP, f"{card} does not follow {top}.", cards=[card])

    def effects(self, position: Position, move: Move) -> tuple[Effect, ...]:
        if refusal := self.check(position, move):
            raise IllegalMoveError(refusal)
        if move == Move.DRAW:
            return (Transfer(PileId.STOCK, PileId.WASTE, position.stock.cards[-1:]),)
        played = Transfer(move.source, move.target, position[move.source].cards[-1:])
        spare = PileId.WASTE if position.waste else PileId.STOCK
        if move.source in CARPET and position[spare]:
            return played, Transfer(spare, move.source, position[spare].cards[-1:])
        return (played,)

    def apply(self, position: Position, move: Move) -> Position:
        return position.after(self.effects(position, move))

    def outcome(self, position: Position) -> Outcome:
        if sum(map(len, position.foundations)) == len(self.pack):
            return Outcome.WON
        return Outcome.PLAYING if self.legal_moves(position) else Outcome.LOST
