"""Sentences of the working, kept apart from names and language until they are shown."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias


class Who(NamedTuple):
    """A person in a sentence. Rules never see names."""

    player: int


class OfRecords(NamedTuple):
    """A table's cell that shows these games or rows, so that a page can mark or link it."""

    records: tuple[int, ...]
    text: "Text"


class Phrase(NamedTuple):
    """An English template with `{named}` gaps. The template is also its key in a translation."""

    template: str
    values: Mapping[str, "Text"]


Text: TypeAlias = "str | int | Who | OfRecords | Phrase | list[Text]"
"""A plain string is shown as it is, in every language. A list is joined with commas."""


def say(template: str, /, **values: Text) -> Phrase:
    """Return a sentence to be translated. Catalogues find the template only if it is a literal."""
    return Phrase(template, values)


def render(
    text: Text, name: Callable[[int], str], translations: Mapping[str, str] | None = None
) -> str:
    """Return the text in words, with people named."""
    if isinstance(text, str):
        return text
    if isinstance(text, Phrase):
        template = translations.get(text.template, text.template) if translations else text.template
        values = dict(text.values)
        for key, value in values.items():
            if not isinstance(value, str):
                values[key] = render(value, name, translations)
        return template.format_map(values)
    if isinstance(text, Who):
        return name(text.player)
    if isinstance(text, OfRecords):
        return render(text.text, name, translations)
    if isinstance(text, list):
        return ", ".join(render(part, name, translations) for part in text)
    return str(text)


class ClauseLine(NamedTuple):
    """One line of working, and the clause that it applies ("" for a remark)."""

    clause: str
    text: Text


class TextTable(NamedTuple):
    """A crosstable, traveller or recap sheet, for the terminal and the site alike."""

    title: Text
    header: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    notes: Sequence[Text] = ()
