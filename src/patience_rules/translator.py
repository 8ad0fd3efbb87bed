"""One language's catalogue, and the nouns that every sentence is built from."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files

from patience_rules.errors import PatienceError, quoted, require_type
from patience_rules.model import Card, PileId, PileKind, Suit

SOURCE_LANGUAGE = "en"
CATALOGUE = "LC_MESSAGES/patience_rules.mo"


class Translator:
    """Called ``say`` wherever it is used, which is how the catalogues' tool finds the texts."""

    def __init__(self, language: str, catalogue: NullTranslations) -> None:
        self.language, self._catalogue = language, catalogue

    def __call__(self, text: str, /, *numbered: object, **values: object) -> str:
        return self._catalogue.gettext(text).format(*numbered, **values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """The form that goes with `n`, which is ``{n}`` as prose has it and ``{digits}``."""
        return self._catalogue.ngettext(one, many, n).format(n=self.number(n), digits=n, **values)

    def number(self, n: int) -> str:
        """A small number in words. One is left to `plural`, since it may have a gender."""
        say = self
        words = say("two|three|four|five|six|seven|eight|nine|ten|eleven|twelve").split("|")
        return words[n - 2] if 0 <= n - 2 < len(words) else str(n)

    def given(self, text: str, translations: Mapping[str, str]) -> str:
        """An author's text, which is no template: in their translation, or the catalogue's."""
        own = translations.get(self.language) or translations.get(self.language.partition("_")[0])
        return own or (text and self._catalogue.gettext(text))

    def listed(self, items: Iterable[object]) -> str:
        """``1, 2 and 3``."""
        say, words = self, [str(item) for item in items]
        if len(words) < 2:
            return "".join(words)
        return say("{others} and {last}", others=", ".join(words[:-1]), last=words[-1])

    def suit(self, suit: Suit) -> str:
        """``spades``."""
        say = self
        return say("clubs|diamonds|hearts|spades").split("|")[list(Suit).index(suit)]

    def a_rank(self, rank: int) -> str:
        """``an ace``."""
        say = self
        ranks = say(
            "an ace|a two|a three|a four|a five|a six|a seven|an eight|a nine|a ten|"
            "a jack|a queen|a king"
        )
        return ranks.split("|")[rank - 1]

    def the_ranks(self, rank: int) -> str:
        """``the aces``."""
        say = self
        ranks = say(
            "the aces|the twos|the threes|the fours|the fives|the sixes|the sevens|the eights|"
            "the nines|the tens|the jacks|the queens|the kings"
        )
        return ranks.split("|")[rank - 1]

    def card(self, card: Card) -> str:
        """``nine of spades``."""
        say = self
        ranks = say("ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king")
        rank = ranks.split("|")[card.rank - 1]
        return say("{rank} of {suit}", rank=rank, suit=self.suit(card.suit))

    def the_card(self, card: Card) -> str:
        """``the nine of spades``."""
        say = self
        return say("the {card}", card=self.card(card))

    def the_group(self, cards: tuple[Card, ...]) -> str:
        """One card or two by name, and more by the lowest of them."""
        say = self
        if len(cards) <= 2:
            return self.listed(map(self.the_card, cards))
        return say.plural(
            "{card} and the card on it",
            "{card} and the {n} cards on it",
            len(cards) - 1,
            card=self.the_card(cards[0]),
        )

    def pile(self, place: PileId) -> str:
        """``column 4``, ``the waste``."""
        say, number = self, place.index + 1
        match place.kind:
            case PileKind.STOCK:
                return say("the stock")
            case PileKind.WASTE:
                return say("the waste")
            case PileKind.TABLEAU:
                return say("column {number}", number=number)
            case PileKind.FOUNDATION:
                return say("foundation {number}", number=number)
            case PileKind.CELL:
                return say("cell {number}", number=number)
            case PileKind.RESERVE:
                return say("reserve {number}", number=number)

    def a_pile(self, kind: PileKind) -> str:
        """``a column``, ``the waste``."""
        say = self
        some = {
            PileKind.TABLEAU: say("a column"),
            PileKind.FOUNDATION: say("a foundation"),
            PileKind.CELL: say("a cell"),
            PileKind.RESERVE: say("a reserve"),
        }
        return some.get(kind) or self.pile(PileId(kind))


def capitalized(text: str) -> str:
    """With its first letter in upper case, and the others as they are."""
    return text[:1].upper() + text[1:]


@cache
def language_codes() -> tuple[str, ...]:
    """English, and each language that has a catalogue."""
    folders = files(__package__).joinpath("locale").iterdir()
    return SOURCE_LANGUAGE, *sorted(it.name for it in folders if it.joinpath(CATALOGUE).is_file())


def translator_for(language: str) -> Translator:
    """The translator for a tag such as ``sv``, ``sv-SE`` or ``sv_FI.UTF-8``."""
    require_type("a language", language, str)
    first, region, *_ = *re.split("[-_.@]", language.strip(), maxsplit=2), ""
    for code in (f"{first.lower()}_{region.upper()}", first.lower()):
        if code in language_codes():
            return _read_catalogue(code)
    known = ", ".join(language_codes())
    raise PatienceError(f"there is no translation into {quoted(language)}: choose from {known}")


@cache
def _read_catalogue(code: str) -> Translator:
    if code == SOURCE_LANGUAGE:
        return Translator(code, NullTranslations())
    with files(__package__).joinpath(f"locale/{code}/{CATALOGUE}").open("rb") as file:
        return Translator(code, GNUTranslations(file))
