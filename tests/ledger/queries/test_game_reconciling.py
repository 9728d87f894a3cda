"""A commissioner's sheet, worked out here in floating point as a spreadsheet would."""

import random
from collections import defaultdict
from datetime import date, timedelta

import pytest

from ledger import Ledger, Refused
from tests.support import EXAMPLES, write

TIERS = {"Elfes sylvains": 1, "Nains": 1, "Orques": 2, "Humains": 2, "Gobelins": 3, "Ogres": 3}
COLUMNS = {
    "Points échangés": lambda g: g["gain"],
    "Échange": lambda g: abs(g["gain"]),
    "Écart": lambda g: g["gap"],
    "TBN avant 1": lambda g: g["one"],
    "TBN avant 2": lambda g: g["two"],
    "TBN après 1": lambda g: g["one"] + g["gain"],
    "TBN après 2": lambda g: g["two"] - g["gain"],
    "TBN 1": lambda g: g["one"] + g["gain"],
    "TBN 2": lambda g: g["two"] - g["gain"],
}
LAYOUTS = [
    ["Points échangés"],
    ["Échange", "Écart"],
    ["TBN avant 1", "TBN avant 2", "Points échangés", "TBN après 1", "TBN après 2"],
    ["TBN 1", "TBN 2"],
]


def sheet(columns, slips=(), cup=1.5, margin=2, tiers=TIERS, rounded=False):
    chance, ratings = random.Random(3), defaultdict(lambda: 40.0)
    header = ["Date;Coach 1;Roster 1;Coach 2;Roster 2;TD 1;TD 2;Importance", *columns]
    rows = [";".join(header)]
    coaches = list(zip(["Zoé", "Loïc", "Inès", "Gaël", "Théo", "Anaïs"], TIERS, strict=True))
    for line in range(2, 62):
        (a, roster1), (b, roster2) = chance.sample(coaches, 2)
        td1, td2, is_cup = chance.randrange(4), chance.randrange(4), line % 5 == 0
        gap = max(-10, min(10, ratings[a] - tiers[roster1] - ratings[b] + tiers[roster2]))
        gain = ((td1 > td2) - (td1 < td2) - gap / 10) * (cup if is_cup else 1)
        gain = gain * (1.5 if abs(td1 - td2) >= margin else 1) + (0.2 if line in slips else 0)
        gain = round(gain, 2) if rounded else gain
        game = {"one": ratings[a], "two": ratings[b], "gap": gap, "gain": gain}
        ratings[a], ratings[b] = ratings[a] + gain, ratings[b] - gain
        day = date(2024, 1, 1) + timedelta(line)
        cells = [day, a, roster1, b, roster2, td1, td2, "Coupe" if is_cup else "Ligue"]
        figures = (f"{COLUMNS[name](game):.2f}".replace(".", ",") for name in columns)
        rows.append(";".join(map(str, [*cells, *figures])))
    return write("tbn.csv", "\n".join(rows))


def compared(ledger, file):
    ledger.import_files(file)
    return ledger.reconcile(file)


def lines(found, cause):
    return [int(one.source.split(":")[1]) for one in found.differences if one.cause == cause]


@pytest.mark.parametrize("columns", LAYOUTS)
def test_a_sheet_that_follows_the_rules_agrees(local, columns):
    found = compared(local, sheet(columns))
    assert (found.compared, found.differences, found.warnings) == (60 * len(columns), [], [])


@pytest.mark.parametrize("columns", LAYOUTS)
def test_a_slip_is_found_in_its_own_row_and_not_in_those_it_spreads_to(local, columns):
    found = compared(local, sheet(columns, slips=(12, 33)))
    assert (lines(found, "slip"), found.explained_by) == ([12, 33], {})


@pytest.mark.parametrize(
    ("reading", "parameter"),
    [
        ({"cup": 1.25}, {"cup": "1.25"}),
        ({"margin": 3}, {"big_margin": "3"}),
        ({"tiers": TIERS | {"Orques": 1}}, {"tier.Orc": "1"}),
    ],
)
def test_another_reading_of_a_rule_is_told_from_a_slip(local, reading, parameter):
    found = compared(local, sheet(LAYOUTS[0], slips=(33,), **reading))
    assert (found.explained_by, lines(found, "slip")) == (parameter, [33])


def test_a_sheet_that_rounds_each_exchange_is_told_so(local):
    found = compared(local, sheet(LAYOUTS[2], rounded=True))
    assert "rounded before the next" in found.verdict
    assert not lines(found, "slip")


def test_the_report_shows_our_working_beside_their_figure(local, shell):
    local.import_files(sheet(LAYOUTS[0], slips=(2,)))
    said = shell.attempt("reconcile tbn.csv")
    assert said.code == 1
    assert all(words in said.out for words in ("g1, of 2024-01-03, at tbn.csv:2", " R ", "slip"))


def test_games_that_only_one_side_rates_are_named(local):
    local.import_files(sheet(LAYOUTS[0]))
    local.void("g60", reason="not played")
    local.correct("g9", {"status": "unrated"}, reason="a friendly")
    found = local.reconcile("tbn.csv")
    assert (lines(found, "not rated"), lines(found, "not held")) == ([10], [61])
    assert lines(found, "slip") == []


def test_the_ledgers_own_games_agree(local):
    local.import_files(EXAMPLES / "bloodbowl/league.csv")
    Ledger.write_spreadsheet(local.games(), "games.csv")
    found = local.reconcile("games.csv")
    assert (found.compared, found.differences) == (4 * 18, [])


def test_a_system_that_rates_whole_events_has_no_figures_for_a_game(local):
    local.import_files(EXAMPLES / "chess/players.csv", EXAMPLES / "chess/spring.csv")
    row = "2024-05-31,Jana Veselá,Petr Malý,1-0,5"
    with pytest.raises(Refused, match="no figures of its own"):
        local.reconcile(write("a.csv", f"date,white,black,result,change\n{row}"))
