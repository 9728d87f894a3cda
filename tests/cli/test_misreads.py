"""Ordinary files that are easily misread, end to end."""

from decimal import Decimal

import pytest

from tests.support import CASES

DAY = "2025-03-14"
DOUBLE_ROUND = {"Ada Fenwick": "1908", "Boris Quill": "1863"}


def case(name):
    (path,) = (path for folder in ("misreads", "reported") for path in (CASES / folder).glob(name))
    return path


def imported(shell, names, system="5elo", options=""):
    """Import the files one after the other, and return the last report."""
    for name in names.split():
        report = shell(f"import --system {system} --date {DAY} {options}", case(name)).out
    return report


def ratings_of(shell):
    return {row["name"]: row["rating"] for row in shell.json("list")}


@pytest.mark.parametrize(
    ("names", "system", "expected"),
    [
        ("away-first.csv", "tbn", {"Grubnik": "41.65", "Thistle": "38.35"}),
        ("cas-column.csv", "tbn", {"Thistle": "40.565", "Grubnik": "39.33525"}),
        ("seed-prefix.csv", "tbn", {"Grubnik": "42", "Molebane": "40"}),
        ("markup-in-name.csv", "tbn", {"Grubnik": "41.8", "Thistle": "38.2"}),
        ("concession.csv", "tbn", {"Grubnik": "41.5", "Molebane": "41"}),
        ("name-cell-with-rating.html", "5elo", {"Alder,Ann": "1908"}),
        ("two-line-rows.txt", "5elo", {"ADA FENWICK": "1906", "DOV OSTRER": "1739"}),
        ("merged-event-players.csv merged-event.xlsx", "5elo", {"Ben Brezka": "1809"}),
        ("arena-past-midnight.pgn", "5elo", {"Cleo Marsh": "1810", "Ada Fenwick": "1800"}),
        ("double-round-letters.csv", "5elo", DOUBLE_ROUND),
        ("double-round-swiss.csv", "5elo", DOUBLE_ROUND),
        ("grid-totals.csv", "5elo", DOUBLE_ROUND),
        ("penalty-result.pgn", "5elo", {"Cleo Marsh": "1805", "Ada Fenwick": "1800"}),
        ("shared-id.csv", "5elo", {"Marsh, Colin G": "1906", "Marsh, Colin": "1493"}),
        ("rated-column.csv", "5elo", {"Cleo Marsh": "1800", "Dov Ostrer": "1800"}),
        ("casual.pgn", "5elo", {"cleo_m": "1800"}),
        ("letters-grid.txt", "5elo", {"Fenwick, Ada": "1906", "Quill, Boris": "1854"}),
    ],
)
def test_a_file_gives_its_ratings(shell, names, system, expected):
    imported(shell, names, system)
    found = ratings_of(shell)
    assert {name: found[name] for name in expected} == {n: Decimal(r) for n, r in expected.items()}


@pytest.mark.parametrize(
    ("names", "played", "players", "days"),
    [
        ("surname-column.csv surname-column-next-week.csv", 9, 7, {DAY, "2025-03-21"}),
        ("page-clock.html", 6, 4, {DAY}),
        ("round-in-play.csv", 11, 10, {DAY}),
        ("round-paired.csv", 2, 4, {DAY}),
        ("round-headings.csv", 4, 4, {DAY, "2025-03-21"}),
        ("dummy-opponents.csv", 1, 5, {DAY}),
        ("hidden-sheet.xlsx", 15, 6, {"2024-03-08"}),
        ("serial-1904.xlsx", 3, 4, {"2024-03-08"}),
        ("both-sides.csv", 2, 4, {DAY}),
        ("winner-loser.csv", 2, 3, {DAY, "2025-03-21"}),
        ("pairings-page.html", 2, 4, {DAY}),
        ("multiline-note.csv", 1, 2, {"2024-03-08"}),
        ("escape.pgn", 1, 2, {"2024-03-08"}),
        ("shared-id.trf", 6, 6, {DAY}),
        ("league-forfeits.csv", 1, 10, {DAY}),
    ],
)
def test_a_file_gives_its_games(shell, names, played, players, days):
    imported(shell, names)
    games = shell.json("games")
    assert sum(game["played"] for game in games) == played
    assert (len(ratings_of(shell)), {game["date"] for game in games}) == (players, days)


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("cp1251.csv", "Жуковский Пётр"),
        ("shift-jis.html", "山田 太郎"),
        ("mac-roman.csv", "--encoding"),
        ("blank-round-date.trf", "not every round has a date"),
        ("classical.trf", "not blitz"),
        ("fen.pgn", "standard start"),
        ("termination.pgn", "without a move is a forfeit"),
        ("berserk.pgn", "clocks were unequal"),
    ],
)
def test_the_report_tells_what_is_owed(shell, name, told):
    assert told in imported(shell, name)


def test_other_scoring_than_the_usual_raises_no_alarm(shell):
    assert "total" not in imported(shell, "three-one-zero.trf")


def test_the_events_own_day_dates_a_game_that_has_none(shell):
    shell("import", case("eventdate.pgn"))
    assert len(shell.json("games")) == 1


def test_names_in_turkish_capitals_are_offered_as_duplicates(shell):
    imported(shell, "turkish-capitals.csv")
    assert len(shell.json("player duplicates")) == 2


def test_an_option_beats_a_heading(shell):
    imported(shell, "page-banner.html", options="--set 'event=Quarry Blitz'")
    assert [event["name"] for event in shell.json("events")] == ["Quarry Blitz"]


@pytest.mark.parametrize(
    ("name", "told"),
    [("no-header.csv", "the file has no header"), ("formula-no-value.xlsx", "never calculated")],
)
def test_a_refusal_names_its_cause(shell, name, told):
    assert told in shell.refused("import --system 5elo", case(name))
