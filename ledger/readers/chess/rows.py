"""The rows of a table, and what their cells look like."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from ledger.readers.chess.notations import grid_results, names_opponent
from ledger.readers.parsing import limits
from ledger.readers.parsing.cells import header_word
from ledger.text.wording import counted

HEADING, PAGE_TITLE, PAGE_TEXT = "heading", "page title", "page text"
MOST_CELLS = 400_000
LONGEST_TEXT = 30 * limits.MB

TITLES = frozenset(
    {"GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM", "NM", "AGM", "AIM", "AFM", "ACM"}
)
_COLUMNS = {
    "name": "name names player players playername participant jmeno hrac prijmenijmeno "
    "prijmeniajmeno nom joueur nomprenom navn spiller teilnehmer spieler namn naam nombre nome имя",
    "surname": "surname lastname familyname prijmeni nomdefamille etternavn efternamn nachname "
    "achternaam apellido apellidos cognome nazwisko фамилия",
    "first name": "firstname givenname forename krestnijmeno prenom fornavn fornamn vorname "
    "voornaam imie",
    "team": "team teams mannschaft equipe equipo equipa squadra druzstvo lag команда",
    "rating": "rtg rtgi elo eloi oldelo oldrating elobefore ratingbefore startrating rating rtng "
    "fideelo elofide twz rtgn elon dwz nwz rapide blitz loc реит",
    "total": "pts points total score tot body bodu celkem poeng punkte pkt poang sum очки puan",
    "fide id": "fideid idfide fideno fidenr",
    "local id": "locid localid id idno",
    "club": "club clubcity klub klubmisto oddil klubb verein vereinort",
}
_WHO = ("name", "surname", "team")
_NUMBER = re.compile(r"([0-9]{1,4})(?:[.)]|[.,]0)?")
_LETTERS = re.compile(r"[^\W\d_]")
_COUNTING = re.compile(r"\t#?1\t#?2\t#?3\t")


class Meaning(NamedTuple):
    """What a header stands for."""

    column: str
    rank: int  # of several headers for one column, the lowest is taken


_MEANINGS = {
    word: Meaning(column, rank)
    for column, words in _COLUMNS.items()
    for rank, word in enumerate(words.split())
}
_NO_MEANING = Meaning("", 0)


class PageRow(NamedTuple):
    """A row of a table, or a line of text as a row of one cell."""

    line: int
    cells: list[str]
    role: str = ""  # on a page, of text that stands in no table
    level: int = 0  # of a heading; 1 is the largest
    ratings: Mapping[int, str] | None = None  # by column, of those that a page shows in a name cell

    def cell(self, at: int | None) -> str:
        return self.cells[at] if at is not None and at < len(self.cells) else ""

    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    def rating_beside(self, at: int | None) -> str:
        return self.ratings.get(at, "") if self.ratings and at is not None else ""

    def number(self) -> int:
        """Return the number that the row starts with; 0 for none."""
        return number_in(next(filter(None, self.cells), ""))

    def is_header(self) -> bool:
        cells = self.filled()
        if len(cells) < 3 or (self.number() and cells[:3] != ["1", "2", "3"]):
            return False
        counts_up = _COUNTING.search("\t".join(["", *cells, ""]))
        return bool(counts_up) or any(meaning(cell).column in _WHO for cell in cells)

    def results(self) -> int:
        """Count the cells that could hold a game of a crosstable."""
        return sum(1 for cell in self.filled()[1:] if grid_results(cell) or names_opponent(cell))


def within_limits(rows: Iterable[PageRow]) -> Iterator[PageRow]:
    """Pass the rows on. Raises Unreadable once they are more than any tournament has."""
    cells = size = 0
    for row in rows:
        cells += len(row.cells) or 1
        size += sum(map(len, row.cells))
        if cells > MOST_CELLS:
            raise limits.exceeded("the table", counted(MOST_CELLS, "cell"), "split it", row.line)
        if size > LONGEST_TEXT:
            raise limits.exceeded("the table", limits.megabytes(LONGEST_TEXT), "split it", row.line)
        yield row


def meaning(header: str) -> Meaning:
    return _MEANINGS.get(header_word(header), _NO_MEANING)


def number_in(cell: str) -> int:
    """Return the whole number that is all of the cell; 0 for none."""
    match = _NUMBER.fullmatch(cell)
    return int(match[1]) if match else 0


def is_name(cell: str) -> bool:
    """Whether the cell holds words, and is no title, diagonal mark or result."""
    return _is_name(cell[:100])


@lru_cache(maxsize=8192)
def _is_name(cell: str) -> bool:
    if cell in TITLES or not cell.lower().strip("x "):
        return False
    letters = len(_LETTERS.findall(cell))
    return (letters > 1 or (letters == 1 and not cell.isascii())) and not names_opponent(cell)
