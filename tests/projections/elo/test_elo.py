from decimal import Decimal as D

import pytest

from tests.projections.playing import GAME, import_rows, working
from tests.support import EXAMPLES, listed


def test_each_game_moves_k_times_the_surprise(local):
    import_rows(local, "elo", GAME, "2024-01-05,Ada,Bo,3-1", "2024-01-06,Bo,Ada,2-2")
    # A lead of 32 expects 1 / (1 + 10^-0.08) = 0.54592192.
    assert listed(local) == {"Ada": D("1514.530498"), "Bo": D("1485.469502")}
    assert working(local, "Ada") == [
        "against Bo (1484): draw",
        "expected score: 1 / (1 + 10^((1484 − 1516) / 400)) = 0.54592192",
        "change, K × (score − expected): 32 × (0.5 − 0.54592192) = -1.469502",
    ]


def test_seeds_and_dated_rules_apply(local):
    local.add_player("Ada", rating=1900, system="elo")
    local.set_rules({"k": 11}, from_date="2024-01-01", reason="vote")
    import_rows(local, "elo", GAME, "2024-01-05,Ada,Bo,0-1")
    assert listed(local) == {"Ada": 1890, "Bo": 1510}


def test_a_lead_beyond_all_odds_is_a_certain_win(local):
    local.add_player("Ada", rating=9000, system="elo")
    local.set_rules({"scale": 1}, reason="vote")
    import_rows(local, "elo", GAME, "2024-01-05,Bo,Ada,0-1")
    assert listed(local) == {"Ada": 9000, "Bo": 1500}


@pytest.mark.parametrize("system", ["elo", "glicko2", "fide", "naf"])
def test_every_reader_of_games_feeds_the_open_systems(local, system):
    chess = ["october.pgn", "summer.trf", "swiss.csv", "round-robin.html"]
    blood_bowl = [] if system == "fide" else ["naf-matches.csv", "naf-report.xml"]
    for name in chess + blood_bowl:
        assert local.import_files(
            EXAMPLES / "formats" / name, system=system, date="2024-05-01"
        ).added
    assert [pool.system for pool in local.pools()] == [system]
    assert any(listed(local).values())
    assert local.verify().games


def test_a_file_still_implies_its_own_system_unless_a_pool_is_named(local):
    local.add_pool("club", system="elo")
    local.import_files(EXAMPLES / "formats" / "october.pgn", pool="club")
    local.import_files(EXAMPLES / "formats" / "naf-matches.csv")
    assert [(one.system, one.games > 0) for one in local.pools()] == [("elo", True), ("tbn", True)]
