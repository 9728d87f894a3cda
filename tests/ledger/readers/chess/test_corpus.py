"""Real files, against the counts and points that come with them."""

import csv
from collections import Counter
from decimal import Decimal

import pytest

from ledger.readers.chess import crosstable, pairings, pgn, player_cards, trf
from ledger.readers.files import read_files
from ledger.readers.records import Options
from ledger.readers.source import Source

GIVEN = "2000-01-01"
LAST_DAYS = {  # of reports that have no round dates
    "trf/frankfurt-open-2005.trf": "2005-07-31",
    "trf/gros-open-2010.trf": "2010-10-02",
    "trf/leinster-league-2012-bom.tab": "2012-04-01",
    "trf/tornello-online-2025.trf": "2025-06-15",
}
LEFT_OUT = ("icu-foreign-report", "unknown-date")


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def files(corpus):
    folder = corpus / "chess"
    printed = table(folder / "points.csv")
    found = []
    for row in table(folder / "expected.csv"):
        if not any(name in row["file"] for name in LEFT_OUT):
            [reading] = read_files([folder / row["file"]], Options(date=GIVEN))
            games = [game for event in reading.events for game in event.games]
            players = [each for each in printed if each["file"] == row["file"]]
            found.append((row, reading, games, players))
    assert len(found) == 37
    return found


def test_every_file_gives_its_games(files):
    for row, reading, games, _ in files:
        assert (reading.format, reading.problems) == (row["file"].split("/")[0], []), row["file"]
        expected = {"": "played_games", "bye": "byes", "forfeit": "forfeits"}
        expected["unfinished"] = "no_result"
        counts = Counter({status: int(row[column]) for status, column in expected.items()})
        assert Counter(game.status for game in games) == counts, row["file"]


def test_every_file_gives_its_date(files):
    for row, reading, games, _ in files:
        dates = sorted({game.date for game in games})
        if reading.format == "trf" and len(dates) == 1 and dates[0] != row["date"]:
            assert dates == [LAST_DAYS[row["file"]]]
        elif len(row["date"]) == 4:
            assert GIVEN in dates
        else:
            assert dates[0] == (row["date"] or GIVEN), row["file"]


def test_every_player_has_their_points(files):
    for row, reading, games, players in files:
        played, unplayed = Counter(), Counter()
        for game in games:
            for who, score in ((game.player1, game.score1), (game.player2, game.score2)):
                if who and score:
                    (unplayed if game.status else played)[who.name] += Decimal(score)
        expected = Counter(), Counter()
        for player in players:
            # A crosstable's name loses the title, club or mark that follows it.
            written = " ".join(player["player"].split())
            names = [name for name in {*played, *unplayed} if written.startswith(name)]
            name = max(names, key=len, default=written) if "cross" in reading.format else written
            expected[0][name] += Decimal(player["points_from_played_games"])
            expected[1][name] += Decimal(player["points_unplayed"] or 0)
        assert (+played, +unplayed) == (+expected[0], +expected[1]), row["file"]


def test_outside_ratings_are_numbers(files):
    for row, _, games, _ in files:
        assert all(value.isdecimal() for game in games for _, value in game.details), row["file"]


def test_exactly_the_wrong_totals_are_reported(files):
    for row, reading, _, players in files:
        wrong = [
            each
            for each in players
            if each["points_printed"]
            and Decimal(each["points_printed"])
            != Decimal(each["points_from_played_games"]) + Decimal(each["points_unplayed"])
        ]
        if "without a result code" in row["remarks"]:  # such a bye's point is only in the total
            wrong = []
        reported = [doubt for doubt in reading.doubts if doubt.kind == "printed-total"]
        assert len(reported) == len(wrong), row["file"]


def test_a_game_with_default_tags_names_what_it_lacks(corpus):
    [reading] = read_files([corpus / "chess/pgn/unknown-date.pgn"], Options())
    [problem] = reading.problems
    assert "names no player" in problem.message
    assert problem.message.field == "date"


def test_no_file_of_another_game_is_taken_for_chess(corpus):
    paths = [p for game in ("bridge", "bloodbowl") for p in (corpus / game).rglob("*.*")]
    sources = [Source(path.name, path.read_bytes()) for path in paths if path.is_file()]
    assert sources
    readers = crosstable, pairings, pgn, player_cards, trf
    assert [s.name for s in sources if any(reader.recognise(s) for reader in readers)] == []


def test_each_kind_of_page_in_a_clubs_folder_gives_the_whole_tournament(corpus):
    for row in table(corpus / "club/expected.csv")[:-1]:
        played, names = Counter(), {}
        for reading in read_files([corpus / "club" / row["folder"]], Options()):
            assert (reading.problems, reading.doubts) == ([], []), reading.file
            kind = reading.format if reading.format in ("pgn", "pairings") else reading.file
            kind = reading.file if "schedule" in reading.file else kind
            if "fideplayercard" not in reading.file:  # it lacks the games between unrated players
                played[kind] += reading.pending
                for event in reading.events:
                    played[kind] += sum(not game.status for game in event.games)
            for event in reading.events:
                for game in event.games:
                    for who in filter(None, (game.player1, game.player2)):
                        names[who.name, kind == "pgn"] = "names" in event.guessed
        played.pop("pgn")  # one round's results are missing there
        assert set((+played).values()) == {int(row["played_games"])}, row["folder"]
        whole = {name for name, in_pgn in names if in_pgn}
        for (name, _), may_be_cut in names.items():
            assert name in whole or (may_be_cut and any(n.startswith(name) for n in whole)), name
