"""A file that is imported after an erasure brings back no name, and counts nothing twice."""

from pathlib import Path

import pytest

from ledger import Ledger
from tests.support import write

SERIES = """
[[event]]
name = "{title}"
date = {date}
level = "district"
entries = 8
match_boards = 24
[[event.entry]]
team = "{team}"
players = ["Ida Quixby", "Arne Myr", "Astri Lyng", "Amund Skar"]
[[event.entry]]
team = "Ugle"
players = ["Berit Ugle", "Brede Tang", "Bodil Rim", "Birger Selje"]
"""
MATCH = """
[[event.match]]
round = {round}
home = "{team}"
away = "Ugle"
winner = "{team}"
lineup_home = ["Arne Myr", "Ida Quixby", "Astri Lyng", "Amund Skar"]
"""
NAMED = [
    {},
    {"team": "Lag Quixby"},
    {"team": "Nordlys og Sildevåg, lag Quixby"},
    {"title": "Quixby Cup"},
    {"title": "Quixby Cup", "team": "Quixby"},
]


def series(rounds, file="series.toml", title="Serie 1", team="Terne", date="2016-10-18"):
    matches = (MATCH.format(round=n + 1, team=team) for n in range(rounds))
    return write(file, SERIES.format(title=title, team=team, date=date) + "".join(matches))


def restored(ledger):
    ledger.export("moved.jsonl")
    copy = Ledger("copy.db")
    copy.restore("moved.jsonl")
    return copy


def points(ledger):
    return sorted((row.id, row.rating) for row in ledger.ranking())


def names_her(ledger):
    ledger.export("out.jsonl")
    return "quixb" in Path("out.jsonl").read_text("utf-8").lower()


@pytest.mark.parametrize("named", [*NAMED, {"file": "quixby.toml"}])
@pytest.mark.parametrize("rounds", [1, 3])
def test_the_same_file_adds_nothing_to_a_restored_ledger(local, named, rounds):
    local.import_files(file := series(rounds, **named))
    local.erase("Ida Quixby")
    copy = restored(local)
    done = copy.import_files(file, update=True)
    assert (done.added, done.differences, done.findings) == (0, [], [])
    assert points(copy) == points(local)
    assert not names_her(copy)


@pytest.mark.parametrize("named", NAMED)
@pytest.mark.parametrize("date", ["2016-10-18", "2016-11-01"])
@pytest.mark.parametrize("moved", [False, True])
def test_a_series_grows_as_if_nobody_was_erased(local, named, date, moved):
    plain = Ledger("plain.db")
    for one in (plain, local):
        one.import_files(series(2, **named))
    local.erase("Ida Quixby")
    ledger = restored(local) if moved else local
    for rounds, added in ((3, 1), (3, 0), (4, 1)):
        plain.import_files(file := series(rounds, date=date, **named))
        done = ledger.import_files(file)
        assert (done.added, done.known, done.new_players) == (added, 2, [])
        assert [one.text for one in done.differences if not one.applied] == []
    assert points(ledger) == points(plain)
    assert not names_her(ledger)


def test_a_reverted_event_comes_back_without_her(local):
    local.import_files(file := series(2, title="Quixby Cup", team="Quixby"))
    local.revert("d1", reason="too early")
    local.erase("p1")
    copy = restored(local)
    copy.import_files(file)
    assert [one.id for one in copy.events()] == ["e1"]
    assert not names_her(copy)


def test_another_team_is_not_taken_for_the_one_that_was_cleared(local):
    local.import_files(series(1, team="Lag Quixby"))
    local.erase("Ida Quixby")
    other = series(1, "other.toml", "Serie 2").read_text("utf-8").replace("Ida Quixby", "Unn Ny")
    write("other.toml", other.replace('"A', '"Ola A'))
    assert restored(local).import_files("other.toml").added == 2


def test_a_newcomer_in_her_seat_is_not_taken_for_her(local):
    local.import_files(series(2))
    local.erase("Ida Quixby")
    write("series.toml", series(3).read_text("utf-8").replace("Ida Quixby", "Unn Ny"))
    assert local.import_files("series.toml").new_players == ["Unn Ny"]


@pytest.mark.parametrize("moved", [False, True])
@pytest.mark.parametrize("update", [False, True])
def test_a_newcomer_who_is_listed_before_her_has_her_own_points(local, moved, update):
    local.import_files(series(2))
    local.erase("Ida Quixby")
    ledger = restored(local) if moved else local
    text = series(2).read_text("utf-8").replace('players = ["Ida', 'players = ["Unn Ny", "Ida')
    text += MATCH.format(round=3, team="Terne").replace("Ida Quixby", "Unn Ny")
    for new in (["Unn Ny"], []):
        assert ledger.import_files(write("series.toml", text), update=update).new_players == new
    assert {row.id: float(row.rating) for row in ledger.ranking()}.items() >= {
        ("p1", 0.8),
        ("p9", 0.4),
    }
    assert not names_her(ledger)


def test_nobody_is_taken_for_her_where_her_rows_disagree(local):
    local.import_files(series(2))
    local.erase("Ida Quixby")
    text = series(1).read_text("utf-8").replace('Skar"]', 'Skar", "Unn Ny"]', 1)
    for number in (2, 3):
        text += MATCH.format(round=number, team="Terne").replace("Ida Quixby", "Unn Ny")
    assert restored(local).import_files(write("series.toml", text)).new_players == ["Unn Ny"]


def test_she_stays_erased_when_those_before_her_leave_the_team(local):
    text = series(1).read_text("utf-8")
    five = text.replace('["Ida Quixby", ', '["Unn Ny", ').replace('r"]', 'r", "Ida Quixby"]', 1)
    local.import_files(write("series.toml", five))
    local.erase("Ida Quixby")
    for _ in range(2):
        done = local.import_files(write("series.toml", five.replace('"Unn Ny", ', "")), update=True)
    assert done.differences == []
    assert not names_her(local)
    local.verify()


def test_a_cleared_team_is_in_no_label_of_its_next_event(local):
    local.import_files(series(1, team="Lag Quixby"))
    local.erase("Ida Quixby")
    later = series(2, "next.toml", "Serie 2", "Lag Quixby", "2017-10-17")
    write(later, later.read_text("utf-8").replace("Ida Quixby", "Unn Ny"))
    assert [local.import_files(later).added for _ in range(2)] == [2, 0]
    assert not names_her(local)


def test_a_cleared_folder_or_title_is_in_no_later_file_or_row(local):
    head = "date,event,player1,player2,result\n"
    first = "2024-01-05,Quixby Cup - Session 1,Ida Quixby,Bo,1-0\n"
    later = (
        "2024-01-05,Quixby Cup - Session 1,Cy,Di,1-0\n2024-01-06,Quixby Cup - Session 2,Cy,Bo,1-0\n"
    )
    write("all/quixby/a.csv", head + first)
    local.import_files("all", system="5elo")
    local.erase("Ida Quixby")
    write("all/quixby/b.csv", head + later)
    assert [local.import_files("all").added for _ in range(2)] == [2, 0]
    assert not names_her(local)
