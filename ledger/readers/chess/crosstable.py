"""Read crosstables, round robin or Swiss: as text, a spreadsheet or a saved web page."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ledger.readers.chess import pgn, trf
from ledger.readers.chess.blocks import Block, find_blocks
from ledger.readers.chess.captions import (
    Days,
    describe,
    event_days,
    event_title,
    speed_notices,
    stated_speed,
    undated,
)
from ledger.readers.chess.cards import COLOUR_LETTERS, CardMatcher
from ledger.readers.chess.fields import SYSTEM
from ledger.readers.chess.notations import two_games_notice
from ledger.readers.chess.pages import is_page, is_vega, may_hold, page_rows, row_texts
from ledger.readers.chess.round_cells import with_rounds_joined
from ledger.readers.chess.rows import PageRow
from ledger.readers.chess.table_players import Players, is_of_teams, read_players
from ledger.readers.chess.table_results import BlockGames, ways_to_read
from ledger.readers.chess.text_layouts import layouts
from ledger.readers.chess.unused import table_of_teams, unused_lines, unused_table
from ledger.readers.reader import Reader
from ledger.readers.records import Doubt, EventRecord, GameRecord, Notice, Problem, Reading
from ledger.readers.source import Source
from projections.core.history import PLAYED
from projections.core.messages import Message

_ROWS_TO_RECOGNISE = 2000
_GAME_CELL = re.compile(
    rf"(?<![\w:.,])(?:[0-9]+ ?[{COLOUR_LETTERS}] ?(?:[210½=+–-]|1½)|[0-9]+:[WDL10½=+-]"
    r"|[WDL] *[0-9]+|[+=] ?[wbsh]?[0-9]+[BN]?)(?![\w:])",
    re.IGNORECASE,
)
_ROUND_HEADER = re.compile(r"\b1\. ?Rd\b")
_VEGA_SIGN = re.compile(r'class="(?:res|hole)"|<pre|> *1 *</th>')
_GRID_SIGN = re.compile(r"[*½×■●\\]|(?<!\w)[xX]+(?!\w)|(?:\W{1,9}[210WDL]\b){2}")


class _Table(NamedTuple):
    block: Block
    results: BlockGames


class _Found(NamedTuple):
    rows: Sequence[PageRow]
    tables: list[_Table]
    others: list[Block]  # that hold results, and are no crosstable

    def confirmed(self) -> int:
        return sum(table.results.agreement.confirmed + 1 for table in self.tables)


_found_on_page: WeakKeyDictionary[Source, _Found] = WeakKeyDictionary()


def _find_tables(rows: Sequence[PageRow]) -> _Found:
    rows = list(with_rounds_joined(rows))
    found = _Found(rows, [], [])
    for block in find_blocks(rows):
        ways = list(ways_to_read(block))
        if fitting := [results for results in ways if results.is_crosstable()]:
            best = max(fitting, key=lambda results: results.agreement.confirmed)
            found.tables.append(_Table(block, best))
        elif any(sum(1 for row in way.outcomes for each in row if each.score) > 3 for way in ways):
            found.others.append(block)
    return found


def _search(source: Source, most: int | None = None) -> _Found:
    """Find the crosstables, in the layout by which most results are confirmed."""
    if not is_page(source):
        found = map(_find_tables, layouts(source, most))
        return max(found, key=_Found.confirmed, default=_Found([], [], []))
    if source not in _found_on_page:
        _found_on_page[source] = _find_tables(page_rows(source))
    return _found_on_page[source]


def recognise(source: Source) -> bool:
    """Only a table whose rows confirm each other's results is taken for a crosstable."""
    if pgn.recognise(source) or trf.recognise(source):
        return False
    if is_page(source):
        return may_hold(source, _VEGA_SIGN) and bool(_search(source).tables)
    rows = with_rounds_joined([PageRow(line, cells) for line, cells in source.top])
    top = ["\t".join(row.cells)[:2000] for row in rows]
    games = [len(_GAME_CELL.findall(text)) for text in top]
    if sum(count > 1 for count in games) > 1 or (
        any(games) and any(map(_ROUND_HEADER.search, top))
    ):
        return bool(_search(source, _ROWS_TO_RECOGNISE).tables)
    if sum(bool(_GRID_SIGN.search(text)) for text in top) < 2:
        return False
    last_line, _ = source.top[-1]
    return bool(_search(source, last_line + 50).tables)


def read(source: Source) -> Reading:
    reading = Reading(SYSTEM)
    found = _search(source)
    names: Counter[str] = Counter()
    seen: dict[tuple[str, ...], int] = {}
    days: Days | None = None
    for table in found.tables:
        line = table.block.rows[0].line
        if is_of_teams(table.block):
            reading.doubts.append(table_of_teams(line))
            continue
        # A later table of a file may share the date of the one before.
        days = event_days(table.block.captions, source, reading) or days or undated(line, source)
        event = _event(table, days, source, reading)
        if (first := seen.setdefault(_fingerprint(event.games), line)) != line:
            message = Message(
                "same-table",
                "this table is left out: it has the same games as the one on line {line}",
                line=first,
            )
            reading.notices.append(Notice(line, message))
        elif event.games:
            names[event.name] += 1
            if names[event.name] > 1:
                event.name += f" ({names[event.name]})"
            reading.events.append(event)
    blocks = [*(table.block for table in found.tables), *found.others]
    taken = {(row.line, *row.cells) for block in blocks for row in block.rows}
    reading.doubts += [unused_table(block.rows[0].line) for block in found.others]
    reading.doubts += unused_lines(
        (r for r in found.rows if (r.line, *r.cells) not in taken), reading
    )
    reading.originals = row_texts(source, reading)
    reading.problems.sort()
    return reading


def _event(table: _Table, days: Days, source: Source, reading: Reading) -> EventRecord:
    block, results = table
    players = read_players(block, results, by_vega=is_vega(source))
    reading.problems += [*players.problems, *_missing_rows(table)]
    reading.columns |= _columns(table, players)
    matcher = CardMatcher(players.cards, players.lost, reading, has_rounds=results.has_rounds)
    title = event_title(block.captions, source)
    event = EventRecord(title.name, matcher.games([days.last], source.options))
    event.line = block.rows[0].line
    matcher.check_totals()
    event.speed = stated_speed(block.captions)
    reading.notices += speed_notices(block.captions)
    describe(event, title, days)
    event.guessed.add("days")
    if not any(outcome.colour for row in results.outcomes for outcome in row):
        event.guessed.add("sides")
    if not results.has_rounds:
        event.guessed.add("rounds")
    if players.names_cut:
        event.guessed.add("names")
    if results.from_totals:
        _explain_totals(event, table, reading)
    return event


def _explain_totals(event: EventRecord, table: _Table, reading: Reading) -> None:
    event.guessed.add("results")
    reading.notices.append(two_games_notice(event.line))
    scores = (
        {each.score for each in row if each.opponent == opponent and each.status == PLAYED}
        for row in table.results.outcomes
        for opponent in {each.opponent for each in row}
    )
    if not table.results.has_rounds and all(len(each) < 2 for each in scores):
        message = Message(
            "two-games-or-two-points",
            "every cell of the table on line {line} is 2, 1 or 0, and is read as two games: "
            "if a win counted 2 points, take the import back and halve the numbers",
            line=event.line,
        )
        reading.doubts.append(Doubt("two-games", message))


def _columns(table: _Table, players: Players) -> dict[str, str]:
    """Return what each column was taken for; "" for one that is not used."""
    block, results = table
    taken = {at: column for column, at in players.columns.items()}
    taken |= dict.fromkeys(results.columns, "round" if results.has_rounds else "opponent")
    if not block.headers:
        return {f"column {at + 1}": taken[at] for at in sorted(taken)}
    return {title: taken.get(at, "") for at, title in enumerate(block.headers[0].cells) if title}


def _missing_rows(table: _Table) -> Iterator[Problem]:
    """A grid without its last rows agrees with itself, so only its header tells."""
    block, results = table
    size, after = len(block.rows), results.columns[-1] + 1
    titles = (header.cell(after).removeprefix("#") for header in block.headers)
    if not results.has_rounds and str(size + 1) in titles:
        message = Message(
            "grid-lacks-rows",
            "the grid has a column {column}, but only {rows} rows: add what is missing",
            column=size + 1,
            rows=size,
        )
        yield Problem(block.rows[-1].line, "layout", message)


def _fingerprint(games: list[GameRecord]) -> tuple[str, ...]:
    """Return what a table by final rank shares with the same one by starting number."""
    sides = (
        (game.date, (game.player1, game.score1), (game.player2, game.score2)) for game in games
    )
    return tuple(sorted(str((date, sorted(map(str, both)))) for date, *both in sides))


READER = Reader(
    "crosstable",
    "chess: a round-robin grid or Swiss table (text, sheet, web page)",
    recognise,
    read,
)
