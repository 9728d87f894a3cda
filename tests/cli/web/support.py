"""A browser without scripts for the application in this process, and a real server on loopback."""

import asyncio
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from html.parser import HTMLParser
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx

from cli.web.app import create_app
from cli.web.settings import ServerSettings
from ledger import Ledger
from tests.support import EXAMPLES, ROOT

HOSTILE = '<img src=x onerror="alert(1)">{{7*7}}'
NOTE = "he moved twice while I fetched tea"
"""What a player wrote, which only they and the officers may see."""


def fill_club(db):
    """Three pools, a competition, a sheet, a waiting report and a dispute."""
    ledger = Ledger(db, by="Eva")
    ledger.import_files(EXAMPLES / "chess/players.csv", EXAMPLES / "chess/spring.csv")
    ledger.import_files(EXAMPLES / "bloodbowl/league.csv")
    ledger.import_files(EXAMPLES / "bridge/autumn.csv", EXAMPLES / "bridge/evening.csv")
    ledger.add_competition("Winter league", {"importance": "league"}, pool="tbn")
    ledger.enter("Winter league", "Léa Mélèze", {"roster": "Orc"})
    ledger.enter("Winter league", "Gaël Bruyère", {"roster": "Dwarf"})
    ledger.add_source(
        "Ladder", "https://docs.google.com/spreadsheets/d/1aBcDeFgHiJk/edit", pool="5elo"
    )
    published = ledger.publish("Spring", pool="5elo").id
    game = ledger.games(pool="5elo", player="Jana Veselá")[0]
    jana = ledger.players("Jana Veselá")[0].id
    opponent = ({game.ledger_id1, game.ledger_id2} - {jana}).pop()
    other = next(row.id for row in ledger.ranking(pool="5elo") if row.id not in (jana, opponent))
    hostile = ledger.record(HOSTILE, jana, "0-1", {"event": HOSTILE}, new=True, reason=HOSTILE)
    ledger.dispute(game.id, jana, note=NOTE)
    ledger.report(jana, opponent, "1-0", {"date": "2024-06-01"}, pool="5elo", note=NOTE)
    ledger.report(opponent, jana, "1-0", {"date": "2024-06-08"}, pool="5elo")
    names = {"officer": "Eva", "player": jana, "opponent": opponent, "other": other}
    tokens, sessions = {}, {}
    for who, name in names.items():
        made = ledger.add_access(name, role="officer" if who == "officer" else "player")
        tokens[who] = made.token
        sessions[who] = ledger.sign_in(made.link.rpartition("/")[2]).session
    return SimpleNamespace(
        ids=names,
        tokens=tokens,
        sessions=sessions,
        game=game.id,
        event=game.event_id,
        published=published,
        hostile=hostile,
    )


class Page(HTMLParser):
    """An answer, with its visible text, its links, and what its form would send."""

    def __init__(self, browser, response):
        super().__init__()
        self.browser, self.response, self.status = browser, response, response.status_code
        self.html, self.path = response.text, response.url.path
        self.values, self.links, self.errors, self._words = [], [], {}, []
        self._in_main = False
        self._field = self._reading = None
        self.feed(self.html)
        self.text = " ".join(" ".join(self._words).split())

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self._in_main |= tag == "main"
        if tag == "a":
            self.links.append(given["href"])
        if not self._in_main:
            return
        if tag in ("input", "select", "textarea") and "name" in given:
            self._field = given["name"]
            if given.get("type") not in ("radio", "checkbox", "file") or "checked" in given:
                self.values.append(
                    [self._field, given.get("value", None if tag == "select" else "")]
                )
            self._reading = "value" if tag == "textarea" else None
        elif tag == "option" and ("selected" in given or self.values[-1][1] is None):
            self.values[-1][1] = given["value"]
        elif given.get("class") == "error":
            self._reading = "error"

    def handle_endtag(self, tag):
        self._reading = None

    def handle_data(self, text):
        if self._reading == "value":
            self.values[-1][1] += text
        elif self._reading == "error":
            self.errors[self._field] = text
        if self._in_main:
            self._words.append(text)

    def __getitem__(self, name):
        return dict(self.values)[name]

    def submit(self, typed=(), /, files=(), headers=None, **more):
        """Send the form with these values over its own."""
        data = {}
        for name, value in self.values:
            data.setdefault(name, []).append(value or "")
        data |= dict(typed) | more
        uploads = [("files", file) for file in files] or None
        url = self.response.url
        return self.browser.send("POST", url, data=data, files=uploads, headers=headers)

    def confirm(self, typed=(), /, **more):
        assert "expect" in dict(self.values), self.text
        return self.submit(typed, confirm="yes", **more)

    def store(self, typed=(), /, reason="because", **more):
        """Preview and confirm, and return the page that follows."""
        after = self.submit(typed, **more).confirm(reason=reason)
        assert after.status == 200, after.text
        assert "stored" in after.response.url.params, after.text
        return after


class InProcess(httpx.BaseTransport):
    def __init__(self, app):
        self._transport = httpx.ASGITransport(app)

    def handle_request(self, request):
        async def answer():
            response = await self._transport.handle_async_request(request)
            content = await response.aread()
            return httpx.Response(response.status_code, headers=response.headers, content=content)

        request.read()
        return asyncio.run(answer())


class Browser:
    """For the application, or with None for the server at `url`."""

    def __init__(self, app, session=None, url="http://127.0.0.1:8000"):
        transport = InProcess(app) if app else None
        self.client = httpx.Client(
            transport=transport, base_url=url, follow_redirects=True, timeout=60, trust_env=False
        )
        if session:
            self.client.cookies.set(f"ratings-{urlsplit(url).port}", session)

    def send(self, method, url, **options):
        return Page(self, self.client.request(method, url, **options))

    def open(self, url, **query):
        return self.send("GET", url, params=query or None)

    def sign_in(self, link):
        return self.open(urlsplit(link).path).submit()


def application(db, **settings):
    return create_app(ServerSettings(str(db), **settings))


@contextmanager
def server(db, *options, opener=None):
    """Run `ratings serve` on a free port, and give its process with its `url`.

    `opener` is the command that it takes for the officer's browser.
    """
    env = os.environ | {"BROWSER": opener or ""}
    options = options if opener else ("--no-browser", *options)
    command = [sys.executable, "-m", "cli", "--db", str(db), "serve", "--port", "0", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=ROOT, env=env, **pipes) as process:
        try:
            said = next((line for line in process.stdout if "Serving at" in line), "")
            process.url = re.search(r"http://[\d.:]+", said)[0]
            yield process
        finally:
            process.terminate()
