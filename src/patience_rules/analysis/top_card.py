"""Finds out whether a foundation's rule reads only the top card, by running it and watching."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NoReturn

from patience_rules.model import Card, Pile
from patience_rules.model.card import DECK
from patience_rules.rules.rulebook import Rulebook


class _Watched(Sequence[Card]):
    """The cards of a pile, which give away only their number and the last of them.

    It is no tuple, so Python has no way round these methods, not even in a ``match``.
    """

    def __init__(self, top: Card, height: int) -> None:
        self._top, self._height = top, height
        self.was_counted = self.was_searched = False

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        self.was_counted = True
        return self._height

    def __getitem__(self, index: Any) -> Any:
        if type(index) is not int or (index != -1 and index != len(self) - 1):
            self._searched()
        return self._top

    def _searched(self, *_: object) -> NoReturn:
        self.was_searched = True  # which still tells if the rule catches the error
        raise LookupError

    __iter__ = __reversed__ = __getattr__ = __hash__ = __repr__ = __reduce_ex__ = _searched
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _searched
    __add__ = __radd__ = __mul__ = __rmul__ = _searched
    __class__ = property(_searched)


class _WatchedPile(Pile):  # type: ignore[misc]
    """A pile of such cards. It keeps them in a slot of its own, which need not hold a tuple."""

    __slots__ = ("cards",)

    def __init__(self, cards: _Watched, top: Card) -> None:
        for name, value in {"cards": cards, "hidden": 0, "top": top}.items():
            object.__setattr__(self, name, value)


def taken_by_each_top(book: Rulebook) -> dict[Card | None, frozenset[Card]] | None:
    """What the first foundation takes on each card, or `None` if more can matter.

    A rule that reads nothing else of a pile must answer alike for every pile with that top card.
    If it counts the cards, it is asked about each height.
    """
    table: dict[Card | None, frozenset[Card]] = {}
    for top in DECK:
        try:
            taken = _taken_on(book, top)
        except Exception:  # the rule needs real cards, or a pile that the game can make
            return None
        if taken is None:
            return None
        table[top] = taken
    return table


def _taken_on(book: Rulebook, top: Card) -> frozenset[Card] | None:
    taken = book.taken_by(0, Pile([top]), None)
    for height in range(1, len(book.pack)):
        cards = _Watched(top, height)
        pile = _WatchedPile(cards, top)
        if book.taken_by(0, pile, None) != taken or cards.was_searched:
            return None
        if not cards.was_counted:
            break
    return frozenset(taken)
