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

_ROUND_ROBINS = ("A1", "D3", "I", "J")
_OWN_COURSE = ("H", "H-formula", "H-nordic")


def still_to_play(contest: Contest) -> Text | None:
    """What shows that a team event is not over; None if it is, or if its matches cannot tell."""
    if not _matches_tell(contest):
        return None
    listed = _is_listed(contest)
    if _ends_in_knockout(contest):
        ranked = contest.table != "N" and any(entry.place for entry in contest.entries)
        decided = listed or ranked or not contest.is_last_phase
        return None if decided else say("no final is recorded")
    rounds = max(team.halves for team in contest.teams.values()) // HALVES
    if planned := int(contest.details.get("rounds_planned", 0)):
        if "rounds" in contest.details or rounds >= planned:  # it may have been broken off
            return None
        return say("{rounds} of {planned} rounds are played", rounds=rounds, planned=planned)
    if len(contest.stage_sizes) > 1 or (listed and not contest.matches):
        return None
    judge = _barely_begun if listed else _round_robin if _is_series(contest) else _swiss
    return next(filter(None, (judge(contest, group) for group in _groups(contest))), None)


def never_all_met(contest: Contest) -> Text | None:
    """Why an event that is taken to have ended may be a series that goes on."""
    stated = "rounds_planned" in contest.details or contest.competition == "swiss"
    if stated or not _matches_tell(contest) or _ends_in_knockout(contest):
        return None
    if len(contest.stage_sizes) > 1 or (_is_listed(contest) and not _is_series(contest)):
        return None
    for group in _groups(contest):
        most = max(group, key=lambda entry: len(_played(contest, entry).met))
        if _all_recorded(contest, group) and len(_played(contest, most).met) < len(group) - 1:
            return _has_met(contest, most, len(group))
    return None


def _matches_tell(contest: Contest) -> bool:
    """Whether its bonus waits for an end that only its matches can show."""
    by_evening = contest.level == CLUB and contest.club_table == "A2"
    if contest.says("ended") or contest.is_evening or by_evening or contest.table in _OWN_COURSE:
        return False
    return any(team.met for team in contest.teams.values())


def _is_listed(contest: Contest) -> bool:
    return any("place" in entry.row.fields for entry in contest.entries)


def _ends_in_knockout(contest: Contest) -> bool:
    """The final of table I is a round robin, and only its matches are counted here."""
    return contest.table == "N" or (contest.competition == "cup" and contest.table != "I")


def _groups(contest: Contest) -> list[list[Entrant]]:
    """The teams that are ranked together: in table I, the finalists."""
    groups: dict[str, list[Entrant]] = defaultdict(list)
    for entry in contest.entries:
        if contest.table != "I" or _played(contest, entry).met:
            groups[entry.group].append(entry)
    return list(groups.values())


def _all_recorded(contest: Contest, group: Sequence[Entrant]) -> bool:
    """Whether the matches seem to be all that were played, and not only one club's."""
    played = [_played(contest, entry) for entry in group]
    return all(team.met for team in played) and contest.boards <= max(t.boards for t in played)


def _is_series(contest: Contest) -> bool:
    """Whether all are to meet all. A day's event that does not say so may be a Swiss."""
    stated = contest.table in _ROUND_ROBINS or "competition" in contest.details
    series = contest.competition == "series" or contest.table == "I"
    return series and (stated or contest.evenings > 1)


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
    teams = len(group) if contest.table == "I" else contest.groups[group[0].group].entries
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
    most = max(len(_played(contest, entry).met) for entry in group)
    enough = contest.rules.number("A1.opponents") * (len(group) - 1)
    if _is_series(contest) and _all_recorded(contest, group) and most < enough:
        return _has_met(contest, group[0], len(group))
    return None
