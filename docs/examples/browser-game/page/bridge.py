"""What the page asks of patience_rules, as JSON in and JSON out. It runs in a worker."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress

import patience_rules as rules
from patience_rules import Card, Game, Move, PileId, PileKind, Rank, Suit, Words

Reply = dict[str, object]

DAILY_DEALS, DAILY_NODES = 20, 15_000  # not seconds, so that everyone gets the same deal
NODES_BETWEEN_CANCELS = 100
DEAD_END_NODES = 10_000
MOST_EFFECTS_TO_TELL = 20
# The page draws one row of columns, and knows no shape, pair, hand or redeal.
GAMES_LEFT_OUT = {"elevator", "escalator", "tri-peaks"}
FAMILIES_LEFT_OUT = {
    "Calculation",
    "Clock",
    "Discarding",
    "Fan",
    "Montana",
    "Osmosis",
    "Pairing",
    "Pyramid",
}


class DeclinedError(Exception):
    """Nothing was done, and the argument is the label that says why."""


class Bridge:
    """One game at a time. The page makes a request by the name of a method."""

    game: Game
    scene: rules.Scene

    def __init__(self, report_progress: Callable[[float], object]) -> None:
        self.report_progress = report_progress
        self.words = Words()

    def __call__(self, request: str, arguments: str) -> str:
        try:
            reply = getattr(self, request)(**json.loads(arguments))
        except rules.IllegalMoveError as error:
            reply = {"refused": self.words.refusal(error.refusal)}
        except DeclinedError as error:
            reply = {"refused": self.words.labels()[str(error)]}
        except rules.PatienceError as error:
            reply = {"error": str(error)}
        return json.dumps(reply)

    # Words

    def speak(self, language: str) -> Reply:
        self.words = Words(language=language)
        cards = [Card(rank, suit) for rank in Rank for suit in Suit]
        return {"cards": {str(card): self.words.card(card) for card in cards}}

    def games(self) -> Reply:
        return {"games": [self.about(key) for key in offered_keys()]}

    def about(self, key: str) -> Reply:
        return {"key": key, **rules.about(key, language=self.words.language).to_dict()}

    # Starting

    def read_link(self, deal: str = "", game: str = "", seed: str = "") -> Reply:
        """The game that a link names, and its deal if it names one."""
        if deal:
            shared = rules.shared_game(deal)
            return {"key": _shown(shared.variant.key), "code": _code_of(shared)}
        code = rules.share_code(game, seed=seed) if seed else None
        return {"key": _shown(rules.get_variant(game).key), "code": code}

    def find_daily(self, key: str, date: str) -> Reply:
        """The date's first deal that the solver wins, or else the date's own deal."""
        nodes = 0

        def keep_in_touch() -> bool:
            nonlocal nodes
            nodes += NODES_BETWEEN_CANCELS
            self.report_progress(nodes / (DAILY_DEALS * DAILY_NODES))
            return False

        try:
            game, _ = rules.winnable_game(
                key, seed=date, max_nodes=DAILY_NODES, max_deals=DAILY_DEALS, cancel=keep_in_touch
            )
        except rules.DealError:
            return {"code": rules.share_code(key, seed=date), "winnable": False}
        return {"code": _code_of(game), "winnable": True}

    def deal(self, key: str, code: str | None = None) -> Reply:
        return self.begin(rules.shared_game(code) if code else Game.new(key))

    def restore(self, key: str, saved: str) -> Reply:
        return self.begin(rules.loads(saved, variant=key))

    def key_of(self, saved: str) -> Reply:
        return {"key": rules.loads(saved).variant.key}

    def restart(self) -> Reply:
        return self.begin(self.game.restart())

    def begin(self, game: Game) -> Reply:
        self.game, self.scene = game, game.scene()
        return self.state()

    # Playing

    def set_clock(self, seconds: float) -> Reply:
        self.game = self.game.tick(max(0, seconds - self.game.elapsed))
        return {}

    def lift(self, source: str, count: int) -> Reply:
        """Where cards may be dropped, also by way of spaces and cells."""
        return {"targets": [str(target) for target in self.ways(source, count)]}

    def drop(self, source: str, count: int, target: str) -> Reply:
        game, move = self.game, f"{source}-{target}x{count}"
        # Any foundation is near enough.
        is_up = PileId.parse(target).kind is PileKind.FOUNDATION
        if is_up and game.check(move) and not game.check(f"{source}-fx{count}"):
            move = f"{source}-fx{count}"
        return self.play(rules.expand(game.variant, game.position, move))

    def tap(self, source: str, count: int) -> Reply:
        game, ways = self.game, self.ways(source, count)
        if not ways:
            raise DeclinedError("nowhere-to-go")
        ranked = rules.suggest(game.variant, game.position, source=source, count=count)
        target = ranked[0].target if ranked else min(ways, key=lambda it: not game.position[it])
        return self.play(ways[target])

    def draw(self) -> Reply:
        return self.play([Move.DRAW])

    def undo(self) -> Reply:
        return self.advance(self.game.undo()) if self.game.can_undo else self.state()

    def redo(self) -> Reply:
        return self.advance(self.game.redo()) if self.game.can_redo else self.state()

    def play_safe(self) -> Reply:
        ahead, line = self.game, list[Move]()
        while more := ahead.safe_moves():
            line += more
            ahead = ahead.play_all(more)
        if not line:
            raise DeclinedError("no-safe-move")
        return self.play(line)

    def finish(self) -> Reply:
        line = rules.finishing_moves(self.game.variant, self.game.position)
        return self.play(line) if line else self.play_safe()

    def hint(self) -> Reply:
        try:
            self.game, move = self.game.hint()
        except rules.NoHintsLeftError:
            raise DeclinedError("no-hints-left") from None
        if move is None:
            raise DeclinedError("no-hint")
        target = None if move == Move.DRAW else str(move.target)
        hint = {"source": str(move.source), "count": move.count, "target": target}
        return self.state() | {"hint": hint, "said": self.words.move(self.game.view(), move)}

    def ways(self, source: str, count: int) -> dict[PileId, tuple[Move, ...]]:
        game, ways = self.game, {}
        for slot in self.scene.layout.slots:
            with suppress(rules.IllegalMoveError):
                move = Move(PileId.parse(source), slot.pile, count)
                ways[slot.pile] = rules.expand(game.variant, game.position, move)
        if not ways and (refusal := game.check_lift(source, count=count)):
            raise rules.IllegalMoveError(refusal)
        return ways

    def play(self, moves: Iterable[Move]) -> Reply:
        return self.advance(self.game.play_all(moves))

    def advance(self, game: Game) -> Reply:
        """The new state, and a frame for each effect with the sprites that it changes."""
        self.game, frames, before = game, [], set(self.scene.sprites)
        for effect in game.effects:
            self.scene = self.scene.after([effect])
            sprites = self.scene.sprites
            changed = [sprite.to_dict() for sprite in sprites if sprite not in before]
            frames.append({"effect": effect.to_dict(), "sprites": changed})
            before = set(sprites)
        is_brief = len(game.effects) <= MOST_EFFECTS_TO_TELL
        said = self.words.effects(game.effects) if is_brief else self.words.table(game.view())
        return self.state() | {"frames": frames, "said": said}

    # Looking

    def state(self) -> Reply:
        game, view, words = self.game, self.game.view(), self.words
        piles = [slot.pile for slot in self.scene.layout.slots]
        return {
            "about": self.about(game.variant.key),
            "seed": game.seed,
            "code": _code_of(game),
            "save": rules.dumps(game),
            "view": view.to_dict(),
            "scene": self.scene.to_dict(),
            "spoken": {str(pile): words.table(view, pile=pile) for pile in piles},
        }

    def tell_table(self) -> Reply:
        return {"said": self.words.table(self.game.view())}

    def outlook(self, saved: str, language: str) -> Reply:
        """Whether a game is stuck or plainly won. It can take seconds, so another worker asks."""
        game = rules.loads(saved)
        found = game.dead_end(max_nodes=DEAD_END_NODES)
        return {
            "stuck": Words(language=language).dead_end(found) if found else None,
            "can_finish": not found and bool(rules.finishing_moves(game.variant, game.position)),
        }


def is_offered(key: str) -> bool:
    is_left_out = key.partition("+")[0] in GAMES_LEFT_OUT
    return not is_left_out and rules.about(key).family not in FAMILIES_LEFT_OUT


def offered_keys() -> list[str]:
    return [key for key in rules.list_variants() if is_offered(key)]


def _shown(key: str) -> str:
    if not is_offered(key):
        raise rules.PatienceError(f"this page cannot show the table of {key}")
    return key


def _code_of(game: Game) -> str | None:
    return None if game.seed is None and game.pysol_number is None else rules.share_code(game)
