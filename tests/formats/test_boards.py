import random
import re
from types import SimpleNamespace

import attrs
import pytest
from formats.solutions import DEAL_617, by_rows
from more_games import FreeCell
from support import ALL_KEYS, outside_folder, refused, run, table

from patience_rules import (
    DealError,
    FormatError,
    Game,
    NotationError,
    Pile,
    Position,
    Variant,
    from_solvitaire,
    load_position,
    to_board,
    to_solvitaire,
)

BOARD = """\
Foundations: C-0 D-0 H-6 S-0
Freecells: - - KH 2D
: TC 6C AD 7C 3C QS QD JS
:
: 9H 8S 7D
: 8C AS 4C
: 9S 5C 6S 3S 7H 6D 5S 4D
: 8H AC KS KC 7S QH JC TD 9C 8D
: JD 2C KD QC JH TS 9D
: TH 5D 4S 3D 2S
"""
COLUMNS = [line[1:] for line in BOARD.splitlines()[2:]]
POSITION = table(
    "freecell", *COLUMNS, foundations=["", "", run("H", "A", "6")], cells=["", "", "KH", "2D"]
)
BARE = re.sub(r"(?m)^: ?", "", BOARD)
ROWS = by_rows(DEAL_617.start)
AS_PEOPLE_SAVE = {
    "as it is": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "a title": lambda text: f"FreeCell: Game #617, with AS deep\n=====\n\n{text}",
    "blank lines": lambda text: f"\n \n{text}\n\t\n\n",
    "no last newline": str.rstrip,
    "double spacing": lambda text: re.sub(r"(?m)(?<=\S)$", "\n", text),
    "lower case": str.lower,
    "10": lambda text: re.sub(r"\bT(?=[CDHS])", "10", text),
    "1": lambda text: re.sub(r"\bA(?=[CDHS])", "1", text),
    "signs": lambda text: re.sub(r"H\b", "♥\ufe0f", text),
    "commas": lambda text: re.sub(r"(?<=[CDHS]) ", ", ", text),
    "tabs": lambda text: text.replace(" ", "\t"),
    "a chat": lambda text: f"```\n{text}```\n# from a chat",
    "indented": lambda text: re.sub(r"(?m)^", "    ", text),
    "quoted CSV": lambda text: "".join(
        ",".join(f'"{word}"' for word in line.split()) + "\r\n" for line in text.splitlines()
    ),
    "quoted lines": lambda text: re.sub(r"(?m)^.+", r'"\g<0>"', text),
    "Markdown": lambda text: (
        "| A | B |\n|:--|---:|\n"
        + "".join(f"| {' | '.join(line.split())} |\n" for line in text.splitlines())
    ),
}


@pytest.fixture
def read(tmp_path):
    def read(variant, text):
        (tmp_path / "board").write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_position(variant, tmp_path / "board")

    return read


def test_a_board_is_written_and_read(read):
    assert to_board(POSITION) == BOARD
    assert read("freecell", BOARD) == read("freecell", BARE) == read(FreeCell(), BOARD) == POSITION


@pytest.mark.parametrize("key", ["freecell", "klondike-draw-3", "simple-simon"])
def test_the_sample_boards(key):
    board = outside_folder("PATIENCE_SAMPLES") / f"{key}.board"
    position = Position.parse(board.with_suffix(".txt").read_text())
    assert (load_position(key, board), to_board(position)) == (position, board.read_text())


@pytest.mark.parametrize("saved", AS_PEOPLE_SAVE.values(), ids=AS_PEOPLE_SAVE)
def test_a_board_reads_the_same_however_it_is_saved(read, saved):
    klondike = Game.new("klondike", seed=1).start
    assert read("freecell", saved(BOARD)) == POSITION
    assert read("freecell", saved(ROWS)) == DEAL_617.start
    assert read("klondike", saved(to_board(klondike))) == klondike


@pytest.mark.parametrize(
    "head",
    [
        "Founds: H-6\nFC: - - KH 2D",
        "Freecells: -- \u2013 KH 2D - -\nFoundations: S-0 6H",
        "Foundations: H-6 C-0 D-0 S-0 \nFreecells:          KH  2D",
    ],
)
def test_the_lines_above_the_columns(read, head):
    assert read("freecell", "\n".join([head, *BOARD.splitlines()[2:]])) == POSITION


def test_the_talon_has_its_next_card_first():
    game = Game.new("klondike", seed=1)
    assert to_board(game.start).startswith(f"Talon: {game.play('draw').position.waste.top} ")


def test_cards_that_start_up_may_be_left_out(read):
    start = Game.new("beleaguered-castle", seed=1).start
    assert read("beleaguered-castle", to_board(start).partition("\n")[2]) == start


@pytest.mark.parametrize(
    ("key", "foundations", "line"),
    [
        ("simple-simon", [run("S", "K", "A"), run("D", "K", "A")], "S-K D-K"),
        ("spider-1", [run("S", "K", "A")] * 3, "S-K S-K S-K"),
        ("maria", ["", "AC", run("D", "A", "T"), "AD"], "C-0 C-A D-T D-A H-0 H-0 S-0 S-0"),
    ],
)
def test_finished_runs_and_two_decks(read, key, foundations, line):
    position = table(key, foundations=foundations)
    rest = list(Game.new(key, seed=1).start.cards)
    for card in position.cards:
        rest.remove(card)
    position = attrs.evolve(position, tableau=[Pile(rest), *position.tableau[1:]])
    assert to_board(position).startswith(f"Foundations: {line}\n")
    assert read(key, to_board(position)) == position


def as_a_board_has_it(position, write):
    """A board does not give the order of the cards under the top of a game's only foundation."""
    if write is not to_board or len(position.foundations) != 1:
        return position
    cards = position.foundations[0].cards
    return attrs.evolve(position, foundations=[Pile([*sorted(cards[:-1], key=str), *cards[-1:]])])


@pytest.mark.parametrize("key", ALL_KEYS)
def test_every_game_comes_back_whole_or_is_refused(read, key):
    game, chance = Game.new(key, seed=1), random.Random(1)
    for step in range(31):
        if step % 10 == 0:
            for write in (to_board, lambda position: to_solvitaire(position, variant=key)):
                try:
                    text = write(game.position)
                except FormatError as error:
                    text = str(game.position) if "cannot hold" in str(error) else ""
                assert as_a_board_has_it(read(key, text), write) == as_a_board_has_it(
                    game.position, write
                )
        if moves := game.legal_moves():
            # To the first foundation that fits, since Solvitaire's files do not say which.
            up = [f"{move.source}-f" for move in moves if move.target.kind == "foundation"]
            game = game.play(chance.choice(up or moves))


@pytest.mark.parametrize(
    ("piles", "what"),
    [
        ("waste: AC", "cards in the waste"),
        ("r1: AC", "cards in a reserve"),
        ("t1:\nredeals: 1", "redeals that are used"),
        ("c1: AC 2C", "a cell with several cards"),
        ("f2: 5H", r"a foundation that is not one suit from the ace up \(foundation 2 has 5H\)"),
        ("f2: AH 2C", "a foundation that is not one suit"),
    ],
)
def test_what_a_board_cannot_hold_is_refused(piles, what):
    with pytest.raises(FormatError, match=f"^board text cannot hold {what}"):
        to_board(Position.parse(piles))


@pytest.mark.parametrize(
    ("old", "new", "kind", "cause"),
    [
        ("8S", "8X", NotationError, "line 5: '8X' is not a card"),
        ("8S", "<8S>", NotationError, "line 5: '<8S>' is face down on a face-up card"),
        ("8S", "8H", DealError, "missing 8S; extra 8H"),
        ("KH", "<KH>", NotationError, "line 2: '<KH>' is not a card"),
        ("- - KH", "- - - KH", DealError, "has 4 cells, not 5"),
        ("H-6", "H-14", NotationError, "line 1: 'H-14' is not a foundation"),
        ("C-0", "H-0", FormatError, "line 1: 'H-6' is one foundation of hearts too many"),
        ("Freecells", "Cells", NotationError, "line 2: 'Cells' is not Foundations, Freecells or"),
        (
            "Freecells",
            "Talon: KH\nFC",
            FormatError,
            "line 2: there is a talon, but freecell has no",
        ),
        ("3D 2S\n", f"3D 2S\n{BOARD}", NotationError, "line 11: Foundations was already given"),
        ("\n:\n", "\n", FormatError, "has 8 columns, but the board has 7: write a lone colon"),
        ("\n:\n", "\n\n\n", FormatError, "any blank line could be an empty one"),
        ("\n:\n", "\n:\n:\n", FormatError, "has 8 columns, but the board has 9$"),
        ("8S", "8S" + " " * 100_000, NotationError, "at most 100,000 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_board_is_refused(read, old, new, kind, cause):
    with pytest.raises(kind, match=cause):
        read("freecell", BOARD.replace(old, new))


@pytest.mark.parametrize(
    ("key", "line", "cause"),
    [
        ("penguin", "H-2 H-0", "too many"),
        ("simple-simon", "H-2", "'H-2' means AH 2H, which no foundation of simple-simon holds"),
        ("golf", "H-2", "golf has one foundation: give its card"),
    ],
)
def test_a_foundation_that_the_game_does_not_have(read, key, line, cause):
    with pytest.raises(FormatError, match=cause):
        read(key, f"Foundations: {line}")


def test_a_fault_in_a_row_is_named(read):
    with pytest.raises(NotationError, match="line 1: '5X' is not a card"):
        read("freecell", ROWS.replace("5C", "5X"))
    with pytest.raises(FormatError, match="lines of 8, 8, 8, 8, 8, 8, 4 cards, not 7, 8, 8"):
        read("freecell", ROWS.replace("5C ", ""))


def test_a_first_line_with_a_typo_is_no_title(read):
    with pytest.raises(NotationError, match="line 1: '7X' is not a card"):
        read("yukon", "7X\n<4C> KH")
    with pytest.raises(NotationError, match="line 1: 't1 7C 8C' has no colon"):
        read("yukon", "t1 7C 8C")


def test_lines_that_could_be_rows_or_columns_are_refused(read):
    with pytest.raises(FormatError, match="could be the columns of freecell or its rows.*blank"):
        read("freecell", ROWS.replace("\n", "\n\n", 1))
    square = Game.new("double-freecell", seed=1).start
    assert read("double-freecell", to_board(square)) == square
    with pytest.raises(FormatError, match="its rows: .* that starts with a colon$"):
        read("double-freecell", re.sub(r"(?m)^: ", "", to_board(square)))


def test_solvitaire_keeps_a_reserve_as_one_list_and_a_lone_foundation_as_its_hole():
    text = '{"tableau piles": [], "reserve": ["2C", "10H", "KS"]}'
    for key, piles in {
        "canfield": ["<2C> <TH> KS"],
        "superior-canfield": ["2C TH KS"],
        "king-albert": ["2C", "TH", "KS", "", "", "", ""],
    }.items():
        position = from_solvitaire(key, text)
        assert [*map(str, position.reserves)] == piles
        assert '"reserve": ["2C", "10H", "KS"]' in to_solvitaire(position)
    golf = from_solvitaire("golf", '{"tableau piles": [], "hole": "10D"}')
    assert golf.foundations == (Pile.parse("TD"),)
    assert to_solvitaire(golf).endswith('"waste": [],\n  "hole": "10D"\n}\n')
    assert str(from_solvitaire("black-hole", '{"tableau piles": []}').foundations[0]) == "AS"


@pytest.mark.parametrize(
    ("key", "piles"),
    [
        ("the-spark", "r1: AC 2C\nr2: 3C"),
        ("freecell", "c1: AC 2C"),
        ("canfield", "r1: <AC> 2C 3C"),
        ("golf", "f1: 5H 4H"),
        (None, "f1: 5H 4C"),
    ],
)
def test_reserves_and_holes_that_solvitaire_cannot_hold(key, piles):
    with pytest.raises(FormatError, match="cannot hold"):
        to_solvitaire(Position.parse(piles), variant=key)


@pytest.mark.parametrize(
    ("key", "members", "cause"),
    [
        ("golf", '"hole": ["AS", "2S"]', "hole: it is one card, not 2"),
        (
            "golf",
            '"hole": "AS", "foundations": ["2S"]',
            'hole: the same pile is given in "foundations"',
        ),
        (
            "the-spark",
            '"reserve": ["AS", "2S", "3S"]',
            "reserve: the list has a card for each reserve, and the-spark has 2, not 3",
        ),
    ],
)
def test_a_bad_reserve_or_hole_is_refused(key, members, cause):
    with refused(FormatError, cause):
        from_solvitaire(key, f'{{"tableau piles": [], {members}}}')


def test_a_variant_that_only_fits_the_protocol_has_its_foundations_in_the_order_of_the_suits(read):
    rules = FreeCell()
    members = {name: getattr(rules, name) for name in vars(Variant) if not name.startswith("_")}
    assert read(SimpleNamespace(**members), BOARD) == POSITION


@pytest.mark.parametrize(
    "form", ["{}: ", "{}. ", "{}) ", "{} ", "{},", "Column {}: ", "col {}\t", "| {} | "]
)
@pytest.mark.parametrize("first", [0, 1])
def test_numbered_columns(read, form, first):
    lines = [form.format(at) + cards for at, cards in enumerate(COLUMNS, start=first)]
    assert read("freecell", "\n".join(["Deal 7", *BOARD.splitlines()[:2], *lines])) == POSITION
    lines[2], lines[3] = lines[3], lines[2]
    with pytest.raises(NotationError, match=f"line 3: .* this one should have {first + 2}$"):
        read("freecell", "\n".join(lines))


def test_numbered_rows(read):
    def numbered(form):
        return "\n".join(form.format(*each) for each in enumerate(ROWS.splitlines(), start=1))

    for form in ("{}. {}", "Row {}: {}", "{},{}"):
        assert read("freecell", numbered(form)) == DEAL_617.start
    with pytest.raises(FormatError, match="If these are rows, take off what marks them"):
        read("freecell", numbered("{}: {}"))


def test_an_empty_field_is_an_empty_cell(read):
    head = "Foundations,H-6,,,\nFreecells,,,KH,2D\n"
    assert read("freecell", head + BOARD.split("\n", 2)[2]) == POSITION


@pytest.mark.parametrize("write", [to_board, to_solvitaire])
def test_a_shuffle_is_not_dropped_in_silence(write):
    with pytest.raises(FormatError, match="cannot hold how the redeals are shuffled"):
        write(Game.new("la-belle-lucie", seed=1).position)


def test_a_forgotten_card_is_not_taken_for_one_of_a_removed_pair(read):
    game = Game.new("fourteen", seed=1)
    game = game.play(game.legal_moves()[0])
    board, forgotten = to_board(game.position), game.position.tableau[-1].cards[0]
    assert read("fourteen", board) == game.position
    with pytest.raises(DealError, match=f"missing .*{forgotten}"):
        read("fourteen", board.replace(f"{forgotten} ", ""))
