"""Pages on A4, as Chromium prints them."""

import re
import shutil
import subprocess
from itertools import permutations

import pytest

from tests.ledger.site.club import built
from tests.support import lacking, write


def printed(page, folder):
    """The text of each sheet of a PDF, its smallest type, and the size of its paper."""
    if not shutil.which("pdftohtml"):
        lacking("Poppler's pdftohtml and pdftotext on PATH")

    def run(*command):
        return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout

    page.pdf(path=(pdf := folder / "printed.pdf"), prefer_css_page_size=True)
    sheets = [
        " ".join(one.split()) for one in run("pdftotext", "-layout", pdf, "-").split("\f")[:-1]
    ]
    xml = run("pdftohtml", "-xml", "-stdout", "-i", "-zoom", "3", pdf)
    sides = re.search(r'<page .*height="(\d+)" width="(\d+)"', xml).groups()
    smallest = min(map(int, re.findall(r'<fontspec id="\d+" size="(\d+)"', xml))) / 3
    return sheets, smallest, sorted(round(int(side) / 3 / 72 * 25.4) for side in sides)


@pytest.mark.parametrize(("size", "parts"), [(14, 1), (28, 2)])
def test_a_crosstable_prints_on_a4_at_9_pt_with_the_names(visit, local, folder, size, parts):
    people = [
        f"Marie-Louise Oberholzer{letter}" for letter in "abcdefghijklmnopqrstuvwxyzåø"[:size]
    ]
    rows = "".join(f"2024-03-01,Winter,{one},{two},½-½\n" for one, two in permutations(people, 2))
    local.import_files(write("games.csv", "date,event,white,black,result\n" + rows), system="5elo")
    sheets, smallest, paper = printed(visit("events/e1.html", built(local, folder)), folder)
    assert (smallest, paper) == (9, [210, 297])
    crosstables = [one for one in sheets if "Winter · 2024-03-01 · Crosstable" in one]
    assert len(crosstables) == parts
    assert all(name in one for name in people for one in crosstables)
    assert sum(one.count("½") for one in crosstables) == 2 * size * (size - 1)


def test_a_recap_prints_on_one_titled_page_and_travellers_only_when_opened(visit, club, folder):
    page = visit("events/e13.html")
    (sheet,), smallest, paper = printed(page, folder)
    assert (smallest, paper) == (9, [210, 297])
    recap = sheet.partition("Mandagsbridge · 2024-11-04 · Recap sheet")[2]
    assert [one.name for one in club.ledger.show("e13").changes if one.name not in recap] == []
    assert "Board 1," not in sheet
    page.get_by_text("Travellers").click()
    assert "Board 20," in printed(page, folder)[0][-1]


@pytest.mark.parametrize("address", ["pools/1.html", "players/p1.html", "lists/d5.html"])
def test_other_pages_print_at_9_pt_too(visit, folder, address):
    sheets, smallest, paper = printed(visit(address), folder)
    assert (smallest, paper) == (9, [210, 297])
    assert "Jana Veselá" in sheets[0]
