"""Errors and warnings as data: a code, its values, and the field that it is about.

A message never names a flag or a command. Its template says what the way out is with two special
gaps, which each front end words in its own terms:

    {option:date_order dmy}   an argument of a `Ledger` method, with a value if one is meant
    {action:revert d5}        a method of `Ledger`, with its arguments if some are meant

Both can hold other gaps, as in `{action:revert {decision}}`.

Templates are translated when they are shown, and values never are. So any English in a value is
itself a message: a `fragment`, or a list made by `all_of`, `one_of` or `listing`.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial, reduce
from typing import Any, Self

from projections.core.words import Phrase, Text, render

_OPTION = re.compile(r"\{option:(\w+)")
_FRAGMENT = "fragment"


class Wording:
    """How a front end names an option or an action. This one speaks to a Python program."""

    def option(self, name: str, value: str) -> str:
        """Name an argument of a `Ledger` method, with its value if one is given."""
        return f"`{name}` ({value})" if value else f"`{name}`"

    def action(self, name: str, arguments: str) -> str:
        """Name a method of `Ledger`, with its arguments."""
        return f"`{name}({arguments})`"

    def template(self, message: "Message") -> str:
        """Return the template to fill: the message's own, or a translation."""
        return message.template

    def value(self, gap: str, value: object) -> object:
        """Return what is shown for a value that is no message."""
        return value


PYTHON = Wording()


class _Gap:
    def __init__(self, word: Callable[[str, str], str]) -> None:
        self._word = word

    def __format__(self, spec: str) -> str:
        name, _, rest = spec.partition(" ")
        return self._word(name, rest)


def _fill(template: str, values: Mapping[str, object], wording: Wording) -> str:
    gaps: dict[str, object] = {"option": _Gap(wording.option), "action": _Gap(wording.action)}
    for name, value in values.items():
        if isinstance(value, Message):
            gaps[name] = value.worded(wording)
        else:
            gaps[name] = wording.value(name, value)
    return template.format_map(gaps)


class Message(str):
    """A sentence that keeps what it was made from.

    The template must be a literal, and whatever a user wrote goes in the values. A value may be
    another message; joining messages as strings would lose their wording. `field` is the value of
    that name, or else the first option that the template or an inner message names.
    """

    code: str
    template: str
    values: Mapping[str, object]

    def __new__(cls, code: str, template: str, /, **values: object) -> Self:
        message = super().__new__(cls, _fill(template, values, PYTHON))
        message.code, message.template, message.values = code, template, values
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Message, self.code, self.template, **self.values), ()

    @property
    def field(self) -> str | None:
        """The field or option that the message is about, if any."""
        if self.code != _FRAGMENT and (field := self.values.get("field")):
            return str(field)
        if option := _OPTION.search(self.template):
            return option[1]
        inner = (value.field for value in self.values.values() if isinstance(value, Message))
        return next(filter(None, inner), None)

    def worded(self, wording: Wording) -> str:
        """Return the sentence, with the way out in a front end's terms."""
        return _fill(wording.template(self), self.values, wording)

    def within(self, template: str, /, **values: object) -> "Message":
        """Return a longer message with this one as its `{message}`, and its code and values."""
        return Message(self.code, template, **{**self.values, **values, "message": self})


def fragment(template: str, /, **values: object) -> Message:
    """Return some words that fill a gap of a message, and are translated with it."""
    return Message(_FRAGMENT, template, **values)


def all_of(items: Iterable[str]) -> str:
    """Return "a and b and c". There must be at least one."""
    return reduce(lambda one, other: fragment("{one} and {other}", one=one, other=other), items)


def one_of(items: Iterable[str]) -> str:
    """Return "a or b or c". There must be at least one."""
    return reduce(lambda one, other: fragment("{one} or {other}", one=one, other=other), items)


def listing(items: Iterable[str], separator: str = ", ") -> str:
    """Return the items that are not empty, as `str.join` would if it kept messages whole."""
    parts = {f"part{number}": item for number, item in enumerate(items) if item}
    return fragment(separator.join(f"{{{name}}}" for name in parts), **parts)


def did_you_mean(names: Sequence[str]) -> str:
    """Return a question with a leading space, to follow a sentence; "" if there are no names."""
    return fragment(" Did you mean {names}?", names=one_of(names)) if names else ""


def there_are(names: Iterable[str]) -> str:
    """Return a sentence with a leading space, which lists what there is to choose from."""
    return fragment(" There are: {names}.", names=", ".join(names))


def reason_of(error: Exception) -> str:
    """Return what an exception says. Unlike `str`, this keeps a message whole."""
    said = error.args[0] if error.args else None
    return said if isinstance(said, Message) else str(error)


def as_message(code: str, text: str) -> Message:
    """Return a message as it is, or a plain sentence, such as a plug-in's, under this code."""
    return text if isinstance(text, Message) else Message(code, "{text}", text=text)


def translatable(text: Text, name: Callable[[int], str], code: str = _FRAGMENT) -> str:
    """Return a text of the rules in English, with its people named. Its phrases become messages."""
    if isinstance(text, Phrase):
        values = {key: translatable(value, name) for key, value in text.values.items()}
        return Message(code, text.template, **values)
    if isinstance(text, list) and any(isinstance(one, Phrase) for one in text):
        parts = (as_message(code, translatable(one, name)) for one in text)
        return joined(*parts, separator=", ")
    return render(text, name)


def from_working(code: str, text: Text, name: Callable[[int], str]) -> Message:
    """Return a sentence of the rules as a message, with its people named."""
    return as_message(code, translatable(text, name, code))


def joined(*messages: Message, separator: str = " ") -> Message:
    """Return several messages as one, under the code of the first. `separator` has no words."""
    parts = {f"part{number}": message for number, message in enumerate(messages)}
    template = separator.join(f"{{{name}}}" for name in parts)
    return Message(messages[0].code, template, **{**messages[0].values, **parts})
