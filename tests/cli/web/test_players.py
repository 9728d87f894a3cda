"""Inviting players, their reports and disputes, and the officer's rulings."""

from tests.cli.web.support import NOTE, Browser
from tests.support import listed


def report(club, who, against, result):
    form = getattr(club, who).open("/me/report", pool="5elo")
    return form.store(player2=club.ids[against], result=result, date="2024-07-01")


def test_an_invitation_is_shown_once_and_signs_the_player_in(club):
    preview = club.officer.open("/officer/access/player").submit(player="Léa Mélèze")
    assert "/sign-in/" not in preview.html
    shown = preview.confirm()
    assert ("<svg" in shown.html, shown.response.headers["cache-control"]) == (True, "no-store")
    assert "/sign-in/" not in preview.confirm().html
    link = shown.html.partition('id="link" value="')[2].partition('"')[0]
    own = Browser(club.app).sign_in(link)
    assert (own.path, "Léa Mélèze" in own.text) == ("/me", True)


def test_a_report_moves_nobody_until_the_opponent_confirms(club):
    before = listed(club.ledger, pool="5elo")
    assert "waits for" in report(club, "player", "other", "1-0").text
    assert listed(club.ledger, pool="5elo") == before
    confirm = next(link for link in club.other.open("/me").links if link.endswith("/confirm"))
    assert club.player.open(confirm).submit().status == 403
    assert "counted" in club.other.open(confirm).store().text
    assert listed(club.ledger, pool="5elo")["Jana Veselá"] > before["Jana Veselá"]


def test_two_reports_of_one_game_make_one_game(club):
    report(club, "player", "other", "1-0")
    report(club, "other", "player", "0-1")
    games = [game for game in club.ledger.games(pool="5elo") if game.date == "2024-07-01"]
    assert [(game.player1, game.score1) for game in games] == [("Jana Veselá", 1)]


def test_a_contested_report_is_settled_by_the_officer(club):
    links = club.opponent.open("/me/reports/q2/contest").store(note="it was a draw").links
    assert [link for link in links if "/q2/" in link] == ["/me/reports/q2/confirm"]
    assert "it was a draw" in club.officer.open("/officer/reports").text
    assert "it was a draw" not in club.player.open("/me").text
    club.officer.open("/officer/reports/q2/accept").store(result="½-½")
    game = club.ledger.reports(closed=True)[1].game
    assert club.ledger.show_record(game).record.score1 == 0.5


def test_a_player_sees_what_came_of_a_dispute(club):
    assert NOTE in club.officer.open("/officer/reports").text
    club.officer.open("/officer/reports/q1/decline").store(reason="the sheet is signed")
    assert "declined" in club.player.open("/me").text
    assert "the sheet is signed" in club.player.open("/me").text
    dispute = f"/me/games/{club.game}/dispute"
    assert dispute in club.player.open(f"/events/{club.event}.html").links
    assert dispute not in club.other.open(f"/events/{club.event}.html").links
    club.player.open(dispute).store(note="we never played")
    club.officer.open("/officer/reports/q4/accept").store(void="yes")
    assert "put right" in club.player.open("/me").text
    assert not club.ledger.show_record(club.game).stands


def test_an_invited_newcomer_can_be_an_opponent_and_nobody_else_without_results(club):
    for name in ("Nina Nová", "Nora Nová"):
        club.ledger.add_player(name)
    club.ledger.add_access("Nina Nová", role="player")
    found = club.player.client.get("/names", params={"q": "nova n"}).json()
    assert [one["value"] for one in found if "Nová" in one["value"]] == ["Nina Nová"]
    after = club.player.open("/me/report").store(player2="nina nova", result="1-0")
    assert "waits for Nina Nová" in after.text


def test_a_bridge_player_disputes_their_own_entry_from_the_evening(club):
    browser = Browser(club.app)
    browser.sign_in(club.ledger.add_access("Åse Blåmyr", role="player").link)
    evening = club.ledger.events(pool="nbf")[-1].id
    (link,) = {one for one in browser.open(f"/events/{evening}.html").links if "dispute" in one}
    assert club.player.open(link).status == 403
    browser.open(link).store(note="I sat out")
    assert "Åse Blåmyr – Kåre Havsøy" in club.officer.open("/officer/reports").text


def test_a_report_is_withdrawn_and_a_script_can_rule(club):
    club.player.open("/me/reports/q2/withdraw").store()
    headers = {"Authorization": f"Bearer {club.tokens['officer']}"}
    club.nobody.client.post("/api/v1/reports/q1/decline", json={"reason": "no"}, headers=headers)
    club.nobody.client.post("/api/v1/reports/q3/accept", headers=headers)
    statuses = [one.status for one in club.ledger.reports(closed=True)]
    assert statuses == ["declined", "withdrawn", "counted"]
