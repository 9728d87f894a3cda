from itertools import combinations

from projections.core.history import FORFEIT
from tests.projections.five_elo.club import SYSTEM, Club
from tests.support import ROOT


def test_the_working_can_be_checked_with_a_pencil():
    club = Club({"Jana": 2200, "Petr": 1600, "Eva": 2015})
    club.game("Jana", "Petr", "½-½", round=1, minutes1=1, minutes2=9)
    club.game("Eva", "Jana", "0-1", round=2)
    club.game("Jana", "Ota", round=3)
    assert club.rate().explain("Jana") == [
        "round 1, against Petr (1600): draw",
        "round 2, against Eva (2015): win",
        "UH1 against Petr, 1 : 9 minutes, 0.5 of 1 counts 1.2, "
        "from √(9/1) × 0.5 + (1 − (√(9/1) × 0.5 + √(1/9) × 0.5)) / 2",
        "U3 norm, from the games and the mean opponent: 2 × (0.5 + (2200 − 1807.5) / 850) = 1.92",
        "U2 change, K × (points − norm): 10 × (2.2 − 1.92) = +2.8, rounded to +3",
        "rules in force: K = 10, scale 850",
        "round 3, not rated: against Ota, who had no rating yet (1 of 20 games)",
    ]
    assert club.lines(SYSTEM.outlook(club.account("Ota"), club.rules))[1:3] == [
        "A3 still needed for a rating: games 19, new opponents 4",
        "A3 the games so far point to 1775",
    ]


def test_a_change_just_short_of_a_half_is_not_printed_as_one():
    club = Club({"A": 1843, "B": 1800})
    club.game("A", "B", kind="tournament")
    assert club.rate().explain("A")[2].endswith("10 × (1 − 0.551) = +4.49, rounded to +4")


def sheet(club):
    return [club.cells(table) for table in SYSTEM.sheets(club.events()[0], club.rules)]


def test_a_round_robin_is_a_grid():
    club = Club()
    club.game("A", "B", "½-½")
    club.game("C", "A", status=FORFEIT)
    club.game("B", "C", "0-1")
    club.game("C", "B", "0-1", minutes1=2, minutes2=8)
    assert sheet(club) == [
        [
            ["No.", "Player", "1", "2", "3", "Points", "Place"],
            ["1", "C", "×", "1 0†", "+", "2", "1"],
            ["2", "B", "0 1†", "×", "½", "1.5", "2"],
            ["3", "A", "−", "½", "×", "0.5", "3"],
        ]
    ]


def test_a_large_swiss_has_a_column_for_each_round():
    club = Club()
    for number in range(1, 10):
        for board in range(150):
            club.game(f"P{board}", f"Q{(board + number) % 150}", round=number)
    club.game("Z", None, round=2)
    [rows] = sheet(club)
    assert (len(rows), len(rows[0])) == (302, 13)
    assert rows[151] == ["151", "Z", "", "1 (bye)", *[""] * 7, "1", "151"]


def test_anything_else_is_standings_and_a_list():
    club = Club()
    for one, two in list(combinations("ABCDEF", 2))[:5]:
        club.game(one, two)
    standings, games = sheet(club)
    assert standings[1:3] == [["1", "A", "5", "5", "1"], ["2", "B", "1", "0", "2"]]
    assert games[:2] == [["Player 1", "Player 2", "Result"], ["A", "B", "1-0"]]


def test_the_manual_lists_every_parameter_with_its_default():
    page = (ROOT / "docs/rules/5elo.md").read_text(encoding="utf-8")
    for parameter in SYSTEM.editions["1"]:
        assert f"| `{parameter.key}` | {parameter.default} |" in page
