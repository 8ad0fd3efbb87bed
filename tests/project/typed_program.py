"""A user's program and variant, which mypy and pyright check. A test also runs it."""

from typing import assert_type

import attrs
from typing_extensions import override

import patience_rules as rules
from patience_rules import Card, Flip, Game, Move, Position, Recycle, Refusal, Transfer, Variant


@attrs.frozen(kw_only=True)
class Staircase(rules.Streets):
    name = "staircase"
    columns = 7
    column_cards = (1, 2, 3, 4)
    default_scoring = rules.Scoring.COUNTDOWN

    kings_only: bool = False

    @override
    def fills_space(self, cards: tuple[Card, ...]) -> bool:
        return cards[0].rank == rules.Rank.KING or not self.kings_only


def describe(game: Game) -> list[str]:
    lines: list[str] = []
    for effect in game.effects:
        match effect:
            case Transfer(source, target, cards):
                lines.append(f"{len(cards)} from {source.label} to {target.label}")
            case Flip(card=card):
                lines.append(f"{card} turns")
            case Recycle():
                lines.append("the waste turns")
    return lines


def main() -> list[str]:
    variant: Variant = Staircase(kings_only=True, aces_up=True)
    game = Game.new(variant, seed="typed").play(Move.DRAW).tick(0.5)
    assert_type(game.check("t1-t2"), Refusal | None)
    assert_type(game.hint(), tuple[Game, Move | None])
    assert_type(Card(1, "S").suit, rules.Suit)
    assert_type(Position([rules.Pile([Card(1, "S")])]).tableau, tuple[rules.Pile, ...])
    assert_type(rules.solve(variant, game.position, max_nodes=10).moves, tuple[Move, ...])
    return describe(rules.loads(rules.dumps(game), variant=variant))
