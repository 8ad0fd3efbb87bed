"""Positions that are reached by play. Stacked deals let a hasty player get to the end of a game."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from random import Random

from patience_rules.model import Card, Deal, Move, Pile, PileKind, Position, Suit
from patience_rules.rules import Outcome
from patience_rules.rules.rulebook import Rulebook
from patience_rules.testing.player import cards_in_order

_LONGEST_ENDING = 12
_WHIM = 0.2
_MOST_TRIED = 6
_FURTHER_DEALS = 4


def played_position(book: Rulebook, random: Random, *, ending: bool) -> Position:
    """A position that legal moves lead to. An `ending` is a few moves short of the furthest."""
    deals = _stacked_deals(book, random)
    if not ending and random.random() < 0.7:
        cards = next(deals) if random.random() < 0.4 else random.sample(book.pack, len(book.pack))
        return random.choice(_line(book, cards, random, random.randint(1, len(cards)), _WHIM))
    best: list[Position] = []
    for cards in deals:
        for _ in range(random.choice((0, 0, 1, 2))):
            one, other = random.choices(range(len(cards)), k=2)
            cards[one], cards[other] = cards[other], cards[one]
        line = _line(book, cards, random, 2 * len(cards), 0)
        gains = [_progress(book, position) for position in line]
        if not best or max(gains) > _progress(book, best[-1]):
            best = line[: gains.index(max(gains)) + 1]
        if _is_nearly_over(book, best[-1]):
            break
    return random.choice(best[-1 - _LONGEST_ENDING : -1] or best)


def _progress(book: Rulebook, position: Position) -> int:
    done = sum([len(pile.cards) for pile in position.foundations]) + cards_in_order(book, position)
    return 2 * done - sum([pile.hidden for pile in position.tableau])


def _is_nearly_over(book: Rulebook, position: Position) -> bool:
    with suppress(Exception):  # if the variant crashes, the laws say so better
        if book.variant.outcome(position) is Outcome.WON:
            return True
    return _progress(book, position) > 2 * (len(book.pack) - _LONGEST_ENDING)


def _line(
    book: Rulebook, cards: list[Card], random: Random, length: int, whim: float
) -> list[Position]:
    """The positions of a game, as far as the variant plays it without an error."""
    line = [book.variant.start(Deal(cards))]
    with suppress(Exception):
        line.extend(islice(_hurry(book, line[0], random, whim), length))
    return line


def _hurry(book: Rulebook, position: Position, random: Random, whim: float) -> Iterator[Position]:
    """Make the first move that gains something, or else most often a draw of new cards."""
    variant = book.variant
    while legal := variant.legal_moves(position):
        moves = random.sample(legal, len(legal))
        if random.random() < whim:
            position = variant.apply(position, moves[0])
        else:
            likeliest = sorted(moves, key=lambda move: move.target.kind is not PileKind.FOUNDATION)
            tried = [move for move in likeliest if move != Move.DRAW][:_MOST_TRIED]
            before = _progress(book, position)
            results = map(partial(variant.apply, position), tried)
            gained = next((it for it in results if _progress(book, it) > before), None)
            draws = (position.stock or position.waste) and random.random() > _WHIM
            idle = Move.DRAW if draws and Move.DRAW in legal else (tried or moves)[0]
            position = gained or variant.apply(position, idle)
        yield position


def _stacked_deals(book: Rulebook, random: Random) -> Iterator[list[Card]]:
    """Deals that may well be won, the likeliest first."""
    yield _stacked(book, random)
    suits = random.sample(list(Suit), len(Suit))
    in_order = sorted(book.pack, key=lambda card: (suits.index(card.suit), card.rank))
    yield in_order.copy()
    yield in_order[::-1]
    for _ in range(_FURTHER_DEALS):
        yield _stacked(book, random)


def _stacked(book: Rulebook, random: Random) -> list[Card]:
    """A deal whose cards come free in an order in which they can leave, as far as that is known."""
    cards = random.sample(book.pack, len(book.pack))
    start = book.variant.start(Deal(cards))
    dealt_up = [card for pile in start.foundations for card in pile.cards]
    for card in dealt_up:
        cards.remove(card)
    leaving = _take_in_turn(book, start, cards, random) + cards
    # The last card to be laid on the table is the first to be free, unlike those of the stock.
    laid = len(leaving) - len(start.stock)
    table, stock = leaving[:laid][::-1], leaving[laid:]
    is_dealt_last = any(book.dealing.like.cards_for(PileKind.FOUNDATION))
    return table + dealt_up + stock if is_dealt_last else dealt_up + table + stock


def _take_in_turn(book: Rulebook, start: Position, cards: list[Card], random: Random) -> list[Card]:
    """Take from `cards` those that could leave the table, in an order in which they could."""
    founding, piles, taken = book.founding, dict(enumerate(start.foundations)), list[Card]()
    base = book.base_rank_in(start) if founding.has_dealt_base else None
    built_at_once = random.choice((1, len(piles)))
    while piles:
        index = random.choice([*piles][:built_at_once])
        pile = piles[index]
        groups = (
            _leaves_with(book, index, pile, card, cards)
            for card in cards
            if pile.cards or base in (None, card.rank)
        )
        if group := next(filter(None, groups), ()):
            piles[index] = Pile(pile.cards + group)
            taken += group
            for card in group:
                cards.remove(card)
        else:
            del piles[index]
    return taken


def _leaves_with(
    book: Rulebook, index: int, pile: Pile, card: Card, cards: list[Card]
) -> tuple[Card, ...]:
    """The card alone or with a partner among `cards`, or nothing if it cannot go to the pile."""
    if book.founding.foundation_takes(book, index, pile, card):
        return (card,)
    if pairing := book.founding.pairing:
        others = cards.copy()
        others.remove(card)
        return next(((card, it) for it in others if it in pairing.partners[card]), ())
    return ()
