"""What each of the solver's tricks is worth: ``python benchmarks/tricks.py``, or name some.

The same deals are searched with and without a trick, with the same number of nodes. A trick that
decides no more deals, and saves no time, should be deleted.
"""

import argparse
from contextlib import nullcontext
from time import process_time
from unittest.mock import patch

from patience_rules import Game, Verdict, solve
from patience_rules.analysis.board.shortcuts import guessed, proven
from patience_rules.analysis.costs.weights import weights_for
from patience_rules.analysis.solver import strategy
from patience_rules.cli.survey import seed_range


def without_guess(name):
    def others(traits, position):
        return guessed(traits, position)._replace(**{name: getattr(proven(traits, position), name)})

    return {"guessed": others}


def without_weight(name):
    return {"weights_for": lambda *given: weights_for(*given)._replace(**{name: 0})}


# Each trick's games, and what is changed in `strategy` to leave it out.
TRICKS = {
    "easier-game": ("josephine", {"has_places": lambda *given: False}),
    "other-weights": (
        "yukon double-yukon",
        {"_OF_OTHER_WEIGHTS": strategy._OF_OTHER_WEIGHTS._replace(nodes=0)},
    ),
    "widening": ("spider-4 spiderette", {"_widened": lambda traits, weights: weights}),
    "look-alikes": ("streets klondike yukon", without_weight("look_alike")),
    "backwards": ("black-hole all-in-a-row", {"backwards": lambda *given: None}),
    "any-space": ("spider-4 gypsy", without_guess("any_space")),
    "no-returns": ("klondike gypsy", without_guess("returns")),
    "few-splits": ("spider-2 streets", without_guess("splits")),
}


def measure(keys, changes, options):
    games = [Game.new(key, seed=seed) for key in keys.split() for seed in options.seeds]
    start = process_time()
    with patch.multiple(strategy, **changes) if changes else nullcontext():
        found = [solve(it.variant, it.position, max_nodes=options.nodes) for it in games]
    decided = sum(each.verdict is not Verdict.UNKNOWN for each in found)
    nodes, seconds = sum(each.nodes for each in found), process_time() - start
    return f"{decided} of {len(games)} in {nodes:,} nodes and {seconds:.0f} s"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tricks", nargs="*", default=TRICKS, help=", ".join(TRICKS))
    parser.add_argument("--seeds", type=seed_range, default="1-20")
    parser.add_argument("--nodes", type=int, default=20_000)
    options = parser.parse_args()
    for name in options.tricks:
        keys, changes = TRICKS[name]
        decided = [measure(keys, each, options) for each in ({}, changes)]
        print(f"{name:<14} with it {decided[0]}, without {decided[1]}", flush=True)


if __name__ == "__main__":
    main()
