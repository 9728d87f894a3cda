"""Below the front ends, no text names a flag or a command, and a message's way out exists."""

import ast
import re
from functools import cache

from cli.wording import COMMANDS, TERMINAL
from tests.docs import surface
from tests.docs.manual import flags, runnable
from tests.support import ROOT

FLAGS = {flag for command in runnable().values() for flag in flags(command)}


@cache
def texts():
    """Each string below `cli` that is no docstring, with its place."""
    found = []
    for path in (*ROOT.glob("ledger/**/*.py"), *ROOT.glob("projections/**/*.py")):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        found += [
            (f"{path.relative_to(ROOT)}:{node.lineno}", node.value)
            for node in nodes
            if isinstance(node, ast.Constant) and isinstance(node.value, str)
            if node not in docstrings
        ]
    return found


def named(pattern):
    return [(place, found) for place, text in texts() for found in re.findall(pattern, text)]


def test_no_flag_or_command_is_named():
    assert [one for one in named(r"(?<![\w-])--[a-z][a-z-]+") if one[1] in FLAGS] == []
    assert named(r"`ratings [a-z]+") == []


def test_each_option_is_an_argument_and_a_flag():
    arguments = {a.name for method in surface.methods().values() for a in surface.arguments(method)}
    options = named(r"\{option:(\w+)")
    assert len(options) > 20
    assert [one for one in options if one[1] not in {*arguments, "db", "wait", "by"}] == []
    known = {*FLAGS, "--db", "--wait"}
    assert [one for one in options if TERMINAL.option(one[1], "") not in known] == []


def test_each_action_is_a_method_and_a_command():
    actions = named(r"\{action:(\w+)")
    assert len(actions) > 20
    assert [one for one in actions if one[1] not in surface.methods()] == []
    commands = [(place, COMMANDS.get(name, name).split(" --")[0]) for place, name in actions]
    assert [one for one in commands if one[1] not in runnable()] == []
