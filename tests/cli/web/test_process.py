"""`ratings serve` as a process: beside the terminal, killed, and with several workers."""

import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import httpx

from ledger import Ledger
from tests.cli.web.support import Browser, server
from tests.support import ROOT, CommandLine


def record(browser, token, round):
    game = {"player1": "Ida Lund", "player2": "Ola Berg", "result": "1-0"}
    sent = game | {"fields": {"round": round, "event": "Match"}, "pool": "elo"}
    bearer = {"Authorization": f"Bearer {token}"}
    return browser.client.post("/api/v1/record", json=sent, headers=bearer).json()["game"]


def started(ledger):
    """Store a first game, and return an officer's invitation."""
    ledger.record("Ida Lund", "Ola Berg", "0-1", system="elo", new=True)
    return ledger.add_access("Eva", role="officer")


def test_the_terminal_writes_while_it_serves_and_no_secret_is_kept(local, folder):
    made, ratings = started(local), CommandLine()
    with server(folder / "ratings.db") as process:
        browser = Browser(None, url=process.url)
        assert browser.sign_in(made.link).path == "/officer"
        ratings('player rename "Ida Lund" "Ida Nord"')
        assert "Ida Nord" in browser.open("/").text
        browser.open("/officer/players/p2/rename").store(name="Ola Fjell")
        assert "Ola Fjell" in ratings("list").out
        record(browser, made.token, 1)
        process.terminate()
        said = process.stdout.read()
    secrets = [made.link.rpartition("/")[2], made.token, *browser.client.cookies.values()]
    stored = b"".join(path.read_bytes() for path in folder.iterdir())
    assert [one for one in secrets if one in said or one.encode() in stored] == []
    assert "/sign-in/" not in said


def test_killing_it_loses_nothing_that_it_had_confirmed(ledger, db):
    token, confirmed, enough, rounds = started(ledger).token, [], threading.Event(), count(1)

    def write_until_cut_off(url):
        browser = Browser(None, url=url)
        try:
            with suppress(httpx.TransportError):
                while True:
                    confirmed.append(record(browser, token, next(rounds)))
                    if len(confirmed) >= 8:
                        enough.set()
        finally:
            enough.set()

    with server(db) as process, ThreadPoolExecutor() as threads:
        writers = [threads.submit(write_until_cut_off, process.url) for _ in range(3)]
        enough.wait()
        process.kill()
        for one in writers:
            one.result()
    assert len(set(confirmed)) == len(confirmed) >= 8
    assert set(confirmed) <= {game.id for game in ledger.games()}
    assert ledger.verify().games == len(ledger.games())


def test_several_workers_store_a_form_once(postgres_server):
    ledger = Ledger(db := postgres_server.new_database())
    made = started(ledger)
    with server(db, "--workers", "2") as process, ThreadPoolExecutor(6) as threads:
        browser = Browser(None, url=process.url)
        browser.sign_in(made.link)
        game = {"player1": "Ida Lund", "player2": "Ola Berg", "result": "½-½"}
        preview = browser.open("/officer/results").submit(game)
        statuses = set(threads.map(lambda _: preview.confirm().status, range(6)))
    assert {200} <= statuses <= {200, 409}
    assert len(ledger.games()) == 2


def test_a_port_in_use_is_told_with_the_way_out(shell):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        said = shell.attempt(f"serve --no-browser --port {taken.getsockname()[1]}")
    assert (said.code != 0, "--port" in said.err) == (True, True)


def test_other_commands_load_nothing_of_the_server():
    code = "import sys, cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "cli.commands.serving" in loaded
    assert {"cli.web", "fastapi", "starlette", "uvicorn", "webbrowser"}.isdisjoint(loaded)
