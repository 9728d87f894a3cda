"""A player can read a page without knowing the ledger's ids or fields."""

import re
from decimal import Decimal

import pytest

from tests.ledger.site.club import Page, chess, number, served
from tests.support import EXAMPLES, write

G31 = "2024-03-22 · round 1 · Tomáš Řezníček – Jana Veselá result 0-1 → ½-½"


def test_no_id_and_no_long_decimal_shows_outside_the_working(club, league):
    for path in [*club.site.rglob("*.html"), *league.site.rglob("*.html")]:
        text = re.sub(r"\(erased p\d+\)", "", Page(path).outside_working)
        if not path.name.endswith("-rules.html"):
            assert re.findall(r"\b[pdgreco]\d+\b|\d\.\d{3}", text) == [], path


@pytest.mark.parametrize("address", ["events/e2", "players/p1", "lists/d5", "log/index"])
def test_a_correction_names_its_day_round_and_players(club, address):
    assert G31 in club.page(f"{address}.html").text


def test_a_corrected_game_is_marked_in_the_crosstable_for_both_players(club):
    marked = re.findall(
        r'<td class="[^"]*corrected"><a[^>]*>(.*?)</a>', club.page("events/e2.html").source
    )
    assert marked == ["½", "½"]


def test_a_moved_event_has_no_result_marked(local):
    local.import_files(EXAMPLES / "chess/spring.csv", system="5elo")
    local.correct("e1", {"date": "2024-03-07"}, reason="a Thursday")
    page = served(local, "events/e1.html")
    assert "date 2024-03-08 → 2024-03-07" in page.text
    assert "marks a result" not in page.text


def test_a_corrected_board_names_the_pairs_and_is_marked(local):
    local.import_files(EXAMPLES / "bridge/evening.csv", system="nbf")
    first = next(one for one in local.show("e1").records if one.kind == "result")
    local.correct(first.id, {"score": "-650"}, reason="misread")
    page = served(local, "events/e1.html")
    pairs = "Åse Blåmyr & Kåre Havsøy – Gro Tjeldsand & Jørn Sildevåg"
    assert f"2024-11-04 · round 1 · board 1 · {pairs} score -620 → -650" in page.text
    assert re.search(r'corrected"><a[^>]*>-650<', page.source)


LATER = {
    "Correction": lambda ledger: ledger.correct("e2", {"date": "2024-04-05"}, reason="moved"),
    "Players merged": lambda ledger: ledger.merge("Ota Král", "Luděk Šafránek"),
    "Rating set": lambda ledger: ledger.seed("Petr Malý", 1650, date="2024-03-10"),
    "Rule change": lambda ledger: ledger.set_rules({"k_tournament": 20}, reason="vote"),
    "A2 correction": lambda ledger: ledger.a2("2024-03-25", shift=8),
    "Decision reverted": lambda ledger: ledger.revert("d2", reason="it was played"),
    "Game recorded": lambda ledger: ledger.record(
        "Petr Malý", "Eva Dvořáková", "1-0", {"date": "2024-03-30"}
    ),
}


@pytest.mark.parametrize("cause", LATER)
def test_each_difference_from_a_published_list_has_its_decision(local, cause):
    chess(local).void("g2", reason="a slip")
    local.seed("Zora Nová", 1500, new=True)
    published = local.publish("Easter", as_of="2024-03-31")
    if cause == "Players merged":
        later = local.merge("Zora Nová", "Petr Malý")
    else:
        later = LATER[cause](local)
    page = served(local, f"lists/{published.id}.html")
    rows = page.rows("Ranking")
    for row in rows:
        parts = re.findall(rf"([-+][0-9]+) {cause}[:,] ", row["Why"])
        assert sum(map(int, parts)) == (number(row["+/−"]) or 0)
    assert any(row["+/−"] or "Also listed" in row["Why"] for row in rows)
    assert later.id in page.ids or cause == "Players merged"
    assert "new release" not in page.text


def test_a_merged_person_stands_once_on_a_published_list(local):
    chess(local).seed("P. Malý", 1500, new=True)
    published = local.publish("Easter")
    local.merge("P. Malý", "Petr Malý")
    rows = served(local, f"lists/{published.id}.html").rows("Ranking")
    (petr,) = [row for row in rows if "Malý" in row["Name"]]
    assert petr["Why"].endswith("Also listed as P. Malý, with 1500")


def test_causes_that_cancel_out_or_round_to_nothing_are_left_out(local):
    local.import_files(EXAMPLES / "chess/spring.csv", system="elo")
    published = local.publish("Easter")
    local.revert(local.void("g1", reason="a slip").id, reason="it was played")
    assert "Nothing recorded since" in served(local, f"lists/{published.id}.html").text
    local.correct("g2", {"result": "½-½"}, reason="misread")
    page = served(local, f"lists/{published.id}.html")
    assert "Correction: Friday blitz" in page.text
    assert re.findall(r"voided|reverted|[-+]0\.00", page.text) == []
    for row in page.rows("Ranking"):
        assert number(row["Rating"]) + (number(row["+/−"]) or 0) == number(row["Revised"])
        assert bool(row["Why"]) >= bool(row["+/−"])


def test_a_late_grant_shows_who_would_now_be_on_the_list(local):
    local.import_files(EXAMPLES / "bridge/autumn.csv", system="nbf")
    published = local.publish("Autumn")
    local.grant("Nora Ny", 50, kind="club", date="2024-09-01", new=True)
    text = served(local, f"lists/{published.id}.html").text
    assert "Would now be on the list Nora Ny +0.50 Points granted" in text


def test_a_difference_that_no_decision_made_is_put_down_to_the_release(local, monkeypatch):
    from projections.tbn import system

    local.import_files(EXAMPLES / "bloodbowl/league.csv")
    published, exchange = local.publish("Spring"), system.exchange
    monkeypatch.setattr(system.Tbn, "version", system.Tbn.version + 1)
    monkeypatch.setattr(system, "exchange", lambda *given: (exchange(*given)[0], 10**6))
    row = served(local, f"lists/{published.id}.html").rows("Ranking")[0]
    assert row["Why"].endswith(" Rated again by a new release of the program")
    assert abs(number(row["Why"].split()[0]) - number(row["+/−"])) <= Decimal("0.01")


def test_before_and_after_add_up_with_what_was_played_elsewhere(local):
    games = """
        date,event,round,coach1,coach2,result
        2024-03-01,League,1,Ana,Ben,2-0
        2024-03-09,Cup,1,Ana,Cid,0-1
        2024-03-15,League,2,Ana,Ben,1-1
    """
    local.import_files(write("games.csv", games), system="tbn")
    rows = served(local, "events/e1.html").rows("Changes and awards")
    assert [bool(row["Elsewhere"]) for row in rows] == [True, False]
    for row in rows:
        total = sum(number(row[key]) or 0 for key in ("Before", "+/−", "Elsewhere"))
        assert abs(total - number(row["After"])) <= Decimal("0.01")
    assert "Elsewhere" not in served(local, "events/e2.html").text


def test_the_log_gives_the_amount_of_an_a2_that_the_rules_worked_out(local):
    chess(local).set_rules({"a2_threshold": 15}, reason="vote")
    (shift,) = {one.change for one in local.a2("2024-06-01").changes}
    assert f"2024-06-01 · every rating {shift:+}" in served(local, "log/index.html").text


def test_the_figure_beside_a_rating_says_since_when(club):
    (row,) = [row for row in club.ledger.ranking(pool="5elo") if row.id == "p4"]
    assert (
        f"{row.rating_change:+} since the list <i>Easter</i>" in club.page("players/p4.html").text
    )


def test_an_evening_s_ranking_has_its_master_points(club):
    first, _, third, *_ = club.page("events/e13.html").rows("Ranking, NS")
    assert (first["Club points"], first["Master points"]) == ("10", "0.10")
    assert (third["Club points"], third["Master points"]) == ("", "")
    text = club.page("players/p17.html").text
    assert "Master points 3.67" in text
    assert "Rating " not in text


def test_a_bridge_player_has_a_scorecard_for_the_evening(club):
    html = club.page("players/p17.html").source
    card = html[html.index('id="e13"') :].partition("</table>")[0].partition("<tbody>")[2]
    assert card.count("<tr>") >= 20
    first = Page("".join(card.split("<tr")[1:3]).partition(">")[2].replace("<td", " <td")).text
    assert re.search(r"N-S · Gro Tjeldsand, Jørn Sildevåg.* 1 .*-620", first)


def test_a_player_s_record_by_colour_with_peak_best_win_and_worst_loss(local):
    players = write("players.csv", "name,rating\nAl,1500\nBo,1700\nCy,1600\nDi,1300\nEd,1400\n")
    games = """
        date,event,white,black,result
        2024-03-01,March,Al,Bo,1-0
        2024-03-01,March,Cy,Al,0-1
        2024-04-01,April,Al,Di,0-1
        2024-04-01,April,Ed,Al,1-0
        2024-04-01,April,Al,Cy,½-½
    """
    local.import_files(players, write("games.csv", games), system="5elo")
    text, peak = served(local, "players/p1.html").text, local.history("Al")[1].rating
    assert "In all 5 2 1 2 White 3 1 1 1 Black 2 1 0 1" in text
    assert f"Peak {peak} 2024-03-01 Best win Bo (1700) 1-0 · 2024-03-01" in text
    assert "Worst loss Di (1300) 0-1 · 2024-04-01" in text


def test_a_crosstable_without_colours_gives_no_record_by_colour(local):
    local.import_files(EXAMPLES / "formats/round-robin.txt", system="5elo")
    text = served(local, "players/p1.html").text
    assert "In all" in text
    assert "White" not in text


def test_a_coach_s_record_by_roster(league):
    assert "In all 3 2 0 1 Orc 2 2 0 0 Dwarf 1 0 0 1" in league.page("players/p11.html").text


def test_a_game_that_is_set_aside_is_shown_so_and_not_rated(local):
    for _ in range(2):
        local.record("Ana", "Ben", "2-0", {"date": "2024-03-01"}, system="tbn", new=True)
    event = f"events/{local.games()[1].event_id}.html"
    assert "Some results are set aside" in served(local, "index.html").text
    assert f"../{event}#set-aside" in served(local, "pools/1-events.html").source
    assert "decided on them. 2024-03-01 · Ana – Ben · 2-0" in served(local, event).text
    player = served(local, "players/p1.html").text
    assert re.search(r"2-0 against Ben set aside ?0.00", player)
    assert "In all 1 1 0 0" in player


@pytest.mark.parametrize("system", ["elo", "glicko2", "fide"])
def test_chess_has_its_crosstable_in_every_system(local, system):
    local.import_files(EXAMPLES / "formats/round-robin.txt", system="5elo")
    local.import_files(EXAMPLES / "formats/round-robin.txt", system=system)
    first, second = (served(local, f"events/e{n}.html").rows("Crosstable") for n in (1, 2))
    assert first == second
    assert second[0]["Place"] == "1"


def test_other_scores_get_standings_and_no_crosstable(local):
    local.record("Ana", "Ben", "21-17", {"event": "Open"}, system="elo", new=True)
    assert served(local, "events/e1.html").rows("Standings")[0]["Won"] == "1"


@pytest.mark.parametrize("system", ["glicko2", "fide"])
def test_games_that_are_rated_together_are_counted_in_their_step(local, system):
    local.import_files(EXAMPLES / "formats/summer.trf", system=system)
    best = served(local, "events/e1.html").rows("Crosstable")[0]["Player"]
    text = served(local, f"players/{local.players(best)[0].id}.html").text
    games = int(re.search(r"In all (\d+) .* White", text)[1])
    tallies = re.findall(r"(\d+) W · (\d+) D · (\d+) L", text)
    assert len(tallies) == 1
    assert sum(map(int, tallies[0])) + len(re.findall(r"[10½]-[10½] against", text)) == games
    assert "Best win" in text


@pytest.mark.parametrize(("system", "name"), [("tbn", "Dwarf"), ("naf", "Dwarves")])
def test_a_roster_has_one_row_however_it_was_spelt(local, system, name):
    for day, roster in enumerate(("Dwarves", "dwarf"), 1):
        fields = {"date": f"2024-03-0{day}", "roster1": roster, "roster2": "Orc"}
        local.record("Ana", "Ben", "1-0", fields, system=system, new=True)
    assert f"In all 2 2 0 0 {name} 2 2 0 0" in served(local, "players/p1.html").text


def test_the_log_gives_the_amount_of_a_penalty(league):
    assert "Théo Genêt Ligue des Marais · Points: -2" in league.page("log/index.html").text
