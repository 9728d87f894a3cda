"""Hosts, sign-in, limits, and what the public may learn."""

import json
import sqlite3
from contextlib import closing
from decimal import Decimal

import pytest

from cli.web import limits
from ledger import Ledger
from tests.cli.web.support import NOTE, Browser, application
from tests.support import CommandLine


def api(club, path, who=None, **sent):
    headers = {"Authorization": f"Bearer {club.tokens.get(who, who)}"} if who else {}
    return club.nobody.client.request(
        "POST" if sent else "GET", f"/api/v1/{path}", headers=headers, **sent
    )


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("127.0.0.1:8000", 200),
        ("localhost:8000", 200),
        ("[::1]:8000", 200),
        ("Ratings.Example.org", 200),
        ("elsewhere.invalid", 400),
        ("ratings.example.org.elsewhere.invalid", 400),
        ("elsewhere.invalid@localhost", 400),
        ("localhost/elsewhere", 400),
        ("", 400),
    ],
)
def test_it_answers_only_to_its_own_names(club, host, status):
    browser = Browser(application(club.db, public_url="https://ratings.example.org"))
    assert browser.client.get("/app.css", headers={"Host": host}).status_code == status


def test_a_link_works_once_and_not_by_being_looked_at(club):
    link = club.ledger.add_access("Ota", role="officer").link
    page = club.nobody.open(link)
    assert page.response.headers["referrer-policy"] == "strict-origin"  # no log is told the link
    assert club.nobody.open("/officer").status == 401
    assert page.submit().path == "/officer"
    again = Browser(club.app).sign_in(link)
    assert again.status == 401
    assert "used already" in again.text
    assert "used already" in Browser(club.app).open(link).text
    assert club.nobody.open(link).path == "/officer"  # its owner comes back by it


def test_a_script_may_send_null_for_what_it_leaves_out(club):
    game = {"player1": "Jana Veselá", "player2": "Petr Malý", "result": "1-0", "pool": "5elo"}
    assert api(club, "record", "officer", json=game | {"fields": None}).status_code == 200


@pytest.mark.parametrize("url", ["http://127.0.0.1:8000", "https://ratings.example.org"])
def test_the_cookie_is_kept_from_scripts_other_sites_and_plain_http(club, url):
    browser = Browser(application(club.db, public_url=url), url=url)
    page = browser.sign_in(club.ledger.add_access("Ota", role="officer").link)
    flags = page.response.history[0].headers["set-cookie"].lower().split("; ")
    assert {"httponly", "samesite=lax"} <= set(flags)
    assert ("secure" in flags) == url.startswith("https")
    assert page.status == 200


def test_revoking_ends_sessions_and_tokens_at_once(club):
    assert (club.player.open("/me").status, api(club, "reports", "player").status_code) == (
        200,
        200,
    )
    club.officer.open("/officer/access/revoke", name=club.ids["player"]).store()
    assert (club.player.open("/me").status, api(club, "reports", "player").status_code) == (
        401,
        401,
    )


def test_signing_out_ends_the_session_itself(club):
    token = club.officer.open("/officer/results")["token"]
    club.officer.client.post("/sign-out", data={"token": token})
    assert Browser(club.app, club.sessions["officer"]).open("/officer").status == 401


def test_failed_sign_ins_are_limited_and_lock_nobody_out(club):
    tried = [club.nobody.open(f"/sign-in/{n}").status for n in range(limits.FAILED_SIGN_INS + 1)]
    assert tried == [401] * limits.FAILED_SIGN_INS + [429]
    assert api(club, "reports", "a-wrong-token").status_code == 429
    assert club.player.open("/me").status == 200
    assert api(club, "reports", "officer").status_code == 200


def test_a_rate_is_counted_over_a_minute(monkeypatch):
    rate = limits.RateLimit(2)
    for now in (0, 30):
        monkeypatch.setattr(limits.time, "monotonic", lambda now=now: now)
        rate.count("a")
    assert (rate.is_reached("a"), rate.is_reached("b")) == (True, False)
    monkeypatch.setattr(limits.time, "monotonic", lambda: 61)
    assert not rate.is_reached("a")


def test_a_players_forms_are_limited(club, monkeypatch):
    monkeypatch.setattr(limits, "PLAYER_FORMS", 2)
    form = Browser(application(club.db), club.sessions["player"]).open("/me/report")
    assert [form.submit().status for _ in range(3)] == [422, 422, 429]


def test_a_body_is_refused_over_its_limit_whatever_length_it_states(club, monkeypatch):
    assert club.player.open("/me/report").submit(note="x" * limits.FORM_SIZE).status == 413
    unstated = iter([b"x" * limits.FORM_SIZE, b"x"])
    assert api(club, "record", "officer", content=unstated).status_code == 413
    monkeypatch.setattr(limits, "UPLOAD_SIZE", 1_000_000)
    refused = club.officer.open("/officer/import").submit(files=[("a.csv", b"x" * 1_000_000)])
    assert (refused.status, "limit of 1 MB" in refused.text) == (413, True)


def test_only_an_import_takes_files(club):
    assert club.player.open("/me/report").submit(files=[("a.csv", b"x")]).status == 400


def test_a_long_note_comes_back_in_its_field(club):
    page = club.player.open("/me/reports/q3/contest").submit(note="x" * 1001)
    assert (list(page.errors), page["note"]) == (["note"], "x" * 1001)


def test_no_request_chooses_a_path(club, tmp_path):
    (secret := tmp_path / "secret.csv").write_text(
        "date,white,black,result\n2024-01-05,A B,C D,1-0\n"
    )
    for path in (
        "/assets/..%2Fwords.py",
        "/assets/%2E%2E",
        "/players/..%5Cbuild.py",
        "/assets/%00",
    ):
        assert club.nobody.open(path).status == 404
    form = club.officer.open("/officer/import")
    assert "Choose the files first" in form.submit({"files": str(secret)}).text
    assert form.submit(files=[(str(secret), b"")]).status == 422
    for place in (str(secret), secret.as_uri(), "https://docs.google.com.elsewhere.invalid/a.csv"):
        refused = club.officer.open("/officer/sources/add").submit(name="Mine", place=place)
        assert list(refused.errors) == ["place"]


def test_the_json_is_the_command_lines(club):
    ratings, player = CommandLine("--db", club.db), club.ids["other"]
    for path, command in [
        ("list?pool=5elo", "list --pool 5elo"),
        (f"explain/{player}", f"explain {player}"),
    ]:
        assert json.loads(api(club, path).text, parse_float=Decimal) == ratings.json(command)


def test_a_script_records_as_whoever_holds_the_token(club):
    token = club.ledger.add_access("Ota", role="officer").token
    game = {"player1": "Jana Veselá", "player2": club.ids["other"], "result": "1-0"}
    done = api(club, "record", token, json=game | {"fields": {"round": 2}, "pool": "5elo"}).json()
    assert club.ledger.show_record(done["game"]).by == "Ota"
    typo = api(club, "record", token, json=game | {"player1": "Jana Vesela x"})
    assert (typo.status_code, typo.json()["code"]) == (400, "no-such-player")
    forged = api(club, "record", token, json=game | {"by": "Eva"})
    assert (forged.status_code, forged.json()["field"]) == (400, "by")
    assert api(club, "record", token, content=b"{").status_code == 400


def test_what_a_player_wrote_is_for_them_and_the_officers(club):
    explain = f"explain/{club.ids['player']}"
    seen = {who: NOTE in api(club, "reports", who).text for who in club.tokens}
    assert seen == {"officer": True, "player": True, "opponent": False, "other": False}
    assert [
        who for who in (None, "opponent", "other") if NOTE in api(club, explain, who).text
    ] == []
    assert NOTE not in club.opponent.open("/me").text
    club.ledger.erase(club.ids["player"])
    assert NOTE not in club.officer.open("/officer/reports").text


def test_someone_shown_by_initials_is_named_only_to_officers(club):
    jana = club.ids["player"]
    club.ledger.edit_player(jana, initials=True)
    club.ledger.report(jana, club.ids["opponent"], "½-½", {"date": "2024-06-08"}, pool="5elo")
    answers = [
        *(
            api(club, path).text
            for path in ("list?pool=5elo", f"explain/{jana}", "explain/Jana Ves")
        ),
        api(club, f"explain/{club.ids['opponent']}").text,
        api(club, "reports", "opponent").text,
        club.opponent.open("/names", q="J").html,
        club.opponent.open("/me").html,
        club.opponent.open("/me/reports/q2/confirm").submit().html,
        club.opponent.open(f"/me/games/{club.game}/dispute").submit(note="no").html,
        club.opponent.open("/me/report").submit(player2="Jana Ves", result="1-0").html,
        club.opponent.open("/me/report").submit(player2=jana, result="1-0", date="2024-06-08").html,
    ]
    assert [number for number, text in enumerate(answers) if "Veselá" in text] == []
    assert api(club, "explain/Jana Veselá").status_code == 404
    assert "Jana Veselá" in api(club, "list?pool=5elo", "officer").text


def test_invitations_start_with_an_address_that_others_can_reach(club):
    app = application(club.db, host="0.0.0.0", network_url="http://192.0.2.7:8000")
    form = Browser(app, club.sessions["officer"]).open("/officer/access/player", player="p2")
    assert 'value="http://192.0.2.7:8000/sign-in/' in form.submit().confirm().html


def test_readers_do_not_wait_for_a_writer(club):
    with closing(sqlite3.connect(club.db)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert (club.nobody.open("/").status, club.officer.open("/officer").status) == (200, 200)


def test_the_public_is_not_told_where_the_ledger_is(tmp_path):
    (db := tmp_path / "private-name.db").write_text("not a ledger")
    browser = Browser(application(db))
    for path in ("/", "/api/v1/list"):
        response = browser.client.get(path)
        assert (response.status_code, "private-name" in response.text) == (503, False)


def test_a_server_without_a_ledger_makes_none_until_one_is_written(tmp_path):
    browser = Browser(application(db := tmp_path / "ratings.db"))
    assert "no ratings here yet" in browser.open("/").text
    assert (browser.client.get("/api/v1/list").json(), db.exists()) == ([], False)
    assert browser.sign_in("/sign-in/a-wrong-one").status == 401
    Ledger(db).record("Ida Lund", "Ola Berg", "1-0", system="elo", new=True)
    assert "Ida Lund" in browser.open("/").text
