import csv
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise, zip_longest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from projections.core.system import RuleViolation
from projections.masterpoints import scale
from projections.masterpoints.calculator import NAMES
from projections.masterpoints.edition import WITH_FORMULA
from tests.projections.masterpoints.federation import NBF, ROOT

with (ROOT / "projections/masterpoints/tables-2015.csv").open(encoding="utf-8") as file:
    PRINTED = [
        (table, int(low), int(high or int(low) + 500), [Decimal(each) for each in awards.split()])
        for table, low, high, awards in list(csv.reader(file))[1:]
    ]
BY_FORMULA = {f"{table}.printed": "false" for table in WITH_FORMULA}


def row(*arguments, **values):
    return " ".join(map(str, scale(*arguments, **values)))


def test_every_printed_cell_comes_from_the_calculator():
    for table, low, high, awards in PRINTED:
        for entries in range(low, high + 1):
            assert scale(table, entries) == awards, (table, entries)
    assert sum(len(awards) for *_, awards in PRINTED) == 4552


def test_the_formulas_give_every_printed_cell_but_one():
    differing = [
        (table, entries, printed, computed)
        for table, low, high, awards in PRINTED
        if table in WITH_FORMULA
        for entries in range(low, high + 1)
        for printed, computed in zip_longest(awards, scale(table, entries, values=BY_FORMULA))
        if printed != computed
    ]
    assert differing == [("E1", 7, 4, 5)]


@pytest.mark.parametrize(
    ("table", "entries", "boards", "awards"),
    [
        ("FP-pairs", 40, 78, "7.9 5.3 3.7 2.6 1.8 1.3 0.9 0.6 0.4 0.3"),
        ("FP-pairs", 20, 48, "4.4 2.9 2 1.3 0.9"),
        ("fp-teams", 10, 120, "6.5 4.3 2.9"),  # 1.5 + 5, then two thirds
        ("FP-individual", 4, 50, "2.8"),
        ("E1", 12, 69, "12 8 5"),
        ("E1", 12, 80, "13 8 5"),  # × 1.05
        ("E1", 12, 200, "17 11 7"),  # × 1.4
        ("F1", 16, 120, "15 10 6 5"),  # × 1.25
        ("D1", 8, 150, "12 8"),
        ("A2", 25, None, "300 200 136 92 64 44 32 24 16"),  # a row that the table skips
        ("A1-long", 21, None, "200 170 140 110 80 50 20"),
        ("B", 3, None, "6"),
        ("E2", 7, None, ""),
        ("P1-national", 31, None, ""),
    ],
)
def test_rows_beyond_the_print(table, entries, boards, awards):
    assert row(table, entries, boards) == awards


@given(st.sampled_from(NAMES), st.integers(1, 400), st.integers(1, 200))
def test_a_better_place_never_earns_less(table, entries, boards):
    awards = scale(table, entries, boards)
    assert all(better >= worse > 0 for better, worse in pairwise(awards))


def test_a_row_can_be_changed_and_a_band_changes_whole():
    assert row("B", 12, values={"b.ROW.12": "25-15-10"}) == "25 15 10"
    assert row("E2", 8, values={"E2.row.10": "2 1"}) == "2 1"
    assert row("B", 13, values={"B.row.12": "25"}) == "26 17 12 8 5"
    assert NBF.parameter("e2.row.14", "2015")[:2] == ("E2.row.12", "2 1")


def test_a_changed_formula_yields_to_the_print_until_told_otherwise():
    assert row("B", 6, values={"B.first": "3"}) == "12 8"
    assert row("B", 6, values={"B.first": "3", "B.printed": "false"}) == "18 12"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("FP-pair", 20, 48), "Did you mean FP-pairs"),
        (("A1", 8), "Did you mean A1-short or A1-long"),
        (("FP-pairs", 20), "give `boards`"),
        (("B", 0), "from 1 to 20000"),
        (("E1", 20, 0), "at least 1"),
        (("B", 8, None, {"B.frist": "3"}), "Did you mean B.first"),
        (("B", 8, None, {"B.8": "3"}), "like B.row.12"),
        (("B", 8, None, {"B.row.8": "3 5"}), "from the highest to the lowest"),
        (("B", 8, None, {"G.awards": "60,40"}), "spaces between"),
        (("B", 8, None, {"B.paid": "1/0"}), "such as 2/3"),
        (("B", 8, None, {"season_start": "02-30"}), "such as 07-01"),
    ],
)
def test_what_the_calculator_refuses(arguments, message):
    with pytest.raises(RuleViolation, match=message):
        scale(*arguments)


def test_every_default_is_in_its_stored_spelling_and_every_key_is_its_own():
    parameters = NBF.editions["2015"]
    assert [each.key for each in parameters if each.check(each.default) != each.default] == []
    assert len({each.key.casefold() for each in parameters}) == len(parameters)
    assert Fraction(NBF.parameter("series_ratio", "2015").default) == Fraction(2, 3)
