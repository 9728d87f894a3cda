import pytest

from ledger import Refused
from projections.fide import tables
from tests.projections.playing import import_rows, working
from tests.support import listed

GAME = "date,event,round,player1,player2,result,rating2"
SEED = "name,date,rating,k,junior_until"
OPPONENTS = [
    f"{a}{b}{c}"
    for a in ("Kar", "Lim", "Nov", "Ped", "Sur", "Tof")
    for b in ("abi", "ollu", "este")
    for c in (" Wyn", " Grach", " Dux")
]


def event(ledger, name, date, *games, player="Ada", first=None):
    """Each game is (the opponent's outside rating, result). Every opponent is new."""
    known = {one.name for one in ledger.players()}
    free = (one for one in OPPONENTS if one not in known)
    rows = [
        f"{first if first and n == 1 else date},{name},{n},{player},{next(free)},{result},{rating}"
        for n, (rating, result) in enumerate(games, 1)
    ]
    import_rows(ledger, "fide", GAME, *rows)


@pytest.fixture
def club(local):
    local.add_pool("fide", system="fide")
    return local


def seed(ledger, rating, k="", junior="", date=""):
    import_rows(ledger, "fide", SEED, f"Ada,{date},{rating},{k},{junior}")


@pytest.mark.parametrize(
    ("lead", "share"),
    [(0, 50), (3, 50), (4, 51), (-4, 49), (400, 92), (735, 99), (736, 100), (-736, 0)],
)
def test_the_table_of_expected_scores(lead, share):
    assert tables.expected(lead) == share


@pytest.mark.parametrize(
    ("rating", "k", "junior", "change"),
    [
        (2000, "", "", 10),
        (2000, 40, "", 20),
        (2000, 10, "", 5),
        (2400, "", "", 5),
        (2299, "", 2025, 20),
        (2300, "", 2025, 10),
        (2000, "", 2024, 10),
    ],
)
def test_k(club, rating, k, junior, change):
    seed(club, rating, k, junior)
    event(club, "Open", "2025-03-08", (rating, "1-0"))
    assert listed(club)["Ada"] == rating + change


def test_k_stays_ten_for_whoever_has_reached_2400(club):
    seed(club, 2395, 20)
    for month, result in enumerate(["1-0", "0-1", "0-1", "0-1"], 1):
        event(club, f"Open {month}", f"2025-0{month}-08", (int(listed(club)["Ada"]), result))
    assert [step.after for step in club.explain("Ada").steps] == [2395, 2405, 2400, 2395, 2390]


def test_a_month_is_rated_from_one_list_and_rounded_once(club):
    seed(club, 2000)
    event(club, "First", "2025-03-08", (1985, "½-½"))  # 20 × −0.02 = −0.4
    event(club, "Second", "2025-03-22", (1985, "½-½"))
    assert [step.after for step in club.explain("Ada").steps] == [2000, 2000, 1999]
    assert listed(club, as_of="2025-03-30")["Ada"] == 2000


def test_an_event_uses_the_list_of_its_first_day_and_counts_in_the_month_of_its_last(club):
    seed(club, 2000)
    event(club, "Short", "2025-03-08", (2000, "1-0"))
    event(club, "League", "2025-04-02", (2000, "1-0"), (2000, "1-0"), first="2025-03-20")
    assert listed(club, as_of="2025-03-31")["Ada"] == 2010
    assert listed(club)["Ada"] == 2030


def test_many_games_cut_k_down(club):
    seed(club, 2000, 40)
    event(club, "Marathon", "2025-03-08", *[(2000, "1-0")] * 18)
    assert listed(club)["Ada"] == 2000 + 38 * 9


@pytest.mark.parametrize(
    ("date", "speed", "rating", "after"),
    [
        ("2025-09-30", "standard", 2650, 2651),
        ("2025-10-01", "standard", 2650, 2650),
        ("2025-10-01", "standard", 2649, 2650),
        ("2025-10-01", "rapid", 2650, 2651),
    ],
)
def test_the_cap_of_400_and_who_is_exempt(club, date, speed, rating, after):
    club.set_rules({"speed": speed}, reason="vote")
    seed(club, rating)
    event(club, "Open", date, (2060, "1-0"))
    assert listed(club)["Ada"] == after


@pytest.mark.parametrize(("date", "after"), [("2024-11-30", 2592), ("2024-12-01", 2601)])
def test_a_very_unequal_blitz_game_is_not_rated(club, date, after):
    club.set_rules({"speed": "blitz"}, reason="vote")
    seed(club, 2601)
    event(club, "Blitz", date, (2001, "0-1"))
    assert listed(club)["Ada"] == after


def test_a_first_rating_that_fide_gave(club):
    event(club, "First", "2025-01-11", (1902, "½-½"), (1877, "½-½"), (1884, "1-0"))
    assert [(one.games, one.games_needed) for one in club.newcomers()] == [(3, 5)]
    event(club, "Second", "2025-03-08", (2012, "0-1"), (1832, "1-0"))
    ratings = listed(club)
    assert ratings.pop("Ada") == 1922
    assert sorted(ratings.values()) == [1832, 1877, 1884, 1902, 2012]
    event(club, "Third", "2025-04-08", (1922, "1-0"))
    assert listed(club)["Ada"] == 1942


@pytest.mark.parametrize(
    ("events", "rating", "says"),
    [
        ([("2025-01-11", 5, 1500, "0-1")], None, "no points is dropped"),
        ([("2025-01-11", 5, 2500, "1-0")], 2200, "at most 2200"),
        ([("2025-01-11", 1, 1400, "½-½"), ("2025-01-12", 6, 1400, "0-1")], None, "from 1400"),
        ([("2023-01-11", 3, 1800, "½-½"), ("2025-02-11", 2, 1800, "½-½")], 1800, "to 1800"),
        ([("2023-01-11", 3, 1800, "½-½"), ("2025-03-11", 2, 1800, "½-½")], None, "2 of 5"),
        ([("2025-01-11", 5, 1500, "½-½"), ("2025-01-18", 9, 1400, "0-1")], None, "from 1400"),
    ],
)
def test_the_limits_of_a_first_rating(club, events, rating, says):
    for date, games, opponent, result in events:
        event(club, f"Open {date}", date, *[(opponent, result)] * games)
    assert listed(club)["Ada"] == rating
    assert says in working(club, "Ada")[-1]
    assert club.health().periods[-1].listed == sum(map(bool, listed(club).values()))


def test_only_chess_results_are_taken(club):
    with pytest.raises(Refused, match="a chess game is 1-0"):
        club.record("Ada", "Bo", "3-1", new=True)
