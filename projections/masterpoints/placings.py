"""From a scale and a place to what each player of an entry gets."""

from fractions import Fraction

from projections.core.exact import plain
from projections.core.words import ClauseLine, Text, say
from projections.masterpoints.carry import Attendance
from projections.masterpoints.contest import Contest
from projections.masterpoints.matches import HALVES, SEATS, squad, team_name
from projections.masterpoints.points import UNIT, Award, Scale, points_phrase, points_text, units
from projections.masterpoints.standings import Entrant
from projections.masterpoints.values import as_printed


def by_place(contest: Contest, scale: Scale, entry: Entrant) -> Award:
    """Return an entrant's award. §3: a tie shares the highest place, but a bonus is split."""
    if not scale.awards:
        return Award(scale.kind, 0, scale.lines)
    place, text = _place(scale, entry)
    count = 0
    if place is not None and place > len(scale.awards):
        text = say("{place}: nothing, as {count} places earn", place=text, count=len(scale.awards))
    elif place is not None:
        count = scale.awards[place - 1]
        text = say("{place}: {award}", place=text, award=points_phrase(scale.kind, count))
        if scale.bonus and entry.still_tied > 1:
            contest.warn(
                say(
                    "place {place} is shared with no tie-break to split it, so all on it get the "
                    "highest bonus of table {table}; give each a tiebreak",
                    place=place,
                    table=scale.clause,
                )
            )
    lines = [*scale.lines, ClauseLine(scale.clause, text)]
    if scale.with_handicap and entry.handicap_place:
        other = sum(scale.with_handicap[entry.handicap_place - 1 : entry.handicap_place])
        count = max(count, other)
        text = say(
            "Place {place} with handicap earns {points}; the better of the two counts: {award}",
            place=entry.handicap_place,
            points=points_text(other),
            award=points_phrase(scale.kind, count),
        )
        lines.append(ClauseLine(scale.clause, text))
    return Award(scale.kind, count, lines)


def _place(scale: Scale, entry: Entrant) -> tuple[int | None, Text]:
    if scale.nationwide:
        if "national_place" not in entry.row.fields:
            return None, say("No place on the national list is recorded.")
        place = int(entry.row.fields["national_place"])
        return place, say("Place {place} on the national list", place=place)
    if entry.place is None or entry.bonus_place is None:
        return None, say("No place is recorded, so nothing is earned by place.")
    if entry.tied == 1:
        return entry.place, say("Place {place}", place=entry.place)
    split = scale.bonus and entry.still_tied < entry.tied
    if split and entry.quotient and not scale.needs_exact:
        return entry.bonus_place, say(
            "Place {place}, shared by {count}; the IMP quotient {quotient} makes it place {after}",
            place=entry.place,
            count=entry.tied,
            quotient="/".join(map(plain, entry.quotient)),
            after=entry.bonus_place,
        )
    if split and not entry.quotient:
        return entry.bonus_place, say(
            "Place {place}, shared by {count}; the tie-break {tiebreak} makes it place {after}",
            place=entry.place,
            count=entry.tied,
            tiebreak=entry.row.fields["tiebreak"],
            after=entry.bonus_place,
        )
    if scale.needs_exact:
        return None, say("No bonus: a cup must settle the exact place, and this one is shared.")
    return entry.place, say(
        "Place {place}, shared by {count} who each get its award",
        place=entry.place,
        count=entry.tied,
    )


def in_team(contest: Contest, scale: Scale, entry: Entrant, award: Award, player: int) -> Award:
    """Return one player's part: a team's award is shared, and a bonus needs attendance."""
    if not award.units:
        return award
    team = contest.teams.get(contest.keys[entry.row.fields.get("entry", "")])
    if team is None:
        if contest.teams:
            contest.warn(
                say(
                    "no match is recorded for {team}, so all its players count as having played",
                    team=team_name(entry.row),
                )
            )
        team = Attendance(HALVES, 0, set(), squad(entry.row))
    played = team.players.get(player, Fraction(0))
    if scale.to_team:
        seats = max(SEATS * team.halves, sum(team.players.values()))
        count = units(Fraction(award.units, UNIT) * played / seats)
        text = say(
            "Shared by half-matches: {points} × {played}/{seats} = {award}",
            points=points_text(award.units),
            played=plain(played, 2),
            seats=plain(seats, 2),
            award=points_phrase(award.kind, count),
        )
        return Award(award.kind, count, (*award.lines, ClauseLine(scale.clause, text)))
    checks = [_played_enough(contest, team, played)]
    if scale.needs_opponents and checks[0][0]:
        checks.append(_met_enough(contest, team, entry))
    lines = [ClauseLine(scale.clause, text) for _, text in checks]
    count = award.units if all(met for met, _ in checks) else 0
    return Award(award.kind, count, (*award.lines, *lines))


def _played_enough(contest: Contest, team: Attendance, played: Fraction) -> tuple[bool, Text]:
    part = contest.rules.number("bonus_attendance")
    enough = played >= part * team.halves and played > 0
    if enough and not team.met and team.halves == HALVES:
        return True, say("No match is recorded, so every member counts as having played enough.")
    counts: dict[str, Text] = {
        "played": plain(played, 2),
        "all": team.halves,
        "part": as_printed(part),
    }
    if enough:
        return True, say("Played {played} of {all} half-matches, at least {part}.", **counts)
    return False, say("Not given: played {played} of {all} half-matches, under {part}.", **counts)


def _met_enough(contest: Contest, team: Attendance, entry: Entrant) -> tuple[bool, Text]:
    part, teams = contest.rules.number("A1.opponents"), contest.groups[entry.group].entries
    if not team.met:
        return True, say("With no match recorded, the team counts as having met enough teams.")
    counts: dict[str, Text] = {"met": len(team.met), "all": teams, "part": as_printed(part)}
    if len(team.met) >= min(part * teams, Fraction(teams - 1)):
        return True, say("The team met {met} in a field of {all}, at least {part}.", **counts)
    return False, say("Not given: the team met {met} in a field of {all}, under {part}.", **counts)
