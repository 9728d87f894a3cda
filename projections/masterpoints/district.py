"""District points: tables D to G."""

from __future__ import annotations

from itertools import pairwise
from math import ceil

from projections.core.exact import plain
from projections.core.words import ClauseLine, Text, say
from projections.masterpoints import club
from projections.masterpoints.contest import Contest
from projections.masterpoints.fields import INDIVIDUAL, PAIRS, TEAMS
from projections.masterpoints.groups import ONE, Group
from projections.masterpoints.matches import TeamMatch
from projections.masterpoints.points import DISTRICT, Scale, Stake, no_scale, no_stake
from projections.masterpoints.rules import Rules
from projections.masterpoints.seasons import BONUS, FACTOR
from projections.masterpoints.tables import fixed_scale, long_row, multiplied, points_of

FULL = {TEAMS: "D1", PAIRS: "E1", INDIVIDUAL: "F1"}
SHORT = {TEAMS: "D7", PAIRS: "E2", INDIVIDUAL: "F2"}


def scales(contest: Contest, group: Group) -> list[Scale]:
    """Return the full district table; or else the short one, on top of club points."""
    full, short = FULL[contest.form], SHORT[contest.form]
    if contest.says("selected_clubs"):
        text = say("An event for selected clubs earns no district points.")
        return [no_scale("§3.2", DISTRICT, text), *club.scales(contest, group)]
    if DISTRICT in contest.parts.awarded:
        text = say("District points are given for each evening, and not again on the total.")
        return [no_scale(short, DISTRICT, text), *_championship_bonus(contest, group)]
    if _is_town_match(contest):
        return [no_scale("D6", DISTRICT, say("Only the matches earn, with so few teams."))]
    found = []
    if contest.table != short:
        if contest.is_evening:
            if contest.form != TEAMS:
                contest.warn(
                    say(
                        "district points wait for the final list of {event}; to award this "
                        "evening by itself, state table={table}",
                        event=contest.parent,
                        table=short,
                    )
                )
            return [contest.not_yet(full, DISTRICT)]
        found.append(_doubled(contest, _full(contest, group)))
    if not found or found[0].missed:
        found += club.scales(contest, group)
        found.append(contest.missed(short, DISTRICT) or club.group_scale(contest, short, group))
    return found + _championship_bonus(contest, group)


def _is_town_match(contest: Contest) -> bool:
    """Whether it is D6 with too few teams for D2 and D7, which two towns cannot be held to."""
    return contest.table == "D6" and contest.field_so_far < contest.rules.whole("D2.min_entries")


def _below_full(contest: Contest, entries: int) -> Scale | None:
    """The reason why the event misses D1, E1 or F1. D1 alone accepts the adjusted entries."""
    table = FULL[contest.form]
    half = contest.rules.whole("half.min_boards")
    fewest_boards = min(half, contest.rules.whole(f"{table}.min_boards"))
    return contest.missed(table, DISTRICT, entries if table == "D1" else 0, fewest_boards)


def _once_a_season(contest: Contest, what: str) -> Text | None:
    """Why a championship cannot have the factor, or the bonus; None when it can."""
    if not contest.is_final:
        return say("Only the final list of a championship has its factor and its bonus.")
    if what not in contest.taken:
        return None
    event, date = contest.taken[what]
    if what == FACTOR:
        return say(
            "No championship factor: {event} ({date}) has had it this season, in the same "
            "district and class.",
            event=event,
            date=date,
        )
    return say(
        "No championship bonus: {event} ({date}) has had it this season, in the same district.",
        event=event,
        date=date,
    )


def _full(contest: Contest, group: Group) -> Scale:
    table, championship = FULL[contest.form], contest.says("championship")
    refusal = _once_a_season(contest, FACTOR) if championship else None
    raised = championship and not refusal
    entries, line = contest.counted(
        group, contest.rules.number("championship_factor") if raised else ONE
    )
    scale = _below_full(contest, entries)
    if scale is None:
        scale = long_row(contest.rules, table, entries, contest.boards).after(line)
        if contest.boards < (fewest := contest.rules.whole(f"{table}.min_boards")):
            why = say("Half scale, with under {fewest} boards, rounded up", fewest=fewest)
            scale = multiplied(scale, table, (ceil(award / 2) for award in points_of(scale)), why)
        if raised:
            contest.claims.add(FACTOR)
    if refusal and contest.is_final:
        contest.warn(refusal)
    return scale.after(ClauseLine(table, refusal)) if refusal else scale


def _doubled(contest: Contest, scale: Scale) -> Scale:
    if contest.table != "D6":
        return scale
    factor = contest.rules.number("D6.factor")
    why = say("Between districts or towns, × {factor}", factor=plain(factor))
    return multiplied(scale, "D6", (award * factor for award in points_of(scale)), why)


def _championship_bonus(contest: Contest, group: Group) -> list[Scale]:
    """Return table G, or the reason why a championship does not have it."""
    if not (contest.says("championship") and contest.is_final) or contest.form == INDIVIDUAL:
        return []
    if group.level or contest.details.get("class", "open") != "open":
        text = say("This bonus is only for the strongest group of the open class.")
        return [no_scale("G", DISTRICT, text)]
    entries, _ = contest.counted(group, contest.rules.number("championship_factor"))
    if below := _below_full(contest, entries):
        text = say("No championship bonus. {reason}", reason=below.lines[0].text)
        contest.warn(text)
        return [no_scale("G", DISTRICT, text)]
    if refusal := _once_a_season(contest, BONUS):
        contest.warn(refusal)
        return [no_scale("G", DISTRICT, refusal)]
    contest.claims.add(BONUS)
    return [fixed_scale(contest.rules, "G", "G.awards", DISTRICT)]


def by_length(rules: Rules, boards: int) -> Stake:
    """Return what a match is played for by D2, before any addition."""
    points = rules.number("D2.points")
    if boards <= rules.whole("D2.short_boards"):
        points = rules.number("D2.short_points")
    elif boards >= (start := rules.whole("D2.step_from")):
        steps = (boards - start) // rules.whole("D2.step_boards") + 1
        points += steps * rules.number("D2.step_points")
    text = say(
        "A match of {boards} boards is played for {points} KP", boards=boards, points=plain(points)
    )
    return Stake("D2", DISTRICT, points, (ClauseLine("D2", text),))


def stake(contest: Contest, match: TeamMatch) -> Stake | None:
    """Return a match's stake by D2 to D6, or by table A if the event misses both D1 and D2."""
    rules, group = contest.rules, contest.group_of(match)
    if contest.says("selected_clubs"):
        return club.stake(contest, match)
    reason = contest.too_small("D2", rules.whole("D2.min_entries"), contest.field_so_far)
    reason = None if _is_town_match(contest) else reason
    reason = reason or contest.short_match("D2", rules.whole("D2.min_boards"), match.boards)
    if reason:
        on_table_a = contest.table == "D7" or (
            contest.finished and not contest.is_evening and _full(contest, group).missed
        )
        return (on_table_a and club.stake(contest, match)) or no_stake("D2", DISTRICT, reason)
    found = _for_level(contest, group, by_length(rules, match.boards))
    rise = _for_round if contest.competition == "cup" else _for_stage
    found = rise(contest, match, found)
    if contest.table == "D6":
        factor = rules.number("D6.factor")
        why = say("Between districts or towns, × {factor}", factor=plain(factor))
        found = found.changed("D6", why, found.points * factor)
    return found


def _for_level(contest: Contest, group: Group, stake: Stake) -> Stake:
    above = group.levels - 1 - group.level
    if not above:
        return stake
    each, fewest = contest.rules.number("D2.level_points"), contest.rules.whole("D2.level_teams")
    sizes = (contest.entries_at(level) for level in range(group.levels - 1))
    if any(size is not None and size < fewest for size in sizes):
        why = say("No addition for level, which needs {fewest} teams on each", fewest=fewest)
        return stake.changed("D2", why, stake.points)
    why = say("+ {each} × {count} for levels above the lowest", each=plain(each), count=above)
    return stake.changed("D2", why, stake.points + each * above)


def _for_round(contest: Contest, match: TeamMatch, stake: Stake) -> Stake:
    """Add D4's rise for each round. A repechage match has the number of the round before it."""
    if not match.round:
        contest.warn(say("a cup match with no round is paid as one of the first round"))
    first = contest.rules.whole("D4.repechage_from") if contest.has_repechage else 2
    rises, each = match.round - first + 1, contest.rules.number("D4.round_points")
    if rises < 1:
        return stake
    why = say(
        "+ {each} × {count} in round {round}, rising from round {first}",
        each=plain(each),
        count=rises,
        round=match.round,
        first=first,
    )
    return stake.changed("D4", why, stake.points + each * rises)


def _for_stage(contest: Contest, match: TeamMatch, stake: Stake) -> Stake:
    """Add the rise of D3 and D5 for each stage. A consolation group keeps the stage before."""
    reached = match.stage - match.consolation
    if reached < 2:
        return stake
    sizes = [contest.stage_sizes.get(stage, 0) for stage in range(1, reached + 1)]
    if not all(sizes):
        contest.warn(say('an earlier stage is not recorded: state stage_teams="16 8", for example'))
    part, each = contest.rules.number("D3.stage_part"), contest.rules.number("D3.stage_points")
    rises = sum(0 < later <= before * part for before, later in pairwise(sizes))
    why = say(
        "+ {each} × {count} for stages with few enough teams left ({teams})",
        each=plain(each),
        count=rises,
        teams=" → ".join(str(size or "?") for size in sizes),
    )
    clause = "D5" if contest.competition == "swiss" else "D3"
    return stake.changed(clause, why, stake.points + each * rises)
