"""The laws that every variant keeps, each checked at one position."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from itertools import chain
from random import Random

import attrs

from patience_rules.errors import DealError, PatienceError
from patience_rules.model import Move, PileId, PileKind, Position, Rearrange, Recycle, Transfer
from patience_rules.model.deal import SEED_BYTES
from patience_rules.model.effects import inverses
from patience_rules.rules import IllegalMoveError, Outcome, Refusal, Variant
from patience_rules.rules.any_variant import rulebook_of
from patience_rules.rules.deal_plan import require_pack, shape_of
from patience_rules.testing.scatter import shuffle_unseen

DETERMINISM = "determinism"
LIST_AGAINST_CHECK = "list against check"
CONSERVATION = "conservation"
APPLY_AGAINST_EFFECTS = "apply against effects"
SOUND_OUTCOME = "sound outcome"
HIDDEN_CARDS = "hidden cards"
ROUND_TRIPS = "round trips"
NO_CRASH = "no crash"
REAL_DRAWS = "real draws"
ANSWERS = "answers"
CARDS_TURN_UP = "cards turn up"
PLACES = "places"
SECRET_SHUFFLE = "secret shuffle"

_QUICK_SOURCES = 2
_MOST_ROUTES = 900  # from one pile to another; a table of 30 piles has that many
_LONGEST_GROUP = 13


@lru_cache(maxsize=2048)
def _moves_to(targets: tuple[PileId, ...], source: PileId, count: int) -> list[Move]:
    return [Move(source, target, count) for target in targets]


class BrokenLawError(Exception):
    """A law does not hold."""

    def __init__(self, law: str, detail: str) -> None:
        super().__init__(law, detail)
        self.law, self.detail = law, detail


def check_position(variant: Variant, position: Position, *, thorough: bool = True) -> None:
    """Raise `BrokenLawError` for the first law that does not hold at `position`.

    Illegal moves are tried from only a few piles, or if it is `thorough`, from all of up to 30.
    """
    try:
        inspection = _Inspection(variant, position, thorough=thorough)
        for law, find_fault in _LAWS.items():
            if fault := find_fault(inspection):
                raise BrokenLawError(law, fault)
    except BrokenLawError:
        raise
    except Exception as error:
        raise crash(error) from error


def crash(error: Exception) -> BrokenLawError:
    """An error from the variant's own code, as a broken law."""
    return BrokenLawError(NO_CRASH, f"{type(error).__name__}: {error}")


def pack_fault(variant: Variant, what: str, position: Position) -> str | None:
    """The missing and extra cards, if there are any."""
    try:
        require_pack(what, position.cards, variant.pack, variant.key)
    except DealError as error:
        return str(error)
    return None


class _Inspection:
    """A position, and the variant's answers about it. Each law gives its fault, or `None`."""

    def __init__(self, variant: Variant, position: Position, *, thorough: bool) -> None:
        self.variant, self.position, self.text = variant, position, str(position)
        # Seeded by the position, so that a fault is found again by any line that leads here.
        self.random = Random(self.text)
        self.listed = variant.legal_moves(position)
        self.verdicts = {move: variant.check(position, move) for move in self._probes(thorough)}
        self.tries = 8 if thorough else 1
        self.made = self._some(self.listed, 64 if thorough else 4)
        self.asked = self._some(tuple(self.verdicts), 400 if thorough else 20)

    def _some(self, moves: tuple[Move, ...], most: int) -> list[Move]:
        return list(moves) if len(moves) <= most else self.random.sample(moves, most)

    def _probes(self, thorough: bool) -> list[Move]:
        # Up to one card more than shows, and one more than the pile has.
        counts = {
            place: sorted({*range(1, min(len(pile.face_up), _LONGEST_GROUP) + 2), len(pile) + 1})
            for place, pile in self.position.piles.items()
        }
        counts[PileId.tableau(len(self.position.tableau))] = [1]
        counts[PileId.cell(len(self.position.cells))] = [1]
        counts[PileId.reserve(len(self.position.reserves))] = [1]
        places = tuple(counts)
        most = _MOST_ROUTES // len(places) if thorough else _QUICK_SOURCES
        sources = places if len(places) <= most else self.random.sample(places, most)
        groups = [
            _moves_to(places, source, count) for source in sources for count in counts[source]
        ]
        return [*self.listed, Move.DRAW, *chain.from_iterable(groups)]

    def determinism(self) -> str | None:
        variant, position = self.variant, self.position
        if variant.legal_moves(position) != self.listed:
            return "legal_moves gives another list, or another order, when asked again"
        for move in self.asked:
            if variant.check(position, move) != self.verdicts[move]:
                return f"check answers differently for {move} when asked again"
        for move in self.made:
            for name, method in (("effects", variant.effects), ("apply", variant.apply)):
                if not self.verdicts[move] and method(position, move) != method(position, move):
                    return f"{name} gives another result for {move} when asked again"
        if variant.outcome(position) != variant.outcome(position):
            return "outcome gives another answer when asked again"
        return None

    def list_against_check(self) -> str | None:
        listed = set(self.listed)
        if not isinstance(self.listed, tuple) or len(listed) < len(self.listed):
            return "legal_moves must give a tuple with each move once"
        for move, verdict in self.verdicts.items():
            if verdict is not None and not isinstance(verdict, Refusal):
                return f"check gives {verdict!r} for {move}, not a Refusal or None"
            if verdict is None and move not in listed:
                return f"check allows {move}, but it is not listed"
        for move in self.listed:
            if verdict := self.verdicts[move]:
                return f"{move} is listed, but check refuses it: {verdict}"
        for move in [move for move in self.asked if move not in listed][: 5 * self.tries]:
            try:
                self.variant.apply(self.position, move)
            except IllegalMoveError as error:
                if error.refusal == self.verdicts[move]:
                    continue
            return f"apply must raise IllegalMoveError with the refusal of check for {move}"
        return None

    def conservation(self) -> str | None:
        for move in self.made:
            after = self.variant.apply(self.position, move)
            if shape_of(after) != shape_of(self.position):
                return f"{move} changes the number of piles"
            if fault := pack_fault(self.variant, f"the position after {move}", after):
                return fault
        return None

    def apply_against_effects(self) -> str | None:
        for move in self.made:
            effects = tuple(self.variant.effects(self.position, move))
            try:
                after = self.position.after(effects)
            except PatienceError as error:
                return f"the effects of {move} do not fit the table: {error}"
            if after != self.variant.apply(self.position, move):
                return f"apply and the effects lead to different positions for {move}"
            if after.after(inverses(effects)) != self.position:
                return f"the effects of {move} cannot be taken back"
        return None

    def places(self) -> str | None:
        book, columns = rulebook_of(self.variant), self.position.tableau
        for move in self.listed if book.shape.covers else ():
            ends = [end for end in (move.source, move.target) if end.kind is PileKind.TABLEAU]
            for end in ends:
                # A card may leave together with its last cover.
                for over in map(PileId.tableau, book.shape.covers[end.index]):
                    if columns[over.index] and over not in ends:
                        return (
                            f"{move} is legal, but {over} covers {end}: "
                            "have extra_moves leave out the places that are covered"
                        )
        if book.is_a_guess or not (book.shape.holds_one or book.cells):
            return None
        small = (PileKind.CELL, PileKind.TABLEAU) if book.shape.holds_one else (PileKind.CELL,)
        for move in self.made:
            for place, pile in self.variant.apply(self.position, move).piles.items():
                if place.kind in small and len(pile) > 1:
                    return f"{move} leaves {pile} in {place}, which has room for one card"
        return None

    def real_draws(self) -> str | None:
        if (
            Move.DRAW not in self.listed
            or self.variant.apply(self.position, Move.DRAW) != self.position
        ):
            return None
        effects = self.variant.effects(self.position, Move.DRAW)
        for effect in effects:
            # A small waste may turn over and be drawn again in one go.
            if isinstance(effect, Recycle) and effect.cards:
                return None
            # Cards that are gathered and dealt again may fall as they lay.
            if isinstance(effect, Rearrange) and effect.how == "redeal" and any(effect.before):
                return None
        return "a draw is legal but changes nothing: have refuse_draw return a Refusal here"

    def sound_outcome(self) -> str | None:
        position, outcome = self.position, self.variant.outcome(self.position)
        if not isinstance(outcome, Outcome):
            return f"outcome gives {outcome!r}, not an Outcome"
        if outcome is Outcome.WON:
            unfinished = self.listed and any(position.tableau)
            return "the game is won, yet has cards in columns and moves" if unfinished else None
        if sum(map(len, position.foundations)) == len(position.cards):
            return f"every card is on a foundation, but the game is {outcome}"
        if (outcome is Outcome.LOST) == bool(self.listed):
            return f"the game is {outcome} with {len(self.listed)} legal moves"
        return None

    def hidden_cards(self) -> str | None:
        variant = self.variant
        for attempt in range(self.tries):
            twin = shuffle_unseen(self.position, self.random)
            if variant.legal_moves(twin) != self.listed:
                return "the legal moves change when the unseen cards are shuffled"
            if variant.outcome(twin) != variant.outcome(self.position):
                return "the outcome changes when the unseen cards are shuffled"
            for move in self.asked[attempt :: self.tries]:
                if variant.check(twin, move) != self.verdicts[move]:
                    return f"the refusal of {move} tells of an unseen card: {self.verdicts[move]}"
        for move in self.made:
            for effect in variant.effects(self.position, move):
                if isinstance(effect, Transfer) and effect.source == effect.target == PileId.STOCK:
                    return f"an effect of {move} names a card that stays in the stock"
        return None

    def secret_shuffle(self) -> str | None:
        variant, position = self.variant, self.position
        for attempt in range(self.tries if position.shuffle else 0):
            twin = attrs.evolve(position, shuffle=self.random.randbytes(SEED_BYTES).hex())
            if variant.legal_moves(twin) != self.listed:
                return "the legal moves depend on position.shuffle, which no player can see"
            if variant.outcome(twin) != variant.outcome(position):
                return "the outcome depends on position.shuffle, which no player can see"
            for move in self.asked[attempt :: self.tries]:
                if variant.check(twin, move) != self.verdicts[move]:
                    return f"the refusal of {move} tells of position.shuffle"
        return None

    def round_trips(self) -> str | None:
        copy = Position.parse(self.text)
        if copy != self.position or self.variant.legal_moves(copy) != self.listed:
            return "the position is not the same after it is written as text and read again"
        return None


_LAWS: dict[str, Callable[[_Inspection], str | None]] = {
    DETERMINISM: _Inspection.determinism,
    LIST_AGAINST_CHECK: _Inspection.list_against_check,
    CONSERVATION: _Inspection.conservation,
    APPLY_AGAINST_EFFECTS: _Inspection.apply_against_effects,
    PLACES: _Inspection.places,
    REAL_DRAWS: _Inspection.real_draws,
    SOUND_OUTCOME: _Inspection.sound_outcome,
    HIDDEN_CARDS: _Inspection.hidden_cards,
    SECRET_SHUFFLE: _Inspection.secret_shuffle,
    ROUND_TRIPS: _Inspection.round_trips,
}
