import unicodedata

import pytest
from support import refused

from patience_rules import Card, Move, NotationError, Pile, PileId, Position
from patience_rules.model.card import DECK

CLEAN = "stock: 4D 9C\nwaste:\nf1: AC 2C\nf2:\nt1: <5C> <JS> TH\nt2:"
NOT_A_CARD = "is not a card: write a rank (A, 2 to 10, J, Q, K), then a suit (C, D, H, S)"
NOT_A_MOVE = "is not a move: write one like t1-t6, t1-t6x3, w-t3, t2-f1 or draw"
NOT_A_PILE = "is not a pile: write t1, f1, c1, r1, stock or waste"


@pytest.mark.parametrize(
    "text",
    [
        "TH",
        "10H",
        "10h",
        "th",
        "tH",
        "10♥",
        "T♡",
        "♥10",
        "♥t",
        "10♥\ufe0f",
        "♥\ufe0f10",
        "🂺",
        " TH\n",
    ],
)
def test_every_spelling_of_a_card(text):
    assert Card.parse(text) is Card(10, "H")


def test_unicode_cards_and_signs_agree_with_their_names():
    ranks = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING"
    for card in DECK:
        rank, suit = ranks.split()[card.rank - 1], card.suit.name
        assert Card.parse(unicodedata.lookup(f"PLAYING CARD {rank} OF {suit}")) is card
        for shade in ("BLACK", "WHITE"):
            assert (
                Card.parse(str(card)[0] + unicodedata.lookup(f"{shade} {suit[:-1]} SUIT")) is card
            )


def test_kd_is_read_in_english():
    assert Card.parse("KD") is Card(13, "D")


@pytest.mark.parametrize("text", ["", "1H", "11H", "HT", "T", "THH", "DK", "🃟"])
def test_what_is_no_card(text):
    with refused(NotationError, f"{text!r} {NOT_A_CARD}"):
        Card.parse(text)


def test_a_knight_is_refused_by_name():
    with refused(NotationError, "'🂬' is a knight, which these packs do not have"):
        Card.parse("🂬")


def test_a_message_keeps_long_text_short_and_control_codes_out():
    with refused(NotationError, f"'\\x1b{'x' * 59}...' {NOT_A_CARD}"):
        Card.parse("\x1b" + "x" * 500)


@pytest.mark.parametrize(
    ("clean", "spellings"),
    [
        ("t1-t6", ["t1 t6", "T1 -> T6", "t1→t6", "t1 – t6", "t1\u00a0t6", "t1 to t6", "t1,t6"]),
        ("t1-t6", ["t1-t6x1", "\ufefft1-t6\r\n", "t 1 > t 6", "t01-t06"]),
        ("t10-t6x13", ["T10-T6X13", "t10 t6 x13", "t10 -> t6 × 13"]),
        ("t1-t6", ["t1t6", "T1T6", "1-6", "1 6", "1 -> 6", "t1-6", "1-t6"]),
        ("t10-t6x13", ["t10t6x13", "10-6x13"]),
        ("w-t3", ["wt3", "w-3", "waste to 3"]),
        ("t2-f1", ["t2f1", "2-f1", "2 f 1"]),
        ("w-f3", ["waste-f3", "W F3"]),
        ("c1-c2", ["C1 C2"]),
        ("draw", ["DRAW", " draw ", "s-w", "stock -> waste"]),
    ],
)
def test_every_spelling_of_a_move(clean, spellings):
    assert {str(Move.parse(text)) for text in [clean, *spellings]} == {clean}


def test_piles_count_from_one_in_text_and_from_zero_in_code():
    assert Move.parse("t1-f2x3") == Move(PileId("tableau", 0), PileId("foundation", 1), 3)
    assert PileId.parse(" T  2 ") == PileId.tableau(1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *(
            (text, f"{text!r} {NOT_A_MOVE}")
            for text in ["", "t1", "16", "t16", "2c", "w3", "1-6-7", "t1-t6-t7", "f-t1", "t١-t2"]
        ),
        ("t0-t1", "'t0' is not a pile: piles count from 1"),
        ("t1-t2x0", "'t1-t2x0' moves no card: the count must be at least 1"),
        ("t" * 101, f"'{'t' * 60}...' is too long to be a move"),
        (
            "t2-f",
            "'t2-f' does not say which foundation: write t2-f1, "
            "or pass the text to Game.play, which picks one",
        ),
    ],
)
def test_what_is_no_move(text, message):
    with refused(NotationError, message):
        Move.parse(text)


def test_text_at_the_limits_is_read():
    assert Move.parse("draw".ljust(100)) == Move.DRAW
    assert len(Position.parse("f99:".ljust(100_000)).foundations) == 99


@pytest.mark.parametrize("text", ["", "--", " - ", "\u2014", "\ufeff--\n"])
def test_an_empty_pile_is_read_as_the_table_prints_it(text):
    assert Pile.parse(text) == Pile()


def test_a_position_is_written_as_it_is_read():
    position = Position.parse(CLEAN)
    assert str(position) == CLEAN
    assert position.tableau[0] == Pile([Card(5, "C"), Card(11, "S"), Card(10, "H")], 2)
    assert str(Position.parse("redeals: 1\nc2: AS")) == "stock:\nwaste:\nc1:\nc2: AS\nredeals: 1"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.lower(),
        *(f"{CLEAN}\n".replace(":\n", f": {empty}\n") for empty in ("--", "-", "—", "-- # none")),
        CLEAN.upper(),
        f"```text\n{CLEAN}\n```",
        CLEAN.replace("TH", "10♥\ufe0f"),
        *(CLEAN.replace("C ", f"C{gap}") for gap in (",", ", ", "\t", "\u00a0", ";")),
        CLEAN.replace("> <", "><").replace("<JS>", "< JS >"),
        CLEAN.replace(":", " :  "),
        CLEAN.replace("4D 9C", "<4D> <9C>"),
        CLEAN.replace("waste:\n", ""),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n   \t"),
        "# mine\n" + CLEAN.replace("\n", " # AS # KS\n"),
        "\n".join(reversed(CLEAN.splitlines())),
        CLEAN + "\nRedeals : 0",
        *(
            f"{title}\n{CLEAN}"
            for title in (
                "My deal",
                "Spider",
                "Deal 14934",
                "As dealt",
                "Monday's deal:",
                "Spider: as played on Monday",
                "Deal: 14934",
                "Forty Thieves\n=====\nExported 2026-12-25 10:30",
            )
        ),
    ],
)
def test_text_as_people_type_it(text):
    assert Position.parse(text) == Position.parse(CLEAN)


@pytest.mark.parametrize(
    "line",
    [
        *(
            "t3 5C 9S",
            "t3",
            "T3 empty for now",
            "t3; 5C",
            "t3 = 5X 9X",
            "5C 9S",
            "<5C>",
            "5C XX YY",
        ),
        *("tt3: 5C", "tl:", "y3: XX", "3:", "x12a: XX", ": XX", "column 3: 5C XX", "t3: 5X 9X"),
        *("stok: 4X", "Stok:", "wast", "stock 4X 9X", "waste is empty", "redeal: 1", "redeals 1"),
        *("t 3 XX YY ZZ", "col3 <5X> <9X> XX", "stok 4D XX"),
        *('"5C",', "- t3: nothing here"),
    ],
)
def test_a_mistyped_pile_line_is_never_a_title(line):
    with pytest.raises(NotationError, match="^line 1: "):
        Position.parse(f"{line}\nt1: AS")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("t1: AS\n\nt2: 1S", f"line 3: '1S' {NOT_A_CARD}"),
        (
            "t1: AS\r\nMy deal",
            "line 2: 'My deal' has no colon after a pile's name, as in 't1: 9S'; "
            "start a comment with #",
        ),
        ("t1: AS\nx1: 2S", f"line 2: 'x1' {NOT_A_PILE}"),
        ("stock: AS -- 2S", f"line 1: '--' {NOT_A_CARD}"),
        ("t1: AS: 2S", f"line 1: 'AS:' {NOT_A_CARD}"),
        ("t1: AS\nT1: 2S: 3S", "line 2: 'T1' was already given on line 1"),
        ("t1:\nredeals: 1\nredeals: 1", "line 3: 'redeals' was already given on line 2"),
        ("t1: AS <2S>", "line 1: '<2S>' is face down on a face-up card"),
        ("t1: <AS 2S", "line 1: '<' has no partner: write <TH> for face down"),
        ("t1: AS> 2S", "line 1: '>' has no partner: write <TH> for face down"),
        ("waste: <AS> 2S", "line 1: '<AS>' is face down, which the waste cannot hold"),
        ("t1:\nredeals: -1", "line 2: '-1' is not a number of redeals"),
        ("## mine\nt1: ## 9S", "line 2: '##' is no card: name each face-down one, as in <TH>"),
        ("f100:", "line 1: 'f100' is past the last pile, 99"),
        ("t1:\nt4:", "there is no line for t2: write 't2:' if it is empty"),
        ("My deal", "the text has no pile: write a line for each, such as 't1: <5C> 9S'"),
        pytest.param(
            " " * 100_001, "a position's text must be at most 100,000 characters", id="long"
        ),
    ],
)
def test_a_fault_gets_its_line_token_and_cause(text, message):
    with refused(NotationError, message):
        Position.parse(text)


@pytest.mark.parametrize("title", ["Dealt as is", "As dealt"])
def test_the_word_as_in_a_title_is_no_ace_of_spades(title):
    assert Position.parse(f"{title}\nt1: 2C") == Position.parse("t1: 2C")


@pytest.mark.parametrize("line", ["column one:2C:3D", "x1:2C 3D"])
def test_cards_that_touch_a_colon_make_a_line_no_title(line):
    with pytest.raises(NotationError, match="line 1"):
        Position.parse(f"{line}\nt1: 2C")


def test_a_first_line_is_a_shuffle_only_if_it_has_digits_and_nothing_else():
    assert Position.parse("shuffle: 0af\nt1: 2C").shuffle == "0af"
    for title in ("Shuffle: Monday 12", "5DX"):
        assert Position.parse(f"{title}\nt1: 2C") == Position.parse("t1: 2C")


def test_a_wrong_shuffle_is_quoted():
    with pytest.raises(NotationError, match="'xyz' is no shuffle: write up to 64 of 0-9 and a-f"):
        Position.parse("t1: 2C\nshuffle: xyz")
