"""Stored games that a row may be another version of: all is the same, but for one thing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import cast

from ledger.importing.plan import PlannedRecord
from ledger.importing.sides import faces_other_way, reseated, turned
from ledger.importing.tournaments import Tournaments
from ledger.queries.overlap import days_apart, same_result
from projections.core.history import Game


class LikeRows:
    """Finds among some games those that are much like a row, in any form that they have had."""

    def __init__(self, tournaments: Tournaments, games: Iterable[PlannedRecord]) -> None:
        self._merged = tournaments.directory.merged
        self._fields = tournaments.pool.system.game_fields
        self._by_key: dict[object, list[tuple[PlannedRecord, Game]]] = defaultdict(list)
        for planned in games:
            for version in dict.fromkeys(planned.versions()):
                game = reseated(cast(Game, version), self._merged)
                for key in _keys(game):
                    self._by_key[key].append((planned, game))

    def like(self, row: Game, title: str) -> list[PlannedRecord]:
        """The likest first, and of those the nearest in time."""
        row, found = reseated(row, self._merged), []
        for planned, held in (one for key in _keys(row) for one in self._by_key.get(key, ())):
            game = self.facing(held, row)
            edits = sum(_edits(row, game)) + (title not in titles_of(planned))
            details = zip(row.details, game.details, strict=True)
            others = sum(bool(ours and theirs) and ours != theirs for ours, theirs in details)
            if edits <= 1 and others <= 1:
                found.append(((edits + others, days_apart([row.date], [game.date]) or 0), planned))
        return list(dict.fromkeys(planned for _, planned in sorted(found, key=lambda one: one[0])))

    def facing(self, game: Game, row: Game) -> Game:
        """The game, turned if the row has one of its players on the other side."""
        game, row = reseated(game, self._merged), reseated(row, self._merged)
        return turned(game, self._fields) if faces_other_way(game, row) else game


def titles_of(planned: PlannedRecord) -> set[str]:
    """Those of its event, and of the one that it may have been moved from."""
    return planned.tournament.titles.union(planned.stored.event.titles if planned.stored else ())


def voided_by(planned: PlannedRecord) -> int:
    """The officer's decision that voided a record, or else 0."""
    return planned.stored.event.conflict(planned.id, ()) if planned.stored and planned.voided else 0


def _keys(game: Game) -> Iterator[object]:
    players = game.player1, game.player2
    yield frozenset(players)
    yield from ((game.date, key) for key in players if key)


def _edits(row: Game, game: Game) -> Iterator[bool]:
    yield row.player1 != game.player1
    yield row.player2 != game.player2
    yield (row.date, row.time) != (game.date, game.time)
    yield row.round != game.round
    yield not same_result(row, game, swapped=False)
