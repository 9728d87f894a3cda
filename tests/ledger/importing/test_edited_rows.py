"""A row that is edited is one game still, wherever it stands and whatever an officer did to it."""

import pytest

from tests.support import write

HEADER = "date,player1,player2,result,roster1,roster2,importance"
ROWS = [
    "2024-05-02,Odile,Marc,2-1,Dwarf,Orc,cup",
    "2024-05-04,Lise,Yann,0-1,Skaven,Human,league",
    "2024-05-06,Odile,Lise,1-1,Dwarf,Skaven,league",
    "2024-05-08,Marc,Yann,3-0,Orc,Human,league",
]


def take(ledger, rows, update=False):
    return ledger.import_files(write("l.csv", "\n".join([HEADER, *rows])), update=update)


def edited(old, new, rows=ROWS):
    return [row.replace(old, new) for row in rows]


def counted(ledger):
    return [game.id for game in ledger.games() if not game.set_aside]


def answer(ledger, *steps):
    [one] = ledger.check()
    ledger.apply(write("repairs.txt", "\n".join([f"finding {one.id}", *(steps or one.repair)])))


@pytest.fixture
def league(local):
    take(local, ROWS)
    return local


@pytest.mark.parametrize("order", [1, -1])
def test_a_name_that_is_replaced_throughout_is_an_edit_of_each_row(league, order):
    done = take(league, edited("Marc", "Marc Aubier")[::order])
    assert ([one.kind for one in done.differences], done.added) == (["changed", "changed"], 0)


def test_a_sheet_that_starts_anew_may_hold_rematches_with_the_same_results(league):
    done = take(league, [ROWS[3].replace("05-08", "06-01"), *edited("-05-", "-06-")[:3]])
    assert (done.added, done.findings) == (4, [])


def test_a_return_match_is_not_the_voided_first_one(league):
    league.void("g1", reason="never played")
    done = take(league, [*ROWS[1:], "2024-07-02,Marc,Odile,1-2,Orc,Dwarf,cup"])
    assert (done.added, done.findings) == (1, [])


def test_a_row_is_in_place_on_the_line_that_it_last_had(league):
    take(league, ROWS[::-1])
    done = take(league, edited("05-06", "05-07")[::-1])
    assert [(one.kind, one.record) for one in done.differences] == [("changed", "g3")]


def test_an_edited_row_that_moves_up_is_not_taken_for_the_one_whose_line_it_gets(local):
    take(local, ["2024-04-01,Odile,Marc,2-1,Ogre,Goblin,league", *ROWS])
    done = take(local, edited("05-02", "05-03"))
    assert [(one.kind, one.record) for one in done.differences] == [("gone", "g1"), ("gone", "g2")]
    assert [list(one.records) for one in done.findings] == [["g2", "g6"]]


def test_an_edit_of_a_voided_game_is_a_conflict_also_after_a_sort(league):
    void = league.void("g2", reason="not played")
    for order in (1, -1):
        done = take(league, edited("05-04", "05-05")[::order], update=True)
        assert ([one.conflict for one in done.differences], done.added) == ([void.id], 0)
    assert counted(league) == ["g1", "g3", "g4"]


@pytest.mark.parametrize(("steps", "games"), [((), 3), (("leave",), 4)])
def test_a_row_like_a_voided_one_that_has_just_left_waits(league, steps, games):
    league.void("g4", reason="not played")
    assert take(league, edited("05-08", "05-09"), update=True).set_aside == 1
    answer(league, *steps)
    assert len(counted(league)) == games


def test_a_game_that_is_played_again_after_its_voided_row_was_deleted_counts(league):
    league.void("g2", reason="to be played again")
    take(league, [ROWS[0], *ROWS[2:]], update=True)
    take(league, edited("05-04", "05-20"), update=True)
    assert len(counted(league)) == 4


@pytest.mark.parametrize("update", [False, True])
@pytest.mark.parametrize(
    "correction",
    [{"importance": "playoff"}, {"result": "0-4"}, {"player2": "Yann"}, {"event": "Gala"}],
)
def test_a_corrected_game_that_is_edited_and_moved_counts_once(league, correction, update):
    def first():
        game = league.games()[0]
        return game.player2, game.score2, game.event, game.columns

    league.correct("g1", correction, reason="the report")
    corrected, rows = first(), edited("05-02", "05-03")[::-1]
    assert take(league, rows, update).set_aside == 1
    assert counted(league) == ["g1", "g2", "g3", "g4"]
    answer(league)
    assert take(league, rows, update=True).differences == []
    assert (counted(league), first()) == (["g5", "g2", "g3", "g4"], corrected)


@pytest.mark.parametrize(("steps", "kept"), [(None, "g5"), ((), "g5"), (("void g5",), "g4")])
def test_an_update_after_any_answer_leaves_one_game_for_the_row(league, steps, kept):
    rows = edited("05-08", "05-09")
    assert take(league, rows).set_aside == 1
    if steps is not None:
        answer(league, *steps)
    take(league, rows, update=True)
    assert (counted(league), league.check()) == (["g1", "g2", "g3", kept], [])


def test_a_row_that_is_edited_back_counts_once(league):
    take(league, edited("05-08", "05-09"), update=True)
    league.correct("g5", {"importance": "cup"}, reason="the report")
    take(league, ROWS[::-1], update=True)
    assert len(counted(league)) == 4
    answer(league)
    assert (counted(league)[-1], league.games()[-1].columns["importance"]) == ("g4", "cup")
