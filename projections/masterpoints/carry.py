"""What the evenings and stages of an event hand on to their parent."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import date
from fractions import Fraction
from operator import add
from typing import Any

_ZERO = Fraction(0)


def name_key(name: str) -> str:
    """Return a name without case and extra spaces, to compare events, teams and districts by."""
    return " ".join(name.casefold().split())


@dataclass
class Attendance:
    """How much one team has played, and who played it."""

    halves: int = 0
    boards: int = 0
    met: set[str] = field(default_factory=set)
    players: dict[int, Fraction] = field(default_factory=dict)  # half-matches of each
    imps: tuple[Fraction, ...] = (_ZERO, _ZERO, _ZERO)  # won, lost, and the half-matches with IMPs

    def __add__(self, other: "Attendance") -> "Attendance":
        return Attendance(
            self.halves + other.halves,
            self.boards + other.boards,
            self.met | other.met,
            _summed(self.players, other.players),
            tuple(map(add, self.imps, other.imps)),
        )


@dataclass
class CarryOver:
    """The sum of the parts rated so far. It grows with teams and players, not with evenings."""

    last: str = ""
    evenings: int = 0
    awarded: set[str] = field(default_factory=set)  # kinds of point that evenings gave by place
    entries: int = 0  # the largest field of one part
    qualifiers: int = 0  # L: the entries of all qualifying groups
    boards: dict[str, int] = field(default_factory=dict)  # by phase
    repechage: bool = False
    stages: dict[int, set[str]] = field(default_factory=dict)  # the teams in each
    teams: dict[str, Attendance] = field(default_factory=dict)
    vp: dict[str, Fraction] = field(default_factory=dict)
    national: dict[int, int] = field(default_factory=dict)  # units so far, for the cap
    league: dict[int, Fraction] = field(
        default_factory=dict
    )  # each player's unrounded sum for matches

    def __add__(self, later: "CarryOver") -> "CarryOver":
        same_day = bool(self.evenings and later.evenings and self.last == later.last)
        stages = self.stages.keys() | later.stages.keys()
        boards = {
            phase: max(self.boards.get(phase, 0), later.boards.get(phase, 0))
            for phase in self.boards | later.boards
        }
        if not same_day and "" in self.boards and "" in later.boards:
            # Evenings follow one another, where the groups of a phase play side by side.
            boards[""] = self.boards[""] + later.boards[""]
        return CarryOver(
            max(self.last, later.last),
            self.evenings + later.evenings - same_day,
            self.awarded | later.awarded,
            max(self.entries, later.entries),
            self.qualifiers + later.qualifiers,
            boards,
            self.repechage or later.repechage,
            {n: self.stages.get(n, set()) | later.stages.get(n, set()) for n in sorted(stages)},
            _summed(self.teams, later.teams),
            _summed(self.vp, later.vp),
            _summed(self.national, later.national),
            _summed(self.league, later.league),
        )

    def of(self, player: int) -> "CarryOver":
        """Return only what one player's award rests on, to be kept with their step."""
        teams = {
            key: replace(team, players=_only(team.players, player))
            for key, team in self.teams.items()
        }
        national, league = _only(self.national, player), _only(self.league, player)
        return replace(self, teams=teams, national=national, league=league)

    def for_sibling(self, player: int) -> "CarryOver":
        """Return the little that a later part under the same parent depends on."""
        return replace(self.of(player), awarded=set(), teams={}, vp={})

    def saved(self) -> dict[str, Any]:
        """Return it as plain JSON values, without what is empty."""
        saved: dict[str, Any] = _plain(asdict(self))
        return {key: value for key, value in saved.items() if value}

    @classmethod
    def restored(cls, saved: Mapping[str, Any] | None) -> "CarryOver":
        if not saved:
            return cls()
        carry = cls(**saved)
        teams = {
            key: Attendance(
                team["halves"],
                team["boards"],
                set(team["met"]),
                _exact(team["players"]),
                tuple(map(Fraction, team["imps"])),
            )
            for key, team in saved.get("teams", {}).items()
        }
        return replace(
            carry,
            awarded=set(carry.awarded),
            stages={int(stage): set(keys) for stage, keys in carry.stages.items()},
            teams=teams,
            vp={key: Fraction(total) for key, total in carry.vp.items()},
            national={int(player): count for player, count in carry.national.items()},
            league=_exact(carry.league),
        )


def _summed(first: Mapping[Any, Any], second: Mapping[Any, Any]) -> dict[Any, Any]:
    return {**first} | {
        key: first[key] + value if key in first else value for key, value in second.items()
    }


def _only(by_player: Mapping[int, Any], player: int) -> dict[int, Any]:
    return {player: by_player[player]} if player in by_player else {}


def _exact(by_player: Mapping[Any, Any]) -> dict[int, Fraction]:
    return {int(player): Fraction(value) for player, value in by_player.items()}


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _plain(value[key]) for key in sorted(value)}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if isinstance(value, set):
        return sorted(value)
    return str(value) if isinstance(value, Fraction) else value


class Parents:
    """The parent events that are still to come, kept in the book's shared state."""

    def __init__(self, shared: dict[str, Any], today: str, days: int) -> None:
        self._shared = shared
        self._open: dict[str, Any] = shared.get("parents", {})
        self._oldest = ""
        if self._open:
            ordinal = max(1, date.fromisoformat(today).toordinal() - days)
            self._oldest = date.fromordinal(ordinal).isoformat()

    def carried(self, name: str) -> CarryOver | None:
        """Return what the parts of this parent have handed on so far, if it has any."""
        saved = self._open.get(name_key(name))
        return CarryOver.restored(saved) if saved and saved["last"] >= self._oldest else None

    def close(self, name: str) -> None:
        self._open.pop(name_key(name), None)

    def keep(self, name: str, carry: CarryOver) -> None:
        """Store a parent's carry-over, and forget the parents that never came."""
        waiting = {key: saved for key, saved in self._open.items() if saved["last"] >= self._oldest}
        self._shared["parents"] = self._open = waiting | {name_key(name): carry.saved()}
