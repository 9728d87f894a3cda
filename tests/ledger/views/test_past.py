"""`explain --since` passes over most decisions, and still finds each that moved a list."""

import random
from contextlib import suppress
from itertools import pairwise

import pytest

from ledger import Refused
from ledger.queries.publications import revisions
from ledger.store.chain import decode
from ledger.store.facts import ListPublished
from ledger.views.past import days_reached
from tests.ledger.views.decisions import FILES, decide
from tests.support import EXAMPLES

JANA, PETR = "Jana Veselá", "Petr Malý"


@pytest.fixture
def club(local):
    local.import_files(EXAMPLES / "chess/players.csv", EXAMPLES / "chess/spring.csv")
    local.publish("April", as_of="2024-04-30")
    return local


def reaching(ledger, day):
    return {f"d{n}" for n, first in ledger._session.read(days_reached).items() if first <= day}


@pytest.mark.parametrize("system", FILES)
def test_revisions_are_the_changes_seen_after_each_decision(local, system):
    local.import_files(*(EXAMPLES / file for file in FILES[system]), system=system)
    dates = sorted({event.date for event in local.events()})
    day, chance = dates[len(dates) // 2], random.Random(2)
    local.publish("Halfway", as_of=day)

    def ratings():
        return {row.id: row.rating for row in local.ranking(as_of=day)}

    seen = [("", ratings())]
    for _ in range(25):
        with suppress(Refused):
            seen.append((decide(local, system, chance).id, ratings()))
    # One who is merged away at some time has another's rating then, which the list does not show.
    merged = {word for one in local.log() if one.type == "merge" for word in one.subject.split()}
    expected = {
        player: [
            (decision, (after.get(player) or 0) - (before.get(player) or 0))
            for (_, before), (decision, after) in pairwise(seen)
            if before.get(player) != after.get(player)
        ]
        for player in sorted(seen[0][1].keys() - merged)
    }
    most_revised = sorted(expected, key=lambda player: -len(expected[player]))[:3]
    assert len(expected[most_revised[0]]) >= 2
    for player in most_revised:
        since = local.explain(player, since="Halfway", last=0).since
        assert [(one.id, one.change) for one in since.revisions] == expected[player]
    [of_all] = local._session.read(lambda view: revisions(view, view.pools[system])).values()
    for player, moves in expected.items():
        assert [(one.id, one.change) for one in of_all.get(int(player[1:]), ())] == moves


def test_decisions_about_later_play_or_about_names_are_passed_over(club):
    later = club.record(JANA, PETR, "1-0", {"date": "2024-06-01"})
    club.void(club.games()[-1].id, reason="x")
    club.seed(PETR, 1700, date="2024-05-01")
    club.rename(PETR, "Petr Velký")
    club.publish("June")
    club.revert(later.id, reason="x")
    assert reaching(club, "2024-04-30") == {"d1"}
    since = club.explain(JANA, since="April").since
    assert (since.revisions, since.revised) == ([], 0)


def test_a_correction_and_its_revert_both_show_though_they_cancel(club):
    correction = club.correct("g4", {"result": "0-1"}, reason="x")
    revert = club.revert(correction.id, reason="x")
    first, second = club.explain(JANA, since="April").since.revisions
    assert (first.id, second.id) == (correction.id, revert.id)
    assert first.change == -second.change != 0


def test_a_later_event_that_took_in_an_earlier_game_reaches_back(club):
    last = club.events()[-1].id
    club.correct("g4", {"event": last}, reason="x")
    assert club.void(last, reason="x").id in reaching(club, "2024-04-30")


@pytest.mark.parametrize(
    "ask",
    [
        lambda ledger: ledger.ranking(),
        lambda ledger: ledger.ranking(as_of="2024-05-02"),
        lambda ledger: ledger.published("May 2"),
        lambda ledger: ledger.explain(JANA, since="May 2"),
    ],
)
def test_only_the_list_that_is_needed_is_loaded(club, monkeypatch, ask):
    for day in (1, 2, 3):
        club.publish(f"May {day}", as_of=f"2024-05-0{day}")
    club.add_player("Someone Else")
    loaded = []

    def noting(link):
        loaded.append((entry := decode(link)).fact)
        return entry

    monkeypatch.setattr("ledger.store.stream.decode", noting)
    ask(club)
    assert sum(isinstance(fact, ListPublished) for fact in loaded) == 1
