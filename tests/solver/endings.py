"""Small endings, and a search of them that shares nothing with the solver."""

from random import Random

from patience_rules import Card, Game, Outcome, Pile, Position, Spider, Suit


def narrow(parent, columns=3):
    """`parent` with so few columns that an ending is often lost."""
    return type("Narrow", (parent,), {"name": "narrow", "columns": columns, "column_cards": 1})


def ending(variant, seed, depth=6):
    """A position with the variant's whole pack, most of it on the foundations."""
    random = Random(seed)
    spider = isinstance(variant, Spider)
    foundations, cards = (
        _spider_cards(variant, random) if spider else _thieves_cards(variant, random, depth)
    )
    stock = [cards.pop() for _ in range(random.choice([0, 0, 2, 3, 4]))]
    waste = [] if spider else [cards.pop() for _ in range(random.randrange(4))]
    columns = [[] for _ in range(variant.columns)]
    for card in cards:
        random.choice(columns).append(card)
    tableau = [Pile(column, random.randrange(max(1, min(3, len(column))))) for column in columns]
    return Position(tableau, foundations=foundations, stock=Pile(stock), waste=Pile(waste))


def _thieves_cards(variant, random, depth):
    foundations, cards = [], []
    suits = random.sample(list(Suit), random.choice([1, 2, 2, 3]))
    for suit in Suit:
        order = [Card((variant.base_rank - 1 + step) % 13 + 1, suit) for step in range(13)]
        for _ in range(2):
            height = 13 - (
                max(2, depth // len(suits) + random.randrange(2)) if suit in suits else 0
            )
            foundations.append(Pile(order[:height]))
            cards += order[height:]
    random.shuffle(cards)
    return foundations, cards


def _spider_cards(variant, random):
    runs = [variant.pack[at : at + 13][::-1] for at in range(0, len(variant.pack), 13)]
    cards = list(runs.pop())
    random.shuffle(cards)
    return [*map(Pile, runs), Pile()], cards


def can_be_won(variant, start):
    seen, waiting = {start}, [start]
    while waiting:
        position = waiting.pop()
        if variant.outcome(position) is Outcome.WON:
            return True
        children = {variant.apply(position, move) for move in variant.legal_moves(position)}
        waiting += sorted(children - seen, key=lambda child: sum(map(len, child.foundations)))
        seen |= children
    return False


def play_out(variant, position, moves):
    """The outcome of a `Game` that starts at `position` and makes `moves`."""
    game = Game.from_position(variant, position)
    for move in moves:
        game = game.play(move)
    return game.outcome


def thieves_position(heights, columns, *, stock="", waste=""):
    """Foundations of these heights, in the order C C D D H H S S, and columns split by bars."""
    suits = [suit for suit in Suit for _ in range(2)]
    foundations = [
        Pile([Card(rank + 1, suit) for rank in range(height)])
        for suit, height in zip(suits, heights, strict=True)
    ]
    tableau = map(Pile.parse, columns.split("|"))
    return Position(
        tableau, foundations=foundations, stock=Pile.parse(stock), waste=Pile.parse(waste)
    )
