"""The officer's and the players' work in Chromium, against `ratings serve` and a real ledger."""

import re
import shutil
import sys
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from ledger import Ledger
from tests.chromium import chromium
from tests.cli.web.support import HOSTILE, server
from tests.cli.web.test_routes import addresses
from tests.support import listed

DESK = {"viewport": {"width": 1200, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SHEET = """date,white,black,result,table
2024-01-05,Ingeborg Lundqvist,Ola Berg,1-0,1
2024-01-12,Ingeborg Lundqvist,Per Moe,1-0,2
2024-01-19,Ingeborg Lundkvist,Ola Berg,0-1,3
"""
DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "winter.csv"));
  dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def club(club_file, tmp_path_factory):
    """One server for this module, so each test keeps to games of its own."""
    original, facts = club_file
    db = shutil.copy(original, tmp_path_factory.mktemp("browsed"))
    with server(db) as process:
        yield SimpleNamespace(url=process.url, ledger=Ledger(db, by="Ota"), **vars(facts))


@pytest.fixture
def device(browser):
    """Opens a browser. The test fails on a script's error, a dialog, or a broken policy."""
    faults = []

    def open_page(url, session=None, **options):
        context = stack.enter_context(browser.new_context(base_url=url, **DESK | options))
        if session:
            name = f"ratings-{urlsplit(url).port}"
            context.add_cookies([{"name": name, "value": session, "url": url}])
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("console", lambda said: "status of 4" in said.text or faults.append(said.text))
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        return page

    with ExitStack() as stack:
        yield open_page
    assert faults == []


@pytest.fixture
def officer(device, club):
    return device(club.url, club.sessions["officer"])


def press(page, name):
    page.locator("main :is(a, button):visible").get_by_text(name, exact=True).first.click()


def store(page, name):
    """Confirm the preview, and wait for the page that follows."""
    page.locator("[name=confirm]", has_text=name).click()
    page.wait_for_selector(".stored")


def pick(page, label, typed):
    page.get_by_role("combobox", name=label).fill(typed)
    page.get_by_role("listbox").get_by_role("option").first.click()


def test_an_empty_folder_leads_to_a_first_list(device, tmp_path):
    db, tell = tmp_path / "ratings.db", f'"{sys.executable}" -c "import sys; print(sys.argv[1])" %s'
    with server(db, opener=tell) as process:
        page = device(process.url)
        page.goto(process.stdout.readline())
        page.get_by_label("Elo, game by game").check()
        page.evaluate(DROP, SHEET)
        page.get_by_label("table", exact=True).select_option("round")
        press(page, "Accept every repair")
        assert page.locator("[name=confirm]").is_hidden()
        press(page, "Preview again")
        page.wait_for_selector(".writing:not(.changed)")
        assert Ledger(db).pools() == []
        store(page, "Store")
        assert "Ingeborg Lundqvist" in page.inner_text(".listing")
    assert len(Ledger(db).players()) == 3
    assert [game.round for game in Ledger(db).games()] == [1, 2, 3]


def test_a_folder_is_imported_with_its_other_files(officer, club, tmp_path):
    (tmp_path / "2023").mkdir()
    (tmp_path / "2023/cup.csv").write_text("date,white,black,result\n2023-05-05,Ida Li,Bo Ek,1-0\n")
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8\xff\0")
    officer.goto("/officer/import")
    officer.get_by_label("Rating list").select_option("5elo")
    officer.get_by_label("Choose a folder").set_input_files(tmp_path)
    store(officer, "Store")
    assert club.ledger.games(player="Ida Li")[0].source == "2023/cup.csv:2"


def test_a_backup_shows_that_it_is_being_made(officer, club, tmp_path):
    officer.goto("/officer/lists")
    with officer.expect_download() as download:
        officer.get_by_role("link", name="Backup").click()
        officer.wait_for_selector(".working:not([hidden])")
    download.value.save_as(copy := tmp_path / download.value.suggested_filename)
    assert copy.name.endswith("-backup.db")
    assert Ledger(copy).ranking(pool="5elo") == club.ledger.ranking(pool="5elo")
    assert officer.locator(".working").is_hidden()


def test_a_club_night_is_entered_by_keyboard_alone(officer, club):
    officer.goto("/officer/results?date=2024-07-01")
    for one, two, key in (("safr", "vesela", "="), ("holub", "maly", "0")):
        for typed, following in ((one, "player2"), (two, "result")):
            officer.keyboard.type(typed)
            officer.keyboard.press("Enter")
            officer.wait_for_selector(f"[name={following}]:focus", state="attached")
        officer.keyboard.press(key)
        officer.keyboard.press("Enter")
        officer.wait_for_selector("[name=confirm]:focus")
        assert "Who would move" in officer.text_content(".preview")
        with officer.expect_navigation():
            officer.keyboard.press("Enter")
    games = [game for game in club.ledger.games(pool="5elo") if game.date == "2024-07-01"]
    assert [(game.player1, game.player2, game.score2) for game in games] == [
        ("Luděk Šafránek", "Jana Veselá", 0.5),
        ("Šárka Holubová", "Petr Malý", 1),
    ]


def test_a_typo_comes_back_in_its_field_and_makes_no_player(officer, club):
    position = club.ledger.position()
    officer.goto("/officer/results?player1=Jana Vesselá&player2=Petr Malý&result=1-0")
    press(officer, "Preview")
    officer.wait_for_selector("[name=player1][aria-invalid]:focus")
    assert "Jana Veselá" in officer.inner_text(".error")
    assert officer.input_value("[name=player2]") == "Petr Malý"
    assert club.ledger.position() == position


def test_a_league_game_is_entered_on_a_phone_with_its_rosters_filled_in(device, club):
    phone = device(club.url, club.sessions["officer"], **PHONE)
    phone.goto("/officer/results?pool=tbn")
    press(phone, "Winter league")
    pick(phone, "Player 1", "lea")
    pick(phone, "Player 2", "gael")
    assert [phone.input_value(f"[name=roster{side}]") for side in (1, 2)] == ["Orc", "Dwarf"]
    for score in "21":
        phone.keyboard.type(score)
        phone.keyboard.press("Enter")
    store(phone, "Store")
    game = club.ledger.games(pool="tbn")[-1]
    assert (game.event, game.score1, game.score2) == ("Winter league", 2, 1)


def test_a_game_is_corrected_from_its_event_while_the_terminal_writes(officer, club):
    game = next(one for one in club.ledger.games(event="e2") if one.score1 == 1)
    officer.goto("/events/e2.html")
    officer.locator(f"a[href='/officer/records/{game.id}']").first.click()
    officer.get_by_label("0-1").check()
    press(officer, "Preview")
    officer.get_by_label("Reason").fill("read upside down")
    club.ledger.add_player("Quido Nový")
    officer.keyboard.press("Enter")
    officer.get_by_text("Something has changed since").wait_for()
    assert club.ledger.show_record(game.id).record.score1 == 1
    store(officer, "Store the correction")
    assert (club.ledger.log()[-1].by, club.ledger.log()[-1].reason) == ("Eva", "read upside down")
    assert club.ledger.show_record(game.id).record.score1 == 0
    press(officer, "Undo")
    officer.get_by_label("Reason").fill("it was right")
    store(officer, "Revert")
    assert club.ledger.show_record(game.id).record.score1 == 1


def invited_phone(officer, device, club, name):
    officer.goto(f"/players/{club.ledger.players(name)[0].id}.html")
    press(officer, "Invite")
    officer.get_by_role("button", name="Make the link").click()
    phone = device(club.url, **PHONE)
    phone.goto(officer.input_value("#link"))
    press(phone, "Sign in")
    phone.wait_for_url("/me")
    return phone


def test_players_report_confirm_and_dispute_and_see_the_ruling(officer, device, club):
    eva, vera = (invited_phone(officer, device, club, n) for n in ("Eva Dvořáková", "Věra Žáková"))
    before = listed(club.ledger, pool="5elo")
    press(eva, "Report a result")
    pick(eva, "Opponent", "zako")
    eva.get_by_label("I lost").check()
    press(eva, "Preview")
    store(eva, "Send")
    assert listed(club.ledger, pool="5elo") == before

    vera.reload()
    press(vera, "Confirm")
    store(vera, "Confirm the result")
    assert listed(club.ledger, pool="5elo")["Věra Žáková"] > before["Věra Žáková"]

    eva.reload()
    press(eva, "It is wrong")
    eva.get_by_label("What is wrong?").fill(HOSTILE)
    press(eva, "Preview")
    store(eva, "Send")

    officer.goto("/officer/reports")
    card = officer.locator(".report", has_text=HOSTILE)
    assert "Eva Dvořáková 0–1 Věra Žáková" in card.inner_text()
    card.get_by_text("Correct the game").click()
    officer.get_by_label("½-½").check()
    press(officer, "Preview")
    officer.get_by_label("Reason").fill("both agree on a draw")
    store(officer, "Correct the game")

    eva.reload()
    ruling = eva.locator(".report", has_text="both agree on a draw").inner_text()
    assert ("put right" in ruling, "½–½" in ruling) == (True, True)
    vera.reload()
    assert HOSTILE not in vera.inner_text("main")


def screens(club, who):
    """Return the address of each of the application's own pages for an officer or a player."""
    own = re.compile(r"/(officer|me)\b[^.]*\?.*")
    return [
        url
        for method, url, allowed in addresses(club)
        if method == "GET" and who in allowed and own.fullmatch(url)
    ]


@pytest.mark.parametrize("who", ["officer", "player"])
def test_every_screen_fits_a_phone_in_the_longest_language(device, club, who):
    phone, too_wide = device(club.url, club.sessions[who], locale="fr", **PHONE), []
    for url in screens(club, who):
        phone.goto(url)
        if phone.evaluate("document.documentElement.scrollWidth > 360"):
            too_wide.append(url)
    assert phone.get_attribute("html", "lang") == "fr"
    assert too_wide == []


def test_the_menu_covers_no_link_on_a_phone(device, club):
    phone = device(club.url, club.sessions["officer"], **PHONE)
    phone.goto("/officer")
    # The fewer the links, the sooner they would fit beside the title, where the menu is.
    phone.evaluate("document.querySelector('.masthead nav > a').remove()")
    phone.evaluate("document.querySelector('.brand').textContent = 'X'")
    menu, links = (
        phone.locator(one).first.bounding_box() for one in (".menu", ".masthead nav > a")
    )
    assert links["y"] > menu["y"] + menu["height"] / 2


def test_a_form_cannot_be_changed_while_its_answer_is_awaited(officer):
    waiting = []
    officer.goto("/officer/import")
    officer.route("**/officer/import", lambda request: waiting.append(request))
    officer.evaluate(DROP, SHEET)
    officer.wait_for_selector("form[aria-busy]")
    while not waiting:
        officer.wait_for_timeout(10)
    field = officer.locator("main input[type=radio]").first
    assert field.is_disabled()
    waiting.pop().continue_()
    officer.wait_for_selector("body:not(:has([aria-busy]))")
    assert field.is_enabled()


@pytest.mark.parametrize(("scheme", "size"), [("light", DESK), ("dark", PHONE)])
def test_each_kind_of_screen_is_accessible(device, club, scheme, size):
    from axe_playwright_python.sync_playwright import Axe

    axe, found = Axe(), []

    def check(page):
        page.wait_for_selector("body:not(:has([aria-busy]))")
        for one in axe.run(page).response["violations"]:
            found.append((page.url, one["id"], one["nodes"][0]["html"]))

    page = device(club.url, club.sessions["officer"], color_scheme=scheme, **size)
    for path in ("", "/reports", "/records/g4", "/lists", "/players/p1/erase"):
        page.goto(f"/officer{path}")
        check(page)
    page.goto("/officer/results?player2=Petr Malý&result=1-0")
    page.get_by_role("combobox", name="Player 1").fill("jana")
    page.get_by_role("listbox").wait_for()
    check(page)
    page.goto("/officer/import")
    page.get_by_label("Rating list").select_option("5elo")
    page.evaluate(DROP, SHEET)
    page.wait_for_selector(".preview")
    check(page)
    page = device(club.url, club.sessions["player"], color_scheme=scheme, **size)
    page.goto("/me")
    check(page)
    assert found == []
