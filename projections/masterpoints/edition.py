"""Every number of the 2015 regulation, with its clause. Printed rows are in `tables-2015.csv`."""

from collections.abc import Iterator
from fractions import Fraction

from projections.core.parameters import (
    Check,
    Parameter,
    choice,
    decimal,
    or_none,
    true_false,
    whole,
)
from projections.masterpoints.values import awards, day, day_of_year, numbers, points, ratio

count = whole(0, 20_000)
positive = whole(1, 20_000)
factor = decimal(0, 100)
above_zero = decimal(Fraction(1, 100), 100)
on_entries = decimal(Fraction(1, 100), 5)
worth = decimal(0, 100, places=2)

TITLES = {
    "klover": ("Kløvermester", 3, 0),
    "ruter": ("Rutermester", 15, 0),
    "ruter_star": ("Rutermester m/stjerne", 30, 0),
    "hjerter": ("Hjertermester", 50, 0),
    "hjerter_star": ("Hjertermester m/stjerne", 100, 0),
    "spar": ("Sparmester", 150, 0),
    "spar_star": ("Sparmester m/stjerne", 300, 0),
    "grand": ("Grandmester", 500, 150),
    "stor": ("Stormester", 700, 400),
    "stor_star": ("Stormester m/stjerne", 1500, 400),
    "superstor": ("Superstormester", 2500, 0),
}
BONUS_SCALES = {
    # pairs, teams, pairs in group A, boards, whether it needs approval
    "2-1": (28, 14, 20, 60, "false"),
    "3-2-1": (36, 18, 24, 60, "false"),
    "4-3-2-1": (40, 20, 28, 78, "false"),
    "6-4-3-2-1": (44, 24, 32, 84, "true"),
    "8-6-4-3-2-1": (48, 30, 36, 90, "true"),
    "10-8-6-4-3-2-1": (52, 40, 40, 96, "true"),
}
GROUP_FACTORS = {2: "1.2 0.8", 3: "1.2 1 0.8", 4: "1.3 1.1 0.9 0.7", 5: "1.4 1.2 1 0.8 0.6"}
NORDIC = {
    "open": "50 20",
    "women": "25 10",
    "u25": "25 10",
    "girls": "15 5",
    "u20": "15 5",
    "u15": "10 3",
}
DIVISION_4 = {
    "small": (6, "3 1"),
    "medium": (8, "4 2"),
    "large": (10, "4 2 1"),
    "largest": (16, "4 2 1"),
}
WITH_FORMULA = ("A1-short", "A1-long", "A2", "B", "C", "D1", "D7", "E1", "E2", "F1", "F2")

Rule = tuple[str, object, str, Check]


def _under(clause: str, prefix: str, *rules: Rule) -> Iterator[Parameter]:
    for key, default, meaning, check in rules:
        yield Parameter(prefix + key, str(default), clause, meaning, check)


def _table(name: str, *rules: Rule) -> Iterator[Parameter]:
    return _under(name, f"{name}.", *rules)


def _minimum(entries: int, boards: int) -> tuple[Rule, Rule]:
    return (
        ("min_entries", entries, "Fewest entries in the whole event", count),
        ("min_boards", boards, "Fewest boards", count),
    )


def _formula(first: str, part: str, floor: int) -> tuple[Rule, ...]:
    return (
        ("first", first, "Formula: first place, for each entry", factor),
        ("paid", part, "Formula: the part of the entries that earns", ratio),
        ("floor", floor, "Formula: the award that the series falls towards", above_zero),
    )


def _banded(band: int, first: str, part: str, more: str) -> tuple[Rule, ...]:
    return (
        *_formula(first, part, 1),
        ("band", band, "Formula: entries are rounded down to a multiple of this", positive),
        ("first_less", 1, "Formula: taken off first place", points),
        ("more_places", more, "Formula: added to the places before rounding up", decimal(-9, 9)),
    )


def _general() -> Iterator[Parameter]:
    yield from _under(
        "§2",
        "worth.",
        ("club", "0.01", "Master points for one club point", worth),
        ("district", "0.1", "Master points for one district point", worth),
        ("national", 1, "Master points for one national point", worth),
    )
    for key, (name, total, national) in TITLES.items():
        yield from _under(
            "§5",
            f"title.{key}",
            ("", total, f"Master points for {name}", points),
            (".national", national, f"National points for {name}", points),
        )
    for groups, factors in GROUP_FACTORS.items():
        check = numbers(on_entries, factors, length=groups)
        yield Parameter(f"groups.{groups}", factors, "§3", "Factors, strongest group first", check)
    yield from _under(
        "§3",
        "",
        ("tiebreak_best", "highest", "Which tie-break wins", choice("highest", "lowest")),
        ("championship_factor", "1.5", "On the entries of a district championship", on_entries),
        ("season_start", "07-01", "The month and day on which a season starts", day_of_year),
        ("parent_days", 400, "Days that a parent event may follow its last part", whole(1, 3660)),
        ("series_ratio", "2/3", "The least that a place gets of the place before", ratio),
        ("bonus_attendance", "1/3", "The part of the half-matches that a bonus needs", ratio),
        ("draw_below", 12, "A match is drawn when neither team has this many VP", decimal(10, 20)),
        ("draw_above", 8, "…and both have more than this many", decimal(0, 10)),
        ("handicap_part", 0, "What the place with handicap earns of tables B and C", ratio),
        ("members_only", "false", "Only those who were members on the day earn", true_false),
        (
            "replaced_on",
            "2018-09-01",
            "Events from this day are warned of a later edition",
            or_none(day),
        ),
        *(
            (
                f"most_per_board.{form}",
                0,
                "Most entries that count for each board; 0 is no limit",
                count,
            )
            for form in ("pairs", "teams", "individual")
        ),
        ("blitz_imps", 15, "IMPs for 20 VP, times the square root of the boards", above_zero),
    )
    for name in WITH_FORMULA:
        yield from _table(
            name, ("printed", "true", "Printed rows win over the formula", true_false)
        )


def _club() -> Iterator[Parameter]:
    yield from _table(
        "A1",
        ("match_points", 8, "To the winning team, for each full set of boards", points),
        ("match_boards", 3, "Boards in such a set, and the fewest in a match", positive),
        ("per_group", 4, "Added in group A, for each group", points),
        ("b_less", 16, "Less in group B than in A", points),
        ("lower_less", 8, "Less in each lower group than in the one above", points),
        ("min_entries", 4, "Fewest teams for the bonus", count),
        ("opponents", "2/3", "The part of the teams that a team must meet in a series", ratio),
        ("short_evenings", 2, "Fewest evenings for A1-short", positive),
        ("long_evenings", 4, "Fewest evenings for A1-long", positive),
        ("first", 5, "Formula: first place, for each other team", points),
        ("step", 15, "Formula: less for each place", points),
        ("paid", "1/3", "Formula: the part of the entries that earns", ratio),
        ("floor", 5, "Formula: the lowest award", points),
        ("long_factor", 2, "Formula: A1-long against A1-short", factor),
    )
    yield from _table(
        "A2",
        *_minimum(2, 18),
        ("match_boards", 2, "Fewest boards in a match", count),
        *_formula("12", "1/3", 16),
        ("unit", 4, "Formula: awards are rounded up to a multiple of this", positive),
    )
    yield from _table(
        "B",
        *_minimum(4, 18),
        *_formula("2", "1/3", 4),
        ("novice_boards", 10, "Fewest boards for novices", count),
        ("novice_part", "1/2", "What novices get of the table on a short evening", ratio),
    )
    yield from _table("C", *_minimum(8, 18), *_formula("1.5", "1/3", 4))
    yield from _under(
        "B, C",
        "course.",
        ("part", 0, "What a course gets of the table on a short evening", ratio),
        ("min_boards", 6, "Fewest boards", count),
    )
    yield from _under("Poenghøsten", "poenghost.", ("min_entries", 6, "Fewest pairs", count))


def _district() -> Iterator[Parameter]:
    yield from _table("D1", *_minimum(8, 42), *_formula("1.5", "1/4", 3))
    yield from _table(
        "D2",
        ("min_entries", 4, "Fewest teams", count),
        ("min_boards", 5, "Fewest boards in a match", count),
        ("short_boards", 6, "Most boards in a short match", count),
        ("short_points", 4, "To the winning team of a short match", points),
        ("points", 8, "To the winning team of a longer match", points),
        ("step_from", 16, "Boards from which a match earns a step more", count),
        ("step_boards", 8, "Boards for each further step", positive),
        ("step_points", 4, "Points in a step", points),
        ("level_points", 4, "Added for each level above the lowest", points),
        ("level_teams", 8, "Fewest teams on each level above the lowest", count),
        ("coupon_boards", 12, "Boards from which a match has a coupon of its own", count),
        ("round_coupons", "true", "Each coupon is rounded up, and not only the sum", true_false),
    )
    yield from _table(
        "D3",
        ("stage_points", 4, "Added for each stage of a series or Swiss (D5)", points),
        ("stage_part", "1/2", "The largest part of the teams that may go on to it", ratio),
    )
    yield from _table(
        "D4",
        ("round_points", 4, "Added for each round of a cup", points),
        ("repechage_from", 3, "The first round that adds, in a cup with a repechage", positive),
    )
    yield from _table("D6", ("factor", 2, "Between districts or towns", factor))
    yield from _table("D7", *_minimum(4, 21), *_banded(2, "0.5", "1/8", "0.375"))
    yield from _table("E1", *_minimum(12, 42), *_formula("1", "1/4", 3))
    yield from _table("E2", *_minimum(8, 21), *_banded(4, "0.25", "1/8", "0"))
    yield from _table("F1", *_minimum(16, 42), *_formula("0.75", "1/4", 3))
    yield from _table("F2", *_minimum(16, 21), *_banded(8, "0.125", "1/8", "-1"))
    yield from _under(
        "E1, F1",
        "long.",
        ("min_boards", 70, "Boards from which the awards are raised", count),
        ("max_boards", 150, "Most boards that count", count),
        ("base", "0.65", "The factor before the boards", factor),
        ("per_board", "0.005", "Added to the factor for each board", factor),
    )
    yield from _under(
        "D1, E1, F1",
        "half.",
        ("min_boards", 0, "Boards from which a shorter event gets half; 0 is never", count),
    )
    yield from _table("G", ("awards", "60 40 30", "District championship, per player", awards))


def _national() -> Iterator[Parameter]:
    for form, first, fewest in (
        ("pairs", "0.1", 20),
        ("teams", "0.15", 10),
        ("individual", "0.075", 40),
    ):
        yield from _under(
            "§3.3.4",
            f"FP-{form}.",
            ("first", first, "First place, for each entry", factor),
            ("min_entries", fewest, "Fewest entries in the whole event", count),
            ("half_entries", 0, "Entries from which a smaller event gets half; 0 is never", count),
        )
    yield from _under(
        "§3.3.4",
        "FP.",
        ("min_boards", 48, "Fewest boards", count),
        ("top_group", 20, "Fewest pairs in group A, where there is a group B", count),
        ("per_board", "0.05", "First place, for each board", factor),
        ("max_boards", 100, "Most boards that count", count),
        ("paid", "1/4", "The part of the entries that earns", ratio),
        ("floor", "0.3", "The award that the series falls towards", above_zero),
        ("decimals", 1, "Decimals of an award for a place", whole(0, 4)),
        ("match_part", "1/10", "National points for each district point of D2", ratio),
        ("cap", 35, "The most that one player earns in one event", points),
        ("host_part", "1/4", "The largest part of the field from the host club", ratio),
    )
    for name, (pairs, teams, top_group, boards, approval) in BONUS_SCALES.items():
        yield from _under(
            "§3.3.4",
            f"bonus.{name}.",
            ("awards", 0 if name == "2-1" else name.replace("-", " "), "Bonus per player", awards),
            ("pairs", pairs, "Fewest pairs", count),
            ("teams", teams, "Fewest teams", count),
            ("top_group", top_group, "Fewest pairs in group A, where there is a group B", count),
            ("boards", boards, "Fewest boards", count),
            ("approval", approval, "Only on the federation's approval", true_false),
        )
    yield from _under(
        "§3.3.5",
        "swiss.",
        ("min_part", "1/5", "Fewest rounds, as a part of the pairs", ratio),
        ("max_part", "2/5", "Most rounds, as a part of the pairs", ratio),
        ("min_rounds", 8, "Fewest rounds", count),
        ("max_rounds", 35, "Most rounds", count),
    )
    yield from _under(
        "§3.3.6",
        "stopped.",
        ("part", "3/4", "The part of its rounds that an event must complete", ratio),
        ("pairs", 68, "An event with more pairs than this may stop sooner…", count),
        ("rounds", 51, "…after this many rounds", count),
    )


def _championships() -> Iterator[Parameter]:
    def by_round(default: str, meaning: str, length: int = 0) -> tuple[str, str, Check]:
        return default, meaning, numbers(points, default, falling=False, length=length)

    yield from _table(
        "H",
        ("emp_part", "2/3", "National points for one European master point", ratio),
        *((f"nordic.{key}", prizes, "Per player", awards) for key, prizes in NORDIC.items()),
        ("nordic.full_teams", 0, "A class with fewer teams than this gets half", count),
    )
    yield from _table(
        "I",
        ("rounds", *by_round("4 4 8 8 12 12", "To the winning team, in each round")),
        ("final_match", 16, "To the winning team of a match in the final", points),
        ("bonus", "28 16 12", "Bonus per player in the final", awards),
    )
    yield from _table(
        "J",
        ("match", *by_round("12 9.6 7.2", "To the winning team, in divisions 1 to 3", 3)),
        ("match_base", "0.8", "Division 4: to the winning team, before the boards", points),
        ("match_per_board", "0.1", "Division 4: added for each board", points),
        ("decimals", 2, "Decimals to which a player's sum is rounded up", whole(0, 4)),
        ("bonus.1", "28 16 12", "Bonus per player in division 1", awards),
        ("bonus.2", "14 8 6", "Bonus per player in division 2", awards),
        ("bonus.3", "7 4 3", "Bonus per player in division 3", awards),
    )
    for size, (teams, bonus) in DIVISION_4.items():
        yield from _table(
            "J",
            (f"bonus.4.{size}", bonus, "Bonus per player in a division 4 of that size", awards),
            (f"bonus.4.{size}.teams", teams, "Fewest teams for it", count),
        )
    yield from _table("K", ("awards", "50 35 30 25 21 17 13 10 7 5 3 2 1", "Per player", awards))
    yield from _table(
        "L",
        (
            "factors",
            "1.2 0.8",
            "On the pairs in A and in B",
            numbers(on_entries, "1.2 0.8", True, 2),
        ),
        ("finalists", 32, "Fewest places that earn in the A final", count),
        ("bonus", "10 8 6 4 3 2 1", "Bonus per player in the A final", awards),
    )
    yield from _table(
        "N",
        ("match_factor", "1.5", "On a match before the knock-out", factor),
        ("knockout", *by_round("4 8 12 16", "To the winning team, from the last 16 on", 4)),
        ("bonus", "10 8 6 4 3 2 1", "Bonus per player", awards),
    )
    yield from _table("O", ("match_factor", "1.5", "On a match", factor))
    for name, high, highest in (("M", 100, 150), ("O", 50, 75)):
        yield from _table(
            name,
            ("8-6-4-3-2-1", high, "Fewest entries for this bonus", count),
            ("10-8-6-4-3-2-1", highest, "Fewest entries for this bonus", count),
        )
    meaning = "Below those entries: the best lower scale that is met, or none"
    yield Parameter("class_bonus_fallback", "lower", "M, O", meaning, choice("lower", "none"))
    yield from _table("P2", ("national_part", "3/4", "Of table B, on the national list", ratio))


PARAMETERS = (*_general(), *_club(), *_district(), *_national(), *_championships())
