"""A source is remembered, and can be followed."""

import random
import threading
from collections import Counter
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from shutil import rmtree

import pytest

from ledger import Ledger, Refused
from ledger.importing import links
from tests.support import listed, write

HEADER = "Quand,Nous,Eux,result,Poids"
OPTIONS = {"headers": {"Quand": "date", "Nous": "player1", "Eux": "player2", "Poids": "importance"}}
ROWS = ["2024-03-01,Al,Bo,1-0,", "2024-03-08,Al,Cy,2-0,cup"]


def sheet(*rows, header=HEADER):
    return write("league.csv", "\n".join([header, *rows]) + "\n")


def importances(ledger):
    return [game.columns["importance"] for game in ledger.games()]


def test_a_later_import_needs_no_option_and_one_given_again_replaces_the_old(local):
    local.import_files(write("other.csv", "name,rating\nJo,1500"), system="5elo")
    local.import_files(sheet(ROWS[0]), system="tbn", fields={"importance": "playoff"}, **OPTIONS)
    done = local.import_files(sheet(*ROWS, "2024-03-09,Al,Di,1-0,"))
    assert (done.findings, done.files[0].remembered) == ([], ["headers", "fields"])
    local.import_files(
        sheet(*ROWS, "2024-03-09,Al,Di,1-0,", "2024-03-10,Al,Ed,1-0,"), fields={"importance": "cup"}
    )
    assert [game.columns["importance"] for game in local.games(pool="tbn")] == [
        "playoff",
        "cup",
        "playoff",
        "cup",
    ]
    assert [(one.name, one.pool) for one in local.sources()] == [
        ("other.csv", "5elo"),
        ("league.csv", "tbn"),
    ]


def test_new_rows_wait_while_a_column_is_renamed_and_count_once_it_is_mapped(local):
    header = "date,player1,player2,result,"
    local.import_files(
        sheet(ROWS[0], header=header + "Truc"), system="tbn", headers={"Truc": "event"}
    )
    renamed = sheet(*ROWS[:1], "2024-03-08,Al,Cy,2-0,Fen Bowl", header=header + "Machin")
    done = local.import_files(renamed)
    assert "source-changed" in [one.kind for one in done.findings]
    assert (done.set_aside, listed(local)["Al"]) == (1, 41)
    local.import_files(renamed, headers={"Machin": "event"}, update=True)
    assert ([game.event for game in local.games()][-1], local.check()) == ("Fen Bowl", [])
    assert listed(local)["Al"] > 41


@pytest.mark.parametrize("poids", ["", "Gala"])
@pytest.mark.parametrize("followed", [False, True])
def test_rows_wait_in_one_finding_until_the_source_is_added_with_its_new_column(
    local, followed, poids
):
    local.import_files(sheet(ROWS[0]), system="tbn", **OPTIONS)
    local.word("Gala", {"importance": "cup"})
    if followed:
        local.add_source("league", "league.csv")
        local.sync()
    rows = [ROWS[0], f"2024-03-08,Al,Cy,2-0,{poids}", "2024-03-09,Bo,Cy,1-0,"]
    for count in (1, 2, 3):
        local.import_files(sheet(*rows[:count], header=HEADER.replace("Poids", "Enjeu")))
    local.add_source("league", "league.csv")
    local.sync(update=True)
    assert [list(one.set_aside) for one in local.check()] == [["g2", "g3"]]
    local.add_source("league", "league.csv", headers={"Enjeu": "importance"})
    local.sync(update=True)
    assert (local.check(), importances(local)) == ([], [None, "cup" if poids else None, None])


def test_a_new_column_is_asked_about_once(shell, local):
    local.import_files(sheet(ROWS[0]), system="tbn", **OPTIONS)
    rows, header = [f"{row},20:00" for row in ROWS], f"{HEADER},time"
    assert local.import_files(sheet(*rows, header=header)).set_aside == 1
    shell.attempt("check --output repairs.txt")
    write("repairs.txt", Path("repairs.txt").read_text("utf-8") + "leave\n")
    shell("apply repairs.txt --reason meant")
    done = local.import_files(sheet(*rows, "2024-03-09,Al,Di,1-0,,20:00", header=header))
    assert (done.findings, local.check()) == ([], [])


def test_a_date_that_turns_the_order_round_stores_no_game_twice(local):
    header, first = "date,player1,player2,result", "03.04.2024,Al,Bo,1-0"
    local.import_files(sheet(first, header=header), system="tbn")
    turned = sheet(first, "03.14.2024,Al,Cy,1-0", header=header)
    done = local.import_files(turned, update=True)
    assert (done.added, done.set_aside, local.games()[-1].date) == (1, 1, "2024-04-03")
    assert local.import_files(turned).findings == local.check()
    assert len(local.check()) == 1
    local.import_files(turned, update=True, date_order="mdy")
    assert ([game.date for game in local.games()], local.check()) == (
        ["2024-03-04", "2024-03-14"],
        [],
    )


def test_a_row_that_is_gone_is_cited_where_it_last_stood(local):
    local.import_files(sheet(*ROWS), system="tbn", **OPTIONS)
    local.import_files(sheet(*reversed(ROWS)))
    [gone] = local.import_files(sheet(ROWS[0])).differences
    assert (gone.record, gone.source) == ("g2", "league.csv:2")


def test_a_link_given_as_a_file_is_not_repeated(shell):
    said = shell.refused("import https://example.org/s3cretkey")
    assert "source add" in said
    assert "s3cretkey" not in said


def test_another_file_of_the_same_name_is_not_given_the_old_event_unasked(local):
    header = "date,player1,player2,result"
    local.import_files(
        sheet("2024-03-01,Al,Bo,1-0", header=header), system="tbn", fields={"event": "Cup"}
    )
    assert local.import_files(sheet("2024-05-01,Cy,Di,1-0", header=header)).set_aside == 1


def test_a_source_takes_over_from_its_imports_and_stores_nothing_while_it_stands_still(
    shell, local
):
    local.import_files(sheet(*ROWS), system="tbn", **OPTIONS)
    shell("source add league league.csv")
    sheet(ROWS[1], "2024-03-09,Al,Di,1-0,cup")
    done = shell.json("sync --update")
    assert (done["added"], [one["kind"] for one in done["differences"]]) == (1, ["gone"])
    log = shell.json("log")
    assert "Stored" not in shell("sync --update").out
    assert shell.json("log") == log
    sheet("2024-03-09,Al,Di,1-0,cup")
    assert len(shell.json("import league.csv")["differences"]) == 1
    shell("source remove league")
    assert "source add" in shell.refused("sync")
    assert importances(local) == ["cup", "cup"]


def test_two_sources_with_one_file_name_and_a_folder_are_one_decision(local):
    for day, name in enumerate(["a/results.csv", "b/results.csv", "c/results.csv"], 1):
        write(name, f"date,player1,player2,result\n2024-03-0{day},Al,Bo,1-0")
    for place in ("a/results.csv", "b/results.csv", "c"):
        local.add_source(place[0], place, system="tbn")
    done = local.sync(update=True)
    assert (done.added, local.sync("b", update=True).differences) == (3, [])
    assert [(one.name, one.kind) for one in local.sources()] == [
        ("a", "file"),
        ("b", "file"),
        ("c", "folder"),
    ]
    local.revert(done.id, reason="x")
    assert local.games() == []


def followed_folder(ledger, **sizes):
    for month, (name, size) in enumerate(sizes.items(), 1):
        rows = (f"2024-{month:02}-{day:02},Al,Bo,{month}-0" for day in range(1, size + 1))
        write(f"in/{name}.csv", "\n".join(["date,player1,player2,result", *rows]))
    ledger.add_source("club", "in", system="tbn")
    ledger.sync()


def told(done):
    return [(one.kind, one.record, one.applied) for one in done.differences]


def test_the_games_of_a_file_that_left_its_folder_are_gone_and_come_back_with_it(local):
    followed_folder(local, a=2, b=1)
    Path("in/b.csv").rename("b.csv")
    assert told(local.sync()) == told(local.sync()) == [("gone", "g3", False)]
    assert [one.kind for one in local.sync(update=True).findings] == ["rows-gone"]
    assert told(local.sync(update=True, yes=True)) == [("gone", "g3", True)]
    again = local.sync(update=True)
    assert (again.position, len(again.files), len(local.games())) == (again.base, 1, 2)
    Path("b.csv").rename("in/b.csv")
    assert told(local.sync(update=True)) == [("back", "g3", True)]
    local.verify()


def test_a_source_that_follows_another_folder_keeps_the_games_of_the_first(local):
    followed_folder(local, a=2)
    write("next/b.csv", Path("in/a.csv").read_text("utf-8").replace("2024-", "2025-"))
    local.add_source("club", "next")
    done = local.sync(update=True, yes=True)
    assert (told(done), done.findings, len(local.games())) == ([], [], 4)


def test_a_file_that_is_renamed_or_left_out_has_lost_nothing(local):
    followed_folder(local, a=1, b=2, c=1)
    text = Path("in/b.csv").read_text("utf-8")
    Path("in/b.csv").unlink()
    write("in/old/spring.csv", text)
    local.add_source("club", "in", exclude=["c.csv"])
    assert told(local.sync(update=True)) == []
    write("in/old/spring.csv", text.rpartition("\n")[0])
    assert told(local.sync(update=True)) == [("gone", "g3", True)]


def test_a_folder_with_no_results_left_changes_nothing(local):
    followed_folder(local, a=1)
    for step in (
        Path("in/a.csv").unlink,
        lambda: write("in/notes.txt", "see you"),
        lambda: rmtree("in"),
    ):
        step()
        with pytest.raises(Refused):
            local.sync(update=True, yes=True, skip_bad=True)
    assert len(local.games()) == 1


def test_missing_files_void_nothing_beside_bad_rows_and_ask_if_they_held_most(local):
    followed_folder(local, a=2, b=6, c=6)
    Path("in/b.csv").unlink()
    Path("in/c.csv").unlink()
    assert [one.kind for one in local.sync(update=True).findings] == ["rows-gone"]
    bad = write("in/d.csv", "date,player1,player2,result\n2024-02-31,Al,Bo,2-0")
    local.sync(update=True, yes=True, skip_bad=True)
    assert len(local.games()) == 14
    bad.unlink()
    local.sync(update=True, yes=True)
    assert len(local.games()) == 2


NAMES = ["Alder", "Birch", "Cedar", "Damson", "Elm"]
COLUMNS = ["date", "event", "player1", "player2", "result", "importance"]


def random_row(chance, days):
    one, two = chance.sample(NAMES, 2)
    return {
        "date": days.pop(),
        "event": chance.choice(["", "", "Cup", "League"]),
        "player1": one,
        "player2": two,
        "result": chance.choice(["1-0", "0-0", "0-3", "2-1", "2-1", ""]),
        "importance": chance.choice(["", "cup", "playoff"]),
    }


def edit(chance, rows, columns, days):
    row, what = (
        chance.choice(rows),
        chance.choice(["add", "edit", "edit", "edit", "remove", "sort", "move"]),
    )
    if what == "add":
        rows.insert(chance.randint(0, len(rows)), random_row(chance, days))
    elif what == "edit":
        other = random_row(chance, days)
        edited = row | {
            field: other[field] for field in chance.sample(COLUMNS, chance.choice([1, 1, 2]))
        }
        row.update(edited if edited["player1"] != edited["player2"] else {})
    elif what == "remove" and len(rows) > 1:
        rows.remove(row)
    else:
        chance.shuffle(rows if what == "sort" else columns)


def state(ledger):
    games = [
        (g.date, g.event or "", {g.player1: g.score1, g.player2: g.score2}, g.columns, g.set_aside)
        for g in ledger.games()
    ]
    return (
        games,
        sorted((e.date, e.name or "", e.games) for e in ledger.events() if e.name),
        listed(ledger),
    )


@pytest.mark.parametrize("seed", range(14))
def test_whatever_is_done_to_a_sheet_a_sync_gives_what_a_fresh_import_does(local, seed):
    chance = random.Random(seed)
    # A day to each row, since the order of one day's games is that of their first import.
    days = [f"2024-{month:02}-{day:02}" for month in range(1, 5) for day in range(1, 29)]
    chance.shuffle(days)
    rows, columns = [random_row(chance, days) for _ in range(6)], list(COLUMNS)
    local.add_source("league", sheet(), system="tbn")
    for _ in range(5):
        for _ in range(chance.randint(1, 4)):
            edit(chance, rows, columns, days)
        sheet(*(",".join(map(row.get, columns)) for row in rows), header=",".join(columns))
        local.sync(update=True)
    fresh = Ledger("fresh.db")
    fresh.import_files("league.csv", system="tbn")
    assert state(local) == state(fresh)


class KeptSheet:
    """A sheet that is edited while an officer works on its games. It knows each game's row."""

    def __init__(self, ledger, seed):
        self.ledger, self.chance = ledger, random.Random(seed)
        self.days = [f"2024-{month:02}-{day:02}" for month in range(1, 5) for day in range(1, 29)]
        self.chance.shuffle(self.days)
        self.rows = [self.new_row() for _ in range(6)]
        self.row_of = {}  # by game

    def new_row(self):
        row = random_row(self.chance, self.days)
        return row | {"result": row["result"] or "1-1", "key": row["date"]}

    def edit(self):
        """A row is edited in one field at a time, and not while its last edit is a conflict."""
        chance, rows = self.chance, self.rows
        for row in chance.sample(rows, 2):
            field = chance.choice(["date", "date", *COLUMNS])
            edited = row | {field: self.new_row()[field]}
            if edited["player1"] != edited["player2"] and not row.get("conflict"):
                row.update(edited)
        what = chance.choice(["add", "remove", "sort", "nothing"])
        if what == "add":
            rows.insert(chance.randint(0, len(rows)), self.new_row())
        elif what == "remove" and len(rows) > 3:
            rows.remove(chance.choice(rows))
        elif what == "sort":
            chance.shuffle(rows)

    def decide(self):
        game = self.chance.choice(self.ledger.games())
        field = self.chance.choice(["void", "result", "importance", "date"])
        if field == "void":
            self.ledger.void(game.id, reason="not played")
            self.row_of[game.id]["voided"] = True
        else:
            value = {"result": "7-7", "importance": "online", "date": self.days.pop()}[field]
            with suppress(Refused):  # it says so already
                self.ledger.correct(game.id, {field: value}, reason="the report")

    def sync(self, update):
        sheet(*(",".join(map(row.get, COLUMNS)) for row in self.rows), header=",".join(COLUMNS))
        done = self.ledger.sync(update=update)
        at = {f"league.csv:{line}": row for line, row in enumerate(self.rows, 2)}
        games = self.ledger.games()
        self.row_of |= {game.id: at[game.source] for game in games if game.source in at}
        for row in self.rows:
            row["conflict"] = False
        for one in (one for one in done.differences if one.conflict):
            row = self.row_of.get(one.record) if one.kind == "gone" else at[one.source]
            (row or {})["conflict"] = True
        for one in done.findings:
            if one.text.code == "like-voided-row":
                at[one.sources[0]]["voided"] = True

    def check(self):
        games = self.ledger.games()
        counted = Counter(self.row_of[game.id]["key"] for game in games if not game.set_aside)
        held = {self.row_of[game.id]["key"] for game in games}
        assert max(counted.values()) == 1
        for row in self.rows:
            assert row["key"] in held or row.get("voided") or row["conflict"]


def repair(ledger):
    """Take the repairs of the doubles as they are proposed."""
    found = [one for one in ledger.check() if one.kind == "double"]
    if lines := [line for one in found for line in (f"finding {one.id}", *one.repair)]:
        ledger.apply(write("repairs.txt", "\n".join(lines)))


@pytest.mark.parametrize("seed", range(14))
def test_whatever_an_officer_decides_meanwhile_no_row_counts_twice_or_is_lost(local, seed):
    local.add_source("league", sheet(), system="tbn")
    kept = KeptSheet(local, seed)
    kept.sync(update=False)
    for _ in range(4):
        kept.decide()
        kept.edit()
        for update in (False, True) if kept.chance.random() < 0.5 else (True,):
            kept.sync(update)
            kept.check()
            if kept.chance.random() < 0.6:
                repair(local)
                kept.check()


@pytest.fixture
def server(monkeypatch):
    """A server on this machine, which answers with its `reply` after one redirect."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, kind, body = running.reply if self.path == "/file" else (307, "", b"")
            self.send_response(status)
            self.send_header("Location", "/file")
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.link = f"http://127.0.0.1:{running.server_port}/s3cretkey?token=s3cretkey"
        running.reply = 200, "text/csv", "\n".join([HEADER, *ROWS]).encode()
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


def test_a_link_is_read_and_reaches_no_log_export_or_site(shell, local, server):
    local.add_source("league", server.link, system="tbn", **OPTIONS)
    shown = [shell("sync --all").out]
    assert importances(local) == [None, "cup"]
    for line in ("log", "source list", "imports", "show g1", "show d1"):
        shown += [shell.attempt(f"{line} --format json").out]
    shell("export out.jsonl")
    shell("site pages")
    shown += [
        path.read_text("utf-8") for path in (Path("out.jsonl"), *Path("pages").rglob("*.html"))
    ]
    assert "s3cretkey" not in "".join(shown)
    shell("--db copy.db restore out.jsonl")
    assert "source add" in shell.refused("--db copy.db sync")


def test_a_link_that_fails_is_told_as_such_and_changes_nothing(local, server, monkeypatch):
    local.add_source("league", server.link, system="tbn", **OPTIONS)
    position = local.sync().position
    monkeypatch.setattr(links, "SIZE", 1000)
    page = b"<!DOCTYPE html><table><tr><td>Sign in</td></tr></table>"

    def cause():
        with pytest.raises(Refused) as refusal:
            local.sync(update=True)
        [problem] = refusal.value.problems
        assert "s3cretkey" not in str(problem)
        return problem.message.code

    for *server.reply, code in [
        (200, "text/html", page, "link-sign-in"),
        (401, "text/html", b"", "link-sign-in"),
        (503, "text/plain", b"later", "link-down"),
        (404, "text/plain", b"", "link-gone"),
        (200, "text/csv", b"\n", "link-empty"),
        (200, "text/csv", b"a,b\n" * 1000, "link-large"),
        (307, "text/plain", b"", "link-down"),
    ]:
        assert cause() == code
    server.reply = 200, "text/csv", b"a,b"
    monkeypatch.setattr(links, "SECONDS", 1e-6)
    assert cause() in ("link-slow", "link-down")
    assert local.verify().position == position


SHEETS = "https://docs.google.com/spreadsheets"


@pytest.mark.parametrize(
    ("shared", "export"),
    [
        ("/d/KEY_0123456/edit?usp=sharing", "/d/KEY_0123456/export?format=csv"),
        ("/u/1/d/KEY_0123456/edit?gid=7#gid=7", "/d/KEY_0123456/export?format=csv&gid=7"),
        ("/d/KEY_0123456/export?format=xlsx", "/d/KEY_0123456/export?format=xlsx"),
        ("/d/e/2PACX-012345/pubhtml?gid=7", "/d/e/2PACX-012345/pub?output=csv&gid=7&single=true"),
    ],
)
def test_a_shared_sheet_is_read_from_its_export_address(shared, export):
    assert links.sheet_export(SHEETS + shared) == SHEETS + export


@pytest.mark.parametrize(
    "place",
    [".", "http://127.0.0.1/a.csv", "https://docs.google.com.example/spreadsheets/d/KEY_0123456"],
)
def test_sheets_only_refuses_any_other_place(local, place):
    with pytest.raises(Refused) as refusal:
        local.add_source("league", place, sheets_only=True)
    assert refusal.value.field == "place"


ROUNDS = "date,event,round,player1,player2,result"


@pytest.mark.parametrize("slip", ["1,Al,Cy", "2,Al,TBD"])
def test_a_row_that_was_set_aside_counts_once_it_is_mended_and_not_before(local, slip):
    def waiting(second):
        rows = ["2024-03-01,Cup,1,Al,Bo,1-0", f"2024-03-01,Cup,{second}"]
        local.import_files(sheet(*rows, header=ROUNDS), system="tbn", update=True)
        return [game.id for game in local.games() if game.set_aside], len(local.check())

    assert waiting(f"{slip},1-0") == waiting(f"{slip},2-0") == (["g2"], 1)
    assert waiting("2,Al,Cy,2-0") == ([], 0)


def test_a_row_that_is_edited_into_a_clash_is_set_aside(local):
    rows = ["2024-03-01,Cup,1,Al,Bo,1-0", "2024-03-01,Cup,2,Al,Cy,1-0"]
    local.import_files(sheet(*rows, header=ROUNDS), system="tbn")
    local.import_files(sheet(rows[0].replace(",1,", ",2,"), rows[1], header=ROUNDS), update=True)
    assert [game.id for game in local.games() if game.set_aside] == ["g1"]


def test_a_bridge_score_counts_once_it_is_mended(local):
    def findings(score):
        seats = ["Al,Bo,Cy,Di", "Ed,Flo,Gus,Hal", "Ike,Jo,Kit,Lu"]
        rows = [
            f"2020-01-01,Monday,1,{2 * table + 1},{2 * table + 2},{points},{seats[table]}"
            for table, points in enumerate([score, 420, 450])
        ]
        header = "date,event,board,ns,ew,score,north,south,east,west"
        local.import_files(sheet(*rows, header=header), update=True)
        return [(one.kind, len(one.set_aside)) for one in local.check()]

    assert findings(4200) == findings(4300) == [("score", 1)]
    assert findings(420) == []


def test_a_round_that_is_filled_in_later_is_a_difference(local):
    local.import_files(sheet("2024-03-01,Cup,,Al,Bo,1-0", header=ROUNDS), system="tbn")
    done = local.import_files(sheet("2024-03-01,Cup,2,Al,Bo,1-0", header=ROUNDS), update=True)
    assert (len(done.differences), local.games()[0].round) == (1, 2)


def test_a_link_whose_port_cannot_be_is_refused_when_it_is_added(local):
    with pytest.raises(Refused) as refusal:
        local.add_source("league", "https://example.org:99999/league.csv")
    assert refusal.value.field == "place"
