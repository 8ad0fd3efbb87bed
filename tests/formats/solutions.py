"""A solution from fc-solve, and the other ways in which people write a deal or a solution."""

from itertools import zip_longest

from patience_rules import Move, PileId, PileKind, pysol_game

DEAL_617 = pysol_game("freecell", "ms617")
# What `fc-solve -m -snx -l lg` prints for it.
SOLUTION_617 = """\
-=-=-=-=-=-=-=-=-=-=-=-

7a 7b 7c b7 1b 71 7h 83 8h 4d
46 83 48 74 b7 2b 27 a2 82 8a
8h d8 48 4d 4h 1h d7 8d 8h d4
16 1h 48 21 a4 2d 24 2a 2h 8h
6h ch 8h 6h 6h d6 3c 3d 32 3h
d2 c2 3d 3c 3h 8h 6h 38 3h 6h
6h 53 5h 6h a6 51 5a 5h 5h ah
6h 1h ch 7a 7h 6c 6h 1h 6h dh
2h 1d 15 1h dh 3h bh 1d 1b 16
1h ch ah bh 6h 5h 7h 8h 4h 2h
dh 4h 2h

This game is solveable.
Total number of states checked is 4308.
This scan generated 4152 states.
"""


def by_rows(position):
    rows = zip_longest(*(column.cards for column in position.tableau), fillvalue="")
    return "".join(" ".join(map(str, row)).strip() + "\n" for row in rows)


def as_published(game, moves):
    """A FreeCell solution with no counts and no automatic moves, and the moves that it means.

    This states the automatic rule again, and follows each card of `moves` that is not up yet.
    """
    words, played = [], game
    for move in moves:
        cards = game.position[move.source].cards[-move.count :]
        game = game.play(move)
        up = {card for pile in played.position.foundations for card in pile.cards}
        if count := sum(card not in up for card in cards):
            played = with_cards_up(played.play(Move(move.source, move.target, count)))
            words.append(letter(move.source) + letter(move.target))
    lines = (" ".join(words[at : at + 10]) for at in range(0, len(words), 10))
    return "\n".join(lines), played.moves


def with_cards_up(game):
    up = [card for pile in game.position.foundations for card in pile.cards]
    for place in [*map(PileId.cell, range(4)), *map(PileId.tableau, range(8))]:
        if (card := game.position[place].top) and game.check(f"{place}-f") is None:
            lower = [it for it in up if it.rank == card.rank - 1 and it.color != card.color]
            if card.rank <= 2 or len(lower) == 2:
                return with_cards_up(game.play(f"{place}-f"))
    return game


def letter(place):
    names = {PileKind.TABLEAU: "12345678", PileKind.CELL: "abcd", PileKind.FOUNDATION: "hhhh"}
    return names[place.kind][place.index]
