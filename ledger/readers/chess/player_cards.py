"""Read Vega's pages of player cards: a small table of games under each player's name.

A card does not tell a bye from a forfeit, so only the games that were played are taken.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ledger.readers.chess.captions import describe, event_days, event_title, undated
from ledger.readers.chess.cards import UNREAD, Card, CardGame, CardMatcher
from ledger.readers.chess.fields import FIDE, SYSTEM, chess_id, outside_rating
from ledger.readers.chess.names import may_be_cut, read_names, tell_apart
from ledger.readers.chess.notations import grid_results
from ledger.readers.chess.pages import is_page, may_hold, page_rows
from ledger.readers.chess.rows import HEADING, PageRow, number_in
from ledger.readers.parsing.cells import BadCell, header_word
from ledger.readers.reader import Reader
from ledger.readers.records import EventRecord, Person, Reading
from ledger.readers.source import Source
from projections.core.history import PLAYED

_COLUMNS = {
    word: column
    for column, words in {
        "round": "r rnd",
        "colour": "c col",
        "opponent's number": "n nopp",
        "opponent": "opponent opponentname",
        "opponent's id": "fideid",
        "result": "res",
    }.items()
    for word in words.split()
}
_NEEDED = {"round", "colour", "opponent's number", "opponent", "result"}
_OWNER = re.compile(
    r"(?:N ?= ?)?(?P<number>[0-9]{1,4}) (?P<name>.{1,200}?)"
    r"(?: ?, K= ?[0-9]*, Elo= ?(?P<rating>[0-9]*).*)?"
)
_VEGA_SIGN = re.compile("<caption")
_OPPOSITE = {"1": "0", "0.5": "0.5", "0": "1", "": "", "w": "b", "b": "w"}


@dataclass
class _CardTable:
    caption: PageRow
    owner: re.Match[str]
    header: PageRow
    columns: dict[str, int]
    rows: list[PageRow] = field(default_factory=list)

    def games(self) -> Iterator[dict[str, str]]:
        """Yield the cells of each game that was played, by our names of the columns."""
        for row in self.rows:
            cells = {column: row.cell(at) for column, at in self.columns.items()}
            if number_in(cells["opponent's number"]) and cells["colour"] in ("W", "B"):
                yield cells


def _tables(rows: Sequence[PageRow]) -> Iterator[_CardTable]:
    for at, caption in enumerate(rows[:-1]):
        if caption.role == HEADING and (owner := _OWNER.fullmatch(caption.cell(0))):
            header = rows[at + 1]
            words = enumerate(map(header_word, header.cells))
            columns = {_COLUMNS[word]: place for place, word in words if word in _COLUMNS}
            if columns.keys() >= _NEEDED:
                table = _CardTable(caption, owner, header, columns)
                for below in range(at + 2, len(rows)):
                    if rows[below].role or not rows[below].number():
                        break
                    table.rows.append(rows[below])
                yield table


def _outcome(cells: dict[str, str]) -> CardGame:
    scores = grid_results(cells["result"]) or ()
    score, status = scores[0] if len(scores) == 1 else ("", UNREAD)
    number, opponent = number_in(cells["round"]), number_in(cells["opponent's number"])
    return CardGame(number, opponent, score, status, cells["result"], cells["colour"].lower())


def _cards(tables: Sequence[_CardTable]) -> tuple[list[Card], bool]:
    """Return a card for every player, opponents without one too, and whether names may be cut.

    A FIDE card leaves out unrated opponents, so a game may stand on one card only.
    """
    owners = {int(table.owner["number"]): table for table in tables}
    written = {number: table.owner["name"] for number, table in owners.items()}
    lines = {number: table.caption.line for number, table in owners.items()}
    outcomes: dict[int, list[CardGame]] = {number: [] for number in owners}
    stated = {(n, _outcome(cells).round) for n, table in owners.items() for cells in table.games()}
    ids: dict[int, str] = {}
    for number, table in owners.items():
        for cells in table.games():
            outcome = _outcome(cells)
            outcomes[number].append(outcome)
            other = outcome.opponent
            written.setdefault(other, cells["opponent"])
            lines.setdefault(other, table.caption.line)
            ids[other] = chess_id(cells.get("opponent's id", ""), FIDE)
            if (other, outcome.round) not in stated and outcome.status != UNREAD:
                score, colour = _OPPOSITE[outcome.score], _OPPOSITE[outcome.colour]
                answer = outcome._replace(opponent=number, score=score, colour=colour)
                outcomes.setdefault(other, []).append(answer)
    parts = read_names(written.values(), clubs=False)
    names = {number: parts[cell].name for number, cell in written.items()}
    if cut := may_be_cut(names.values()):
        names = tell_apart(names)
    ratings = {number: outside_rating(t.owner["rating"] or "") for number, t in owners.items()}
    cards = [
        Card(n, lines[n], Person(names[n], ids.get(n, "")), ratings.get(n, ""), None, each)
        for n, each in outcomes.items()
    ]
    return cards, cut


def recognise(source: Source) -> bool:
    return is_page(source) and may_hold(source, _VEGA_SIGN) and any(_tables(page_rows(source)))


def read(source: Source) -> Reading:
    reading = Reading(SYSTEM)
    rows = page_rows(source)
    tables = list(_tables(rows))
    first = tables[0]
    captions = rows[: rows.index(first.caption)]
    days = event_days(captions, source, reading) or undated(first.caption.line, source)
    title = event_title(captions, source)
    try:
        cards, cut = _cards(tables)
    except BadCell as bad:
        return Reading(SYSTEM, problems=[bad.at(first.caption.line)])
    games = CardMatcher(cards, set(), reading).games([days.last], source.options)
    reading.columns = {each: _COLUMNS.get(header_word(each), "") for each in first.header.filled()}
    if played := [game for game in games if game.status == PLAYED]:
        event = EventRecord(title.name, played, line=first.caption.line)
        describe(event, title, days)
        event.guessed.add("days")
        if cut:
            event.guessed.add("names")
        reading.events.append(event)
    for table in tables:
        card = (table.caption, table.header, *table.rows)
        is_shared = table.caption.line in reading.originals
        text = "" if is_shared else "\n".join(" | ".join(row.cells) for row in card)
        reading.originals[table.caption.line] = text
    return reading


READER = Reader("player-cards", "chess: Vega's pages of player cards", recognise, read)
