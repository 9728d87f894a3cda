import csv
import re
from decimal import Decimal

import pytest

from tests.support import ROOT, write


@pytest.fixture
def league(shell):
    write(
        "league.csv",
        """
        date,player1,player2,result
        2024-01-05,Ada,Bo,1-0
        2024-01-12,Ada,Bo,0-1
        2024-03-01,Cy,Ada,2-2
        """,
    )
    shell("import league.csv --system tbn")
    return shell


def rows(outcome):
    return list(csv.DictReader(outcome.out.splitlines()))


def test_evaluate_as_json_and_csv(league):
    command = "evaluate --with gap_scale=40 --with narrow_win=2 --as-of 2024-01-31"
    found = league.json(command)
    assert found["proposal"] == {"gap_scale": "40", "narrow_win": "2"}
    assert found["scores"][1]["brier"] == Decimal("0.27625")  # (0.5² + 0.55²) / 2
    assert [
        (row["forecaster"], row["brier"]) for row in rows(league(f"{command} --format csv"))
    ] == [
        ("rules", "0.305000"),
        ("proposal", "0.276250"),
        ("elo", "0.274015"),
        ("coin", "0.250000"),
    ]


def test_the_calibration_alone(league):
    command = "evaluate --calibration --since 2024-01-12 --as-of 2024-01-12"
    band = rows(league(f"{command} --format csv"))[0]
    assert list(band.values()) == ["rules", "0.60", "0.65", "1", "0.600000", "0.000000"]
    assert "60.0%    0.0%  •" + "·" * 23 + "│" + "·" * 16 in league(command).out


def test_draws_alone_leave_out_the_winners_called(league):
    assert "Winners called" not in league("evaluate --since 2024-03-01").out


def test_health_as_csv(league):
    march = rows(league("health --idle-months 1 --format csv"))[-1]
    moved = [Decimal(march[key]) for key in ("entries", "leavers", "returns", "total")]
    assert moved == [40, -80, Decimal("39.8"), Decimal("79.8")]


def test_health_of_a_pool_that_everybody_has_left(league):
    lines = league("health --as-of 2026-01-01 --every year").out.splitlines()
    assert ["2025", "-120.00", "0.00"] in [line.replace("−", "-").split() for line in lines]


def test_a_proposal_needs_a_value(league):
    assert league.attempt("evaluate --with gap_scale").code == 2


def test_the_manuals_figures_for_the_naf_archive(shell, corpus):
    page = " ".join((ROOT / "docs" / "evidence.md").read_text("utf-8").split())
    shell("import --skip-bad", corpus / "bloodbowl" / "matches-2003-2016.csv.gz")

    def row(label, score):
        against = "{difference:+.5f} | {noise:.5f} " if score["difference"] else "| "
        return f"| {label} | " + ("{brier:.5f} | {called:.1%} | " + against + "|").format(**score)

    said = []
    for options in re.findall(r"\| `(--with [a-z][^`]+)` \|", page):
        found = shell.json(f"evaluate {options}")
        labels = "TBN", f"`{options}`", "plain Elo, K = 32, from 1500", "a coin"
        said += map(row, labels, found["scores"])
    top = [band for band in found["calibration"] if band["forecaster"] == "rules"][-1]
    last = shell.json("health")["periods"][-1]
    said += [
        "{games:,} games on {days:,} days, of which {decisive:,} had".format(**found),
        "score {expected:.1%}, and scored {scored:.1%}".format(**top),
        "mean of {listed_mean:.2f}, but the {players:,} coaches".format(**last),
        "end of {period} average {mean:.2f}".format(**last),
    ]
    systems = shell.json("evaluate --against glicko2 --against naf")
    said += map(row, ["`tbn`", "`glicko2`", "`naf`", "`elo`"], systems["scores"])
    said.append("the {games:,} standard tabletop games".format(**systems))
    assert len(said) == 17
    assert [figure for figure in said if figure not in page] == []
