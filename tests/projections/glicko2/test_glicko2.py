from decimal import Decimal as D
from math import hypot, sqrt

import pytest

from tests.projections.playing import GAME, import_rows, working

SEED = "name,date,rating,deviation"


def figures(ledger, **options):
    return {
        row.name: (row.rating, row.columns["deviation"], row.columns["volatility"])
        for row in ledger.ranking(**options)
    }


def glickmans_example(ledger, *dates, seeded=""):
    seeds = [("Ada", 1500, 200), ("Bo", 1400, 30), ("Cy", 1550, 100), ("Di", 1700, 300)]
    import_rows(ledger, "glicko2", SEED, *(f"{n},{seeded},{r},{d}" for n, r, d in seeds))
    games = "Ada,Bo,1-0", "Cy,Ada,1-0", "Ada,Di,0-1"
    for date, game in zip(dates, games, strict=True):
        import_rows(ledger, "glicko2", GAME, f"{date},{game}")


ADA = D("1464.0507"), D("151.5165"), D("0.059996")


@pytest.mark.parametrize(
    ("period", "dates", "seeded"),
    [
        ("month", ["2024-03-05"] * 3, ""),
        ("month", ["2024-03-31", "2024-03-01", "2024-03-15"], "2024-03-20"),
        ("week", ["2024-01-29", "2024-01-31", "2024-02-04"], "2024-02-02"),
        ("day", ["2024-03-05"] * 3, "2024-03-05"),
    ],
)
def test_glickmans_example_however_its_games_lie_in_the_period(local, period, dates, seeded):
    local.set_rules({"period": period}, system="glicko2", reason="vote")
    glickmans_example(local, *dates, seeded=seeded)
    assert figures(local)["Ada"] == ADA
    assert working(local, "Ada")[-1].endswith("to rating 1464.0507 and deviation 151.5165")
    assert local.verify().games == 3


def test_a_late_seed_reaches_back_to_the_start_of_its_week(local):
    local.set_rules({"period": "week"}, system="glicko2", reason="vote")
    import_rows(local, "glicko2", GAME, "2023-12-01,Cy,Di,1-0", "2024-01-30,Ada,Bo,1-0")
    before = figures(local)["Ada"]
    local.seed("Bo", 2000, date="2024-02-02")
    assert figures(local)["Ada"][0] > before[0]
    assert local.explain("Bo").steps[0].date == "2024-01-29"
    local.set_rules({"period": "day"}, from_date="2024-02-01", reason="vote")
    assert figures(local)["Ada"][0] == before[0]
    assert local.verify().games == 2


def test_idle_periods_widen_the_deviation_without_a_step(local):
    glickmans_example(local, *["2024-03-05"] * 3)
    steps = len(local.explain("Ada").steps)

    def after(months):
        return pytest.approx(hypot(151.5165, sqrt(months) * 0.059996 * 173.7178), abs=0.001)

    assert float(figures(local, as_of="2024-06-30")["Ada"][1]) == after(3)
    assert float(figures(local, as_of="2024-06-29")["Ada"][1]) == after(2)
    import_rows(local, "glicko2", GAME, "2026-03-02,Bo,Cy,1-0")
    assert float(figures(local)["Ada"][1]) == after(24)
    assert len(local.explain("Ada").steps) == steps
    import_rows(local, "glicko2", GAME, "2026-04-02,Bo,Ada,1-0")
    assert working(local, "Ada")[1].endswith("widened that deviation: 24")


def test_a_date_gives_the_last_period_that_ended_by_then(local):
    glickmans_example(local, "2024-03-01", "2024-03-02", "2024-03-03")
    assert figures(local, as_of="2024-03-30")["Ada"] == (1500, 200, D("0.06"))
    assert local.explain("Ada", as_of="2024-03-30").rating == 1500
    assert figures(local, as_of="2024-03-31")["Ada"] == ADA


def test_a_published_list_is_not_revised_by_nothing(local):
    glickmans_example(local, "2024-03-01", "2024-03-02", "2024-03-03")
    local.publish("March")
    rows = local.published("March")
    assert [row.revised_rating for row in rows] == [row.rating for row in rows]
    assert ADA[0] in [row.rating for row in rows]


def test_wild_results_stay_within_arithmetic(local):
    import_rows(local, "glicko2", SEED, "Ada,,1,1", "Bo,,10000,1")
    games = (
        f"2024-{m:02}-{d:02},Ada,Bo,{m % 2}-{1 - m % 2}" for m in range(1, 13) for d in range(1, 29)
    )
    import_rows(local, "glicko2", GAME, *games)
    assert local.verify().games == 12 * 28
