"""An author's own sentences, for rules that no part describes."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar

from patience_rules.errors import require_type
from patience_rules.rules.checks import require_one_argument

if TYPE_CHECKING:
    from patience_rules.translator import Translator

_Subject = TypeVar("_Subject")
Sentence: TypeAlias = str | Callable[..., str]
_MARK = "__patience_rules_explained__"


class _Explanation(NamedTuple):
    # functools.wraps copies the mark to a function that means more, so it says whose it is.
    function: object | None
    english: Sentence
    translations: Mapping[str, Sentence]


def explained(english: Sentence, /, **translations: Sentence) -> Callable[[_Subject], _Subject]:
    """Give the rules text its sentences for a hook, a `pack`, or a function for `arrange`.

    They stand for all that the hook does, whatever it asks ``super()``. On a class, they are the
    whole text. Each keyword is a language, as in ``sv="..."``. Where a sentence depends on an
    option, give a function that takes the variant.
    """
    require_languages(translations)
    for sentence in (english, *translations.values()):
        if callable(sentence):
            require_one_argument("the function for a sentence", sentence, "the variant")
        else:
            require_type("a sentence", sentence, str)

    def mark(subject: _Subject) -> _Subject:
        marked = _function_of(subject)
        function = None if isinstance(marked, type) else marked
        setattr(marked, _MARK, _Explanation(function, english, translations))
        return subject

    return mark


def require_languages(translations: Mapping[str, object]) -> None:
    """Refuse a keyword that is no language's code, such as a misspelt argument."""
    for code in translations:
        if not re.fullmatch("[a-z]{2,3}(_[A-Z]{2})?", code):
            raise TypeError(f"{code!r} is no language: write a code such as sv or pt_BR")


def explanation(subject: object, variant: object, say: Translator) -> str | None:
    """What the author says of this very function or class, if anything."""
    subject = _function_of(subject)
    found: _Explanation | None = getattr(subject, "__dict__", {}).get(_MARK)
    if found is None or found.function not in (None, subject):
        return None

    def text(sentence: Sentence) -> str:
        return sentence(variant) if callable(sentence) else sentence

    translations = {code: text(sentence) for code, sentence in found.translations.items()}
    return say.given(text(found.english), translations)


def _function_of(member: object) -> object:
    return member.fget if isinstance(member, property) else member
