"""Read a players file, and lists of ratings kept elsewhere."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from ledger.readers.bloodbowl import naf_csv
from ledger.readers.parsing import limits
from ledger.readers.parsing.cells import BadCell, normalize_word
from ledger.readers.parsing.dates import looks_like_date
from ledger.readers.parsing.decimals import Decimals
from ledger.readers.parsing.delimited import join_cells
from ledger.readers.parsing.game_results import holds_result
from ledger.readers.parsing.headers import Table, candidates
from ledger.readers.parsing.people import issuer_named, person, whole_name
from ledger.readers.reader import Reader
from ledger.readers.records import Doubt, PlayerRecord, Reading, Unreadable
from ledger.readers.source import Source
from ledger.readers.tables import games
from ledger.readers.tables.game_columns import GAME_COLUMNS
from ledger.readers.tables.games_header import holds_ids
from projections.core.messages import Message
from projections.systems import known_seed_fields

_NAMES = {
    "name": "full name, player, player name, coach, coach name, naf name, hráč, jméno a příjmení, "
    "příjmení a jméno, trenér, joueur, nom prénom, nom et prénom, spiller, navn, jméno, nom",
    "surname": "last name, family name, příjmení, nom de famille, etternavn",
    "given_name": "first name, forename, křestní jméno, prénom, fornavn",
    "id": "player id, fide id, id fide, fide, naf, naf id, naf number, naf nr, nbf, nbf nr, "
    "nbf id, spillernr, member number, medlemsnr, medlemsnummer, licence",
    "rating": "elo, 5elo, tbn, rtg, seed, hodnocení, cote, master points, mesterpoeng, mp, total",
    "date": "datum, dato, as of",
    "club": "klub, oddíl, klubb, hovedklubb",
    "club_points": "klubbpoeng, kp",
    "district_points": "kretspoeng, krp",
    "national_points": "forbundspoeng, fp",
    # What a ranking has besides, and a seed does not need.
    "rank": "#, no, nr, pos, place, pořadí, rang, plass",
    "games": "partie, partií, parties, partier, kamper",
    "class": "třída, vt",
    "title": "titul, titre, tittel",
    "handicap": "hcp",
    "email": "e-post, courriel, mail",
    "phone": "telefon, téléphone, mobil",
    "ids": "",
    "pool": "",
    "provisional": "",
    "last_played": "",
    "rank_change": "",
    "rating_change": "",
    "games_needed": "",
    "opponents": "",
    "opponents_needed": "",
}
COLUMNS = {column: names.split(", ") if names else [] for column, names in _NAMES.items()}
_NOT_NEEDED = list(COLUMNS)[list(COLUMNS).index("rank") :]
_PRIVATE = ("email", "phone")
_POINTS_TITLES = {"masterpoints", "mesterpoeng", "mp", "total", "tbn"}  # 1,610 may be 1.61
_VALUES = ("rating", "club_points", "district_points", "national_points")

# Columns of results, which a list of players never has: a round, an opponent, a board.
_OF_RESULTS = re.compile(
    r"(r|rd|round|kolo|ronde|runde)?\d\d?(rd|kolo|runde)?|tb\d|boards?|spill|ns|ew|partner|makker"
    r"|event|tournament|turnering|turnaj|tournoi|score"
)
_OF_POINTS = re.compile(r"(pts|point|body|poeng|percent|%).*")
_OF_SCORES = re.compile(r"tds?|touchdowns|goals|buts|game|match")
_GRID_CELL = re.compile(r"[01½=+*xX-]|0[.,]5|\d+ ?[wbWB] ?[01½=+-]")
_NO_VALUE = re.compile(r"[-–—?]*|n/?a|none|null|unrated|provisional", re.IGNORECASE)


def players_table(source: Source) -> Table | None:
    for table in candidates(source, COLUMNS):
        if table.columns.keys() & {"name", "surname"} or {"id", "rating"} <= table.columns.keys():
            for at, title in enumerate(table.header):
                if at not in table.columns.values() and looks_like_date(_date_in(title)):
                    table.columns[f"rating@{at}"] = at
            if "id" in table.columns and _are_ratings(table, table.columns["id"]):
                table.columns.setdefault("rating", table.columns.pop("id"))
            if _holds_results(table):
                return None
            if _is_list(table):
                return None if games.recognise(source) or naf_csv.recognise(source) else table
    return None


def _are_ratings(table: Table, at: int) -> bool:
    is_federation = normalize_word(table.header[at]) in ("fide", "naf")
    return is_federation and not table.is_mapped(at) and not holds_ids(table, at)


def _date_in(title: str) -> str:
    """The date in the header of a wide list: "2024-01-01", "Elo 1. 1. 2024"."""
    word, _, rest = title.partition(" ")
    return (
        rest
        if normalize_word(word) in map(normalize_word, ["rating", *COLUMNS["rating"]])
        else title
    )


def _holds_results(table: Table) -> bool:
    mapped = set(map(normalize_word, table.source.options.headers))
    unknown = set(map(normalize_word, table.unknown())) - mapped
    of_games = {GAME_COLUMNS.meanings.get(word, (0, ""))[1] for word in unknown}
    if of_games & {"player2", "result", "winner"} or any(map(_OF_RESULTS.fullmatch, unknown)):
        return True
    untitled = [at for at, title in enumerate(table.header) if not title]
    return any(
        sum(bool(_GRID_CELL.fullmatch(cells[at])) for at in untitled if at < len(cells)) > 2
        for _, cells in table.source.top
    )


def _is_list(table: Table) -> bool:
    """The word "name" alone is weak evidence: it may label a title, or head a prize list."""
    if any(column.partition("@")[0] in _VALUES for column in table.columns):
        return True
    unknown = table.unknown()
    if any(_OF_POINTS.fullmatch(normalize_word(title)) for title in unknown):
        return False
    if any(map(_OF_SCORES.fullmatch, map(normalize_word, unknown))) or any(
        table.mostly(holds_result, at) for at in table.unused_positions()
    ):
        return False
    if len(table.columns) > 1:
        return True
    first_rows = [line for line, _ in table.source.top[: 1 if unknown else 3]]
    return table.line in first_rows and all(title[:1].isalpha() for title in table.header[:1])


def read(source: Source) -> Reading:
    table = players_table(source)
    if table is None:
        raise Unreadable(Message("no-header", "the file has no header with a name column"))
    titles = set(map(normalize_word, table.header))
    reading = Reading(system="nbf" if titles & {"spillernr", "mesterpoeng"} else "")
    rows = _Rows(table, table.take_fields(known_seed_fields))
    positions = {at for column, at in table.columns.items() if column not in _PRIVATE}
    for line, row in table.records(reading, but=_NOT_NEEDED):
        cells = table.cells_at(line)
        # A members' list has addresses and dates of birth too, which are no evidence of a rating.
        used = (cell if at in positions else "" for at, cell in enumerate(cells))
        reading.originals[line] = join_cells(list(used), source.delimiter or ",")
        source.memory.spend(limits.VALUE_SIZE + 4 * len(reading.originals[line]), line)
        try:
            reading.players += list(rows.records(line, row))
        except BadCell as bad:
            reading.problems.append(bad.at(line))
    reading.notices += rows.dates.notices
    reading.date_order = rows.dates.order
    reading.problems.sort()
    reading.doubts += _own_list(table, reading.players)
    return reading


def _own_list(table: Table, players: Sequence[PlayerRecord]) -> list[Doubt]:
    """Ask about a ledger's own ranking: as undated seeds, it would count its games twice."""
    lines = tuple(one.line for one in players if one.values and not one.date)
    is_ours = all(re.fullmatch(r"p\d+", one.person.id) for one in players)
    if not (lines and is_ours and {"rank", "games"} <= table.columns.keys()):
        return []
    message = Message(
        "own-list",
        "this is a ranking that a ledger wrote, and as seeds with no date it would count its games "
        "twice; to start a new ledger from it, revert the import, and pass {option:date}",
    )
    return [Doubt("own-list", message, lines, sets_aside=True, void=True)]


class _Rows:
    def __init__(self, table: Table, seed_fields: Sequence[str]) -> None:
        self._seed_fields = seed_fields
        self._options, self._memory = table.source.options, table.source.memory
        self._issuer = issuer_named(table.title("id"))
        self._dated = {name: _date_in(table.title(name)) for name in table.columns if "@" in name}
        self.dates = table.dates(others=self._dated.values())
        self._header_line = table.line
        in_points = normalize_word(table.title("rating")) in _POINTS_TITLES
        self._numbers = {
            # A list's dated columns are all of one kind, so they settle the decimal sign together.
            column: Decimals(
                chain.from_iterable(map(table.column, self._dated if "@" in column else [column])),
                points_are_decimal=table.source.is_sheet,
                ratings=column.startswith("rating") and not in_points,
            )
            for column in (*_VALUES, *self._dated)
        }

    def records(self, line: int, row: Mapping[str, str]) -> Iterator[PlayerRecord]:
        who = person(
            whole_name(row["given_name"], row["name"], row["surname"]),
            row["id"],
            self._issuer,
            row["club"],
        )
        if who is None:
            message = Message("blank-name", "the name is blank: fill it in, or remove the row")
            raise BadCell("player", message)
        found = {
            column: numbers.read(row[column], column.partition("@")[0])
            for column, numbers in self._numbers.items()
            if not _NO_VALUE.fullmatch(row[column])
        }
        self._memory.spend(max(len(found) - 1, 0) * limits.ROW_SIZE, line)
        dated = [column for column in self._dated if column in found]
        beside = {name: row[name] for name in self._seed_fields if row[name]}
        for column in dated:
            date = self.dates.read(self._dated[column], self._header_line).date
            yield PlayerRecord(line, who, date, {"rating": found.pop(column), **beside})
        if found or not dated:
            date = self.dates.read(row["date"], line).date if row["date"] else self._options.date
            yield PlayerRecord(line, who, date, found | beside if "rating" in found else found)


READER = Reader(
    "players",
    "A table of players, with their ratings or points (CSV or spreadsheet)",
    lambda source: players_table(source) is not None,
    read,
)
