"""Write the table of games in games.md from the variants themselves: run this after adding one."""

import re
from pathlib import Path

from patience_rules import Card, Game, Rules
from patience_rules.variants.built_in import built_in_variants

PAGE = Path(__file__).with_name("games.md")
HEADINGS = "Key", "Cards", "Columns", "Face down", "Stock", "Builds on", "Runs move", "In short"
SUITS = {"CDHS": "any suit", "H": "its suit", "CS": "the other colour", "CDS": "another suit"}


def row(variant: Rules) -> list[str]:
    start = Game.new(variant, seed=1).start
    sizes = [len(pile) for pile in start.tableau]
    hidden = {pile.hidden for pile in start.tableau}
    seven = Card(7, "H")
    builds, joins = (
        "".join(suit for suit in "CDHS" if rule(seven, Card(8, suit)))
        for rule in (variant.builds, variant.joins)
    )
    return [
        f"`{variant.key}`",
        str(len(variant.pack)),
        f"{len(sizes)} of {sizes[0]}" if len(set(sizes)) == 1 else " ".join(map(str, sizes)),
        str(hidden.pop()) if len(hidden) == 1 else "all but the top",
        str(len(start.stock)),
        SUITS[builds],
        {builds: "yes", "": "no"}.get(joins, "in one suit"),
        str(type(variant).__doc__),
    ]


def table() -> str:
    rows = [HEADINGS, ["---"] * len(HEADINGS), *map(row, built_in_variants())]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in rows)


if __name__ == "__main__":
    text = PAGE.read_text(encoding="utf-8")
    PAGE.write_text(re.sub(r"(?m)^\| Key .*\n(\|.*\n)*", table(), text), encoding="utf-8")
