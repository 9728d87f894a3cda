"""Ask about what a table holds and its reader did not use, where that looks like it matters."""

from collections.abc import Sequence

from ledger.readers.parsing.cells import header_word, quoted
from ledger.readers.parsing.game_results import holds_result
from ledger.readers.parsing.headers import Table
from ledger.readers.records import Doubt, EventRecord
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


def untitled_names(table: Table) -> list[Doubt]:
    """Ask about words under no header that follow one-word names: they may be first names."""
    after = [table.columns[name] + 1 for name in ("player1", "player2") if name in table.columns]
    untitled = {at for at in table.unused_positions() if not table.header[at]}
    if len(after) < 2 or not all(
        at in untitled and table.mostly(_is_one_name, at) and table.mostly(_is_one_name, at - 1)
        for at in after
    ):
        return []
    message = Message(
        "untitled-names",
        "columns {first} and {second} have no header, and were not used: if they hold first "
        'names, revert the import, and head them "First name 1" and "First name 2"',
        first=after[0] + 1,
        second=after[1] + 1,
    )
    return [Doubt("unused-column", message)]


def _is_one_name(text: str) -> bool:
    return text.isalpha() and not text.isupper()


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
