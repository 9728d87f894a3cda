import re

import pytest

from ledger.readers.chess import trf
from ledger.readers.records import Person
from tests.ledger.readers.chess.samples import SWISS, brief, games, read, said, sample

TEXT = sample("summer.trf")


def test_a_report_gives_each_game_once():
    reading = read(trf, TEXT)
    assert (brief(reading), said(reading), reading.system) == (SWISS, [], "5elo")
    first = games(reading)[0]
    assert first.player1 == Person("Horáková, Alena", "fide:90000011")
    assert (first.line, first.details) == (8, (("rating1", "1905"), ("rating2", "1760")))


def test_names_padded_by_bytes_are_read():
    def by_bytes(line):
        return line[:14] + line[14:47].encode()[:33].decode() + line[47:]

    lines = [by_bytes(line) if line.startswith("001") else line for line in TEXT.split("\n")]
    assert games(read(trf, "\n".join(lines))) == games(read(trf, TEXT))


@pytest.mark.parametrize(
    ("written", "stored"), [("999999", ""), ("0", ""), ("4711", "local:4711"), ("90000022", "")]
)
def test_only_what_can_be_a_fide_id_is_taken_for_one(written, stored):
    assert games(read(trf, TEXT.replace("90000011", written.rjust(8))))[0].player1.id == stored


def dated(start, end, rounds):
    text = TEXT.replace("2024/06/14", start).replace("2024/06/15", end)
    return text.replace("24/06/14  24/06/14  24/06/15", rounds)


@pytest.mark.parametrize(
    ("start", "end", "rounds", "days"),
    [
        ("14.06.2024", "15. 06. 2024", "24.14.06  24.14.06  24.15.06", "14 15"),
        ("24.06.14", "24.06.15", "24.06.14  24.06.14  24.06.15", "14 15"),
        ("07/06/2024", "08/06/2024", "24/06/07  24/06/07  24/06/08", "07 08"),
        ("14.06.24", "15.06.24", "14.06.24  14.06.24  15.06.24", "14 15"),
        ("Jun 14, 2024", "Jun 15, 2024", "", "15"),
        ("2024/06/14", "2024/06/15", "02/06/14  02/06/14  02/06/15", "14 15"),
        ("2024/06/14", "2024/06/15", "24/01/01  24/01/01  24/01/02", "15"),
        ("2024/06/14", "", "24/06/14  24/06/14  24/06/15", "14 15"),
        ("", "", "24/06/14  24/06/14  24/06/15", "14 15"),
        ("", "", "", "30"),
        ("2024/06/14", "2024/06/??", "", "30"),
    ],
)
def test_dates(start, end, rounds, days):
    reading = read(trf, dated(start, end, rounds), date="2024-06-30")
    assert {game.date for game in games(reading)} == {f"2024-06-{day}" for day in days.split()}


@pytest.mark.parametrize(
    ("day", "option", "possible"),
    [("", "date", ()), ("07/06/2024", "date_order", ("2024-06-07", "2024-07-06"))],
)
def test_a_date_in_doubt_is_left_open_and_names_the_option(day, option, possible):
    [event] = read(trf, dated(day, day, "")).events
    assert (event.date_problem.message.field, event.possible_dates) == (option, possible)
    assert {game.date for game in event.games} == {""}


def test_rounds_keep_their_dates_beside_a_blank_one():
    days = "24/06/07" + " " * 12 + "24/06/21"
    reading = read(trf, dated("2024/06/07", "2024/06/28", days))
    dates = {game.round: game.date for game in games(reading)}
    assert dates == {1: "2024-06-07", 2: "2024-06-07", 3: "2024-06-21"}
    assert "round 2 is dated 2024-06-07" in said(reading)[0]


@pytest.mark.parametrize(
    ("line", "speed"),
    [
        ("222 180+2", "blitz"),
        ("222 40/5400+30:1800+30", "classical"),
        ("122 15 minutes plus 10 sec per move", "rapid"),
        ("122 1:30 + 10 from move 1", "classical"),
        ("122 3+2", "blitz"),
        ("122 G/25", "rapid"),
        ("122 40 moves", ""),
    ],
)
def test_the_time_control_gives_the_speed(line, speed):
    reading = read(trf, re.sub("(?m)^122.*", "", TEXT) + line)
    assert reading.events[0].speed == speed
    assert bool(reading.notices) == (speed in ("rapid", "classical"))


def test_totals_are_not_checked_when_a_win_is_worth_three():
    reading = read(trf, TEXT.replace(" 2.5", " 7.0", 1) + "162  W 3.0    D 1.0    L 0.0\n")
    assert (brief(reading), said(reading)) == (SWISS, [])


@pytest.mark.parametrize(
    ("old", "new", "complaint", "left"),
    [
        ("3 w 1", "3 w =", '8: "3 w =" in round 1 contradicts "1 b 0" on line 10', 8),
        ("3 w 1", "3 w q", '8: "3 w q" in round 1 is not understood', 8),
        ("Horáková, Alena", "Horáková, Alena Marie", "8: the fields of", 6),
    ],
)
def test_a_bad_line_is_reported_once(old, new, complaint, left):
    reading = read(trf, TEXT.replace(old, new, 1))
    assert (len(reading.problems), len(games(reading))) == (1, left)
    assert said(reading)[0].startswith(complaint)


def test_a_wrong_total_is_a_doubt():
    reading = read(trf, TEXT.replace(" 2.5", " 3.0", 1))
    assert brief(reading) == SWISS
    assert said(reading) == [
        '8: "Horáková, Alena" has a printed total of 3.0, but the results on the line make 2.5'
    ]


def test_unrated_games_and_pairings_without_a_result():
    text = TEXT.replace("3 w 1", "3 w W").replace("1 b 0", "1 b L")
    reading = read(trf, text.replace("5 w =", "5 w").replace("1 b =", "1 b"))
    assert (brief(reading)[0], reading.pending) == ("1 Horáková Šimek 1-0 unrated", 1)


def test_a_half_point_allocated_bye():
    assert "1 Pešková 0.5-0 bye" in brief(read(trf, TEXT + "162  W 1.0    P 0.5\n"))


def test_a_missing_name_comes_from_the_officer_or_the_file():
    text = re.sub("012 .*", "012", TEXT)
    assert read(trf, text).events[0].name == "club night"
    assert read(trf, text, fields={"event": "Cup"}).events[0].name == "Cup"


def test_joined_reports_are_separate_events():
    reading = read(trf, TEXT + TEXT.replace("Summer", "Late"))
    assert [event.name for event in reading.events] == ["Summer blitz", "Late blitz"]


def test_a_bye_with_no_code_may_have_its_point_in_the_total_alone():
    assert said(read(trf, TEXT.replace("0000 - U", "     -  "))) == []
