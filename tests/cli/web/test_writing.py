"""The preview and confirmation that every write goes through, and each of the officer's forms."""

import io
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from python_calamine import CalamineWorkbook

from ledger import Ledger
from tests.cli.web.support import Browser, application
from tests.support import listed

GAME = {
    "player1": "Jana Veselá",
    "player2": "Luděk Šafránek",
    "result": "1-0",
    "date": "2024-07-01",
}


def games_on(club, day):
    return [game for game in club.ledger.games(pool="5elo") if game.date == day]


def test_a_preview_shows_who_would_move_and_stores_nothing(club):
    position = club.ledger.position()
    preview = club.officer.open("/officer/records/g4").submit(result="0-1")
    expected = club.ledger.correct("g4", {"result": "0-1"}, reason="x", dry_run=True).changes
    assert expected
    for one in expected:
        assert f"{one.name} {one.before} {one.after} {one.change:+}" in preview.text
    assert club.ledger.position() == position


def test_a_correction_needs_its_reason_and_is_by_whoever_signed_in(club):
    preview = club.officer.open("/officer/records/g4").submit(result="0-1")
    refused = preview.confirm()
    assert (refused.status, list(refused.errors)) == (422, ["reason"])
    after = refused.confirm(reason="misread", by="Somebody Else")
    last = club.ledger.log()[-1]
    assert (last.type, last.by, last.reason) == ("correct", "Eva", "misread")
    assert f"/officer/decisions/{last.id}/revert" in after.links


def test_a_moved_ledger_gives_a_new_preview(club):
    preview = club.officer.open("/officer/results").submit(GAME)
    club.ledger.void("g4", reason="meanwhile, at the terminal")
    again = preview.confirm()
    assert (again.status, games_on(club, GAME["date"])) == (409, [])
    again.confirm()
    assert len(games_on(club, GAME["date"])) == 1


def test_only_what_was_previewed_is_stored(club):
    changed = club.officer.open("/officer/results").submit(GAME).confirm(result="0-1")
    assert games_on(club, GAME["date"]) == []
    changed.confirm()
    assert [game.score2 for game in games_on(club, GAME["date"])] == [1]


def test_a_form_sent_twice_stores_once_on_any_worker(club):
    preview = club.officer.open("/officer/results").submit(GAME)
    with ThreadPoolExecutor() as threads:
        both = list(threads.map(lambda _: preview.confirm(), range(2)))
    assert [page.status for page in both] == [200, 200]
    preview.browser = Browser(application(club.db), club.sessions["officer"])
    assert preview.confirm().status == 409
    assert len(games_on(club, GAME["date"])) == 1


def test_a_form_does_not_undo_what_another_corrected_meanwhile(club):
    form = club.officer.open("/officer/records/g4")
    club.ledger.correct("g4", {"result": "0-1"}, reason="first")
    form.store(time="19:30")
    game = club.ledger.show_record("g4").record
    assert (game.score2, game.time) == (1, "19:30:00")


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("player1", "Jana Vesselá"),
        ("player2", "Ludek Safranekk"),
        ("player2", ""),
        ("result", "3-0"),
        ("date", "31.4.2024"),
        ("date", "2999-01-01"),
        ("round", "last"),
        ("minutes2", "many"),
    ],
)
def test_a_bad_value_comes_back_beside_its_field_with_the_rest_kept(club, field, value):
    typed = GAME | {"event": "Friday <blitz>", field: value}
    page = club.officer.open("/officer/results").submit(typed)
    assert (page.status, list(page.errors)) == (422, [field])
    kept = {name: text for name, text in typed.items() if text != "3-0"}
    assert {name: page[name] for name in kept} == kept


def test_each_new_player_needs_a_tick_of_their_own(club):
    typed = GAME | {"player1": "Quido Nový", "player2": "Jana Vesselá", "new:Quido Nový": "yes"}
    page = club.officer.open("/officer/results").submit(typed)
    assert list(page.errors) == ["player2"]
    assert "Did you mean Jana Veselá?" in page.errors["player2"]
    page.store(player2="Jana Veselá")
    assert [game.player1 for game in games_on(club, GAME["date"])] == ["Quido Nový"]


def test_names_are_completed_without_accents_and_namesakes_told_apart(club):
    def completed(text):
        return [
            one["value"] for one in club.officer.client.get("/names", params={"q": text}).json()
        ]

    assert completed("safr lud") == ["Luděk Šafránek"]
    other = club.ledger.add_player("Luděk Šafránek", namesake=True).player
    assert f"Luděk Šafránek ({other})" in completed("safr")
    club.officer.open("/officer/results").store(GAME, player2=f"Luděk Šafránek ({other})")
    assert games_on(club, GAME["date"])[0].ledger_id2 == other


def test_a_competition_fills_in_its_defaults_and_stays_chosen(club):
    form = club.officer.open("/officer/results", pool="tbn", competition="Winter league")
    assert form["importance"] == "league"
    after = form.store(player1="Léa Mélèze", player2="Gaël Bruyère", score1="2", score2="1")
    game = club.ledger.games(pool="tbn")[-1]
    assert (game.event, game.columns["roster1"], game.score1) == ("Winter league", "Orc", 2)
    assert after.response.url.params["competition"] == "Winter league"
    assert "Léa Mélèze 2–1 Gaël Bruyère" in after.text


def test_an_elo_list_is_asked_for_results_as_it_has_had_them(club):
    club.ledger.add_pool("Squash", system="elo")
    form = club.officer.open("/officer/results", pool="Squash")
    assert "½-½" in form.text
    by_score = club.officer.open(next(link for link in form.links if "scores=yes" in link))
    by_score.store(player1="p1", player2="p2", score1="11", score2="7")
    assert "Score 1" in club.officer.open("/officer/results", pool="Squash").text


def test_a_record_is_shown_beside_its_original_row(club):
    original = club.ledger.show_record("g4").original
    assert original in club.officer.open("/officer/records/g4").text


def test_decisions_and_previews_name_people_and_games_in_words(club):
    club.ledger.void("g4", reason="not played")
    club.ledger.rename("p2", "Petr Velký")
    said = club.officer.open("/officer/decisions").text
    assert "Šárka Holubová 1–0 Jana Veselá" in said
    assert re.findall(r"\b[dgepq][0-9]+\b", said) == []
    merge = club.officer.open("/officer/players/p1/merge").submit(keep="léa mélèze")
    assert "The player to keep: Léa Mélèze" in merge.text


def player(ledger, name="Jana Veselá"):
    return ledger.players(name)[0]


def rule(ledger, key):
    return next(one.value for one in ledger.rules(pool="5elo") if one.key == key)


WRITES = {
    "void a game": ("records/g4/void", {}, lambda it: not it.show_record("g4").stands),
    "rename an event": ("records/e1", {"name": "Cup"}, lambda it: it.show("e1").name == "Cup"),
    "void an event": ("records/e1/void", {}, lambda it: "e1" not in [e.id for e in it.events()]),
    "rename": (
        "players/{jana}/rename",
        {"name": "Jana Nová"},
        lambda it: player(it).name == "Jana Nová",
    ),
    "alias": ("players/{jana}/alias", {"name": "JV"}, lambda it: "JV" in player(it).aliases),
    "details": (
        "players/{jana}",
        {"club": "Lhota", "ids": "fide:77", "initials": "yes"},
        lambda it: (
            [*vars(player(it)).values()][2:4] == [["fide:77"], "Lhota"] and player(it).initials
        ),
    ),
    "seed": (
        "players/{jana}/seed",
        {"rating": "2400", "date": "2024-08-01"},
        lambda it: it.history("Jana Veselá", as_of="2024-08-01")[-1].rating == 2400,
    ),
    "grant": (
        "players/{jana}/grant",
        {"points": "7", "kind": "district"},
        lambda it: it.explain("Jana Veselá", pool="nbf").columns["district_points"] == 7,
    ),
    "merge": (
        "players/{jana}/merge",
        {"keep": "Léa Mélèze"},
        lambda it: player(it).name == "Léa Mélèze",
    ),
    "split": (
        "players/{jana}/split",
        {"name": "Jana Druhá", "games": "e1"},
        lambda it: {g.event_id for g in it.games(player="Jana Druhá")} == {"e1"},
    ),
    "erase": ("players/{jana}/erase", {}, lambda it: "Jana Veselá" not in listed(it, pool="5elo")),
    "add a player": (
        "add-player",
        {"name": "Ida Lund", "rating": "1700", "pool": "5elo"},
        lambda it: listed(it, pool="5elo")["Ida Lund"] == 1700,
    ),
    "rule": ("rule?pool=5elo&key=k_match", {"value": "7"}, lambda it: rule(it, "k_match") == "7"),
    "a2": ("a2", {"date": "2024-07-01", "shift": "−5"}, lambda it: it.log()[-1].type == "a2"),
    "revert": ("decisions/{decision}/revert", {}, lambda it: it.log()[-1].type == "revert"),
    "publish": (
        "publish?pool=tbn",
        {"name": "May"},
        lambda it: it.publications()[-1].pool == "tbn",
    ),
    "second list": (
        "add-pool",
        {"name": "Glicko", "system": "glicko2", "games_of": "5elo"},
        lambda it: it.pools()[-1].games_of == "5elo",
    ),
    "pool's settings": (
        "pool-settings",
        {"active_months": "6"},
        lambda it: it.pool_settings(pool="5elo")["active_months"] == "6",
    ),
    "word": (
        "word?pool=tbn",
        {"word": "Verts", "roster": "Orc"},
        lambda it: it.words()[0].meaning == "Orc",
    ),
    "site": ("site", {"title": "ŠK Lhota"}, lambda it: "ŠK Lhota" in it.page("").text),
    "competition": (
        "add-competition",
        {"name": "Ladder", "points": "2-1-0"},
        lambda it: it.competition("Ladder").fields["points"] == "2-1-0",
    ),
    "edit it": (
        "competitions/c1",
        {"meetings": "2"},
        lambda it: it.competitions()[0].fields["meetings"] == "2",
    ),
    "enter it": (
        "competitions/c1/enter",
        {"player": "Inès Fougère"},
        lambda it: it.competitions()[0].entrants == 3,
    ),
    "penalty": (
        "competitions/c1/points",
        {"player": "Léa Mélèze", "points": "-2"},
        lambda it: it.competition_table("Winter league")[-1].points == -2,
    ),
    "awards sent": ("awards/sent", {}, lambda it: it.awards() == []),
    "reporting": (
        "reporting",
        {"counts": "accepted"},
        lambda it: it.reporting(pool="5elo").counts == "accepted",
    ),
    "follow a sheet": (
        "sources/add",
        {"name": "Cup", "place": "https://docs.google.com/spreadsheets/d/1xYzAbCdEfGh/edit"},
        lambda it: "Cup" in [one.name for one in it.sources() if one.kind],
    ),
    "stop following": (
        "sources/remove?name=Ladder",
        {},
        lambda it: not [s for s in it.sources() if s.kind],
    ),
}


@pytest.mark.parametrize("name", WRITES)
def test_each_form_does_what_it_says(club, name):
    path, typed, holds = WRITES[name]
    path = path.format(jana=club.ids["player"], decision=club.hostile.id)
    club.officer.open(f"/officer/{path}").store(typed)
    assert holds(club.ledger)


def test_a_bridge_board_is_corrected_from_its_evening(club):
    evening = club.ledger.show(club.ledger.events(pool="nbf")[-1].id)
    row = next(one for one in evening.records if "score" in one.fields)
    assert f"/officer/records/{row.id}" in club.officer.open(f"/events/{evening.id}.html").links
    club.officer.open(f"/officer/records/{row.id}").store(score="-800")
    assert club.ledger.show_record(row.id).record.fields["score"] == "-800"


def test_events_are_joined_and_a_merge_is_undone(club):
    one, two = (
        club.ledger.record(GAME["player1"], GAME["player2"], result, {"event": name}).event_id
        for name, result in (("Cup", "1-0"), ("Kup", "0-1"))
    )
    club.officer.open(f"/officer/records/{two}/join").store(event=one)
    assert club.ledger.show(one).games == 2
    lea = player(club.ledger, "Léa Mélèze").id
    club.ledger.merge(lea, club.ids["player"])
    club.officer.open(f"/officer/players/{lea}/unmerge").store()
    assert player(club.ledger, lea).name == "Léa Mélèze"


def test_a_list_is_given_as_on_a_day_and_as_known_then(club):
    first = club.ledger.log()[0].id
    club.ledger.void("e1", reason="never played")
    for asked in ({"as_of": "2024-03-31"}, {"known_at": first}, {}):
        expected = listed(club.ledger, pool="5elo", **asked)
        page = club.officer.open("/officer/lists", pool="5elo", **asked)
        assert f"Jana Veselá {expected['Jana Veselá']}" in page.text
        workbook = club.officer.client.get(next(link for link in page.links if "xlsx" in link))
        book = CalamineWorkbook.from_filelike(io.BytesIO(workbook.content))
        rows = book.get_sheet_by_index(0, load_merged_cells=False)
        assert {row[2]: row[3] or None for row in rows.to_python()[1:]} == expected
    assert list(club.officer.open("/officer/lists", as_of="soon").errors) == ["as_of"]


def test_the_backup_and_the_site_are_downloaded_whole(club, tmp_path):
    (copy := tmp_path / "copy.db").write_bytes(
        club.officer.client.get("/officer/backup.db").content
    )
    assert Ledger(copy).verify().hash == club.ledger.verify().hash
    site = zipfile.ZipFile(io.BytesIO(club.officer.client.get("/officer/site.zip").content))
    assert "Jana Veselá" in site.read(f"players/{club.ids['player']}.html").decode()


def test_pages_follow_what_the_terminal_writes(club):
    assert "Jana Nová" not in club.nobody.open("/pools/1.html").text
    club.ledger.rename(club.ids["player"], "Jana Nová")
    assert "Jana Nová" in club.nobody.open("/pools/1.html").text
