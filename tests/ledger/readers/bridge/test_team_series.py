"""A series whose file grows from week to week is one event, and its matches are paid once."""

import pytest

from tests.support import write

TEAMS = ("Ravn", "Ugle", "Lom", "Terne")
MATCHES = [(1, 0, 1), (1, 2, 3), (2, 0, 2), (2, 1, 3), (3, 0, 3), (3, 1, 2)]


def series(rounds, name="Serien", date=""):
    entries = ",".join(
        f'{{team="{team}", players={[f"{first} {team}" for first in ("Aud", "Bo", "Cato", "Di")]}}}'
        for team in TEAMS
    )
    matches = ",".join(
        f'{{round={n}, home="{TEAMS[a]}", away="{TEAMS[b]}", vp_home={13 + n}, vp_away={7 - n}}}'
        for n, a, b in MATCHES[: 2 * rounds]
    )
    date = date or f"2017-09-0{3 * rounds}"
    head = f'[[event]]\nname="{name}"\ndate={date}\ntable="A1"\nmatch_boards=24\nevenings={rounds}'
    return write(f"{name} {date}.toml", f"{head}\nentry=[{entries}]\nmatch=[{matches}]\n")


def won(ledger):
    return [(row.date, row.club_points) for row in ledger.awards() if row.name == "Aud Ravn"]


@pytest.mark.parametrize("imports", [[[1], [2]], [[1, 2]], [[2], [1]], [[1], [2], [1], [2]]])
def test_it_is_one_event_in_any_order_of_files(local, imports):
    for rounds in imports:
        assert local.import_files(*map(series, rounds)).findings == []
    assert won(local) == [("2017-09-06", 32)]


def test_its_bonus_comes_once_and_a_revert_brings_back_the_day(local):
    local.import_files(series(2))
    last = local.import_files(series(3))
    assert won(local) == [("2017-09-09", 48 + 15)]
    local.revert(last.id, reason="too early")
    assert won(local) == [("2017-09-06", 32)]


def test_equal_evenings_and_next_years_series_are_other_events(local):
    for file in (series(1), series(1, date="2017-09-20"), series(2, date="2018-09-20")):
        assert local.import_files(file).findings == []
    assert [points for _, points in won(local)] == [16, 16, 32]


def test_under_another_title_it_is_set_aside_until_the_shorter_is_voided(local):
    local.import_files(series(1))
    [finding] = local.import_files(series(2, "Etter to runder")).findings
    assert (finding.kind, finding.repair) == ("double", ["void e1"])
    assert won(local) == [("2017-09-03", 16)]
    local.void("e1", reason="it is in the next")
    assert (won(local), local.check()) == ([("2017-09-06", 32)], [])
