from decimal import Decimal

import pytest

from ledger import Ledger, Refused
from tests.support import EXAMPLES, listed, write

JANA = "Jana Veselá"


@pytest.fixture
def club(local):
    local.import_files(EXAMPLES / "chess/players.csv", EXAMPLES / "chess/spring.csv")
    return local


@pytest.mark.parametrize("files", ["bloodbowl/league.csv", "bridge/autumn.csv"])
@pytest.mark.parametrize("name", ["list.csv", "list.xlsx"])
def test_a_ledger_agrees_with_its_own_list(ledger, files, name):
    ledger.import_files(EXAMPLES / files)
    Ledger.write_spreadsheet(ledger.ranking(), name)
    found = ledger.reconcile(name)
    assert found.compared >= len(ledger.ranking())
    assert (found.differences, found.unlisted) == ([], [])


def test_a_list_with_fewer_decimals_agrees(local):
    local.import_files(EXAMPLES / "bloodbowl/league.csv")
    rows = (f"{name};{rating:.1f}".replace(".", ",") for name, rating in listed(local).items())
    assert local.reconcile(write("old.csv", "Nom;Rating\n" + "\n".join(rows))).differences == []


def test_dated_lists_show_the_first_event_at_which_they_part(club, shell):
    days = ["2024-03-10", "2024-03-31", "2024-05-31"]
    theirs = [listed(club, as_of=day)[JANA] + off for day, off in zip(days, (0, 4, 3), strict=True)]
    rows = "\n".join(f"{JANA},{day},{rating}" for day, rating in zip(days, theirs, strict=True))
    file = write("old.csv", f"name,date,rating\n{rows}\nNobody Known,2024-05-31,1500")
    found = club.reconcile(file)
    assert [
        (one.date, one.difference, one.agreed, one.first_event) for one in found.differences
    ] == [
        ("2024-03-31", Decimal(-4), "2024-03-10", "2024-03-22 e2 Friday blitz"),
        ("2024-05-31", Decimal(-3), "2024-03-10", "2024-03-22 e2 Friday blitz"),
        ("2024-05-31", None, None, None),
    ]
    assert len(found.unlisted) == 9
    assert len(club.reconcile(file, tolerance=3).differences) == 2
    assert shell.attempt("reconcile", file).code == 1


def test_a_file_that_is_no_list_is_refused(club):
    with pytest.raises(Refused, match="Nothing to compare"):
        club.reconcile(EXAMPLES / "chess/spring.csv")


def test_the_report_opens_with_the_totals_and_shows_the_worst_of_each_kind(club, shell):
    ratings = list(listed(club).items())[:8]
    rows = [f"{name},{rating + off}" for off, (name, rating) in enumerate(ratings)]
    file = write("old.csv", "\n".join(["name,rating", *rows, "Nobody Known,1500"]))
    totals, apart, unknown, unlisted = shell.attempt("reconcile", file).out.split("\n\n")
    assert totals == "8 of 9 figures differ."
    title, _, *examples, rest = apart.splitlines()
    assert title.endswith(": 7")
    assert [line.split()[-2] for line in examples] == ["-7", "-6", "-5", "-4", "-3"]
    assert rest == "… and 2 more: --all shows them"
    assert "Nobody Known" in unknown
    assert unlisted.startswith("Rated here, and not in the file: 2")
    everything = shell.attempt("reconcile --all", file).out
    assert all(name in everything for name, _ in ratings[1:])


def test_an_id_from_another_ledger_settles_only_which_namesake_is_meant(club):
    (jana,) = (row for row in club.ranking() if row.name == JANA)
    club.rename("Petr Malý", "Someone Else")
    club.split("Someone Else", games=[club.games(player="Someone Else")[0].id], name=JANA)
    rows = f"id,name,rating\n{jana.id},{JANA},{jana.rating}\n{jana.id},Nobody Known,1500"
    found = club.reconcile(write("old.csv", rows), tolerance=50)
    assert [(one.id, one.name) for one in found.differences] == [(None, "Nobody Known")]


def test_a_player_with_an_empty_figure_is_in_the_file(club):
    found = club.reconcile(write("old.csv", f"name,rating\n{JANA},\nPetr Malý,1700"))
    assert found.unlisted
    assert JANA not in found.unlisted
