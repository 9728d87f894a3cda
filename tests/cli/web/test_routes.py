"""Every route, as nobody, as a player, as another player and as an officer."""

import re
from pathlib import Path

import pytest

from tests.cli.web.support import HOSTILE, NOTE

ANYBODY = {"nobody", "player", "other", "officer"}
SIGNED_IN = {"player", "other", "officer"}
PLAYERS = {"player", "other"}
OWNER = {"player"}
OFFICER = {"officer"}

READ, SEND, FORM = ("GET",), ("POST",), ("GET", "POST")
EXPECTED = {
    "/": (READ, ANYBODY),
    "/index.html": (READ, ANYBODY),
    "/app.css": (READ, ANYBODY),
    "/app.js": (READ, ANYBODY),
    "/assets/{name}": (READ, ANYBODY, "site.css"),
    "/competitions/{name}": (READ, ANYBODY, "c1.html"),
    "/events/{name}": (READ, ANYBODY, "{event}.html"),
    "/lists/{name}": (READ, ANYBODY, "{published}.html"),
    "/log/{name}": (READ, ANYBODY, "index.html"),
    "/players/{name}": (READ, ANYBODY, "{player}.html"),
    "/pools/{name}": (READ, ANYBODY, "1.html"),
    "/sign-in/{code}": (FORM, ANYBODY, "{code}"),
    "/names": (READ, SIGNED_IN),
    "/api/openapi.json": (READ, ANYBODY),
    "/api/v1/list": (READ, ANYBODY, "", "pool=5elo"),
    "/api/v1/explain/{player:path}": (READ, ANYBODY, "{player}"),
    "/api/v1/record": (SEND, OFFICER),
    "/api/v1/reports": (READ, SIGNED_IN),
    "/api/v1/reports/{id}/accept": (SEND, OFFICER, "q1"),
    "/api/v1/reports/{id}/decline": (SEND, OFFICER, "q1"),
    "/me": (READ, PLAYERS),
    "/me/report": (FORM, PLAYERS),
    "/me/games/{id}/dispute": (FORM, OWNER, "{game}"),
    "/me/reports/{id}/confirm": (FORM, OWNER, "q3"),
    "/me/reports/{id}/contest": (FORM, OWNER, "q3"),
    "/me/reports/{id}/withdraw": (FORM, OWNER, "q2"),
    "/officer": (READ, OFFICER),
    **{
        f"/officer/{name}": (READ, OFFICER)
        for name in (
            *("access", "awards", "awards.xlsx", "backup.db", "competitions", "decisions"),
            *("list.xlsx", "lists", "players", "reports", "site.zip", "sources"),
        )
    },
    **{
        f"/officer/{name}": (FORM, OFFICER)
        for name in (
            *("a2", "access/officer", "access/player", "add-competition", "add-player", "add-pool"),
            *("awards/sent", "findings", "import", "pool-settings", "publish", "reporting"),
            *("results", "rule", "site", "sources/add", "word"),
        )
    },
    "/officer/access/revoke": (FORM, OFFICER, "", "name={player}"),
    "/officer/sources/remove": (FORM, OFFICER, "", "name=Ladder"),
    "/officer/sources/sync": (FORM, OFFICER, "", "name=None such"),  # so nothing is fetched
    "/officer/decisions/{id}/revert": (FORM, OFFICER, "{decision}"),
    "/officer/records/{id}": (FORM, OFFICER, "{hostile}"),
    "/officer/records/{id}/add": (READ, OFFICER, "{event}"),
    "/officer/records/{id}/join": (FORM, OFFICER, "{event}"),
    "/officer/records/{id}/void": (FORM, OFFICER, "{hostile}"),
    "/officer/reports/{id}/accept": (FORM, OFFICER, "q1"),
    "/officer/reports/{id}/decline": (FORM, OFFICER, "q1"),
    **{
        f"/officer/players/{{id}}{end}": (FORM, OFFICER, "{player}")
        for end in ("", "/alias", "/erase", "/grant", "/merge", "/rename", "/seed", "/split")
    },
    "/officer/players/{id}/unmerge": (FORM, OFFICER, "{player}"),
    **{
        f"/officer/competitions/{{id}}{end}": (FORM, OFFICER, "c1")
        for end in ("", "/enter", "/include", "/points")
    },
    "/sign-out": (SEND, SIGNED_IN),  # last, since it ends the walk
}


def addresses(club):
    """Yield each method and address of the table, with who may use it."""
    parts = {
        "player": club.ids["player"],
        "game": club.game,
        "event": club.event,
        "published": club.published,
        "hostile": club.hostile.game,
        "decision": club.hostile.id,
        "code": "a-wrong-one",
    }
    for path, (methods, allowed, *rest) in EXPECTED.items():
        part, query = (*rest, "", "")[:2]
        before, _, after = path.partition("{")
        url = f"{before}{part}{after.partition('}')[2]}?{query}".format(**parts)
        yield from ((method, url, allowed) for method in methods)


def token_of(browser):
    html = browser.open("/").html
    return html.partition('name="token" value="')[2].partition('"')[0]


def test_the_table_knows_every_route(club):
    served = {(m, route.path) for route in club.app.routes for m in route.methods - {"HEAD"}}
    assert served == {(m, path) for path, (methods, *_) in EXPECTED.items() for m in methods}


def test_the_api_document_describes_every_route(club):
    paths = club.nobody.client.get("/api/openapi.json").json()["paths"]
    described = {
        (m.upper(), path) for path in paths for m, one in paths[path].items() if one["summary"]
    }
    assert described == {
        (m, path.replace(":path", "")) for path, (methods, *_) in EXPECTED.items() for m in methods
    }


@pytest.mark.parametrize("who", sorted(ANYBODY))
def test_each_route_lets_in_only_whom_it_should(club, who):
    browser, position = getattr(club, who), club.ledger.position()
    token, wrong = token_of(browser), {}
    bearer = {"Authorization": f"Bearer {club.tokens[who]}"} if who in club.tokens else {}
    for method, url, allowed in addresses(club):
        sent = {"headers": bearer} if url.startswith("/api/") else {}
        if method == "POST":
            sent |= {"json": {}} if url.startswith("/api/") else {"data": {"token": token}}
        response = browser.client.request(method, url, **sent)
        if who not in allowed:
            expected = {401} if who == "nobody" else {403}
        elif method == "GET":
            expected = {401} if url.startswith("/sign-in") and who == "nobody" else {200}
        else:  # an empty form is previewed, or refused for what it lacks
            expected = {401} if url.startswith("/sign-in") else {200, 400, 422}
        faults = {
            response.status_code: response.status_code not in expected,
            "note": NOTE in response.text and who in ("nobody", "other"),
            "markup": HOSTILE in response.text and "html" in response.headers["content-type"],
            "policy": "default-src 'none'" not in response.headers["content-security-policy"],
        }
        if any(faults.values()):
            wrong[method, url] = [name for name, found in faults.items() if found]
    assert wrong == {}
    assert club.ledger.position() == position


@pytest.mark.parametrize(
    ("token", "headers"),
    [
        ("", {}),
        ("another's", {}),
        ("own", {"Origin": "http://elsewhere.invalid"}),
        ("own", {"Origin": "http://127.0.0.1:8001"}),
        ("own", {"Origin": "null"}),
        ("own", {"Sec-Fetch-Site": "same-site"}),
    ],
)
def test_no_form_is_taken_from_another_site(club, token, headers):
    statuses = {}
    for who in ("officer", "player"):
        browser = getattr(club, who)
        data = {"token": token and token_of(browser if token == "own" else club.other)}
        for method, url, allowed in addresses(club):
            needs_none = url.startswith("/api/") or (url.startswith("/sign-in") and not headers)
            if method == "POST" and who in allowed and not needs_none:
                statuses[url] = browser.client.post(url, data=data, headers=headers).status_code
    assert len(statuses) > 40
    assert {url: status for url, status in statuses.items() if status != 403} == {}


def test_a_cookie_is_no_token_for_the_api(club):
    game = {"player1": club.ids["player"], "player2": club.ids["other"], "result": "1-0"}
    assert club.officer.client.post("/api/v1/record", json=game).status_code == 401
    assert NOTE not in club.officer.client.get(f"/api/v1/explain/{club.ids['player']}").text


def test_every_file_of_the_static_site_is_served_at_its_address(club, tmp_path):
    club.ledger.site(site := tmp_path / "site")
    files = [path.relative_to(site) for path in site.rglob("[!.]*") if path.is_file()]
    files.remove(Path("ratings-site.txt"))  # the folder's list of its own files
    one_of_each = {(path.parent, path.suffix): path.as_posix() for path in files}.values()
    assert len(one_of_each) > 8
    assert [name for name in one_of_each if club.nobody.open(f"/{name}").status != 200] == []


def test_no_id_or_value_breaks_a_screen(club):
    statuses = {}
    for path, (methods, allowed, *_) in EXPECTED.items():
        browser = club.officer if "officer" in allowed else club.player
        if "{" in path and "GET" in methods:
            url = re.sub(r"\{.*?\}", "g" + "9" * 25, path)
            statuses[url] = browser.client.get(url).status_code
    for method, url, allowed in addresses(club):
        if method == "POST" and url.startswith(("/officer", "/me")):
            form = (club.officer if "officer" in allowed else club.player).open(url)
            typed = {name: "{x}²\0" for name, value in form.values if not value}
            statuses[url] = form.submit(typed).status
    assert len(statuses) > 50
    assert {url: status for url, status in statuses.items() if status >= 500} == {}
