"""Club points: tables A, B and C."""

from fractions import Fraction
from math import ceil

from projections.core.exact import plain
from projections.core.words import ClauseLine, Text, say
from projections.masterpoints.contest import Contest
from projections.masterpoints.fields import HARVEST, INDIVIDUAL, TEAMS
from projections.masterpoints.groups import Group
from projections.masterpoints.matches import TeamMatch
from projections.masterpoints.points import CLUB, DISTRICT, Scale, Stake, no_scale, no_stake
from projections.masterpoints.tables import in_units, multiplied, points_of, table_row
from projections.masterpoints.values import as_printed


def group_scale(contest: Contest, table: str, group: Group) -> Scale:
    """Return a table's row for a group, after the group's factor."""
    entries, line = contest.counted(group)
    return table_row(contest.rules, table, entries).after(line)


def scales(contest: Contest, group: Group) -> list[Scale]:
    """Return the club tables that pay a group by place."""
    if contest.form != TEAMS:
        return [evening(contest, group)]
    if team_table(contest) == "A1":
        return [_series_bonus(contest, group)]
    if contest.evenings < contest.rules.whole("A1.long_evenings") or not contest.is_final:
        return [_team_evening(contest, group)]
    return [_team_evening(contest, group), _series_bonus(contest, group)]


def _each_evening(contest: Contest, table: str) -> Scale | None:
    """Return an empty scale if the list is a running total: B, C and A2 are for one evening."""
    if CLUB in contest.parts.awarded:
        text = say("Club points are given for each evening, and not again on the total.")
        return no_scale(table, CLUB, text)
    if (evenings := int(contest.details.get("evenings", len(contest.days)))) > 1:
        text = say(
            "Table {table} is given for each evening, and this list covers {count}. Record each "
            "evening as an event with this one as its parent.",
            table=table,
            count=evenings,
        )
        return no_scale(table, CLUB, text, missed=True)
    return None


def evening(contest: Contest, group: Group) -> Scale:
    """Return table B for pairs, or C for individuals."""
    rules, table = contest.rules, "C" if contest.form == INDIVIDUAL else "B"
    fewest_boards, part, why = _short_evening(contest, table)
    refusal = _each_evening(contest, table) or contest.missed(table, CLUB, boards=fewest_boards)
    if refusal:
        return refusal
    scale = group_scale(contest, table, group)
    if part != 1:
        scale = multiplied(scale, table, (ceil(award * part) for award in points_of(scale)), why)
    if share := rules.number("handicap_part"):
        scale = scale._replace(with_handicap=in_units(ceil(a * share) for a in points_of(scale)))
    return scale


def _short_evening(contest: Contest, table: str) -> tuple[int, Fraction, Text]:
    """The fewest boards, the part of the table and the reason, for novices or a course."""
    rules, boards = contest.rules, contest.boards
    if boards < rules.whole(f"{table}.min_boards"):
        course = rules.number("course.part") if contest.says("course") else Fraction(0)
        fewest, part = rules.whole("B.novice_boards"), rules.number("B.novice_part")
        if table == "B" and contest.says("novices") and (boards >= fewest or not course):
            why = say(
                "Novices on {boards} boards get × {part}, rounded up",
                boards=boards,
                part=as_printed(part),
            )
            return fewest, part, why
        if course:
            why = say(
                "A course on {boards} boards gets × {part}, rounded up",
                boards=boards,
                part=as_printed(course),
            )
            return rules.whole("course.min_boards"), course, why
    return 0, Fraction(1), ""


def harvest(contest: Contest, group: Group) -> list[Scale]:
    """Return Poenghøsten's district points by E1, which replace the evening's club points."""
    fewest = contest.rules.whole("poenghost.min_entries")
    if reason := contest.too_small("E1", fewest, contest.size):
        contest.warn(reason)
        return [no_scale("E1", DISTRICT, reason), evening(contest, group)]
    contest.claims.add(HARVEST)
    line = ClauseLine("E1", say("Poenghøsten is played for district points, and no club points."))
    return [group_scale(contest, "E1", group).after(line)]


def team_table(contest: Contest) -> str:
    """Return the club table of a team event, and warn if the event does not name it."""
    if contest.table != contest.club_table:
        contest.warn(
            say(
                "the event names no table for club points, so {table} is used; table=A1 pays for "
                "each match won, table=A2 by the places of an evening",
                table=contest.club_table,
            )
        )
    return contest.club_table


def _team_evening(contest: Contest, group: Group) -> Scale:
    if refusal := _each_evening(contest, "A2") or contest.missed("A2", CLUB):
        return refusal
    fewest = contest.rules.whole("A2.match_boards")
    stated = int(contest.details.get("match_boards", 0))
    for boards in [match.boards for match in contest.matches] or [stated]:
        if boards and (reason := contest.short_match("A2", fewest, boards)):
            return no_scale("A2", CLUB, reason, missed=True)
    return group_scale(contest, "A2", group)


def _series_bonus(contest: Contest, group: Group) -> Scale:
    rules = contest.rules
    if not contest.is_final:
        return contest.not_yet("A1", CLUB)
    if reason := contest.too_small("A1", rules.whole("A1.min_entries"), contest.size):
        return no_scale("A1", CLUB, reason, missed=True)
    if contest.evenings < (fewest := rules.whole("A1.short_evenings")):
        text = say(
            "No bonus: it needs {fewest} evenings, and the event has {count} (evenings=N).",
            fewest=fewest,
            count=contest.evenings,
        )
        return no_scale("A1", CLUB, text, missed=True)
    table = "A1-long" if contest.evenings >= rules.whole("A1.long_evenings") else "A1-short"
    line = ClauseLine(
        "A1", say("Bonus for each player after {count} evenings", count=contest.evenings)
    )
    is_series = contest.competition == "series" and team_table(contest) == "A1"
    scale = group_scale(contest, table, group).after(line)
    return scale._replace(needs_opponents=is_series, needs_exact=contest.competition == "cup")


def stake(contest: Contest, match: TeamMatch) -> Stake | None:
    """Return what a match is played for by A1. A2 gives nothing for one."""
    if team_table(contest) != "A1":
        return None
    rules, group = contest.rules, contest.group_of(match)
    each, size = rules.number("A1.match_points"), rules.whole("A1.match_boards")
    if reason := contest.short_match("A1", size, match.boards):
        return no_stake("A1", CLUB, reason)
    points = each * (match.boards // size)
    text = say(
        "A match of {boards} boards is played for {each} × {sets} = {points}",
        boards=match.boards,
        each=plain(each),
        sets=match.boards // size,
        points=plain(points),
    )
    lines = [ClauseLine("A1", text)]
    if group.levels > 1:
        more = rules.number("A1.per_group") * group.levels
        less = rules.number("A1.b_less") + rules.number("A1.lower_less") * (group.level - 1)
        less = less if group.level else Fraction(0)
        before, points = points, max(Fraction(0), points + more - less)
        text = say(
            "In group {group} of {groups}: {before} + {more} − {less}, at least 0, is {points}",
            group=group.name,
            groups=group.levels,
            before=plain(before),
            more=plain(more),
            less=plain(less),
            points=plain(points),
        )
        lines.append(ClauseLine("A1", text))
    return Stake("A1", CLUB, points, tuple(lines))
