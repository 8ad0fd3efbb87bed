"""Positions to ask about, and slow searches with no shortcuts to check the answers against."""

import math
import random
from collections import Counter, deque
from itertools import pairwise

import attrs

from patience_rules import (
    Card,
    Deal,
    Flip,
    Game,
    Move,
    Outcome,
    Pile,
    Position,
    get_variant,
)
from patience_rules.analysis.card_sets import NUMBER, members
from patience_rules.analysis.traits import traits_of
from patience_rules.model.card import DECK
from patience_rules.parts import Shape, declare
from patience_rules.rules.any_variant import rulebook_of
from patience_rules.rules.authoring.fields import settings_of


def table(variant, *columns, stock="", waste="", up="", cells=()):
    """The variant's table with these cards. `up` has the top card of each foundation, or `-`."""
    start = rulebook_of(variant).sample_start

    def row(piles, like):
        return [*piles, *[Pile()] * (len(like) - len(piles))]

    return Position(
        row([Pile.parse(column) for column in columns], start.tableau),
        foundations=row([_foundation(top) for top in up.split()], start.foundations),
        cells=row([Pile.parse(cell) for cell in cells], start.cells),
        stock=Pile.parse(stock),
        waste=Pile.parse(waste),
    )


def _foundation(top):
    if top == "-":
        return Pile()
    card = Card.parse(top)
    return Pile(Card(rank, card.suit) for rank in range(1, card.rank + 1))


def run(high, low, suit="S"):
    """A descending run, in notation."""
    return " ".join(str(Card(rank, suit)) for rank in range(high, low - 1, -1))


def with_runs_gone(position, count):
    """A Spider position with `count` runs of spades on its foundations."""
    piles = [Pile.parse(run(13, 1))] * count + [Pile()] * (len(position.foundations) - count)
    return attrs.evolve(position, foundations=piles)


def texts(moves):
    return [str(move) for move in moves]


def play_out(variant, position, moves):
    for move in moves:
        position = variant.apply(position, move)
    return position


def unlimited(variant):
    return attrs.evolve(variant.scoring, free_hints=None)


def random_game(variant, seed, length):
    """A game after `length` random moves, or fewer if none is left."""
    rng = random.Random(seed)
    game = Game.new(variant, seed=seed, scoring=unlimited(variant))
    for _ in range(length):
        if moves := game.legal_moves():
            game = game.play(rng.choice(moves))
    return game


def narrow(key, columns, **changes):
    """A game with so few columns and cells that a few cards are enough to lose."""
    parent = get_variant(key)
    dealt = attrs.evolve(rulebook_of(parent).dealing, cells=(), plays_up=None)
    start = rulebook_of(parent).sample_start
    cards = sum(map(len, [*start.tableau, *start.cells]))
    if rulebook_of(parent).dealing.plays_up:
        went_up = (card for pile in start.foundations for card in pile.cards)
        cards += sum(not parent.starts_on_foundation(card) for card in went_up)
    depths = (cards - columns + 1, 1)
    shape = {"columns": columns, "column_cards": depths, "face_down": 0}
    shape["cells"] = min(parent.cells, 1)
    kind = type("Narrow", (type(parent),), {"name": "narrow-" + parent.name, **shape, **changes})
    return declare(start=dealt, shape=Shape())(kind)(**settings_of(parent))


def small_ending(variant, rng, size):
    """A position with about `size` cards in play, spread over the kinds of pile that it uses."""
    start = variant.start(Deal(rng.sample(variant.pack, len(variant.pack))))
    traits = traits_of(rulebook_of(variant), start)
    foundations, cards = _taken_back(variant, traits, start, rng, size)
    columns = [[cards.pop()] for _ in start.tableau]
    cells = [[cards.pop()] if rng.random() < 0.5 else [] for _ in start.cells]
    stock, waste, reserves = [], [], [[] for _ in start.reserves]
    homes = [*columns, *reserves[:2]]
    if start.stock:
        homes += [stock] * rng.randrange(3) + [waste] * rng.randrange(3) * variant.has_waste
    for card in cards:
        rng.choice(homes).append(card)
    return Position(
        [Pile(cards, rng.choice([0, 0, rng.randrange(len(cards))])) for cards in columns],
        foundations=map(Pile, foundations),
        cells=map(Pile, cells),
        reserves=map(Pile, reserves),
        stock=Pile(stock),
        waste=Pile(waste),
    )


def _taken_back(variant, traits, start, rng, size):
    """The foundations of a game that is nearly won, and the cards that are left."""
    piles = [list(pile.cards) for pile in start.foundations]
    if traits.gathers:  # one run, cut in a few places
        cuts = sorted(rng.sample(range(1, 13), 6))
        king, ace = (Card(rank, variant.pack[0].suit) for rank in (13, 1))
        cards = [king if traits.bonds_on[NUMBER[king]] else ace]
        while len(cards) < 13:
            cards.insert(0, DECK[min(members(traits.bonds_on[NUMBER[cards[0]]]))])
        chunks = [cards[low:high] for low, high in pairwise([0, *cuts, 13])]
        return piles, [card for chunk in rng.sample(chunks, 7) for card in chunk[::-1]]
    if len(piles) == 1:
        top, *cards = rng.sample([card for card in DECK if card.rank <= 5], size + 1)
        return [[top]], cards
    left = Counter(start.cards) - Counter(card for pile in piles for card in pile)
    for index, pile in enumerate(piles):
        while fitting := [
            card
            for card in DECK
            if left[card]
            and (pile or card.rank == traits.base_rank)
            and variant.foundation_takes(index, Pile(pile), card)
        ]:
            pile.append(fitting[0])
            left[fitting[0]] -= 1
    # Cards from few foundations get in each other's way most.
    opened = rng.sample(piles, 2) + piles[-2:]
    cards = [rng.choice([pile for pile in opened if pile[1:]]).pop() for _ in range(size)]
    return piles, rng.sample(cards, size)


def can_win(variant, position, limit=math.inf, *, forget=lambda position: position):
    """Whether any line wins, knowing every card; `None` if there are too many.

    `forget` may take out of each position what the test knows to make no difference.
    """
    seen, waiting = {position}, [position]
    while waiting:
        if len(seen) > limit:
            return None
        position = waiting.pop()
        if variant.outcome(position) is Outcome.WON:
            return True
        children = [forget(variant.apply(position, move)) for move in variant.legal_moves(position)]
        for after in sorted(children, key=_cards_up):
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    return False


def can_progress(variant, start, limit):
    """Whether any line draws, turns a card, adds to the foundations or wins; `None` if too many.

    A stock that has been seen, and comes round for ever, has nothing new to draw.
    """
    has_seen_the_stock = not start.stock and traits_of(rulebook_of(variant), start).redeals_for_ever
    seen, waiting = {start}, deque([start])
    while waiting:
        if len(seen) > limit:
            return None
        position = waiting.popleft()
        if variant.outcome(position) is Outcome.WON:
            return True
        for move in variant.legal_moves(position):
            effects = variant.effects(position, move)
            after = position.after(effects)
            draws = move == Move.DRAW or len(after.stock) < len(position.stock)
            if (draws and not has_seen_the_stock) or _cards_up(after) > _cards_up(start):
                return True
            if any(isinstance(effect, Flip) for effect in effects):
                return True
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    return False


def _cards_up(position):
    return sum(map(len, position.foundations))
