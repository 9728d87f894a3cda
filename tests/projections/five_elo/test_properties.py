import re

from hypothesis import given
from hypothesis import strategies as st

from projections.core.history import FORFEIT, PLAYED, UNRATED
from tests.projections.five_elo.club import SYSTEM, Club

NAMES = "ABCDEFG"
DATES = st.sampled_from(["2024-03-01", "2024-03-02", "2024-04-01"])
GAMES = st.fixed_dictionaries(
    {
        "one": st.sampled_from(NAMES),
        "two": st.sampled_from([*NAMES, None]),
        "result": st.sampled_from(["1-0", "½-½", "0-1"]),
        "event": st.sampled_from(["", "Blitz"]),
        "batch": st.integers(0, 1),
        "date": DATES,
        "round": st.integers(0, 3),
        "status": st.sampled_from([PLAYED] * 6 + [FORFEIT, UNRATED]),
        "kind": st.sampled_from(["", "", "tournament"]),
        "rating1": st.sampled_from([""] * 9 + ["1650"]),
        "minutes1": st.sampled_from(["5", "5", "2"]),
        "minutes2": st.just("5"),
    }
)


@given(
    st.dictionaries(st.sampled_from(NAMES), st.integers(1200, 2400), min_size=3),
    st.lists(GAMES, min_size=15, max_size=50),
    st.lists(DATES, max_size=2),
    st.booleans(),
)
def test_any_history_chains_conserves_and_explains(seeds, games, a2_dates, clamp):
    small = {"match_block": 2, "entry_games": 3, "entry_opponents": 2, "class_games": 3}
    club = Club(seeds, clamp_norm=clamp, a2_threshold=10, **small)
    for game in games:
        club.game(**game)
    for date in a2_dates:
        club.order("a2", date)
    club.rate()
    moved_by_play = 0
    for name in filter(None, club.keys):
        player, rating, explained = club.keys[name], None, []
        for index, step in enumerate(club.steps[player]):
            assert step.before == rating
            rating = step.after
            lines = club.explain(name, index)
            if step.kind != "seed":
                explained += club.working(name, index).records
            if step.kind in ("tournament", "match"):
                moved_by_play += step.after - step.before
                assert stated_change(lines) == step.after - step.before
        assert club.account(name).rating == rating
        own = [g.id for e in club.events() for g in e.games if player in (g.player1, g.player2)]
        assert sorted(explained) == sorted(own)
    assert moved_by_play == 0
    for event in club.events():
        for table in SYSTEM.sheets(event, club.rules):
            assert {len(row) for row in club.cells(table)} == {len(table.header)}


def stated_change(lines):
    text = "\n".join(lines)
    if balanced := re.search(r"balances the others' ([+-]?\d+)", text):
        return -int(balanced[1])
    return int(re.search(r"U2 .* rounded to (\S+)", text)[1])
