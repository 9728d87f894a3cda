"""The rows of a crosstable, and finding their cells in text that has no proper delimiter."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ledger.readers.chess.notations import grid_results, names_opponent
from ledger.readers.parsing.cells import clean, normalize_word

HEADING, PAGE_TITLE, PAGE_TEXT = "heading", "page title", "page text"

TITLES = frozenset({"GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM", "NM", "AGM", "AIM", "AFM"})
_COLUMNS = {
    "name": "name names player players playername surname lastname participant jmeno hrac "
    "prijmeni prijmenijmeno prijmeniajmeno nom joueur nomprenom navn spiller etternavn "
    "teilnehmer spieler namn naam nombre",
    "first name": "firstname givenname krestnijmeno prenom fornavn vorname",
    "rating": "rtg rtgi elo rating rtng fideelo elofide twz rtgn dwz nwz rapide blitz loc",
    "total": "pts points total score tot body bodu celkem poeng punkte pkt poang sum",
    "fide id": "fideid idfide fideno fidenr",
    "local id": "locid localid id idno",
    "club": "club clubcity klub klubmisto oddil klubb verein vereinort",
}
_WORDS = {
    word: (column, rank)
    for column, words in _COLUMNS.items()
    for rank, word in enumerate(words.split())
}
_NUMBER = re.compile(r"([0-9]{1,4})(?:[.)]|[.,]0)?")
_NUMBERED = re.compile(r"\s*([0-9]{1,4})[.)]?\s.*[^\W\d_]{2}")
_LETTERS = re.compile(r"[^\W\d_]")
_SPLIT_RESULT = re.compile(
    r"(?<!\S)(?:[WDLXF+=<>-] {1,3}[0-9]{1,3}[BN]|[WDLXF] {1,3}[0-9]{1,3}"
    r"|[0-9]{1,3} ?[wbs] [10½=+-])(?!\S)"
)
_TOKEN = re.compile(r"[^ \t|]+")
_WIDEST = 2000


class Line(NamedTuple):
    line: int
    cells: list[str]
    role: str = ""

    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def number(self) -> int:
        """The number that the row starts with; 0 for none."""
        return number_in(next(filter(None, self.cells), ""))

    def is_header(self) -> bool:
        cells = self.filled()
        if len(cells) < 3 or (self.number() and cells[:3] != ["1", "2", "3"]):
            return False
        counts_up = any(cells[at : at + 3] == ["1", "2", "3"] for at in range(len(cells)))
        return counts_up or any(column_named(cell)[0] == "name" for cell in cells)

    def results(self) -> int:
        return sum(1 for cell in self.filled()[1:] if grid_results(cell) or names_opponent(cell))


def column_named(title: str) -> tuple[str, int]:
    """What a header stands for, and how much it is to be preferred (lowest first)."""
    return _WORDS.get(normalize_word(title[:40]), ("", 0))


def number_in(cell: str) -> int:
    match = _NUMBER.fullmatch(cell)
    return int(match[1]) if match else 0


def is_name(cell: str) -> bool:
    """Words, and no title, federation, diagonal mark or result."""
    letters = len(_LETTERS.findall(cell[:100]))
    if cell in TITLES or not cell.lower().strip("x "):
        return False
    return letters > 1 or (letters == 1 and not cell.isascii() and not names_opponent(cell))


def _tokens(text: str) -> list[re.Match[str]]:
    """The words of a line, with a result such as "W 12" kept as one."""
    text = text[:_WIDEST]
    if len(_SPLIT_RESULT.findall(text)) > 1:
        text = _SPLIT_RESULT.sub(lambda match: match[0].replace(" ", "\xa0"), text)
    return list(_TOKEN.finditer(text))


def _groups(lines: Sequence[tuple[int, str]]) -> Iterator[list[tuple[int, str]]]:
    """Each table with the lines above it: a new one begins where the numbers start again."""
    start = end = 0
    for at, (_, text) in enumerate(lines):
        if match := _NUMBERED.match(text[:_WIDEST]):
            if int(match[1]) == 1 and end > start:
                yield list(lines[start:end])
                start = end
            end = at + 1
    yield list(lines[start:])


def _columns(rows: Sequence[Sequence[re.Match[str]]]) -> list[tuple[int, int]]:
    """The stretches that text covers in any row. A single space does not divide a name."""
    spans: list[tuple[int, int, list[str]]] = []
    for token in sorted((token for row in rows for token in row), key=re.Match.start):
        if spans and token.start() <= spans[-1][1]:
            start, end, words = spans[-1]
            words.append(token[0])
            spans[-1] = start, max(end, token.end()), words
        else:
            spans.append((token.start(), token.end(), [token[0]]))
    columns: list[tuple[int, int]] = []
    wordy = False
    for start, end, words in spans:
        follows, wordy = wordy, any(is_name(w) and (len(w) > 3 or not w.isupper()) for w in words)
        if follows and wordy and start == columns[-1][1] + 1:
            columns[-1] = columns[-1][0], end
        else:
            columns.append((start, end))
    return columns


def aligned(lines: Sequence[tuple[int, str]]) -> list[Line]:
    """Text whose columns are lined up with spaces."""
    found = []
    for group in _groups(lines):
        rows = [(line, _tokens(text.expandtabs().replace("\xa0", " "))) for line, text in group]
        words = [Line(line, [token[0] for token in tokens]) for line, tokens in rows]
        players = [bool(each.number() and each.results() > 1) for each in words]
        columns = _columns([row[1] for row, p in zip(rows, players, strict=True) if p])
        borders = [(left[1] + right[0]) / 2 for left, right in pairwise(columns)]
        for (line, tokens), each in zip(rows, words, strict=True):
            if not (each.is_header() or (each.number() and len(tokens) > 2)):
                found.append(Line(line, [clean(" ".join(each.cells))]))
                continue
            cells: list[list[str]] = [[] for _ in range(len(borders) + 1)]
            for token in tokens:
                cells[bisect_right(borders, sum(token.span()) / 2)].append(token[0])
            found.append(Line(line, [clean(" ".join(cell)) for cell in cells]))
    return found


def ragged(lines: Sequence[tuple[int, str]]) -> list[Line]:
    """Pasted text with uneven tabs or single spaces: number, name, rating, the rest by its end."""
    split = []
    for line, text in lines:
        cells = text[:_WIDEST].split("\t") if "\t" in text else [t[0] for t in _tokens(text)]
        row = Line(line, [cell for cell in map(clean, cells) if cell])
        if row.is_header():
            rated = any(column_named(cell)[0] == "rating" for cell in row.cells)
            rest = [cell if column_named(cell)[0] == "total" else "" for cell in row.cells]
            split.append((line, ["No.", "Name", "Rtg" if rated else "?"], rest))
        elif row.number() and row.results() > 1:
            split.append((line, *_front(row.cells, "\t" in text)))
        else:
            split.append((line, [" ".join(row.cells)], []))
    width = max((len(rest) for _, _, rest in split), default=0)
    return [
        Line(line, [*front, *[""] * (width - len(rest)), *rest] if rest else front)
        for line, front, rest in split
    ]


def _front(cells: list[str], tabbed: bool) -> tuple[list[str], list[str]]:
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
