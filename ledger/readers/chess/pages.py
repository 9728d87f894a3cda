"""A saved web page as rows: those of its tables, and the headings and text between them."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from html.parser import HTMLParser

from ledger.readers.chess.lines import HEADING, PAGE_TEXT, PAGE_TITLE, Line, aligned
from ledger.readers.parsing.cells import clean

_IS_PAGE = re.compile(r"<(!doctype html|html|table|pre|body)[\s>]", re.IGNORECASE)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "caption")
_BLOCKS = ("p", "div", "li", "br", "title", "pre", "table", "tr", "td", "th", *_HEADINGS)
_HIDDEN = ("script", "style", "nav", "select", "sup")
_WIDEST_SPAN = 100
_VEGA_SCORES = {"1": "+", "0": "-"}


def is_page(head: str) -> bool:
    return bool(_IS_PAGE.search(head))


@dataclass
class _Cell:
    span: int
    pieces: list[tuple[str, str]] = field(default_factory=list)  # (class, text)

    def is_numbered(self) -> bool:
        return any(kind == "idn" and text.strip() for kind, text in self.pieces)

    def texts(self) -> list[str]:
        """Vega puts number and name in one cell, and the colour only in a class."""
        by_class = {name: _tidy(text) for name, text in self.pieces if text.strip()}
        if self.is_numbered():
            name = " ".join(text for kind, text in self.pieces if not kind)
            return [by_class["idn"], _tidy(name)]
        for kind in ("cw", "cb", "cf"):
            if kind in by_class and "res" in by_class:
                opponent, score = by_class[kind], by_class["res"]
                if not opponent.isdecimal():
                    return [f"-{score}"]
                if kind == "cf":
                    return [f"{opponent}w{_VEGA_SCORES.get(score, score)}"]
                return [f"{opponent}{kind[1]}{score}"]
        return [_tidy("".join(text for _, text in self.pieces)), *[""] * (self.span - 1)]


def _tidy(text: str) -> str:
    return clean(" ".join(text.split()))


class _Page(HTMLParser):
    """Follows tags as they open, since old pages rarely close their rows and cells."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._row: list[_Cell] = []
        self._text: list[str] = []
        self._start = 1
        self._block = ""
        self._class = ""
        self._hidden = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        self._class = attributes.get("class") or ""
        if tag in _HIDDEN or self._hidden:
            self._hidden = self._hidden or tag
        elif tag in ("td", "th"):
            if not self._row:
                self.flush()
            span = re.fullmatch("[0-9]{1,9}", attributes.get("colspan") or "")
            self._row.append(_Cell(min(int(span[0]), _WIDEST_SPAN) if span else 1))
        elif tag in ("tr", "table", "pre", *_HEADINGS) or (tag in _BLOCKS and not self._row):
            self.flush()
            self._block = tag
        elif tag in _BLOCKS:
            self._row[-1].pieces.append(("", " "))

    def handle_endtag(self, tag: str) -> None:
        self._class = ""
        if self._hidden:
            self._hidden = "" if tag == self._hidden else self._hidden
        elif tag in ("tr", "table") or (tag in _BLOCKS and not self._row):
            self.flush()

    def handle_data(self, data: str) -> None:
        if self._hidden:
            return
        if self._row:
            self._row[-1].pieces.append((self._class, data))
        else:
            self._text.append(data)

    def flush(self) -> None:
        text = "".join(self._text)
        if self._row:
            cells = [text for cell in self._row for text in cell.texts()]
            above = self.lines[-1] if self.lines else None
            if above and self._row[0].is_numbered() and len(above.cells) == len(cells) - 1:
                above.cells.insert(0, "")  # the header has one title for number and name
            self.lines.append(Line(self._start, cells))
        elif self._block == "pre":
            self.lines += aligned(list(enumerate(text.split("\n"), self._start)))
        elif text.strip():
            role = {"title": PAGE_TITLE}.get(self._block, PAGE_TEXT)
            role = HEADING if self._block in _HEADINGS else role
            self.lines.append(Line(self._start, [_tidy(text)], role))
        self._row, self._text, self._block, self._start = [], [], "", self.getpos()[0]


def page_lines(text: str) -> list[Line]:
    page = _Page()
    with suppress(AssertionError):  # how the parser gives up on a broken "<![" section
        page.feed(text)
    page.flush()
    return page.lines
