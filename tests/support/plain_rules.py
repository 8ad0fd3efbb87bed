"""The rules said again, slowly and plainly, on lists of text. It uses none of the library.

Each game is a row of tests/data/games.txt, whose words are explained where they are read.
"""

import re
from functools import cache
from pathlib import Path

RANKS = "A23456789TJQK"
HEADINGS, *ROWS = (
    line.split(" | ")
    for line in (Path(__file__).parents[1] / "data" / "games.txt").read_text().splitlines()
)
GAMES = {row[0]: dict(zip(HEADINGS, row, strict=True)) for row in ROWS}
EASEMENTS = {"alternate-colors": {"building": "down alt"}, "move-runs": {"groups": "runs"}}


@cache
def rules_of(key):
    name, *options = key.split("+")
    row = dict(GAMES[name])
    for option in options:
        row |= EASEMENTS.get(option, {})
    return {
        heading: text.replace(",", "").replace(";", "").split() for heading, text in row.items()
    }


def read(position):
    """Each pile by its name, as a list of cards; a face-down card keeps its brackets."""
    lines = (line.partition(":") for line in str(position).splitlines())
    piles = {
        {"stock": "s", "waste": "w"}.get(name, name): cards.split() for name, _, cards in lines
    }
    return {"redeals": ["0"]} | piles


def names(piles, letter):
    return names_among(tuple(piles), letter)


@cache
def names_among(all_names, letter):
    return [name for name in all_names if re.fullmatch(rf"{letter}\d+", name)]


def rise(card, onto):
    return RANKS.index(card[0]) - RANKS.index(onto[0])


def suits_fit(word, card, onto):
    same_colour = (card[1] in "DH") == (onto[1] in "DH")
    return {
        "suit": card[1] == onto[1],
        "colour": same_colour,
        "alt": not same_colour,
        "other": card[1] != onto[1],
        "any": True,
        "cycle": onto[1] + card[1] in "SHCDS",
    }[word]


@cache
def follows(direction, suits, card, onto, wraps):
    steps = {"down": [-1], "up": [1], "both": [-1, 1], "lower": range(-12, 0)}[direction]
    steps = [*steps, *(-12 * step for step in steps if wraps)]
    return rise(card, onto) in steps and suits_fit(suits, card, onto)


def builds(rules, card, onto):
    words = rules["building"]
    if words == ["none"] or onto[0] == "<":
        return False
    return ("equal" in words and card[0] == onto[0]) or follows(
        *words[:2], card, onto, "wrap" in words
    )


def moves_as_one(rules, cards, column):
    words, pairs = rules["groups"], list(zip(cards[1:], cards, strict=False))
    if not pairs or words[0] == "any" or ("sets" in words and len({c[0] for c in cards}) == 1):
        return True
    if words[0] == "runs" or ("whole" in words and cards == column):
        return all(builds(rules, *pair) for pair in pairs)
    wraps = "wrap" in rules["building"]
    return "runs" in words and all(follows("down", words[0], *pair, wraps) for pair in pairs)


def has_room(rules, piles, count, target):
    words = rules["groups"]
    if "only" in words:
        return count == 1 or not piles[target]
    free = sum(not piles[name] for name in names(piles, "c"))
    spaces = sum(not piles[name] for name in names(piles, "t") if name != target)
    return "limit" not in words or count <= (free + 1) * int(words[-1]) ** spaces


def base(piles):
    return next(piles[name][0] for name in names(piles, "f") if piles[name])


def fills(rules, piles, source, card):
    word = rules["spaces"][0]
    if word == "below":
        return rise(card, base(piles)) % 13 == 12
    return word in ("any", card[0]) or (word == "waste" and source == "w")


def goes_up(rules, piles, name, card):
    words, pile, index = rules["foundations"], piles[name], int(name[1:]) - 1
    if words[0] == "runs":
        return False
    if words[0] == "single":
        return not pile or follows("both", "any", card, pile[-1], "wrap" in words)
    count = len(names(piles, "f")) - ("kings" in words)
    if "kings" in words and (card[0] == "K" or index == count):
        return card[0] == "K" and index == count
    if words[3:5] == ["+", "K"] and index % 2:
        words = words[4:]
    own_suit = card[1] == "CDHS"[index * 4 // count]
    if words[1] == "7":
        return own_suit and card[0] == "A789TJQK-"[len(pile)]
    if not pile:
        return own_suit and card[0] == (base(piles)[0] if words[0] == "base" else words[0])
    return len(pile) < 13 * (1 + ("twice" in words)) and follows(*words[1:3], card, pile[-1], True)


def may_draw(rules, piles):
    words = rules["stock"]
    if words[0] == "refills":
        return False
    if piles["s"]:
        return words[1:3] != ["no", "spaces"] or all(piles[name] for name in names(piles, "t"))
    if words[0] != "waste" or not piles["w"]:
        return False
    return words[3] == "no" or int(piles["redeals"][0]) + 1 < int(words[3])


def is_won(rules, piles):
    goal = rules["goal"]
    columns = [piles[name] for name in names(piles, "t") if piles[name]]
    others = any(piles[name] for name in ["s", "w", *names(piles, "[cr]")])
    if goal[0] == "13s":
        order = RANKS if goal[1] == "up" else RANKS[::-1]
        return not others and all(c == [rank + c[0][1] for rank in order] for c in columns)
    return not columns and (goal == ["clear"] or not others)


def legal_moves(key, piles):
    rules = rules_of(key)
    if is_won(rules, piles):
        return set()
    moves = {"draw"} if may_draw(rules, piles) else set()
    columns, foundations, cells = (names(piles, letter) for letter in "tfc")
    for source in ["w", *names(piles, "[tcrf]" if rules["back"] == ["yes"] else "[tcr]")]:
        for count in range(1, len(piles[source]) + 1 if source[0] == "t" else 2):
            cards = piles[source][-count:]
            if not cards or cards[0][0] == "<":
                break
            if not moves_as_one(rules, cards, piles[source]):
                continue
            card = cards[0]
            targets = [
                name
                for name in columns
                if (
                    builds(rules, card, piles[name][-1])
                    if piles[name]
                    else fills(rules, piles, source, card)
                )
                and has_room(rules, piles, count, name)
            ]
            if count == 1:
                targets += [name for name in cells if not piles[name]]
            if count == 1 and source[0] != "f":
                targets += [name for name in foundations if goes_up(rules, piles, name, card)]
            times = f"x{count}" if count > 1 else ""
            moves |= {f"{source}-{target}{times}" for target in targets if target != source}
    return moves


def draw(rules, piles):
    words, columns = rules["stock"], names(piles, "t")
    if not piles["s"]:
        piles["s"], piles["w"] = piles["w"][::-1], []
        piles["redeals"] = [str(int(piles["redeals"][0]) + (words[3] != "no"))]
        return
    if words[0] == "waste":
        targets = ["w"] * int(words[2])
    elif words[0] == "to":
        targets = ["f1"] if words[1] == "foundation" else names(piles, "r") * int(words[2][1:])
    elif "skips" in words:
        targets = [name for name in columns if piles[name]] or ["t1"]
    elif "centred" in words:
        targets = columns[max(0, len(columns) - len(piles["s"])) // 2 :]
    else:
        targets = columns * (int(words[0]) if "rows" in words else 1)
    for name in targets[: len(piles["s"])]:
        piles[name].append(piles["s"].pop())


def after(key, piles, move):
    rules, piles = rules_of(key), {name: list(cards) for name, cards in piles.items()}
    if move == "draw":
        draw(rules, piles)
    else:
        route, _, count = move.partition("x")
        source, target = route.split("-")
        count = int(count or 1)
        piles[target] += piles[source][-count:]
        del piles[source][-count:]
    while any(step(rules, piles) for step in (refill, finish_a_run, turn_a_card)):
        pass
    return piles


def refill(rules, piles):
    words = rules["refill"]
    for column in (piles[name] for name in names(piles, "t") if not piles[name]):
        if words[0] == "waste" and piles["s"] and not piles["w"]:
            draw(rules, piles)
        source = piles.get({"waste": "w", "reserve": "r1", "-": None}.get(words[0], "s"), [])
        for _ in range(int(words[0]) if words[0].isdigit() else 1):
            if source and source[-1][0] != "<":
                column.append(source.pop())
        if column:
            return True
    if "keeps" in words and piles["s"] and not piles["w"]:
        draw(rules, piles)
        return True
    return False


def finish_a_run(rules, piles):
    words = rules["foundations"]
    for name in names(piles, "t") if words[0] == "runs" else []:
        run = piles[name][-13:]
        pairs = zip(run[1:], run, strict=False)
        if len(run) < 13 or run[0][0] == "<":
            continue
        if all(follows("down", words[1], *pair, "wrap" in words) for pair in pairs):
            free = next(name for name in names(piles, "f") if not piles[name])
            piles[free], piles[name] = run, piles[name][:-13]
            return True
    return False


def turn_a_card(rules, piles):
    for name in [*names(piles, "t"), *names(piles, "r")]:
        if piles[name] and piles[name][-1][0] == "<":
            piles[name][-1] = piles[name][-1].strip("<>")
            return True
    return False
