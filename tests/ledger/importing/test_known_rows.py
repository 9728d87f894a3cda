"""The living spreadsheet, and one tournament from two sources."""

from decimal import Decimal
from itertools import combinations

import pytest

from ledger import Ledger, Refused
from tests.support import EXAMPLES, listed, write

HEADER = "date,event,round,player1,player2,result"
ROWS = [
    "2024-03-01,,,Zoé Roseau,Loïc Cèdre,1-0",
    "2024-03-01,,,Zoé Roseau,Loïc Cèdre,1-0",
    "2024-03-08,Cup,1,Loïc Cèdre,Maëlle Lavande,2-2",
    "2024-04-05,Cup,2,Maëlle Lavande,Zoé Roseau,3-0",
]


def take(ledger, rows, name="league.csv", header=HEADER, system="tbn", **options):
    return ledger.import_files(write(name, "\n".join([header, *rows])), system=system, **options)


def fresh(rows, **options):
    other = Ledger("fresh.db")
    take(other, rows, "fresh.csv", **options)
    return listed(other)


def changed(index, old, new):
    return [row.replace(old, new) if at == index else row for at, row in enumerate(ROWS)]


def test_only_new_rows_are_added_from_a_renamed_and_resorted_file(ledger):
    take(ledger, ROWS)
    rows = [*reversed(ROWS), ROWS[0], "2024-04-06,,,Zoé Roseau,Loïc Cèdre,0-1"]
    done = take(ledger, rows, "renamed.csv")
    assert (done.added, done.known, done.differences) == (2, 4, [])
    assert listed(ledger) == fresh(rows)


def test_a_row_with_its_sides_swapped_is_known(local):
    take(local, ROWS)
    done = take(local, ['2024-04-05,cup,2,"Roseau, Zoé",MAËLLE LAVANDE,0-3'], "other.csv")
    assert (done.added, done.known, done.differences) == (0, 1, [])


def test_the_same_result_in_another_event_or_round_is_another_game(local):
    take(local, ROWS)
    rows = [ROWS[2].replace("Cup", "League"), ROWS[2].replace("Cup,1", "Cup,2")]
    assert take(local, rows, "other.csv").added == 2


def test_another_result_from_an_unrelated_file_is_another_game(local):
    take(local, ROWS)
    assert take(local, [ROWS[0].replace("1-0", "0-1")], "evening.csv").added == 1


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (changed(3, "3-0", "0-1"), "result 3-0 → 0-1"),
        (changed(1, "1-0", "0-0"), "result 1-0 → 0-0"),
        (changed(2, "03-08", "03-09"), "date 2024-03-08 → 2024-03-09"),
        (changed(2, "Loïc Cèdre", "Inès Sureau"), "player1 Loïc Cèdre → Inès Sureau"),
        (changed(3, "Zoé Roseau", "Zoe Roseau")[::-1], "player2 Zoé Roseau → Zoe Roseau"),
        (ROWS[:3], "is gone"),
    ],
)
def test_a_difference_is_reported_and_recorded_only_with_update(ledger, rows, said):
    take(ledger, ROWS)
    before = listed(ledger)
    (difference,) = take(ledger, rows).differences
    assert said in difference.text
    assert not difference.applied
    assert listed(ledger) == before

    update = take(ledger, rows, update=True)
    assert [one.applied for one in update.differences] == [True]
    assert listed(ledger) == fresh(rows)
    again = take(ledger, rows, update=True)
    assert (again.added, again.differences) == (0, [])

    ledger.revert(update.id, reason="the wrong file")
    assert listed(ledger) == before
    ledger.verify()


def test_a_like_row_that_takes_the_last_ones_line_is_a_new_game(local):
    take(local, ROWS)
    done = take(local, changed(3, "04-05", "05-03"))
    assert (done.added, [one.kind for one in done.differences]) == (1, ["gone"])


def test_a_changed_roster_is_a_difference(local):
    header = f"{HEADER},roster1,roster2"
    take(local, [f"{ROWS[0]},Orc,Ogre"], header=header)
    take(local, [f"{ROWS[0]},Ogre,Ogre"], header=header, update=True)
    assert listed(local)["Zoé Roseau"] == 41


def test_an_older_version_of_a_file_undoes_nothing(local):
    take(local, ROWS[:3])
    rows = changed(2, "2-2", "2-0")
    take(local, rows, update=True)
    done = take(local, ROWS[:3], update=True)
    assert (done.added, done.differences, done.changes) == (0, [], [])
    assert "imported in d1, and another version of it in d2" in done.files[0].warnings[0]


def test_a_row_that_went_and_comes_back_counts_again(local):
    take(local, ROWS)
    before = listed(local)
    take(local, ROWS[:3], update=True)
    done = take(local, [ROWS[3], *ROWS[:3]], update=True)
    assert [one.kind for one in done.differences] == ["back"]
    assert listed(local) == before


def test_rows_are_gone_only_within_their_source(local):
    take(local, ROWS)
    assert take(local, ROWS[:3], "renamed.csv", update=True).differences == []
    done = take(local, ROWS[:3], "again.csv", update=True, source="league.csv")
    assert [(one.kind, one.record) for one in done.differences] == [("gone", "g4")]


def test_another_file_of_the_same_name_voids_nothing(local):
    take(local, ROWS[:2], "2023/results.csv")
    take(local, ROWS[2:], "2024/results.csv", update=True)
    assert take(local, ROWS[2:], "2024/results.csv", update=True).differences == []
    assert len(local.games()) == 4


def test_a_bad_row_is_not_voided_as_gone(local):
    take(local, ROWS)
    done = take(local, changed(3, "3-0", "3-x"), update=True, skip_bad=True)
    assert [(one.kind, one.applied) for one in done.differences] == [("gone", False)]


@pytest.mark.parametrize("rows", [changed(3, "3-0", "0-1"), ROWS[:3]])
def test_an_officers_correction_stands_against_the_file(ledger, rows):
    take(ledger, ROWS)
    correction = ledger.correct("g4", {"result": "1-1"}, reason="the sheet says so")
    before = listed(ledger)
    assert take(ledger, ROWS, update=True).differences == []
    done = take(ledger, rows, update=True)
    assert [(one.conflict, one.applied) for one in done.differences] == [(correction.id, False)]
    assert take(ledger, changed(3, "3-0", "1-1"), update=True).differences == []
    assert listed(ledger) == before


def test_a_voided_game_stays_known(local):
    take(local, ROWS)
    local.void("g3", reason="never played")
    assert take(local, ROWS, update=True).added == 0
    assert len(local.games()) == 3


def test_a_pending_fixture_is_imported_once_it_has_a_result(local):
    assert take(local, changed(3, "3-0", "")).pending == 1
    done = take(local, ROWS)
    assert (done.added, done.pending) == (1, 0)
    assert [event.games for event in local.events() if event.name] == [2]


def test_a_game_stands_while_any_import_that_supplied_it_does(ledger):
    first, second = take(ledger, ROWS), take(ledger, ROWS[:2], "copy.csv")
    assert "2 records of it still stand" in ledger.revert(first.id, reason="x").warnings[0]
    assert [game.id for game in ledger.games()] == ["g1", "g2"]
    ledger.revert(second.id, reason="x")
    assert ledger.ranking() == []
    ledger.verify()


def test_a_reverted_game_comes_back_with_its_corrections(ledger):
    first = take(ledger, ROWS)
    ledger.correct("g4", {"result": "0-0"}, reason="x")
    before = listed(ledger)
    ledger.revert(first.id, reason="x")
    assert take(ledger, ROWS).added == 4
    assert listed(ledger) == before
    ledger.verify()


def test_an_import_reverted_for_a_detail_can_be_made_again_with_the_right_one(local):
    local.revert(take(local, ROWS[:1]).id, reason="it was a playoff")
    take(local, ROWS[:1], fields={"importance": "playoff"})
    assert listed(local)["Zoé Roseau"] == 42


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1), (1, 2, 0)])
def test_round_files_grow_one_tournament_in_any_order(local, order):
    for index in order:
        row = f"2024-03-{7 * index + 1:02},Club championship,{index + 1},Jana,Petr,1-0"
        take(local, [row], f"round{index}.csv", system="5elo")
    take(local, ["2024-03-22,Club championship,1,Jana,Petr,1-0"], "next.csv", system="5elo")
    assert [event.games for event in local.events()] == [3, 1]


def round_robin(event, names, date="2024-03-01", flip=False):
    results = ["1-0", "0-1", "½-½"]
    return [
        f"{date},{event},,{one},{two},{results[(at + flip) % 3]}"
        for at, (one, two) in enumerate(combinations(names, 2))
    ]


NAMES = ["Jana Borůvka", "Petr Jeřáb", "Eva Křemen", "Ota Sýček", "Maximilián Modřínovský"]


def test_one_tournament_under_two_names_is_counted_once(local):
    take(local, round_robin("Spring blitz", NAMES), system="5elo")
    cut_short = [*NAMES[:4], "Maximilián Modřín"]
    done = take(local, round_robin("Blitz 3/24", cut_short), "web.csv", system="5elo")
    assert (done.added, done.known, done.new_players) == (0, 10, [])
    assert "is the same event as e1" in done.files[0].warnings[0]
    assert "Maximilián Modřínovský: taken as one" in done.files[0].warnings[1]


def test_two_tournaments_of_one_day_and_field_are_both_counted(local):
    take(local, round_robin("Morning", NAMES), system="5elo")
    assert take(local, round_robin("Evening", NAMES, flip=True), "b.csv", system="5elo").added == 10


def test_next_weeks_equal_results_are_new(local):
    take(local, round_robin("Friday", NAMES), system="5elo")
    rows = round_robin("Friday", NAMES, "2024-03-08")
    assert take(local, rows, "b.csv", system="5elo").added == 10


def test_sections_of_a_festival_stay_apart(local):
    take(local, round_robin("Festival", NAMES), system="5elo")
    take(local, round_robin("Festival", "ABCDE"), "minor.csv", system="5elo")
    assert [event.games for event in local.events()] == [10, 10]


def test_files_of_one_command_know_each_other(ledger):
    for name in ("in/a.csv", "in/b.csv"):
        write(name, "\n".join([HEADER, *ROWS]))
    done = ledger.import_files("in", system="tbn")
    assert [(file.added, file.known) for file in done.files] == [(4, 0), (0, 4)]
    ledger.verify()


def test_a_changed_seed_needs_update_and_never_overrules_an_officer(local):
    take(local, ["Jana,1800", "Petr,1700"], "players.csv", "name,rating", "5elo")
    local.seed("Petr", 1750)
    rows = ["Jana,1810", "Petr,1710"]
    assert len(take(local, rows, "players.csv", "name,rating", "5elo").differences) == 2
    assert listed(local) == {"Jana": 1800, "Petr": 1750}
    take(local, rows, "players.csv", "name,rating", "5elo", update=True)
    assert listed(local) == {"Jana": 1810, "Petr": 1750}


STANDINGS = "date,event,boards,place,player1,player2"
EVENING = [f"2024-09-02,Mandag,24,{place},North {place},South {place}" for place in range(1, 7)]


def test_changed_places_of_an_evening_are_corrections(ledger):
    options = {"header": STANDINGS, "system": "nbf"}
    take(ledger, EVENING, **options)
    assert take(ledger, EVENING[::-1], "copy.csv", **options).added == 0
    rows = [EVENING[0].replace("24,1", "24,2"), EVENING[1].replace("24,2", "24,1"), *EVENING[2:5]]
    done = take(ledger, rows, update=True, **options)
    assert [one.kind for one in done.differences] == ["changed", "changed", "gone"]
    assert listed(ledger) == fresh(rows, **options)
    assert listed(ledger)["North 2"] == Decimal("0.1")


def test_two_groups_of_one_evening_in_two_files_are_two_events(local):
    take(local, EVENING, header=STANDINGS, system="nbf")
    others = [row.replace("North", "East").replace("South", "West") for row in EVENING]
    assert take(local, others, "b.csv", STANDINGS, "nbf").added == 6
    assert len(local.events()) == 2


def test_an_evening_with_a_doubtful_player_is_left_out_whole(local):
    local.add_player("North 3", ids=["nbf:1"])
    local.add_player("North 3", ids=["nbf:2"])
    later = [row.replace("09-02", "09-09").replace("North 3", "Guest") for row in EVENING]
    with pytest.raises(Refused, match="6 of 12 rows"):
        take(local, EVENING + later, header=STANDINGS, system="nbf")
    done = take(local, EVENING + later, header=STANDINGS, system="nbf", skip_bad=True)
    assert (done.added, done.skipped) == (6, 6)


@pytest.mark.parametrize("file", sorted(p.name for p in EXAMPLES.glob("bridge/tables/*")))
def test_an_event_file_imported_again_changes_nothing(local, file):
    first = local.import_files(EXAMPLES / "bridge/tables" / file)
    again = local.import_files(EXAMPLES / "bridge/tables" / file, update=True)
    assert (again.added, again.known) == (0, first.added)
    assert (again.changes, again.differences) == ([], [])
    assert local.explain(local.ranking()[0].id).steps[-1].working


def test_entries_that_cannot_join_their_event_are_not_left_out_in_silence(local):
    travellers = EXAMPLES / "bridge/evening.csv"
    rows = [
        f"2024-11-04,Mandagsbridge,20,{entry.rank},{','.join(entry.names)}"
        for entry in Ledger.score(travellers).ranking
        if entry.group == "NS"
    ]
    take(local, rows, header=STANDINGS, system="nbf")
    with pytest.raises(Refused) as refusal:
        local.import_files(travellers)
    assert len(refusal.value.problems) == 5
