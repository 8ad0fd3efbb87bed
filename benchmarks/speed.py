"""Measure CPU time beside python-chess and soliterm, in one run: ``nox -s speed``.

Each figure is a ratio of two measurements made in turn, and the median over several rounds, so
that a busy machine slows both sides alike.
"""

import argparse
import gc
import os
import statistics
import subprocess
import sys
import tempfile
import tracemalloc
from functools import partial
from itertools import count, islice, product
from pathlib import Path
from random import Random
from time import process_time

import chess
from soliterm import engine

from patience_rules import (
    FortyThieves,
    Game,
    Spider,
    dumps,
    get_variant,
    list_variants,
    loads,
    solve,
    suggest,
)
from patience_rules.native import build_name

STEPS_A_GAME = 200
GAMES_A_ROUND = 30
SLOWEST_GAMES = 5
SEEDS = count(1)  # no deal is played twice, so no cache has seen it
CORE_GAMES = ["spider-1", "spider-2", "spider-4", "forty-thieves", "josephine", "streets", "maria"]
SOLITERM = {"spider-4": ("spider", {"suits": 4}), "forty-thieves": ("fortythieves", None)}


class OwnSpider(Spider):
    name = "own-spider"

    def builds(self, card, onto):
        return onto.rank - card.rank == 1


class OwnThieves(FortyThieves):
    name = "own-thieves"

    def builds(self, card, onto):
        return onto.rank - card.rank == 1 and card.suit == onto.suit


def steps_a_second(deal, play, games=GAMES_A_ROUND):
    starts = [deal(seed) for seed in islice(SEEDS, games)]
    choose = Random(0).choice
    began = process_time()
    steps = sum(play(start, choose) for start in starts)
    return steps / (process_time() - began)


def play_bare(game, choose):
    variant, position = game.variant, game.position
    for step in range(STEPS_A_GAME):
        if not (moves := variant.legal_moves(position)):
            return step
        position = variant.apply(position, choose(moves))
    return STEPS_A_GAME


def play_game(game, choose):
    for step in range(STEPS_A_GAME):
        if not (moves := game.legal_moves()):
            return step
        game = game.play(choose(moves))
    return STEPS_A_GAME


def play_chess(board, choose):
    for step in range(STEPS_A_GAME):
        if not (moves := list(board.legal_moves)):
            return step
        board.push(choose(moves))
    return STEPS_A_GAME


def play_soliterm(game, choose):
    for step in range(STEPS_A_GAME):
        if not (moves := [*game.legal_moves(), *[None] * game.can_deal()]):
            return step
        move = choose(moves)
        game.deal() if move is None else game.attempt_move(*move)
    return STEPS_A_GAME


def deal_ours(variant, seed):
    return Game.new(variant, seed=seed)


def deal_soliterm(key, seed):
    name, options = SOLITERM[key]
    return engine.new_solitaire(name, seed=seed, options=options)


def deals_a_second(deal):
    began = process_time()
    for seed in range(300):
        deal(seed)
    return 300 / (process_time() - began)


def medians(ours, theirs, rounds):
    """The ratio, our rate and theirs."""
    ours(), theirs()  # so that neither side is timed while it fills its caches
    pairs = [(ours(), theirs()) for _ in range(rounds)]
    ratio = statistics.median(one / other for one, other in pairs)
    return ratio, *map(statistics.median, zip(*pairs, strict=True))


def compare(label, ours, theirs, rounds):
    ratio, one, other = medians(ours, theirs, rounds)
    print(f"{label:58} {ratio:6.2f}x  ({one:,.0f} against {other:,.0f} a second)", flush=True)


def bare_steps(key, games=GAMES_A_ROUND):
    return partial(steps_a_second, partial(deal_ours, get_variant(key)), play_bare, games)


def chess_steps(games=GAMES_A_ROUND):
    return partial(steps_a_second, lambda _: chess.Board(), play_chess, games)


def compare_with_chess(rounds):
    for key in ("forty-thieves", "spider-4", "klondike", "freecell"):
        compare(f"{key}: steps against python-chess", bare_steps(key), chess_steps(), rounds)


def compare_every_game(rounds):
    """Time every game briefly, and then the slowest few in full."""
    ratios = {key: medians(bare_steps(key, 8), chess_steps(2), 3)[0] for key in list_variants()}
    middle = statistics.median(ratios.values())
    print(f"{f'the median of {len(ratios)} games against python-chess':58} {middle:6.2f}x")
    for key in sorted(ratios, key=ratios.get)[:SLOWEST_GAMES]:
        compare(f"{key}: steps against python-chess", bare_steps(key), chess_steps(), rounds)


def compare_steps(rounds):
    for variant, subclass in ((Spider(suits=4), OwnSpider()), (FortyThieves(), OwnThieves())):
        key = variant.key
        ours, theirs = partial(deal_ours, variant), partial(deal_soliterm, key)
        bare = bare_steps(key)
        in_soliterm = partial(steps_a_second, theirs, play_soliterm)
        in_game = partial(steps_a_second, ours, play_game)
        in_subclass = partial(steps_a_second, partial(deal_ours, subclass), play_bare)
        compare(f"{key}: steps against soliterm", bare, in_soliterm, rounds)
        compare(f"{key}: Game.play against the bare rules", in_game, bare, rounds)
        compare(f"{key}: a subclass against its parent", in_subclass, bare, rounds)
        dealing = partial(deals_a_second, ours), partial(deals_a_second, theirs)
        compare(f"{key}: deals against soliterm", *dealing, rounds)


def nodes_a_second(games):
    began = process_time()
    nodes = sum(solve(game.variant, game.position, max_nodes=3_000).nodes for game in games)
    return nodes / (process_time() - began)


def hints_in_1000_seconds(games):
    return 1_000 * calls_a_second(lambda game: suggest(game.variant, game.position), games)


def compare_searches(rounds):
    """Both builds do the very same work here, so their two ratios show what compiling gains."""
    for key in CORE_GAMES:
        deals = [Game.new(key, seed=seed) for seed in range(1, 4)]
        on_the_way, choose = [deals[0]], Random(0).choice
        while len(on_the_way) < 80 and (moves := on_the_way[-1].legal_moves()):
            on_the_way.append(on_the_way[-1].play(choose(moves)))
        for what, measure in (
            ("nodes of the solver", partial(nodes_a_second, deals)),
            ("hints, times 1,000,", partial(hints_in_1000_seconds, on_the_way[::4])),
        ):
            compare(f"{key}: {what} against python-chess", measure, chess_steps(4), min(rounds, 5))


def long_game(length):
    """A game of about `length` moves and no undo, with a move that is legal at its end."""
    game, choose = Game.new("spider-1", seed=1386), Random(0).choice
    while (shuttle := find_shuttle(game)) is None:
        game = game.play(choose(game.legal_moves()))
    there, back = shuttle
    while game.move_count < length:
        game = game.play(there).play(back)
    return game, there


def find_shuttle(game):
    """Two moves that take each other back, if there are any."""
    for there in game.legal_moves():
        after = game.play(there)
        for back in after.legal_moves():
            if after.play(back).position == game.position:
                return there, back
    return None


def plays_and_undos_a_second(game, move):
    began = process_time()
    for _ in range(2_000):
        game = game.play(move).undo()
    return 2_000 / (process_time() - began)


def loads_a_second(text):
    gc.collect()
    began = process_time()
    loads(text)
    return 1 / (process_time() - began)


def measure_long_game(rounds):
    tracemalloc.start()
    long = long_game(100_000)
    print(f"{'a game of 100,000 moves':58} {tracemalloc.get_traced_memory()[0] / 1e6:6.1f} MB")
    tracemalloc.stop()
    late, early = (partial(plays_and_undos_a_second, *each) for each in (long, long_game(1_000)))
    compare("play and undo at move 100,000 against move 1,000", late, early, rounds)
    texts = dumps(long_game(10_000)[0]), dumps(long[0])
    del long, late
    short, lengthy = (partial(loads_a_second, text) for text in texts)
    compare("loading 10,000 moves against 100,000", short, lengthy, min(rounds, 3))


def calls_a_second(action, games):
    began = process_time()
    for game in games:
        action(game)
    return len(games) / (process_time() - began)


def measure_actions(rounds):
    """What a front end asks for, in the middle of games."""
    games, choose = [], Random(0).choice
    for key, seed in product(("spider-4", "forty-thieves"), range(20)):
        game = Game.new(key, seed=seed)
        while game.move_count < 40 and (moves := game.legal_moves()):
            game = game.play(choose(moves))
            games.append(game)
    for label, action in (
        ("undo and redo", lambda game: game.undo().redo()),
        ("view", Game.view),
        ("view as plain data", lambda game: game.view().to_dict()),
    ):
        rate = statistics.median(calls_a_second(action, games) for _ in range(rounds))
        print(f"{label:58} {1e6 / rate:6.1f} microseconds")


def measure_server(rounds):
    """Play a deal of each game in turn, again and again, in a process of its own."""
    script = Path(__file__).with_name("server.py")
    subprocess.run([sys.executable, script, str(rounds)], check=True)


def measure_import(rounds):
    code = (
        "import attrs, time; began = time.process_time(); from patience_rules import Game;"
        "print(time.process_time() - began)"
    )
    with tempfile.TemporaryDirectory() as cache:  # an installed package has its bytecode
        env = {**os.environ, "PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        command = [sys.executable, "-c", code]
        times = [float(subprocess.check_output(command, env=env)) for _ in range(rounds + 1)]
    median = statistics.median(times[1:])
    print(f"{'from patience_rules import Game, on top of attrs':58} {median * 1000:6.1f} ms")


if __name__ == "__main__":
    parts = {
        "chess": compare_with_chess,
        "every-game": compare_every_game,
        "steps": compare_steps,
        "searches": compare_searches,
        "actions": measure_actions,
        "server": measure_server,
        "long": measure_long_game,
        "import": measure_import,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    print(f"{build_name()}, Python {sys.version.split()[0]}, python-chess {chess.__version__}")
    for name, measure in parts.items():
        if arguments.only in (None, name):
            measure(arguments.rounds)
