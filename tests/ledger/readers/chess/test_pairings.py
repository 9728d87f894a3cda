import re

import pytest

from ledger.readers.chess import pairings, player_cards
from ledger.readers.records import Person
from tests.ledger.readers.chess.samples import (
    SWISS,
    brief,
    games,
    html,
    read,
    said,
    sample,
    vega_page,
)
from tests.ledger.readers.reading import read_all, read_one

PAGE = sample("pairings.html")
HEADER = ["Bo.", "White", "Result", "Black"]
DAY = "2024-01-05"


def boards(*rows, header=HEADER):
    return html([header, *([str(n), *row.split("|")] for n, row in enumerate(rows, 1))])


def as_export(page):
    text = re.sub("</t[dh]>", ";", page.partition("<body>")[2].replace("&frac12;", "½"))
    return re.sub("<[^>]*>", "", text)


@pytest.mark.parametrize(
    "text",
    [
        PAGE,
        PAGE.replace("\n", ""),
        PAGE.replace("<body>", "<body><table><tr><td><div>"),
        PAGE.replace("White", "Name").replace("Black", "Name"),
        PAGE.replace("White", "Weiß").replace("Black", "Schwarz").replace("Round 1 on", "1. Runde"),
        PAGE.replace("Alena<", "Alena *)<"),
        PAGE.replace("<table>", "<table><tr><td>Pairings<td>Rd.1, Rd.2</table><table>"),
        as_export(PAGE),
    ],
)
def test_a_round_from_a_results_server(text):
    reading = read_one(text)
    assert (reading.format, brief(reading), said(reading)) == ("pairings", SWISS[:3], [])
    [event] = reading.events
    first = event.games[0]
    assert (event.name, first.date) == ("Winter blitz", "2025-01-10")
    assert first.player1 == Person("Horáková, Alena")
    assert first.details == (("rating1", "1905"), ("rating2", "1760"))


@pytest.mark.parametrize(
    ("row", "expected", "pending"),
    [
        ("Al|- - +|Bo", ["0 Al Bo 0-1 forfeit"], 0),
        ("Al|+ - -|Bo", ["0 Al Bo 1-0 forfeit"], 0),
        ("Al|0F-0F|Bo", ["0 Al Bo 0-0 forfeit"], 0),
        ("Al|...|Bo", [], 1),
        ("Al||Bo", [], 1),
        ("Al|½|( half point bye )", ["0 Al 0.5-0 bye"], 0),
        ("BYE|0 - 1|Bo", ["0 Bo 1-0 bye"], 0),
        ("Al|0|not paired", [], 0),
    ],
)
def test_a_board(row, expected, pending):
    reading = read(pairings, boards(row), date=DAY)
    assert (brief(reading), reading.pending, said(reading)) == (expected, pending, [])


@pytest.mark.parametrize(("row", "cause"), [("Al|won?!x|Bo", "result"), ("Al|1 - 0|", "player")])
def test_a_bad_board_spoils_no_other(row, cause):
    reading = read(pairings, boards(row, "Cy|1 - 0|Di"), date=DAY)
    assert ([each.cause for each in reading.problems], brief(reading)) == ([cause], ["0 Cy Di 1-0"])


def test_rounds_under_one_header_keep_their_dates():
    rows = [["Round 1 on 2025/03/14"], HEADER, ["1", "Al", "1 - 0", "Bo"]]
    rows += [["Round 2 on 2025/03/21"], ["1", "Bo", "1 - 0", "Al"]]
    [event] = read(pairings, "<h2>Cup</h2>" + html(rows)).events
    assert [(g.round, g.date) for g in event.games] == [(1, "2025-03-14"), (2, "2025-03-21")]


def test_a_double_round_is_two_rounds():
    reading = read(pairings, "<h3>Round 2</h3>" + boards("Al|1½ - ½|Bo", "Cy|0 - 2|Di"), date=DAY)
    assert brief(reading) == ["3 Al Bo 1-0", "3 Cy Di 0-1", "4 Bo Al 0.5-0.5", "4 Di Cy 1-0"]


def test_the_boards_of_a_team_match():
    def named(name):
        return f'<table><tr><td><div class="FarbewT"></div></td><td>{name}</td></tr></table>'

    header = ["Bo.", "1", "Rooks", "Rtg", "-", "2", "Knights", "Rtg", "0 : 1"]
    row = ["1.1", "", named("Al"), "1900", "-", "FM", named("Bo"), "2300", "0 - 1"]
    reading = read(pairings, html([header, row]), date=DAY)
    assert (brief(reading), said(reading)) == (["0 Al Bo 0-1"], [])
    assert "sides" in reading.events[0].guessed


@pytest.mark.parametrize(
    "cell",
    [
        '<span class="idwhite"> 7 </span><span class="title male"> CM</span> <a>{}</a>',
        '<span style="a:b" class="badge">&nbsp;7 </span> <a>{}</a>',
        '<div><span>{}</span></div><div class="sort-num">7</div><div class="title2 male">FM</div>',
    ],
)
def test_vega_puts_more_than_the_name_in_a_cell(cell):
    table = boards(f"{cell.format('Ash,Al (Ace)')}|1 - 0|{cell.format('Bay,Bo')}")
    [event] = read(pairings, vega_page(f"<h5>Pairing of round 3</h5>{table}")).events
    [game] = event.games
    assert (game.player1, game.player2) == (Person("Ash,Al (Ace)"), Person("Bay,Bo"))
    assert (event.name, game.round, game.date) == ("Oak Blitz 2 2024", 3, "2024-11-05")


def test_vegas_schedule_dates_its_rounds():
    days = html([["Round", "Time", "Date"], ["1", "19:00", "05/11/2024"], ["2", "", "12/11/2024"]])
    rounds = "".join(f"<h5>Pairing of round {n}</h5>{boards('Al|1 - 0|Bo')}" for n in (1, 2))
    reading = read(pairings, vega_page(days + rounds, "05/11/2024 - 26/11/2024"))
    assert [game.date for game in games(reading)] == ["2024-11-05", "2024-11-12"]


@pytest.mark.parametrize(
    "content",
    [
        "<h3>Summary by Origin</h3>" + boards("Al|1 - 0|Bo"),
        html([["Pos", "Player", "Pts"], ["1", "Al", "1"], ["2", "Bo", "1"], ["3", "Cy", "0"]]),
    ],
)
def test_vegas_summaries_and_standings_are_no_results(content):
    assert [reading.format for reading in read_all(vega_page(content))] == [""]


def test_games_under_an_unknown_header_are_asked_about():
    reading = read(pairings, boards("Al|1 - 0|Bo", "Cy|0 - 1|Di", header=["A", "B", "C", "D"]))
    assert ([doubt.kind for doubt in reading.doubts], reading.events) == (["unused-line"], [])


def test_a_game_keeps_its_row_where_a_line_has_only_one():
    assert "Alena | 1905 | 0 | 1 - 0" in read(pairings, PAGE).original(8)
    assert read(pairings, PAGE.replace("\n", "")).original(1) == ""


def test_a_page_of_too_many_cells_is_refused():
    [problem] = read_one("<table>" + "<tr><td colspan=100>" * 4001).problems
    assert problem.cause == "limit"


def card(caption, header, *rows):
    table = html([header.split("|"), *(row.split("|") for row in rows)])
    return table.replace("<table>", f"\n<table><caption>{caption}</caption>")


def test_player_cards_give_the_games_that_were_played():
    header = "R|C|N|Cat|OPPONENT|Rtg|res|Pts"
    bye = "2|--|0||not played|-|1.0|0.0"
    page = card("1 FM <b>Ash,Al </b>, K= 0, Elo=1900, ID=7001", header, "1|B|2||Bay|0|1.0|0", bye)
    page += card("2 <b>Bay,Bo </b>, K= 0, Elo= 0, ID=0", header, "1|W|1|FM|Ash|1900|0.0|2")
    reading = read(player_cards, vega_page(page))
    [game] = games(reading)
    assert (brief(reading), said(reading)) == (["1 Bay Ash 0-1"], [])
    assert (game.player2, game.details) == (Person("Ash,Al"), (("rating2", "1900"),))


def test_a_fide_card_leaves_out_unrated_opponents():
    header = "Rnd|Col|N opp|Opponent Name|FIDE ID|Fed|Rtg|res"
    page = card("N = 1 Ash,Al", header)
    page += card("N = 2 Bay,Bo", header, "1|W|1|Ash,Al|7000001|AUS|1900|0.5")
    [game] = games(read(player_cards, vega_page(page)))
    assert (game.player1, game.player2) == (Person("Bay,Bo"), Person("Ash,Al", "fide:7000001"))
