"""The games of other shapes, said again as plainly as in `plain_rules`, and with its lists of text.

`plain(key)` gives the rules of any game. Cards that have left play lie on f1, in the order they
left.
"""

from hashlib import sha256

from support import plain_rules
from support.plain_rules import RANKS, names, rise

PYRAMID = {
    place: (place + row, place + row + 1)
    for row in range(1, 7)
    for place in range(row * (row - 1) // 2 + 1, row * (row + 1) // 2 + 1)
}
PEAKS = {
    1: (4, 5),
    2: (6, 7),
    3: (8, 9),
    4: (10, 11),
    5: (11, 12),
    6: (13, 14),
    7: (14, 15),
    8: (16, 17),
    9: (17, 18),
    **{place: (place + 9, place + 10) for place in range(10, 19)},
}
BY_STEPS = ["A23456789TJQK", "2468TQA3579JK", "369Q258JA47TK", "48Q37J26TA59K"]
# For each foundation, its ranks and its suit, if it has one.
SERIES = {
    "calculation": [(ranks, None) for ranks in BY_STEPS],
    "betsy-ross": [(ranks[1:], None) for ranks in BY_STEPS] + [(rank, None) for rank in "A234"],
    "napoleons-tomb": [("789TJQK", None)] * 4 + [("65432A" * 4, None)],
    "grandfathers-clock": [
        *[("2345", "S"), ("3456", "H"), ("4567", "C"), ("5678", "D"), ("6789", "S")],
        *[("789T", "H"), ("89TJ", "C"), ("9TJQ", "D"), ("TJQKA", "S"), ("JQKA2", "H")],
        *[("QKA23", "C"), ("KA234", "D")],
    ],
    "sultan": [
        ({1: RANKS[:12], 4: "K"}.get(at, "K" + RANKS[:12]), suit)
        for at, suit in enumerate("CHCDHDSHS")
    ],
}


def value(card):
    return RANKS.index(card[0]) + 1


def number(name):
    return int(name[1:])


def shuffled(piles, things):
    prefix = f"{piles['shuffle'][0]}:{int(piles['redeals'][0]) + 1}"
    keys = [sha256(f"{prefix}:{at}".encode()).digest() for at in range(len(things))]
    return [thing for _, thing in sorted(zip(keys, things, strict=True))]


class ByItsRow:
    """A game that its row of the table says all about."""

    def __init__(self, key):
        self.key, self.rules = key, plain_rules.rules_of(key)

    def legal_moves(self, piles):
        return plain_rules.legal_moves(self.key, piles)

    def after(self, piles, move):
        return plain_rules.after(self.key, piles, move)

    def is_won(self, piles):
        return plain_rules.is_won(self.rules, piles)

    def outcome(self, piles):
        return "won" if self.is_won(piles) else "playing" if self.legal_moves(piles) else "lost"


class OneAtATime(ByItsRow):
    """A game in which one free card moves at a time."""

    def covers(self, name):
        shape = {"pyramid": PYRAMID, "peaks": PEAKS}.get(self.rules["columns"][-1], {})
        return [f"t{over}" for over in shape.get(number(name), ())] if name[0] == "t" else []

    def is_covered(self, piles, name):
        return any(piles[over] for over in self.covers(name))

    def free(self, piles):
        places = ["w", *names(piles, "[tcr]")]
        tops = {name: piles[name][-1] for name in places if piles[name]}
        return {n: c for n, c in tops.items() if c[0] != "<" and not self.is_covered(piles, n)}

    def legal_moves(self, piles):
        if self.is_won(piles):
            return set()
        free = self.free(piles)
        moves = {
            f"{source}-{target}"
            for source in free
            for target in ["w", *names(piles, "[tcrf]")]
            if source != target and self.allows(piles, free, source, target)
        }
        return moves | ({"draw"} if self.may_draw(piles) else set())

    def allows(self, piles, free, source, target):
        card, pile = free[source], piles[target]
        if target[0] == "f":
            return self.goes_up(piles, target, card)
        if target[0] == "c":
            return not pile
        if target[0] != "t" or ("three" in self.rules["columns"] and len(pile) == 3):
            return False
        if not pile:
            return plain_rules.fills(self.rules, piles, source, card)
        takes_anything = self.rules["building"] == ["anything"]
        return takes_anything or plain_rules.builds(self.rules, card, pile[-1])

    def goes_up(self, piles, name, card):
        if self.key not in SERIES:
            return plain_rules.goes_up(self.rules, piles, name, card)
        ranks, suit = SERIES[self.key][number(name) - 1]
        return ranks[len(piles[name]) :][:1] == card[0] and suit in (None, card[1])

    def may_draw(self, piles):
        words = self.rules["stock"]
        if words[0] != "hand":
            return plain_rules.may_draw(self.rules, piles)
        if words[1] == "no":
            return False
        return bool(piles["r1"] or (piles["w"] and int(piles["redeals"][0]) + 1 < int(words[1])))

    def after(self, piles, move):
        piles = {name: list(cards) for name, cards in piles.items()}
        if move == "draw":
            self.draw(piles)
        else:
            self.move(piles, *move.split("-"))
        self.settle(piles)
        return piles

    def move(self, piles, source, target):
        piles[target].append(piles[source].pop())

    def draw(self, piles):
        if self.rules["stock"][0] != "hand":
            plain_rules.draw(self.rules, piles)
        elif piles["r1"]:
            piles["w"].append(piles["r1"].pop())
        else:
            piles["s"], piles["w"] = piles["w"][::-1], []
            piles["redeals"] = [str(int(piles["redeals"][0]) + 1)]

    def settle(self, piles):
        if self.rules["stock"][0] == "hand" and piles["s"] and not piles["r1"]:
            piles["r1"].append(piles["s"].pop())
        for name in names(piles, "t"):
            if piles[name] and not self.is_covered(piles, name):
                piles[name][-1] = piles[name][-1].strip("<>")


class Pairing(OneAtATime):
    def allows(self, piles, free, source, target):
        card, match = free[source], self.rules["foundations"][1]
        if target == "f1":
            return match == "13" and card[0] == "K"
        if target not in free:
            return self.rules["spaces"] == ["any"] and source[0] == target[0] == "t"
        other = free[target]
        return card[0] == other[0] if match == "rank" else value(card) + value(other) == int(match)

    def move(self, piles, source, target):
        if target != "f1" and piles[target]:
            piles["f1"] += [piles[source].pop(), piles[target].pop()]
        else:
            super().move(piles, source, target)


class Baroness(Pairing):
    def draw(self, piles):
        for name in [*names(piles, "t"), *["r1", "r2"] * (len(piles["s"]) == 7)]:
            piles[name].append(piles["s"].pop())


class MonteCarlo(Pairing):
    def allows(self, piles, free, source, target):
        if target not in free:
            return False
        (row, file), (other_row, other_file) = (divmod(number(n) - 1, 5) for n in (source, target))
        touches = abs(row - other_row) <= 1 and abs(file - other_file) <= 1
        return touches and super().allows(piles, free, source, target)

    def may_draw(self, piles):
        return self.after(piles, "draw") != piles

    def draw(self, piles):
        places = names(piles, "t")
        by_files = "files" in self.rules["stock"]
        for line in [places[file::5] for file in range(5)] if by_files else [places]:
            cards = [card for name in line for card in piles[name]]
            for at, name in enumerate(line):
                piles[name] = cards[at : at + 1]
        for name in places:
            if piles["s"] and not piles[name]:
                piles[name].append(piles["s"].pop())


class AcesUp(OneAtATime):
    def allows(self, piles, free, source, target):
        if target != "f1":
            return super().allows(piles, free, source, target)
        card, order = free[source], "23456789TJQKA"
        higher = [rank + card[1] for rank in order[order.index(card[0]) + 1 :]]
        return any(other in higher for other in free.values())

    def is_won(self, piles):
        columns = [[card[0] for card in piles[name]] for name in names(piles, "t")]
        return len(piles["f1"]) == 48 and columns == [["A"]] * 4


class Accordion(OneAtATime):
    def allows(self, piles, free, source, target):
        if target not in free or number(source) - number(target) not in (1, 3):
            return False
        return free[source][0] == free[target][0] or free[source][1] == free[target][1]

    def move(self, piles, source, target):
        piles["f1"].append(piles[target].pop())
        super().move(piles, source, target)
        cards = [card for name in names(piles, "t") for card in piles[name]]
        for at, name in enumerate(names(piles, "t")):
            piles[name] = cards[at : at + 1]

    def is_won(self, piles):
        return len(self.free(piles)) == 1


def has_a_redeal(rules, piles):
    return rules["stock"][1] == "no" or int(piles["redeals"][0]) < int(rules["stock"][1])


class Redealt(ByItsRow):
    def legal_moves(self, piles):
        may_draw = has_a_redeal(self.rules, piles) and not self.is_won(piles)
        return super().legal_moves(piles) | ({"draw"} if may_draw else set())

    def after(self, piles, move):
        if move != "draw":
            return super().after(piles, move)
        words, columns = self.rules["stock"], [piles[name] for name in names(piles, "t")]
        if words[-1] == "rotated":
            columns = [column[1:] + column[:1] for column in columns]
        elif words[-1] == "fours":
            cards = [card for column in columns for card in column[::-1]]
            columns = [cards[4 * at :][:4][::-1] for at in range(len(columns))]
        else:
            cards = shuffled(piles, [card for column in columns for card in column])
            columns = [cards[3 * at :][:3] for at in range(len(columns))]
        used = [str(int(piles["redeals"][0]) + (words[1] != "no"))]
        return piles | dict(zip(names(piles, "t"), columns, strict=True)) | {"redeals": used}


class Gaps(OneAtATime):
    def rows(self, piles):
        places = names(piles, "t")
        width = len(places) // 4
        return [places[width * row :][:width] for row in range(4)]

    def allows(self, piles, free, source, target):
        if target[0] != "t" or piles[target]:
            return False
        card = free[source]
        if (number(target) - 1) % (len(names(piles, "t")) // 4) == 0:
            return card[0] == "2"
        left = free.get(f"t{number(target) - 1}")
        return left is not None and left[1] == card[1] and rise(card, left) == 1

    def may_draw(self, piles):
        return has_a_redeal(self.rules, piles)

    def open_places(self, piles, row):
        """Those after the row's good beginning."""
        ranks, suit = RANKS[RANKS.index(self.rules["goal"][-1]) :], "".join(piles[row[0]])[1:]
        is_good = [piles[name] == [rank + suit] for name, rank in zip(row, ranks, strict=False)]
        return row[[*is_good, False].index(False) :]

    def draw(self, piles):
        rows = [self.open_places(piles, row) for row in self.rows(piles)]
        held = [piles[name] for row in rows for name in row]
        if "gaps" not in self.rules["stock"]:
            held = [cards for cards in held if cards]
            piles.update({row.pop(0): [] for row in rows})
        filled = [name for row in rows for name in row]
        piles.update(zip(filled, shuffled(piles, held), strict=True))
        piles["redeals"] = [str(int(piles["redeals"][0]) + 1)]

    def is_won(self, piles):
        return all(len(self.open_places(piles, row)) == 1 for row in self.rows(piles))


class SirTommy(OneAtATime):
    def allows(self, piles, free, source, target):
        return not source[0] == target[0] == "t" and super().allows(piles, free, source, target)

    def may_draw(self, piles):
        return bool(piles["s"] and not piles["w"])


class Strategy(OneAtATime):
    def allows(self, piles, free, source, target):
        if piles["r1"] or piles["s"]:
            return source == "r1" and target[0] == "t"
        return target[0] == "f" and self.goes_up(piles, target, free[source])


class NapoleonsTomb(OneAtATime):
    def allows(self, piles, free, source, target):
        return not source[0] == target[0] == "c" and super().allows(piles, free, source, target)


class Osmosis(OneAtATime):
    def goes_up(self, piles, name, card):
        if not piles[name]:
            first_empty = next(each for each in names(piles, "f") if not piles[each])
            return name == first_empty and card[0] == piles["f1"][0][0]
        before = RANKS if name == "f1" else [each[0] for each in piles[f"f{number(name) - 1}"]]
        return card[1] == piles[name][0][1] and card[0] in before


class Duchess(ByItsRow):
    def legal_moves(self, piles):
        reserves = [name for name in names(piles, "r") if piles[name]]
        if not any(piles[name] for name in names(piles, "f")):
            up = {f"{name}-f{'CDHS'.index(piles[name][-1][1]) + 1}" for name in reserves}
            return up | {
                f"{name}-{column}"
                for name in reserves
                for column in names(piles, "t")
                if plain_rules.builds(self.rules, piles[name][-1], piles[column][-1])
            }
        moves = set()
        for move in super().legal_moves(piles):
            route, _, count = move.partition("x")
            source, _, target = route.partition("-")
            is_a_part = source[0] == target[:1] == "t" and int(count or 1) < len(piles[source])
            is_early = source == "w" and target[0] == "t" and not piles[target] and reserves
            if not (is_a_part or is_early):
                moves.add(move)
        return moves


class EagleWing(OneAtATime):
    def settle(self, piles):
        reserve = piles["r1"]
        for name in names(piles, "t"):
            if reserve and not piles[name]:
                piles[name].append(reserve.pop().strip("<>"))
        if len(reserve) == 1:
            reserve[0] = reserve[0].strip("<>")


class Clock(OneAtATime):
    def allows(self, piles, free, source, target):
        return source == "r1" and target == f"t{value(free[source])}"

    def move(self, piles, source, target):
        card = piles["r1"].pop()
        while True:
            pile = piles[f"t{value(card)}"]
            pile.append(card)
            if not (face_down := sum(each[0] == "<" for each in pile)):
                return
            card = pile.pop(face_down - 1).strip("<>")
            if card[0] != "K":
                piles["r1"].append(card)
                return

    def settle(self, piles):
        """No card turns up by itself."""

    def is_won(self, piles):
        cards = (card for name in names(piles, "t") for card in piles[name])
        return not piles["r1"] and all(card[0] != "<" for card in cards)


KINDS = {
    key: kind
    for kind, keys in {
        ByItsRow: "fan scotch-patience bristol auld-lang-syne",
        OneAtATime: "escalator elevator tri-peaks shamrocks betsy-ross grandfathers-clock sultan",
        Pairing: "pyramid relaxed-pyramid giza king-tut fourteen nestor",
        Baroness: "baroness",
        MonteCarlo: "monte-carlo weddings",
        AcesUp: "aces-up",
        Accordion: "accordion",
        Redealt: "la-belle-lucie super-flower-garden trefoil cruel perseverance crescent",
        Gaps: "montana spaces blue-moon red-moon",
        SirTommy: "sir-tommy calculation",
        Strategy: "strategy",
        NapoleonsTomb: "napoleons-tomb",
        Osmosis: "osmosis peek",
        Duchess: "duchess",
        EagleWing: "eagle-wing",
        Clock: "clock",
    }.items()
    for key in keys.split()
}


def plain(key):
    return KINDS.get(key, ByItsRow)(key)


def assert_same_rules(variant, position):
    """The library and the plain rules agree on the moves, their results and the outcome."""
    rules, piles = plain(variant.key), plain_rules.read(position)
    legal = variant.legal_moves(position)
    assert sorted(map(str, legal)) == sorted(rules.legal_moves(piles)), position
    assert variant.outcome(position) == rules.outcome(piles), position
    for move in legal:
        after = plain_rules.read(variant.apply(position, move))
        assert after == rules.after(piles, str(move)), (move, position)
