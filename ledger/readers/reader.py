"""A reader is two small functions: recognise a format, and read it."""

from collections.abc import Callable
from dataclasses import dataclass

from ledger.readers.records import Reading
from ledger.readers.source import Source


@dataclass(frozen=True)
class Reader:
    name: str
    description: str
    recognise: Callable[[Source], bool]
    """By content, never by extension; quick, and False rather than an error."""
    read: Callable[[Source], Reading]
    """Collects every bad row as a Problem. Raises only Unreadable."""
