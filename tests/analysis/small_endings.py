"""Positions to ask about, and slow searches with no shortcuts to check the answers against."""

import random
from collections import deque

import attrs

from patience_rules import Card, Flip, Game, Move, Outcome, Pile, PileId, Position, Suit, Transfer
from patience_rules.rules.any_variant import sample_start


def table(variant, *columns, stock="", waste="", up="", cells=()):
    """The variant's table with these cards. `up` has the top card of each foundation, or `-`."""
    start = sample_start(variant)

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


def shuffle_unseen(position, rng):
    """A position that looks the same to the player."""
    piles = [position.stock, *position.tableau]
    unseen = [card for pile in piles for card in pile.cards[: pile.hidden]]
    rng.shuffle(unseen)
    stock, *tableau = [
        Pile([*(unseen.pop() for _ in range(pile.hidden)), *pile.face_up], pile.hidden)
        for pile in piles
    ]
    return attrs.evolve(position, stock=stock, tableau=tableau)


def small_ending(variant, rng, size):
    """A won game with `size` cards taken back from its foundations, and scattered."""
    start = sample_start(variant)
    copies = len(start.foundations) // len(Suit)
    ranks = [(variant.base_rank + height - 1) % 13 + 1 for height in range(13)]
    piles = [[Card(rank, suit) for rank in ranks] for suit in Suit for _ in range(copies)]
    # Cards from few foundations get in each other's way most.
    opened = rng.sample(piles, 2) + piles[-2:]
    cards = [rng.choice(opened).pop() for _ in range(size)]
    rng.shuffle(cards)
    columns = [[cards.pop()] for _ in start.tableau]
    stock, waste = [], []
    for card in cards:
        rng.choice([stock, waste, waste, *columns]).append(card)
    return Position(
        [Pile(cards, min(variant.face_down, len(cards) - 1)) for cards in columns],
        foundations=map(Pile, piles),
        cells=start.cells,
        stock=Pile(stock),
        waste=Pile(waste),
    )


def can_win(variant, position):
    """Whether any line wins, knowing every card."""
    seen, waiting = {position}, [position]
    while waiting:
        position = waiting.pop()
        if variant.outcome(position) is Outcome.WON:
            return True
        moves = variant.legal_moves(position)
        for move in sorted(moves, key=lambda move: move.target.kind == "foundation"):
            if (after := variant.apply(position, move)) not in seen:
                seen.add(after)
                waiting.append(after)
    return False


def can_progress(variant, start, limit):
    """Whether any line draws, turns a card, adds to the foundations or wins; `None` if too many."""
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
            if move == Move.DRAW or any(map(_shows_a_card, effects)):
                return True
            if sum(map(len, after.foundations)) > sum(map(len, start.foundations)):
                return True
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    return False


def _shows_a_card(effect):
    return isinstance(effect, Flip) or (
        isinstance(effect, Transfer) and effect.source == PileId.STOCK
    )
