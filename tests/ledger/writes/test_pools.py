import pytest

from ledger import Ledger, Refused
from tests.projections.playing import GAME, import_rows, working
from tests.support import EXAMPLES, listed

LEAGUE = EXAMPLES / "bloodbowl" / "league.csv"
CLUB = [EXAMPLES / "chess" / "players.csv", EXAMPLES / "chess" / "spring.csv"]


def rows(ledger, **options):
    return [(row.name, row.rating, row.games, row.columns) for row in ledger.ranking(**options)]


@pytest.mark.parametrize("system", ["tbn", "elo", "glicko2", "naf"])
def test_a_second_list_equals_a_pool_with_its_own_copy_of_the_games(local, system):
    alone = Ledger("alone.db")
    alone.import_files(LEAGUE, system=system)
    local.import_files(LEAGUE)
    before = rows(local)
    added = local.add_pool("trial", system=system, games_of="tbn")
    assert {one.pool for one in added.changes} == {"trial"}
    assert (rows(local, pool="tbn"), rows(local, pool="trial")) == (before, rows(alone))
    for ledger in (local, alone):
        written = ledger.correct("g2", {"result": "0-7"}, reason="wrong")
        ledger.void("g5", reason="never played")
        ledger.record("Inès Fougère", "Ada", "1-0", {"date": "2024-01-02"}, new=True)
    assert written.changes
    assert rows(local, pool="trial") == rows(alone)
    assert working(local, "Inès Fougère", pool="trial") == working(alone, "Inès Fougère")
    assert local.verify().games == alone.verify().games
    assert [(one.games_of, one.games) for one in local.pools()][1] == (
        "tbn",
        alone.pools()[0].games,
    )


def test_a_second_list_of_the_same_system_has_the_seeds_and_its_own_rules(ledger):
    ledger.import_files(*CLUB)
    added = ledger.add_pool("trial", games_of="5elo")
    assert listed(ledger, pool="trial") == listed(ledger, pool="5elo")
    changed = ledger.set_rules({"k_tournament": 20}, pool="trial", reason="proposal")
    assert {one.pool for one in changed.changes} == {"trial"}
    assert {one.pool for one in ledger.a2("2024-05-31", shift=5).changes} == {"5elo", "trial"}
    assert ledger.explain("Jana Veselá", pool="trial").steps[-1].change == 5
    ledger.revert(added.id, reason="dropped")
    assert listed(ledger, pool="trial") == {}
    assert listed(ledger) == listed(ledger, pool="5elo")
    with pytest.raises(Refused, match="dropped"):
        ledger.record("Jana Veselá", "Petr Malý", "1-0", pool="trial")


def test_a_competition_goes_to_the_pool_that_holds_the_games(local):
    local.add_pool("club", system="elo")
    local.add_pool("trial", system="glicko2", games_of="club")
    local.add_competition("League")
    assert [one.pool for one in local.competitions()] == ["club"]


def test_another_system_is_told_what_it_does_not_get(local):
    local.import_files(*CLUB)
    warnings = local.add_pool("trial", system="fide", games_of="5elo").warnings
    assert [one.code for one in warnings] == ["fields-lacking", "other-seeds"]


def test_a_score_that_the_second_system_does_not_know_counts_as_its_result(local):
    games = "2024-01-05,Ada,Bo,4-1", "2024-01-06,Ada,Bo,0-0"
    import_rows(local, "elo", GAME, *games)
    local.add_pool("chess", system="fide", games_of="elo")
    for name in ("Ada", "Bo"):
        local.seed(name, 2000, pool="chess")
    assert listed(local, pool="chess") == {"Ada": 2010, "Bo": 1990}
    assert local.ranking(pool="chess")[0].games == 2


def test_what_cannot_be_added_or_stored_there(local):
    local.import_files(LEAGUE, EXAMPLES / "bridge" / "autumn.csv")
    local.add_pool("trial", system="elo", games_of="tbn")
    for name, options, message in [
        ("Trial", {"system": "elo"}, "taken or empty"),
        ("new", {}, "by which rules"),
        ("new", {"system": "glicko"}, "no system .* glicko2"),
        ("new", {"games_of": "tbm"}, "Did you mean tbn"),
        ("new", {"system": "elo", "games_of": "nbf"}, "nbf rates no games"),
        ("new", {"system": "nbf", "games_of": "tbn"}, "nbf rates no games"),
    ]:
        with pytest.raises(Refused, match=message):
            local.add_pool(name, **options)
    with pytest.raises(Refused, match='rates the games of "tbn"'):
        local.record("Ada", "Bo", "1-0", pool="trial", new=True)
    with pytest.raises(Refused, match='rates the games of "tbn"'):
        import_rows(local, None, GAME, "2024-01-05,Ada,Bo,1-0", pool="trial")
