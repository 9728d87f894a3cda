"""The screens show what counted, and a preview says what would come of it."""

import re

import pytest

from tests.cli.web.test_writing import GAME
from tests.support import EXAMPLES

BOARD = """\
date,event,board,ns,ew,contract,declarer,tricks,score,north,south,east,west
2024-12-02,Adventspar,1,1,2,1NT,N,7,90,Ada Mo,Bo Li,Cai Ek,Di Ås
2024-12-02,Adventspar,1,3,4,1NT,N,8,120,Eli Os,Fia Ur,Gry By,Hal Øy
""".encode()


def test_a_report_shows_the_result_that_counted(club):
    club.opponent.open("/me/reports/q2/contest").store(note="I won")
    club.officer.open("/officer/reports/q2/accept").store(result="0-1")
    pages = [one.open("/me") for one in (club.player, club.opponent)]
    for page in (*pages, club.officer.open("/officer/reports")):
        shown = r"2024-06-01 Jana Veselá 0–1 \S+ \S+ counted .*As reported · Result: 1-0"
        assert re.search(shown, page.text)


def test_a_dispute_of_a_voided_game_is_closed_as_put_right(club):
    club.ledger.void(club.game, reason="never played")
    assert "Close as put right" in club.officer.open("/officer/reports").text
    preview = club.officer.open("/officer/reports/q1/accept").submit()
    assert "changes nothing" not in preview.text
    preview.confirm(reason="it is gone")
    assert club.ledger.reports(closed=True)[0].status == "upheld"


def test_an_emptied_event_offers_nothing_to_do(club):
    club.ledger.void("e2", reason="never played")
    links = club.officer.open("/events/e2.html").links
    assert not [link for link in links if link.startswith("/officer/records")]


def test_a_second_a2_is_said_to_be_set_aside(club):
    club.ledger.a2("2024-05-03", shift=5, pool="5elo")
    preview = club.officer.open("/officer/a2").submit(date="2024-05-03", shift="5")
    assert "It would be set aside" in preview.text
    preview.confirm()
    log = club.nobody.open("/log/index.html").text
    assert (log.count("every rating +5"), log.count("every rating +5 set aside")) == (2, 1)
    [doubt] = (one for one in club.ledger.check() if one.set_aside)
    club.ledger.void(doubt.set_aside[0], reason="a slip")
    assert "every rating +5 voided" in club.nobody.open("/log/index.html").text


def test_a_double_is_in_no_clash_of_a_round(club):
    game = GAME | {"event": "Friday", "round": "1"}
    for _ in range(2):
        club.officer.open("/officer/results").store(game)
    preview = club.officer.open("/officer/results").submit(game, player2="Petr Malý")
    assert preview.text.count("also plays") == 1


def test_a_preview_tells_of_the_score_that_follows_the_tricks(club):
    done = club.ledger.import_files(("advent.csv", BOARD), pool="nbf")
    row = next(r for r in club.ledger.show(done.tournaments[0].id).records if "score" in r.fields)
    preview = club.officer.open(f"/officer/records/{row.id}").submit(tricks="9")
    assert "The score follows: 90 → 150." in preview.text


@pytest.mark.parametrize(
    ("pool", "key", "value"),
    [("nbf", "category.4", "E2"), ("tbn", "tier.Wood Elf", "3"), ("tbn", "importance.Gala", "2")],
)
def test_a_rule_that_is_not_listed_can_be_set(club, pool, key, value):
    assert club.officer.open("/officer/rule", pool=pool, key=key).submit(value=value).status == 200
    form = club.officer.open("/officer/rule", pool=pool)
    assert key.partition(".")[0] + "." in form.text
    assert "key" in form.submit(value=value).errors
    form.store(other=key, value=value)
    [rule] = (one for one in club.ledger.rules(pool=pool) if one.key == key)
    assert (rule.value, rule.history[0].from_) == (value, None)


def advice(page):
    return next(link for link in page.links if link.startswith("/officer/rule?"))


def test_a_finding_leads_to_the_form_that_does_what_it_advises(club):
    club.ledger.correct(club.ledger.events(pool="nbf")[-1].id, {"category": "4"}, reason="x")
    club.officer.open(advice(club.officer.open("/officer/findings"))).store()
    assert "category" not in {one.kind for one in club.ledger.check()}


def test_an_imports_advice_rates_its_past_games(newcomer, ledger):
    files = [("a.csv", b"date,white,black,result\n2024-01-05,Ida Li,Bo Ek,1-0\n")]
    preview = newcomer.open("/officer/import").submit(system="5elo", files=files)
    assert "Store its results" in newcomer.open(advice(preview)).text
    preview.confirm(files=files)
    newcomer.open(advice(preview)).store()
    assert [row.name for row in ledger.ranking() if row.rating] == ["Ida Li", "Bo Ek"]


def test_a_preview_names_its_new_events_and_advises_an_edition_from_its_day(club):
    files = [
        ("autumn.csv", (EXAMPLES / "bridge/autumn.csv").read_bytes().replace(b"2024", b"2023"))
    ]
    club.ledger.add_pool("Old", system="nbf")
    club.ledger.set_rules({"edition": "2015"}, pool="Old", reason="x")
    preview = club.officer.open("/officer/import").submit(pool="Old", files=files)
    assert "[new event]" not in preview.text
    form = club.officer.open(advice(preview))
    assert f"(edition={form['value']} from {form['from_date']})" in preview.text
    form.store()
    assert club.ledger.rules(pool="Old")[-1].history[-1].from_ == form["from_date"]


@pytest.mark.parametrize("text", ["x", "1.5", "-1"])
def test_a_bad_score_is_told_under_its_own_field(club, text):
    game = {"player1": "Léa Mélèze", "player2": "Gaël Bruyère", "score1": "1", "score2": text}
    errors = club.officer.open("/officer/results", pool="tbn").submit(game).errors
    assert errors == {"score2": f'"{text}" is no score: write a whole number, such as 2.'}


@pytest.mark.parametrize(("url", "typed"), [("/officer/results", GAME), ("/officer/a2", {})])
def test_a_future_date_is_told_plainly(club, url, typed):
    errors = club.officer.open(url).submit(typed, date="2099-01-01").errors
    assert errors == {"date": "This date is in the future."}


def test_stand_ins_sources_and_fields_are_in_the_visitors_language(club):
    for _ in range(2):
        club.ledger.record("Petr Malý", "Jana Veselá", "1-0", {"event": "Veselá cup"}, pool="5elo")
    event = club.ledger.games(pool="5elo")[-1].event_id
    club.ledger.erase("Jana Veselá")
    club.officer.client.headers["Accept-Language"] = "cs"
    for url in ("/officer/reports", f"/officer/records/{event}", f"/events/{event}.html"):
        html = club.officer.open(url).html
        assert ("(vymazáno " in html, "(erased " in html) == (True, False), url
    club.officer.open(f"/officer/records/{event}").store(date="2024-08-01")
    assert "(erased t" in club.ledger.form(event).title
    preview = club.officer.open("/officer/add-pool").submit(name="N", system="naf", games_of="tbn")
    assert preview.status == 200
    assert "team_rating" not in preview.text


def test_a_finding_cites_the_decision_that_a_game_was_typed_in(club):
    for opponent in ("Petr Malý", "Luděk Šafránek"):
        club.ledger.record("Jana Veselá", opponent, "1-0", {"event": "Cup", "round": 1})
    text = club.officer.open("/officer/findings").text
    assert "plays both" in text
    assert "command d" not in text


def test_an_empty_setting_keeps_everybody_on_the_list(club):
    form = club.officer.open("/officer/pool-settings")
    assert form["active_months"] == ""
    form.store(active_months="6")
    club.officer.open("/officer/pool-settings").store(active_months="")
    assert club.ledger.pool_settings(pool="5elo")["active_months"] == "none"


def test_marking_as_sent_tells_how_many_awards_and_of_which_days(club):
    rows = club.ledger.awards(pool="nbf", until="2024-10-01")
    days = sorted(row.date for row in rows)
    text = club.officer.open("/officer/awards/sent").submit(until="2024-10-01").text
    assert f"Awards {len(rows)} First day {days[0]} Last day {days[-1]}" in text


def test_accepting_every_repair_leaves_out_the_officers_own_choices(newcomer, ledger):
    rapid = b"date,event,white,black,result\n2024-01-05,Winter rapid,Ida Li,Bo Ek,1-0\n"
    ledger.import_files(("a.csv", rapid), system="5elo")
    assert [(one.kind, bool(one.repair)) for one in ledger.check()] == [("other-speed", True)]
    page = newcomer.open("/officer/findings")
    assert "Accept every repair" not in page.text
    assert "data-complete" not in page.html
    for _ in range(2):
        ledger.record("Ida Li", "Bo Ek", "0-1")
    page = newcomer.open("/officer/findings")
    assert (page.text.count("Accept every repair"), page.html.count("data-complete")) == (1, 1)
