import csv
from decimal import Decimal
from fractions import Fraction

import pytest

from ledger import Refused
from projections.core.bloodbowl import SPELLINGS, normalize
from projections.tbn.exchange import Terms, exchange, per_scale
from projections.tbn.rosters import ROSTERS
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
        ({"roster1": "Wod Elf", "roster2": "Orc"}, "Did you mean Wood Elf.*roster=NAME.*Elf=TIER"),
        ({"roster1": "Sylvestres", "roster2": "Orc"}, "not in the table. If it is another name"),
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


@pytest.mark.parametrize(
    ("fields", "gain"),
    [
        ({"importance": "Match de coupe"}, "1.5"),
        ({"importance": "Phase finale"}, "2"),
        ({"importance": "match de Play-off"}, "2"),
        ({"importance": "Match online"}, "0.5"),
        ({"importance": "League match"}, "1"),
        ({"variant": "variante Bloodbowl"}, "0.5"),
        ({"variant": "Blood Bowl classique"}, "1"),
        ({"variant": "BB7"}, "0.5"),
        ({"tier1": "Tiers 1", "tier2": "tier 3"}, "0.8"),
        ({"roster1": "Sylvains", "roster2": "Gobs"}, "0.8"),
    ],
)
def test_the_regulations_own_words_are_known(local, fields, gain):
    play(local, "1-0", **fields)
    assert listed(local)["Zoé"] == 40 + Decimal(gain)


def test_no_spelling_means_two_rosters():
    for roster in ROSTERS:
        assert {SPELLINGS[normalize(one)] for one in (roster.name, *roster.aliases)} == {
            roster.name
        }


def test_a_league_adds_an_importance_with_its_own_factor(local):
    added = local.set_rules({"importance.Amical": "0.25"}, system="tbn", reason="meeting")
    play(local, "1-0", importance="amical")
    assert listed(local)["Zoé"] == Decimal("40.25")
    assert "0.25 (amical)" in local.explain("Zoé").steps[-1].working[-2].text
    changed = [
        local.set_rules({key: factor}, reason="again")
        for key, factor in (("importance.AMICAL", 3), ("importance.Amical", 2))
    ]
    assert listed(local)["Zoé"] == 42
    for decision in (added, *changed):
        local.revert(decision.id, reason="never agreed")
    assert "importance has no factor" in local.explain("Zoé").steps[-1].working[0].text
    with pytest.raises(Refused, match="means cup already"):
        local.set_rules({"importance.Coupe": 3}, reason="a slip")


def test_a_concession_counts_at_its_score_unless_the_rules_say_not(local):
    play(local, "2-0", status="concession")
    assert listed(local)["Zoé"] == Decimal("41.5")
    assert local.games()[0].status == "concession"
    local.set_rules({"concessions": "unrated"}, reason="meeting")
    assert listed(local)["Zoé"] is None
    assert local.explain("Loïc").steps[-1].working[0].text == "not rated: against Zoé, concession"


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
