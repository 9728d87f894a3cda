"""National points by §3.3.4, which tables H, M, N and O also use."""

from __future__ import annotations

from projections.core.exact import plain
from projections.core.words import ClauseLine, Text, say
from projections.masterpoints.conditions import unmet
from projections.masterpoints.contest import Contest
from projections.masterpoints.district import by_length
from projections.masterpoints.edition import BONUS_SCALES
from projections.masterpoints.fields import INDIVIDUAL, KNOCKOUT, PAIRS, TEAMS
from projections.masterpoints.groups import Group
from projections.masterpoints.matches import TeamMatch
from projections.masterpoints.points import NATIONAL, Scale, Stake, no_scale, no_stake
from projections.masterpoints.series import rounded
from projections.masterpoints.tables import fixed_scale, multiplied, national_row, points_of
from projections.masterpoints.values import as_printed

CLAUSE = "§3.3.4"


def _pairs_in_a(contest: Contest) -> int | None:
    """The pairs in group A, where there is a group B and A is recorded here."""
    divided = any(group.levels > 1 for group in contest.groups.values())
    return contest.entries_at(0) if divided and contest.form == PAIRS else None


def below_minimum(contest: Contest, entries: int, boards: int | None) -> Text | None:
    """Why the event earns nothing. `boards` is None while more are to be played."""
    rules = contest.rules
    fewest = rules.whole(f"FP-{contest.form}.min_entries")
    fewest = min(rules.whole(f"FP-{contest.form}.half_entries") or fewest, fewest)
    reason = contest.too_small(CLAUSE, fewest, entries)
    if not reason and boards is not None:
        reason = contest.too_short(CLAUSE, rules.whole("FP.min_boards"), boards)
    in_a, fewest = _pairs_in_a(contest), rules.whole("FP.top_group")
    if not reason and in_a is not None and in_a < fewest and contest.table != "L":
        reason = say(
            "No national points: group A needs {fewest} pairs, and had {count}.",
            fewest=fewest,
            count=in_a,
        )
    if reason is None:
        return _not_approved(contest, entries)
    return say(
        "{reason} If the district approves the event for its own points, state level=district.",
        reason=reason,
    )


def _not_approved(contest: Contest, entries: int) -> Text | None:
    """Why the points wait for the federation, whose own championships have no such conditions."""
    if contest.table != "auto" or contest.says("dispensation"):
        return None
    if not (missed := list(unmet(contest.details, entries, contest.rules))):
        return None
    text = say(
        "No national points until the federation approves the event ({conditions}).",
        conditions=missed,
    )
    approved = contest.correction("dispensation=yes")
    contest.warn(text, say("When it has, record it with {approved}.", approved=approved))
    contest.awaits_approval = True
    return text


def _half_scale(contest: Contest) -> Text | None:
    """The reason, where an edition gives an event below the full minimum half the scale."""
    fewest = contest.rules.whole(f"FP-{contest.form}.min_entries")
    if max(contest.field_so_far, contest.parts.entries) >= fewest:
        return None
    return say("Half scale, with under {fewest} entries", fewest=fewest)


def scales(contest: Contest, group: Group) -> list[Scale]:
    """Return the award by place and the bonus, or the reason for neither."""
    if not contest.is_final:
        scale = contest.not_yet(CLAUSE, NATIONAL)
        if contest.form != TEAMS:
            contest.warn(scale.lines[0].text)
        return [scale]
    size = max(contest.field_so_far, contest.parts.entries)
    if reason := below_minimum(contest, size, contest.boards):
        return [no_scale(CLAUSE, NATIONAL, reason, missed=True)]
    entries, line = contest.counted(group)
    by_place = national_row(contest.rules, contest.form, entries, contest.boards, 0).after(line)
    if why := _half_scale(contest):
        decimals = contest.rules.whole("FP.decimals")
        halves = (rounded(award / 2, decimals) for award in points_of(by_place))
        return [multiplied(by_place, CLAUSE, halves, why)]
    return [by_place] if contest.form == INDIVIDUAL else [by_place, _bonus(contest, group)]


def _bonus(contest: Contest, group: Group) -> Scale:
    if group.level:
        return no_scale(CLAUSE, NATIONAL, say("No bonus: it is only for the strongest group."))
    if contest.table == "N":
        return fixed_scale(contest.rules, "N", "N.bonus")
    if contest.table in ("M", "O"):
        return _class_bonus(contest)
    if contest.details.get("class", "open") != "open":
        return no_scale(CLAUSE, NATIONAL, say("No bonus: it is only for the open class."))
    names = list(BONUS_SCALES)
    approval = contest.details.get("approval", "none")
    approved = names[: names.index(approval) + 1] if approval in names else []
    allowed = [
        name
        for name in names
        if name in approved or not contest.rules.switch(f"bonus.{name}.approval")
    ]
    if approved and not _meets(contest, approval):
        contest.warn(_needs(contest, approval))
    return _best(contest, allowed)


def _meets(contest: Contest, name: str) -> bool:
    """Whether the event meets every column of a bonus scale."""
    rules, in_a = contest.rules, _pairs_in_a(contest)
    return (
        contest.size >= rules.whole(f"bonus.{name}.{contest.form}")
        and contest.boards >= rules.whole(f"bonus.{name}.boards")
        and (in_a is None or in_a >= rules.whole(f"bonus.{name}.top_group"))
    )


def _needs(contest: Contest, name: str) -> Text:
    rules, in_a = contest.rules, _pairs_in_a(contest)
    text = say(
        "The bonus {scale} needs {entries} entries and {boards} boards; there were {count} and "
        "{played}.",
        scale=name,
        entries=rules.whole(f"bonus.{name}.{contest.form}"),
        boards=rules.whole(f"bonus.{name}.boards"),
        count=contest.size,
        played=contest.boards,
    )
    if in_a is None:
        return text
    return say(
        "{needs} It needs {fewest} pairs in group A, which had {count}.",
        needs=text,
        fewest=rules.whole(f"bonus.{name}.top_group"),
        count=in_a,
    )


def _best(contest: Contest, names: list[str]) -> Scale:
    names = [name for name in names if contest.rules.number(f"bonus.{name}.awards")]
    for name in reversed(names):
        if _meets(contest, name):
            scale = fixed_scale(contest.rules, CLAUSE, f"bonus.{name}.awards")
            return scale.after(ClauseLine(CLAUSE, _needs(contest, name)))
    return no_scale(CLAUSE, NATIONAL, _needs(contest, names[0]) if names else say("No bonus."))


def _class_bonus(contest: Contest) -> Scale:
    """Return the bonus of M or O, whose two highest scales have numbers of their own."""
    table, rules = contest.table, contest.rules
    *lower, high, highest = BONUS_SCALES
    for name in (highest, high):
        fewest = rules.whole(f"{table}.{name}")
        text = say(
            "The bonus {scale} needs {entries} entries; there were {count}.",
            scale=name,
            entries=fewest,
            count=contest.size,
        )
        if contest.size >= fewest:
            return fixed_scale(rules, table, f"bonus.{name}.awards").after(ClauseLine(table, text))
    if rules.values["class_bonus_fallback"] == "none":
        return no_scale(table, NATIONAL, text)
    return _best(contest, lower).after(ClauseLine(table, text))


def stake(contest: Contest, match: TeamMatch) -> Stake:
    """Return a match's stake: a tenth of D2, with no addition for level or stage."""
    rules, table = contest.rules, contest.table
    boards = contest.boards if contest.finished and not contest.parent else None
    if reason := below_minimum(contest, max(contest.field_so_far, contest.parts.entries), boards):
        return no_stake(CLAUSE, NATIONAL, reason)
    if table == "N" and match.phase in KNOCKOUT:
        points = rules.numbers("N.knockout")[KNOCKOUT.index(match.phase)]
        text = say(
            "A knock-out match with {count} teams left is played for {points} FP",
            count=16 >> KNOCKOUT.index(match.phase),
            points=plain(points),
        )
        return Stake("N", NATIONAL, points, (ClauseLine("N", text),))
    if reason := contest.short_match("D2", rules.whole("D2.min_boards"), match.boards):
        return no_stake("D2", NATIONAL, reason)
    found, part = by_length(rules, match.boards), rules.number("FP.match_part")
    why = say("In national points, × {part}", part=as_printed(part))
    found = found.changed(CLAUSE, why, found.points * part)._replace(clause=CLAUSE, kind=NATIONAL)
    if half := _half_scale(contest):
        found = found.changed(CLAUSE, half, found.points / 2)
    if table in ("N", "O"):
        factor = rules.number(f"{table}.match_factor")
        why = say("In a national championship, × {factor}", factor=plain(factor))
        found = found.changed(table, why, found.points * factor)
    return found
