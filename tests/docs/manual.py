"""The manual as data: its pages, their code blocks and tables, and the commands that it covers."""

import re
from functools import cache

from markdown_it import MarkdownIt
from typer.main import get_command

from cli.main import application
from tests.support import ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@cache
def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def blocks(page, language):
    """(number of the first line, text) of each fenced block."""
    fences = (token for token in tokens(page) if token.type == "fence")
    return [(fence.map[0] + 2, fence.content) for fence in fences if fence.info == language]


def table_rows(page):
    """The cells of each row, as Markdown."""
    rows, row = [], None
    for token in tokens(page):
        if token.type == "tr_open":
            rows.append(row := [])
        elif token.type == "tr_close":
            row = None
        elif token.type == "inline" and row is not None:
            row.append(token.content)
    return rows


def code_in(text):
    return re.findall(r"`([^`]+)`", text)


@cache
def commands():
    """Every command and group by its words, such as "player merge". The program itself is ""."""

    def walk(name, command):
        yield name, command
        for word, below in getattr(command, "commands", {}).items():
            yield from walk(f"{name} {word}".strip(), below)

    return dict(walk("", get_command(application())))


def runnable():
    return {name: one for name, one in commands().items() if not hasattr(one, "commands")}


def flags(command):
    options = (one for one in command.params if one.param_type_name == "option")
    return {flag for one in options for flag in (*one.opts, *one.secondary_opts)}
