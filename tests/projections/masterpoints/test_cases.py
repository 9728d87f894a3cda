"""Histories whose results come from an independent reading of the regulation."""

import csv
from decimal import Decimal

from tests.projections.masterpoints.federation import ROOT, Federation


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
