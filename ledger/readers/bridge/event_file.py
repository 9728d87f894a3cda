"""The event file: bridge team events and championships, in TOML."""

import re

from ledger.readers.reader import Reader
from ledger.readers.records import Reading
from ledger.readers.source import Source

# A misspelt or missing [[event]] is taken too, so that the file is told what it lacks.
_HEADER = re.compile(
    r"""^[ \t]*\[\[?[ \t]*["']?(events?|entry|match)["']?(\.[\w"'-]+)?[ \t]*\]\]?[ \t]*(\#.*)?$""",
    re.IGNORECASE | re.MULTILINE,
)


def recognise(source: Source) -> bool:
    return "[" in source.head and bool(_HEADER.search(source.head))


def read(source: Source) -> Reading:
    # Only a file of this kind should cost the time to load the master-point rules.
    from ledger.readers.bridge.event_toml import read_events

    return read_events(source)


READER = Reader("event file", "bridge team events and championships (TOML)", recognise, read)
