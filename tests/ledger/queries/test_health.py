from decimal import Decimal as D

import pytest

from ledger import Refused
from ledger.queries.health import CAUSES
from tests.support import EXAMPLES, write


def league(ledger):
    """Bo leaves in April with 39, and returns in June."""
    write(
        "league.csv",
        """
        date,player1,player2,result
        2024-01-05,Ada,Bo,1-0
        2024-03-01,Ada,Cy,0-0
        2024-06-07,Bo,Di,0-0
        """,
    )
    ledger.import_files("league.csv", system="tbn")


def acting(period):
    return {key: value for key, value in period.columns.items() if value}


def test_entries_leavers_and_returns(ledger):
    league(ledger)
    periods = ledger.health(idle_months=2).periods
    assert [(p.period, p.players, p.total, p.mean) for p in periods] == [
        ("2024-01", 2, 80, 40),
        ("2024-02", 2, 80, 40),
        ("2024-03", 3, 120, 40),
        ("2024-04", 2, 81, D("40.5")),
        ("2024-05", 2, 81, D("40.5")),
        ("2024-06", 2, 79, D("39.5")),
    ]
    assert acting(periods[3]) == {"leavers": -39, "mean_leavers": D("0.5")}
    june = periods[5]
    assert acting(june) == {
        "entries": 40,
        "leavers": -81,
        "returns": 39,
        "mean_entries": D("-0.25"),  # (40 − 40.5) / 2
        "mean_returns": D("-0.75"),
    }
    assert (june.joined, june.left, june.returned) == (1, 2, 1)
    assert (june.listed, june.listed_total, june.listed_mean) == (4, 160, 40)


def test_a_later_date_lets_everybody_leave_and_a_long_history_goes_by_year(local):
    league(local)
    periods = local.health(as_of="2026-06-30").periods
    assert [(p.period, p.players, p.mean) for p in periods] == [
        ("2024", 4, 40),
        ("2025", 0, None),
        ("2026", 0, None),
    ]


def test_an_earlier_date_stops_within_its_month(local):
    league(local)
    assert local.health(as_of="2024-06-06", idle_months=2).periods[-1].players == 0


def test_seeds_shifts_and_what_an_a2_would_do(local):
    for name, rating in {"Ada": 1500, "Bo": 1500, "Cy": 1800}.items():
        local.add_player(name, rating=rating, system="5elo")
    local.set_rules({"k_match": 300}, reason="one game makes an outlier")
    local.record("Ada", "Bo", "1-0", {"date": "2024-01-05"})  # 1650 and 1350
    local.seed("Bo", 1410, date="2024-02-01")
    local.a2("2024-02-10", shift=10)
    found = local.health(idle_months=1)
    start, january, february = found.periods
    assert (start.period, acting(start), acting(january)) == ("start", {"seeds": 4800}, {})
    assert acting(february) == {
        "seeds": 60,
        "shifts": 20,  # Cy has left, so only the whole list has the third 10
        "leavers": -1800,
        "mean_seeds": 30,
        "mean_shifts": 10,
        "mean_leavers": -100,
    }
    assert (february.mean, february.listed_total) == (1540, 4890)
    (outliers,) = found.diagnosis
    assert outliers.rows == [["Ada", "1660", "1510", "+150"]]
    assert "An A2 today would move every rating by +50." in outliers.notes


@pytest.mark.parametrize("every", ["month", "year"])
@pytest.mark.parametrize(
    ("system", "files"),
    [
        ("5elo", ["chess/players.csv", "chess/spring.csv"]),
        ("tbn", ["bloodbowl/league.csv"]),
        ("nbf", ["bridge/autumn.csv"]),
    ],
)
def test_the_columns_add_up_to_the_list(local, system, files, every):
    local.import_files(*(EXAMPLES / file for file in files), system=system)
    periods = local.health(idle_months=1, every=every).periods
    total = players = 0
    for period in periods:
        total += sum(period.columns[cause] for cause in CAUSES)
        players += period.joined - period.left + period.returned
        assert (period.total, period.players) == (total, players)
    ratings = [row.rating for row in local.ranking() if row.rating is not None]
    assert (periods[-1].listed, periods[-1].listed_total) == (len(ratings), sum(ratings))
    assert local.health(idle_months=99).periods[-1].total == sum(ratings)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"as_of": "2020-01-01"}, "has a rating on 2020-01-01"),
        ({"idle_months": 0}, "at least 1"),
        ({"every": "week"}, "month or year"),
    ],
)
def test_refusals_say_why(local, options, message):
    league(local)
    with pytest.raises(Refused, match=message):
        local.health(**options)
