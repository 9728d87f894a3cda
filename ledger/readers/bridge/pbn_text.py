"""The text of a PBN file: its tags, its tables, and the header that Ruter puts in comments."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.readers.bridge.events import ROW_AT_WORST
from ledger.readers.parsing import limits
from ledger.readers.records import Problem, Reading, Unreadable
from ledger.readers.source import Source
from ledger.text.wording import counted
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
_SCORES, _TOTALS = "scoretable", "totalscoretable"
_COLUMNS = {
    "entry": "pairid playerid teamid",
    "place": "rank sessionrank rankwithouthcp sessionrankwithouthcp",
    "players": "names name roster rosterdetails names_ns names_ew",
    "id": "memberid memberid1 memberid2",
    "points": "totalscoremp totalscoreimp totalscorevp sessionscoremp sessionscoreimp",
    "percent": "totalpercentage sessionpercentage",
    "boards": "nrboards nrboardssession",
    "adjustment": "scorepenalty",
    "group": "section",
    "team": "teamname",
    "ns": "pairid_ns",
    "ew": "pairid_ew",
    "ns_score": "score_ns",
    "ew_score": "score_ew",
    "tricks": "result",
    "home": "teamid_home",
    "away": "teamid_away",
    "imps": "matchdetails",
    "lineup": "lineupdetails_home lineupdetails_away",
    **{seat: f"playerid_{seat}" for seat in ("north", "south", "east", "west")},
    **{
        name: name
        for name in ["club", "tiebreak", "round", "contract", "declarer", "vp_home", "vp_away"]
    },
}
_MEANINGS = {column: field for field, columns in _COLUMNS.items() for column in columns.split()}
_STANDARD_COLUMNS = {
    "totalmp": "totalscoremp",
    "totalimp": "totalscoreimp",
    "meanpercentage": "totalpercentage",
}
"""The standard's names for what Ruter and Magic Contest call otherwise."""
_MOST_LINES = 50  # that one row is spread over
_OF_EVENT = ("event", "date", "eventdate", "site", "scoring", "application")


class Cells(dict[str, str]):
    """A table's row by column. An empty or absent cell is ""."""

    def __missing__(self, column: str) -> str:
        return ""


class PbnRow(NamedTuple):
    line: int
    board: str
    cells: Cells  # by column, in lower case


@dataclass
class Pbn:
    """One event of a file."""

    meta: Cells
    line: int  # of the first tag
    tags: Cells = field(default_factory=Cells)  # the first value of each
    totals: list[PbnRow] = field(default_factory=list)
    scores: list[PbnRow] = field(default_factory=list)


@dataclass
class _Game:
    """One deal: the tags up to an empty line, in any order, and the rows of its tables."""

    meta: Cells
    line: int
    tags: Cells = field(default_factory=Cells)
    tables: dict[str, list[tuple[int, Cells]]] = field(default_factory=dict)


def parse(source: Source, reading: Reading) -> list[Pbn]:
    """Return the file's events. Its columns and its rows that are not whole go to `reading`."""
    parser = _Parser(source, reading)
    for line, content in enumerate(source.open(), 1):
        parser.feed(line, content.strip())
    if parser.comment_line:
        message = Message(
            "pbn-open-comment",
            'a comment opens with "{{" here and never closes: mend it, or export the file again',
        )
        raise Unreadable(message, parser.comment_line)
    parser.end_table()
    return _events(parser.games)


def _events(games: Iterable[_Game]) -> list[Pbn]:
    """Gather the deals of one name and date. A deal that states neither belongs with the last."""
    events: dict[tuple[str, str], Pbn] = {}
    tags = Cells()
    for game in games:
        stated = {tag: value for tag, value in game.tags.items() if value}
        if any(tags[tag] not in ("", stated.get(tag, tags[tag])) for tag in ("event", "date")):
            tags.pop("eventdate", None)
        tags.update(stated)
        if not game.tables:
            continue
        board, key = tags["board"], (tags["event"], tags["date"])
        pbn = events.setdefault(key, Pbn(game.meta, game.line))
        for tag, value in tags.items():
            pbn.tags.setdefault(tag, value)
        pbn.scores += (PbnRow(line, board, row) for line, row in game.tables.get(_SCORES, ()))
        totals = [PbnRow(line, board, row) for line, row in game.tables.get(_TOTALS, ())]
        if not pbn.totals:
            pbn.totals = totals
        elif totals and [row.cells for row in totals] != [row.cells for row in pbn.totals]:
            message = Message(
                "pbn-second-ranking",
                "a second ranking of the same event and date starts here: give it an Event tag "
                "of its own, or export each session to its own file",
            )
            raise Unreadable(message, totals[0].line)
    return _days_joined(events.values())


def _days_joined(parts: Iterable[Pbn]) -> list[Pbn]:
    """Join the days of an event that has one ranking for all: its other days have none."""
    by_name: dict[str, list[Pbn]] = defaultdict(list)
    for part in parts:
        by_name[part.tags["event"]].append(part)
    events = []
    for days in by_name.values():
        ranked = [day for day in days if day.totals]
        boards = [board for day in days for board in {row.board for row in day.scores}]
        if len(ranked) == 1 < len(days) and len(set(boards)) == len(boards):
            ranked[0].scores = [row for day in days for row in day.scores]
            ranked[0].tags["date"] = max(day.tags["date"] for day in days)
            days = ranked
        events += days
    return events


class _Parser:
    def __init__(self, source: Source, reading: Reading) -> None:
        self.games: list[_Game] = []
        self.comment_line = 0  # where the comment that is open began
        self._memory, self._reading = source.memory, reading
        self._meta = Cells()
        self._game: _Game | None = None
        self._rows: list[tuple[int, Cells]] | None = None  # of the table that is open
        self._columns: list[str] = []
        self._begun: list[tuple[int, list[str]]] = []  # lines that make up part of a row

    def feed(self, line: int, content: str) -> None:
        if content.startswith("%") and not self.comment_line:
            if meta := _META.match(content):
                self._header(line, meta[1].lower(), meta[2].strip())
            return
        if not content and not self.comment_line:
            self._game = None
            return
        if len(content) > limits.ROW_LENGTH:
            limit = counted(limits.ROW_LENGTH, "character")
            raise limits.exceeded("this line", limit, "check that the file is whole", line)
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
                # "-" is irrelevant, "?" is unknown, and "^" marks a score as the director's.
                cells.append("" if token["bare"] in ("-", "?") else token["bare"].lstrip("^"))
            else:
                cells.append(_ESCAPE.sub(r"\1", token["quoted"]).strip().removeprefix("^"))
        if cells and content.startswith("["):
            self._broken_tag(line, content)
        elif cells and self._rows is not None:
            self._memory.spend(len(cells) * limits.VALUE_SIZE + 4 * len(content), line)
            self._cells(line, cells, self._rows)

    def _header(self, line: int, name: str, value: str) -> None:
        self._memory.spend(limits.ELEMENT_SIZE + 4 * len(value), line)
        if self.games and self.games[-1].meta is self._meta:  # another file, joined to the first
            self._meta, self._game = Cells(), None
        self._meta.setdefault(name, value)

    def _tag(self, line: int, name: str, value: str) -> None:
        self.end_table()
        self._memory.spend(limits.ELEMENT_SIZE + 4 * len(value), line)
        game = self._game
        if game is None or name in game.tags or name in game.tables:
            self._memory.spend(limits.EVENT_SIZE, line)
            game = self._game = _Game(self._meta, line)
            self.games.append(game)
        if name in (_SCORES, _TOTALS):
            titles = [column.partition("\\")[0].strip("+- ") for column in value.split(";")]
            self._columns = [_STANDARD_COLUMNS.get(t.lower(), t.lower()) for t in titles]
            self._rows = game.tables[name] = []
            for title, column in zip(titles, self._columns, strict=True):
                self._reading.columns.setdefault(title, _MEANINGS.get(column, ""))
        elif name in (*_OF_EVENT, "board"):
            known = value.strip("#?. ") and _ESCAPE.sub(r"\1", value).strip().removeprefix("##")
            game.tags[name] = known

    def _broken_tag(self, line: int, content: str) -> None:
        """Programs forget to escape quotation marks within a name; anything else is damage."""
        if tag := re.fullmatch(r'\[(\w+) "(.*)"\]', content):
            self._tag(line, tag[1].lower(), tag[2])
        else:
            message = Message(
                "pbn-broken-tag", "this tag is not whole: mend it, or export the file again"
            )
            raise Unreadable(message, line)

    def _cells(self, line: int, cells: list[str], rows: list[tuple[int, Cells]]) -> None:
        """A line may hold several rows, or a part of one. A row with a cell too few ends there."""
        width = len(self._columns)
        if (
            len(self._begun) > _MOST_LINES
            or sum(len(p) for _, p in self._begun) + len(cells) > width
        ):
            self._drop_begun()
        self._begun.append((line, cells))
        line, cells = self._begun[0][0], [cell for _, part in self._begun for cell in part]
        if len(cells) % width == 0:
            self._begun = []
            self._memory.spend(len(cells) // width * ROW_AT_WORST, line)
            for at in range(0, len(cells), width):
                rows.append((line, Cells(zip(self._columns, cells[at : at + width], strict=True))))

    def end_table(self) -> None:
        self._drop_begun()
        self._rows = None

    def _drop_begun(self) -> None:
        for line, cells in self._begun:
            self._memory.spend(limits.MESSAGE_SIZE, line)
            message = Message(
                "pbn-row-width",
                "the row has {cells} cells and its table {columns} columns: mend it, or export "
                "the file again",
                cells=len(cells),
                columns=len(self._columns),
            )
            self._reading.problems.append(Problem(line, "layout", message))
        self._begun = []
