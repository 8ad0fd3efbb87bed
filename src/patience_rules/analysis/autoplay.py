"""Moves that a front end can make for the player."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from itertools import takewhile

from patience_rules.analysis.spaces import one_space_each
from patience_rules.analysis.traits import Link, Traits, traits_of
from patience_rules.analysis.unseen import as_seen, first_reveal
from patience_rules.model import Card, Move, PileId, PileKind, Position
from patience_rules.rules import Outcome, Rules, Variant, any_variant
from patience_rules.variants.registry import resolve

_MAX_FINISHING_NODES = 600


def safe_moves(variant: Variant | str, position: Position) -> tuple[Move, ...]:
    """Moves to a foundation that can never cost the game, to be played in order.

    The line ends with a move that turns a card up, since it does not peek: ask again after it.
    Where the hooks cannot show that a move is safe, only the start of a finishing line is.
    """
    variant, position = resolve(variant), as_seen(position)
    traits = traits_of(variant)
    if not (isinstance(variant, Rules) and (traits.builds_up or traits.refills)):
        return tuple(takewhile(_goes_up, finishing_moves(variant, position)))
    advance = any_variant.advancer(variant)
    line = []
    while move := next(_safe_now(variant, traits, position), None):
        line.append(move)
        position, effects = advance(position, move)
        if first_reveal(effects) is not None:
            break
    return tuple(line)


def _goes_up(move: Move) -> bool:
    return move.target.kind is PileKind.FOUNDATION


def _safe_now(rules: Rules, traits: Traits, position: Position) -> Iterator[Move]:
    for move in filter(_goes_up, rules.legal_moves(position)):
        card = position[move.source].cards[-1]
        if not _changes_a_refill(traits, position, move) and _is_spare(
            rules, traits, position, card
        ):
            yield move


def _changes_a_refill(traits: Traits, position: Position, move: Move) -> bool:
    """Whether a move could change which card lands in which column, even if its own is spare."""
    if not (traits.refills and (position.stock or position.waste)):
        return False
    # A refill that is still due follows any move, and the player may want it to follow another.
    due = not all(position.tableau)
    return due or move.source.kind is not PileKind.TABLEAU or len(position[move.source]) == 1


def _is_spare(rules: Rules, traits: Traits, position: Position, card: Card) -> bool:
    """Whether every copy of `card`, and of all that could come to lie on it, can go up now.

    Then a line that wins still wins with each of those cards played up instead of being moved.
    """
    in_play = Counter(position.cards)
    in_play.subtract(card for pile in position.foundations for card in pile.cards)
    group = [card]
    for member in group:
        places = sum(
            rules.foundation_takes(index, pile, member)
            for index, pile in enumerate(position.foundations)
        )
        if places < in_play[member]:
            return False
        reliant = [*traits.builders[member], *traits.joiners[member]]
        if rules.foundation_returns:  # a card that is up also holds down those beneath it
            reliant += traits.forerunners[member]
        else:
            reliant = [other for other in reliant if in_play[other]]
        group += [other for other in dict.fromkeys(reliant) if other not in group]
    return True


def finishing_moves(variant: Variant | str, position: Position) -> tuple[Move, ...]:
    """A line that wins a game that is plainly won, or nothing.

    Plainly means with no draw, no card turning up, and each move putting its cards in a
    better place than they had.
    """
    variant, position = resolve(variant), as_seen(position)
    traits, advance = traits_of(variant), any_variant.advancer(variant)
    needs_every_card = traits.builds_up or traits.refills or traits.gathers_runs
    has_unseen = any(pile.hidden for pile in position.piles.values())
    if variant.outcome(position) is not Outcome.PLAYING or (needs_every_card and has_unseen):
        return ()
    seen = {position}
    lines: list[tuple[Position, tuple[Move, ...]]] = [
        (position, (move,)) for move in _steps_forward(variant, traits, position)
    ]
    for _ in range(_MAX_FINISHING_NODES):
        if not lines:
            break
        before, line = lines.pop()
        position, effects = advance(before, line[-1])
        if position in seen or first_reveal(effects) is not None:
            continue
        if variant.outcome(position) is Outcome.WON:
            return line
        seen.add(position)
        lines += [(position, (*line, move)) for move in _steps_forward(variant, traits, position)]
    return ()


class _Footing(IntEnum):
    """Where a card can lie, from worst to best."""

    IN_THE_WAY = 0
    BUILT = 1
    COLUMN_BASE = 2
    IN_A_RUN = 3
    OUT_OF_PLAY = 4


_FOOTING_OF_LINK = {
    Link.BREAK: _Footing.IN_THE_WAY,
    Link.LOOSE: _Footing.BUILT,
    Link.RUN: _Footing.IN_A_RUN,
}


def _steps_forward(variant: Variant, traits: Traits, position: Position) -> list[Move]:
    """The moves that better their cards' footing, with the best one last."""
    footings = {}
    for move in one_space_each(position, variant.legal_moves(position)):
        if move == Move.DRAW:
            continue
        cards = position[move.source].cards
        card, left = cards[-move.count], cards[: -move.count]
        old = _footing(traits, card, move.source, left)
        new = _footing(traits, card, move.target, position[move.target].cards)
        if move.target == PileId.WASTE:  # only a game that discards there has such a move
            new = _Footing.OUT_OF_PLAY
        if new > old:
            footings[move] = (new, -traits.heights[card] if _goes_up(move) else card.rank)
    return sorted(footings, key=footings.__getitem__, reverse=True)[::-1]


def _footing(traits: Traits, card: Card, place: PileId, under: tuple[Card, ...]) -> _Footing:
    if place.kind is PileKind.FOUNDATION:
        return _Footing.OUT_OF_PLAY
    if place.kind is not PileKind.TABLEAU:
        return _Footing.IN_THE_WAY
    return _FOOTING_OF_LINK[traits.link(card, under[-1])] if under else _Footing.COLUMN_BASE
