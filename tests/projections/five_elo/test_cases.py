import pytest

from tests.projections.five_elo.club import SYSTEM, Club, rows
from tests.support import ROOT

CASES = sorted((ROOT / "tests" / "cases" / "5elo").iterdir())


@pytest.mark.parametrize("folder", CASES, ids=lambda folder: folder.name)
def test_worked_case_gives_its_list(folder):
    club = Club.from_folder(folder)
    if folder.name == "season-with-a2":
        club.order("a2", "2023-07-31")
    club.rate()
    listed = {
        name: (str(account.rating or ""), SYSTEM.columns(account)["class"] or "")
        for name in filter(None, club.keys)
        for account in [club.account(name)]
    }
    expected = rows(folder / "expected.csv")
    assert listed == {row["name"]: (row["rating"], row["class"]) for row in expected}
