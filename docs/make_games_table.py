"""Write the tables of games in games.md from the variants themselves: run this after adding one."""

import re
from itertools import groupby
from pathlib import Path

from patience_rules import Game
from patience_rules.variants.built_in import built_in, built_in_keys, built_in_titles

PAGE = Path(__file__).with_name("games.md")
HEADINGS = "Key", "Title", "Other names", "Class", "Cards", "Columns", "Cells", "Reserves", "Stock"


def sizes(piles) -> str:
    stretches = [(size, len(list(same))) for size, same in groupby(map(len, piles))]
    return ", ".join(f"{count} of {size}" if count > 1 else str(size) for size, count in stretches)


def row(key: str) -> list[str]:
    variant, titles = built_in(key), built_in_titles(key)
    start = Game.new(variant, seed=1).start
    return [
        f"`{key}`",
        titles.title,
        "; ".join(titles.other_names),
        f"`{type(variant).__name__}`",
        str(len(variant.pack)),
        sizes(start.tableau),
        str(len(start.cells) or ""),
        sizes(start.reserves),
        str(len(start.stock) or ""),
    ]


def table() -> str:
    text, keys = "", built_in_keys()
    for family in dict.fromkeys(built_in_titles(key).family for key in keys):
        members = sorted(key for key in keys if built_in_titles(key).family == family)
        rows = [HEADINGS, ["---"] * len(HEADINGS), *map(row, members)]
        text += f"\n### {family} type\n\n" + "".join(f"| {' | '.join(cells)} |\n" for cells in rows)
    return text


if __name__ == "__main__":
    text = PAGE.read_text(encoding="utf-8")
    PAGE.write_text(re.sub(r"(?s)\n### .*", lambda _: table(), text), encoding="utf-8")
