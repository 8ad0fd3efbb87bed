"""A user's program, written against 0.1.0. ``program.out`` is what it printed with that release.

It prints only what is promised to stay, so no wording and no choice of a search. It writes files
in the current folder.
"""

import io
import json
import pickle
import sys
import zlib
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import house_rules
import more_games

import patience_rules as rules
from patience_rules import Card, Deal, Flip, Game, Move, Pile, PileId, Position, Recycle, Transfer
from patience_rules.cli import main

FIRST_KEYS = rules.list_variants()[:22]


def checksum(*values):
    return f"{zlib.crc32(' '.join(map(str, values)).encode()):08x}"


def wander(game, draws_in_four):
    """Play on. The checksum covers every list of moves and every effect."""
    seen = []
    while game.move_count < 120 and (moves := game.legal_moves()):
        draws = Move.DRAW in moves and game.move_count % 4 < draws_in_four
        game = game.play(Move.DRAW if draws else moves[game.move_count * 7 % len(moves)])
        seen += [*moves, *(effect.to_dict() for effect in game.effects)]
    return game, checksum(*seen, game.position)


def use_each_game():
    for kind in (*house_rules.CLASSES, more_games.Klondike, more_games.FreeCell, more_games.Golf):
        rules.register_variant(kind)
    own = ["forty-and-eight", "forty-and-eight+aces-up+passes-3+count-1", "scorpion+suits-1"]
    own += ["corona", "corona+no-wrap+reserves-4+title-gold", "lucas", "yukon", "gypsy+suits-2"]
    own += ["canfield", "klondike+passes-2", "freecell", "golf"]
    for key in (*FIRST_KEYS, "maria+aces-up+move-runs", *own):
        played = checksum(*(wander(Game.new(key, seed=seed), seed % 4)[1] for seed in range(6)))
        game, _ = wander(Game.new(key, seed="old"), 3)
        game = game.undo().redo().undo().tick(1.5)
        text, code = rules.dumps(game), rules.share_code(key, seed="old")
        kept = [json.loads(text)[name] for name in ("variant", "scoring", "seed", "start", "log")]
        assert rules.loads(text) == pickle.loads(pickle.dumps(game)) == game
        assert rules.shared_game(code) == game.restart()
        assert game.hint()[1] in (None, *game.legal_moves())
        assert rules.to_svg(game).startswith("<svg")
        print(code, game.score, game.move_count, game.outcome, played, checksum(*kept))
    for key in own:
        variant = rules.get_variant(key)
        kept = [getattr(variant, name, None) for name in ("title", "reserves", "wrap", "_plan")]
        print(type(variant).__name__, *kept)


def use_a_front_ends_calls():
    game = Game.new(rules.Spider(suits=1), seed=1386, scoring=rules.Scoring.WINDOWS)
    print(game.check_lift("t1", count=2).reason, *game.targets(PileId.tableau(0), count=1))
    print(*rules.suggest(game.variant, game.position, source="t1", count=1))
    for effect in (game := game.play("t1-t6")).effects:
        match effect:
            case Transfer(source, target, cards):
                print(source.label, target.kind, *cards)
            case Flip(pile, card, face_up=face_up):
                print(pile, card.rank, card.suit.symbol.encode(), card.color, face_up)
            case Recycle():
                print("recycle")
    view = game.view().to_dict()
    names = "key tableau foundations cells stock waste redeals legal_moves outcome score"
    print(json.dumps({name: view[name] for name in names.split()}))
    print(game.view().tableau[0], game.hints_left, game.can_undo, game.can_redo, *game.moves)
    for move in ("t1-t2x9", "t1-t1", "t5-f1", "w-t1", "t2-t3"):
        try:
            game.play(move)
        except rules.IllegalMoveError as error:
            print({**error.refusal.to_dict(), "message": None})


def use_the_values_and_formats():
    maria = rules.Maria(aces_up=True)
    position = maria.start(Deal.from_seed(2, maria.pack))
    after = maria.apply(position, Move.DRAW)
    assert after == position.after(maria.effects(position, Move.DRAW)) == Position.parse(str(after))
    print(checksum(after), *after.piles, maria.scoring.score(after, 1), maria.outcome(after))
    print(repr(Position([Pile([Card(1, "S"), Card.parse("10h")], 1)], redeals=2)))
    for key, number in (("spider-4", 14934), ("forty-thieves", "ms7"), ("emperor", 123456)):
        position = rules.pysol_game(key=key, number=number).position
        Path("deal.json").write_text(text := rules.to_solvitaire(position))
        assert rules.load_position(key, "deal.json") == rules.from_solvitaire(key, text) == position
        print(rules.share_code(key, pysol=number), checksum(position), checksum(text))


def use_the_analysis():
    game, solution = rules.winnable_game("spider-1", seed="old", max_nodes=15_000, max_deals=9)
    for move in solution.moves[:-1]:
        game = game.play(move)
    variant, position = game.variant, game.position
    print(solution.verdict, rules.solve(variant, position, max_nodes=500, timeout=60).verdict)
    print(rules.dead_end(variant, position, max_nodes=500).answer)
    assert set(rules.safe_moves(variant, position)[:1]) <= set(game.legal_moves())
    for move in rules.finishing_moves(variant, position):
        game = game.play(move)
    print(game.outcome, [seed for seed, _ in rules.survey("maria", [4, 5], max_nodes=5)])


def command(line, *, typed="", shown=lambda output: ""):
    sys.stdin, output = io.StringIO(typed), io.StringIO()
    with redirect_stdout(output), redirect_stderr(io.StringIO()):
        status = main(line.split())
    print(f"$ {line}: {status} {shown(output.getvalue())}".rstrip())
    return output.getvalue()


def use_the_command():
    def last_line(output):
        return output.splitlines()[-1]

    command("list", shown=lambda output: {*FIRST_KEYS, "yukon"} <= set(output.split()))
    command("deal spider-2 --pysol ms3 --format table")
    command("deal spider-2.s5.0000")
    for form in ("code", "solvitaire", "text", "json"):
        Path("deal").write_text(command(f"deal maria --seed 5 --format {form}", shown=checksum))
    command("deal maria --position deal --format text", shown=checksum)
    command("deal yukon --seed 5 --format text", shown=checksum)
    command("deal maria --seed 5 --svg", shown=lambda output: output[:4])
    command("deal maria --seed 5 --svg a.svg", shown=lambda _: Path("a.svg").read_text()[:4])
    command("play spider-1 --seed 1386 --save game", typed="t1 t6\nu redo d", shown=last_line)
    command("play --save game", typed="moves show help hint t1-t1\nq\nundo", shown=last_line)
    command("verify game", shown=last_line)
    command("solve --save game --max-nodes 5 --timeout 60")
    line = command("solve spider-1 --seed 1386")
    command("play spider-1 --seed 1386", typed=line, shown=lambda out: last_line(out)[:3])
    for seeds in ("1-2", "1-3"):
        command(f"survey maria --seeds {seeds} --jobs 1 --max-nodes 5 --timeout 60 --output log")
    for row in map(json.loads, Path("log").read_text().splitlines()):
        print({**row, "nodes": None})


if __name__ == "__main__":
    use_each_game()
    use_a_front_ends_calls()
    use_the_values_and_formats()
    use_the_analysis()
    use_the_command()
