"""The memory of a server that plays every built-in game in turn. ``speed.py`` runs this."""

import resource
import sys
from random import Random

from patience_rules import Game, list_variants
from patience_rules.rules.authoring.base import _shared_referee

STEPS_A_GAME = 200


def serve(key, seed):
    game, choose = Game.new(key, seed=seed), Random(seed).choice
    while game.move_count < STEPS_A_GAME and (moves := game.legal_moves()):
        game = game.play(choose(moves))
    game.view().to_dict()


if __name__ == "__main__":
    rounds, keys = int(sys.argv[1]), list_variants()
    for seed in range(rounds):
        for key in keys:
            serve(key, seed)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    label = f"a server after {rounds} deals of each of {len(keys)} games"
    print(f"{label:58} {megabytes:6.1f} MB, {_shared_referee.cache_info().misses} referees made")
