"""A write, described as data: its fields, and the call of `Ledger` that their values make."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from starlette.responses import Response

from cli.web.calls import Call
from cli.web.values import Values
from cli.web.words import ScreenWords
from ledger import LedgerError
from ledger.formatting import Message, Wording
from ledger.results import FormField

Kind = Literal[
    "text", "date", "number", "player", "select", "radios", "tick", "ticks", "lines", "hidden"
]
Choices = Sequence[tuple[str, str]]

_PROBLEMS_READ = 200
_DATES = ("date", "start", "end", "last_day", "since", "until", "junior_until")
BIG = {"big": ""}
"""The `data` of radio buttons that are large enough for a thumb, and have keys of their own."""


class Link(NamedTuple):
    label: str
    href: str
    current: bool = False
    danger: bool = False


@dataclass(frozen=True)
class FormInput:
    name: str
    kind: Kind = "text"
    value: str = ""
    label: str = ""  # else the name's own
    hint: str = ""
    choices: Choices = ()  # each value with its label; of a text, what is suggested
    rare_choices: Choices = ()  # of a select, under "More"
    required: bool = False
    narrow: bool = False  # two fit beside each other
    folded: bool = False  # under "More"
    also_for: str = ""  # another field of the ledger's whose errors belong here
    data: Mapping[str, str] = field(default_factory=dict)  # for app.js


@dataclass(frozen=True)
class WriteForm:
    title: str
    fields: Sequence[FormInput]
    call: Callable[[Values], Call]
    back: str  # the page that it was opened from, and leads to
    about: str = ""
    jumps: Sequence[Sequence[Link]] = ()  # rows of links to the same form, as for another pool
    edits: bool = False  # its fields start with stored values, and only changes count
    confirm: str = ""  # the last button's label, if not the title
    reason: Literal["needed", "optional", "none"] = "optional"
    danger: bool = False
    final: bool = False  # it cannot be reverted
    slow: bool = False  # it runs apart, and shows progress
    fetches: bool = False  # what it reads, as a sheet, may change after its preview
    template: str = "form"  # or one that extends it, and is given `shown`
    shown: Mapping[str, object] = field(default_factory=dict)
    then: Callable[[Any], str | Response] | None = None  # from the result, in place of `back`


def field_at_fault(message: Message, fields: Sequence[FormInput], values: Values) -> str:
    """Return the field that a refusal is about, or "": by the text that it quotes, or by name."""
    about = message.field or ""
    quoted = {str(message.values.get(name, "")) for name in ("text", "value", "name")} - {""}
    shown = [one for one in fields if one.kind != "hidden"]
    named = [one for one in shown if about and about in (one.name, one.also_for)]
    quoting = [one for one in shown if values[one.name] in quoted]
    best = [one for one in named if one in quoting] or (quoting if about else []) or named
    return best[0].name if best else ""


class _OptionsNamed(Wording):
    def __init__(self) -> None:
        self.names: set[str] = set()

    def option(self, name: str, value: str) -> str:
        self.names.add(name)
        return ""


def ways_out(error: LedgerError) -> set[str]:
    """Return the options that a refusal, or one of its bad rows, offers as a way out."""
    named, problems = _OptionsNamed(), getattr(error, "problems", ())
    for text in (error.message, *(one.message for one in problems[:_PROBLEMS_READ])):
        if isinstance(text, Message):
            text.worded(named)
    return named.names


def ledger_field(_: ScreenWords, given: FormField, **more: Any) -> FormInput:
    """Return the field for one that a rule set declares."""
    kind: Kind = "date" if given.name in _DATES else "text"
    kind = "player" if given.name.rstrip("0123456789") == "player" else kind
    choices = [(word, _.term(word)) for word in given.choices]
    if given.name == "result" and given.value in given.choices:
        return replace(
            FormInput("result", "radios", given.value, choices=choices, data=BIG), **more
        )
    if choices and given.name != "result":
        kind = "select"
        own = [(given.value, given.value)] if given.value not in (*given.choices, "") else []
        choices = [("", ""), *own, *choices]
    narrow = given.name not in ("name", "tiebreaks", "stages")
    return replace(FormInput(given.name, kind, given.value, choices=choices, narrow=narrow), **more)
