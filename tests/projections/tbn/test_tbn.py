import csv
from decimal import Decimal
from fractions import Fraction

import pytest

from ledger import Refused
from projections.tbn.exchange import Terms, exchange, per_scale
from projections.tbn.rules import PARAMETERS, UNIT, read_rules
from tests.support import listed

DEFAULTS = {parameter.key: parameter.default for parameter in PARAMETERS}


def play(ledger, result, date="2024-03-01", **fields):
    return ledger.record("Zoé", "Loïc", result, {"date": date, **fields}, system="tbn", new=True)


@pytest.mark.parametrize(
    ("seed", "result", "fields", "gap", "share", "weight", "gain"),
    [
        (40, "1-0", {"tier1": 2, "tier2": 2}, "= 0", "= 1", "= 1", "1"),
        (
            40,
            "3-1",
            {"tier1": 3, "tier2": 1, "importance": "playoff"},
            "= -2",
            "= 1.2",
            "= 3",
            "3.6",
        ),
        (
            40,
            "1-1",
            {"tier1": 1, "tier2": 3, "importance": "online", "variant": "yes"},
            "= 2",
            "= -0.2",
            "= 0.25",
            "-0.05",
        ),
        (55, "0-1", {"importance": "cup"}, "held at 10", "= -2", "= 1.5", "-3"),
        (55, "4-0", {}, "held at 10", "= 0", "= 1.5", "0"),
    ],
)
def test_the_examples_of_the_rules(local, seed, result, fields, gap, share, weight, gain):
    local.add_player("Zoé", rating=seed, system="tbn")
    play(local, result, **fields)
    assert listed(local) == {"Zoé": seed + Decimal(gain), "Loïc": 40 - Decimal(gain)}
    lines = {line.clause: line.text for line in local.explain("Zoé").steps[-1].working}
    assert lines["E"].endswith(gap)
    assert lines["R"].endswith(share)
    assert lines["C"].endswith(weight)
    for name, own in (("Zoé", Decimal(gain)), ("Loïc", -Decimal(gain))):
        last = local.explain(name).steps[-1].working[-1].text
        assert Decimal(last.rpartition("= ")[2]) == own


def terms_of(advantage, weight, rules):
    narrow, big = Fraction(weight), Fraction(3 * weight, 2)
    return Terms(advantage, per_scale(narrow, rules), per_scale(big, rules))


def test_an_exchange_rounds_halves_away_from_zero():
    rules = read_rules(DEFAULTS)
    terms = terms_of(0, 1, rules)
    assert exchange(5, 0, terms, rules) == (5, -1)
    assert exchange(-5, 0, terms, rules) == (-5, 1)
    assert exchange(4, 0, terms, rules) == (4, 0)


def test_an_exchange_past_a_bound_is_cut_short_and_says_so(local):
    local.add_player("Zoé", rating="99.5", system="tbn")
    local.add_player("Loïc", rating="99.5")
    play(local, "1-0")
    assert listed(local) == {"Zoé": 100, "Loïc": 99}
    assert "cut short to -0.5" in local.explain("Loïc").steps[-1].working[-1].text


def test_a_stated_tier_wins_over_the_roster(local):
    play(local, "0-0", roster1="Goblins", tier1=1, roster2="Halfelins")
    assert listed(local)["Zoé"] == Decimal("39.8")


def test_tiers_are_looked_up_when_rating(local):
    play(local, "0-0", roster1="Dwarves", roster2="Amazon")
    assert listed(local)["Zoé"] == 40
    local.set_rules({"tiers": 2025}, reason="new list")
    assert listed(local)["Zoé"] == Decimal("40.1")
    local.set_rules({"tier.nains": 3}, reason="house rule")
    assert listed(local)["Zoé"] == Decimal("40.2")


@pytest.mark.parametrize(("date", "rating"), [("2020-12-31", "40"), ("2021-01-01", "40.1")])
def test_khorne_before_2021_is_the_daemons(local, date, rating):
    local.set_rules({"tiers": 2025}, system="tbn", reason="new list")
    play(local, "0-0", date, roster1="Khorne", roster2="Orc")
    assert listed(local)["Zoé"] == Decimal(rating)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"roster1": "Wod Elf", "roster2": "Orc"}, "Did you mean Wood Elf.*tier.Wod Elf=2"),
        ({"roster1": "Orc"}, "only one coach"),
        ({"tier1": 5, "tier2": 1}, "from 1 to 4"),
        ({"importance": "friendly"}, "league, open"),
        ({"variant": "perhaps"}, "yes or no"),
    ],
)
def test_what_a_match_may_not_state(local, fields, message):
    with pytest.raises(Refused, match=message):
        play(local, "1-0", **fields)


def test_a_roster_can_be_added_and_its_loss_is_explained(local):
    added = local.set_rules({"tier.Squats": 3}, system="tbn", reason="house roster")
    play(local, "0-0", roster1="squats", roster2="Norse")
    assert listed(local)["Zoé"] == Decimal("40.2")
    local.revert(added.id, reason="never agreed")
    assert listed(local)["Zoé"] == 40
    assert "lacks one of the rosters" in local.explain("Zoé").steps[-1].working[1].text


def test_a_forfeit_is_kept_and_explained(local):
    play(local, "1-0")
    play(local, "+/-")
    step = local.explain("Loïc").steps[-1]
    assert (step.kind, step.change) == ("unrated", 0)
    assert step.working[0].text == "not rated: against Zoé, forfeit"
    assert [row.games for row in local.ranking()] == [1, 1]


def test_the_formula_gives_world_rugbys_exchanges(corpus):
    rules = read_rules(DEFAULTS | {"big_margin": "16"})
    with (corpus / "bloodbowl/rugby-exchanges.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 1804
    for row in rows:
        home, away, advantage, published = (
            int(Fraction(row[column]) * UNIT)
            for column in (
                "home_rating_before",
                "away_rating_before",
                "home_advantage",
                "published_exchange",
            )
        )
        cup = 1 + int(row["world_cup"])
        margin = int(row["home_score"]) - int(row["away_score"])
        _, gain = exchange(home - away, margin, terms_of(advantage, cup, rules), rules)
        assert abs(gain - published) <= UNIT // 10_000, row
