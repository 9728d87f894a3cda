"""Bring every catalogue up to date with the source, and list what is not translated.

    python -m tests.translations

It ends with status 1 if anything is listed.
"""

import ast
import sys
from functools import cache

from jinja2 import Environment
from jinja2.ext import extract_from_ast

from cli.web import labels
from ledger.readers.registry import readers
from ledger.site import words as site
from projections import catalogues
from projections.languages import LANGUAGES, catalogue, plurals
from tests.support import ROOT
from tests.templates import calls, message_templates, modules

RULES = sorted(f"projections.{path.parent.name}" for path in ROOT.glob("projections/*/locale"))


def _first_arguments(names, package):
    for module in modules(package).values():
        for name, call, _ in calls(module):
            if name in names and call.args and isinstance(call.args[0], ast.Constant):
                yield call.args[0].value


def _screen_texts():
    """The application's own texts, and the fixed ones of the ledger's that it shows."""
    texts = [*_first_arguments(("_", "self", "words"), "cli/web"), *message_templates("cli/web")]
    for path in sorted(ROOT.glob("cli/web/templates/*.html")):
        found = extract_from_ast(Environment().parse(path.read_text("utf-8")), babel_style=False)
        texts += [text for _, _, (text,) in found]
    groups = labels.LABELS, labels.COLUMNS, labels.ACTIONS, labels.FINDINGS, labels.REPAIRS
    texts += [text for group in (*groups, *labels.TERMS.values()) for text in group.values()]
    texts += _first_arguments(("progress",), "ledger")
    return list(dict.fromkeys([*texts, *(reader.description for reader in readers())]))


@cache
def english_texts(package):
    """Return what a package's catalogues should hold."""
    match package:
        case "cli.web":
            return _screen_texts()
        case "ledger":
            return message_templates("ledger", "projections")
        case "ledger.site":
            return site.english_texts()
    return catalogues.english_texts(package)


def untranslated(package, code):
    done = {*catalogue(package, code), *plurals(package, code)}
    texts = (one if isinstance(one, str) else one[0] for one in english_texts(package))
    return [text for text in texts if text not in done]


def main():
    packages = ["cli.web", "ledger", "ledger.site", *RULES]
    for package in packages:
        catalogues.update(package, english_texts(package))
    lacking = [
        f"{package.replace('.', '/')}/locale/{code}.po  {text}"
        for package in packages
        for code in LANGUAGES[1:]
        for text in untranslated(package, code)
    ]
    print("\n".join(lacking) or "Everything is translated.")
    return bool(lacking)


if __name__ == "__main__":
    sys.exit(main())
