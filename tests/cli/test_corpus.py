"""Real files, from the command line to the list."""

import csv
import json
from collections import Counter
from decimal import Decimal

import pytest

from ledger import Ledger
from tests.support import listed


def rows_of(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_naf_archive_imports_lists_and_explains(shell, corpus):
    archive = corpus / "bloodbowl/matches-2003-2016.csv.gz"
    done = shell.json("import --skip-bad", archive)
    assert (done["added"], done["skipped"]) == (165_611 - 145, 145)
    ranking = shell.json("list")
    assert sum(row["rating"] for row in ranking) == 40 * len(ranking) == 40 * 7803
    busiest = max(ranking, key=lambda row: row["games"])
    steps = shell.json(f"explain {busiest['id']}")["steps"]
    assert len(steps) == busiest["games"] + 1
    assert 40 + sum(step["change"] for step in steps[1:]) == busiest["rating"]
    # A report of a tournament that the archive has, with no name and with its own times.
    report = shell.json("import --skip-bad", corpus / "bloodbowl/report-melting-bowl-2015.xml")
    assert (report["added"], report["known"]) == (0, 24)


def test_every_chess_file_gives_its_games(shell, corpus):
    for number, row in enumerate(rows_of(corpus / "chess/expected.csv")):
        line = f"--db {number}.db import --date 2020-01-01"
        if row["file"] == "crosstable/icu-foreign-report-2007.csv":
            assert "column" in shell.refused(line, corpus / "chess" / row["file"])
        elif row["file"] == "pgn/unknown-date.pgn":
            assert "names no player" in shell.refused(line, corpus / "chess" / row["file"])
        else:
            shell(line, corpus / "chess" / row["file"])
            played = Counter(game["played"] for game in shell.json(f"--db {number}.db games"))
            assert (played[True], played[False]) == (int(row["played_games"]), int(row["unplayed"]))


def test_a_partial_date_is_named(shell, corpus):
    assert "--date" in shell.refused("import", corpus / "chess/pgn/irish-collection.pgn")


@pytest.mark.parametrize("event", ["vega-blitz-2024-05", "vega-blitz-2025-02"])
def test_a_tournament_from_its_pgn_and_its_web_page_counts_once(folder, corpus, event):
    files = [corpus / f"chess/pgn/{event}.pgn", corpus / f"chess/crosstable/{event}.html"]
    lists = []
    for name, (first, second) in (("a.db", files), ("b.db", files[::-1])):
        ledger = Ledger(name)
        ledger.import_files(first)
        before = len(club_games(ledger))
        ledger.import_files(second)
        assert len(club_games(ledger)) == before
        lists.append(listed(ledger))
    assert lists[0] == lists[1]


def club_games(ledger):
    """The played games, after making sure that nobody has two of them in a round."""
    games = [game for game in ledger.games() if game.played]
    seats = [(g.event, g.round, name) for g in games for name in (g.player1, g.player2)]
    assert len(seats) == len(set(seats))
    return sorted((g.event, g.date, g.round, g.player1, g.player2, g.score1) for g in games)


def test_a_clubs_site_gives_each_tournament_once_whole_or_in_parts(folder, corpus):
    site, whole, in_parts = corpus / "club", Ledger("whole.db"), Ledger("parts.db")
    *expected, in_all = rows_of(site / "expected.csv")
    done = whole.import_files(site, system="5elo")
    assert [one.kind for one in done.findings] == ["other-speed"]
    assert (done.events, done.pending) == (len(expected), 0)
    games = club_games(whole)
    assert len(games) == int(in_all["played_games"])
    assert len({name for game in games for name in game[3:5]}) == int(in_all["players"])
    for row in reversed(expected):
        before = len(club_games(in_parts)) if row is not expected[-1] else 0
        undated_pages = "JuniorBlitzCup" in row["folder"]
        for pattern in ("*.pgn", "*.html") if undated_pages else ("*.html", "*.pgn"):
            in_parts.import_files(site / row["folder"], system="5elo", include=[pattern])
        assert len(club_games(in_parts)) - before == int(row["played_games"])
    assert club_games(in_parts) == games
    assert listed(in_parts) == listed(whole)
    again = in_parts.import_files(site, speed="blitz", update=True)
    assert (again.added, again.completed, again.differences, again.findings) == (0, 0, [], [])
    assert again.left_out == ["Rapid 1 2024 (rapid)"]


def test_a_clubs_folder_gives_its_master_point_list(ratings, corpus):
    done = ratings.json("import --skip-bad", corpus / "bridge/ruter")
    entries = sum(
        int(r["entries"]) for r in rows_of(corpus / "bridge/files.csv") if "ruter/" in r["file"]
    )
    assert (done["added"] + done["known"], done["skipped"]) == (entries, 0)
    assert len(ratings.json("events")) == 45 - 2  # two files are copies
    top = ratings.json("list")[0]
    steps = ratings.json(f"explain {top['id']}")["steps"]
    assert (
        sum(step["change"] for step in steps) == top["rating"] == top["club_points"] / Decimal(100)
    )
    assert ratings.json("import", corpus / "bridge/ruter")["added"] == 0
    ratings("verify")


def test_every_other_bridge_file_imports_or_is_refused_with_its_reason(shell, corpus):
    refused = {}
    for number, row in enumerate(rows_of(corpus / "bridge/files.csv")):
        if "ruter/" not in row["file"]:
            done = shell.attempt(
                f"--db {number}.db import --format json", corpus / "bridge" / row["file"]
            )
            if done.code:
                refused[row["file"]] = json.loads(done.out)["problems"][0]["message"]
            else:
                assert json.loads(done.out)["added"] == int(row["entries"])
                shell(f"--db {number}.db show e1")
    assert refused.keys() == {"finnish/butler2.pbn", "usebio/notsupported.xml"}
    assert "names number 2 twice" in refused["finnish/butler2.pbn"]
    assert "NOTSUP" in refused["usebio/notsupported.xml"]
