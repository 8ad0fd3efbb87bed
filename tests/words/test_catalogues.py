"""Each catalogue has every text of the source, and its compiled form is that catalogue."""

from gettext import GNUTranslations
from importlib.resources import files
from string import Formatter

import catalogues
import pytest

from patience_rules import Words

each_language = pytest.mark.parametrize("language", catalogues.languages())


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_every_catalogue_is_offered():
    assert list(Words.languages()) == ["en", *catalogues.languages()]


@each_language
def test_a_catalogue_has_the_texts_of_the_source(language):
    wanted, held = catalogues.template(language), catalogues.read(language)
    assert {it.id for it in held} == {it.id for it in wanted}, "run nox -s words"


@each_language
def test_each_translation_is_whole(language):
    for message in filter(lambda it: it.id, catalogues.read(language)):
        english = forms(message.id)[-1]
        assert not message.fuzzy
        for text in forms(message.string):
            assert text, message.id
            assert text.count("|") == english.count("|"), message.id
            assert fields(text) - {"n", "digits"} == fields(english) - {"n", "digits"}, message.id
        assert fields(forms(message.string)[-1]) == fields(english), message.id


@each_language
def test_the_installed_compiled_catalogue_matches_its_source(language):
    path = files("patience_rules").joinpath(f"locale/{language}/LC_MESSAGES/patience_rules.mo")
    with path.open("rb") as file:
        compiled = GNUTranslations(file)._catalog
    expected = {"": compiled[""]}
    for message in filter(lambda it: it.id, catalogues.read(language)):
        if message.pluralizable:
            expected |= {(message.id[0], at): text for at, text in enumerate(message.string)}
        else:
            expected[message.id] = message.string
    assert compiled == expected, "run nox -s words"


def test_a_new_language_also_gets_the_texts_that_the_games_translate_themselves():
    assert "The ace of spades is dealt last." in catalogues.template("de")
    assert "The ace of spades is dealt last." not in catalogues.read("sv")
