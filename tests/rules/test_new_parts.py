"""Parts that the library has never heard of. What one does not vouch for, analysis asks about."""

from itertools import islice
from random import Random

import attrs
import pytest
from support import refused, table

from patience_rules import (
    Game,
    Move,
    PileId,
    PileKind,
    Refusal,
    Rules,
    Transfer,
    VariantError,
    Verdict,
    about,
    analysis_report,
    dead_end,
    layout_of,
    options_of,
    safe_moves,
    solve,
)
from patience_rules.games import FreeCell, Gypsy
from patience_rules.parts import NOTHING, declare
from patience_rules.rules.facts import GroupRule, Route
from patience_rules.rules.parts.stock import Routed
from patience_rules.rules.rulebook import (
    Drawing,
    Filling,
    Following,
    Founding,
    HouseRule,
    Joining,
    Limiting,
    Winning,
)
from patience_rules.testing import check_variant
from patience_rules.testing.player import play_on

FIRST, SECOND = PileId.tableau(0), PileId.tableau(1)
NO = Refusal("no", "No.")


class Told:
    def sentences(self, book, say):
        yield f"{type(self).__name__} holds."


class Swap(Told, Drawing):
    """A draw needs no stock, and moves the top card of the first column to the second."""

    def refuse_draw(self, book, position):
        return None if len(position[FIRST]) > 1 else NO

    def draw(self, book, position):
        return [Transfer(FIRST, SECOND, position[FIRST].cards[-1:])]


class Slide(Told, Following):
    """A two slides off the first column, after any move."""

    def afterwards(self, book, position):
        top = position[FIRST].top
        return [Transfer(FIRST, SECOND, [top])] if top and top.rank == 2 else []


class OneCardUp(Told, Winning):
    def is_won(self, book, position):
        return any(position.foundations)


class AnyOrder(Told, Founding):
    def foundation_takes(self, book, index, pile, card):
        return index == 0


class OnlyPairs(Told, Filling):
    def fills_space(self, book, cards):
        return len(cards) == 2 or cards[0].rank == 2


class Twos(Told, Joining):
    group_rule = GroupRule(lambda pile: range(2, 3), lambda *_: NO)

    def joins(self, book, card, onto):
        return True


class NotFromTheFirst(Told, Limiting):
    def veto(self, book, position, move):
        return NO if move.source == FIRST else None


@declare(builds=NOTHING, fills_space=NOTHING)
class Stuck(Rules):
    name, columns, column_cards, has_waste = "stuck", 2, 26, False


def with_part(parent=Stuck, **parts):
    return declare(**parts)(type("Mine", (parent,), {"name": "mine"}))()


@pytest.mark.parametrize(
    ("parts", "columns", "unread"),
    [
        ({"draw": Swap()}, ["AC 2C", ""], ("draw",)),
        ({"afterwards": Slide()}, ["AC 2C", "AD"], ("afterwards",)),
        ({"is_won": OneCardUp()}, ["AC 2C", "AD"], ("is_won",)),
        ({"foundation_takes": AnyOrder()}, ["AC 2C", ""], ()),
        ({"fills_space": OnlyPairs()}, ["AC 2C", ""], ()),
        ({"fills_space": OnlyPairs(), "joins": Twos()}, ["AC 3C 2C", ""], ("joins",)),
    ],
    ids=lambda value: "+".join(value) if isinstance(value, dict) else "",
)
def test_a_win_that_only_a_new_part_allows_is_found(parts, columns, unread):
    variant = with_part(**parts)
    position = table(variant, *columns)
    assert solve(Stuck(), position).verdict is Verdict.LOST
    assert solve(variant, position).verdict is Verdict.WON
    assert not dead_end(variant, position)
    assert analysis_report(variant).weakened_by == unread
    assert all(f"{type(part).__name__} holds." in about(variant).rules for part in parts.values())


def test_a_move_that_a_new_part_forbids_is_never_used():
    variant = with_part(veto=NotFromTheFirst())
    position = table(variant, "AC", "AD")
    assert solve(variant, position).verdict is Verdict.LOST
    assert safe_moves(variant, position) == ()


def test_a_draw_that_needs_no_stock_has_a_place_to_tap():
    assert PileId.STOCK in [slot.pile for slot in layout_of(with_part(draw=Swap())).slots]
    assert PileId.STOCK not in [slot.pile for slot in layout_of(Stuck()).slots]


@attrs.frozen
class ToTheLeft(Told, Routed):
    """It vouches for its whole rule, and so costs analysis nothing."""

    columns: int = 3

    @property
    def route(self):
        return Route(PileKind.TABLEAU, only=tuple(range(self.columns)))

    def house_rules(self, book):
        yield HouseRule(
            "reach",
            self.columns,
            (2, 3),
            change=lambda book, columns: book.changing("drawing", columns=columns),
            title=lambda say: "Reach",
            label=lambda say, columns: f"reach {columns}",
        )


def test_a_part_that_vouches_is_read_in_full_and_brings_its_own_option():
    variant = options_of(with_part(Gypsy, draw=ToTheLeft()))[0].choose(2)
    assert (variant.key, analysis_report(variant).weakened_by) == ("mine+reach-2", ())
    game = Game.new(variant, seed=1).play("draw")
    assert [effect.target for effect in game.effects] == [FIRST, SECOND]
    check_variant(variant, positions=60)
    position = table(variant, "3C", "5C", "AC", stock="4C 2C")
    assert solve(variant, position).verdict is Verdict.WON


def test_a_route_to_a_column_that_is_not_there_is_refused():
    with refused(VariantError, "Mine draws to column 9, but has 8"):
        with_part(Gypsy, draw=ToTheLeft(9))


@pytest.mark.parametrize("parts", [{"veto": NotFromTheFirst()}, {"joins": Twos()}], ids=" ".join)
def test_the_referee_lists_what_a_new_part_allows(parts):
    variant = with_part(FreeCell, **parts)
    check_variant(variant, positions=60)
    start = Game.new(variant, seed=1).start
    moves = list(islice(play_on(variant, start, Random(1)), 30))
    assert all(move.source != FIRST if "veto" in parts else move.count <= 2 for move in moves)
    assert Move.DRAW not in moves


@pytest.mark.parametrize(
    "make", [lambda: Route(PileKind.CELL), lambda: Route(PileKind.TABLEAU, passes=2)]
)
def test_a_route_that_the_board_could_not_play_is_refused(make):
    with pytest.raises(VariantError, match="route"):
        make()


def test_a_part_that_lacks_a_member_of_its_kind_is_refused():
    class Half(Drawing):
        def draw(self, book, position):
            return ()

    with pytest.raises(TypeError, match="Half is no part for draw: it has no refuse_draw"):
        declare(draw=Half())
