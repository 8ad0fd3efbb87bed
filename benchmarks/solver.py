"""Measure the solver on one core: ``python benchmarks/solver.py wins klondike --seeds 1-20``."""

import argparse
import resource
import statistics
import subprocess
from collections import Counter
from time import monotonic, process_time

import attrs

from patience_rules import (
    Game,
    Pile,
    Rank,
    Recycle,
    Verdict,
    get_variant,
    pysol_game,
    solve,
    to_board,
    winnable_game,
)
from patience_rules.cli.survey import seed_range, share
from patience_rules.games import Golf
from patience_rules.rules.authoring.fields import settings_of

KEYS = ["spider-1", "spider-2", "spider-4", "forty-thieves", "josephine", "streets", "maria"]
NO_NODE_LIMIT = 10**12
TIMEOUTS = (0.1, 0.3, 1, 3, 10)
# None of these makes a game harder, so a subclass should win what its parent wins.
CHANGES = {
    "parent": {},
    "fills_space": {"fills_space": lambda self, cards: True},
    "a cell": {"cells": 1},
    "joins": {"joins": lambda self, card, onto: self.builds(card, onto)},
    "veto": {"veto": lambda self, position, move: None},
}


def solve_in_cpu_time(key, position, seconds, *, short=False):
    """CPU time, unlike a timeout, does not depend on what else the machine is doing."""
    start = process_time()
    solution = solve(
        key,
        position,
        short=short,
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


def solve_each(variant, seeds, seconds):
    return [solve_in_cpu_time(variant, Game.new(variant, seed=s).position, seconds) for s in seeds]


def wins(key, arguments):
    """The verdicts within a number of CPU seconds for each deal."""
    results = solve_each(key, arguments.seeds, arguments.seconds)
    counts = Counter(solution.verdict for solution, _ in results)
    won = [seconds for solution, seconds in results if solution.verdict is Verdict.WON]
    lost = [
        f"{seed} ({seconds:.1f} s)"
        for seed, (solution, seconds) in zip(arguments.seeds, results, strict=True)
        if solution.verdict is Verdict.LOST
    ]
    speed = sum(solution.nodes for solution, _ in results) / sum(time for _, time in results)
    return (
        f"won {share(len(won), len(results))}, unknown {counts[Verdict.UNKNOWN]}, "
        f"median win {statistics.median(won or [0]):.3f} s, {speed:,.0f} nodes/s, "
        f"lost {len(lost)}: {', '.join(lost)}"
    )


def lines(key, arguments):
    """The medians over the wins, for the usual line and for a short one."""
    rows = []
    for short in (False, True):
        games, times = [], []
        for seed in arguments.seeds:
            game = Game.new(key, seed=seed)
            found, time = solve_in_cpu_time(key, game.position, arguments.seconds, short=short)
            if found:
                games.append(game.play_all(found.moves))
                times.append(time)
        redeals = (sum(isinstance(it, Recycle) for it in game.effects) for game in games)
        rows.append(
            f"{'short' if short else 'usual'}: {len(games)} wins, "
            f"{statistics.median(game.move_count for game in games):g} moves, "
            f"{statistics.median(redeals):g} redeals, "
            f"score {statistics.median(game.score for game in games):g}, "
            f"{statistics.median(times):.2f} s"
        )
    return "; ".join(rows)


class DeadKingGolf(Golf):
    """An author's game, whose rule for the foundation is written by hand."""

    name = "dead-king-golf"

    def foundation_takes(self, index, pile, card):
        is_dead = pile.top is not None and pile.top.rank == Rank.KING
        return not is_dead and super().foundation_takes(index, pile, card)


def decided(key, arguments):
    """How many deals are won or lost within the time, and how soon."""
    variant = DeadKingGolf() if key == DeadKingGolf.name else key
    results = solve_each(variant, arguments.seeds, arguments.seconds)
    counts = Counter(str(solution.verdict) for solution, _ in results)
    return (
        f"won {counts['won']}, lost {counts['lost']}, unknown {counts['unknown']}, "
        f"median {statistics.median(time for _, time in results) * 1000:.0f} ms"
    )


def subclasses(key, arguments):
    """The wins of subclasses that have one rule of their own."""
    parent, counts = get_variant(key), []
    for change, members in CHANGES.items():
        variant = type("Own", (type(parent),), {"name": "own", **members})(**settings_of(parent))
        results = solve_each(variant, arguments.seeds, arguments.seconds)
        counts.append(f"{change} {sum(bool(solution) for solution, _ in results)}")
    return "won: " + ", ".join(counts)


def fc_solve(key, arguments):
    """Our time for Microsoft's deals beside fc-solve's, which includes starting the program."""
    ours, theirs, their_wins = [], [], 0
    for number in arguments.seeds:
        position = pysol_game(key, f"ms{number}").position
        ours.append(solve_in_cpu_time(key, position, arguments.seconds))
        board, before = to_board(position), time_of_children()
        done = subprocess.run(["fc-solve", "-m"], input=board, capture_output=True, text=True)
        theirs.append(time_of_children() - before)
        their_wins += "is solveable" in done.stdout
    rows = {
        "ours": (sum(bool(solution) for solution, _ in ours), [time for _, time in ours]),
        "fc-solve": (their_wins, theirs),
    }
    return "; ".join(
        f"{name} won {won}, median {statistics.median(times) * 1000:.1f} ms, "
        f"slowest {max(times) * 1000:.0f} ms"
        for name, (won, times) in rows.items()
    )


def time_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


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
    functions = (wins, decided, lines, subclasses, fc_solve, winnable, timeout, memory)
    measures = {measure.__name__.replace("_", "-"): measure for measure in functions}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures, nargs="?", default="wins")
    parser.add_argument("keys", nargs="*", default=KEYS)
    parser.add_argument("--seeds", type=seed_range, default="1-100")
    parser.add_argument("--seconds", type=float, default=3)
    arguments = parser.parse_args()
    for key in arguments.keys:
        print(f"{key:<14} {measures[arguments.measure](key, arguments)}", flush=True)


if __name__ == "__main__":
    main()
