"""Fit the weights of a search with CMA-ES: ``fit_weights.py hints "endless stock"``.

A fit starts from the weights in weights.json, and replaces them only if the new ones do better on
deals that it has not seen. It counts positions and reads no clock, so it can be repeated. Its seeds
are words, and so lie apart from the numbered seeds that the benchmarks use.
"""

import argparse
import json
import math
import statistics
from collections import defaultdict
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from random import Random

import cma

from patience_rules import Game, Move, Outcome, get_variant, list_variants
from patience_rules.analysis.card_sets import LEVELS
from patience_rules.analysis.costs.weights import Weights, mechanism_of
from patience_rules.analysis.hints.adviser import Adviser
from patience_rules.analysis.solver.budget import Budget, OutOfBudgetError
from patience_rules.analysis.solver.shorten import Shortener
from patience_rules.analysis.solver.strategy import find_line
from patience_rules.analysis.traits import has_a_talon, stock_comes_round, traits_of
from patience_rules.analysis.unseen import as_seen
from patience_rules.rules.any_variant import referee_of, rulebook_of

WEIGHTS = Path(__file__).parents[1] / "src/patience_rules/analysis/costs/weights.json"
# These get two deals in three, and the other games of their mechanism the rest.
MOST_PLAYED = """spider-2 spider-4 spiderette forty-thieves josephine streets maria rank-and-file
    klondike klondike-draw-3 canfield freecell bakers-game seahaven-towers forecell yukon scorpion
    gypsy beleaguered-castle streets-and-alleys golf black-hole will-o-the-wisp pyramid
    relaxed-pyramid tri-peaks""".split()  # noqa: SIM905
# No built-in game has the mechanism of these.
WITH_HOUSE_RULES = ["klondike+draw-3+passes-3", "klondike+draw-2+passes-2"]

COUNTED = (
    *("earliness", "length", "gap", "depth", "rise", "step_up", "move", "squared", "idle", "drawn"),
)
"""The endings of weights that are paid many times for one card, and so take smaller steps."""
WIDTHS = ("width", "last_width")
FOR_THE_SOLVER = {*WIDTHS, "look_alike"}
FOR_HINTS = {"split", "crowded", "unknown", "shortage", "idle", "stuck_card"}
NOT_FOR = {
    "solver": FOR_HINTS,
    "short": {*FOR_HINTS, *FOR_THE_SOLVER, "move"},
    "hints": FOR_THE_SOLVER,
}
LEAVING = "card depth depth_squared shortage no_slack slack_of_one slack_of_two width"
FANS = "card depth misfit loose over_lower rise over_own_suit over_host width last_width look_alike"
FEW_WEIGHTS = {
    "one pile": LEAVING,
    "one pile, stock": f"{LEAVING} drawn idle unknown",
    "pairs": LEAVING,
    "pairs, stock": f"{LEAVING} talon drawn redeal idle",
    "gaps": "card misfit gap earliness dead_gap width last_width",
    "removing": "card depth bottom width last_width",
    "removing, places": "card width last_width",
    "shuffled redeals": FANS,
    "redeals in order": FANS,
    "any card on any": "card bottom bottom_earliness gap upward over_lower rise over_own_suit "
    "waste width last_width",
    "no columns": "waste waste_earliness waste_over_lower waste_rise waste_step_up cell "
    "cell_earliness talon talon_earliness width last_width",
}
"""The mechanisms in which only these weights can matter."""
NEVER_NEGATIVE = {
    "move",
    "look_alike",
    "split",
    "crowded",
    "drawn",
    "redeal",
    "stuck_card",
}
# A hint must make sense to a player, so it never rewards disorder.
NEVER_NEGATIVE_IN_HINTS = {"card", "cover", "loose", "misfit", "upward", "gap", "cell", "unknown"}
FAILURES_TO_SKIP = 3
LONGEST_GAME = 1_000
SHORTENING_WORK = 12_000
LOSS_FOR_A_REDEAL = 0.005  # a lost game costs from 1 to 2


def traits(key):
    variant = get_variant(key)
    return traits_of(rulebook_of(variant), Game.new(variant, seed="fit").position)


def games_by_mechanism():
    games = defaultdict(list)
    for key in [*list_variants(), *WITH_HOUSE_RULES]:
        games[mechanism_of(traits(key))].append(key)
    return games


def deals(keys, name):
    random, favoured = Random(name), [key for key in keys if key in MOST_PLAYED]
    for number in count():
        key = random.choice(favoured if favoured and number % 3 else keys)
        yield Game.new(key, seed=f"{name} {number}")


def names_to_fit(policy, keys):
    """The weights that make a difference in enough of these games."""
    found = list(map(traits, keys))
    if names := FEW_WEIGHTS.get(mechanism_of(found[0])):
        return [name for name in [*names.split(), "move"] if name not in NOT_FOR[policy]]

    def is_common(holds):
        return 6 * sum(bool(holds(each)) for each in found) >= len(found)

    def has_waste(each):
        return each.has_stock and each.book.has_waste

    def draws_to_a_card(each):
        return (stock_comes_round if policy == "hints" else has_a_talon)(each)

    idle = ["dead_gap", "depth_squared", "no_slack", "slack_of", "shortage", "idle"]
    idle += NOT_FOR[policy]
    for prefixes, holds in {
        ("waste_",): lambda each: has_waste(each) and not each.redeals_for_ever,
        ("waste",): lambda each: (
            (has_waste(each) and not each.redeals_for_ever) or each.has_reserves
        ),
        ("talon",): lambda each: each.route.passes != 1,
        ("drawn", "redeal"): draws_to_a_card,
        ("cell",): lambda each: each.has_cells,
        ("cover", "unknown"): lambda each: each.hides_cards,
        ("crowded",): lambda each: each.has_stock,
        WIDTHS: lambda each: each.has_stock and not each.redeals_for_ever,
    }.items():
        idle += () if is_common(holds) else prefixes
    if policy == "hints" and found[0].gathers:  # or a card would move between equal places
        idle += ["depth", "over_lower", "rise", "over_own", "each_of", "over_host", "bond_over"]
    return [name for name in Weights._fields if not name.startswith(tuple(idle))]


def solver_loss(game, weights, nodes):
    """The logarithm of the positions to a win, or `None` if none was found."""
    referee, start, budget = referee_of(game.variant), game.position, Budget(max_nodes=nodes)
    try:
        line = find_line(referee, start, budget, weights)
    except OutOfBudgetError:
        return None
    return math.log(budget.nodes + nodes / 20) if line else None


def short_losses(game, candidates, nodes):
    """For each candidate, the logarithm of the length that it cuts one win down to."""
    referee, lengths = referee_of(game.variant), []
    with suppress(OutOfBudgetError):
        line = find_line(referee, game.position, Budget(max_nodes=nodes))
        for weights in candidates if line else ():
            shortener = Shortener(referee, game.position, lambda: False)
            shortener.offer(line)
            shortener.search(SHORTENING_WORK, weights)
            lengths.append(math.log(shortener.lengths[-1]))
    return lengths


def hints_loss(game, weights, share):
    """Next to nothing for a win by hints alone, and else more the less far the game got."""
    referee, position = referee_of(game.variant), game.position
    remembers, redeals, stops = False, 0, set()
    while referee.outcome(position) is Outcome.PLAYING and len(stops) < LONGEST_GAME:
        remembers = remembers or not position.stock
        if (position, remembers) in stops:
            break
        stops.add((position, remembers))
        seen = as_seen(position, knows_the_stock=remembers)
        adviser = Adviser(referee, seen, remembers=remembers, weights=weights)
        # Hints keep to a line until a card turns up, so one search will do for all of it.
        line = adviser.finishing_line() or adviser.best_line(share=share)
        for move in line or [Move.DRAW] * adviser.is_worth_drawing():
            redeals += move == Move.DRAW and not position.stock
            position = referee.apply(position, move)
    if referee.outcome(position) is Outcome.WON:
        return min(0.5, LOSS_FOR_A_REDEAL * redeals)
    return 1 + work_left(position) / work_left(game.position)


def work_left(position):
    piles = (*position.tableau, *position.reserves)
    in_play = len(position.cards) - sum(map(len, position.foundations))
    return in_play + 3 * sum(pile.hidden for pile in piles)


def losses(policy, candidates, games, nodes, share):
    """Each candidate's mean loss on the same deals."""
    rows = []
    for game in games:
        if policy == "hints":
            rows.append([hints_loss(game, weights, share) for weights in candidates])
            continue
        if policy == "short":
            rows += filter(None, [short_losses(game, candidates, nodes)])
            continue
        row = [solver_loss(game, weights, nodes) for weights in candidates[:FAILURES_TO_SKIP]]
        if any(row):  # a deal that nobody wins would only use up time
            row += [solver_loss(game, weights, nodes) for weights in candidates[len(row) :]]
            rows.append([loss or math.log(4 * nodes) for loss in row])
    return [
        statistics.mean(column) for column in zip(*rows or [[0] * len(candidates)], strict=True)
    ]


def keen_to_go_up(weights):
    """Make even an ace dearer in the talon than a move is, or hints would leave it there."""
    talon = max(weights.talon, weights.move + 1)
    steepest = -((talon - weights.move - 1) // (LEVELS - 1))
    return weights._replace(talon=talon, talon_earliness=max(weights.talon_earliness, steepest))


def fit(policy, keys, start, options):
    usual = names_to_fit(policy, keys)
    names = options.only or usual
    sizes = sorted(abs(getattr(start, name)) for name in usual if name not in WIDTHS)
    unit = statistics.mean(sizes[-6:]) / 2

    def moved(name, distance):
        value = getattr(start, name)
        if name in WIDTHS:
            return max(1, round(value * math.exp(distance)))
        value += distance * (abs(value) / 2 + unit / (8 if name.endswith(COUNTED) else 1))
        has_floor = name in NEVER_NEGATIVE or (
            policy == "hints" and name in NEVER_NEGATIVE_IN_HINTS
        )
        return max(1, round(value)) if has_floor else round(value)

    def weights_at(point):
        weights = start._replace(**{n: moved(n, x) for n, x in zip(names, point, strict=True)})
        return keen_to_go_up(weights) if policy == "hints" and "talon" in usual else weights

    settings = {"seed": options.round, "popsize": 16, "CMA_diagonal": True, "verbose": -9}
    optimiser = cma.CMAEvolutionStrategy([0] * len(names), options.step, settings)
    games, means = deals(keys, f"fit {options.round}"), []
    for generation in range(options.generations):
        points = optimiser.ask()
        batch = islice(games, options.deals)
        found = losses(policy, list(map(weights_at, points)), batch, options.nodes, options.share)
        optimiser.tell(points, found)
        means.append(optimiser.mean.copy())
        print(f"  generation {generation + 1}: {statistics.mean(found):.3f}", flush=True)
    recent = means[-max(1, len(means) // 4) :]  # their average is steadier than the last one
    return weights_at(sum(recent) / len(recent))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policy", choices=NOT_FOR)
    parser.add_argument("mechanisms", nargs="*", help="as in weights.json; all by default")
    parser.add_argument("--only", nargs="+", choices=Weights._fields, metavar="WEIGHT")
    parser.add_argument("--generations", type=int, default=25)
    parser.add_argument("--deals", type=int, default=24, help="for each generation")
    parser.add_argument("--nodes", type=int, default=3_000, help="the solver's budget for a deal")
    parser.add_argument("--share", type=int, default=1, help="divides the effort of a hint")
    parser.add_argument("--check", type=int, default=288, help="how many deals judge the result")
    parser.add_argument("--step", type=float, default=0.5, help="how far the first tries stray")
    parser.add_argument("--round", type=int, default=1, help="picks the deals and the chance")
    options = parser.parse_args()
    policy, games = options.policy, games_by_mechanism()
    if unknown := set(options.mechanisms) - set(games):
        parser.error(f"no mechanism is called {unknown.pop()!r}: choose from {'; '.join(games)}")
    for mechanism in options.mechanisms or games:
        keys = games[mechanism]
        data = json.loads(WEIGHTS.read_text())
        start = Weights(**data[policy].get(mechanism) or data["solver"][mechanism])
        fitted = fit(policy, keys, start, options)
        unseen = islice(deals(keys, f"check {options.round}"), options.check)
        before, after = losses(policy, [start, fitted], unseen, 2 * options.nodes, options.share)
        print(f"{policy}, {mechanism}: the loss went from {before:.3f} to {after:.3f}", flush=True)
        if after < before:
            data = json.loads(WEIGHTS.read_text())
            data[policy][mechanism] = {n: value for n, value in fitted._asdict().items() if value}
            WEIGHTS.write_text(json.dumps(data, indent=1) + "\n")


if __name__ == "__main__":
    main()
