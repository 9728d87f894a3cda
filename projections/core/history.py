"""The history that stands, as the rules read it: corrections applied, merges followed.

Dates are ISO text, which sorts as the days do; "" means before everything. People are opaque
keys. Scores and other fields are exact text, which each rating system reads in its own way.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

END_OF_TIME = "~"
"""Sorts after every ISO date."""

NOBODY = 0
"""The key of the missing opponent in a bye."""

PLAYED = ""
CONCESSION = "concession"
"""Given up by the side with the lower score. It counts at that score, unless the rules say not."""
BYE = "bye"
FORFEIT = "forfeit"
UNFINISHED = "unfinished"
UNRATED = "unrated"
"""Played, but reported as not to be rated."""
SAME_PLAYER = "same player"
"""Never stored: a game whose two sides a merge has made one person."""
SET_ASIDE = "set aside"
"""Never stored: a game that waits for the officer's answer to a finding."""
UNFIT = "unfit"
"""Never stored: a game of another pool that this pool's rules cannot take."""

STATUSES = (PLAYED, CONCESSION, BYE, FORFEIT, UNFINISHED, UNRATED)
RATEABLE = (PLAYED, CONCESSION)
"""The statuses of a game that has two players and a result to be rated."""


class Game(NamedTuple):
    """One game between two people."""

    id: int
    date: str
    time: str  # HH:MM:SS, or "" for the start of the day
    round: int  # 0 when not known
    player1: int
    player2: int
    score1: str  # "1", "0.5", "3"; "" in an unfinished game
    score2: str
    status: str
    details: tuple[str, ...]  # in the order of the system's `game_fields`; "" when not given
    file: str
    line: int


class Row(NamedTuple):
    """One line of an event that is not a game: an entry, a board result, a match, a line-up.

    People appear only in `players`, never in `fields`, so that merging and erasing reach them.
    """

    id: int
    kind: str
    players: tuple[int, ...]
    fields: Mapping[str, str]  # a field that is not given is absent, never ""
    file: str
    line: int


@dataclass(frozen=True, slots=True)
class Event:
    """A tournament, match or bridge evening. With no name it is a day's loose games."""

    id: int
    name: str
    date: str  # the last day
    games: Sequence[Game] = ()  # by date, round, then order of recording
    days: Mapping[str, Sequence[Game]] = field(default_factory=dict)  # the same games, by date
    rows: Sequence[Row] = ()  # in order of recording
    details: Mapping[str, str] = field(default_factory=dict)
    revised: frozenset[str] = frozenset()  # kinds of row that an officer corrected or voided
    set_aside: Sequence[Game | Row] = ()
    """As recorded. Such a game is in `games` with the status SET_ASIDE; a row is not in `rows`."""
    memo: dict[Any, Any] = field(default_factory=dict, init=False, repr=False, compare=False)
    """What a system has worked out of the event once, for all its players."""

    @property
    def records(self) -> Sequence[Game | Row]:
        """Its games, or else its rows."""
        return self.games or self.rows

    @property
    def first_day(self) -> str:
        return next(iter(self.days), self.date)

    def players(self) -> set[int]:
        """Return everyone who appears in it."""
        found = {game.player1 for game in self.games} | {game.player2 for game in self.games}
        found.update(player for row in self.rows for player in row.players)
        return found - {NOBODY}


class Directive(NamedTuple):
    """What an officer directed: a seed, a grant of points, an A2 correction."""

    id: int
    kind: str
    date: str
    player: int  # NOBODY for one to the whole pool, which acts at the end of its date
    fields: Mapping[str, str]
    file: str
    line: int
