"""Histories whose results come from an independent reading of the regulation."""

import csv
import re
from decimal import Decimal

import pytest

from tests.projections.masterpoints.federation import EXAMPLES, ROOT, Federation


def test_a_season_of_club_district_and_national_pairs():
    federation = Federation().read(ROOT / "tests/cases/bridge/standings.csv").rate()
    with (ROOT / "tests/cases/bridge/standings-expected.csv").open(encoding="utf-8") as file:
        expected = {name: list(map(Decimal, rest)) for name, *rest in list(csv.reader(file))[1:]}
    assert expected == {
        name: [federation.total(name), *map(Decimal, federation.points(name).split())]
        for name in federation.people
    }


def test_guests_earn_like_anyone_else():
    federation = Federation().read(ROOT / "tests/cases/input/guests.csv").rate()
    club_points = [federation.points(name).split()[0] for name in federation.people]
    assert club_points == ["8", "8", "5", "5", "0", "0", "0", "0"]


def worked_cases():
    page = (ROOT / "docs/rules/masterpoint-cases.md").read_text("utf-8")
    for section in page.split("\n## ")[1:]:
        rows = re.findall(r"^\| (.+?) \| .+ \| ([\d.]+) \| ([\d.]+) \| ([\d.]+) \|$", section, re.M)
        yield (
            re.search(r"\[(\w+)\.toml\]", section)[1],
            {name: " ".join(own) for name, *own in rows},
        )


CASES = dict(worked_cases())


def test_every_table_has_an_example_and_every_example_is_worked_out():
    assert set(CASES) == {path.stem for path in EXAMPLES.iterdir()}
    assert {name[0] for name in CASES} == set("ABCDEFGHIJKLMNOP")
    assert all(CASES.values())


@pytest.mark.parametrize("table", CASES)
def test_the_worked_case_of_the_manual(table):
    federation = Federation().read(EXAMPLES / f"{table}.toml").rate()
    assert {name: federation.points(name) for name in CASES[table]} == CASES[table]
    assert federation.findings() == []
    assert len(federation.warnings) == (2 if table == "G" else 0)
