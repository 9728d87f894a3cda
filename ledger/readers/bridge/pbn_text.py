"""The text of a PBN file: its tags, its tables, and the header that Ruter puts in comments."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.readers.records import Problem, Unreadable
from projections.core.messages import Message

_META = re.compile(r'%\s*<META\s+name="?(\w+)"?\s+content="([^"]*)"', re.IGNORECASE)
_TOKEN = re.compile(
    r"""\[\s*+(?P<tag>\w++)\s*+"(?P<value>(?:[^"\\]|\\.)*+)"\s*+\]
      | "(?P<quoted>(?:[^"\\]|\\.)*+)"?
      | (?P<comment>[{;])
      | (?P<bare>[^\s"{;]++)""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r'\\(["\\])')
_TABLES = ("scoretable", "totalscoretable")


class Cells(dict[str, str]):
    """A table's row by column, in lower case. An empty or absent cell is ""."""

    def __missing__(self, column: str) -> str:
        return ""


class TableRow(NamedTuple):
    line: int
    board: str
    cells: Cells


@dataclass
class Pbn:
    meta: Cells = field(default_factory=Cells)
    tags: Cells = field(default_factory=Cells)  # the first value of each
    totals: list[TableRow] = field(default_factory=list)
    scores: list[TableRow] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    line: int = 0  # of the first tag


def parse(text: str) -> Pbn:
    parser = _Parser()
    for line, content in enumerate(text.split("\n"), 1):
        parser.feed(line, content.strip())
    if parser.comment_line:
        message = Message(
            "pbn-open-comment",
            'a comment opens with "{{" here and never closes: mend it, or export the file again',
        )
        raise Unreadable(message, parser.comment_line)
    return parser.pbn


class _Parser:
    def __init__(self) -> None:
        self.pbn = Pbn()
        self.comment_line = 0  # where the comment that is open began
        self._board = ""
        self._table = ""
        self._columns: list[str] = []
        self._totals_tables = 0
        self._totals: set[tuple[str, ...]] = set()

    def feed(self, line: int, content: str) -> None:
        if content.startswith("%") and not self.comment_line:
            if meta := _META.match(content):
                self.pbn.meta.setdefault(meta[1].lower(), meta[2].strip())
            return
        cells, at = [], 0
        while True:
            if self.comment_line:
                if not (at := content.find("}", at) + 1):
                    break
                self.comment_line = 0
            token = _TOKEN.search(content, at)
            if not token or token["comment"] == ";":
                break
            at = token.end()
            if token["comment"]:
                self.comment_line = line
            elif token["tag"]:
                self._tag(line, token["tag"].lower(), token["value"])
            elif token["bare"]:
                cells.append("" if token["bare"] == "-" else token["bare"])
            else:
                cells.append(_ESCAPE.sub(r"\1", token["quoted"]).strip())
        if cells and content.startswith("["):
            self._broken_tag(line, content)
        elif cells and self._table:
            self._row(line, cells)

    def _tag(self, line: int, name: str, value: str) -> None:
        self.pbn.line = self.pbn.line or line
        self._table = name if name in _TABLES else ""
        if self._table:
            titles = (column.partition("\\")[0] for column in value.split(";"))
            self._columns = [title.strip("+- ").lower() for title in titles]
            self._totals_tables += name == "totalscoretable"
        elif name == "board" and value != "#":
            self._board = value.strip()
        elif value.strip("#? "):
            self.pbn.tags.setdefault(name, _ESCAPE.sub(r"\1", value).strip().removeprefix("##"))

    def _broken_tag(self, line: int, content: str) -> None:
        """Programs forget to escape quotation marks within a name; anything else is damage."""
        if tag := re.fullmatch(r'\[(\w+) "(.*)"\]', content):
            self._tag(line, tag[1].lower(), tag[2])
        else:
            raise Unreadable(
                Message(
                    "pbn-broken-tag", "this tag is not whole: mend it, or export the file again"
                ),
                line,
            )

    def _row(self, line: int, cells: list[str]) -> None:
        if len(cells) != len(self._columns):
            message = Message(
                "pbn-row-width",
                "the row has {cells} cells and its table {columns} columns: mend it, or export "
                "the file again",
                cells=len(cells),
                columns=len(self._columns),
            )
            self.pbn.problems.append(Problem(line, "layout", message))
            return
        row = TableRow(line, self._board, Cells(zip(self._columns, cells, strict=True)))
        if self._table == "scoretable":
            self.pbn.scores.append(row)
        elif self._totals_tables == 1:
            self._totals.add(tuple(cells))
            self.pbn.totals.append(row)
        elif tuple(cells) not in self._totals:
            message = Message(
                "pbn-second-ranking",
                "a second ranking starts here: export each event or session to its own file",
            )
            raise Unreadable(message, line)
