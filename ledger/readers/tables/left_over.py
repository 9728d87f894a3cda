"""Ask about what a table holds and its reader did not use, where that looks like it matters."""

from collections import defaultdict
from collections.abc import Sequence

from ledger.readers.parsing.cells import header_word, quoted
from ledger.readers.parsing.game_results import STATUS_MARKS, holds_result
from ledger.readers.parsing.headers import Table
from ledger.readers.records import Doubt, EventRecord
from projections.core.history import UNRATED
from projections.core.messages import Message


def unused_lines(lines: Sequence[int], first: Sequence[str]) -> Doubt:
    """Return the doubt about rows that hold something like a result, and gave no game."""
    message = Message(
        "unused-line",
        "{text} looks like a result, and was not used ({count:,} in all): "
        "put it in the table's columns, and import the file again",
        count=len(lines),
        text=quoted(" ".join(filter(None, first))),
    )
    return Doubt("unused-line", message, tuple(lines))


def looks_like_game(cells: Sequence[str]) -> bool:
    """Whether a row has a result in it, and words enough for two names."""
    text = " ".join(cells)
    return holds_result(text) and sum(word[0].isalpha() for word in text.split()) > 1


def second_results(table: Table) -> list[Doubt]:
    """Ask about another column of results: a second game, or a second table beside the first."""
    titles = {header_word(table.title(name)) for name in ("result", "score1", "winner")} - {""}
    return [
        Doubt(
            "unused-column",
            Message(
                "second-results",
                "column {number}, {title}, holds results too, and they were not used: "
                "give each game a row of its own, and import the file again",
                number=at + 1,
                title=quoted(table.header[at]),
            ),
        )
        for at in table.unused_positions()
        if header_word(table.header[at]).rstrip("0123456789") in titles
        and table.first_values(at)
        and not table.is_mapped(at)
    ]


class Marks:
    """Finds rows that a column of no known meaning marks as not played, or not to be rated."""

    def __init__(self, table: Table) -> None:
        self._table = table
        unused = (at for at in table.unused_positions() if not table.is_mapped(at))
        self._marks = dict.fromkeys(unused, STATUS_MARKS)
        for name in table.columns.keys() & {"stage", "round"}:
            self._marks[table.columns[name]] = STATUS_MARKS
        if "set_aside" in table.columns:
            self._marks[table.columns["set_aside"]] = {"yes": UNRATED, "true": UNRATED}
        self._lines: dict[tuple[int, str], list[int]] = defaultdict(list)

    def look_at_batch(self, lines: Sequence[int]) -> None:
        for at, known in self._marks.items():
            cells = self._table.batch_column(at)
            if marks := {cell for cell in set(cells) if cell.strip().casefold() in known}:
                for line, cell in zip(lines, cells, strict=True):
                    if cell in marks:
                        self._lines[at, cell.strip().casefold()].append(line)

    def doubts(self, rated: set[int]) -> list[Doubt]:
        """Return a doubt for each mark. `rated` are the lines of the games that would count."""
        found = []
        for (at, mark), lines in self._lines.items():
            message = Message(
                "marked-row",
                "the column {title} says {mark}, so this may not be a game to rate",
                title=quoted(self._table.header[at] or str(at + 1)),
                mark=quoted(mark),
            )
            if marked := tuple(line for line in lines if line in rated):
                correction = {"status": self._marks[at][mark]}
                found.append(Doubt("marked-row", message, marked, True, correction))
        return found

    def __bool__(self) -> bool:
        return bool(self._lines)


def lost_event_names(events: Sequence[EventRecord]) -> list[Doubt]:
    """Ask about an event that is named in its first row only, as a merged cell is saved in CSV."""
    loose = {event.line: event for event in events if not event.name}
    found = []
    for event in events:
        rest = loose.get(event.line + 1)
        if rest and event.name and len(event.games) == 1:
            first = event.games[0]
            if all(game.round and game.date == first.date for game in rest.games):
                message = Message(
                    "event-named-once",
                    "these games have rounds and no event, and stand under the one game of {event}",
                    event=quoted(event.name),
                )
                lines = tuple(game.line for game in rest.games)
                found.append(Doubt("event-cut", message, lines, correction={"event": event.name}))
    return found
