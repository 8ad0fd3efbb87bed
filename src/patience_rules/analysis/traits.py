"""A rulebook, restated over the numbers and sets of `card_sets`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice

import attrs

from patience_rules.analysis.card_sets import (
    EVERY_CARD,
    LEVELS,
    NUMBER,
    card_set,
)
from patience_rules.analysis.leaving import Leaving, leaving_in
from patience_rules.model import Card, Move, Pile, PileKind, Position
from patience_rules.model.card import DECK
from patience_rules.rules.any_variant import referee_of
from patience_rules.rules.authoring.hooks import HOOKS, METHODS
from patience_rules.rules.facts import (
    ALL_UP,
    Aftermath,
    Bans,
    Ending,
    FoundationFacts,
    GroupRule,
    LeavingRuns,
    Refilling,
    Room,
    Route,
)
from patience_rules.rules.rulebook import REMEMBERED_VARIANTS, Rulebook

_MOST_GROUPS_TRIED = 70_000  # enough for every run in alternating colours
_ByCard = tuple[int, ...]


@attrs.frozen(kw_only=True, eq=False)
class Traits:
    """What analysis knows of a variant.

    Where a hook is `unread`, its member here is that of the nearest declared part. That guides a
    search, but no proof may rest on it.
    """

    book: Rulebook
    unread: frozenset[str]
    """The hooks and methods whose answers only the referee knows."""
    forgets_order: bool
    """Whether it is vouched for that no rule reads the order of a foundation's cards."""
    route: Route
    refill: Refilling | None
    runs: LeavingRuns | None
    ending: Ending
    room: Room
    bans: Bans | None
    group_rule: GroupRule | None
    foundation: FoundationFacts
    """Only what is vouched for."""
    has_one_pile: bool
    """Whether the game is played like Golf, where each card follows the last on one pile."""
    leaving: Leaving | None
    """All the rules, if cards only leave the table. Then nothing is `unread` to its own board."""
    base_rank: int
    builds_on: _ByCard
    """For each card, the set that may be put on it."""
    joins_on: _ByCard
    """For each card, the set that may be lifted with it."""
    bonds_on: _ByCard
    """For each card, the set that lies on it just as the player would wish."""
    hosts: _ByCard
    """For each card, the set that it may be put on."""
    levels: _ByCard
    """For each card, how many of its suit leave play before it."""
    forerunners: _ByCard
    """For each card, the set of those."""
    fillers: int
    """The cards that an empty column takes from another column, singly."""
    fillers_from: Mapping[PileKind, int]
    """For each kind of pile, the cards that it may give to a space, singly or under others."""
    judges_groups: bool
    """Whether `fills_space` may look at more of a group than its bottom card."""
    gathers: bool
    """Whether the game is won by putting runs together in the columns."""
    redeals_for_ever: bool
    regathers_for_ever: bool
    """Whether a draw is a move like any other: it shows no new card, and is never used up."""
    hides_cards: bool
    has_stock: bool
    has_cells: bool
    has_reserves: bool
    suits: int


def traits_of(book: Rulebook, position: Position) -> Traits:
    """The traits of a variant, in a position whose foundations may show a dealt base."""
    minds_the_base = book.founding.has_dealt_base or book.filling.sees_the_table
    return _read(book, book.base_rank_in(position) if minds_the_base else book.base_rank)


@lru_cache(maxsize=REMEMBERED_VARIANTS)
def _read(book: Rulebook, base_rank: int) -> Traits:
    start, unread = book.sample_start, _unread(book)
    drawing = book.drawing.like
    route = drawing.route or Route(None)
    refill, runs, _ = book.following.like.aftermath or Aftermath()
    ending = book.winning.like.ending or ALL_UP
    likely = book.founding.like.facts(book)

    builds = _by_card(lambda card, onto: card in book.builds_on[onto])
    joins = _by_card(lambda card, onto: card in book.joins_on[onto])
    if runs:
        bonds = _by_card(runs.follows)
    elif step := ending.suit_step:
        bonds = _by_card(
            lambda card, onto: card.suit is onto.suit and card.rank == onto.rank + step
        )
    else:
        bonds = tuple(built & joined for built, joined in zip(builds, joins, strict=True))
    order = likely.step or bool(runs or ending.suit_step)
    levels = [_level(card, base_rank, order, ending) for card in DECK]
    if likely.series:
        levels = [_level_in_series(card, likely.series) for card in DECK]

    def fillers(source: PileKind) -> int:
        return card_set(card for card in DECK if book.fills((card,), source, base_rank))

    def admitted(source: PileKind) -> int:
        if not book.filling.sees_the_table:
            return EVERY_CARD
        return card_set(card for card in DECK if book.filling.admits(card, source, base_rank))

    judges_groups, leaving = _judges_groups(book), leaving_in(book)
    return Traits(
        book=book,
        unread=unread,
        forgets_order=_forgets_order(book, unread),
        route=route,
        refill=refill,
        runs=runs,
        ending=ending,
        room=book.limiting.like.room or Room(),
        bans=book.limiting.like.bans,
        group_rule=book.joining.group_rule,
        foundation=book.founding.facts(book),
        has_one_pile=likely.goes_up_or_down or bool(leaving and not leaving.pairing),
        leaving=leaving,
        base_rank=base_rank,
        builds_on=builds,
        joins_on=joins,
        bonds_on=bonds if any(bonds) or builds[0] == EVERY_CARD else builds,
        hosts=_by_card(lambda host, card: card in book.builds_on[host]),
        levels=(*levels, LEVELS - 1),
        forerunners=_by_card(
            lambda one, card: one.suit is card.suit and levels[NUMBER[one]] < levels[NUMBER[card]]
        ),
        fillers=fillers(PileKind.TABLEAU),
        fillers_from={kind: (admitted if judges_groups else fillers)(kind) for kind in PileKind},
        judges_groups=judges_groups,
        gathers=bool(runs or ending.suit_step),
        redeals_for_ever=_redeals_for_ever(book) if unread else route.passes is None,
        regathers_for_ever=(
            drawing.rearranges
            and drawing.most_redeals is None
            and not (drawing.shuffles or start.stock or book.shape.holds_one)
        ),
        hides_cards=book.hides_cards,
        has_stock=bool(start.stock),
        has_cells=bool(start.cells),
        has_reserves=bool(start.reserves),
        suits=len({card.suit for card in book.pack}),
    )


def _unread(book: Rulebook) -> frozenset[str]:
    """The hooks whose parts vouch for nothing. One that sees only cards is tabulated instead."""
    if book.is_a_guess:
        return frozenset(METHODS)
    rule = book.joining.group_rule
    vouched = (
        ("draw", book.drawing, book.drawing.route),
        ("veto", book.limiting, book.limiting.room or book.limiting.bans),
        (
            "afterwards",
            book.following,
            (after := book.following.aftermath) and not after.fills_hand,
        ),
        ("is_won", book.winning, book.winning.ending),
        (
            "foundation_takes",
            book.founding,
            not (book.founding.removes or book.founding.base_is_chosen),
        ),
        ("joins", book.joining, rule is None or rule.whole_only or rule.keeps_sets_apart),
    )
    names = (name for hook, part, facts in vouched if not facts for name in part.written or [hook])
    amending = {hook.name for hook in HOOKS.values() if getattr(book, hook.slot).amendment}
    if book.founding.facts(book).follows_the_leader:
        amending.remove("foundation_takes")
    return frozenset((*names, *amending, *["shape"] * bool(book.shape.covers), *book.overruling))


def _forgets_order(book: Rulebook, unread: frozenset[str]) -> bool:
    harmless = {"foundation_takes", "shape", *["draw"] * book.drawing.rearranges}
    is_vouched_for = book.founding.facts(book).in_any_order and unread <= harmless
    return is_vouched_for and not book.foundation_returns


def _by_card(holds: Callable[[Card, Card], bool]) -> _ByCard:
    return (*(card_set(card for card in DECK if holds(card, onto)) for onto in DECK), 0)


def _level(card: Card, base_rank: int, step: int, ending: Ending) -> int:
    rise = card.rank - base_rank
    if ending.suit_step > 0:
        return LEVELS - 1 - rise % LEVELS
    return rise * step % LEVELS if step else LEVELS - 1


def _level_in_series(card: Card, series: Sequence[Sequence[frozenset[Card]]]) -> int:
    """How far along the foundations the card goes, on average, in thirteenths."""
    shares = [at / len(each) for each in series for at, cards in enumerate(each) if card in cards]
    return int(LEVELS * sum(shares) / len(shares)) if shares else LEVELS - 1


@lru_cache(maxsize=REMEMBERED_VARIANTS)
def _judges_groups(book: Rulebook) -> bool:
    """Unless the part vouches for the answer, it is asked about every group that can move."""
    if book.filling.goes_by_bottom_card:
        return False
    alone = {card: bool(book.filling.fills_space(book, (card,))) for card in set(book.pack)}
    groups = _groups(book)
    return any(
        bool(book.filling.fills_space(book, cards)) != alone[cards[0]]
        for cards in islice(groups, _MOST_GROUPS_TRIED)
    ) or any(groups)


def _groups(book: Rulebook) -> Iterator[tuple[Card, ...]]:
    """Each series of cards that join, shortest first."""
    copies = Counter(book.pack)
    groups: list[tuple[Card, ...]] = [(card,) for card in copies]
    for group in groups:
        for card in book.joins_on[group[-1]]:
            if group.count(card) < copies[card]:
                groups.append((*group, card))
                yield groups[-1]


def _redeals_for_ever(book: Rulebook) -> bool:
    """Whether a first redeal is allowed and not counted. Only a search's order rests on this."""
    start, referee = book.sample_start, referee_of(book.variant)
    if book.drawing.hand_route:
        return book.drawing.hand_route.passes is None
    spent = attrs.evolve(start, stock=Pile(), waste=Pile(start.stock.cards))
    if not start.stock or referee.check(spent, Move.DRAW) is not None:
        return False
    after = referee.apply(spent, Move.DRAW)
    return bool(after.stock) and not after.redeals


def stock_comes_round(traits: Traits) -> bool:
    """Whether there are redeals, and only the player takes from the waste: see `Talons`."""
    refill, route = traits.refill, traits.route
    takes_from_it = refill and (refill.source is not PileKind.RESERVE or refill.turns_waste)
    is_read = not traits.unread & {"draw", "refuse_draw"}
    return route.passes != 1 and is_read and not (takes_from_it or route.waits)


def has_a_talon(traits: Traits) -> bool:
    """Whether a talon speeds the solver up. With a few passes of single cards it does not."""
    return stock_comes_round(traits) and (traits.redeals_for_ever or traits.route.rounds > 1)
