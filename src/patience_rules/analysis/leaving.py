"""Finds out whether cards only leave the table in a game, and how they do."""

from __future__ import annotations

from collections.abc import Mapping

import attrs

from patience_rules.analysis.top_card import taken_by_each_top
from patience_rules.model import Card, Pile, PileId, PileKind
from patience_rules.model.card import DECK
from patience_rules.rules.facts import Aftermath, Pairing, Route
from patience_rules.rules.rulebook import Rulebook


@attrs.frozen(kw_only=True, eq=False)
class Leaving:
    """All the rules of a game in which every move but the draw takes cards off the table.

    Either cards follow each other on one foundation, or they leave in pairs.
    """

    covers: tuple[tuple[int, ...], ...]
    """For each column, those that must be empty before it can be played."""
    route: Route | None
    """The draw, or `None` if the game has no stock."""
    hand: PileId | None
    """The pile where a card waits on its way from the stock to the waste."""
    takes: Mapping[Card | None, frozenset[Card]]
    """What the foundation takes on each card, and when it is empty."""
    pairing: Pairing | None


def leaving_in(book: Rulebook) -> Leaving | None:
    """The rules in that form, if the parts vouch for all of it."""
    if not _nothing_moves_about(book):
        return None
    pairing, hand_route = book.founding.pairing, book.drawing.hand_route
    route = hand_route or book.drawing.route
    if route is None or book.following.aftermath != Aftermath(fills_hand=bool(hand_route)):
        return None
    drawn_to = PileKind.WASTE if pairing else PileKind.FOUNDATION
    is_played = route.to is drawn_to and not route.waits
    is_played &= book.has_waste if pairing else route.targets([True]) == [0]
    if (book.has_stock or hand_route) and not is_played:
        return None
    if (takes := taken_by_each_top(book)) is None:
        return None
    takes[None] = frozenset(book.taken_by(0, Pile(), None))
    if pairing and (
        pairing.neighbours
        or (pairing.overlap and not book.shape.holds_one)
        or len(set(takes.values())) > 1
        or any(pairing.partners[card] for card in takes[None])
    ):
        return None
    return Leaving(
        covers=book.shape.covers,
        route=route if is_played else None,
        hand=PileId.reserve(0) if hand_route else None,
        takes=takes,
        pairing=pairing,
    )


def _nothing_moves_about(book: Rulebook) -> bool:
    ending, filling = book.winning.ending, book.filling
    vouched = (book.shape.amendment, book.founding.amendment if book.founding.pairing else None)
    return (
        len(book.plan.foundations) == 1
        and not (book.overruling or book.cells or book.foundation_returns)
        and not (book.founding.sees_the_table or any(book.builds_on.values()))
        and book.limiting.room is not None
        and (ending is not None and not ending.suit_step)
        and all(any(each is known for known in vouched) for each in book.amendments)
        and filling.goes_by_bottom_card
        and not any(filling.fills_space(book, (card,)) for card in DECK)
    )
