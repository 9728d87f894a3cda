"""Find the tables that have a row for each board, and what their columns hold."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.readers.chess.captions import round_heading
from ledger.readers.chess.rows import PageRow, is_name, meaning
from ledger.readers.chess.unused import is_result
from ledger.readers.parsing.cells import header_word

_WORDS = {
    "player1": "white whiteplayer whitename weiss blanc blancs blancas brancas bianco bily bili "
    "hvit hvid vit wit biale белые beyaz",
    "player2": "black blackplayer blackname schwarz noir noirs negras pretas nero cerny cerni "
    "svart sort zwart czarne черные siyah",
    "rating1": "whiteelo whitertg whiterating",
    "rating2": "blackelo blackrtg blackrating",
    "result": "result results res ergebnis erg resultat resultado risultato vysledek uitslag "
    "wynik результат sonuc",
    "board": "bo board bd br brett ech m mesa sch sach table tab masa",
    "date": "date datum dato",
    "round": "round rd rnd runde ronde kolo",
    "event": "event tournament",
}
_COLUMNS = {header_word(word): column for column, words in _WORDS.items() for word in words.split()}
_MATCH_SCORE = re.compile(r"[0-9½,.]* ?: ?[0-9½,.]*")
_WIDEST = 60


class Header(NamedTuple):
    row: PageRow
    columns: dict[str, int]  # our name: position
    has_colours: bool = True  # in a team match, the columns are the teams'


@dataclass
class PairingTable:
    header: Header
    captions: list[PageRow]  # between the table before and this one
    rows: list[PageRow] = field(default_factory=list)


def read_header(row: PageRow) -> Header | None:
    """Return the columns, if this row is the header of pairings."""
    if not 3 <= len(row.cells) <= _WIDEST or row.number():
        return None
    words = map(header_word, row.cells)
    found = {_COLUMNS[word]: at for at, word in enumerate(words) if word in _COLUMNS}
    if "result" not in found and "board" not in found:
        return None
    kinds = [meaning(cell).column for cell in row.cells]
    names, ratings, ids = (
        [at for at, each in enumerate(kinds) if each == kind]
        for kind in ("name", "rating", "fide id")
    )
    has_colours = "result" in found
    if has_colours and len(names) == 2 and "board" in found:
        found = dict(zip(("player1", "player2"), names, strict=True)) | found
    elif not has_colours and _MATCH_SCORE.fullmatch(row.cells[-1]):
        # Each team's name stands over its players, and its number before it.
        teams = [at - 1 for at in ratings] or [at + 1 for at in _numbers(row)]
        if len(teams) == 2:
            found |= {"player1": teams[0], "player2": teams[1], "result": len(kinds) - 1}
    if not {"player1", "player2", "result"} <= found.keys():
        return None
    sides = "12" if found["player1"] < found["player2"] else "21"
    for column, positions in (("rating", ratings), ("id", ids)):
        # Each side has the same columns, such as a FIDE and a national rating.
        if positions and len(positions) % 2 == 0:
            first = min(positions, key=lambda at: meaning(row.cells[at]).rank)
            twins = [at for at in positions if row.cells[at] == row.cells[first]]
            if len(twins) == 2:
                found |= {column + side: at for side, at in zip(sides, twins, strict=True)}
    return Header(row, found, has_colours)


def _numbers(row: PageRow) -> list[int]:
    return [at for at, cell in enumerate(row.cells) if cell.isdecimal()]


def find_pairing_tables(rows: Sequence[PageRow]) -> Iterator[PairingTable]:
    """Yield each table. A line that names a round starts another under the same header."""
    table: PairingTable | None = None
    captions: list[PageRow] = []
    for row in rows:
        if header := read_header(row):
            if table:
                yield table
            table, captions = PairingTable(header, captions), []
        elif table and _is_board(row, table.header):
            if round_heading(captions).number:
                yield table
                table = PairingTable(table.header, captions)
            table.rows.append(row)
            captions = []
        elif row.filled():
            captions.append(row)
    if table:
        yield table


def _is_board(row: PageRow, header: Header) -> bool:
    """A page's row is as wide as its header; a sheet's may lack empty cells at its end."""
    columns = header.columns
    named = any(is_name(row.cell(columns[side])) for side in ("player1", "player2"))
    reaches = min(columns["result"], columns["player2"]) < len(row.cells)
    is_shifted = not row.cell(columns["result"]) and any(map(is_result, row.cells))
    too_wide = any(row.cells[len(header.row.cells) :])
    return named and reaches and len(row.filled()) > 1 and not (is_shifted or too_wide)
