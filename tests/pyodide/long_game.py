"""Makes, saves and frees games as long as a save can hold. `nox -s pyodide` runs it."""

import gc
import sys

from patience_rules import Game, dumps, loads
from patience_rules.formats.saves import MAX_ACTIONS


def long_game(moves, undos, redos):
    game = Game.new("spider-1", seed=1386).play("t1-t6").play("t5-t3")
    while not (shuttle := next(shuttles(game), None)):
        game = game.play(game.legal_moves()[0])
    for number in range(moves - game.move_count):
        game = game.play(shuttle[number % 2])
    for _ in range(undos):
        game = game.undo()
    for _ in range(redos):
        game = game.redo()
    return game


def shuttles(game):
    """Pairs of moves that take each other back."""
    for there in game.legal_moves():
        after = game.play(there)
        for back in after.legal_moves():
            if after.play(back).position == game.position:
                yield there, back


half, fifth = MAX_ACTIONS // 2, MAX_ACTIONS // 5
for counts in ((MAX_ACTIONS, 0, 0), (half, half, 0), (2 * fifth, 2 * fifth, fifth)):
    game = long_game(*counts)
    assert game.move_count == MAX_ACTIONS
    assert loads(dumps(game)) == game
    del game
    gc.collect()
    sys.stdout.write("freed a game of {:,} moves, {:,} undos and {:,} redos\n".format(*counts))
