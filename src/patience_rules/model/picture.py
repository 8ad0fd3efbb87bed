"""A picture of the table, from its piles and its layout. It shows only what a player can see."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from html import escape
from typing import NamedTuple

from patience_rules.errors import PatienceError
from patience_rules.model.card import Card, Color, Suit
from patience_rules.model.layout import Layout, SeenPile, Slot, fitting, is_covered
from patience_rules.model.move import Move
from patience_rules.model.pile_id import PileId, PileKind

_WIDTH, _HEIGHT, _GAP = 60, 84, 10
_LINE = 22
_PALE = "#8fc4a8"
# A mat is larger than a card, so that it tells the kinds apart when they hold cards too.
_MATS = {
    PileKind.FOUNDATION: 'fill="#14492f" stroke="#d9b65c"',
    PileKind.CELL: f'fill="none" stroke="{_PALE}" stroke-width="2" stroke-dasharray="6 4"',
    PileKind.WASTE: 'fill="#1c623f"',
}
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
_AGAIN = "M0-20A20 20 0 1 0 20 0H16A16 16 0 1 1 0-16V-11L10-18L0-25Z"  # an arrow that goes round
_Point = tuple[int, int]
_Piles = Mapping[PileId, SeenPile]


class _Look(NamedTuple):
    """How a face is drawn, which depends on how much of it shows."""

    paper: str
    corner: str
    pips: tuple[str, ...]


_WHOLE = _Look("#fff", 'x="5" y="19" font-size="19"', ("(47 12) scale(.8)", "(30 53) scale(1.9)"))
_COVERED = _WHOLE._replace(paper="#dfe3df", pips=_WHOLE.pips[:1])
_EDGE = _Look("#fff", 'x="2" y="18" font-size="16" letter-spacing="-2"', ("(9 30) scale(.7)",))


def draw(
    piles: _Piles,
    *,
    layout: Layout | None = None,
    caption: str | None = None,
    arrow: Move | None = None,
    redeals: int | None = None,
) -> str:
    """A self-contained SVG, with a text alternative. `redeals` is how many are left."""
    layout = fitting(layout, piles)
    # In two rounds, or the outline of an empty pile would cross the cards that it overlaps.
    overlap = any(slot.covered_by for slot in layout.slots)
    marked = (slot for slot in layout.slots if not (overlap and slot.role == "place"))
    parts = [part for slot in marked for part in _felt(slot, piles[slot.pile], redeals)]
    parts += [part for slot in layout.slots for part in _cards(slot, piles)]
    description = _description(piles, layout)
    if arrow is not None:
        parts.append(_arrow(piles, layout, arrow))
        description += f" An arrow shows the move {arrow}."

    right, _ = _pixels(layout.width, 0)
    tops = (_corners(slot, piles[slot.pile])[-1] for slot in layout.slots)
    width, height = right + _GAP, max((y for _, y in tops), default=0) + _HEIGHT + _GAP
    if caption is not None:
        parts.append(f'<text x="{_GAP}" y="{height + 12}" fill="#fff">{escape(caption)}</text>')
        height += _LINE
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="14">',
            f"<title>{escape(caption or 'A patience position')}</title>",
            f"<desc>{escape(description)}</desc>",
            f'<rect width="{width}" height="{height}" rx="8" fill="#1f6b45"/>',
            *parts,
            "</svg>\n",
        ]
    )


def _description(piles: _Piles, layout: Layout) -> str:
    sentences, slots = [], {slot.pile: slot for slot in layout.slots}
    for place, pile in piles.items():
        contents = [f"{pile.hidden} face down"] if pile.hidden else []
        contents += map(str, pile.face_up)
        if contents and is_covered(slots[place], piles):
            contents.append("covered")
        if contents or place.kind is PileKind.TABLEAU:
            name = _name(slots[place]) if place in slots else place.label
            sentences.append(f"{name.capitalize()}: {', '.join(contents) or 'empty'}.")
    return " ".join(sentences)


def _name(slot: Slot) -> str:
    names = {"place": f"place {slot.pile.index + 1}", "hand": "the hand", "discards": "removed"}
    return names.get(slot.role or "", slot.pile.label)


def _pixels(x: float, y: float) -> _Point:
    return _GAP + round(x * _WIDTH), _GAP + round(y * _HEIGHT)


def _corners(slot: Slot, pile: SeenPile) -> list[_Point]:
    """The corner of each card, or of the slot if it has none."""
    corners = slot.corners(pile.hidden, len(pile.face_up)) or [(slot.x, slot.y)]
    return [_pixels(*corner) for corner in corners]


def _felt(slot: Slot, pile: SeenPile, redeals: int | None) -> Iterator[str]:
    """What is printed on the table for a pile."""
    x, y = _pixels(slot.x, slot.y)
    is_empty = not (pile.hidden or pile.face_up)
    if slot.fan == "down":
        is_column = slot.pile.kind is PileKind.TABLEAU
        yield _label(x, y - 6, str(slot.pile.index + 1 if is_column else slot.pile))
    if paint := _MATS.get(PileKind.WASTE if slot.role == "hand" else slot.pile.kind):
        yield _box(x, y, paint, margin=3)
    elif is_empty:
        yield _box(x, y, f'fill="none" stroke="{_PALE}"')
    if is_empty:
        yield from _signs(slot, x, y)
    if is_empty and slot.pile == PileId.STOCK and (redeals or (slot.role and redeals is None)):
        middle = f"translate({x + _WIDTH // 2} {y + _HEIGHT // 2})"
        yield f'<path transform="{middle}" fill="{_PALE}" d="{_AGAIN}"/>'
        if redeals:
            yield _label(x, y + _HEIGHT // 2 + 5, str(redeals))


def _cards(slot: Slot, piles: _Piles) -> Iterator[str]:
    (x, y), pile = _pixels(slot.x, slot.y), piles[slot.pile]
    look = _COVERED if is_covered(slot, piles) else _WHOLE
    faces = [*[None] * pile.hidden, *pile.face_up]
    # Of the cards that share a corner, only the last can be seen.
    seen = dict(zip(_corners(slot, pile), faces, strict=False))
    for number, (corner, card) in enumerate(seen.items(), start=1):
        yield _card(card, *corner, _EDGE if slot.fan == "right" and number < len(seen) else look)
    if faces and slot.role == "discards":
        yield _box(x, y, 'fill="#14492f" opacity=".8"')
    is_a_packet = slot.role == "place" and len(faces) > 1 and not pile.face_up
    if faces and (slot.pile == PileId.STOCK or slot.role == "discards" or is_a_packet):
        yield _label(x, y + _HEIGHT // 2 + 5, str(len(faces)))


def _signs(slot: Slot, x: int, y: int) -> Iterator[str]:
    middle, apart = x + _WIDTH // 2, 14 if slot.rank and slot.suit else 0
    if slot.rank:
        yield (
            f'<text x="{middle}" y="{y + 51 - apart}" text-anchor="middle" font-size="26" '
            f'fill="{_PALE}">{_rank_sign(slot.rank)}</text>'
        )
    if slot.suit:
        place = f"translate({middle} {y + 42 + apart}) scale(1.2)"
        yield f'<path transform="{place}" fill="{_PALE}" d="{_SHAPES[slot.suit]}"/>'


def _rank_sign(rank: int) -> str:
    return str(Card(rank, Suit.SPADES))[0].replace("T", "10")


def _label(x: int, y: int, text: str) -> str:
    return f'<text x="{x + _WIDTH // 2}" y="{y}" text-anchor="middle" fill="#fff">{text}</text>'


def _box(x: int, y: int, paint: str, *, margin: int = 0) -> str:
    size = f'width="{_WIDTH + 2 * margin}" height="{_HEIGHT + 2 * margin}"'
    return f'<rect x="{x - margin}" y="{y - margin}" {size} rx="{5 + margin}" {paint}/>'


def _card(card: Card | None, x: int, y: int, look: _Look) -> str:
    if card is None:
        return _box(x, y, 'fill="#2b4a8b" stroke="#dfe6f5"')
    rank, shape = _rank_sign(card.rank), _SHAPES[card.suit]
    return (
        f'<g transform="translate({x} {y})" fill="{_INK[card.color]}">'
        + _box(0, 0, f'fill="{look.paper}" stroke="#555"')
        + f'<text {look.corner} font-weight="bold">{rank}</text>'
        + "".join(f'<path transform="translate{pip}" d="{shape}"/>' for pip in look.pips)
        + "</g>"
    )


def _arrow(piles: _Piles, layout: Layout, move: Move) -> str:
    def corners(place: PileId) -> list[_Point]:
        if place in piles and all(slot.pile != place for slot in layout.slots):
            stock = [it for it in layout.slots if it.pile == PileId.STOCK]
            # A waste that is not shown is taken to lie on the stock.
            return [_pixels(it.x, it.y) for it in stock] or [_pixels(0, 0)]
        return _corners(layout[place], piles[place])

    if move.source == move.target or move.count > len(corners(move.source)):
        raise PatienceError(f"there is no arrow for {move} on this table")
    tail = corners(move.source)[-move.count]
    head = corners(move.target)[-1]
    if head == tail:  # a draw that goes to no waste points down at the table
        x, y = tail
        head = x, y + _HEIGHT // 2 + _GAP
    # As complex numbers, so that turning and scaling are multiplication.
    start = complex(*tail) + complex(_WIDTH / 2, 12 if move.count > 1 else 53)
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
