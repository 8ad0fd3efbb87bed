"""Saved games. Loading one plays it again, so only a possible game ever loads."""

from __future__ import annotations

import attrs

from patience_rules.errors import FormatError, VariantError, quoted, require_int, require_type
from patience_rules.formats.files import FilePath, as_text, reading
from patience_rules.formats.json_text import (
    as_bool,
    as_int,
    as_object,
    as_str,
    as_strs,
    at,
    read_json,
    write_json,
)
from patience_rules.formats.position_json import position_from_json, position_to_json
from patience_rules.formats.writing import write_file
from patience_rules.model import Position
from patience_rules.play.game import MAX_MICROSECONDS, Game, record_of
from patience_rules.play.history import JOINED_MARK, Joined
from patience_rules.play.replay import replay, require_continuation, require_same_deal
from patience_rules.rules import Scoring, Variant
from patience_rules.rules.any_variant import require_start
from patience_rules.variants.built_in import needs_a_mark
from patience_rules.variants.registry import check_given, require_true_key, resolve, variant_for

FORMAT = "patience-rules"
VERSION = 2
MAX_ACTIONS = 250_000
_ANOTHER_GAME = "this save is of another game"
_KEYS = ("format", "version", "variant", "scoring", "seed", "start", "log", "microseconds")
# Spelled out, because the file's keys must not change when `Scoring` gains a field.
_SCORING_KEYS = ("start", "move_cost", "card_points", "run_bonus", "free_hints")
# Format 2 added these. Each is written only where it is needed, and so is format 2.
_LATER_KEYS = ("built_in",)
_LATER_SCORING_KEYS = ("waste_points", "flip_points", "return_cost", "redeal_cost", "free_redeals")


def dumps(game: Game) -> str:
    """A game as JSON. It holds every hidden card, so send a player `Game.view` instead."""
    require_type("a game", game, Game)
    require_true_key(game.variant)
    actions, microseconds = record_of(game)
    _check_length(len(actions))
    mark = {"built_in": True} if needs_a_mark(game.variant) else {}
    scoring = {
        key: number
        for key, number in attrs.asdict(game.scoring).items()
        if number or key in _SCORING_KEYS
    }
    has_later_keys = mark or game.start.reserves or len(scoring) > len(_SCORING_KEYS)
    fits_format_1 = not (has_later_keys or Joined in map(type, actions))
    return write_json(
        {
            "format": FORMAT,
            "version": 1 if fits_format_1 else VERSION,
            "variant": game.variant.key,
            **mark,
            "scoring": scoring,
            "seed": game.seed,
            "start": position_to_json(game.start),
            "log": [str(action) for action in actions],
            "microseconds": microseconds,
        }
    )


def loads(
    text: str | bytes, *, variant: Variant | str | None = None, dealt: Game | None = None
) -> Game:
    """Restore a game by replaying its log. Pass `variant` if it is not in the registry.

    With `dealt`, the save must go on from that game: it has the same rules, scoring, seed and
    start, its log begins with that game's, and its time is no less.
    """
    check_given(variant)
    if dealt is not None:
        variant = _rules_of(dealt, variant)
    saved = _read_header(read_json(as_text(text)))
    with at("built_in"):
        marked = as_bool(saved.get("built_in", False))
    with at("variant"):
        variant = variant_for(as_str(saved["variant"]), variant, marked=marked)
    with at("scoring"):
        scoring = _read_scoring(saved["scoring"], saved["version"])
    with at("microseconds"):
        microseconds = as_int(saved["microseconds"])
        require_int("the time", microseconds, 0, MAX_MICROSECONDS)
    game = _unplayed_game(variant, scoring, saved["seed"], saved["start"])
    if dealt is not None:
        with at(_ANOTHER_GAME):
            require_same_deal(game, dealt)
    with at("log"):
        actions = as_strs(saved["log"])
        _check_length(len(actions))
        if saved["version"] == 1 and any(action.startswith(JOINED_MARK) for action in actions):
            raise FormatError(f"a move with {JOINED_MARK!r} needs format 2")
        game = replay(game, actions, microseconds)
    if dealt is not None:
        with at(_ANOTHER_GAME):
            require_continuation(game, dealt)
    return game


def save(game: Game, path: FilePath) -> None:
    """Write a game to a file. If that fails, the old file is left whole.

    A read-only file raises `PermissionError`. A device or a pipe is simply written to.
    """
    write_file(path, dumps(game))


def load(
    path: FilePath, *, variant: Variant | str | None = None, dealt: Game | None = None
) -> Game:
    """Read a game from a file in UTF-8 or UTF-16. `variant` and `dealt` are as for `loads`."""
    with reading(path) as data:
        return loads(data, variant=variant, dealt=dealt)


def is_save(document: object) -> bool:
    """Whether parsed JSON says that it is a saved game."""
    return isinstance(document, dict) and document.get("format") == FORMAT


def _rules_of(dealt: Game, given: Variant | str | None) -> Variant:
    require_type("dealt", dealt, Game)
    key = dealt.variant.key
    if given is not None and given != key and resolve(given).key != key:
        raise VariantError(f"the game that was dealt is of {quoted(key)}: leave variant out")
    check_given(dealt.variant)
    return dealt.variant


def _check_length(actions: int) -> None:
    if actions > MAX_ACTIONS:
        raise FormatError(f"{actions:,} actions are more than a save can hold, {MAX_ACTIONS:,}")


def _read_header(document: object) -> dict[str, object]:
    if not (isinstance(document, dict) and is_save(document)):
        raise FormatError(f'this is not a saved game: it has no "format": "{FORMAT}"')
    with at("version"):
        version = as_int(document.get("version"))
        require_int("the version", version, 1)
    if version > VERSION:
        raise FormatError(
            f"this save has the newer format {version}, and this release reads up to {VERSION}: "
            "upgrade patience-rules to open it"
        )
    return as_object(document, _KEYS, _LATER_KEYS if version > 1 else ())


def _read_scoring(value: object, version: object) -> Scoring:
    members = as_object(value, _SCORING_KEYS, () if version == 1 else _LATER_SCORING_KEYS)
    numbers = {}
    for key in members:
        if key != "free_hints" or members[key] is not None:
            with at(key):
                numbers[key] = as_int(members[key])
    return Scoring(**numbers)


def _unplayed_game(variant: Variant, scoring: Scoring, seed: object, table: object) -> Game:
    with at("start"):
        start = position_from_json(table)
        if seed is None:
            return Game.from_position(variant, start, scoring=scoring)
    with at("seed"):
        game = Game.new(variant, seed=as_str(seed), scoring=scoring)
    if game.start == start:
        return game
    with at("start"):
        require_start(variant, start)  # a wrong pack or table says more than a wrong order
        raise FormatError(
            f"{_first_difference(start, game.start)} is not as the seed "
            f"{quoted(as_str(seed))} deals it"
        )


def _first_difference(one: Position, other: Position) -> str:
    labels = (place.label for place, pile in one.piles.items() if pile != other[place])
    return next(labels, "the number of redeals")
