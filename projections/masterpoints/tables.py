"""Looking up a row: as printed, as an officer has changed it, or by the table's formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from importlib.resources import files
from math import ceil
from typing import NamedTuple

from projections.core.exact import plain
from projections.core.words import ClauseLine, Text, say
from projections.masterpoints.edition import WITH_FORMULA
from projections.masterpoints.points import CLUB, DISTRICT, NATIONAL, Scale, points_text, units
from projections.masterpoints.rules import Rules, cached_per_rules
from projections.masterpoints.series import rounded, series
from projections.masterpoints.values import as_printed

MOST_ENTRIES = 20_000
PRINTED = (*WITH_FORMULA, "P1-local", "P1-national")
FORMULAS = ("FP-pairs", "FP-teams", "FP-individual")
BONUSES = ("A1-short", "A1-long", "D1", "D7", "E2", "F2")
_BANDED = ("D7", "E2", "F2")


class PrintedRow(NamedTuple):
    """A row of a printed table, for one number of entries or a band of them."""

    low: int
    high: int | None
    awards: str

    def __str__(self) -> str:
        if self.high is None:
            return f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


@cache
def _printed() -> dict[str, list[PrintedRow]]:
    bands: dict[str, list[PrintedRow]] = {}
    lines = files(__package__).joinpath("tables-2015.csv").read_text("utf-8").splitlines()
    for table, low, high, awards in csv.reader(lines[1:]):
        bands.setdefault(table, []).append(
            PrintedRow(int(low), int(high) if high else None, awards)
        )
    return bands


def printed_row(table: str, entries: int) -> PrintedRow:
    """The printed row for so many entries; where there is none, a row with no awards."""
    for band in _printed()[table]:
        if band.low <= entries <= (band.high or entries):
            return band
    return PrintedRow(entries, entries, "")


def row_key(table: str, entries: int) -> str:
    """The parameter that holds a row. A band goes by its lowest number."""
    return f"{table}.row.{printed_row(table, entries).low}"


def row_named(key: str) -> tuple[str, int] | None:
    """The table and number of entries that a parameter such as B.row.12 names."""
    found = re.fullmatch(r"(.+)\.row\.([0-9]{1,5})", key.casefold())
    for table in PRINTED:
        if found and found[1] == table.casefold() and 0 < int(found[2]) <= MOST_ENTRIES:
            return table, int(found[2])
    return None


def awards_text(awards: Sequence[int]) -> str:
    """The awards as the regulation prints them; a long row is cut short."""
    return " ".join(map(points_text, awards[:40])) + (" …" if len(awards) > 40 else "")


def in_units(awards: Iterable[Fraction | int]) -> tuple[int, ...]:
    """Convert awards to units, leaving out those of nothing."""
    return tuple(count for count in map(units, awards) if count > 0)


def _team_bonus(rules: Rules, table: str, teams: int) -> tuple[list[Fraction], Text]:
    first, step = rules.number("A1.first") * (teams - 1), rules.number("A1.step")
    floor = rules.number("A1.floor")
    times = rules.number("A1.long_factor") if table == "A1-long" else Fraction(1)
    places = ceil(teams * rules.number("A1.paid"))
    how = say(
        "{places} places from {first}, each {step} less than the one before, at least {floor}",
        places=places,
        first=plain(first * times),
        step=plain(step * times),
        floor=plain(floor * times),
    )
    return [max(floor, first - step * place) * times for place in range(places)], how


def _team_evening(rules: Rules, teams: int) -> tuple[list[Fraction], Text]:
    unit, floor = rules.number("A2.unit"), rules.number("A2.floor")
    ratio, places = rules.number("series_ratio"), ceil(teams * rules.number("A2.paid"))
    awards = [rules.number("A2.first") * teams]
    while len(awards) < places:
        awards.append(min(awards[-1], max(floor, ceil(awards[-1] * ratio / unit) * unit)))
    how = say(
        "{places} places from {first}, each {ratio} of the one before, "
        "rounded up to a multiple of {unit}, at least {floor}",
        places=places,
        first=plain(awards[0]),
        ratio=as_printed(ratio),
        unit=plain(unit),
        floor=plain(floor),
    )
    return awards[:places], how


def _falling(
    rules: Rules, first: Fraction, places: int, floor: Fraction, decimals: int = 0
) -> tuple[list[Fraction], Text]:
    chain = series(first, places, floor, rules.number("series_ratio"))
    how = say(
        "{places} places in a series from {first} towards {floor}",
        places=len(chain),
        first=plain(first),
        floor=plain(floor),
    )
    return [rounded(award, decimals) for award in chain], how


def formula(rules: Rules, table: str, entries: int) -> tuple[list[Fraction], Text]:
    """A row as the table's formula gives it, and the formula in words."""
    if table in ("A1-short", "A1-long"):
        return _team_bonus(rules, table, entries)
    if table == "A2":
        return _team_evening(rules, entries)
    less = more = Fraction(0)
    if table in _BANDED:
        entries -= entries % rules.whole(f"{table}.band")
        less, more = rules.number(f"{table}.first_less"), rules.number(f"{table}.more_places")
    first = entries * rules.number(f"{table}.first") - less
    places = ceil(entries * rules.number(f"{table}.paid") + more)
    return _falling(rules, first, places, rules.number(f"{table}.floor"))


def _kind(table: str) -> str:
    return (
        NATIONAL
        if table == "P1-national"
        else CLUB
        if table.startswith(("A", "B", "C"))
        else DISTRICT
    )


@cached_per_rules
def table_row(rules: Rules, table: str, entries: int) -> Scale:
    """Return a table's row. A printed one wins; the formula continues it and fills its gaps."""
    band, key = printed_row(table, entries), row_key(table, entries)
    has_formula = table in WITH_FORMULA
    if key in rules.values or (
        band.awards and (not has_formula or rules.switch(f"{table}.printed"))
    ):
        awards = in_units(map(Fraction, rules.values.get(key, band.awards).split()))
        text = say(
            "Table {table}, row {row}: {awards}",
            table=table,
            row=str(band),
            awards=awards_text(awards),
        )
    else:
        values, how = formula(rules, table, entries) if has_formula else ([], "")
        awards = in_units(values)
        text = say(
            "Table {table}, row {row} by its formula ({formula}): {awards}",
            table=table,
            row=entries,
            formula=how,
            awards=awards_text(awards),
        )
    if not awards:
        text = say("Table {table} gives nothing in row {row}.", table=table, row=entries)
    clause = table.partition("-")[0]
    lines = (ClauseLine(clause, text),)
    return Scale(clause, _kind(table), awards, lines, table in BONUSES, to_team=table == "A2")


def multiplied(scale: Scale, clause: str, awards: Iterable[Fraction | int], why: Text) -> Scale:
    """The scale after a factor on its awards."""
    counts = in_units(awards)
    line = ClauseLine(clause, say("{factor}: {awards}", factor=why, awards=awards_text(counts)))
    return scale._replace(awards=counts, lines=(*scale.lines, line)) if scale.awards else scale


def points_of(scale: Scale) -> list[Fraction]:
    return [Fraction(count, units(1)) for count in scale.awards]


@cached_per_rules
def long_row(rules: Rules, table: str, entries: int, boards: int) -> Scale:
    """Return a row, with the awards of E1 and F1 raised for a long event."""
    scale = table_row(rules, table, entries)
    if table not in ("E1", "F1") or boards < rules.whole("long.min_boards"):
        return scale
    base, each = rules.number("long.base"), rules.number("long.per_board")
    counting = min(boards, rules.whole("long.max_boards"))
    factor = base + each * counting
    why = say(
        "{boards} boards, so × ({base} + {each} × {counting}) = × {factor}, rounded",
        boards=boards,
        base=plain(base),
        each=plain(each),
        counting=counting,
        factor=plain(factor),
    )
    return multiplied(scale, table, (rounded(award * factor) for award in points_of(scale)), why)


@cached_per_rules
def national_row(rules: Rules, form: str, entries: int, boards: int, fewest_places: int) -> Scale:
    """§3.3.4: national points by place."""
    each, per_board = rules.number(f"FP-{form}.first"), rules.number("FP.per_board")
    counting = min(boards, rules.whole("FP.max_boards"))
    first = each * entries + per_board * counting
    places = max(fewest_places, ceil(entries * rules.number("FP.paid")))
    values, how = _falling(
        rules, first, places, rules.number("FP.floor"), rules.whole("FP.decimals")
    )
    awards = in_units(values)
    winner = say(
        "First place: {each} × {entries} entries + {per_board} × {boards} boards = {first}",
        each=plain(each),
        entries=entries,
        per_board=plain(per_board),
        boards=counting,
        first=plain(first),
    )
    chain = say("{factor}: {awards}", factor=how, awards=awards_text(awards))
    return Scale(
        "§3.3.4", NATIONAL, awards, (ClauseLine("§3.3.4", winner), ClauseLine("§3.3.4", chain))
    )


def fixed_scale(
    rules: Rules, clause: str, key: str, kind: str = NATIONAL, bonus: bool = True
) -> Scale:
    """A scale that is the same whatever the field."""
    awards = in_units(rules.numbers(key))
    if bonus:
        text = say("Bonus for each player: {awards}", awards=awards_text(awards))
    else:
        text = say("For each player: {awards}", awards=awards_text(awards))
    return Scale(clause, kind, awards, (ClauseLine(clause, text),), bonus)
