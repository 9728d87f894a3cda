"""Every figure on a page is the command line's."""

import re
from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from html import unescape
from pathlib import Path

import pytest

from ledger.site.plot import _levels
from projections.tbn.rosters import ROSTERS
from tests.ledger.site.club import HOSTILE_POOL, number

POOLS = [(1, "5elo"), (2, HOSTILE_POOL), (3, "nbf")]
ROSTER = "|".join(f" {roster.name}$" for roster in ROSTERS)
G31 = "Friday blitz · 2024-03-22 · round 1 · Tomáš Řezníček – Jana Veselá result 0-1 → ½-½"


def listed(value):
    return None if value is None else Decimal(value).quantize(Decimal("0.01"), ROUND_HALF_UP)


def words(html):
    return unescape(re.sub(r"<[^>]*>", "", html)).strip()


@pytest.mark.parametrize(("place", "pool"), POOLS)
def test_the_ranking(club, place, pool):
    shown = club.page(f"pools/{place}.html").rows("Ranking")
    given = club.ratings.json("list", "--pool", pool)
    assert len(shown) == len(given) > 5
    for row, one in zip(shown, given, strict=True):
        assert (row["Name"], number(row["Rank"])) == (one["name"], one["rank"])
        assert number(row.get("Rating") or row["Master points"]) == listed(one["rating"])
        assert number(row.get("+/−", "")) == listed(one["rating_change"] or None)
        places = row.get("Places gained", "").replace("▲", "+").replace("▼", "-")
        assert number(places) == (one["rank_change"] or None)
        assert number(row.get("Games") or row["Events"]) == one["games"]
        assert number(row.get("Club points", "")) == one.get("club_points")
        assert row.get("Class", row.get("Title", "")) == (one.get("class", one.get("title")) or "")


def test_a_published_list_beside_its_revision(club):
    page = club.page(f"lists/{club.ledger.publications()[0].id}.html")
    shown = [
        (
            row["Name"],
            *(number(row[key]) for key in ("Rating", "Revised", "Revised rank")),
        )
        for row in page.rows("Ranking")
    ]
    given = club.ratings.json("list --published '<i>Easter</i>'")
    assert shown == [
        (r["name"], r["rating"], r["revised_rating"], r["revised_rank"]) for r in given
    ]
    assert ("Jana Veselá", 1818, 1813, 3) in shown
    assert G31 in page.text
    assert "misnamed" not in page.text  # that event was played after the list's day


@pytest.mark.parametrize(
    ("player", "pools"),
    [("p1", ["5elo", "nbf"]), ("p10", ["5elo"]), ("p14", [HOSTILE_POOL]), ("p17", ["nbf"])],
)
def test_each_step_and_its_working(club, player, pools):
    source = club.page(f"players/{player}.html").source
    steps = re.findall(r'<details class="step"[^>]*>(.*?)</details>', source, re.DOTALL)
    told = [club.ratings.json(f"explain {player}", "--pool", pool) for pool in pools]
    given = [step for one in told for step in reversed(one["steps"])]
    assert len(steps) == len(given) > 2
    for html, step in zip(steps, given, strict=True):
        change, after = re.search(r'<i class="\w+">(.*?)</i><b>(.*?)</b>', html).groups()
        assert (number(change), number(after)) == (listed(step["change"]), listed(step["after"]))
        lines = re.findall(r"<dt>(.*?)<dd>(.*?)(?=<dt>|</dl>)", html)
        working = [{"clause": words(clause), "text": words(text)} for clause, text in lines]
        assert working == step["working"]
        typed = step["source"].startswith("command")
        assert ("entered on 2" if typed else Path(step["source"]).name) in words(html)
        assert ("corrected</b>" in html) == bool(step["corrections"])
        if step["before"] is not None:
            exact = re.search(r"<p><b>(.*?) → (.*?)</b>", html).groups()
            assert tuple(map(number, exact)) == (step["before"], step["after"])


def test_each_event_s_sheets_and_changes(club):
    events = club.ratings.json("events")
    assert {event["pool"] for event in events} == {pool for _, pool in POOLS}
    for event in events:
        page, given = (
            club.page(f"events/{event['id']}.html"),
            club.ratings.json("show", event["id"]),
        )
        for sheet in given["sheets"]:
            if sheet["title"] in ("Coupons", "Not paid"):  # each player's working has those
                continue
            shown = list(zip(*page.cells(sheet["title"]), strict=True))
            columns = list(zip(sheet["header"], *sheet["rows"], strict=True))
            if "Roster" in sheet["header"]:  # each stands under its coach
                shown = [tuple(re.sub(ROSTER, "", cell) for cell in one) for one in shown]
            if "Team" in sheet["header"]:  # its players stand under its name
                at = sheet["header"].index("Team")
                teams, players = columns[at][1:], columns.pop(at + 1)[1:]
                columns[at] = ("Team", *map(" ".join, zip(teams, players, strict=True)))
            columns = [tuple(cell.replace(": ", " ") for cell in one) for one in columns]
            headings = ("Id", "Roster", *(("Date", "Round") * ("Result" in sheet["header"])))
            columns = [column for column in columns if column[0] not in headings]
            assert shown[: len(columns)] == columns
            assert all(note in page.text for note in sheet["notes"])
        rows = page.rows("Changes and awards")
        for row, one in zip(rows, given["changes"], strict=True):
            titles = [honour["title"] for honour in given["honours"] if honour["id"] == one["id"]]
            assert row["Name"] == " ".join([one["name"], *titles])
            change = "Earned" if event["pool"] == "nbf" else "+/−"
            shown = [number(row[key]) for key in ("Before", "After", change)]
            assert shown == [listed(one[key]) for key in ("before", "after", "change")]


def test_head_to_head(club):
    expected = Counter()
    for game in club.ratings.json("games --player p4 --pool 5elo"):
        if game["played"]:
            own, other = ("1", "2") if game["player1"] == "Eva Dvořáková" else ("2", "1")
            lead = game[f"score{own}"] - game[f"score{other}"]
            for column in ("Games", "W" if lead > 0 else "L" if lead < 0 else "D"):
                expected[game[f"player{other}"], column] += 1
    rows = club.page("players/p4.html").rows("Head to head")
    shown = {(row["Opponent"], key): int(row[key]) for row in rows for key in ("Games", *"WDL")}
    assert +Counter(shown) == expected
    assert expected.total() > 40


def test_partners(club):
    assert club.page("players/p17.html").rows("Partners") == [
        {"Name": "Kåre Havsøy", "Events": "5", "Last played": "2024-11-04"}
    ]


@pytest.mark.parametrize(("place", "pool"), POOLS)
def test_the_rules(club, place, pool):
    rows = club.page(f"pools/{place}-rules.html").rows("Rules")
    for row, rule in zip(rows, club.ratings.json("rules show", "--pool", pool), strict=True):
        assert row["Rule"].startswith(rule["meaning"])
        assert row["Value"].split("standard: ")[0] == {
            "true": "yes",
            "false": "no",
            "rated": "counted",
        }.get(rule["value"], rule["value"])
        assert all(setting["reason"] in row["Rule"] for setting in rule["history"])


def test_the_log_has_every_decision_and_the_head_hash(club):
    page, given = club.page("log/index.html"), club.ratings.json("log")
    assert set(page.ids) == {"main", *(one["id"] for one in given)}
    assert f"Head hash {given[-1]['hash']}" in page.text
    assert all(one["reason"] in page.text for one in given if one["reason"])
    assert G31 in page.text
    assert "over the norm, match (U2): 6 from 2024-06-01" in page.text
    assert "A2 correction 2024-05-03 · every rating +8" in page.text
    assert "Points granted Åse Blåmyr 2024-10-10 · Club points: 290" in page.text
    assert len(page.classed("li", "reverted")) == 1


def test_the_plot_draws_the_history_and_marks_class_shift_and_correction(club):
    page = club.page("players/p1.html")
    plot = page.source[page.source.index("<figure") : page.source.index("</figure>")]
    levels = re.findall(r'<text x="-8" y="([0-9.]+)%"[^>]*>([0-9]+)', plot)
    (bottom, low), *_, (top, high) = [(float(y), int(level)) for y, level in levels]
    points = re.search(r'<polyline points="(.*?)"', plot)[1].split()
    heights = [(bottom - float(point.split(",")[1])) / (bottom - top) for point in points]
    history = club.ratings.json("history p1 --pool 5elo")
    assert [round(low + h * (high - low)) for h in heights] == [one["rating"] for one in history]
    marks = re.findall(r'<title>([0-9-]+) · ([^<]*) · \d+</title>.*<circle class="(\w+)"', plot)
    assert set(marks) >= {
        ("2024-03-22", "Friday blitz", "corrected"),
        ("2024-05-03", "A2 correction", "directive"),
        ("2024-05-17", "2.vt", "honour"),
    }


@pytest.mark.parametrize(
    ("low", "high", "levels"),
    [
        ("1809", "1846", "1800 1810 1820 1830 1840 1850"),
        ("1500", "1500", "1500 1501"),
        ("0.20", "0.77", "0.2 0.4 0.6 0.8"),
        ("-30", "120", "-50 0 50 100 150"),
    ],
)
def test_the_plot_s_levels_are_round_and_enclose_the_ratings(low, high, levels):
    assert _levels(Decimal(low), Decimal(high)) == [Decimal(one) for one in levels.split()]
