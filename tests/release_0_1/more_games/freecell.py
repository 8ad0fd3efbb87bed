"""A variant with cells, and a rule that needs the whole table."""

from typing_extensions import override

from patience_rules import Card, Move, Position, Refusal, Rules


class FreeCell(Rules):
    """Every card is face up, and four cells give room to move."""

    name = "freecell"
    columns = 8
    column_cards = (7, 7, 7, 7, 6)
    cells = 4
    has_waste = False

    @override
    def builds(self, card: Card, onto: Card) -> bool:
        return card.rank + 1 == onto.rank and card.color != onto.color

    @override
    def joins(self, card: Card, onto: Card) -> bool:
        return self.builds(card, onto)

    @override
    def veto(self, position: Position, move: Move) -> Refusal | None:
        """A group moves only if its cards could go one by one, through the cells and spaces."""
        if move.count == 1:
            return None
        free_cells = sum(not cell for cell in position.cells)
        spaces = sum(not column for column in position.tableau) - (not position[move.target])
        room = (free_cells + 1) << spaces
        if move.count <= room:
            return None
        message = f"There is room to move {room} from {move.source.label}, not {move.count}."
        return Refusal("no-room", message, pile=move.source)
