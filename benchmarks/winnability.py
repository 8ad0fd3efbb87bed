"""Solve deals of every game, and print the table of docs/winnability.md.

The exit status is 1 if a published figure lies outside what our verdicts allow.
"""

import argparse
import statistics
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from solver import KEYS, solve_each

from patience_rules import Verdict, list_variants
from patience_rules.cli.survey import wilson_interval

# Blake and Gent, "The Winnability of Klondike Solitaire and Many Other Patience Games", JAIR 85.
PUBLISHED = {
    "klondike-draw-3": 81.945,
    "klondike": 90.480,
    "freecell": 99.999,
    "bakers-game": 75.053,
    "eight-off": 99.881,
    "seahaven-towers": 89.332,
    "forecell": 85.617,
    "golf": 45.109,
    "black-hole": 86.944,
    "beleaguered-castle": 68.170,
    "streets-and-alleys": 51.187,
    "stronghold": 97.379,
    "fan": 48.776,
    # mchung94's solvers for the Microsoft Solitaire Collection, on 1,500 deals.
    "relaxed-pyramid": 66.5,
    "tri-peaks": 97.1,
    "freecell+cells-0": 0.21,
    "freecell+cells-1": 19.348,
    "freecell+cells-2": 79.544,
    "freecell+cells-3": 99.358,
    "klondike+draw-2": 88.62,
    "klondike+draw-4": 69.337,
    "klondike+draw-5": 53.434,
    "klondike+draw-7": 23.779,
}
BEST_KNOWN = {*KEYS, *PUBLISHED, "yukon", "canfield", "spiderette", "will-o-the-wisp"}
BEST_KNOWN |= {"pyramid", "relaxed-golf", "all-in-a-row", "klondike+draw-3+passes-3"}
DEALS, SECONDS = 10, 1
MORE_DEALS, MORE_SECONDS = 100, 3
DEALS_TO_SETTLE = 1_000


def measure(key):
    deals, seconds = (MORE_DEALS, MORE_SECONDS) if key in BEST_KNOWN else (DEALS, SECONDS)
    return verdicts(key, deals, seconds)


def verdicts(key, deals, seconds):
    results = solve_each(key, range(1, deals + 1), seconds)
    return [(solution.verdict, time) for solution, time in results]


def row(key, results):
    counts = Counter(verdict for verdict, _ in results)
    won = [time for verdict, time in results if verdict is Verdict.WON]
    cells = [
        f"`{key}`",
        len(results),
        *(counts[verdict] for verdict in (Verdict.WON, Verdict.LOST, Verdict.UNKNOWN)),
        f"{statistics.median(won) * 1000:,.0f} ms" if won else "",
        f"{PUBLISHED[key]}%" if key in PUBLISHED else "",
    ]
    return f"| {' | '.join(map(str, cells))} |"


def fits_the_published_figure(key, results):
    counts = Counter(verdict for verdict, _ in results)
    low, _ = wilson_interval(counts[Verdict.WON], len(results))
    _, high = wilson_interval(len(results) - counts[Verdict.LOST], len(results))
    return low <= PUBLISHED[key] / 100 <= high


def fits_a_larger_sample(key):
    """Of so many 95% intervals, one may well miss by chance."""
    results = verdicts(key, DEALS_TO_SETTLE, SECONDS)
    print(row(key, results))
    return fits_the_published_figure(key, results)


def decided(results, seconds):
    count = sum(verdict is not Verdict.UNKNOWN and time <= seconds for verdict, time in results)
    return f"{count:,} of {len(results):,} decided within {seconds} s"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("keys", nargs="*", default=sorted({*list_variants(), *BEST_KNOWN}))
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    print("| Game | Deals | Won | Lost | Unknown | Median win | Published |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    games, keys = {}, sorted(arguments.keys, key=lambda key: (key not in BEST_KNOWN, key))
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for key, results in zip(keys, pool.map(measure, keys), strict=True):
            games[key] = results
            print(row(key, results), flush=True)
    first_deals = [each for results in games.values() for each in results[:DEALS]]
    print(f"\nThe first {DEALS} deals of each game: {decided(first_deals, SECONDS)}")
    published = [key for key in games if key in PUBLISHED]
    their_deals = [each for key in published for each in games[key]]
    print(f"The games with a published figure: {decided(their_deals, MORE_SECONDS)}")
    misfits = [key for key in published if not fits_the_published_figure(key, games[key])]
    misfits = [key for key in misfits if not fits_a_larger_sample(key)]
    print(f"Published figures outside our 95% intervals: {', '.join(misfits) or 'none'}")
    return 1 if misfits else 0


if __name__ == "__main__":
    sys.exit(main())
