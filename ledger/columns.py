"""Games and rows to their stored columns, and back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count, repeat
from typing import Any, TypeVar

from ledger.events import Games, Rows
from projections.history import Game, Row

T = TypeVar("T", Game, Row)


def made(kind: type[T], fields: Iterable[tuple[Any, ...]]) -> Iterator[T]:
    """Past the class's own constructor, whose cost counts when paid for every game in history."""
    return map(tuple.__new__, repeat(kind), fields)


def _unless_empty(column: tuple[Any, ...]) -> tuple[Any, ...]:
    return column if any(column) else ()


def pack_games(
    games: Sequence[Game], first: int, fields: Sequence[str], admit: Callable[[int], int]
) -> Games:
    """`admit` gives the key under which a player is stored."""
    _, date, time, round_, one, two, score1, score2, status, details, _, line = zip(
        *games, strict=True
    )
    columns = zip(fields, zip(*details, strict=True), strict=True)
    keys = tuple(map(admit, chain.from_iterable(zip(one, two, strict=True))))
    return Games(
        first=first,
        line=line,
        date=date,
        time=_unless_empty(time),
        round=_unless_empty(round_),
        player1=keys[::2],
        player2=keys[1::2],
        score1=score1,
        score2=score2,
        status=_unless_empty(status),
        details={field: column for field, column in columns if any(column)},
    )


def unpack_games(games: Games, file: str, fields: Sequence[str]) -> Iterator[Game]:
    columns = [games.details.get(field) or repeat("") for field in fields]
    records = zip(
        count(games.first),
        games.date,
        games.time or repeat(""),
        games.round or repeat(0),
        games.player1,
        games.player2,
        games.score1,
        games.score2,
        games.status or repeat(""),
        zip(*columns, strict=False) if columns else repeat(()),
        repeat(file),
        games.line,
    )
    return made(Game, records)


def pack_rows(rows: Sequence[Row], first: int, admit: Callable[[int], int]) -> Rows:
    """Rows of one kind."""
    fields = dict.fromkeys(field for row in rows for field in row.fields)
    return Rows(
        first=first,
        kind=rows[0].kind,
        line=tuple([row.line for row in rows]),
        players=_unless_empty(tuple([tuple(map(admit, row.players)) for row in rows])),
        fields={field: tuple([row.fields.get(field, "") for row in rows]) for field in fields},
    )


def unpack_rows(rows: Rows, file: str) -> Iterator[Row]:
    fields: list[dict[str, str]] = [{} for _ in rows.line]
    for field, column in rows.fields.items():
        for stated, value in zip(fields, column, strict=True):
            if value:
                stated[field] = value
    players = rows.players or repeat(())
    records = zip(count(rows.first), repeat(rows.kind), players, fields, repeat(file), rows.line)
    return made(Row, records)
