"""An event's name and date, from the lines above its crosstable."""

import re
from collections.abc import Sequence

from ledger.readers.chess.lines import HEADING, PAGE_TEXT, PAGE_TITLE, Line, is_name
from ledger.readers.parsing.dates import looks_like_date

_DATE = re.compile(
    r"(?<![0-9./])(?:[0-9]{4}[./-][0-9]{1,2}[./-][0-9]{1,2}"
    r"|[0-9]{1,2}(?:\. ?[0-9]{1,2}\. ?|/[0-9]{1,2}/|-[0-9]{1,2}-)(?:[0-9]{4}|[0-9]{2})"
    r"|[0-9]{1,2}(?:\.|er|st|nd|rd|th)? [^\W\d_]{3,10}\.?,? [0-9]{4}"
    r"|[^\W\d_]{3,10}\.? [0-9]{1,2}(?:st|nd|rd|th)?,? [0-9]{4})(?![0-9])"
)
_DATE_LABEL = re.compile(r"(dates?|datum|dato|termín|played)\b", re.IGNORECASE)
_PRINTED = re.compile(
    r"update|generated|printed|created|export|aktualiz|vytvořeno|mise à jour|oppdater|aktualis"
    r"|erstellt",
    re.IGNORECASE,
)
_NO_TITLE = re.compile(
    r"chess-results|https?:|^sep=|^#|^\S[^:]{0,40} :|^(final |starting )?(rank(ing)? ?)?"
    r"(cross ?table|standings|rangliste|kreuztabelle|tabulka|grille am.ricaine|krysstabell)"
    r"($|:| (at|after|po|apr.s|nach|etter)\b)",
    re.IGNORECASE,
)
_LONGEST = 300


def _text(line: Line) -> str:
    return " ".join(" ".join(line.filled())[:_LONGEST].split())


def event_name(captions: Sequence[Line]) -> str:
    """The first heading, else the first plain line, else the page's title; "" for none."""
    for role in (HEADING, "", PAGE_TITLE):
        for line in captions:
            text = _text(line)
            boilerplate = _NO_TITLE.search(text) or _PRINTED.search(text) or _DATE_LABEL.match(text)
            if line.role == role and len(line.filled()) < 4 and is_name(text) and not boilerplate:
                return text
    return ""


def written_dates(captions: Sequence[Line]) -> tuple[int, list[str]]:
    """The line that dates the event, and its dates. The day of printing is not the event's."""
    # A site shows today's date above its content, so its text counts only below a heading.
    first = next((at for at, line in enumerate(captions) if line.role == HEADING), len(captions))
    texts = [
        (line.line, _text(line))
        for at, line in enumerate(captions)
        if line.role != PAGE_TEXT or at > first or _DATE_LABEL.match(_text(line))
    ]
    for line, text in sorted(texts, key=lambda each: not _DATE_LABEL.match(each[1])):
        dates = [date for date in _DATE.findall(text) if looks_like_date(date)]
        if dates and not _PRINTED.search(text):
            return line, dates
    return 0, []
