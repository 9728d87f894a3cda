"""The file of repairs: written from findings, edited by the officer, and read back as steps."""

import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from textwrap import wrap
from typing import NamedTuple

from ledger.errors import BadRow
from ledger.results import Finding
from ledger.text.names import tidy
from projections.core.messages import Message, Wording

LEAVE = "leave"
_WIDTH = 98
_HEADING = """\
# Repairs. Read them, change what you disagree with, and then apply this file.
#
# Under each finding stand the steps that would put it right.
#   To accept them, change nothing.
#   If all is well as it is, write the word leave in their place: you are not asked again.
#   To decide later, delete the steps.
# Whatever follows a # is a comment. Nothing is stored until every step can be taken.
"""


class RepairStep(NamedTuple):
    line: int
    verb: str
    arguments: list[str]
    fields: dict[str, str]


def repair_file(
    findings: Sequence[Finding], head: str, name: Callable[[int], str], wording: Wording
) -> str:
    """The text of a file of repairs, for the ledger whose last hash is `head`."""
    lines = [_HEADING, f"ledger {head[:16]}"]
    for one in findings:
        lines += ["", *_comment(one.text.worded(wording))]
        lines += _comment(f"From {', '.join(one.sources[:3])}") if one.sources else []
        lines += _comment("Set aside, and not rated, until you answer.") if one.set_aside else []
        lines.append(f"finding {one.id}")
        if not one.repair:
            lines.append("  # Only you can know. Write the steps here, or the word leave.")
        elif any("=?" in step for step in one.repair):
            lines.append("  # Put the meaning in place of the ?, and take away the # below.")
            lines += (f"  # {step}" for step in one.repair)
        elif one.is_choice:
            lines.append("  # Your choice: take away the # below, or write the word leave.")
            lines += (f"  # {step}" for step in one.repair)
        else:
            lines += (f"  {step}{_who(step, name)}" for step in one.repair)
    return "\n".join(lines) + "\n"


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in wrap(tidy(text), _WIDTH, break_on_hyphens=False)]


def _who(step: str, name: Callable[[int], str]) -> str:
    if merge := re.match(r"merge p(\d+) p(\d+)", step):
        return f"  # {tidy(name(int(merge[1])))} → {tidy(name(int(merge[2])))}"
    return ""


def read_steps(file: str, text: str) -> Iterator[RepairStep | BadRow]:
    """Each line that says something. An option may be written `--date D` or `date=D`."""
    for number, line in enumerate(text.splitlines(), 1):
        words = shlex.shlex(line, posix=True)
        words.whitespace_split = True
        words.quotes = '"'  # an apostrophe is a letter of O'Neil
        try:
            verb, *rest = [*words] or [""]
        except ValueError:
            yield BadRow(
                file,
                number,
                "quote",
                Message("open-quote", "a quotation mark is not closed: add the other one"),
            )
            continue
        while verb in ("ratings", "player") and rest:
            verb, *rest = rest
        if verb:
            yield _step(number, verb.casefold(), rest)


def _step(line: int, verb: str, words: list[str]) -> RepairStep:
    arguments, fields = [], {}
    while words:
        word, *words = words
        if word.startswith("--") and "=" not in word:
            has_value = words and not words[0].startswith("--") and word[2:] not in _SWITCHES
            word += f"={words.pop(0) if has_value else 'yes'}"
        if re.match(r"[-\w][^=]*=", word):
            key, _, value = word.partition("=")
            fields[key[2:].replace("-", "_") if key.startswith("--") else key] = value
        else:
            arguments.append(word)
    return RepairStep(line, verb, arguments, fields)


_SWITCHES = ("new", "again", "opening", "void-copies")
