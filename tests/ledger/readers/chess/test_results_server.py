"""Pages as a results server writes them: menus above, and each table on one line."""

from pathlib import Path

import pytest

from ledger.readers.chess import crosstable, pairings
from ledger.readers.files import read_files
from ledger.readers.records import Options
from tests.ledger.readers.chess.samples import brief, games, read, said, vega_page
from tests.ledger.readers.reading import read_all

NAMES = ["Alder Ann", "Birch Bob", "Cedar Cy", "Dogwood Di", "Elm Eva"]
ROUNDS = ["3w1 2b½ 4w1", "4b1 1w½ 3b0", "1b0 -1 2w1", "2w0 5b1 1b0", "-0 4w0 -0"]
HEADER = "Bo.|No.|White|Rtg|Pts.|Result|Pts.|Black|Rtg|No."


def table(*rows):
    cells = ("".join(f'<td class="CR">{cell}</td>' for cell in row.split("|")) for row in rows)
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


def page(content, details=("Date|2025/03/14",)):
    menu = table(*details, "|Ranking crosstable after Round 3", "Board Pairings|Rd.1, Rd.2/3")
    return (
        "<!DOCTYPE html>\n<html><body><h3>Prizes on 20.03.2025</h3>\n"
        f"<h2>Oak Open</h2>{menu}\n{content}\n</body></html>"
    )


def swiss(rounds=3, colours="wb", **more):
    titles = "|".join(f"{n + 1}.Rd" for n in range(rounds))
    lines = (line.translate(str.maketrans("wb", colours)).split()[:rounds] for line in ROUNDS)
    rows = (f"{n + 1}|{NAMES[n]}|1800|{'|'.join(cells)}" for n, cells in enumerate(lines))
    return page(table(f"No.|Name|Rtg|{titles}", *rows), **more)


def test_a_page_saved_again_adds_what_is_new_and_each_game_keeps_its_own_row(local):
    for rounds, held in (2, 5), (3, 7):
        Path("open.html").write_text(swiss(rounds), encoding="utf-8")
        local.import_files("open.html")
        assert len(local.games()) == held
    assert [local.show_record(game).original for game in ("g1", "g2")] == [
        "1 | Alder Ann | 1800 | 3w1 | 2b½",
        "2 | Birch Bob | 1800 | 4b1 | 1w½",
    ]


@pytest.mark.parametrize("colours", ["ws", "bn", "bp", "wz", "vs", "бч"])
def test_colours_are_read_in_other_languages(colours):
    assert brief(read(crosstable, swiss(colours=colours))) == brief(read(crosstable, swiss()))


def test_an_organisers_message_dates_nothing():
    assert "does not say when" in said(read(crosstable, swiss(details=())))[0]


def test_a_slow_time_control_is_told():
    details = ("Date|2025/03/14", "Time control (Standard)|90 min + 30 sec")
    assert "not blitz" in said(read(crosstable, swiss(details=details)))[0]


@pytest.mark.parametrize("heading", ["Round 2 on", "2. Runde am", "2. Тур", "2. Forduló"])
def test_a_round_and_a_player_without_an_opponent_are_known_in_any_language(heading):
    boards = table(
        HEADER,
        "1|2|Birch, Bob|1800|1|½ - ½|1|Alder, Ann|1900|1",
        "2|3|Cedar, Cy|1700|0|1||libre||",
        "3|4|Dogwood, Di|1600|0|0||no emparejado||",
    )
    reading = read(pairings, page(f"<h3>{heading} 2025/03/14 19:00</h3>{boards}"))
    assert brief(reading) == ["2 Birch Alder 0.5-0.5", "2 Cedar 1-0 bye"]


@pytest.mark.parametrize("body", ["{}", "<tbody>{}</tbody>"])
def test_a_team_match_is_read_as_the_server_or_a_browser_saves_it(body):
    row = '<tr><td><div class="FarbewT"></div></td><td class="CR">{}</td></tr>'
    one, two = (f"<table>{body.format(row.format(name))}</table>" for name in ("Ann", "Bob"))
    boards = table("Round 1", "Bo.|9|Oak Club|-|1|Elm Club|1 : 0", f"1.1||{one}|-|FM|{two}|1 - 0")
    assert brief(read(pairings, page(boards))) == ["1 Ann Bob 1-0"]


def test_teams_are_not_taken_for_players():
    grid = table("Rk.|Team|1|2|3", "1|Oak|*|2|1½", "2|Elm|0|*|1", "3|Ash|½|1|*")
    reading = read(crosstable, page(grid))
    assert not games(reading)
    assert "its rows are teams" in said(reading)[0]


def test_a_cell_merged_downwards_holds_for_each_row():
    rows = "<tr><th>Round<th>White<th>Black<th>Result\n<tr><td{}>1<td>Ann<td>Bob<td>1-0\n"
    rows += "<tr><td>Cy<td>Di<td>0-1"
    merged = read(pairings, page(f"<table>{rows.format(' rowspan=2')}</table>"))
    assert brief(merged) == ["1 Ann Bob 1-0", "1 Cy Di 0-1"]
    shifted = read(pairings, page(f"<table>{rows.format('')}</table>"))
    assert '"Cy Di 0-1"' in said(shifted)[0]


def test_a_page_without_results_tells_its_tournaments_days():
    summary = vega_page(table("Date Begin|02/04/2024", "Date End|09/04/2024"), dates="")
    first, _ = read_files([("a.html", summary.encode()), ("b.html", swiss().encode())], Options())
    assert (first.summary.first_day, first.summary.date) == ("2024-04-02", "2024-04-09")
    assert not first.problems
    assert read_all(summary, "a.html")[0].problems
