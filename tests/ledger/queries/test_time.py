"""Dated rules, the two time axes, and published lists."""

from decimal import Decimal
from pathlib import Path

import pytest

from ledger import Ledger, Refused
from tests.support import EXAMPLES, listed, write

JANA = "Jana Veselá"


@pytest.fixture
def club(ledger):
    ledger.import_files(EXAMPLES / "chess/players.csv", EXAMPLES / "chess/spring.csv")
    return ledger


def test_a_dated_rule_leaves_earlier_ratings_as_they_were(club):
    march, april, now = (listed(club, as_of=day) for day in ("2024-04-11", "2024-04-12", None))
    change = club.set_rules({"K_Tournament": "20"}, from_date="2024-04-12", reason="committee")
    assert listed(club, as_of="2024-04-11") == march
    assert listed(club, as_of="2024-04-12")[JANA] - march[JANA] == 2 * (april[JANA] - march[JANA])
    (rule,) = (rule for rule in club.rules() if rule.key == "k_tournament")
    assert (rule.value, rule.default, rule.clause) == ("20", "10", "U2")
    assert [(one.from_, one.reason) for one in rule.history] == [("2024-04-12", "committee")]
    assert {r.key: r.value for r in club.rules(as_of="2024-04-11")}["k_tournament"] == "10"
    club.revert(change.id, reason="vote was void")
    assert listed(club) == now


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"big_wn": 2}, "Did you mean big_win"),
        ({"big_win": "much"}, "must be a number"),
        ({"tiers": 2030}, "2020, 2025"),
        ({"ceiling": 30}, "between floor and ceiling"),
        ({"edition": "9"}, "must be one of 1"),
    ],
)
def test_a_wrong_rule_is_refused(local, values, message):
    with pytest.raises(Refused, match=message):
        local.set_rules(values, system="tbn", reason="x")


def test_a_revert_may_not_leave_rules_that_contradict_each_other(local):
    wider = local.set_rules({"ceiling": 200}, system="tbn", reason="x")
    local.set_rules({"start": 150}, from_date="2030-01-01", reason="x")
    with pytest.raises(Refused, match="between floor and ceiling"):
        local.revert(wider.id, reason="x")


@pytest.mark.parametrize(
    ("system", "values"),
    [
        ("5elo", {"k_match": 7, "default_seed": 1500, "clamp_norm": True}),
        ("tbn", {"big_win": "1.25", "tier.Wood Elf": 2, "tiers": 2025}),
        ("nbf", {"B.row.12": "30 20 10 5", "equalise_tops": False}),
    ],
)
def test_a_rule_set_is_saved_and_loaded(local, system, values):
    local.set_rules(values, from_date="2024-01-01", system=system, reason="x")
    local.save_rules("rules.toml")
    other = Ledger("other.db")
    other.load_rules("rules.toml", reason="x")
    for day in ("2023-12-31", "2024-01-01"):
        ours, theirs = ({r.key: r.value for r in one.rules(as_of=day)} for one in (local, other))
        assert ours == theirs
    assert "already" in other.load_rules("rules.toml", reason="x").summary


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('system = "tbn"\n[rules\n', "line 2"),
        ('system = "tbn"\nbig_win = 2', "not a rule set"),
        ('system = "tbn"\n[rules]\nbig_wn = 2', "rules.toml: .*Did you mean big_win"),
    ],
)
def test_a_bad_rule_set_is_refused(local, text, message):
    with pytest.raises(Refused, match=message):
        local.load_rules(write("rules.toml", text), reason="x")
    assert not Path("ratings.db").exists()


def test_as_of_agrees_across_list_explain_history_and_games(club):
    day = "2024-04-12"
    told = club.explain(JANA, as_of=day)
    assert told.rating == listed(club, as_of=day)[JANA] == club.history(JANA, as_of=day)[-1].rating
    assert told.steps[-1].date == club.games(as_of=day)[-1].date == day
    assert listed(club, as_of="2000-01-01")[JANA] == 1840


def test_known_at_gives_what_the_ledger_held_and_never_cuts_a_command(club):
    views = [club.ranking, club.games, lambda **at: club.explain(JANA, **at)]
    views += [lambda **at: club.ranking(as_of="2024-03-31", **at)]
    before, (first,) = [view() for view in views], club.log()
    second = club.correct("g4", {"result": "0-1"}, reason="x")
    for moment in (first.position, second.position - 1, "d1", first.recorded_at):
        assert [view(known_at=moment) for view in views] == before
    assert club.ranking(known_at=first.position - 1) == club.ranking(known_at="2001-01-01") == []
    assert club.ranking(known_at=club.log()[1].recorded_at[:10]) == club.ranking() != before[0]
    assert club.diff(first.position, second.position).changes == second.changes
    assert [c.change for c in club.diff("d2", "d1").changes] == [-c.change for c in second.changes]
    for moment in (99, "d9", "last week"):
        with pytest.raises(Refused):
            club.ranking(known_at=moment)


def test_a_published_list_stays_and_is_shown_beside_its_revision(club):
    head = club.publish("April", as_of="2024-04-30").head
    assert head == club.verify().hash
    then = [(r.rank, r.id, r.rating, r.games, r.columns) for r in club.ranking(as_of="2024-04-30")]
    correction = club.correct("g4", {"result": "0-1"}, reason="x")
    assert '"April" was published before this' in correction.warnings[-1]
    rows = club.published("april")
    assert [(r.rank, r.id, r.rating, r.games, r.columns) for r in rows] == then
    assert {row.name: row.revised_rating for row in rows} == listed(club, as_of="2024-04-30")
    assert any(row.revised_rating != row.rating for row in rows)
    printed = {row.id: row for row in rows}
    for row in club.ranking():
        assert row.rating_change == row.rating - printed[row.id].rating
        assert row.rank_change == printed[row.id].rank - row.rank
    with pytest.raises(Refused, match="taken"):
        club.publish("APRIL")


def test_explain_splits_a_change_into_revisions_and_play(club):
    club.publish("April", as_of="2024-04-30")
    moves = []
    for decide in (
        lambda: club.correct("g4", {"result": "0-1"}, reason="a"),
        lambda: club.record(JANA, "Petr Malý", "1-0", {"date": "2024-06-01"}),
        lambda: club.a2("2024-03-31", shift=7),
    ):
        before = listed(club, as_of="2024-04-30")[JANA]
        moves.append((decide().id, listed(club, as_of="2024-04-30")[JANA] - before))
    told = club.explain(JANA, since="April")
    since = told.since
    assert [(one.id, one.change) for one in since.revisions] == [moves[0], moves[2]]
    assert since.played == sum(step.change for step in told.steps)
    assert since.published + since.revised + since.played == told.rating


def test_the_list_can_leave_out_the_inactive(club):
    rows = club.ranking(active_since="2024-05-01")
    assert [row.rank for row in rows] == [1, 2, 3, 4, 5, 6]
    assert {row.last_played for row in rows} == {"2024-05-17"}


def test_ties_share_a_rank_and_provisional_players_come_last(shell):
    shell("import --system 5elo", write("p.csv", "name,rating\nC,1700\nB,1800\nA,1800"))
    shell("record A Newcomer 1-0 --new")
    assert [(row["rank"], row["name"], row["rating"]) for row in shell.json("list")] == [
        (1, "A", 1800),
        (1, "B", 1800),
        (3, "C", 1700),
        (None, "Newcomer", None),
    ]
    assert "their past changes" in shell("player seed A 1900").err


def test_a_seasons_list_and_the_pins_owed(ledger):
    ledger.import_files(EXAMPLES / "bridge/autumn.csv")
    ledger.grant("Åse Blåmyr", 250, kind="club", opening=True)
    ledger.grant("Kåre Havsøy", 4, kind="national", opening=True)
    assert listed(ledger, since="2024-10-01")["Åse Blåmyr"] == Decimal("0.31")
    (pin,) = ledger.titles(since="2024-01-01")
    assert (pin.name, pin.title, pin.date) == ("Åse Blåmyr", "Kløvermester", "2024-10-07")
    assert ledger.titles(since="2024-10-08") == []
    voided = ledger.void("e1", reason="x", dry_run=True)
    assert [(one.name, one.after) for one in voided.honours] == [("Åse Blåmyr", None)]
