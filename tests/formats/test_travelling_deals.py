import json
import re
from urllib.parse import quote

import attrs
import pytest
from hypothesis import given, strategies as st
from more_games import FreeCell, Golf, Klondike
from support import EASED_KEYS, FIRST_KEYS, KEYS, outside_folder, refused, run, table

from patience_rules import (
    DealError,
    FormatError,
    Game,
    NotationError,
    Position,
    Scoring,
    Verdict,
    dumps,
    from_solvitaire,
    load_position,
    loads,
    pysol_game,
    register_variant,
    share_code,
    shared_game,
    solve,
    to_solvitaire,
)
from patience_rules.formats.position_json import position_to_json
from patience_rules.formats.share_codes import _check_digits


def test_the_published_spider_deal_14934():
    columns = pysol_game("spider-4", 14934).start.tableau
    assert [" ".join(str(column.cards[row]) for column in columns) for row in range(5)] == [
        "TS 2H 4S QD 3D TD 9H AS JS JD",
        "3C 4H 3H QH 8C TH 3D 4D 8H AH",
        "KS KC TC 7C 8S 3S 7D 3S 6C 5C",
        "4C 3H 4D 7S 2S 3C 5C 8C QC 5S",
        "JH KH 2H QC JH 6H QS 2C KD KS",
    ]
    assert [len(column) for column in columns] == [6, 5, 5, 6, 5, 5, 6, 5, 5, 6]


def test_the_generator_changes_at_32000():
    def same_as_ms(number):
        return pysol_game("maria", number).start == pysol_game("maria", f"ms{number}").start

    assert [same_as_ms(number) for number in (1, 31999, 32000, 32001)] == [True, True, False, False]


@pytest.mark.parametrize("key", [*KEYS, EASED_KEYS[-1]])
@pytest.mark.parametrize("number", [7, "ms3000000000", "ms8589934591", "9" * 20])
def test_a_pysol_game_is_a_game_like_any_other(key, number):
    game = pysol_game(key, number)
    later = loads(dumps(game.play(game.legal_moves()[-1])))
    assert (later.restart(), later.seed, later.variant.key) == (game, None, key)
    assert shared_game(share_code(key, pysol=number)) == game


def test_a_pysol_spider_keeps_its_suits_and_is_played_like_ours():
    game = pysol_game("spider-1", " #0001 ", scoring=Scoring.WINDOWS)
    assert (game.start, game.scoring) == (pysol_game("spider-1", 1).start, Scoring.WINDOWS)
    assert {card.suit for card in game.start.cards} == {"C"}
    assert {card.suit for card in pysol_game("spider-2", "MS1").start.cards} == {"C", "H"}
    assert game.hint()[1] in game.legal_moves()
    assert solve(game.variant, game.start).verdict is Verdict.WON


@pytest.mark.parametrize("gap", [",", ".", "-", "_", " ", "\u202f", ", "])
def test_a_pysol_number_may_be_in_groups(gap):
    for groups in (["14", "934"], ["12345", "67890", "12345", "67890"], ["ms1", "000"]):
        typed, clean = gap.join(groups), "".join(groups)
        assert pysol_game("spider-4", typed) == pysol_game("spider-4", clean)
        assert share_code("spider-4", pysol=typed) == share_code("spider-4", pysol=clean)


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("#  14.934", 14934),
        ("Game #14934", 14934),
        ("#12345.67890.12", 123456789012),
        ("MS #617", "ms617"),
        ("#ms 1.000.000", "ms1000000"),
    ],
)
def test_a_pysol_number_as_it_is_shown(typed, number):
    assert pysol_game("freecell", typed) == pysol_game("freecell", number)


@pytest.mark.parametrize(
    ("number", "cause"),
    [
        *((bad, "is not a PySolFC number") for bad in ("ms-1", "ms -1", "#-1", "617.0", ".617")),
        *(
            (bad, "is not a PySolFC number")
            for bad in (0, -1, "ms0", "", "1.5", "-1,000", "1-", "0,0", "ms", "１", "9" * 101)
        ),
        ("ms8589934592", "is past the last 'ms' number, ms8589934591"),
        pytest.param(10**5000, "has at most 100 digits", id="huge"),
    ],
)
def test_a_bad_pysol_number_is_refused(number, cause):
    with pytest.raises(DealError, match=cause):
        pysol_game("maria", number)


def test_pysol_numbers_are_for_the_built_in_games():
    with refused(
        DealError,
        "PySolFC's deals are known for the built-in games and their subclasses, not for golf",
    ):
        pysol_game(Golf(), 1)
    with refused(TypeError, "a PySolFC number must be int or str, not bool"):
        pysol_game("maria", True)


KEPT_CODES = {
    "spider-1.s1386.6126": ("spider-1", "1386"),
    "maria.aces-up.xyolca6a.8808": ("maria+aces-up", "Ö x"),
    "klondike.bs1.6818": ("klondike", "1"),
    "corona.aces-up.bxyolca6a.2062": ("corona+aces-up", "Ö x"),
}


@pytest.mark.parametrize("code", KEPT_CODES)
def test_a_code_names_the_same_game_for_ever(code):
    key, seed = KEPT_CODES[code]
    assert share_code(key, seed=seed) == code
    assert shared_game(code) == shared_game(f" {code.upper()}\n") == Game.new(key, seed=seed)
    assert shared_game(code, scoring=Scoring(start=3)).score == 3


@given(
    st.sampled_from(KEYS + EASED_KEYS), st.text(min_size=1) | st.integers(0) | st.just("🂡" * 4000)
)
def test_any_seed_makes_a_code_that_is_safe_to_send(key, seed):
    code = share_code(key, seed=seed)
    assert quote(code, safe="") == code
    assert re.fullmatch(r"[a-z0-9]+([.-][a-z0-9]+)*", code)
    assert shared_game(code) == Game.new(key, seed=seed)


@pytest.mark.parametrize("key", ["Golf_Deluxe/2.0", "0+x"])
def test_an_odd_key_makes_a_safe_code_too(key, own_registry):
    variant = register_variant(type("Odd", (Golf,), {"key": key})())
    code = share_code(variant, seed=1)
    assert (quote(code, safe=""), shared_game(code).variant) == (code, variant)


def test_a_damaged_code_never_gives_another_deal():
    code = "spider-1.s1386.6126"
    for index in range(len(code)):
        for damaged in (code[:index], code[:index] + code[index + 1 :]):
            with pytest.raises(DealError, match="not a whole share code|is mistyped"):
                shared_game(damaged)
    with refused(DealError, "the share code's part '1' is not text in base 32"):
        shared_game(f"maria.x1.{_check_digits('maria.x1')}")


@pytest.mark.parametrize("deal", [{}, {"seed": 1, "pysol": 1}])
def test_a_code_needs_one_deal(deal):
    with refused(DealError, "a share code needs either a seed or a PySolFC number"):
        share_code("maria", **deal)


def test_a_real_solvitaire_file():
    path = outside_folder("PATIENCE_SAMPLES") / "solvitaire-spider-1776.json"
    position = load_position("spider-4", path)
    assert [pile.hidden for pile in position.tableau] == [5] * 4 + [4] * 6
    assert json.loads(to_solvitaire(position)) == json.loads(path.read_text()) | {"waste": []}


@pytest.mark.parametrize(
    "key", [key for key in FIRST_KEYS if key not in ("san-juan-hill", "deuces")]
)
def test_a_deal_comes_back_from_solvitaire_json(key):
    start = Game.new(key, seed=1).start
    assert from_solvitaire(key, to_solvitaire(start)) == start


@pytest.mark.parametrize(
    ("key", "name", "places"),
    [
        ("freecell", "cells", ["", "10H", "", ""]),
        ("eight-off", "cells", ["AS", "", "2C", "", "", "", "", "KD"]),
        ("king-albert", "reserve", ["", "AS", "", "10H"]),
    ],
)
def test_an_empty_string_is_an_empty_place(key, name, places):
    position = from_solvitaire(key, json.dumps({"tableau piles": [], name: places}))
    piles = position.cells or position.reserves
    assert [str(pile).replace("T", "10") for pile in piles[: len(places)]] == places
    assert json.loads(to_solvitaire(position))[name] == places


@pytest.mark.parametrize("key", ["freecell", "bakers-game", "eight-off", "seahaven-towers"])
def test_a_deal_with_cells_goes_to_solvitaire_and_back(key):
    start = Game.new(key, seed=1).start
    members = json.loads(to_solvitaire(start))
    assert ("cells" in members) == any(start.cells)
    members.setdefault("cells", [""] * 4)
    assert from_solvitaire(key, json.dumps(members)) == start


@pytest.mark.parametrize(
    "form", ["```json\n{}```\n", "Here it is:\r\n\r\n```\r\n{}\r\n```\r\nGood luck", "```{}```"]
)
def test_json_may_be_in_a_code_fence(form, tmp_path):
    game = Game.new("maria", seed=1)
    for text in (to_solvitaire(game.start), json.dumps(position_to_json(game.start))):
        (tmp_path / "deal").write_text(form.format(text), newline="")
        assert load_position("maria", tmp_path / "deal") == game.start
    assert from_solvitaire("maria", form.format(to_solvitaire(game.start))) == game.start
    fenced_seed = Game.new("maria", seed="```")
    assert loads(form.format(dumps(fenced_seed))) == loads(dumps(fenced_seed)) == fenced_seed


def test_a_fault_in_fenced_json_has_the_line_of_the_file():
    with pytest.raises(FormatError, match="^line 4, column 1: the JSON is damaged"):
        from_solvitaire("maria", "Deal\n```json\n{\noops}\n```")


def test_solvitaire_ranks_may_be_numbers():
    text = '{"tableau piles": [["1h", "13s", "10D", "11C", "12H"]]}'
    assert str(from_solvitaire("emperor", text).tableau[0]) == "<AH> <KS> TD JC QH"


@pytest.mark.parametrize("key", ["san-juan-hill", "maria+aces-up", "deuces"])
def test_a_solvitaire_file_leaves_out_the_cards_that_start_up(key):
    start = Game.new(key, seed=1).start
    text = to_solvitaire(start, variant=key)
    assert "foundations" not in json.loads(text)
    assert from_solvitaire(key, text) == start


def test_aces_that_went_up_in_play_or_are_not_up_are_as_the_file_says():
    aces_up = Game.new("maria+aces-up", seed=1).start
    with pytest.raises(FormatError, match="cannot hold"):
        to_solvitaire(aces_up, variant="maria")
    none_up = Game.new("maria", seed=1).start
    members = json.loads(to_solvitaire(none_up, variant="maria+aces-up"))
    assert members.pop("foundations") == []
    assert from_solvitaire("maria+aces-up", json.dumps(members)) == none_up


def test_what_a_solvitaire_file_holds():
    position = table(Klondike(), "<TH> TS", foundations=["", "AD 2D"], stock="4C 5C", waste="KH")
    assert json.loads(to_solvitaire(position)) == {
        "tableau piles": [["10h", "10S"], *[[]] * 6],
        "stock": ["4C", "5C"],
        "waste": ["KH"],
        "foundations": ["AD", "2D"],
    }
    assert from_solvitaire(Klondike(), to_solvitaire(position).encode("utf-16")) == position


@pytest.mark.parametrize(
    ("variant", "foundations"),
    [
        ("spider-2", [run("S", "K", "A"), run("H", "K", "A")]),
        ("deuces", ["2C 3C", "", run("D", "2", "K") + " AD"]),
        (Golf(), ["5H 4H"]),
    ],
)
def test_foundation_cards_are_filed_by_suit(variant, foundations):
    position = table(variant, foundations=foundations)
    assert from_solvitaire(variant, to_solvitaire(position)) == position


def test_a_small_letter_hides_a_card_only_in_a_column_of_a_game_that_has_hidden_cards():
    text = '{"tableau piles": [["10h", "2S"]], "waste": ["3s"]}'
    assert str(from_solvitaire("maria", text).tableau[0]) == "TH 2S"
    position = from_solvitaire("emperor", text)
    assert (str(position.tableau[0]), str(position.waste)) == ("<TH> 2S", "3S")


@pytest.mark.parametrize(
    "piles", ["f1: AC\nf2: AC", "f1: AC 2D", "c1: AC 2C", "t1:\nredeals: 1"], ids=repr
)
def test_what_a_solvitaire_file_cannot_hold_is_refused(piles):
    with pytest.raises(FormatError, match="cannot hold"):
        to_solvitaire(Position.parse(piles))


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        (
            {"tableau piles": [["AS", "2s"]]},
            "tableau piles, pile 1: '2s' is face down on a face-up",
        ),
        *(({"stock": [bad]}, f"stock: '{bad}' is not a card") for bad in ("14S", "0S", "11X")),
        ({"foundations": ["AS", "AS"]}, "foundations: two foundations of one suit cannot be told"),
        ({"foundations": ["5S"]}, "foundations: no foundation of emperor holds 5S"),
        ({"reserve": []}, "reserve: emperor has no reserve"),
        ({"hole": "AS"}, "hole: emperor has 8 foundations, and so no hole"),
        ({"cells": ["AS"]}, "cells: the list has a card for each cell, and emperor has 0, not 1"),
        ({"sequences": []}, "the key 'sequences' is not one of tableau piles, stock"),
    ],
)
def test_a_bad_solvitaire_file_is_refused(members, cause):
    with pytest.raises(FormatError, match=f"^{cause}"):
        from_solvitaire("emperor", json.dumps({"tableau piles": [], **members}))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("variant", ["spider-4", FreeCell()], ids=["spider", "freecell"])
def test_a_position_file_may_leave_out_what_is_empty(variant, encoding, tmp_path):
    start = Game.new(variant, seed=1).start
    bare = attrs.evolve(start, foundations=[], cells=[])
    typed = f"Måndag\n{bare}".replace("H", "♥").replace("\n", "\r\n")
    for text in (typed, to_solvitaire(start), json.dumps(position_to_json(bare))):
        (tmp_path / "deal").write_bytes(text.encode(encoding))
        assert load_position(variant, tmp_path / "deal") == start


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("t1: AS\nt2: 1S", NotationError, "line 2: '1S' is not a card"),
        ("t1: AS", DealError, "a position of maria has 9 columns, not 1"),
        (dumps(Game.new("maria", seed=1)), FormatError, "this is a saved game, not a position"),
        ("stock: 68\n\nt1   t2   t3\nAS   2S   3S", FormatError, "this is a picture of a table"),
    ],
    ids=["typo", "shape", "save", "picture"],
)
def test_a_bad_position_file_is_named(text, kind, cause, tmp_path):
    (tmp_path / "deal.txt").write_text(text)
    with pytest.raises(kind, match=f"deal.txt: {cause}"):
        load_position("maria", tmp_path / "deal.txt")
