"""Measure the solver on one core: ``python benchmarks/solver.py wins|winnable|timeout|memory``."""

import argparse
import resource
import statistics
from collections import Counter
from time import monotonic, process_time

import attrs

from patience_rules import Game, Pile, Verdict, solve, winnable_game
from patience_rules.cli.survey import seed_range, share

KEYS = ["spider-1", "spider-2", "spider-4", "forty-thieves", "josephine", "streets", "maria"]
NO_NODE_LIMIT = 10**12
TIMEOUTS = (0.1, 0.3, 1, 3, 10)


def solve_in_cpu_time(key, position, seconds):
    """CPU time, unlike a timeout, does not depend on what else the machine is doing."""
    start = process_time()
    solution = solve(
        key,
        position,
        max_nodes=NO_NODE_LIMIT,
        cancel=lambda: process_time() - start >= seconds,
    )
    return solution, process_time() - start


def hopeless(key, seed):
    """A deal whose last card is swapped for another, so that the search goes on without a win."""
    position = Game.new(key, seed=seed).position
    last, *others = position.stock.cards
    swapped = next(card for card in others if card.rank != last.rank)
    return attrs.evolve(position, stock=Pile([swapped, *others]))


def wins(key, arguments):
    """The verdicts within a number of CPU seconds for each deal."""
    results = [
        solve_in_cpu_time(key, Game.new(key, seed=seed).position, arguments.seconds)
        for seed in arguments.seeds
    ]
    counts = Counter(solution.verdict for solution, _ in results)
    won = [seconds for solution, seconds in results if solution.verdict is Verdict.WON]
    speed = sum(solution.nodes for solution, _ in results) / sum(time for _, time in results)
    early = sum(solution.verdict is Verdict.WON for solution, _ in results[:100])
    return (
        f"won {share(len(won), len(results))}, lost {counts[Verdict.LOST]}, "
        f"unknown {counts[Verdict.UNKNOWN]}, won among the first 100 {early}, "
        f"median win {statistics.median(won or [0]):.2f} s, {speed:,.0f} nodes/s"
    )


def winnable(key, arguments):
    """The CPU time that it takes to find a winnable deal."""
    times = []
    for seed in arguments.seeds:
        start = process_time()
        winnable_game(key, seed=seed)
        times.append(process_time() - start)
    quick = sum(time < 2 for time in times)
    return (
        f"median {statistics.median(times):.2f} s, slowest {max(times):.2f} s, "
        f"{quick} of {len(times)} under 2 s"
    )


def timeout(key, arguments):
    """How long a call with a timeout really takes."""
    position, lines = hopeless(key, arguments.seeds[0]), []
    for seconds in TIMEOUTS:
        start = monotonic()
        verdict = solve(key, position, timeout=seconds).verdict
        lines.append(f"{seconds} s: {verdict} {(monotonic() - start) / seconds - 1:+.1%}")
    return ", ".join(lines)


def memory(key, arguments):
    """This process's peak memory on Linux, after a search that never finds a win."""
    solution, seconds = solve_in_cpu_time(key, hopeless(key, arguments.seeds[0]), arguments.seconds)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    return (
        f"{solution.verdict} after {seconds:.0f} s, {solution.nodes:,} nodes, {peak / 1e6:.0f} MB"
    )


def main():
    measures = {measure.__name__: measure for measure in (wins, winnable, timeout, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures, nargs="?", default="wins")
    parser.add_argument("keys", nargs="*", default=KEYS)
    parser.add_argument("--seeds", type=seed_range, default="1-300")
    parser.add_argument("--seconds", type=float, default=3)
    arguments = parser.parse_args()
    for key in arguments.keys:
        print(f"{key:<14} {measures[arguments.measure](key, arguments)}", flush=True)


if __name__ == "__main__":
    main()
