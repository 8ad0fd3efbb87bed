"""Bring each language's catalogue up to date with the source, and compile it.

``python tools/catalogues.py de`` also starts a catalogue for another language. It needs Babel.
"""

import ast
import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).parents[1] / "src" / "patience_rules"


def source_of(language):
    return PACKAGE / "locale" / language / "LC_MESSAGES" / "patience_rules.po"


def languages():
    return sorted(path.parts[-3] for path in PACKAGE.glob("locale/*/LC_MESSAGES/*.po"))


def texts_in(node, language):
    """What a piece of source needs translated. A text that it translates itself is left out."""
    match node:
        case ast.AnnAssign(ast.Name("SENTENCES"), value=ast.Dict(values=values)):
            yield from (value.value for value in values)
        case ast.Call(ast.Name("say"), [ast.Constant(text), *_]):
            yield text
        case ast.Call(ast.Attribute(attr="plural"), [ast.Constant(one), ast.Constant(many), *_]):
            yield one, many
        case ast.Call(ast.Name("explained" | "option"), [*_, ast.Constant(text)], keywords):
            if language not in (keyword.arg for keyword in keywords):
                yield text
        case ast.Call(ast.Name("titled"), names, keywords):
            given = {keyword.arg: keyword.value.value for keyword in keywords}
            family = given.pop("family", None)
            if family:
                yield family
            if given and language not in given:
                yield names[0].value if names else family


def template(language):
    catalogue = Catalog(project="patience-rules")
    for path in sorted(PACKAGE.rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        if any(word in source for word in ("say", "SENTENCES", "titled")):
            nodes = (node for node in ast.walk(ast.parse(source)) if hasattr(node, "lineno"))
            for node in sorted(nodes, key=lambda node: node.lineno):
                for text in texts_in(node, language):
                    catalogue.add(text, locations=[(path.relative_to(PACKAGE).as_posix(), None)])
    return catalogue


def read(language):
    with source_of(language).open("rb") as file:
        return read_po(file, locale=language, abort_invalid=True)


def update(language):
    path = source_of(language)
    catalogue = Catalog(language, project="patience-rules", fuzzy=False)
    catalogue = read(language) if path.exists() else catalogue
    catalogue.update(template(language), no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    with path.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)
    forms = ((it, it.string if it.pluralizable else [it.string]) for it in catalogue)
    return sum(it.fuzzy or not all(strings) for it, strings in forms)


if __name__ == "__main__":
    for language in sorted({*languages(), *sys.argv[1:]}):
        print(f"{source_of(language)}: {update(language)} left to translate")
