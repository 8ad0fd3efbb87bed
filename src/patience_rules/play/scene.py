"""The table as one sprite for each card, which keeps its identity wherever the card goes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from typing import TYPE_CHECKING, NamedTuple, final

import attrs

from patience_rules.errors import PatienceError, require_type
from patience_rules.model import Card, Effect, Flip, PileId, Position, Rearrange, Recycle, Transfer
from patience_rules.model.effects import EFFECTS
from patience_rules.model.layout import Layout, fitting
from patience_rules.play.view import PileView

if TYPE_CHECKING:
    from patience_rules.json_types import SceneDict, SpriteDict


@final
@attrs.frozen(kw_only=True)
class Sprite:
    """One card on the table, as a player sees it."""

    id: int
    """A number from 0 that stays with this very card. It tells only where the card started."""
    card: Card | None
    """Its face, or `None` while it lies face down."""
    pile: PileId
    """Where it lies."""
    count: int
    """How many cards there are from it to the top: the count of a move that lifts it."""
    x: float
    """Its left edge, in card widths."""
    y: float
    """Its top edge, in card heights."""

    def to_dict(self) -> SpriteDict:
        """The sprite as plain data, for JSON."""
        return {
            "id": self.id,
            "card": None if self.card is None else str(self.card),
            "pile": str(self.pile),
            "count": self.count,
            "x": self.x,
            "y": self.y,
        }


class _Followed(NamedTuple):
    id: int
    card: Card | None


_Piles = dict[PileId, tuple[_Followed, ...]]
_Spot = tuple[int, int]
"""The index of a pile among those of a `Rearrange`, and of a card among its face-up ones."""


@final
@attrs.frozen
class Scene:
    """Every card as a `Sprite`. It holds no hidden card. `Game.scene` makes one."""

    layout: Layout
    """Where the piles lie."""
    _piles: Mapping[PileId, tuple[_Followed, ...]] = attrs.field(hash=False, repr=False)

    @property
    def sprites(self) -> tuple[Sprite, ...]:
        """The sprites in an order to paint them in: each pile from the bottom up."""
        sprites = []
        for slot in self.layout.slots:
            pile = self._piles[slot.pile]
            hidden = _seen(pile).hidden
            corners = slot.corners(hidden, len(pile) - hidden)
            sprites += [
                Sprite(id=it.id, card=it.card, pile=slot.pile, count=len(pile) - row, x=x, y=y)
                for row, (it, (x, y)) in enumerate(zip(pile, corners, strict=True))
            ]
        return tuple(sprites)

    def after(self, effects: Iterable[Effect]) -> Scene:
        """The scene once `effects` are carried out. One that does not fit raises an error."""
        if isinstance(effects, EFFECTS):
            raise TypeError("after takes a list of effects: write after([effect])")
        piles = dict(self._piles)
        for effect in effects:
            require_type("each effect", effect, *EFFECTS)
            if not _carry_out(piles, effect):
                raise PatienceError(f"{effect} does not fit the scene: was an effect left out?")
        seen = {place: _seen(pile) for place, pile in piles.items()}
        return Scene(fitting(self.layout, seen), piles)

    def to_dict(self) -> SceneDict:
        """The scene as plain data, for JSON."""
        sprites = [sprite.to_dict() for sprite in self.sprites]
        return {"layout": self.layout.to_dict(), "sprites": sprites}


def opening_scene(layout: Layout, start: Position) -> Scene:
    """Number the cards by their places, which says nothing about their faces."""
    piles: _Piles = {}
    first = 0
    for place, pile in start.piles.items():
        faces = [*[None] * pile.hidden, *pile.face_up]
        piles[place] = tuple(_Followed(*each) for each in enumerate(faces, start=first))
        first += len(pile)
    return Scene(layout, piles)


def _seen(pile: tuple[_Followed, ...]) -> PileView:
    face_up = tuple(each.card for each in pile if each.card is not None)
    return PileView(len(pile) - len(face_up), face_up)


def _carry_out(piles: _Piles, effect: Effect) -> bool:
    if isinstance(effect, Flip):
        return _flip(piles, effect)
    if isinstance(effect, Rearrange):
        return _rearrange(piles, effect)
    if isinstance(effect, Transfer):
        source, target = effect.source, effect.target
    else:
        source, target = (PileId.WASTE, PileId.STOCK)[:: -1 if effect.backward else 1]
    count = len(effect.cards)
    if target not in piles or count > len(piles.get(source, ())):
        return False
    left = len(piles[source]) - count
    piles[source], moving = piles[source][:left], piles[source][left:]
    if source != PileId.STOCK and tuple(each.card for each in moving) != effect.cards:
        return False
    faces = (None,) * count if target == PileId.STOCK else effect.cards
    landing = [*zip(moving[:: -1 if isinstance(effect, Recycle) else 1], faces, strict=True)]
    piles[target] += tuple(_Followed(each.id, face) for each, face in landing)
    return True


def _rearrange(piles: _Piles, effect: Rearrange) -> bool:
    gathered: list[tuple[_Followed, ...]] = []
    for place, cards in zip(effect.piles, effect.before, strict=True):
        if place not in piles or _seen(piles[place]).face_up != cards:
            return False
        hidden = len(piles[place]) - len(cards)
        gathered.append(piles[place][hidden:])
        piles[place] = piles[place][:hidden]
    if effect.backward:  # by the very ways that the cards came, or twins could change places
        origins = {old: new for new, old in _origins(effect.inverse()).items()}
    else:
        origins = _origins(effect)
    for (at, _), (old_at, old_row) in sorted(origins.items()):
        piles[effect.piles[at]] += (gathered[old_at][old_row],)
    return True


def _origins(effect: Rearrange) -> dict[_Spot, _Spot]:
    """Where the card at each spot came from. An effect does not say which twin went where.

    The longest stretch that a pile keeps is taken to have stayed, and the rest to keep their order.
    """
    origins: dict[_Spot, _Spot] = {}
    if effect.how != "close-up":  # there a card may well take the place of its twin
        for at, (old, new) in enumerate(zip(effect.before, effect.after, strict=True)):
            kept = SequenceMatcher(None, old, new, autojunk=False).find_longest_match()
            origins |= {(at, kept.b + row): (at, kept.a + row) for row in range(kept.size)}
    stayed, leaving = set(origins.values()), defaultdict[Card, list[_Spot]](list)
    for spot, card in _spots(effect.before):
        if spot not in stayed:
            leaving[card].append(spot)
    for spot, card in _spots(effect.after):
        if spot not in origins:
            origins[spot] = leaving[card].pop(0)
    return origins


def _spots(piles: Iterable[Iterable[Card]]) -> list[tuple[_Spot, Card]]:
    return [((at, row), card) for at, cards in enumerate(piles) for row, card in enumerate(cards)]


def _flip(piles: _Piles, effect: Flip) -> bool:
    pile = piles.get(effect.pile, ())
    row = _seen(pile).hidden - effect.face_up
    if not 0 <= row < len(pile):
        return False
    turned = _Followed(pile[row].id, effect.card if effect.face_up else None)
    piles[effect.pile] = (*pile[:row], turned, *pile[row + 1 :])
    return True
