from decimal import Decimal as D

import pytest

from ledger import Refused
from tests.support import EXAMPLES, write


def play(ledger, system, *games):
    write("games.csv", "\n".join(["date,player1,player2,result", *games]))
    ledger.import_files("games.csv", system=system)


def three_matches(ledger):
    """Ada is expected to score 0.5 (40 : 40), 0.6 (41 : 39) and 0.48 (39.8 : 40.2)."""
    games = "2024-01-05,Ada,Bo,1-0", "2024-01-12,Ada,Bo,0-1", "2024-02-02,Ada,Bo,2-2"
    play(ledger, "tbn", *games)


def seed(ledger, **ratings):
    for name, rating in ratings.items():
        ledger.add_player(name, rating=rating, system="5elo")


def briers(found):
    return {score.forecaster: score.brier for score in found.scores}


def test_scores_of_the_rules_a_proposal_elo_and_a_coin(ledger):
    three_matches(ledger)
    found = ledger.evaluate({"gap_scale": 20})
    assert briers(found) == {
        "rules": D("0.203467"),  # (0.5² + 0.6² + 0.02²) / 3
        "proposal": D("0.184175"),  # (0.5² + 0.55² + 0.005²) / 3
        "elo": D("0.182683"),  # (0.5² + 0.545922² + 0.004229²) / 3
        "coin": D("0.166667"),
    }
    assert [score.called for score in found.scores] == [0.25, 0.25, 0.25, 0.5]
    assert (found.games, found.decisive, found.elo_start) == (3, 2, 1500)
    assert found.scores[1].verdict == "too few days"


def test_nothing_is_stored(local):
    three_matches(local)
    before = local.log(), local.ranking(), local.rules()
    local.evaluate({"gap_scale": 20})
    assert (local.log(), local.ranking(), local.rules()) == before


def test_dates_choose_the_games_but_earlier_ones_still_make_the_ratings(local):
    three_matches(local)
    found = local.evaluate(since="2024-01-12", as_of="2024-01-12")
    assert briers(found) == {"rules": D("0.36"), "elo": D("0.298031"), "coin": D("0.25")}


def test_elos_k_can_be_chosen(local):
    three_matches(local)
    found = local.evaluate(since="2024-01-12", as_of="2024-01-12", elo_k=400)
    assert briers(found)["elo"] == D("0.826446")  # a lead of 400 expects 10/11


def test_a_proposal_overrides_a_dated_change(local):
    three_matches(local)
    local.set_rules({"gap_scale": 5}, from_date="2024-01-10", reason="vote")
    found = briers(local.evaluate({"gap_scale": 20}))
    assert found["proposal"] == D("0.184175")
    assert found["rules"] == D("0.248800")  # (0.5² + 0.7² + 0.08²) / 3


@pytest.mark.parametrize(
    ("proposal", "winners", "verdict"),
    [
        ({"narrow_win": 2}, "AAAAAA", "better"),
        ({"narrow_win": 2}, "ABABABABABAB", "worse"),
        ({"narrow_win": 2}, "AAABAA", "within noise"),
        ({"playoff": 3}, "AAABAA", "same"),
    ],
)
def test_verdicts(local, proposal, winners, verdict):
    results = {"A": "1-0", "B": "0-1"}
    play(local, "tbn", *(f"2024-01-{n:02},Ada,Bo,{results[w]}" for n, w in enumerate(winners, 1)))
    assert local.evaluate(proposal).scores[1].verdict == verdict


def test_elo_takes_seeds_on_its_own_scale(local):
    seed(local, Ada=1870, Bo=1700)
    play(local, "5elo", "2024-01-05,Ada,Bo,1-0")
    found = local.evaluate()
    assert found.elo_start is None
    assert briers(found) == {"rules": D("0.09"), "elo": D("0.074622"), "coin": D("0.25")}


def test_elo_learns_of_a_seed_or_shift_when_the_pool_does(local):
    seed(local, Ada=1500, Bo=1500)
    local.add_player("Cy")
    local.seed("Cy", 1616, date="2024-01-20")
    local.seed("Bo", 2000, date="2024-01-25")
    play(local, "5elo", "2024-01-05,Ada,Bo,1-0", "2024-01-20,Ada,Cy,1-0")
    local.a2("2024-01-05", shift=100)
    # Ada has 1500 + 16 + 100 when she meets Cy, so both games are even.
    assert briers(local.evaluate())["elo"] == D("0.25")


def test_only_games_that_both_rule_sets_rate_are_compared(local):
    seed(local, Ada=1870, Bo=1700)
    play(local, "5elo", "2024-01-05,Ada,Bo,1-0", "2024-01-06,Ada,Cy,1-0")
    found = local.evaluate({"default_seed": 1500})
    assert (found.left_out, {score.games for score in found.scores}) == (1, {1})


def test_a_game_of_an_event_over_two_months_is_scored_once(local):
    seed(local, Ada=1870, Bo=1700)
    write(
        "match.csv",
        """
        date,event,round,player1,player2,result
        2024-01-31,Final,1,Ada,Bo,1-0
        2024-02-01,Final,2,Bo,Ada,1-0
        """,
    )
    local.import_files("match.csv")
    local.import_files("match.csv", system="tbn")
    assert briers(local.evaluate(pool="5elo"))["rules"] == D("0.29")  # (0.3² + 0.7²) / 2
    assert briers(local.evaluate(pool="tbn"))["rules"] == D("0.305")  # (0.5² + 0.6²) / 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "between two rated players. Import a players file"),
        ({"since": "2025-01-01"}, "no games to predict from 2025-01-01"),
        ({"proposal": {"default_seed": 1500}}, "both its rules and the proposal"),
        ({"proposal": {"k_turnament": 5}}, "Did you mean k_tournament"),
        ({"proposal": {"scale": 0}}, "must be a whole number from 1"),
        ({"proposal": {"class_m": 1000}}, "must be below"),
        ({"elo_k": 0}, "from 1 to 400"),
    ],
)
def test_refusals_say_why(local, options, message):
    play(local, "5elo", "2024-01-05,Ada,Bo,1-0")
    with pytest.raises(Refused, match=message):
        local.evaluate(**options)


def test_master_points_predict_nothing_and_are_passed_over(local):
    local.import_files(EXAMPLES / "bridge" / "autumn.csv")
    with pytest.raises(Refused, match="its points are awards"):
        local.evaluate()
    three_matches(local)
    assert local.evaluate().pool == "tbn"


@pytest.mark.parametrize("system", ["elo", "glicko2"])
def test_no_result_leaks_into_its_own_forecast(local, system):
    play(local, system, "2024-01-05,Ada,Bo,1-0", "2024-02-05,Ada,Cy,1-0")
    assert set(briers(local.evaluate(as_of="2024-01-31")).values()) == {D("0.25")}
    assert briers(local.evaluate(since="2024-02-01"))["elo"] == D("0.227520")  # a lead of 16


def test_another_system_scores_as_it_would_in_a_pool_of_its_own(local):
    league = EXAMPLES / "bloodbowl" / "league.csv"
    local.import_files(league)
    found = local.evaluate(against=["glicko2", "elo"])
    assert [one.forecaster for one in found.scores] == [
        "rules",
        "glicko2",
        "elo system",
        "elo",
        "coin",
    ]
    assert briers(found)["elo system"] == briers(found)["elo"]
    local.import_files(league, system="glicko2")
    assert briers(local.evaluate(pool="glicko2"))["rules"] == briers(found)["glicko2"]
    assert briers(local.evaluate(pool="tbn", against="tbn"))["tbn"] == briers(found)["rules"]


def test_another_system_on_the_same_scale_is_lent_the_seeds(local):
    seed(local, Ada=1870, Bo=1700)
    play(local, "5elo", "2024-01-05,Ada,Bo,1-0")
    assert briers(local.evaluate(against="fide"))["fide"] == D("0.0784")  # 170 expects 0.72


def test_a_system_that_rates_none_of_the_games_cannot_be_compared(local):
    three_matches(local)
    with pytest.raises(Refused, match="both its rules and fide rate"):
        local.evaluate(against="fide")
    with pytest.raises(Refused, match="nbf rates no games"):
        local.evaluate(against="nbf")
