"""A picture of the table. It shows only what a player can see, and so never the seed."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape

from patience_rules.errors import PatienceError, printable, require_type
from patience_rules.model import Card, Color, Move, Pile, PileId, PileKind, Position, Suit
from patience_rules.play.game import Game

_WIDTH, _HEIGHT, _GAP = 60, 84, 10
_FACE_UP_STEP, _FACE_DOWN_STEP = 24, 9
_LINE = 22
_INK = {Color.BLACK: "#16161a", Color.RED: "#c4161c"}
# Each suit in a box from -10 to 10. They are shapes, since a font may lack them or make emoji.
_STEM = "M0 2Q0 8-4 10H4Q0 8 0 2Z"
_LOBE = "a4.6 4.6 0 1 0 .01 0Z"
_SHAPES = {
    Suit.CLUBS: f"M0-10{_LOBE}M-5-2.6{_LOBE}M5-2.6{_LOBE}M0-2L-2 3H2Z{_STEM}",
    Suit.DIAMONDS: "M0-10L8 0L0 10L-8 0Z",
    Suit.HEARTS: "M0 10C-17-3-6-15 0-5C6-15 17-3 0 10Z",
    Suit.SPADES: f"M0-10C-17 3-6 11 0 3C6 11 17 3 0-10Z{_STEM}",
}
_Point = tuple[int, int]


def to_svg(table: Position | Game, *, arrow: Move | str | None = None) -> str:
    """A self-contained SVG of a position or a game, with an arrow for a move if one is given."""
    require_type("what is drawn", table, Position, Game)
    position = table.position if isinstance(table, Game) else table
    move = Move.parse(arrow) if isinstance(arrow, str) else arrow
    corners = _corners(position)
    title = _caption(table) if isinstance(table, Game) else "A patience position"
    parts = [
        part for place, corner in corners.items() for part in _pile(place, position[place], corner)
    ]
    description = _description(position)
    if move is not None:
        require_type("an arrow", move, Move)
        parts.append(_arrow(position, corners, move))
        description += f" An arrow shows the move {move}."

    width = max(x for x, _ in corners.values()) + _WIDTH + _GAP
    bottoms = (_card_corner(place, position, corners, 1)[1] for place in corners)
    height = max(bottoms) + _HEIGHT + _GAP
    if isinstance(table, Game):
        parts.append(f'<text x="{_GAP}" y="{height + 12}" fill="#fff">{escape(title)}</text>')
        height += _LINE
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="14">',
            f"<title>{escape(title)}</title>",
            f"<desc>{escape(description)}</desc>",
            f'<rect width="{width}" height="{height}" rx="8" fill="#1f6b45"/>',
            *parts,
            "</svg>\n",
        ]
    )


def _caption(game: Game) -> str:
    moves = f"{game.move_count} move{'' if game.move_count == 1 else 's'}"
    return f"{printable(game.variant.key)}: score {game.score}, {moves}"


def _description(position: Position) -> str:
    sentences = []
    for place, pile in position.piles.items():
        if pile or place.kind is PileKind.TABLEAU:
            contents = [f"{pile.hidden} face down"] if pile.hidden else []
            contents += map(str, pile.face_up)
            sentences.append(f"{place.label.capitalize()}: {', '.join(contents) or 'empty'}.")
    return " ".join(sentences)


def _corners(position: Position) -> dict[PileId, _Point]:
    """The top left corner of each pile: the foundations to the right, the columns below."""
    cells = [place for place in position.piles if place.kind in (PileKind.CELL, PileKind.RESERVE)]
    top_row = dict(enumerate([PileId.STOCK, PileId.WASTE, *cells]))
    first = max(len(top_row), len(position.tableau) - len(position.foundations))
    top_row |= {first + i: PileId.foundation(i) for i in range(len(position.foundations))}
    corners = {place: (_GAP + slot * (_WIDTH + _GAP), _GAP) for slot, place in top_row.items()}
    for index in range(len(position.tableau)):
        corners[PileId.tableau(index)] = _GAP + index * (_WIDTH + _GAP), _HEIGHT + 2 * _GAP + _LINE
    return corners


def _drop(pile: Pile, row: int) -> int:
    """How far below a column's corner the card at `row` lies."""
    hidden = min(row, pile.hidden)
    return hidden * _FACE_DOWN_STEP + (row - hidden) * _FACE_UP_STEP


def _card_corner(
    place: PileId, position: Position, corners: dict[PileId, _Point], count: int
) -> _Point:
    """The corner of the lowest of a pile's top `count` cards."""
    pile, (x, y) = position[place], corners[place]
    is_fanned = place.kind is PileKind.TABLEAU
    return x, y + (_drop(pile, max(0, len(pile) - count)) if is_fanned else 0)


def _pile(place: PileId, pile: Pile, corner: _Point) -> Iterator[str]:
    x, y = corner
    if not pile and place != PileId.WASTE:
        yield _box(x, y, 'fill="none" stroke="#8fc4a8"')
    if place.kind is PileKind.TABLEAU:
        yield _label(x, y - 6, str(place.index + 1))
        for row, card in enumerate(pile.cards):
            yield _card(None if row < pile.hidden else card, x, y + _drop(pile, row))
    elif pile:
        yield _card(pile.top, x, y)
        if place == PileId.STOCK:
            yield _label(x, y + _HEIGHT // 2 + 5, str(len(pile)))


def _label(x: int, y: int, text: str) -> str:
    return f'<text x="{x + _WIDTH // 2}" y="{y}" text-anchor="middle" fill="#fff">{text}</text>'


def _box(x: int, y: int, paint: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{_WIDTH}" height="{_HEIGHT}" rx="5" {paint}/>'


def _card(card: Card | None, x: int, y: int) -> str:
    if card is None:
        return _box(x, y, 'fill="#2b4a8b" stroke="#dfe6f5"')
    rank, shape = str(card)[0].replace("T", "10"), _SHAPES[card.suit]
    return (
        f'<g transform="translate({x} {y})" fill="{_INK[card.color]}">'
        + _box(0, 0, 'fill="#fff" stroke="#555"')
        + f'<text x="5" y="19" font-size="19" font-weight="bold">{rank}</text>'
        f'<path transform="translate(47 12) scale(.8)" d="{shape}"/>'
        f'<path transform="translate(30 53) scale(1.9)" d="{shape}"/></g>'
    )


def _arrow(position: Position, corners: dict[PileId, _Point], move: Move) -> str:
    if move.source == move.target or move.count > max(1, len(position[move.source])):
        raise PatienceError(f"there is no arrow for {move} on this table")
    tail = _card_corner(move.source, position, corners, move.count)
    head = _card_corner(move.target, position, corners, 1)
    # As complex numbers, so that turning and scaling are multiplication.
    start = complex(*tail) + complex(_WIDTH / 2, _FACE_UP_STEP / 2 if move.count > 1 else 53)
    end = complex(*head) + complex(_WIDTH / 2, 53)
    along = (end - start) / abs(end - start)
    neck = end - 20 * along
    half = [(start, 3), (neck, 3), (neck, 11)]
    outline = [
        *(point + 1j * along * reach for point, reach in half),
        end,
        *(point - 1j * along * reach for point, reach in reversed(half)),
    ]
    points = " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in outline)
    return f'<polygon points="{points}" fill="#ffc83d" stroke="#4a3700" opacity=".9"/>'
