"""Faults that no one position shows. They are found by running the hooks on many."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice, product
from random import Random
from types import FrameType

import attrs

from patience_rules.model import (
    Deal,
    Flip,
    Move,
    Pile,
    PileId,
    PileKind,
    Position,
    Rearrange,
    Transfer,
)
from patience_rules.model.card import DECK
from patience_rules.model.pile_id import FLIPPING, ROWS
from patience_rules.rules import Refusal, Rules, Variant
from patience_rules.rules.authoring.hooks import VETO
from patience_rules.rules.engine.by_the_book import BookReferee
from patience_rules.testing.player import play_on
from patience_rules.testing.scatter import scatter

_GAMES = 30
_MOVES_IN_EACH = 10
_REFUSING = ("veto", "refuse_draw")
_WANTED = {
    **dict.fromkeys(_REFUSING, "the Refusal"),
    "start": "a position",
    "draw": "its effects",
    "extra_moves": "its moves, or () for none",
    "afterwards": "its effects, or () for none",
}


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
    written = {name for part in rules._rulebook.parts for name in part.written}
    if type(rules).foundation_holds is not Rules.foundation_holds:
        written.add("foundation_holds")
    tables = _tables(rules) if written else []
    for hook in sorted(written):
        function = getattr(rules, hook)
        is_forgotten = _drops_its_refusal if hook in _REFUSING else _gives_none
        with suppress(Exception):  # if the variant crashes, the laws say so better
            if is_forgotten(function, _questions(rules, hook, tables)):
                return (
                    f"{function.__qualname__} gives None: is a return missing? "
                    f"It must return {_WANTED.get(hook, 'True or False')}"
                )
    return None


def _gives_none(hook: Callable[..., object], questions: Iterable[tuple[object, ...]]) -> bool:
    return any(hook(*each) is None for each in questions)


def _drops_its_refusal(
    hook: Callable[..., object], questions: Iterable[tuple[object, ...]]
) -> bool:
    """Such a hook may give `None`, but not every time if it makes or inherits a refusal."""
    had_one = False

    def watch(frame: FrameType, event: str, result: object) -> None:
        nonlocal had_one
        name, caller = frame.f_code.co_name, frame.f_back
        if event == "return" and caller is not None:
            is_made = name == "__init__" and caller.f_code.co_name == hook.__name__
            made = frame.f_locals.get("self") if is_made else None
            had_one |= isinstance(result if name == hook.__name__ else made, Refusal)

    asked, profiler = list(questions), sys.getprofile()
    sys.setprofile(watch)
    try:
        return all(hook(*each) is None for each in asked) and had_one
    finally:
        sys.setprofile(profiler if callable(profiler) else None)


def _tables(rules: Rules) -> list[Position]:
    """Positions to ask the hooks about, as many as can be made before a faulty one stops that."""
    tables = []
    with suppress(Exception):
        tables.append(rules.start(Deal.from_seed(0, rules.pack)))
        tables.extend(scatter(rules, Random(seed), ending=seed % 2 == 0) for seed in range(_GAMES))
    return tables


def _questions(rules: Rules, hook: str, tables: list[Position]) -> Iterable[tuple[object, ...]]:
    """The arguments to try a hook with."""
    foundations = (each for position in tables for each in enumerate(position.foundations))
    match hook:
        case "start":
            return [(Deal.from_seed(0, rules.pack),)]
        case "starts_on_foundation":
            return zip(DECK)
        case "builds" | "joins":
            return product(DECK, DECK)
        case "fills_space":
            return ((DECK[at : at + n],) for at in range(len(DECK)) for n in (1, 2))
        case "foundation_takes":
            return ((*on, card) for on in foundations for card in DECK)
        case "foundation_holds":
            return ((at, pile.cards) for at, pile in foundations)
        case "veto":  # it is asked only about the moves that all else allows
            referee = BookReferee(attrs.evolve(rules._rulebook, limiting=rules._default(VETO)))
            return ((at, move) for at in tables for move in referee.legal_moves(at))
        case "draw":
            return ((at,) for at in tables if rules.refuse_draw(at) is None)
    return zip(tables)


def foreseen_shuffle(rules: Rules) -> str | None:
    """A redeal that is shuffled alike whatever the seed, so that anyone can work it out."""
    drawing = rules._rulebook.drawing
    if not (drawing.like.shuffles or drawing.written):
        return None
    with suppress(Exception):  # if the variant crashes, the laws say so better
        one, other = (rules.start(Deal.from_seed(seed, rules.pack)) for seed in (0, 1))
        if one.shuffle != other.shuffle:
            return None
        drawn_at = (at for at in sample_positions(rules) if rules.check(at, Move.DRAW) is None)
        effects = (effect for at in drawn_at for effect in rules.effects(at, Move.DRAW))
        if any(isinstance(effect, Rearrange) and effect.how == "shuffle" for effect in effects):
            return (
                f"a draw shuffles, but start gives {'the same' if one.shuffle else 'no'} "
                "position.shuffle for every seed, so the redeals can be foreseen: "
                "have start return attrs.evolve(super().start(deal), ...), which keeps it"
            )
    return None


def cards_that_never_turn(rules: Rules) -> str | None:
    """A kind of pile whose face-down cards never come to show, even on a nearly bare table."""
    start = rules.start(Deal.from_seed(0, rules.pack))
    unproved = {place.kind for place, pile in start.piles.items() if pile.hidden}
    uncovered = set()
    for position, effects in _all_that_happens(rules, start):
        for effect in effects:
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


def _all_that_happens(rules: Rules, start: Position) -> Iterator[tuple[Position, list[object]]]:
    """Positions, each with the effects that it sets off and those of all its moves."""

    def effects_at(position: Position) -> list[object]:
        moves = rules.legal_moves(position)
        made = (effect for move in moves for effect in rules.effects(position, move))
        return [*rules.afterwards(position), *made]

    yield from ((position, effects_at(position)) for position in sample_positions(rules))
    # A rule may wait until the columns are cleared, which the sample games never do.
    rows = {ROWS[kind]: [Pile()] * len(getattr(start, ROWS[kind])) for kind in FLIPPING}
    bare = attrs.evolve(start, **rows)  # type: ignore[arg-type]
    lone_cards = (
        attrs.evolve(bare, **{row: [Pile(rules.pack[:1], 1), *piles[1:]]})  # type: ignore[arg-type]
        for row, piles in rows.items()
        if piles
    )
    for position in (bare, *lone_cards):
        with suppress(Exception):  # a hook need not expect a table that lacks cards
            yield position, effects_at(position)
