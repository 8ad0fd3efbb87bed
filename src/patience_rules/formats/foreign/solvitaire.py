"""The deal files of the Solvitaire solver. They hold the cards, and not the rules."""

from __future__ import annotations

import re
from contextlib import suppress

from patience_rules.errors import FormatError, NotationError, quoted, require_type
from patience_rules.formats.files import as_text
from patience_rules.formats.foreign.foundations import started_foundations, with_started_foundations
from patience_rules.formats.json_text import as_object, as_strs, at, read_json, write_json
from patience_rules.formats.position_json import named_piles
from patience_rules.model import Card, Pile, Position, Rank, Suit, show_cards
from patience_rules.rules import Variant
from patience_rules.rules.any_variant import rulebook_of
from patience_rules.variants.registry import resolve

TABLEAU_KEY = "tableau piles"
_OTHER_KEYS = ("stock", "waste", "foundations")
_NUMBERED_RANK = re.compile(r"\A\s*(1[123]?)(?![0-9])")
_RANK_LETTERS = {"1": "A", "11": "J", "12": "Q", "13": "K"}


def to_solvitaire(position: Position, *, variant: Variant | str | None = None) -> str:
    """A position as Solvitaire's JSON. One that the format cannot hold raises `FormatError`.

    Pass `variant` if it starts with cards on the foundations, which such a file leaves out.
    """
    require_type("a position", position, Position)
    if position.redeals:
        raise FormatError("a Solvitaire file cannot hold redeals that are used")
    if position.shuffle:
        raise FormatError("a Solvitaire file cannot hold how the redeals are shuffled")
    members: dict[str, object] = {
        TABLEAU_KEY: [
            [_spell(card, hidden=row < pile.hidden) for row, card in enumerate(pile.cards)]
            for pile in position.tableau
        ],
        "stock": [_spell(card) for card in position.stock.cards],
        "waste": [_spell(card) for card in position.waste.cards],
    }
    if any(position.cells):  # only ReSolvitaire knows this key
        members["cells"] = _spell_places("cell", position.cells)
    if position.reserves:
        members["reserve"] = _spell_reserves(position.reserves)
    started = () if variant is None else started_foundations(resolve(variant))
    if (hole := _hole_card(position, is_whole_table=variant is not None)) is not None:
        members["hole"] = _spell(hole)
    elif not started or position.foundations != started:
        members["foundations"] = [_spell(card) for card in _foundation_cards(position)]
    return write_json(members)


def from_solvitaire(variant: Variant | str, text: str | bytes) -> Position:
    """Read Solvitaire's JSON as a position of `variant`."""
    return solvitaire_position(resolve(variant), read_json(as_text(text)))


def solvitaire_position(variant: Variant, document: object) -> Position:
    """Read parsed JSON as a position of `variant`."""
    members = as_object(document, [TABLEAU_KEY], [*_OTHER_KEYS, "cells", "reserve", "hole"])
    sample = rulebook_of(variant).sample_start
    has_hidden_cards = any(pile.hidden for pile in sample.tableau)
    tableau = [
        _read_pile(where, pile, may_hide=has_hidden_cards)
        for where, pile in named_piles(TABLEAU_KEY, members[TABLEAU_KEY])
    ]
    stock, waste, up = (_read_pile(key, members.get(key, [])) for key in _OTHER_KEYS)
    with at("foundations"):
        foundations = _file_by_suit(variant, up.cards, len(sample.foundations))
    if "hole" in members:
        foundations = [_read_hole(variant.key, members["hole"], foundations)]
    reserves = [Pile()] * len(sample.reserves)
    if "reserve" in members:
        reserves = _read_reserves(variant.key, members["reserve"], sample.reserves)
    cells = _read_places(variant.key, "cells", members.get("cells", []), len(sample.cells))
    position = Position(
        tableau, foundations=foundations, cells=cells, stock=stock, waste=waste, reserves=reserves
    )
    if "foundations" in members or "hole" in members:
        return position
    return with_started_foundations(variant, position)


def _hole_card(position: Position, *, is_whole_table: bool) -> Card | None:
    if len(position.foundations) != 1:
        return None
    (pile,) = position.foundations
    # With no variant, a lone foundation of one suit may be the first of four.
    if len(pile) > 1 and (is_whole_table or len({card.suit for card in pile.cards}) > 1):
        raise FormatError(
            f"a Solvitaire file cannot hold more than one card on a game's only foundation ({pile})"
        )
    return pile.top if len(pile) == 1 else None


def _read_hole(key: str, value: object, foundations: list[Pile]) -> Pile:
    hole = _read_pile("hole", [value] if isinstance(value, str) else value)
    with at("hole"):
        if len(foundations) != 1:
            raise FormatError(f"{key} has {len(foundations)} foundations, and so no hole")
        if any(foundations):
            raise FormatError('the same pile is given in "foundations"')
        if len(hole) > 1:
            raise FormatError(f"it is one card, not {len(hole)}")
    return hole


def _spell_places(kind: str, piles: tuple[Pile, ...]) -> list[str]:
    if any(len(pile) > 1 or pile.hidden for pile in piles):
        raise FormatError(
            f"a Solvitaire file lists one face-up card for each {kind}, so it cannot hold "
            "more in any"
        )
    return [_spell(pile.top) if pile.top else "" for pile in piles]


def _spell_reserves(reserves: tuple[Pile, ...]) -> list[str]:
    if len(reserves) > 1:
        places = _spell_places("of several reserves", reserves)
        while places and not places[-1]:  # only ReSolvitaire knows ""
            places.pop()
        return places
    (pile,) = reserves
    if pile.hidden not in (0, len(pile) - 1):
        raise FormatError(
            "a Solvitaire file cannot hold a reserve unless it is all face up, "
            "or face down but for its top card"
        )
    return [_spell(card) for card in pile.cards]


def _read_reserves(key: str, value: object, dealt: tuple[Pile, ...]) -> list[Pile]:
    if not dealt:
        raise FormatError(f"reserve: {key} has no reserve")
    if len(dealt) > 1 or value == [""]:
        return _read_places(key, "reserve", value, len(dealt))
    cards = _read_pile("reserve", value).cards
    return [Pile(cards, len(cards[1:]) if dealt[0].hidden else 0)]


def _read_places(key: str, where: str, value: object, count: int) -> list[Pile]:
    """Piles of one card, from a list in which ``""`` is an empty one."""
    with at(where):
        spellings = as_strs(value)
        if len(spellings) > count:
            raise FormatError(
                f"the list has a card for each {where.removesuffix('s')}, and {key} has {count}, "
                f"not {len(spellings)}"
            )
        piles = [Pile([_read_card(it)] if it.strip() else []) for it in spellings]
    return piles + [Pile()] * (count - len(piles))


def _spell(card: Card, *, hidden: bool = False) -> str:
    return str(card)[0].replace("T", "10") + (card.suit.lower() if hidden else card.suit)


def _foundation_cards(position: Position) -> list[Card]:
    by_suit: dict[Suit, tuple[Card, ...]] = {}
    for pile in filter(None, position.foundations):
        suit = pile.cards[0].suit
        if suit in by_suit or any(card.suit != suit for card in pile.cards):
            raise FormatError(
                "a Solvitaire file keeps foundation cards by suit alone, so it cannot hold two "
                f"started foundations of one suit, or one of mixed suits ({pile}); "
                "it can leave out those that a given variant starts with"
            )
        # The file's foundations rise, while a finished run lies with its king at the bottom.
        falls = (pile.cards[0].rank, pile.cards[-1].rank, len(pile)) == (Rank.KING, Rank.ACE, 13)
        by_suit[suit] = pile.cards[::-1] if falls else pile.cards
    return [card for cards in by_suit.values() for card in cards]


def _read_pile(where: str, value: object, *, may_hide: bool = False) -> Pile:
    with at(where):
        cards: list[Card] = []
        hidden = 0
        for spelling in as_strs(value):
            if may_hide and spelling.strip().endswith(tuple("cdhs")):
                if hidden < len(cards):
                    raise FormatError(f"{quoted(spelling)} is face down on a face-up card")
                hidden += 1
            cards.append(_read_card(spelling))
        return Pile(cards, hidden)


def _read_card(spelling: str) -> Card:
    with suppress(NotationError):
        return Card.parse(_NUMBERED_RANK.sub(lambda rank: _RANK_LETTERS[rank[1]], spelling))
    return Card.parse(spelling)  # so that the error quotes the file


def _file_by_suit(variant: Variant, cards: tuple[Card, ...], count: int) -> list[Pile]:
    foundations = [Pile()] * count
    for suit in dict.fromkeys(card.suit for card in cards):
        run = tuple(card for card in cards if card.suit == suit)
        if len(set(run)) < len(run):
            raise FormatError(
                f"two foundations of one suit cannot be told apart: {show_cards(run)}"
            )
        rising = tuple(sorted(run, key=lambda card: card.rank))
        homes = (
            (index, Pile(order))
            for index in range(count)
            for order in (run, rising, rising[::-1])
            if not foundations[index] and rulebook_of(variant).foundation_holds(index, order)
        )
        if (home := next(homes, None)) is None:
            raise FormatError(f"no foundation of {variant.key} holds {show_cards(run)}")
        index, pile = home
        foundations[index] = pile
    return foundations
