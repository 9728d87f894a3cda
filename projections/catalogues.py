"""Extract a package's English texts and update its gettext catalogues.

    python -m projections.catalogues projections.tbn

The texts are the template of each `say("…")`, and the title and parameters' meanings of the
package's systems. A parameter that is made on demand has its literal assigned to `meaning`.
"""

import ast
import sys
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from projections.languages import LANGUAGES, package_of
from projections.systems import all_systems


def english_texts(package: str) -> list[str]:
    """Return the texts that a package of rules shows, in the order of its source."""
    texts = [text for path in sorted(_folder(package).rglob("*.py")) for text in _literals(path)]
    for system in all_systems():
        if package_of(system) == package:
            texts.append(system.title)
            texts += [one.meaning for edition in system.editions.values() for one in edition]
    return list(dict.fromkeys(texts))


def _literals(path: Path) -> Iterator[str]:
    found: list[ast.expr] = []
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        match node:
            case ast.Call(func=ast.Name(id="say") | ast.Attribute(attr="say"), args=[template]):
                if not isinstance(template, ast.Constant):
                    raise ValueError(f"{path}:{node.lineno}: the template must be a literal")
                found.append(template)
            case ast.Assign(targets=[ast.Name(id="meaning")], value=ast.IfExp() as either):
                found += [either.body, either.orelse]
            case ast.Assign(targets=[ast.Name(id="meaning")]):
                found.append(node.value)
    for node in sorted(found, key=lambda node: (node.lineno, node.col_offset)):
        if isinstance(node, ast.Constant):
            yield str(node.value)


def update(package: str, texts: Iterable[str | tuple[str, str]]) -> None:
    """Make each of a package's catalogues hold these texts, keeping what is translated.

    A pair is a singular and its plural.
    """
    texts = list(texts)
    for code in LANGUAGES[1:]:
        path = _folder(package) / "locale" / f"{code}.po"
        if path.exists():
            with path.open("rb") as file:
                entries = read_po(file)
        else:
            entries = _empty_catalogue(package, code)
        template = Catalog(creation_date=entries.creation_date)
        for text in texts:
            template.add(text)
        entries.update(template, no_fuzzy_matching=True)
        for entry in entries:
            entry.flags.discard("python-format")  # a per cent sign is no gap here
        path.parent.mkdir(exist_ok=True)
        with path.open("wb") as file:
            write_po(file, entries, width=0, no_location=True, ignore_obsolete=True)


def _empty_catalogue(package: str, code: str) -> Catalog:
    entries = Catalog(code, project=package, version="1", header_comment="", fuzzy=False)
    entries.last_translator = entries.language_team = entries.msgid_bugs_address = ""
    entries.revision_date = entries.creation_date
    return entries


def _folder(package: str) -> Path:
    return Path(str(files(package)))


if __name__ == "__main__":
    for name in sys.argv[1:]:
        update(name, english_texts(name))
