"""A game that is set aside is in no tally."""

import re

import pytest

from tests.ledger.site.club import Page

ROUNDS = {
    "standings": [("Petr", "Eva", 1), ("Petr", "Jan", 0)],
    "crosstable": [("Petr", "Eva", 1), ("Petr", "Jan", 2), ("Eva", "Jan", 3)],
    "rounds": [("Petr", "Eva", 1), ("Jan", "Ota", 1), ("Ida", "Bo", 1)],
}


def tallies(ledger, folder):
    """The tables and the figures at the head of each page, without the lists of games."""
    ledger.site(folder)
    found = {}
    for path in folder.glob("*/*.html"):
        page = Page(path)
        tables = {k: v for k, v in page.tables.items() if k not in ("Games", "Matches", "Results")}
        figures = re.findall(
            r'(?s)<dl class="stats.*?</dl>|<table class="tally.*?</table>', page.source
        )
        found[path.relative_to(folder)] = tables, figures
    return found


@pytest.mark.parametrize(
    ("system", "layout"),
    [*(("5elo", layout) for layout in ROUNDS), ("elo", "crosstable"), ("tbn", "crosstable")],
)
def test_a_double_changes_no_table(local, folder, system, layout):
    local.add_pool(system, system=system)
    local.add_competition("Friday", {})
    fields = {"date": "2024-05-03", "event": "Friday"}
    for one, two, number in ROUNDS[layout]:
        local.record(one, two, "1-0", fields | {"round": number or ""}, new=True)
    before = tallies(local, folder / "before")
    assert local.record("Petr", "Eva", "1-0", fields | {"round": 1}).counted == "set aside"
    after = tallies(local, folder / "after")
    assert {k: v for k, v in after.items() if v != before[k]} == {}
