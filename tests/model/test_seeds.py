import hashlib
import json
import random
import re
import shutil
import subprocess

import pytest
from hypothesis import given, strategies as st
from support import ROOT, python, refused

from patience_rules import Card, Deal, DealError, FortyThieves, Game, Spider

PACK = FortyThieves().pack
TOO_LONG = "a seed must be at most 4,000 characters long"


def text_of(cards):
    return " ".join(map(str, cards))


@given(st.text(st.characters(max_codepoint=0x7F), min_size=1) | st.integers(min_value=0))
def test_the_shuffle_is_the_specified_one(seed):
    order = sorted(range(104), key=lambda i: hashlib.sha256(f"{seed}:{i}".encode()).hexdigest())
    assert Deal.from_seed(seed, PACK) == Deal([PACK[i] for i in order], str(seed))


@pytest.mark.parametrize(
    ("variant", "suits"),
    [(Spider(suits=1), "S" * 8), (Spider(suits=2), "HS" * 4), (FortyThieves(), "CDHS" * 2)],
)
def test_the_unshuffled_pack(variant, suits):
    assert variant.pack == tuple(Card(rank, suit) for suit in suits for rank in range(1, 14))


def test_which_seeds_are_the_same():
    def deal(seed):
        return Deal.from_seed(seed, PACK)

    assert deal(42) == deal("42") != deal("042")
    assert deal("A\u030a") == deal("\u00c5") != deal("\u00e5")
    assert (deal(0).seed, deal("A\u030a").seed, deal("\ufb01").seed) == ("0", "\u00c5", "\ufb01")
    assert deal(10**4000 - 1) == deal("9" * 4000)
    assert repr(Deal(PACK[:2], 7)) == "<Deal seed='7': AC 2C>"


@pytest.mark.parametrize(
    ("seed", "kind", "message"),
    [
        (True, TypeError, "a seed must be int or str, not bool"),
        (1.0, TypeError, "a seed must be int or str, not float"),
        (b"1", TypeError, "a seed must be int or str, not bytes"),
        (-1, DealError, "a seed must not be negative"),
        ("", DealError, "a seed must not be empty"),
        ("\ud800", DealError, "the seed '\\ud800' cannot be encoded as UTF-8"),
        pytest.param("x" * 4001, DealError, TOO_LONG, id="long text"),
        pytest.param("\u0958" * 2001, DealError, TOO_LONG, id="long once normalized"),
        pytest.param(10**4000, DealError, TOO_LONG, id="long number"),
    ],
)
def test_a_bad_seed_is_refused(seed, kind, message):
    with refused(kind, message):
        Game.new("maria", seed=seed)


def test_a_game_with_no_seed_picks_one_and_leaves_the_global_generator_alone():
    state = random.getstate()
    games = [Game.new("maria") for _ in range(8)]
    assert random.getstate() == state
    assert len({game.seed for game in games}) > 1
    assert all(game == Game.new("maria", seed=game.seed) for game in games)
    assert all(re.fullmatch("[0-9a-f]{32}", game.seed) for game in games)


@pytest.mark.parametrize("hash_seed", ["0", "1", "random"])
@pytest.mark.thorough
def test_deals_and_move_lists_do_not_depend_on_the_hash_seed(hash_seed):
    code = (
        "import patience_rules as p; g = p.Game.new('spider', seed='å'); print(g.start, g.view())"
    )
    game = Game.new("spider", seed="å")
    printed = python("-c", code, env={"PYTHONHASHSEED": hash_seed}).stdout
    assert printed == f"{game.start} {game.view()}\n"


def test_a_seed_in_the_newest_nfc_is_kept_by_every_python():
    # U+1E08F is a combining mark from Unicode 15, which Python 3.11 does not know.
    assert Deal.from_seed("\u1ea1\U0001e08f", PACK).seed == "\u1ea1\U0001e08f"


def test_the_documented_vectors():
    page = (ROOT / "docs" / "seeds.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(.+)` \| `(.+)` \| `([0-9a-f]{8})` \| `(.+)` \|$", page, re.MULTILINE)
    assert len(rows) >= 5
    for seed, key, digest, cards in rows:
        assert hashlib.sha256(f"{seed}:0".encode()).hexdigest().startswith(digest)
        assert text_of(Deal.from_seed(seed, Game.new(key).variant.pack).cards[:10]) == cards


@pytest.mark.skipif(shutil.which("node") is None, reason="Node is not installed")
@pytest.mark.thorough
def test_the_documented_javascript_deals_the_same(tmp_path):
    page = (ROOT / "docs" / "seeds.md").read_text(encoding="utf-8")
    seeds = ["0", "1386", "2026-12-25", "A\u030a", "🂡 two words", "9" * 30]
    packs = {Spider(suits=1): ("S", 8), Spider(suits=2): ("HS", 4), Spider(): ("CDHS", 2)}
    calls = [[seed, *pack] for seed in seeds for pack in packs.values()]
    script = tmp_path / "deal.mjs"
    script.write_text(
        re.search(r"```javascript\n(.*?)```", page, re.DOTALL)[1]
        + f"for (const call of {json.dumps(calls)}) console.log(deal(...call).join(' '));"
        + "try { deal(2 ** 53 + 1, 'S', 8); } catch (error) { console.log(error.name); }",
        encoding="utf-8",
    )
    *printed, refusal = subprocess.check_output(["node", script], text=True).splitlines()
    assert refusal == "TypeError"
    assert printed == [text_of(Deal.from_seed(s, v.pack).cards) for s in seeds for v in packs]
