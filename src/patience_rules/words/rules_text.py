"""The rules in sentences. Each part gives its own, and a def gives its author's or none."""

from __future__ import annotations

from collections.abc import Iterator

from patience_rules.model import Position
from patience_rules.rules import Rules, Variant
from patience_rules.rules.any_variant import sample_start
from patience_rules.rules.description import describe, handwriting
from patience_rules.rules.explained import explanation
from patience_rules.translator import Translator, capitalized
from patience_rules.words.setup_text import columns_dealt, pack_text, scoring_text

_PROTOCOL = ("legal_moves", "check", "effects", "apply", "outcome")


def rules_text(variant: Variant, say: Translator) -> str:
    """The goal, the deal, the columns, the other piles, the stock and the score."""
    if (whole := explanation(type(variant), variant, say)) is not None:
        return whole
    if isinstance(variant, Rules):
        paragraphs = _Teller(variant, say).paragraphs()
    else:
        own = say("This game has rules of its own, which are not described here.")
        paragraphs = [pack_text(variant, say), iter([own])]
    paragraphs.append(scoring_text(variant.scoring, say))
    texts = (" ".join(dict.fromkeys(map(capitalized, filter(None, it)))) for it in paragraphs)
    return "\n\n".join(filter(None, texts))


class _Teller:
    def __init__(self, rules: Rules, say: Translator) -> None:
        self._rules, self._say, self._found = rules, say, describe(rules)
        self._start: Position = sample_start(rules)

    def paragraphs(self) -> list[Iterator[str]]:
        return [
            self._tell("is_won"),
            self._deal(),
            self._columns(),
            self._foundations(),
            self._other_piles(),
            self._stock(),
            self._overriding(),
        ]

    def _tell(self, hook: str) -> Iterator[str]:
        """What the parts that hold for a hook say, and then its def."""
        parts, function = handwriting(self._found, hook)
        for part in parts:
            yield from getattr(part, f"_tell_{hook}")(self._rules, self._say)
        if hook in self._found.written:
            yield explanation(function, self._rules, self._say) or self._undescribed(hook)

    def _undescribed(self, hook: str) -> str:
        say = self._say
        topics = {
            "is_won": say("when it is won"),
            "start": say("the deal"),
            "starts_on_foundation": say("which cards start on the foundations"),
            "builds": say("which card goes on which in a column"),
            "joins": say("which cards move together"),
            "fills_space": say("what fills an empty column"),
            "foundation_takes": say("what a foundation takes"),
            "veto": say("forbidding some moves"),
            "draw": say("what a draw does"),
            "refuse_draw": say("when you may draw"),
            "afterwards": say("what follows a move"),
        }
        if hook not in topics:
            return say("This game also has rules of its own, which may overrule these.")
        return say("This game has a rule of its own for {topic}.", topic=topics[hook])

    def _writes(self, *hooks: str) -> bool:
        return not self._found.written.isdisjoint(hooks)

    def _deal(self) -> Iterator[str]:
        rules, say = self._rules, self._say
        yield from pack_text(rules, say)
        if not self._writes("start"):
            yield from self._tell("starts_on_foundation")
            yield from columns_dealt(rules._layout, say)
        yield from self._tell("start")

    def _columns(self) -> Iterator[str]:
        say = self._say
        for hook in ("builds", "joins", "veto", "fills_space", "afterwards"):
            yield from self._tell(hook)
        hides = any(pile.hidden for pile in (*self._start.tableau, *self._start.reserves))
        if hides and not self._writes("afterwards"):
            yield say("A face-down card turns up as soon as it is uncovered.")

    def _foundations(self) -> Iterator[str]:
        say, count = self._say, len(self._start.foundations)
        if not count:
            return
        yield say.plural("There is one foundation.", "There are {n} foundations.", count)
        yield from self._tell("foundation_takes")
        if self._rules.foundation_returns:
            yield say("The top card of a foundation may be played again.")
            if self._found.base_rule:
                yield say("The last card on the foundations must stay, though.")
        else:
            yield say("A card on a foundation stays there.")

    def _other_piles(self) -> Iterator[str]:
        say = self._say
        if self._start.cells:
            yield say.plural(
                "There is one cell. It holds any one card, which can be played from there.",
                "There are {n} cells. Each holds any one card, which can be played from there.",
                len(self._start.cells),
            )
        if self._start.reserves:
            yield say("The top card of a reserve can be played, but you cannot put a card there.")

    def _stock(self) -> Iterator[str]:
        if self._start.stock or self._start.waste:
            yield from self._tell("draw")
            yield from self._tell("refuse_draw")

    def _overriding(self) -> Iterator[str]:
        for method in filter(self._writes, _PROTOCOL):
            yield from self._tell(method)
