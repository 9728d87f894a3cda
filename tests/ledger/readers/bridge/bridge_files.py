"""Reading a bridge file that a test has written."""

import pytest

from cli.wording import worded
from ledger.readers.records import Options, Unreadable
from ledger.readers.registry import readers
from ledger.readers.source import Source
from tests.support import ROOT

EXAMPLES = ROOT / "examples"


def read(format_, text, name="club.txt", **options):
    """Straight from the reader, so that an error other than Unreadable fails the test."""
    [reader] = [each for each in readers() if each.name == format_]
    source = Source(name, text.encode(), Options(**options))
    return reader.read(source) if reader.recognise(source) else None


def fields(event, kind):
    return [dict(row.fields) for row in event.rows if row.kind == kind]


def people(event):
    return [[(p.name, p.id) for p in row.players] for row in event.rows if row.kind == "entry"]


def said(remarks):
    return " | ".join(f"{each.line}: {worded(each.message)}" for each in remarks)


def refusal(format_, text, **options):
    """Why the whole file is refused, in the terminal's words."""
    with pytest.raises(Unreadable) as caught:
        read(format_, text, **options)
    return worded(caught.value.problem.message)
