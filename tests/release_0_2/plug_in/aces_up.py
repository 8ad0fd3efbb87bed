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

DISCARDS = PileId.foundation(0)
COLUMNS = [PileId.tableau(index) for index in range(4)]
MOVES = [Move(one, other) for one in COLUMNS for other in (DISCARDS, *COLUMNS) if one != other]


def height(card: Card) -> int:
    return 14 if card.rank == Rank.ACE else card.rank


@explained(
    "Discard the top card of a column if another column shows a higher card of its suit. "
    "Aces are high. An empty column takes any top card, and a draw deals a card on each of "
    "the four columns. You win when only the aces are left."
)
class AcesUp:
    """Discard any top card that a higher one of its suit beats, until only the aces are left."""

    key = "aces-up"
    pack = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
    scoring = Scoring.FOUNDATIONS

    def start(self, deal: Deal) -> Position:
        columns = [Pile([card]) for card in deal.cards[:4]]
        return Position(columns, foundations=[Pile()], stock=Pile(deal.cards[:3:-1]))

    def legal_moves(self, position: Position) -> tuple[Move, ...]:
        return tuple(move for move in (*MOVES, Move.DRAW) if self.check(position, move) is None)

    def check(self, position: Position, move: Move) -> Refusal | None:
        if self.is_won(position):
            return Refusal(Reason.GAME_WON, "Only the aces are left.")
        if move == Move.DRAW:
            return None if position.stock else Refusal(Reason.EMPTY_STOCK, "The stock is empty.")
        if move not in MOVES:
            return Refusal("not-aces-up", f"{move} is not one card from a column.")
        if (card := position[move.source].top) is None:
            return Refusal(Reason.EMPTY_PILE, f"No card shows in {move.source.label}.")
        if move.target != DISCARDS:
            is_full = bool(position[move.target])
            return Refusal("not-a-space", f"{card} can only fill a space.") if is_full else None
        tops = [pile.top for pile in position.tableau if pile.top]
        if any(top.suit == card.suit and height(top) > height(card) for top in tops):
            return None
        return Refusal(Reason.DOES_NOT_GO_UP, f"Nothing beats {card}.", cards=[card])

    def effects(self, position: Position, move: Move) -> tuple[Effect, ...]:
        if refusal := self.check(position, move):
            raise IllegalMoveError(refusal)
        if move != Move.DRAW:
            return (Transfer(move.source, move.target, position[move.source].cards[-1:]),)
        row = zip(COLUMNS, reversed(position.stock.cards), strict=False)
        return tuple(Transfer(PileId.STOCK, column, [card]) for column, card in row)

    def apply(self, position: Position, move: Move) -> Position:
        return position.after(self.effects(position, move))

    def is_won(self, position: Position) -> bool:
        return len(position[DISCARDS]) >= len(self.pack) - len(Suit)

    def outcome(self, position: Position) -> Outcome:
        if self.is_won(position):
            return Outcome.WON
        return Outcome.PLAYING if self.legal_moves(position) else Outcome.LOST
