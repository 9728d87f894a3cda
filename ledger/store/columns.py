"""Games and rows to their stored columns, and back."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count, repeat
from typing import Any

from ledger.store.facts import Games, Rows
from projections.core.columns import GameColumns
from projections.core.history import Game, Row


def _unless_empty(column: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(column) if any(column) else ()


def pack_games(
    games: Sequence[Game], first: int, fields: Sequence[str], stored_key: Callable[[int], int]
) -> Games:
    """Return games in their stored form, numbered from `first`.

    `stored_key` gives the key under which a player is stored.
    """
    columns = GameColumns.of(games)
    keys = tuple(
        map(stored_key, chain.from_iterable(zip(columns.player1, columns.player2, strict=True)))
    )
    return Games(
        first=first,
        line=tuple(columns.line),
        date=tuple(columns.date),
        time=_unless_empty(columns.time),
        round=_unless_empty(columns.round),
        player1=keys[::2],
        player2=keys[1::2],
        score1=tuple(columns.score1),
        score2=tuple(columns.score2),
        status=_unless_empty(columns.status),
        details={
            f: column for f, column in zip(fields, columns.details, strict=True) if any(column)
        },
    )


def unpack_games(games: Games, file: str, fields: Sequence[str]) -> GameColumns:
    """Return stored games, with the columns that were left out filled in."""
    size = len(games.line)
    blank = ("",) * size
    return GameColumns(
        range(games.first, games.first + size),
        games.date,
        games.time or blank,
        games.round or (0,) * size,
        games.player1,
        games.player2,
        games.score1,
        games.score2,
        games.status or blank,
        [games.details.get(field) or blank for field in fields],
        (file,) * size,
        games.line,
    )


def pack_rows(rows: Sequence[Row], first: int, stored_key: Callable[[int], int]) -> Rows:
    """Return rows of one kind in their stored form, numbered from `first`."""
    fields = dict.fromkeys(field for row in rows for field in row.fields)
    return Rows(
        first=first,
        kind=rows[0].kind,
        line=tuple([row.line for row in rows]),
        players=_unless_empty([tuple(map(stored_key, row.players)) for row in rows]),
        fields={field: tuple([row.fields.get(field, "") for row in rows]) for field in fields},
    )


def unpack_rows(rows: Rows, file: str) -> Iterator[Row]:
    """Yield stored rows, each with the fields that it states."""
    fields: list[dict[str, str]] = [{} for _ in rows.line]
    for field, column in rows.fields.items():
        for stated, value in zip(fields, column, strict=True):
            if value:
                stated[field] = value
    players = rows.players or repeat(())
    return map(Row, count(rows.first), repeat(rows.kind), players, fields, repeat(file), rows.line)
