"""Prints many answers, so that the builds can be compared. ``--pure`` ignores the extensions."""

import sys
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from random import Random

KEYS = """klondike klondike-draw-3 freecell spider-2 forty-thieves canfield yukon golf pyramid
    montana monte-carlo accordion la-belle-lucie curds-and-whey osmosis""".split()  # noqa: SIM905


def find_only_source(folder):
    if "patience_rules" not in Path(folder).parts:
        raise ImportError
    return FileFinder(folder, (SourceFileLoader, [".py"]))


def main():
    if "--pure" in sys.argv:
        sys.path_hooks.insert(0, find_only_source)
    from patience_rules import Game, dumps, rate_deal, solve, suggest
    from patience_rules.native import build_name

    print(build_name())
    for key in KEYS:
        game, choose = Game.new(key, seed="builds"), Random(0).choice
        print(solve(key, game.position, max_nodes=1_500, short=key == "klondike"))
        if key in ("klondike", "freecell", "pyramid"):
            print(rate_deal(key, game.position, max_nodes=100))
        for turn in range(40):
            if moves := game.legal_moves():
                game = game.play(choose(moves))
                print(*moves, game.effects, suggest(key, game.position) if turn % 10 == 0 else "")
        print(dumps(game))


if __name__ == "__main__":
    main()
