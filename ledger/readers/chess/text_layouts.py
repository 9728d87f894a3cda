"""Find the rows and cells of a table in a sheet, or in text with or without a delimiter."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from ledger.readers.chess.rows import TITLES, PageRow, is_name, meaning, within_limits
from ledger.readers.parsing.cells import clean
from ledger.readers.records import Unreadable
from ledger.readers.source import Source

_NUMBERED = re.compile(r"\s*([0-9]{1,4})[.)]?\s.*[^\W\d_]{2}")
_SPLIT_RESULT = re.compile(
    r"(?<!\S)(?:[WDLXF+=<>-] {1,3}[0-9]{1,3}[BN]|[WDLXF] {1,3}[0-9]{1,3}"
    r"|[0-9]{1,3} ?[wbs] [10½=+-])(?!\S)"
)
_TOKEN = re.compile(r"[^ \t|]+")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_WIDEST = 2000

_TextLine = tuple[int, str]


class _Span(NamedTuple):
    """A stretch of character positions."""

    start: int
    end: int


def delimited(source: Source, most: int | None = None) -> list[PageRow]:
    """Return the rows of a sheet or CSV file, or only its first `most`. Raises Unreadable."""
    return list(within_limits(PageRow(line, cells) for line, cells in islice(source.rows, most)))


def layouts(source: Source, most: int | None = None) -> Iterator[list[PageRow]]:
    """Yield the rows in each way that the file may be laid out. Raises Unreadable."""
    try:
        yield delimited(source, most)
    except Unreadable as fault:  # text that is not CSV may hold a stray quotation mark
        if fault.problem.cause == "limit":
            raise
    if not source.is_sheet:
        numbered = enumerate(islice(source.open(), most), 1)
        whole = within_limits(
            PageRow(line, [text[:_WIDEST].rstrip("\n")]) for line, text in numbered
        )
        lines = [(row.line, _TERMINAL_COLOUR.sub("", row.cell(0))) for row in whole]
        yield list(within_limits(aligned(lines)))
        yield list(within_limits(ragged(lines)))


def _tokens(text: str) -> list[re.Match[str]]:
    """Split a line into words, with a result such as "W 12" kept as one."""
    text = text[:_WIDEST]
    if len(_SPLIT_RESULT.findall(text)) > 1:
        text = _SPLIT_RESULT.sub(lambda match: match[0].replace(" ", "\xa0"), text)
    return list(_TOKEN.finditer(text))


def _tables(lines: Sequence[_TextLine]) -> Iterator[Sequence[_TextLine]]:
    """Yield each table with the lines above it: a new one begins where the numbers start again."""
    start = end = 0
    for at, (_, text) in enumerate(lines):
        if match := _NUMBERED.match(text[:_WIDEST]):
            if int(match[1]) == 1 and end > start:
                yield lines[start:end]
                start = end
            end = at + 1
    yield lines[start:]


def _columns(tokens: Iterable[re.Match[str]]) -> list[_Span]:
    """Return the stretches that text covers in any row. A single space does not divide a name."""
    covered: dict[_Span, bool] = {}  # whether words stand there
    last = None
    for token in sorted(tokens, key=re.Match.start):
        span = _Span(*token.span())
        wordy = is_name(token[0]) and (len(token[0]) > 3 or not token[0].isupper())
        if last and span.start <= last.end:
            span, wordy = _Span(last.start, max(last.end, span.end)), covered.pop(last) or wordy
        covered[span], last = wordy, span
    columns: list[_Span] = []
    after_words = False
    for span, wordy in covered.items():
        if after_words and wordy and span.start == columns[-1].end + 1:
            columns[-1] = columns[-1]._replace(end=span.end)
        else:
            columns.append(span)
        after_words = wordy
    return columns


def aligned(lines: Iterable[_TextLine]) -> Iterator[PageRow]:
    """Yield the rows of text whose columns are lined up with spaces."""
    for table in _tables(list(lines)):
        texts = {line: text[:_WIDEST].expandtabs().replace("\xa0", " ") for line, text in table}
        words = list(within_limits(PageRow(n, [t[0] for t in _tokens(texts[n])]) for n in texts))
        players = (row for row in words if row.number() and row.results() > 1)
        columns = _columns(token for row in players for token in _tokens(texts[row.line]))
        borders = [(left.end + right.start) / 2 for left, right in pairwise(columns)]
        for row in words:
            if not (row.is_header() or (row.number() and len(row.cells) > 2)):
                yield PageRow(row.line, [clean(" ".join(row.cells))])
                continue
            cells: list[list[str]] = [[] for _ in range(len(borders) + 1)]
            for token in _tokens(texts[row.line]):
                cells[bisect_right(borders, sum(token.span()) / 2)].append(token[0])
            yield PageRow(row.line, [clean(" ".join(cell)) for cell in cells])


def ragged(lines: Sequence[_TextLine]) -> Iterator[PageRow]:
    """Yield the rows of pasted text, whose tabs are uneven or have become single spaces.

    Number, name and rating are counted from a line's start, and the other cells from its end.
    """
    tabbed = {line for line, text in lines if "\t" in text}
    rows = (
        PageRow(n, list(filter(None, map(clean, text.split("\t")))))
        if n in tabbed
        else PageRow(n, list(filter(None, (clean(token[0]) for token in _tokens(text)))))
        for n, text in lines
    )
    split = []
    for row in within_limits(rows):
        if row.is_header():
            rated = any(meaning(cell).column == "rating" for cell in row.cells)
            rest = [cell if meaning(cell).column == "total" else "" for cell in row.cells]
            split.append((row.line, ["No.", "Name", "Rtg" if rated else "?"], rest))
        elif row.number() and row.results() > 1:
            split.append((row.line, *_front_and_rest(row.cells, row.line in tabbed)))
        else:
            split.append((row.line, [" ".join(row.cells)], []))
    width = max((len(rest) for _, _, rest in split), default=0)
    for line, front, rest in split:
        yield PageRow(line, [*front, *[""] * (width - len(rest)), *rest] if rest else front)


def _front_and_rest(cells: list[str], tabbed: bool) -> tuple[list[str], list[str]]:
    """Return a row's number, name and rating, and the cells after its name."""
    start = 2 if cells[1] in TITLES else 1
    end = start + 1
    if joined := re.fullmatch(r"(.*\S) ([0-9]{3,4})", cells[start][:200]):
        cells = [*cells[:start], *joined.groups(), *cells[end:]]  # a long name leaves no tab
    while not tabbed and end < len(cells) and re.match(r"\(?[^\W\d_]\D*$", cells[end]):
        if re.fullmatch("[A-Z]{3}|[xX]+", cells[end]):
            break
        end += 1
    rating = next((cell for cell in cells[end : end + 2] if re.fullmatch("[0-9]{3,4}", cell)), "")
    return [cells[0], " ".join(cells[start:end]), rating], cells[end:]
