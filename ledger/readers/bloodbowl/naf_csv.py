"""Read the NAF's match archive, in its three layouts."""

import datetime as dt
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple, TypeVar

from ledger.readers.bloodbowl import naf
from ledger.readers.parsing import limits
from ledger.readers.parsing.cells import BadCell, clean, normalize_word, quoted
from ledger.readers.parsing.dates import Dates
from ledger.readers.parsing.game_results import read_score
from ledger.readers.parsing.headers import Table, find_table
from ledger.readers.parsing.people import read_id
from ledger.readers.reader import Reader
from ledger.readers.records import EventRecord, GameRecord, Problem, Reading, Unreadable
from ledger.readers.source import Source
from projections.core.history import PLAYED
from projections.core.messages import Message

T = TypeVar("T")

_COLUMNS = (
    *("date", "event", "event_id", "town", "match", "variant"),
    *("player1", "id1", "roster1", "score1", "player2", "id2", "roster2", "score2"),
    *("team_rating1", "team_rating2"),
)
_Rows = Iterator[tuple[int, tuple[str, ...]]]

_MATCH_SIZE = limits.GAME_SIZE + 130  # with the key that it is sorted by
_SIDE_SIZE = 2000  # a row that waits for its opponent's

_SAME_TOURNAMENT = dt.timedelta(days=180)
"""Without an id, a name that comes back after a longer pause is next year's tournament."""


class _Layout(NamedTuple):
    headers: dict[str, str]  # ours: theirs
    optional: set[str]
    date_order: str
    two_rows: bool = False


_LAYOUTS = (
    _Layout(
        {
            "date": "date",
            "event": "tournament_name",
            "event_id": "tournament_id",
            "match": "match_id",
            "variant": "variant",
            "player1": "home_coach",
            "roster1": "home_race",
            "score1": "home_score",
            "player2": "away_coach",
            "roster2": "away_race",
            "score2": "away_score",
            "team_rating1": "home_tr",
            "team_rating2": "away_tr",
        },
        {"variant", "team_rating1", "team_rating2"},
        "",
    ),
    _Layout(
        {
            "date": "date",
            "event": "tournamentname",
            "event_id": "tournamentid",
            "town": "tournamentcity",
            "match": "gameid",
            "variant": "variant",
            "player1": "HomeCoachNAFname",
            "id1": "HomeCoachNAFid",
            "roster1": "HomeRace",
            "score1": "goalshome",
            "player2": "AwayCoachNAFname",
            "id2": "AwayCoachNAFid",
            "roster2": "AwayRace",
            "score2": "goalsaway",
        },
        {"event_id", "town", "match", "variant"},
        "dmy",
    ),
    _Layout(
        {
            "date": "Date",
            "event": "Tournament Name",
            "town": "Location",
            "variant": "Variant",
            "player1": "Coach",
            "roster1": "Race",
            "score1": "TDs For",
            "player2": "Opponent",
            "score2": "TDs Against",
        },
        {"town", "variant"},
        "mdy",
        two_rows=True,
    ),
)


def _find(source: Source) -> tuple[_Layout, Table] | None:
    for layout in _LAYOUTS:
        vocabulary = {ours: [theirs] for ours, theirs in layout.headers.items()}
        needed = layout.headers.keys() - layout.optional
        table = find_table(source, vocabulary, needed.issubset)
        # A games file can have all these columns under our own names.
        if table and table.title("score1").lower() != "score1":
            return layout, table
    return None


def recognise(source: Source) -> bool:
    return _find(source) is not None


def read(source: Source) -> Reading:
    found = _find(source)
    if found is None:
        raise Unreadable(Message("no-header", "the file has no header of the NAF's"))
    layout, table = found
    reading = Reading(system=naf.SYSTEM)
    table.account_for_columns(reading, name_unknown=False)
    rows = table.raw_values(_COLUMNS, reading, _SIDE_SIZE if layout.two_rows else _MATCH_SIZE)
    if layout.two_rows:
        rows = _pair_sides(rows, reading)
    dates = table.dates(layout.date_order)
    for name, games in _tournaments(rows, table, dates, reading):
        parts = [games] if table.has("event_id") else _split_at_pauses(games)
        for part in parts:
            reading.events.append(EventRecord(name, part, line=min(map(itemgetter(0), part))))
    reading.events.sort(key=lambda event: event.line)
    reading.problems.sort()
    reading.notices += dates.notices
    reading.date_order = dates.order
    naf.note_missing_rosters(reading)
    return reading


def _tournaments(
    rows: _Rows, table: Table, dates: Dates, reading: Reading
) -> Iterator[tuple[str, list[GameRecord]]]:
    """Yield each tournament's name and its games, by day and then by match number."""
    given = table.source.options.fields
    line = 0

    def remembered(read: Callable[..., T]) -> Callable[..., T]:
        """Cells repeat from row to row: each is read once, and the rows share the object."""

        def counted(*cells: str) -> T:
            size = limits.PERSON_SIZE + 8 * sum(map(len, cells))
            table.source.memory.spend(size + 2 * limits.VALUE_SIZE, line)
            return read(*cells)

        return cache(counted)

    coach, score, number = remembered(naf.coach), remembered(_score), lru_cache(1024)(_match_number)
    when = remembered(lambda date: dates.read(table.cell("date", date), line))
    details = remembered(lambda roster1, roster2, form: naf.details(roster1, roster2, form, given))
    found: dict[tuple[str, ...], list[tuple[str, int, GameRecord]]] = defaultdict(list)
    names: dict[tuple[str, ...], str] = {}

    @remembered
    def tournament(name: str, event_id: str, town: str, day: str) -> tuple[str, ...]:
        name, event_id = table.cell("event", naf.text(name)), clean(event_id)
        key: tuple[str, ...] = (event_id,) if event_id else (name, normalize_word(town))
        key += () if name else (day,)
        if key not in names:
            names[key] = name
            table.source.memory.spend(limits.EVENT_SIZE, line)
        return key

    for line, cells in rows:
        date, name, key, town, match, form, a, id1, race1, td1, b, id2, race2, td2, tr1, tr2 = cells
        if not (td1 or td2):
            reading.pending += bool(a and b)
            continue
        try:
            day, time = when(date)
            game = GameRecord(
                line, day, time, 0, coach(a, id1), coach(b, id2),
                score(td1), score(td2), PLAYED, details(race1, race2, form),
            )  # fmt: skip
            if tr1 != tr2:
                table.source.memory.spend(limits.ROW_SIZE, line)
                game = game._replace(details=game.details + naf.team_ratings(tr1, tr2))
            place = number(match)
            found[tournament(name, key, town, day)].append((day, place, game))
        except BadCell as bad:
            reading.problems.append(bad.at(line))
    for one in list(found):
        yield names[one], list(map(itemgetter(2), sorted(found.pop(one))))


def _score(cell: str) -> str:
    return read_score(clean(cell))


def _match_number(cell: str) -> int:
    number = cell if cell.isdecimal() else read_id(clean(cell)) or "0"
    if not (number.isdecimal() and len(number) < 19):
        message = Message(
            "not-a-number", "match number {text} is not a number: correct it", text=quoted(cell)
        )
        raise BadCell("layout", message)
    return int(number)


def _split_at_pauses(games: Iterable[GameRecord]) -> list[list[GameRecord]]:
    parts: list[list[GameRecord]] = []
    last = dt.date.min
    for game in games:
        day = dt.date.fromisoformat(game.date)
        if not parts or day - last > _SAME_TOURNAMENT:
            parts.append([])
        parts[-1].append(game)
        last = day
    return parts


def _pair_sides(rows: _Rows, reading: Reading) -> _Rows:
    """Yield one row for each game, at its first line, with the roster from its mirror row."""
    waiting: dict[tuple[str, ...], deque[tuple[int, tuple[str, ...]]]] = {}
    tidy: Callable[[str], str] = lru_cache(20_000)(naf.text)
    for line, cells in rows:
        date, event, _, _, _, _, coach, _, roster, scored, opponent, _, _, conceded = map(
            tidy, cells[:14]
        )
        mirror = (date, event, opponent, conceded, coach, scored)
        if mirror in waiting:
            first_line, first = waiting[mirror].popleft()
            if not waiting[mirror]:
                del waiting[mirror]
            yield first_line, (*first[:12], roster, *first[13:])
        elif coach or opponent:
            key = (date, event, coach, scored, opponent, conceded)
            waiting.setdefault(key, deque()).append((line, cells))
    message = Message(
        "lone-side",
        "the opponent's row of this game is missing, or has another score: "
        "correct it, or export the games of both coaches",
    )
    reading.problems += [
        Problem(line, "layout", message) for lone in waiting.values() for line, _ in lone
    ]


READER = Reader("naf-csv", "The NAF's Blood Bowl match archive (three layouts)", recognise, read)
