"""A variant that inherits nothing, and only fits the `Variant` protocol."""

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
    Reason,
    Refusal,
    Scoring,
    Suit,
    Transfer,
)

HOLE = PileId.foundation(0)
COLUMNS = [PileId.tableau(index) for index in range(7)]
MOVES = (*(Move(column, HOLE) for column in COLUMNS), Move.DRAW)


class Golf:
    """Clear the columns onto one pile, a rank up or down at a time."""

    key = "golf"
    pack = tuple(Card(rank, suit) for suit in Suit for rank in range(1, 14))
    scoring = Scoring(start=100, move_cost=1)

    def start(self, deal: Deal) -> Position:
        columns = [Pile(deal.cards[column.index : 35 : 7]) for column in COLUMNS]
        hole, stock = Pile(deal.cards[35:36]), Pile(deal.cards[:35:-1])
        return Position(columns, foundations=[hole], stock=stock)

    def legal_moves(self, position: Position) -> tuple[Move, ...]:
        return tuple(move for move in MOVES if self.check(position, move) is None)

    def check(self, position: Position, move: Move) -> Refusal | None:
        source = move.source
        if move not in MOVES:
            return Refusal("not-golf", f"{move} is not one card from a column to the foundation.")
        if not any(position.tableau):
            return Refusal(Reason.GAME_WON, "The columns are clear.")
        if move == Move.DRAW:
            return None if position.stock else Refusal(Reason.EMPTY_STOCK, "The stock is empty.")
        card, onto = position[source].top, position[HOLE].top
        if card is None:
            return Refusal(Reason.EMPTY_PILE, f"No card shows in {source.label}.", pile=source)
        if onto is not None and abs(card.rank - onto.rank) != 1:
            message = f"{card} is not next to {onto}."
            return Refusal(Reason.DOES_NOT_GO_UP, message, cards=[card, onto])
        return None

    def effects(self, position: Position, move: Move) -> tuple[Effect, ...]:
        if refusal := self.check(position, move):
            raise IllegalMoveError(refusal)
        return (Transfer(move.source, HOLE, position[move.source].cards[-1:]),)

    def apply(self, position: Position, move: Move) -> Position:
        return position.after(self.effects(position, move))

    def outcome(self, position: Position) -> Outcome:
        if not any(position.tableau):
            return Outcome.WON
        return Outcome.PLAYING if self.legal_moves(position) else Outcome.LOST
