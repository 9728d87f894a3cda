"""Turn a saved web page into rows: those of its tables, and the headings and text between them.

Only the tags that divide rows and cells are looked at, and cells end where the next one begins,
since old pages rarely close them. `html.parser` would visit every tag, which for a club's site of
thousands of pages takes longer than all the rest of an import.

A results server writes a whole table on one line. Each row needs a number of its own to be cited
and kept by, so a row that shares a line counts as the next line.
"""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ledger.readers.chess.rows import (
    HEADING,
    LONGEST_TEXT,
    MOST_CELLS,
    PAGE_TEXT,
    PAGE_TITLE,
    PageRow,
    within_limits,
)
from ledger.readers.chess.text_layouts import aligned
from ledger.readers.parsing import limits
from ledger.readers.parsing.cells import Memo, clean
from ledger.readers.records import Reading
from ledger.readers.source import Source
from ledger.text.wording import counted

_IS_PAGE = re.compile(r"<(!doctype html|html|table|pre|body)[\s>]", re.IGNORECASE)
_ATTRIBUTES = r'[^>=]*+(?:=(?:"[^"]*+")?[^>=]*+)*+>?'
_HIDDEN = re.compile(
    r"<(?:!--.*?(?:-->|\Z)|(script|style|nav|select|sup)\b.*?(?:</\1\s*>|\Z))", re.I | re.S
)
_DIVIDER = re.compile(
    rf"<(t[dh]|/?(?:tr|table|pre|title|caption|h[1-6]))\b({_ATTRIBUTES})", re.IGNORECASE
)
_BREAK = re.compile(rf"</?(?:p|div|li|br)\b{_ATTRIBUTES}", re.IGNORECASE)
_TAG = re.compile(rf"<[a-zA-Z/!?]{_ATTRIBUTES}")
_SPAN = re.compile(r"colspan\s*=\s*[\"']?([0-9]{1,9})", re.IGNORECASE)
_ROW_SPAN = re.compile(r"rowspan\s*=\s*[\"']?([0-9]{1,9})", re.IGNORECASE)
_WIDEST_SPAN = 100
_MOST_TAGS = 1_500_000
_CAPTION_LEVEL = 7

# Swiss-Manager puts a team player's colour and name in a table of their own, inside the cell.
_COLOUR_AND_NAME = re.compile(
    r'<table>(?:<tbody>)?<tr><td><div class="Farbe\w+"></div></td>'
    r"<td[^<>]*>(.{0,500}?)</td></tr>(?:</tbody>)?</table>"
)
# Vega tells the parts of a cell apart only by their classes.
_VEGA_PART = re.compile(
    r'<(?:div|span) class="(idn|idwhite|idblack|sort-num|rating|res|c[wbf]'
    r'|(?:no)?title2? (?:fe)?male)">([^<]*)'
)
_VEGA_FORFEITS = {"1": "+", "0": "-", "½": "½f"}

_read: WeakKeyDictionary[Source, list[PageRow]] = WeakKeyDictionary()


class _Cell(NamedTuple):
    text: str
    number: str = ""  # the player's, where it shares the cell with the name
    rating: str = ""  # likewise


_Merged = dict[int, tuple[_Cell, int]]
"""By column, a cell that is merged downwards, and how many more rows it covers."""


def is_page(source: Source) -> bool:
    return bool(_IS_PAGE.search(source.head))


def is_vega(source: Source) -> bool:
    return "vegachess" in source.head and is_page(source)


def may_hold(source: Source, sign: re.Pattern[str]) -> bool:
    """Whether a page is worth dividing into rows. Of Vega's many, only those with this sign are."""
    return not is_vega(source) or bool(sign.search(_text(source)))


def _text(source: Source) -> str:
    if len(source.data) > LONGEST_TEXT:
        raise limits.exceeded("the page", limits.megabytes(LONGEST_TEXT), "split it")
    return source.text


def page_rows(source: Source) -> list[PageRow]:
    """Return the page's rows, which are found once for all readers. Raises Unreadable."""
    if source not in _read:
        if source.data.count(b"<") > _MOST_TAGS:
            raise limits.exceeded("the page", counted(_MOST_TAGS, "tag"), "split it")
        _read[source] = list(within_limits(_rows(_text(source))))
    return _read[source]


def as_sheet(page: Source) -> Source:
    """Return a page as a sheet, whose rows keep their lines where they can. Raises Unreadable."""
    rows, line = [], 0
    for row in page_rows(page):
        if row.role != PAGE_TITLE:
            rows.append((line := max(row.line, line + 1), row.cells))
    return Source(page.name, b"", page.options, sheet=rows, held=len(page.data))


def row_texts(source: Source, reading: Reading) -> dict[int, str]:
    """Return the cells that a page's games were read from."""
    if not is_page(source):
        return {}
    lines = {game.line for event in reading.events for game in event.games}
    texts: dict[int, str] = {}
    for row in page_rows(source):
        if row.line in lines and len(row.cells) > 1:
            texts[row.line] = "" if row.line in texts else " | ".join(row.cells)
    return texts


def _rows(text: str) -> Iterator[PageRow]:
    text = _HIDDEN.sub(lambda hidden: "\n" * hidden[0].count("\n"), text)
    text = _COLOUR_AND_NAME.sub(r"\1", text) + "</table>"
    known_cells = Memo(_cell)
    above = PageRow(0, [])
    cells: list[_Cell] = []
    merged: _Merged = {}
    tag, attributes, position = "", "", 0
    line, counted = 1, 0  # where the row or text in hand began
    for divider in _DIVIDER.finditer(text):
        content, following = text[position : divider.start()], divider[1].lower()
        if tag in ("td", "th"):
            if merged:
                _continue_merged(cells, merged)
            cells.append(known_cells[content])
            if "span" in attributes.lower():
                _spread_last(cells, attributes, merged)
        elif content.strip():
            yield from _text_rows(content, tag, line)
        if cells and (following not in ("td", "th") or len(cells) > MOST_CELLS):
            _continue_merged(cells, merged)
            above = _table_row(max(line, above.line + 1), cells, above)
            yield above
            cells = []
        if merged and following.endswith("table"):
            merged = {}
        if not cells:
            line += text.count("\n", counted, divider.start())
            counted = divider.start()
        tag, attributes, position = following, divider[2], divider.end()


def _spread_last(cells: list[_Cell], attributes: str, merged: _Merged) -> None:
    """Give the last cell the columns and rows that it spans. Its text holds for each row."""
    start = len(cells) - 1
    if columns := _SPAN.search(attributes):
        cells += [_Cell("")] * (min(int(columns[1]), _WIDEST_SPAN) - 1)
    if (rows := _ROW_SPAN.search(attributes)) and int(rows[1]) > 1:
        merged.update({at: (cells[at], int(rows[1]) - 1) for at in range(start, len(cells))})


def _continue_merged(cells: list[_Cell], merged: _Merged) -> None:
    """Add the cells that reach down to here from a row above."""
    while (at := len(cells)) in merged:
        cell, rows_left = merged.pop(at)
        cells.append(cell)
        if rows_left > 1:
            merged[at] = cell, rows_left - 1


def _table_row(line: int, cells: list[_Cell], above: PageRow) -> PageRow:
    if cells[0].number:
        if len(above.cells) == len(cells):
            above.cells.insert(0, "")  # the header has one title for number and name
        cells = [_Cell(cells[0].number), *cells]
    ratings = {at: cell.rating for at, cell in enumerate(cells) if cell.rating}
    return PageRow(line, [cell.text for cell in cells], ratings=ratings or None)


def _text_rows(markup: str, tag: str, line: int) -> Iterator[PageRow]:
    """Yield what follows a tag that is no cell."""
    if tag == "pre":
        text = html.unescape(_TAG.sub("", markup))
        yield from aligned(enumerate(text.split("\n", MOST_CELLS), line))
    elif tag == "title":
        yield PageRow(line, [_plain(markup)], PAGE_TITLE)
    elif tag == "caption":
        yield PageRow(line, [_plain(markup)], HEADING, _CAPTION_LEVEL)
    else:
        role, level = (HEADING, int(tag[1])) if tag.startswith("h") else (PAGE_TEXT, 0)
        for paragraph in _BREAK.split(markup):
            if not paragraph.isspace() and (text := _plain(paragraph)):
                yield PageRow(line, [text], role, level)
                role, level = PAGE_TEXT, 0
            line += paragraph.count("\n")


def _cell(markup: str) -> _Cell:
    if "class=" not in markup:
        return _Cell(_plain(markup))
    parts = {kind: _plain(text) for kind, text in _VEGA_PART.findall(markup)}
    if "res" in parts:
        for kind in ("cw", "cb", "cf"):
            if kind in parts:
                return _Cell(_vega_game(kind, parts[kind], parts["res"]))
    if parts and (name := _plain(_VEGA_PART.sub("", markup))):
        return _Cell(name, parts.get("idn", ""), parts.get("rating", ""))
    return _Cell(_plain(markup))


def _vega_game(kind: str, opponent: str, score: str) -> str:
    """Write a cell of Vega's crosstable in Swiss-Manager's notation."""
    if not opponent.isdecimal():
        return f"-{score}"
    if kind == "cf":
        return f"{opponent}w{_VEGA_FORFEITS.get(score, score)}"
    return f"{opponent}{kind.removeprefix('c')}{score.strip('.')}"


def _plain(markup: str) -> str:
    text = markup[:20_000]
    if "<" in text:
        text = _TAG.sub("", _BREAK.sub(" ", text))
    return clean(" ".join(html.unescape(text).split()))
