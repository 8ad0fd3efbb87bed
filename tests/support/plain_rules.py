"""The rules said again, slowly and plainly, on lists of text. It uses none of the library."""

RANKS = "A23456789TJQK"
SPIDERS = ("spider-", "relaxed-spider", "spiderette", "will-o-the-wisp", "simple-simon")
ALTERNATING = ("streets", "maria", "number-ten", "rank-and-file", "emperor", "alternate-colors")
WITH_RUNS = ("josephine", "courtyard", "number-ten", "rank-and-file", "move-runs")


def read(position):
    """Each pile by its name, as a list of cards; a face-down card keeps its brackets."""
    lines = (line.partition(":") for line in str(position).splitlines())
    return {name[0] if name.isalpha() else name: cards.split() for name, _, cards in lines}


def is_spider(key):
    return key.startswith(SPIDERS)


def builds(key, card, onto):
    words = key.split("+")
    one_lower = card[0] + onto[0] in RANKS + ("A" if key == "deuces" else "")
    if is_spider(key):
        return one_lower
    if any(word in ALTERNATING for word in words):
        return one_lower and (card[1] in "DH") != (onto[1] in "DH")
    return one_lower and (card[1] != onto[1] if key == "indian" else card[1] == onto[1])


def moves_as_one(key, cards):
    for index in range(1, len(cards)):
        card, onto = cards[index], cards[index - 1]
        if not builds(key, card, onto):
            return False
        if is_spider(key) and card[1] != onto[1]:
            return False
        if not is_spider(key) and not any(word in WITH_RUNS for word in key.split("+")):
            return False
    return True


def names(piles, letter):
    return [name for name in piles if name[0] == letter]


def goes_up(key, piles, name, card):
    ranks = RANKS[1:] + "A" if key == "deuces" else RANKS
    suit = "CDHS"[(int(name[1:]) - 1) * 4 // len(names(piles, "f"))]
    return not is_spider(key) and card[1] == suit and ranks.index(card[0]) == len(piles[name])


def legal_moves(key, piles):
    columns = names(piles, "t")
    moves = set()
    needs_full_columns = is_spider(key) and key != "relaxed-spider"
    if piles["s"] and (all(piles[name] for name in columns) or not needs_full_columns):
        moves.add("draw")
    for source in [*columns, "w"]:
        for count in range(1, len(piles[source]) + 1):
            cards = piles[source][-count:]
            if cards[0][0] == "<" or not moves_as_one(key, cards) or (source == "w" and count > 1):
                break
            for target in columns:
                there = piles[target]
                if target != source and (not there or builds(key, cards[0], there[-1])):
                    moves.add(f"{source}-{target}" + (f"x{count}" if count > 1 else ""))
            for target in names(piles, "f"):
                if count == 1 and goes_up(key, piles, target, cards[0]):
                    moves.add(f"{source}-{target}")
    return moves


def after(key, piles, move):
    piles = {name: list(cards) for name, cards in piles.items()}
    columns = names(piles, "t")
    if move == "draw":
        for name in (columns if is_spider(key) else ["w"])[: len(piles["s"])]:
            piles[name].append(piles["s"].pop())
    else:
        route, _, count = move.partition("x")
        source, target = route.split("-")
        count = int(count or 1)
        piles[target] += piles[source][-count:]
        del piles[source][-count:]
    while any(settle(key, piles, name) for name in columns):
        pass
    return piles


def settle(key, piles, name):
    """Do one thing that follows by itself in a column, if there is one."""
    column = piles[name]
    if column and column[-1][0] == "<":
        column[-1] = column[-1].strip("<>")
    elif is_spider(key) and column and column[-13:] == [r + column[-1][1] for r in RANKS[::-1]]:
        free = next(name for name in names(piles, "f") if not piles[name])
        piles[free], piles[name] = column[-13:], column[:-13]
    elif key == "courtyard" and not column and (piles["w"] or piles["s"]):
        column.append((piles["w"] or piles["s"]).pop())
    else:
        return False
    return True


def outcome(key, piles):
    if not any(cards for name, cards in piles.items() if name[0] != "f"):
        return "won"
    return "playing" if legal_moves(key, piles) else "lost"
