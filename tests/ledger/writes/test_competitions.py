"""Competitions through the facade: what their games take from them, and their tables."""

from decimal import Decimal

import pytest

from ledger import Ledger, Refused
from tests.support import EXAMPLES, listed, write

ROSTERS = {"Al": "Orc", "Bo": "Goblin", "Cy": "Dwarf"}
DAY = {"date": "2024-03-01"}
IN_CUP = {**DAY, "competition": "Cup"}


def with_cup(ledger):
    ledger.add_competition("Cup", {"importance": "cup"}, system="tbn")
    for name, roster in ROSTERS.items():
        ledger.enter("Cup", name, {"roster": roster}, new=True)
    return ledger


@pytest.fixture
def cup(local):
    return with_cup(local)


@pytest.fixture
def typed_out(folder):
    """The ratings after Al beats Bo 2-1, in a ledger of its own where the game states all."""

    def ratings(**fields):
        plain = Ledger(folder / f"plain{len(list(folder.iterdir()))}.db")
        plain.record("Al", "Bo", "2-1", DAY | fields, system="tbn", new=True)
        return listed(plain)

    return ratings


def details(ledger, at=-1):
    return {field: value for field, value in ledger.games()[at].columns.items() if value}


def test_a_corrected_entry_rates_its_matches_again(ledger, typed_out):
    cup = with_cup(ledger)
    first = cup.record("Al", "Bo", "2-1", IN_CUP)
    as_entered = typed_out(importance="cup", roster1="Orc", roster2="Goblin")
    assert listed(cup) == as_entered != typed_out()
    corrected = cup.enter("Cup", "Bo", {"roster": "Dwarf"})
    assert {change.name for change in corrected.changes} == {"Al", "Bo"}
    assert listed(cup) == typed_out(importance="cup", roster1="Orc", roster2="Dwarf") != as_entered
    assert listed(cup, known_at=first.id) == as_entered
    cup.verify()
    cup.revert(corrected.id, reason="x")
    assert listed(cup) == as_entered
    cup.edit_competition("Cup", {"importance": "league"})
    assert listed(cup) == typed_out(roster1="Orc", roster2="Goblin")
    cup.revert("d1", reason="x")
    assert (listed(cup), cup.competitions()) == (typed_out(), [])
    cup.verify()


def test_what_a_game_states_holds(cup):
    cup.enter("Cup", "Al", {"tier": "4"})
    cup.record("Al", "Bo", "2-1", IN_CUP | {"roster1": "Dwarf", "importance": "open"})
    assert details(cup) == {"roster1": "Dwarf", "roster2": "Goblin", "importance": "open"}
    cup.correct("g1", {"result": "0-1"}, reason="x")
    cup.enter("Cup", "Bo", {"roster": "Skaven"})
    assert details(cup)["roster2"] == "Skaven"


def test_a_game_against_a_stranger_has_no_rosters_until_they_are_entered(cup):
    written = cup.record("Al", "Di", "2-1", IN_CUP, new=True)
    assert [one.code for one in written.warnings] == ["not-entered"]
    assert details(cup) == {"importance": "cup"}
    cup.enter("Cup", "Di")
    written = cup.record("Bo", "Di", "2-1", IN_CUP)
    assert [one.code for one in written.warnings] == ["entry-without-roster"]
    assert cup.enter("Cup", "Di", {"roster": "Skaven"}).changes
    assert details(cup, 0)["roster2"] == "Skaven"


def test_a_files_events_belong_by_their_name_within_the_dates(local):
    games = """
        date,competition,player1,player2,result
        2023-03-01,CUP,Al,Bo,1-0
        2024-03-01,cup,Al,Cy,1-0
        2024-04-01,Other,Bo,Cy,1-0
        """
    local.import_files(write("games.csv", games), system="tbn")
    added = local.add_competition("Cup", {"kind": "cup", "start": "2024-01-01"})
    assert {change.name for change in added.changes} == {"Al", "Bo", "Cy"}
    report = local.competition("Cup")
    assert (report.events, [one.code for one in report.warnings]) == (["e2"], ["events-outside"])
    local.include_events("Cup", "e1", "Other")
    local.exclude_events("Cup", "e2")
    local.edit_competition("Cup", {"name": "Spring Cup"})
    assert [game.columns["importance"] for game in local.games()] == ["cup", None, "cup"]
    local.record("Al", "Bo", "3-0", {"date": "2024-05-01", "event": "Cup"})
    assert local.competition("Spring Cup").events == ["e1", "e3", "e4"]
    assert local.import_files("games.csv").added == 0
    local.verify()


def test_an_entry_follows_a_merge_and_its_undoing(cup):
    cup.record("Al", "Bob", "2-1", IN_CUP, new=True)
    alone = listed(cup)
    merged = cup.merge("Bo", "Bob")
    assert details(cup)["roster2"] == "Goblin"
    assert listed(cup) != alone
    cup.verify()
    cup.revert(merged.id, reason="x")
    assert listed(cup) == alone


def test_a_match_added_or_moved_to_an_event_takes_its_fields(local):
    games = """
        date,event,player1,player2,result,roster1,roster2,importance
        2024-03-01,Open Cup,Al,Bo,1-0,Orc,Goblin,cup
        2024-03-01,Open Cup,Cy,Di,1-0,Dwarf,Skaven,cup
        """
    local.import_files(write("games.csv", games), system="tbn")
    local.record("Di", "Al", "0-1", {"event": "e1"})
    assert details(local) == {"roster1": "Skaven", "roster2": "Orc", "importance": "cup"}
    local.record("Ed", "Al", "0-1", DAY | {"event": "Open Cup"}, new=True)
    assert details(local) == {"importance": "cup"}
    loose = local.record("Bo", "Cy", "0-1", DAY)
    assert details(local) == {}
    local.correct(loose.game, {"event": "e1"}, reason="x")
    assert details(local) == {"roster1": "Goblin", "roster2": "Dwarf", "importance": "cup"}


def test_the_table_by_day_and_by_position_with_its_working(local):
    local.add_competition("League", {"meetings": 2, "concession": -1}, system="tbn")
    for name in ROSTERS:
        local.enter("League", name, {"team": f"{name}'s"}, new=True)
    league = {"competition": "league"}
    first = local.record("Al", "Bo", "2-1", DAY | league)
    local.record("Cy", "Al", "2-0", {"date": "2024-04-01", "status": "concession"} | league)
    local.adjust_points("League", "Bo", "0.5", date="2024-05-01", reason="painted")

    def rows(**options):
        table = local.competition_table("League", **options)
        return [(r.rank, r.name, r.played, r.won, r.lost, r.scored, r.points) for r in table]

    half = Decimal("0.5")
    assert rows() == [
        (1, "Cy", 1, 1, 0, 2, 3),
        (2, "Al", 2, 1, 1, 2, 2),
        (3, "Bo", 1, 0, 1, 1, half),
    ]
    early = [(1, "Al", 1, 1, 0, 2, 3), (2, "Cy", 0, 0, 0, 0, 0), (3, "Bo", 1, 0, 1, 1, 0)]
    assert rows(as_of="2024-03-31") == rows(known_at=first.id) == early
    for row in local.competition("League").table:
        assert row.points == sum(one.points for one in (*row.results, *row.adjustments))
        assert row.columns["difference"] == sum(one.value for one in row.terms["difference"])
    assert local.explain_table("League", "Bo").adjustments[0].reason == "painted"

    def to_play():
        return [(one.name1, one.name2, one.games) for one in local.competition("League").to_play]

    assert to_play() == [("Al", "Bo", 1), ("Al", "Cy", 1), ("Bo", "Cy", 2)]
    local.enter("League", "Cy", {"withdrawn": "yes"})
    assert to_play() == [("Al", "Bo", 1)]


def test_play_offs_are_in_the_bracket_and_not_in_the_table(local):
    local.add_competition("League", system="tbn")
    local.record("Al", "Bo", "2-1", DAY | {"competition": "League"}, new=True)
    local.record(
        "Al", "Bo", "0-1", {"date": "2024-04-01", "competition": "League", "stage": "Final"}
    )
    report = local.competition("League")
    assert [(row.name, row.points) for row in report.table] == [("Al", 3), ("Bo", 0)]
    assert [(tie.stage, tie.winner, tie.games) for tie in report.bracket] == [
        ("Final", "p2", ["g2"])
    ]


def test_a_cup_in_a_file_is_one_event_with_its_stages(cup):
    games = """
        date,event,round,player1,player2,result,roster1
        2024-03-01,Cup,Quart de finale,Al,Bo,1-0,
        2024-03-08,Cup,Demi-finale,Al,Cy,1-2,Skaven
        """
    cup.import_files(write("cup.csv", games))
    report = cup.competition("Cup")
    assert [tie.stage for tie in report.bracket] == ["Quart de finale", "Demi-finale"]
    assert ([row.name for row in report.table], report.events) == (["Cy", "Al", "Bo"], ["e1"])
    assert (details(cup)["roster1"], details(cup)["roster2"]) == ("Skaven", "Dwarf")
    cup.write_spreadsheet(cup.games(), "export.csv")
    again = cup.import_files("export.csv")
    assert (again.added, again.changes, again.pending) == (0, [], 0)


def test_a_bridge_series_adds_up_the_evenings_of_its_parent(local):
    evenings = """
        date,event,parent,place,player1,player2,percent
        2024-03-01,First,Spring,1,Al,Bo,60
        2024-03-01,First,Spring,2,Cy,Di,40
        2024-03-08,Second,Spring,1,Al,Cy,55.5
        2024-03-08,Second,Spring,2,Bo,Ed,44.5
        2024-03-15,Third,Spring,1,Bo,Cy,70
        2024-03-15,Third,Spring,2,Al,Di,30
        2024-03-15,Spring,,1,Bo,Cy,57
        2024-03-22,Other,,1,Al,Di,99
        """
    local.import_files(write("evenings.csv", evenings), system="nbf", fields={"boards": 24})
    local.add_competition("Spring", {"best": 2})
    found = [(row.name, row.played, row.points) for row in local.competition_table("Spring")]
    assert found == [
        ("Bo", 3, 130),
        ("Cy", 3, 125.5),
        ("Al", 3, 115.5),
        ("Di", 2, 70),
        ("Ed", 1, 44.5),
    ]
    local.edit_competition("Spring", {"score": "points"})
    assert {one.code for one in local.competition("Spring").warnings} == {"no-evening-score"}


def test_a_competition_without_fields_for_its_games_moves_no_rating(local):
    local.import_files(EXAMPLES / "chess/players.csv", EXAMPLES / "chess/spring.csv")
    name = next(event.name for event in local.events() if event.name)
    assert local.add_competition("Series", {"event": name, "best": 2}).changes == []
    assert local.competition_table("Series")[0].points > 0


@pytest.mark.parametrize(
    ("attempt", "code"),
    [
        (lambda cup: cup.add_competition("cup"), "competition-exists"),
        (lambda cup: cup.add_competition("Other", {"event": "Cup"}), "competition-exists"),
        (lambda cup: cup.add_competition(" "), "no-name"),
        (lambda cup: cup.add_competition("X", {"pionts": "3-1-0"}), "no-such-field"),
        (lambda cup: cup.add_competition("X", {"points": "3-1"}), "points"),
        (lambda cup: cup.add_competition("X", {"importance": "huge"}), "importance"),
        (lambda cup: cup.add_competition("X", {"kind": "cup", "best": 2}), "not-a-series"),
        (lambda cup: cup.add_competition("X", {"kind": "cup"}, system="nbf"), "only-series"),
        (lambda cup: cup.edit_competition("Cup", {"name": ""}), "no-name"),
        (lambda cup: cup.edit_competition("Cup", {"kind": ""}), "no-change"),
        (lambda cup: cup.edit_competition("Cup", {"end": "2023-01-01"}), "bad-dates"),
        (lambda cup: cup.enter("Cup", "Al", {"roster": "Orc"}), "no-change"),
        (lambda cup: cup.enter("Cup", "Al", {"roster": "Teapot"}), "roster"),
        (lambda cup: cup.enter("Cup", "Zed"), "no-such-player"),
        (lambda cup: cup.enter("Cap", "Al"), "no-such-competition"),
        (lambda cup: cup.adjust_points("Cup", "Al", 1), "no-reason"),
        (lambda cup: cup.adjust_points("Cup", "Al", "lots", reason="x"), "points"),
        (lambda cup: cup.record("Al", "Bo", "1-0", IN_CUP | {"date": "2023-01-01"}), "outside"),
    ],
)
def test_what_is_refused_stores_nothing(local, attempt, code):
    local.add_competition("Cup", {"importance": "cup", "start": "2024-01-01"}, system="tbn")
    local.enter("Cup", "Al", {"roster": "Orc"}, new=True)
    local.add_player("Bo")
    with pytest.raises(Refused) as refusal:
        attempt(local)
    assert code in refusal.value.message.code
    assert len(local.log()) == 3


@pytest.mark.parametrize("spelt", ["coupe d'ete", "COUPE D’ÉTÉ", "Coupe-d'été"])
def test_a_name_is_known_whatever_its_accents_and_punctuation(local, spelt):
    local.add_competition("Coupe d'été", {"kind": "cup"}, system="tbn")
    local.record("Al", "Bo", "1-0", DAY | {"event": spelt}, new=True)
    assert details(local) == {"importance": "cup"}
    assert [row.points for row in local.competition_table(spelt)] == [3, 0]


def test_of_two_merged_entries_the_kept_players_holds(cup):
    cup.record("Al", "Bo", "2-1", IN_CUP)
    cup.enter("Cup", "Alan", {"roster": "Skaven", "team": "Rats"}, new=True)
    assert not cup.merge("Alan", "Al", reason="one coach").changes
    assert cup.explain_table("Cup", "Al").columns["team"] == "Rats"
    cup.enter("Cup", "Alan", {"roster": "Dwarf"})
    assert details(cup)["roster1"] == "Dwarf"


def test_each_evening_of_a_series_is_an_event_though_its_rounds_would_fit_the_last(local):
    local.add_competition("Fridays", {"best": 1}, system="elo")
    for one, two, day in (("Al", "Bo", "01"), ("Cy", "Di", "08"), ("Al", "Bo", "08")):
        fields = {"competition": "Fridays", "date": f"2024-03-{day}", "round": 1}
        local.record(one, two, "1-0", fields, new=True)
    row = local.explain_table("Fridays", "Al")
    assert (row.points, row.columns["evenings"]) == (1, 2)


def test_a_new_seasons_first_game_leaves_the_last_seasons_event_alone(local):
    local.add_competition("Old", {"event": "League", "end": "2024-03-01"}, system="tbn")
    local.add_competition("New", {"event": "League", "start": "2024-03-02"})
    local.record("Al", "Bo", "1-0", DAY | {"competition": "Old", "round": 9}, new=True)
    local.record("Al", "Bo", "1-0", {"date": "2024-03-08", "competition": "New", "round": 1})
    assert [one.events for one in local.competitions()] == [["e1"], ["e2"]]


CUP_ROUND = """
    date,event,round,player1,player2,result,importance
    2024-03-01,Spring Cup,1,Al,Bo,1-0,cup
    2024-03-01,Spring Cup,1,Cy,Di,1-0,cup
"""
NEXT_ROUND = "date,event,round,player1,player2,result\n2024-03-08,Spring Cup,2,Al,Cy,1-0"


@pytest.mark.parametrize(("date", "importance"), [("2024-05-01", "cup"), ("2025-03-01", None)])
def test_a_typed_match_joins_the_cup_that_it_names_but_not_last_years(local, date, importance):
    local.import_files(write("cup.csv", CUP_ROUND), system="tbn")
    local.record("Al", "Cy", "1-0", {"event": "Spring Cup", "date": date})
    assert details(local).get("importance") == importance


def repaired(ledger):
    ledger.check(output="repairs.txt")
    ledger.apply("repairs.txt")
    assert ledger.check() == []


def test_a_files_match_with_no_importance_in_a_cup_waits_for_its_answer(local):
    local.import_files(write("cup.csv", CUP_ROUND), system="tbn")
    (doubt,) = local.import_files(write("next.csv", NEXT_ROUND)).findings
    assert (doubt.repair, doubt.set_aside) == (["correct g3 importance=cup"], ["g3"])
    repaired(local)
    assert listed(local)["Al"] == 43
    assert local.import_files("next.csv").added == 0


def test_an_event_a_typo_from_a_competition_is_a_finding(local):
    local.add_competition("Sprint Cup", {"kind": "cup"}, system="tbn")
    local.add_competition("Spring Cap", {"end": "2023-12-31"})
    (doubt,) = local.import_files(write("next.csv", NEXT_ROUND)).findings
    assert doubt.repair == ["competition include c1 e1"]
    repaired(local)
    assert details(local) == {"importance": "cup"}


def test_a_player_who_alone_has_no_roster_is_a_finding(cup):
    games = "date,event,player1,player2,result\n2024-03-01,Cup,Al,Di,1-0\n2024-03-02,Cup,Di,Bo,1-0"
    (doubt,) = cup.import_files(write("cup.csv", games)).findings
    assert doubt.text.startswith('Di has no roster in "Cup", which leaves 2 games')
    cup.enter("Cup", "Di", {"roster": "Orc"})
    assert cup.check() == []


def test_a_file_of_steps_holds_a_seasons_decisions(cup):
    cup.record("Al", "Bo", "2-1", IN_CUP)
    cup.record("Al", "Cy", "2-1", IN_CUP | {"date": "2024-03-08"})
    steps = """
        competition exclude Cup e2
        competition penalty Cup Al 1 date=2024-03-02
        competition bonus Cup Bo 0.5
        category add junior Al Bo --until 2024-12-31
        category remove junior Bo
        pool set active_months=6
        pool add trial --system elo --games-of tbn
    """
    cup.apply(write("steps.txt", steps), reason="committee")
    assert [row.points for row in cup.competition_table("Cup")] == [2, Decimal("0.5"), 0]
    assert [(one.name, one.end) for one in cup.categories()] == [("Al", "2024-12-31")]
    assert cup.pool_settings(pool="tbn")["active_months"] == "6"
    assert listed(cup, pool="trial")["Bo"] == 1484
    cup.verify()


def test_another_kind_brings_its_own_defaults_and_leaves_what_was_chosen(local):
    local.add_competition("Cup", {"points": "2-1-0"}, system="tbn")
    local.record("Al", "Bo", "1-0", IN_CUP, new=True)
    local.edit_competition("Cup", {"kind": "cup"})
    assert (details(local), listed(local)["Al"]) == ({"importance": "cup"}, Decimal("41.5"))
    local.edit_competition("Cup", {"kind": "league"})
    assert (details(local), local.competitions()[0].fields["points"]) == ({}, "2-1-0")


def test_a_level_final_has_no_champion_until_its_kicks_are_recorded(cup):
    cup.record("Al", "Cy", "5-0", IN_CUP | {"stage": "Semi-final"})
    final = IN_CUP | {"stage": "Final", "date": "2024-03-08"}
    cup.record("Al", "Bo", "1-1", final)
    report = cup.competition("Cup")
    assert [(row.name, row.rank) for row in report.table] == [("Al", 1), ("Bo", 1), ("Cy", 3)]
    assert [one.code for one in report.warnings] == ["level-final"]
    assert not cup.record("Bo", "Al", "1-0", final | {"status": "unrated"}).changes
    report = cup.competition("Cup")
    assert ([row.name for row in report.table], report.warnings) == (["Bo", "Al", "Cy"], [])


def test_a_cup_with_no_stages_tells_the_final_from_the_match_for_third_place(local):
    local.add_competition("Cup", {"kind": "cup"}, system="tbn")
    games = """
        date,event,round,player1,player2,result
        2024-03-01,Cup,1,Al,Bo,1-0
        2024-03-01,Cup,1,Cy,Di,1-0
        2024-03-08,Cup,2,Al,Cy,1-0
        2024-03-08,Cup,2,Di,Bo,9-0
    """
    local.import_files(write("cup.csv", games))
    assert [row.name for row in local.competition_table("Cup")] == ["Al", "Cy", "Di", "Bo"]


SPRING = """date,event,round,player1,player2,result
2024-06-06,League,1,Al,Bo,1-0
2024-06-13,League,2,Bo,Al,1-1
"""
AUTUMN = "2024-09-05,League,1,Cy,Di,1-0\n2024-09-06,League,1,Al,Bo,0-2\n"


def add_seasons(ledger):
    ledger.add_competition("Old", {"event": "League", "end": "2024-06-30"}, system="tbn")
    ledger.add_competition("New", {"event": "League", "start": "2024-07-01", "importance": "cup"})
    for name in ("Al", "Bo"):
        ledger.enter("Old", name, {"roster": ROSTERS[name]}, new=not ledger.games())


def points(ledger, name):
    return {row.name: row.points for row in ledger.competition_table(name)}


@pytest.mark.parametrize("added_first", [True, False])
@pytest.mark.parametrize(
    "files",
    [[SPRING + AUTUMN], [SPRING, SPRING + AUTUMN], [SPRING, SPRING.split()[0] + "\n" + AUTUMN]],
)
def test_each_game_is_in_the_season_that_holds_its_day(local, files, added_first):
    if added_first:
        add_seasons(local)
    for number, text in enumerate(files):
        local.import_files(write(f"{number}.csv", text), system="tbn")
    if added_first:
        assert [one.events for one in local.competitions()] == [["e1"], ["e2"]]
    else:
        add_seasons(local)
    assert points(local, "Old") == {"Al": 4, "Bo": 1}
    assert points(local, "New") == {"Al": 0, "Bo": 3, "Cy": 3, "Di": 0}
    taken = [(game.columns["roster1"], game.columns["importance"]) for game in local.games()]
    assert taken == [("Orc", None), ("Goblin", None), (None, "cup"), (None, "cup")]
    again = local.import_files(write("all.csv", SPRING + AUTUMN))
    assert (again.added, again.findings) == (0, [])
    local.verify()


def test_a_late_game_stays_in_its_season_and_an_early_one_is_left_out_with_a_warning(local):
    local.import_files(write("games.csv", SPRING), system="tbn")
    local.add_competition("League", {"end": "2024-06-10"})
    assert points(local, "League") == {"Al": 4, "Bo": 1}
    local.edit_competition("League", {"start": "2024-06-10", "end": ""})
    assert points(local, "League") == {"Al": 1, "Bo": 1}
    assert [one.code for one in local.competition("League").warnings] == ["events-outside"]
    local.include_events("League", "e1")
    assert points(local, "League") == {"Al": 4, "Bo": 1}


def test_a_new_season_does_not_join_an_event_that_was_put_into_the_last(local):
    add_seasons(local)
    local.import_files(write("old.csv", SPRING.replace("-06-", "-07-")))
    local.include_events("Old", "e1")
    local.import_files(write("new.csv", SPRING.split()[0] + "\n" + AUTUMN.split()[0]))
    assert [one.events for one in local.competitions()] == [["e1"], ["e2"]]


def test_a_bonus_given_after_the_end_is_in_the_final_table(local):
    add_seasons(local)
    local.adjust_points("Old", "Al", 2, reason="painted team")
    assert local.competition_table("Old", as_of="2024-06-30")[0].points == 2
    assert local.competition_table("Old", as_of="2024-06-29")[0].points == 0


def test_a_numbered_stage_in_a_round_column_is_no_round(local):
    games = """
        date,event,round,player1,player2,result
        2024-03-01,Cup,Semifinale 1,Al,Bo,1-0
        2024-03-01,Cup,Semifinale 2,Cy,Di,1-0
        2024-03-08,Cup,Finale,Cy,Al,1-0
        """
    local.add_competition("Cup", {"kind": "cup"}, system="tbn")
    local.import_files(write("cup.csv", games))
    ranks = {row.name: row.rank for row in local.competition_table("Cup")}
    assert ranks == {"Cy": 1, "Al": 2, "Bo": 3, "Di": 3}
