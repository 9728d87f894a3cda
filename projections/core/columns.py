"""Games by column: the shape in which they are stored, and in which rules go through many."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Self, overload

from projections.core.history import Game

_COLUMNS = attrgetter(*Game._fields)
_DETAILS = Game._fields.index("details")


@dataclass(slots=True, eq=False)
class GameColumns(Sequence[Game]):
    """A sequence of games, which makes its `Game`s only when one is asked for."""

    id: Sequence[int]
    date: Sequence[str]
    time: Sequence[str]
    round: Sequence[int]
    player1: Sequence[int]
    player2: Sequence[int]
    score1: Sequence[str]
    score2: Sequence[str]
    status: Sequence[str]
    details: Sequence[tuple[str, ...]]  # a column for each of the system's `game_fields`
    file: Sequence[str]
    line: Sequence[int]
    _records: Sequence[Game] | None = None

    @classmethod
    def of(cls, games: Sequence[Game]) -> Self:
        """Split games into columns. `games` must not be empty."""
        if type(games) is cls:
            return games
        columns: list[Any] = list(zip(*games, strict=True))
        columns[_DETAILS] = list(zip(*columns[_DETAILS], strict=True))
        columns.append(games)
        return cls(*columns)

    def part(self, start: int, stop: int) -> Self:
        """Return the games from `start` up to `stop`, still by column."""
        columns: list[Any] = [column[start:stop] for column in _COLUMNS(self)]
        columns[_DETAILS] = [column[start:stop] for column in self.details]
        return type(self)(*columns)

    def _games(self) -> Sequence[Game]:
        if self._records is None:
            columns = list(_COLUMNS(self))
            columns[_DETAILS] = (
                zip(*self.details, strict=True) if self.details else [()] * len(self)
            )
            self._records = list(map(Game, *columns))
        return self._records

    def __len__(self) -> int:
        return len(self.id)

    def __iter__(self) -> Iterator[Game]:
        return iter(self._games())

    @overload
    def __getitem__(self, index: int) -> Game: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Game]: ...
    def __getitem__(self, index: int | slice) -> Game | Sequence[Game]:
        return self._games()[index]
