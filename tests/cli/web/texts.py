"""The application's English texts. `python -m tests.cli.web.texts` updates its catalogues.

They hold what a screen passes to `_`, the labels, the application's own messages, and whichever of
the ledger's texts somebody has translated, for as long as the ledger has them.
"""

import ast
from functools import cache

from jinja2 import Environment
from jinja2.ext import extract_from_ast

from cli.web import labels
from cli.web.words import PACKAGE
from projections.catalogues import update
from projections.languages import LANGUAGES, catalogue
from tests.support import ROOT


def _nodes(pattern):
    for path in sorted(ROOT.glob(pattern)):
        yield from ast.walk(ast.parse(path.read_text("utf-8")))


def _marked(node):
    match node:
        case ast.Call(
            func=ast.Name("_" | "self") | ast.Attribute(attr="words"), args=[ast.Constant(text)]
        ):
            return text
        case ast.Call(func=ast.Name("Message"), args=[_, ast.Constant(text)]):
            return text
        case ast.Assign(targets=[ast.Name("template")], value=ast.Constant(text)):
            return text


def own_texts():
    texts = [*filter(None, map(_marked, _nodes("cli/web/**/*.py")))]
    for path in sorted(ROOT.glob("cli/web/templates/*.html")):
        found = extract_from_ast(Environment().parse(path.read_text("utf-8")), babel_style=False)
        texts += [text for _, _, (text,) in found]
    for names in (labels.LABELS, labels.ACTIONS, labels.FINDINGS, labels.REPAIRS):
        texts += names.values()
    return list(dict.fromkeys(texts))


@cache
def ledgers_texts():
    nodes = (*_nodes("ledger/**/*.py"), *_nodes("projections/**/*.py"))
    return {node.value for node in nodes if isinstance(node, ast.Constant)}


if __name__ == "__main__":
    translated = [text for code in LANGUAGES for text in catalogue(PACKAGE, code)]
    update(PACKAGE, dict.fromkeys([*own_texts(), *(t for t in translated if t in ledgers_texts())]))
