"""The moves that a search may leave out, and the facts about a variant that make that sound.

A loss, a dead end or a safe move rests only on the facts here. A guess may cut more, since a win is
always replayed.
"""

from __future__ import annotations

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from patience_rules.analysis.card_sets import EVERY_CARD, LEVELS, members
from patience_rules.analysis.traits import Traits, has_a_talon
from patience_rules.model import PileKind, Position
from patience_rules.rules.facts import ALL_UP
from patience_rules.rules.rulebook import REMEMBERED_VARIANTS


class Splits(Enum):
    """When bonded cards may be parted."""

    ALWAYS = auto()
    TO_GO_UP = auto()
    """Only if the card that is uncovered can go to a foundation."""
    AND_GO_UP = auto()
    """The same, and it goes there in the same step. Keys then ignore which run a card is in."""
    ONTO_CARDS = auto()
    TO_LENGTHEN = auto()
    """Only to make a longer run."""


class Shortcuts(NamedTuple):
    """How a board departs from the referee's list of moves. By default, it does not."""

    one_of_each: bool = False
    """Of places that are alike only one is tried, and nothing moves just to change its place."""
    safe_cards: bool = False
    """A safe move to a foundation is the only move."""
    talon: bool = False
    """A step draws to a card of the stock or the waste, and takes it: see `Talons`."""
    spares_draws: bool = False
    """A safe card that needs draws is not the only move, since it may come by later for less."""
    through_spaces: bool = False
    """A sequence may also go card by card through the empty columns, as one step."""
    splits: Splits = Splits.ALWAYS
    forgets_order: bool = False
    """Foundations that hold the same cards are alike. It is a guess unless the traits say so."""
    keeps_last_cards: bool = False
    """A column's last card goes to no other column, since its space would be of no use."""
    settles: bool = False
    """A move is the only move if `cards_settle` shows that it can do no harm."""
    joins_its_suit: bool = False
    """A column's card that a started foundation takes is the only move: see `suits_only_grow`."""
    returns: bool = True
    # The rest are guesses.
    any_space: bool = False
    """Empty columns count as alike even while rows remain to be dealt."""


def is_read_in_full(
    traits: Traits, position: Position, *, excused: frozenset[str] = frozenset()
) -> bool:
    """Whether the board, with no referee, makes exactly the variant's moves from this position."""
    book, refill, runs = traits.book, traits.refill, traits.runs
    if traits.unread - excused or any(len(cell) > 1 for cell in position.cells):
        return False
    if book.founding.has_dealt_base and not any(position.foundations):
        return False
    if any(pile and pile.top is None for pile in (*position.tableau, *position.reserves)):
        return False
    if not book.has_waste and (
        position.waste
        or (refill and (refill.source is PileKind.WASTE or refill.turns_waste))
        or (position.stock and traits.route.to is PileKind.WASTE and "draw" not in traits.unread)
    ):
        return False
    if runs is None:
        return True
    # The board lets a run vanish, so the foundations must be for runs alone, and never run out.
    in_play = len(position.cards) - sum(map(len, position.foundations))
    return (
        traits.foundation.takes_nothing
        and not (book.foundation_returns or traits.route.to is PileKind.FOUNDATION)
        and not traits.ending.suit_step
        and in_play // LEVELS <= sum(not pile for pile in position.foundations)
        and not any(runs.is_run(pile.face_up[-LEVELS:]) for pile in position.tableau)
    )


def has_safe_cards(traits: Traits) -> bool:
    """Whether a card that is gone from the table can only leave more room for the other moves.

    That is what `FoundationStates` needs to call a card safe. It fails if the goal needs the card
    down, if a space judges a group by more than its bottom card, or if a draw or a run can fill a
    foundation. Where a card's place changes a later draw or refill, the board leaves it there.
    """
    refill, drawn_to = traits.refill, traits.route.to
    refills_twice = drawn_to in (PileKind.TABLEAU, PileKind.RESERVE)
    return not (
        traits.unread
        or (traits.bans and traits.bans.between)
        or traits.foundation.follows_the_leader
        or traits.judges_groups
        or traits.ending != ALL_UP
        or traits.runs
        or drawn_to is PileKind.FOUNDATION
        or (refills_twice and refill and refill.source is not PileKind.STOCK)
    )


def splits_can_wait(traits: Traits, position: Position) -> bool:
    """Whether a run need only be parted when the card that this uncovers can go up.

    Here every run moves as one, and two cards take either the same cards or none in common. So to
    move part of a run only swaps a bare card for one that takes the same. Whatever a winning line
    then puts on the one can go on the other, and each takes its load along when it moves. Only to
    go up must a card itself be bare, and the swap can wait until then. Blake and Gent prove this in
    "The Winnability of Klondike Solitaire and Many Other Patience Games".

    So it does not matter which of two such cards a run lies on: as many are bare either way.

    A cell needs a bare card too, a row or a refill can tell the two places apart, and a space that
    takes a card from a run is left out of the argument.
    """
    return (
        has_safe_cards(traits)
        and _runs_swap(traits)
        and not traits.bans
        and not (position.cells or traits.group_rule or traits.refill or traits.room.most)
        and not (traits.route.to is PileKind.TABLEAU and position.stock)
    )


@lru_cache(maxsize=REMEMBERED_VARIANTS)
def _runs_swap(traits: Traits) -> bool:
    kinds, levels = set(traits.builds_on), traits.levels
    return (
        traits.joins_on == traits.builds_on
        and all(one == other or not one & other for one in kinds for other in kinds)
        and not any(cards & each for cards in kinds for each in traits.fillers_from.values())
        and all(  # so that no run holds two cards that take the same
            levels[card] < levels[host]
            for host, cards in enumerate(traits.builds_on)
            for card in members(cards)
        )
    )


def moves_through_spaces(traits: Traits) -> bool:
    """Whether any card can wait in any empty column. The step then stands for legal moves."""
    is_limited = traits.group_rule or traits.room.most or traits.bans
    return traits.fillers == EVERY_CARD and not (is_limited or traits.gathers)


def spaces_are_useless(traits: Traits) -> bool:
    """Whether nothing ever comes to a space, and single cards move only to build or to go up.

    A column's last card then covers nothing. Wherever else it lay, it would take the same cards
    and be as free to go up, but it would cover a card and stand higher.
    """
    return (
        _is_a_plain_table(traits)
        and not any(traits.fillers_from.values())
        and traits.book.filling.goes_by_bottom_card
    )


def cards_settle(traits: Traits, position: Position) -> bool:
    """Whether a card may as well go at once on one that can itself only go up, as in Fan.

    Here each card has one host, the next of its suit, and is that host's only guest. A host that
    lies on its own host, or a king that has no space to go to, will next move to a foundation, and
    its guest must go there first. So the guest is in nobody's way on it. No space takes the guest,
    so a winning line moves it only there or up, and what it puts on the guest can go there still.
    """
    return (
        _is_a_plain_table(traits)
        and _builds_in_suit(traits)
        and len(set(position.cards)) == len(position.cards)
        and not traits.bans
    )


def suits_only_grow(traits: Traits, position: Position) -> bool:
    """Whether foundations follow their leader, and columns can do nothing but give them cards.

    A card that joins its suit there only frees a card, and lets the next foundation take a rank.
    """
    return (
        traits.foundation.follows_the_leader
        and traits.ending == ALL_UP
        and traits.route.to is PileKind.WASTE
        and not (traits.unread or traits.refill or traits.book.foundation_returns)
        and not any(traits.builds_on)
        and len(set(position.cards)) == len(position.cards)
        and len({card.rank for pile in position.foundations for card in pile.cards[:1]}) == 1
    )


def _is_a_plain_table(traits: Traits) -> bool:
    """Whether single cards move, between columns and to foundations, and all must go up."""
    book = traits.book
    return (
        traits.ending == ALL_UP
        and not (traits.has_stock or traits.has_cells or traits.has_reserves or traits.gathers)
        and not (traits.refill or book.foundation_returns or any(traits.joins_on))
    )


@lru_cache(maxsize=REMEMBERED_VARIANTS)
def _builds_in_suit(traits: Traits) -> bool:
    levels = traits.levels
    return (
        traits.foundation.rises_in_suit
        and not traits.judges_groups
        and all(not traits.hosts[card] for card in members(traits.fillers))
        and all(
            members(cards)
            == [it for it in members(traits.forerunners[host]) if levels[it] == levels[host] - 1]
            for host, cards in enumerate(traits.builds_on[:-1])
        )
    )


def proven(traits: Traits, position: Position) -> Shortcuts:
    """The shortcuts that keep a win whenever there is one.

    No fact tells one column, cell or like foundation from another, apart from a route to the
    columns, for which the board keeps them in order until the stock is gone.
    """
    is_all_there_is = not (traits.unread or position.stock or position.waste or position.reserves)
    return Shortcuts(
        keeps_last_cards=is_all_there_is and spaces_are_useless(traits),
        settles=is_all_there_is and cards_settle(traits, position),
        joins_its_suit=suits_only_grow(traits, position),
        forgets_order=traits.forgets_order,
        one_of_each=True,
        safe_cards=has_safe_cards(traits),
        talon=has_a_talon(traits),
        through_spaces=moves_through_spaces(traits),
        splits=Splits.AND_GO_UP if splits_can_wait(traits, position) else Splits.ALWAYS,
    )


def as_a_player_sees(traits: Traits, position: Position) -> Shortcuts:
    """Those of the proven shortcuts whose steps are single moves, for a search that never draws."""
    sound = proven(traits, position)
    splits = Splits.TO_GO_UP if sound.splits is Splits.AND_GO_UP else sound.splits
    return sound._replace(
        settles=False,
        talon=False,
        spares_draws=True,
        through_spaces=False,
        any_space=True,
        splits=splits,
    )


def guessed(traits: Traits, position: Position) -> Shortcuts:
    """The shortcuts that find most wins soonest."""
    route, sound = traits.route, proven(traits, position)
    draws_in_stages = bool(position.stock) and not sound.talon
    goes_up_in_order = not (traits.gathers or traits.has_one_pile or traits.bans)
    splits, shuffles = sound.splits, traits.book.drawing.like.shuffles
    if traits.gathers:
        splits = Splits.TO_LENGTHEN
    elif draws_in_stages and splits is Splits.ALWAYS:
        splits = Splits.ONTO_CARDS
    return sound._replace(
        safe_cards=sound.safe_cards or (goes_up_in_order and traits.ending == ALL_UP),
        splits=splits,
        keeps_last_cards=sound.keeps_last_cards or (shuffles and spaces_are_useless(traits)),
        settles=sound.settles or (shuffles and cards_settle(traits, position)),
        forgets_order=traits.book.founding.like.facts(traits.book).in_any_order
        and not traits.book.foundation_returns,
        # Where passes are few, so many deals are lost that searching twice does not pay.
        returns=not traits.book.foundation_returns or (sound.talon and not traits.redeals_for_ever),
        any_space=draws_in_stages and route.to is PileKind.TABLEAU and route.spaces != "skip",
    )
