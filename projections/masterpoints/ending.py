"""Whether a team event has ended, for its bonus comes only "after the end" (A1, D1)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from projections.core.words import Text, say
from projections.masterpoints.carry import Attendance
from projections.masterpoints.matches import HALVES, team_name
from projections.masterpoints.points import CLUB
from projections.masterpoints.standings import Entrant

if TYPE_CHECKING:
    from projections.masterpoints.contest import Contest

_ROUND_ROBINS = ("A1", "D3", "J")
_OWN_COURSE = ("H", "H-formula", "H-nordic", "I", "N")


def still_to_play(contest: Contest) -> Text | None:
    """What shows that a team event is not over; None if it is, or if its matches cannot tell."""
    by_evening = contest.level == CLUB and contest.club_table == "A2"
    if contest.says("ended") or contest.is_evening or by_evening or contest.table in _OWN_COURSE:
        return None
    if not any(team.met for team in contest.teams.values()):
        return None
    listed = any("place" in entry.row.fields for entry in contest.entries)
    if contest.competition == "cup":
        decided = listed or any(entry.place for entry in contest.entries)
        return None if decided or not contest.is_last_phase else say("no final is recorded")
    rounds = max(team.halves for team in contest.teams.values()) // HALVES
    if planned := int(contest.details.get("rounds_planned", 0)):
        if "rounds" in contest.details or rounds >= planned:  # it may have been broken off
            return None
        return say("{rounds} of {planned} rounds are played", rounds=rounds, planned=planned)
    if len(contest.stage_sizes) > 1 or (listed and not contest.matches):
        return None
    groups: dict[str, list[Entrant]] = defaultdict(list)
    for entry in contest.entries:
        groups[entry.group].append(entry)
    judge = _barely_begun if listed else _round_robin if _is_series(contest) else _swiss
    return next(filter(None, (judge(contest, group) for group in groups.values())), None)


def _is_series(contest: Contest) -> bool:
    """Whether all are to meet all. A day's event that does not say so may be a Swiss."""
    stated = contest.table in _ROUND_ROBINS or "competition" in contest.details
    return contest.competition == "series" and (stated or contest.evenings > 1)


def _played(contest: Contest, entry: Entrant) -> Attendance:
    return contest.teams.get(contest.keys[entry.row.fields.get("entry", "")]) or Attendance()


def _has_met(contest: Contest, entry: Entrant, teams: int) -> Text:
    return say(
        "{team} has met {met} of {others} other teams",
        team=team_name(entry.row),
        met=len(_played(contest, entry).met),
        others=teams - 1,
    )


def _round_robin(contest: Contest, group: Sequence[Entrant]) -> Text | None:
    teams = contest.groups[group[0].group].entries
    behind = min(group, key=lambda entry: len(_played(contest, entry).met))
    if len(_played(contest, behind).met) < teams - 1:
        return _has_met(contest, behind, teams)
    if any(_played(contest, entry).halves % (HALVES * max(1, teams - 1)) for entry in group):
        return say("some teams have met more often than others")
    return None


def _swiss(contest: Contest, group: Sequence[Entrant]) -> Text | None:
    """A Swiss needs as many rounds as a knock-out of its field to find a winner."""
    rounds = max(_played(contest, entry).halves for entry in group) // HALVES
    if 2**rounds >= len(group):
        return None
    return say("{rounds} rounds cannot rank {count} teams", rounds=rounds, count=len(group))


def _barely_begun(contest: Contest, group: Sequence[Entrant]) -> Text | None:
    """Recorded places are the final list, unless they come with only a series' first rounds."""
    played = [_played(contest, entry) for entry in group]
    whole = all(team.met for team in played) and contest.boards <= max(t.boards for t in played)
    enough = contest.rules.number("A1.opponents") * (len(group) - 1)
    if _is_series(contest) and whole and all(len(team.met) < enough for team in played):
        return _has_met(contest, group[0], len(group))
    return None
