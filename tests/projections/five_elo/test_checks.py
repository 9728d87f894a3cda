import pytest

from projections.core.history import FORFEIT, PLAYED
from projections.core.system import RuleViolation
from tests.projections.five_elo.club import SYSTEM, Club, checked_game

RULES = Club().rules


def test_details_are_stored_in_one_spelling_that_passes_again():
    written = ["Zápas", "1 850", "0", "2,5", "7.50", "oui", "Finále"]
    stored = ("match", "1850", "", "2.5", "7.5", "yes", "Finále")
    for values in (written, stored):
        details = dict(zip(SYSTEM.game_fields, values, strict=True))
        assert checked_game("0", "0", PLAYED, details, RULES) == (FORFEIT, stored)


@pytest.mark.parametrize(
    ("score", "details", "cause"),
    [
        ("1-1", {}, "result"),
        ("3-1", {}, "result"),
        ("0.5-0", {}, "result"),
        ("1-0", {"kind": "league"}, "kind"),
        ("1-0", {"rating1": "strong"}, "rating1"),
        ("1-0", {"minutes1": "3"}, "clock"),
        ("1-0", {"minutes1": "0", "minutes2": "10"}, "minutes1"),
    ],
)
def test_a_bad_game_is_refused(score, details, cause):
    with pytest.raises(RuleViolation) as refusal:
        checked_game(*score.split("-"), PLAYED, details, RULES)
    assert refusal.value.cause == cause


@pytest.mark.parametrize("event", ["Blitz", ""])
@pytest.mark.parametrize("kind", ["tournament", "match"])
@pytest.mark.parametrize(
    ("clocks", "allowed"),
    [("1 9", True), ("3 3", True), ("3 5", False), ("0.5 9.5", False), ("2.25 7.75", False)],
)
def test_only_a_tournament_limits_the_clocks(clocks, allowed, kind, event):
    club = Club()
    one, two = clocks.split()
    game = club.game("A", "B", event=event, kind=kind, minutes1=one, minutes2=two)
    found = [(each.record, each.cause) for each in SYSTEM.check_event(club.events()[0], RULES)]
    assert found == ([] if allowed or kind == "match" else [(game.id, "clock")])


def test_an_event_has_one_kind():
    club = Club()
    club.game("A", "B", kind="match")
    other = club.game("A", "B", kind="tournament")
    [finding] = SYSTEM.check_event(club.events()[0], RULES)
    assert (finding.record, finding.error) == (other.id, True)


@pytest.mark.parametrize(
    ("kind", "fields"), [("seed", {"rating": "17.5"}), ("a2", {"shift": "x"}), ("grant", {})]
)
def test_a_bad_order_is_refused(kind, fields):
    with pytest.raises(RuleViolation):
        SYSTEM.check_directive(kind, fields, RULES)


def test_class_levels_must_rise():
    with pytest.raises(RuleViolation, match=r"class_km \(2300\) must be below class_m"):
        Club(class_km=2300)
