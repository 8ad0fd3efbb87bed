"""The words of every option, and of the parts and hooks that no built-in game has."""

import functools
from gettext import NullTranslations

import pytest
from support import ALL_KEYS, assert_as_kept, mine

from patience_rules import Card, PileKind, Rank, about, options_of
from patience_rules.games import Cruel, Klondike, Pyramid, Spider
from patience_rules.parts import (
    AtMost,
    Dealt,
    Down,
    Only,
    Pairs,
    Refill,
    Regather,
    Series,
    Shape,
    Steps,
    Suits,
    Up,
    explained,
)
from patience_rules.rules.authoring.hooks import HOOKS
from patience_rules.translator import translator_for


@explained("Two cards of one colour make a pair.", sv="Två kort i samma färg bildar ett par.")
def same_colour(card, other):
    return card.color == other.color


def with_a_def_for(hook):
    return mine(Klondike, {hook: lambda self, *given: getattr(Klondike(), hook)(*given)})


def odd_variants():
    twice, thrice = (Series(Card.parse("AS"), laps=laps) for laps in (2, 3))
    small = {"shape": Shape.pyramid(3)}
    return [
        *(with_a_def_for(hook) for hook in HOOKS),
        mine(Klondike, joins=Down(Suits.ANY, or_equal=True, gaps=True), builds=Up(gaps=True)),
        mine(Klondike, joins=Down(), builds=Up(wrap=True, or_equal=True)),
        mine(Klondike, fills_space=Only(PileKind.WASTE), veto=AtMost(1)),
        mine(Klondike, fills_space=Only(Rank.SIX), veto=AtMost(9)),
        mine(Klondike, fills_space=Only(Card.parse("QH")), foundation_takes=Down()),
        mine(Klondike, {"column_cards": 4, "face_down": 2}, start=Dealt(reserves=(1, 1))),
        mine(Spider, afterwards=Refill(PileKind.STOCK)),
        mine(members={"columns": 4}, foundation_takes=Steps(twice, thrice)),
        mine(Pyramid, foundation_takes=Pairs(same_colour)),
        mine(Pyramid, foundation_takes=Pairs(lambda card, other: True)),
        mine(Pyramid, foundation_takes=Pairs("suit")),
        mine(Pyramid, {"face_down": (1, 0, 0, 0, 0, 0), "column_cards": (*[1] * 5, 0)}, **small),
        mine(
            Pyramid, {"face_down": (1, 1, 0, 0, 0, 0), "column_cards": (1, 1, 1, 1, 0, 0)}, **small
        ),
        *(mine(Cruel, draw=Regather(times, size=4)) for times in (0, 1, 2)),
        mine(Spider, afterwards=Refill(PileKind.STOCK, count=2), joins=Down(wrap=True)),
        mine(members={"columns": 4}, foundation_takes=Steps(*[Series(Rank.ACE, Rank.ACE)] * 2)),
        mine(Pyramid, shape=Shape.grid(3, 2)),
        *(mine(Klondike, start=Dealt(reserves=sizes)) for sizes in ((0,), (2, 3))),
        mine(members={"columns": 20, "column_cards": (*[1] * 19, 2)}),
    ]


def option_lines(variant):
    for each in options_of(variant):
        labels = zip(each.choices, each.labels, strict=True)
        choices = "; ".join(f"{choice} = {label}" for choice, label in labels)
        yield f"{each.name}, {each.title}: {choices}\n"


def test_the_options_of_all_the_games():
    lines = {line for variant in (*ALL_KEYS, *odd_variants()) for line in option_lines(variant)}
    assert_as_kept("options.txt", "".join(sorted(lines)))


def test_the_rules_of_odd_variants():
    said = {line for key in ("klondike", "pyramid", "cruel") for line in sentences(key)}
    lines = []
    for variant in odd_variants():
        names = " ".join(each.name for each in options_of(variant))
        lines += [
            f"# with the options: {names}",
            *(it for it in sentences(variant) if it not in said),
        ]
    assert_as_kept("odd-rules.txt", "\n".join(lines) + "\n")


def sentences(variant):
    return about(variant).rules.replace(". ", ".\n").replace("\n\n", "\n").splitlines()


class Untranslated(NullTranslations):
    def __init__(self):
        super().__init__()
        self.texts = set()

    def gettext(self, message):
        self.texts.add(message)
        return message

    def ngettext(self, one, many, n):
        return self.gettext(one)


@pytest.fixture
def untranslated(monkeypatch):
    monkeypatch.setattr(translator_for("sv")._catalogue, "_fallback", missed := Untranslated())
    return missed.texts


def test_nothing_that_is_said_of_them_is_left_in_english(untranslated):
    for variant in (*ALL_KEYS, *odd_variants()):
        about(variant, language="sv")
        options_of(variant, language="sv")
    assert not untranslated


def test_a_def_that_wraps_another_does_not_take_its_sentence():
    @explained("A sentence of its own.")
    def builds(self, card, onto):
        return True

    wrapper = functools.wraps(builds)(lambda self, card, onto: False)
    told = [sentences(mine(Klondike, {"builds": it})) for it in (builds, wrapper)]
    assert ["A sentence of its own." in each for each in told] == [True, False]
