"""The events with tables of their own: H to L, and P."""

from collections.abc import Callable
from fractions import Fraction

from projections.core.exact import plain
from projections.core.history import Row
from projections.core.words import ClauseLine, Text, say
from projections.masterpoints import club, national
from projections.masterpoints.contest import Contest
from projections.masterpoints.edition import DIVISION_4, NORDIC
from projections.masterpoints.fields import HARVEST
from projections.masterpoints.groups import ONE, Group, letter
from projections.masterpoints.matches import TeamMatch
from projections.masterpoints.points import (
    CLUB,
    DISTRICT,
    NATIONAL,
    Award,
    Scale,
    Stake,
    no_scale,
    no_stake,
    points_phrase,
    units,
)
from projections.masterpoints.series import rounded
from projections.masterpoints.tables import (
    fixed_scale,
    multiplied,
    national_row,
    points_of,
    table_row,
)
from projections.masterpoints.values import as_printed

Scales = Callable[[Contest, Group], list[Scale]]


def european(contest: Contest, entry: Row) -> Award:
    """H: by the European master points that each player won."""
    if "emp" not in entry.fields:
        return Award(NATIONAL, 0, [ClauseLine("H", say("No European master points are recorded."))])
    part = contest.rules.number("H.emp_part")
    count = units(rounded(part * Fraction(entry.fields["emp"]), contest.rules.whole("FP.decimals")))
    text = say(
        "{part} × {emp} European master points, rounded: {award}",
        part=as_printed(part),
        emp=entry.fields["emp"],
        award=points_phrase(NATIONAL, count),
    )
    return Award(NATIONAL, count, [ClauseLine("H", text)])


def _nordic(contest: Contest, group: Group) -> list[Scale]:
    within = contest.details.get("class", "open")
    if within not in NORDIC:
        text = say("Table H has Nordic awards only for the classes {names}.", names=list(NORDIC))
        return [no_scale("H", NATIONAL, text, missed=True)]
    scale = fixed_scale(contest.rules, "H", f"H.nordic.{within}", bonus=False)
    if contest.size < (fewest := contest.rules.whole("H.nordic.full_teams")):
        why = say("Half scale, with under {fewest} entries", fewest=fewest)
        scale = multiplied(scale, "H", (award / 2 for award in points_of(scale)), why)
    return [scale]


def _club_teams(contest: Contest, group: Group) -> list[Scale]:
    if contest.phase != "final" and not contest.teams:
        return [no_scale("I", NATIONAL, say("The bonus is only for the final (phase=final)."))]
    return [fixed_scale(contest.rules, "I", "I.bonus")]


def club_teams_stake(contest: Contest, match: TeamMatch) -> Stake:
    rounds = contest.rules.numbers("I.rounds")
    if match.phase == "final":
        points = contest.rules.number("I.final_match")
        text = say("A match in the final is played for {points} FP", points=plain(points))
    elif 0 < match.round <= len(rounds):
        points = rounds[match.round - 1]
        text = say(
            "Round {round} is played for {points} FP", round=match.round, points=plain(points)
        )
    else:
        text = say(
            "A match in table I needs a round from 1 to {last}, or phase=final.", last=len(rounds)
        )
        return no_stake("I", NATIONAL, text)
    return Stake("I", NATIONAL, points, (ClauseLine("I", text),))


def _no_division() -> Text:
    return say("Table J needs to know the division: state division=1, 2, 3 or 4.")


def _league(contest: Contest, group: Group) -> list[Scale]:
    rules, division = contest.rules, contest.details.get("division")
    if division is None:
        return [no_scale("J", NATIONAL, _no_division(), missed=True)]
    line = ClauseLine(
        "J", say("Division {division}, {count} teams", division=division, count=group.entries)
    )
    if division != "4":
        return [fixed_scale(rules, "J", f"J.bonus.{division}").after(line)]
    for size in reversed(DIVISION_4):
        reason = contest.too_small("J", rules.whole(f"J.bonus.4.{size}.teams"), group.entries)
        if reason is None:
            return [fixed_scale(rules, "J", f"J.bonus.4.{size}").after(line)]
    return [no_scale("J", NATIONAL, reason or "", missed=True)]


def league_stake(contest: Contest, match: TeamMatch) -> Stake:
    rules, division = contest.rules, int(contest.details.get("division", 0))
    if not division:
        return no_stake("J", NATIONAL, _no_division())
    if division < 4:
        points = rules.numbers("J.match")[division - 1]
        text = say(
            "A match in division {division} is played for {points} FP",
            division=division,
            points=plain(points),
        )
    elif reason := contest.short_match("J", 1, match.boards):
        return no_stake("J", NATIONAL, reason)
    else:
        base, each = rules.number("J.match_base"), rules.number("J.match_per_board")
        points = base + each * match.boards
        text = say(
            "A match in division 4 is played for {base} + {each} × {boards} boards = {points} FP",
            base=plain(base),
            each=plain(each),
            boards=match.boards,
            points=plain(points),
        )
    return Stake("J", NATIONAL, points, (ClauseLine("J", text),))


def _pairs_final(contest: Contest, group: Group) -> list[Scale]:
    return [fixed_scale(contest.rules, "K", "K.awards", bonus=False)]


def _open_pairs(contest: Contest, group: Group) -> list[Scale]:
    """L: district points on the way, national points in the two finals."""
    rules, strength = contest.rules, letter(group.name)
    in_a, in_b = rules.numbers("L.factors")
    if not contest.is_final:
        plain_list = contest.phase == "qualifying" or not strength
        group = group._replace(factor=ONE if plain_list else in_a if strength == "A" else in_b)
        return [contest.missed("E2", DISTRICT) or club.group_scale(contest, "E2", group)]
    before = contest.parts + contest.earlier
    if "total_entries" not in contest.details and not before.qualifiers:
        contest.warn(
            say("the qualification is not recorded: state total_entries=N and total_boards=N")
        )
    pairs = max(contest.size, before.qualifiers)
    boards = sum(count for phase, count in before.boards.items() if phase != "final")
    boards += int(contest.details.get("boards", 0))
    boards = int(contest.details.get("total_boards", boards))
    if reason := national.below_minimum(contest, pairs, boards):
        return [no_scale("L", NATIONAL, reason, missed=True)]
    whole = ClauseLine(
        "L",
        say("The whole event had {pairs} pairs and {boards} boards", pairs=pairs, boards=boards),
    )
    if strength > "A":
        entries, line = contest.counted(group._replace(factor=in_b))
        return [national_row(rules, "pairs", entries, boards, 0).after(whole, line)]
    by_place = national_row(rules, "pairs", pairs, boards, rules.whole("L.finalists"))
    return [by_place.after(whole), fixed_scale(rules, "L", "L.bonus")]


def _nationwide(contest: Contest, table: str, kind: str) -> Scale:
    if "national_entries" in contest.details:
        pairs = int(contest.details["national_entries"])
        line = ClauseLine(contest.table, say("{count} pairs on the national list", count=pairs))
        pairs, line = contest.limited(pairs, line)
        return table_row(contest.rules, table, pairs).after(line)._replace(nationwide=True)
    text = say("The national list is not recorded: state national_entries=N when it is known.")
    contest.warn(text)
    return no_scale(contest.table, kind, text)


def _heats(contest: Contest, group: Group) -> list[Scale]:
    local = club.group_scale(contest, "P1-local", group._replace(factor=ONE))
    return [local._replace(missed=not local.awards), _nationwide(contest, "P1-national", NATIONAL)]


def _simultaneous(contest: Contest, group: Group) -> list[Scale]:
    local = club.evening(contest, group)
    if contest.boards < contest.rules.whole("B.min_boards"):
        return [local]
    scale, part = _nationwide(contest, "B", CLUB), contest.rules.number("P2.national_part")
    why = say("On the national list × {part}, rounded", part=as_printed(part))
    return [
        local,
        multiplied(scale, "P2", (rounded(each * part) for each in points_of(scale)), why),
    ]


def _at_the_end(clause: str, scales: Scales) -> Scales:
    def when_final(contest: Contest, group: Group) -> list[Scale]:
        return scales(contest, group) if contest.is_final else [contest.not_yet(clause, NATIONAL)]

    return when_final


SCALES: dict[str, Scales] = {
    "H": lambda contest, group: [],
    "H-nordic": _at_the_end("H", _nordic),
    "I": _at_the_end("I", _club_teams),
    "J": _at_the_end("J", _league),
    HARVEST: club.harvest,
    "K": _at_the_end("K", _pairs_final),
    "L": _open_pairs,
    "P1": _heats,
    "P2": _simultaneous,
}
STAKES: dict[str, Callable[[Contest, TeamMatch], Stake | None]] = {
    "H": lambda contest, match: None,
    "H-nordic": lambda contest, match: None,
    "I": club_teams_stake,
    "J": league_stake,
}
