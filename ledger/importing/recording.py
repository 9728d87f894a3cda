"""Turning checked records into the event that stores them."""

from collections.abc import Callable, Sequence
from typing import cast

from ledger.command import Command
from ledger.store.columns import pack_games, pack_rows
from ledger.store.facts import TournamentRecorded
from ledger.views.amendments import Record
from ledger.views.view import Pool
from projections.core.columns import GameColumns
from projections.core.history import Event, Game, Row


def tournament_fact(
    command: Command,
    pool: Pool,
    event: Event,
    records: Sequence[Record],
    admit: Callable[[int], int],
    source: str = "",
    format_: str = "",
) -> TournamentRecorded:
    """Give the records their ids, and their people lasting keys. An event with id 0 is new."""
    games, rows = None, []
    if isinstance(records, GameColumns) or (records and isinstance(records[0], Game)):
        columns = GameColumns.of(cast("Sequence[Game]", records))
        first, file = command.number("g", len(columns)), columns.file[0]
        games = pack_games(columns, first, pool.system.game_fields, admit)
    else:
        held, file = cast("Sequence[Row]", records), records[0].file if records else ""
        for kind in dict.fromkeys(row.kind for row in held):
            of_kind = [row for row in held if row.kind == kind]
            rows.append(pack_rows(of_kind, command.number("r", len(of_kind)), admit))
    return TournamentRecorded(
        pool=pool.name,
        event=event.id or command.number("e"),
        name=event.name,
        date=event.date if rows else "",
        details={} if event.id else dict(event.details),
        file=file,
        source=source,
        format=format_,
        games=games,
        rows=tuple(rows),
    )
