"""Faults that no one position shows, so that many must be looked at together."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from random import Random

from patience_rules.model import Deal, Flip, Move, Pile, PileId, PileKind, Position, Transfer
from patience_rules.model.card import DECK
from patience_rules.model.pile_id import FLIPPING
from patience_rules.rules import Rules, Variant
from patience_rules.rules.description import defs_of, describe
from patience_rules.rules.parts.constants import NOTHING
from patience_rules.testing.defs import endings_of, ignores_its_arguments, names_in
from patience_rules.testing.player import play_on
from patience_rules.testing.scatter import scatter

_GAMES = 30
_MOVES_IN_EACH = 10
_PROTOCOL = ("legal_moves", "check", "effects", "apply")
_WANTED = {"draw": "its effects", "afterwards": "its effects, or () for none"}


def sample_positions(variant: Variant, games: int = _GAMES) -> Iterator[Position]:
    """The first few positions of some games, dealt and arbitrary by turns."""
    for seed in range(games):
        random = Random(seed)
        position = (
            scatter(variant, random)
            if seed % 2
            else variant.start(Deal.from_seed(seed, variant.pack))
        )
        yield position
        for move in islice(play_on(variant, position, random), _MOVES_IN_EACH):
            position = variant.apply(position, move)
            yield position


def missing_return(rules: Rules) -> str | None:
    """A hook that gives `None` because it ends without returning its answer."""
    for hook, function in _written_hooks(rules).items():
        endings = endings_of(function)
        if hook in ("veto", "refuse_draw"):
            # These may give None, but not after making a refusal or asking for one.
            names = function.__code__.co_names
            is_forgotten = endings == {None} and ("Refusal" in names or hook in names)
        else:
            is_forgotten = None in endings and _gives_none(rules, hook)
        if is_forgotten:
            wanted = "the Refusal" if hook in ("veto", "refuse_draw") else "True or False"
            return (
                f"{function.__qualname__} gives None: is a return missing? "
                f"It must return {_WANTED.get(hook, 'a position' if hook == 'start' else wanted)}"
            )
    return None


def _written_hooks(rules: Rules) -> dict[str, Callable[..., object]]:
    names = sorted(
        (describe(rules).written | {"foundation_holds"}) & {*_QUESTIONS, "veto", "refuse_draw"}
    )
    functions = {name: inspect.unwrap(getattr(type(rules), name)) for name in names}
    return {name: function for name, function in functions.items() if inspect.isfunction(function)}


def _gives_none(rules: Rules, hook: str) -> bool:
    # If the variant crashes, the laws say so better.
    with suppress(Exception):
        return any(getattr(rules, hook)(*each) is None for each in _QUESTIONS[hook](rules))
    return False


def _tables(rules: Rules) -> Iterator[Position]:
    """Positions that are found without making a move, which a faulty hook would stop."""
    yield rules.start(Deal.from_seed(0, rules.pack))
    yield from (scatter(rules, Random(seed), ending=seed % 2 == 0) for seed in range(_GAMES))


def _foundations(rules: Rules) -> Iterator[tuple[int, Pile]]:
    return (each for position in _tables(rules) for each in enumerate(position.foundations))


_QUESTIONS: dict[str, Callable[[Rules], Iterator[tuple[object, ...]]]] = {
    "start": lambda rules: iter([(Deal.from_seed(0, rules.pack),)]),
    "starts_on_foundation": lambda rules: ((card,) for card in DECK),
    "builds": lambda rules: ((card, onto) for card in DECK for onto in DECK),
    "joins": lambda rules: ((card, onto) for card in DECK for onto in DECK),
    "fills_space": lambda rules: ((DECK[at : at + n],) for at in range(len(DECK)) for n in (1, 2)),
    "foundation_takes": lambda rules: ((*on, card) for on in _foundations(rules) for card in DECK),
    "foundation_holds": lambda rules: ((at, pile.cards) for at, pile in _foundations(rules)),
    "draw": lambda rules: ((at,) for at in _tables(rules) if rules.refuse_draw(at) is None),
    "afterwards": lambda rules: ((position,) for position in _tables(rules)),
    "is_won": lambda rules: ((position,) for position in _tables(rules)),
}


def cards_that_never_turn(rules: Rules) -> str | None:
    """A kind of pile whose face-down cards no sample game shows, nor any rule could."""
    start = rules.start(Deal.from_seed(0, rules.pack))
    unproved = {place.kind for place, pile in start.piles.items() if pile.hidden}
    if _may_take_from_the_stock(rules):
        unproved.discard(PileKind.STOCK)
    if _may_turn_cards_up(rules):
        unproved.difference_update(FLIPPING)
    uncovered = set()
    for position in sample_positions(rules):
        for move in rules.legal_moves(position):
            for effect in rules.effects(position, move):
                if isinstance(effect, Flip) and effect.face_up:
                    unproved.discard(effect.pile.kind)
                elif isinstance(effect, Transfer) and effect.source == PileId.STOCK:
                    unproved.discard(PileKind.STOCK)
        if not unproved:
            return None
        piles = position.piles.items()
        uncovered |= {
            at.kind for at, pile in piles if at.kind in FLIPPING and pile and not pile.top
        }
    if unproved & uncovered:
        return (
            "an uncovered face-down card never turns up: "
            "end afterwards with 'return super().afterwards(position)'"
        )
    if PileKind.STOCK in unproved:
        refusal = rules.check(start, Move.DRAW)
        return f"no card ever leaves the stock{f' ({refusal})' if refusal else ''}"
    return None


def _may_take_from_the_stock(rules: Rules) -> bool:
    """Whether a rule might, on some table that the sample games do not reach."""
    found = describe(rules)
    if found.refill and found.refill.source is not PileKind.RESERVE:
        return True
    refusers = defs_of(rules, "refuse_draw")
    never_draws = all(map(ignores_its_arguments, refusers)) and (refusers or found.draw is NOTHING)
    hooks = ("afterwards", *_PROTOCOL, *(() if never_draws else ("refuse_draw", "veto", "draw")))
    return not all(ignores_its_arguments(each) for hook in hooks for each in defs_of(rules, hook))


def _may_turn_cards_up(rules: Rules) -> bool:
    """Whether some def makes a flip, or each `afterwards` passes on to the one that does."""
    makers = (each for hook in ("afterwards", "draw", "effects") for each in defs_of(rules, hook))
    return any("Flip" in names_in(each) for each in makers) or all(
        "afterwards" in names_in(each) for each in defs_of(rules, "afterwards")
    )
