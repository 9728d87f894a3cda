"""Find the template of every message, by reading the source."""

import ast
import re
from functools import cache
from string import Formatter

from ledger.text.wording import count_templates
from tests.support import ROOT

TAKE_TEMPLATES = {
    "Message": [1],
    "fragment": [0],
    "within": [0],
    "message": [1],
    "refusal": [1],
    "exceeded": [0, 2],
    "only_known": [2],
}
"""The functions that make a message, with the places of the arguments that are templates."""

_MAKE_TEMPLATES = {
    "ledger/text/wording.py",
    "ledger/views/findings.py",
    "projections/core/messages.py",
}
"""These alone may make a template at run time."""


@cache
def modules(*packages):
    """Return the parsed source of some packages, by path."""
    paths = sorted(path for package in packages for path in (ROOT / package).rglob("*.py"))
    return {path.relative_to(ROOT).as_posix(): ast.parse(path.read_text("utf-8")) for path in paths}


def calls(node, scopes=()):
    """Yield each call's name and node, with the functions and the module around it."""
    if isinstance(node, ast.Call):
        yield getattr(node.func, "id", None) or getattr(node.func, "attr", ""), node, scopes
    elif isinstance(node, ast.Module | ast.FunctionDef):
        scopes = (node, *scopes)
    for child in ast.iter_child_nodes(node):
        yield from calls(child, scopes)


def message_templates(*packages):
    """Return the templates that have words. A number's is a pair: its singular and its plural."""
    found = []
    for path, module in modules(*packages).items():
        for name, call, scopes in calls(module):
            try:
                found += _templates_of(name, call, scopes)
            except ValueError:
                if path not in _MAKE_TEMPLATES:
                    place = f"{path}:{call.lineno}"
                    raise ValueError(f"{place}: a template must be a literal") from None
    return [one for one in dict.fromkeys(found) if isinstance(one, tuple) or has_words(one)]


def has_words(template):
    """Whether there is anything to translate outside the gaps. Quotation marks count."""
    return any(re.search('[A-Za-z]{2}|"', part[0]) for part in Formatter().parse(template))


def _templates_of(name, call, scopes):
    is_function = isinstance(call.func, ast.Name)
    if name == "counted" and is_function and call.args[1:]:
        return [count_templates(*map(ast.literal_eval, call.args[1:]))]
    if (name == "within" and is_function) or (name == "fragment" and call.args[1:]):
        return []  # others of the same name
    places = [place for place in TAKE_TEMPLATES.get(name, ()) if place < len(call.args)]
    return [text for place in places for text in _literals(call.args[place], scopes)]


def _literals(node, scopes):
    """Return the texts that an expression can be. Raises ValueError if one is no literal."""
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.IfExp():
            return _literals(node.body, scopes) + _literals(node.orelse, scopes)
        case ast.Subscript():
            return _literals(node.value, scopes)
        case ast.Dict():
            return [text for value in node.values for text in _literals(value, scopes)]
        case ast.Name(name):
            for scope in scopes:
                if values := assigned(name, scope):
                    return [text for value in values for text in _literals(value, scopes)]
                if getattr(scope, "name", "") in TAKE_TEMPLATES:
                    return []  # its callers give the template
    raise ValueError


def assigned(name, scope):
    """Return what a name is set to, but for the messages that are made from it."""
    statements = scope.body if isinstance(scope, ast.Module) else ast.walk(scope)
    return [
        one.value
        for one in statements
        if isinstance(one, ast.Assign) and getattr(one.targets[0], "id", "") == name
        if getattr(getattr(one.value, "func", None), "id", "") != "Message"
    ]
