"""The rules in sentences. Each part gives its own, and a def gives its author's or none."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from patience_rules.rules import Scoring, Variant
from patience_rules.rules.any_variant import rulebook_of
from patience_rules.rules.explained import explanation
from patience_rules.rules.rulebook import Part, Rulebook
from patience_rules.translator import Translator, capitalized
from patience_rules.words.options import house_rule_labels
from patience_rules.words.setup_text import pack_text, scoring_text


def rules_text(variant: Variant, scoring: Scoring, say: Translator) -> str:
    """The goal, the deal, the columns, the other piles, the stock and the score."""
    book, score = rulebook_of(variant), scoring_text(scoring, say)
    if (whole := explanation(type(variant), variant, say)) is not None:
        labels = say.listed(house_rule_labels(variant, say))
        changes = [labels and say("The house rules are: {rules}.", rules=labels)]
        unusual = score if scoring != variant.scoring else ()
        return "\n\n".join([whole, *_joined([changes, unusual])])
    if book.is_a_guess:
        own = say("This game has rules of its own, which are not described here.")
        return "\n\n".join(_joined([pack_text(variant, say), [own], score]))
    return "\n\n".join(_joined([*_paragraphs(book, say), score]))


def _joined(paragraphs: Iterable[Iterable[str]]) -> Iterator[str]:
    texts = (" ".join(dict.fromkeys(map(capitalized, filter(None, it)))) for it in paragraphs)
    return filter(None, texts)


def _paragraphs(book: Rulebook, say: Translator) -> Iterator[Iterable[str]]:
    def told(*parts: Part) -> list[str]:
        return [sentence for part in parts for sentence in part.sentences(book, say)]

    start = book.sample_start
    yield told(book.winning)
    yield [*pack_text(book.variant, say), *told(book.dealing)]
    in_columns = () if book.shape.holds_one else (book.building, book.joining)
    moving: Iterable[Part] = (
        (*in_columns, book.limiting, book.filling) if book.columns else (book.limiting,)
    )
    if (
        not (start.foundations or book.cells or any(book.builds_on.values()))
        and book.extending.written
    ):
        moving = (book.limiting,)  # all the moves are the def's
    yield told(*moving, book.extending, book.following)
    if book.founding.removes:
        yield told(book.founding)
    elif count := len(start.foundations):
        there_are = say.plural("There is one foundation.", "There are {n} foundations.", count)
        yield [there_are, *told(book.founding), *_returns(book, say)]
    yield _other_piles(book, say)
    if book.has_stock or not book.drawing.needs_a_stock:
        yield [*told(book.drawing), *book.drawing.conditions(book, say)]
    yield told(*book.overruling.values())


def _returns(book: Rulebook, say: Translator) -> Iterator[str]:
    if not book.foundation_returns:
        yield say("A card on a foundation stays there.")
        return
    yield say("The top card of a foundation may be played again.")
    if book.founding.has_dealt_base:
        yield say("The last card on the foundations must stay, though.")


def _other_piles(book: Rulebook, say: Translator) -> Iterator[str]:
    if book.cells:
        yield say.plural(
            "There is one cell. It holds any one card, which can be played from there.",
            "There are {n} cells. Each holds any one card, which can be played from there.",
            book.cells,
        )
    if len(book.sample_start.reserves) > book.drawing.like.has_hand:
        yield say("The top card of a reserve can be played, but you cannot put a card there.")
