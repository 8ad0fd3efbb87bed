"""Positions that no deal need lead to, many of them close to the end of a game."""

from __future__ import annotations

from collections import Counter
from random import Random

import attrs

from patience_rules.model import Card, Deal, Move, Pile, PileId, Position, Suit, make_pack
from patience_rules.model.card import DECK, RANKS
from patience_rules.model.position import unseen_cards, with_unseen_cards
from patience_rules.rules import Variant
from patience_rules.rules.any_variant import rulebook_of
from patience_rules.rules.rulebook import Rulebook
from patience_rules.testing.stacking import played_position

_FALLING_RUNS = [make_pack((suit,), 1)[::-1] for suit in Suit]


def scatter(variant: Variant, random: Random, *, ending: bool = False) -> Position:
    """The variant's pack, spread over the kinds of pile that its games use.

    An `ending` has nearly all of it on the foundations, or failing that, in the stock. Where
    the cards cannot lie just anywhere, the position is reached by play, so that it is possible.
    """
    book = rulebook_of(variant)
    if _confines_its_cards(book):
        return played_position(book, random, ending=ending)
    sample = book.sample_start
    if book.founding.has_dealt_base:
        sample = variant.start(Deal(random.sample(variant.pack, len(variant.pack))))
    pool = Counter(variant.pack)
    progress = 1.0 if ending else random.choice((0.0, random.random(), 0.75, 0.9))
    foundations = _fill_foundations(book, sample, pool, progress, random)
    chunks = _chunks(pool, random)

    cells = [
        Pile([chunks[-1].pop()] if chunks and chunks[-1] and random.random() < 0.5 else [])
        for _ in sample.cells
    ]
    used = random.sample(range(len(sample.tableau)), random.randint(1, len(sample.tableau)))
    columns: list[list[Card]] = [[] for _ in sample.tableau]
    stock: list[Card] = []
    waste: list[Card] = []
    if ending and sample.stock and pool.total() > len(RANKS):
        while len(chunks) > 2:
            stock += chunks.pop()
    homes = [columns[index] for index in used] if random.random() < 0.5 else list(columns)
    if sample.stock and not ending and random.random() < 0.6:
        homes += [stock] * random.randint(1, 4)
    if _uses_waste(variant, sample) and random.random() < 0.6:
        homes += [waste] * random.randint(1, 4)
    reserves: list[list[Card]] = [[] for _ in sample.reserves]
    homes += [reserve for reserve in reserves if random.random() < 0.6]
    for turn, chunk in enumerate(chunks):
        (homes[turn] if turn < len(homes) else random.choice(homes)).extend(chunk)

    hides = any(pile.hidden for pile in sample.tableau) and random.random() < 0.6
    tableau = [
        Pile(cards, random.randrange(len(cards)) if hides and cards else 0) for cards in columns
    ]
    return Position(
        tableau,
        foundations=foundations,
        cells=cells,
        reserves=[
            Pile(cards, len(cards) - 1 if cards and like.hidden else 0)
            for cards, like in zip(reserves, sample.reserves, strict=True)
        ],
        stock=Pile(stock),
        waste=Pile(waste),
    )


def _confines_its_cards(book: Rulebook) -> bool:
    """Whether the game is more than columns of any height, with a plain stock and foundations."""
    sample, route = book.sample_start, book.drawing.like.route
    return bool(
        not sample.tableau
        or sample.shuffle
        or any(pile and not pile.top for pile in (*sample.tableau, *sample.reserves))
        or book.shape.holds_one
        or book.amendments
        or book.founding.removes
        or book.founding.base_is_chosen
        or book.limiting.like.room is None
        or route is None
        or route.waits
    )


def shuffle_unseen(position: Position, random: Random) -> Position:
    """The position with its face-down cards and its stock in another order."""
    unseen = unseen_cards(position)
    random.shuffle(unseen)
    return with_unseen_cards(position, unseen)


def _uses_waste(variant: Variant, sample: Position) -> bool:
    can_draw = variant.check(sample, Move.DRAW) is None
    return bool(sample.waste or (can_draw and variant.apply(sample, Move.DRAW).waste))


def _fill_foundations(
    book: Rulebook, sample: Position, pool: Counter[Card], progress: float, random: Random
) -> list[Pile]:
    """Build the foundations up by the variant's own rules, taking the cards out of `pool`."""
    piles = list(sample.foundations)
    pool.subtract(card for pile in piles for card in pile.cards)
    for index in range(len(piles)):
        if run := _whole_run(book, index, piles[index], pool):
            if random.random() < progress and index < len(piles) - 1:
                piles[index] = Pile(run)
                pool.subtract(run)
            continue
        room = len(book.pack) // len(piles) - len(piles[index])
        for _ in range(round(room * progress * random.triangular(0.7, 1, 1))):
            if (card := _next_up(book, sample, piles, index, pool, random)) is None:
                break
            piles[index] = Pile((*piles[index].cards, card))
            pool[card] -= 1
    return piles


def _whole_run(book: Rulebook, index: int, pile: Pile, pool: Counter[Card]) -> tuple[Card, ...]:
    """A run from king to ace, if this foundation is one that gets them whole."""
    if not (book.is_a_guess or pile):
        alternating = _alternating()
        mixed = [tuple(alternating[at : at + len(RANKS)]) for at in range(0, len(DECK), len(RANKS))]
        for run in _FALLING_RUNS + mixed:
            is_whole = not book.founding.foundation_takes(book, index, pile, run[0])
            if is_whole and all(pool[card] for card in run) and book.foundation_holds(index, run):
                return run
    return ()


def _next_up(
    book: Rulebook,
    sample: Position,
    piles: list[Pile],
    index: int,
    pool: Counter[Card],
    random: Random,
) -> Card | None:
    """A card that may go on a foundation, found by offering each from the first column."""
    move = Move(PileId.tableau(0), PileId.foundation(index))
    for card in random.sample(DECK, len(DECK)):
        if not pool[card]:
            continue
        if not book.is_a_guess and (piles[index] or not book.founding.has_dealt_base):
            if book.founding.foundation_takes(book, index, piles[index], card):
                return card
            continue
        tableau = (Pile([card]), *sample.tableau[1:])
        if (
            book.variant.check(attrs.evolve(sample, tableau=tableau, foundations=piles), move)
            is None
        ):
            return card
    return None


def _chunks(pool: Counter[Card], random: Random) -> list[list[Card]]:
    """The cards, cut into falling runs of random lengths, in a random order."""
    in_suit = random.random() < 0.7
    order = DECK[::-1] if in_suit else _alternating()
    copies = range(max(pool.values()))
    cards = [card for copy in copies for card in order if pool[card] > copy]
    cut = random.choice((0.1, 0.3, 1.0))
    chunks: list[list[Card]] = []
    for card in cards:
        if not chunks or card.rank >= chunks[-1][-1].rank or random.random() < cut:
            chunks.append([])
        chunks[-1].append(card)
    random.shuffle(chunks)
    return chunks


def _alternating() -> list[Card]:
    """One deck as four runs from king to ace in alternating colours."""
    return [
        Card(rank, pair[rank % 2]) for pair in ("CD", "DC", "HS", "SH") for rank in reversed(RANKS)
    ]
