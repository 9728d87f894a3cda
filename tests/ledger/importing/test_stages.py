"""The stages that write nothing, with no database."""

import random

import pytest

from tests.ledger.importing.tournaments import (
    crosstable,
    day,
    field,
    games_in,
    pgn,
    planned,
    play,
    round_files,
    table,
)

DAY = day("2025-03-14")
GAMES = play(field(1), 1)


def problems(plan):
    return [(file.reading.file, one.cause) for file in plan.files for one in file.reading.problems]


@pytest.mark.parametrize("seed", range(40))
def test_a_tournament_in_several_formats_comes_back_once_in_any_order(seed):
    chance, games = random.Random(seed), play(field(seed), seed)
    whole = chance.choice(
        [round_files(games, "Oak Blitz", DAY), {"all.pgn": pgn(games, "Oak Blitz", DAY)}]
    )
    shifted = [day(str(DAY), chance.randint(-2, 2)) for _ in range(2)]
    others = {
        "page.csv": crosstable(games, "March blitz", shifted[0], chance.choice([17, 20])),
        "a.csv": table(games, "Blitz 3/25", shifted[1], chance.choice([14, 20, None])),
    }
    files = [*whole.items(), *chance.sample(list(others.items()), chance.randint(1, 2))]
    outcomes = []
    for _ in range(2):
        chance.shuffle(files)
        plan = planned(dict(files))
        assert (games_in(plan), plan.questions, problems(plan)) == ([sorted(games)], [], [])
        [tournament] = plan.pools[0].tournaments
        outcomes.append((tournament.name, {one.record.date for one in tournament.records}))
    assert outcomes[0] == outcomes[1]


@pytest.mark.parametrize("seed", range(40))
def test_two_tournaments_of_the_same_players_stay_two(seed):
    chance, names = random.Random(seed), field(seed)
    first, second = play(names, seed), play(names, seed + 1000)
    title, date = chance.choice(["Oak Blitz", "Elm Blitz"]), day(str(DAY), chance.choice([0, 1, 7]))
    files = round_files(first, "Oak Blitz", DAY, "oak/") | round_files(second, title, date, "elm/")
    files["oak/page.csv"] = crosstable(first, "Oak Blitz", DAY, 20)
    files["elm/page.csv"] = crosstable(second, title, date, 20)
    plan = planned(files)
    assert (sorted(games_in(plan)), plan.questions) == (sorted(map(sorted, [first, second])), [])


def test_a_first_round_that_repeats_the_mornings_is_the_evenings_own():
    evening = [
        game if game.round == 1 else other for game, other in zip(GAMES, _flipped(), strict=True)
    ]
    files = round_files(GAMES, "Morning", DAY, "m") | round_files(evening, "Evening", DAY, "e")
    assert sorted(games_in(planned(files))) == sorted([sorted(GAMES), sorted(evening)])


def _flipped():
    turn = {"1-0": "0-1", "0-1": "1/2-1/2", "1/2-1/2": "1-0"}
    return [game._replace(result=turn[game.result]) for game in GAMES]


def test_each_fact_comes_from_the_source_that_states_it_best():
    unfinished = [game._replace(result="*") if game.round == 2 else game for game in GAMES]
    files = round_files(unfinished, "Oak Blitz", DAY)
    del files["round3.pgn"]
    plan = planned({"page.csv": crosstable(GAMES, "Results", "", 19)} | files)
    [tournament] = plan.pools[0].tournaments
    assert (games_in(plan), tournament.name, problems(plan)) == ([sorted(GAMES)], "Oak Blitz", [])
    assert {one.record.date for one in tournament.records} == {str(DAY)}


@pytest.mark.parametrize("written", ["", "05/11/2024"])
def test_a_date_in_doubt_is_settled_by_a_neighbour_or_else_is_a_bad_row(written):
    page = {"page.csv": crosstable(GAMES, "Oak Blitz", written)}
    assert problems(planned(page)) == [("page.csv", "date")]
    assert problems(planned(page | {"a.pgn": pgn(GAMES, "Oak", day("2024-11-06"))})) == []


def test_a_result_on_which_sources_differ_counts_once_and_is_asked_about():
    other = [*GAMES[:-1], _flipped()[-1]]
    plan = planned({"a.pgn": pgn(GAMES, "Oak", DAY), "page.csv": crosstable(other, "Oak", DAY)})
    [question] = plan.questions
    assert (games_in(plan), question.kind) == ([sorted(GAMES)], "sources-differ")
    assert not question.set_aside


def test_too_much_in_common_to_pass_and_too_little_to_settle_is_set_aside():
    other = [*GAMES[:-2], *_flipped()[-2:]]
    plan = planned({"a.pgn": pgn(GAMES, "Oak", DAY), "b.csv": table(other, "Elm", DAY)})
    [question] = plan.questions
    assert (question.kind, len(question.set_aside)) == ("double", len(GAMES))


def test_a_crosstable_joins_round_files_whose_titles_differ():
    files = {
        f"{n}.pgn": pgn([g for g in GAMES if g.round == n], f"Oak, round {n}", DAY)
        for n in (1, 2, 3)
    }
    assert games_in(planned(files | {"z.csv": crosstable(GAMES, "Oak", DAY)})) == [sorted(GAMES)]


def test_a_speed_leaves_out_other_events_with_their_faults():
    files = {
        "a.pgn": pgn(GAMES, "Oak Blitz", DAY),
        "b.pgn": pgn(_flipped(), "Oak Rapid", DAY) + '[White "X"]\n[Black "Y"]\n\n',
        "c.pgn": pgn(play(field(2), 2), "Oak Cup", DAY),
    }
    plan = planned(files, speed="blitz")
    assert (games_in(plan), problems(plan)) == ([sorted(GAMES)], [])
    assert plan.left_out == ["Oak Rapid (rapid)", "Oak Cup (speed not known)"]


def _renamed(games, old, new, until):
    """The games, with a player under another name in the first rounds."""
    return [
        game._replace(**{side: new for side in ("white", "black") if getattr(game, side) == old})
        if game.round <= until
        else game
        for game in games
    ]


@pytest.mark.parametrize("seed", range(12))
def test_a_name_that_is_put_right_between_rounds_is_one_player(seed):
    games, name = play(field(seed), seed), field(seed)[0]
    slip = [name[:-1] + "x", "Quill,Zed"][seed % 2]
    files = round_files(_renamed(games, name, slip, 1 + seed % 3), "Oak", DAY)
    plan = planned(files | {"page.csv": crosstable(games, "Oak", DAY)})
    assert games_in(plan) == [sorted(games)]
    assert [one.kind for one in plan.questions] == ["same-person"] * (seed % 2)


def test_of_a_round_that_was_paired_anew_the_pairings_of_more_files_count():
    one, two, *rest = GAMES
    earlier = [one._replace(black=two.black), two._replace(black=one.black), *rest]
    pages = {name: crosstable(GAMES, "Oak", DAY) for name in ("by-rank.csv", "by-name.csv")}
    [question] = planned(round_files(earlier, "Oak", DAY) | pages).questions
    assert question.kind == "twice-in-a-round"
    assert [one.record.file for one in question.set_aside] == ["round1.pgn"] * 2


@pytest.mark.parametrize(("title", "dates"), [("Oak Blitz", {"2025-03-14"}), ("Elm Blitz", set())])
def test_a_page_that_sums_a_tournament_up_dates_those_beside_it(title, dates):
    summary = f"<html><h1>{title}</h1><table><tr><td>Date Begin</td><td>{DAY}</td></tr></table>"
    plan = planned({"page.csv": crosstable(GAMES, "Oak Blitz", ""), "about.html": summary})
    assert {one.record.date for one in plan.pools[0].records()} == dates


@pytest.mark.parametrize(("title", "later"), [("Oak", 0), ("March blitz", 1)])
def test_round_files_with_no_results_at_all_take_those_of_the_crosstable(title, later):
    files = round_files([game._replace(result="*") for game in GAMES], "Oak", DAY)
    plan = planned(files | {"page.csv": crosstable(GAMES, title, day(str(DAY), later), 17)})
    assert (games_in(plan), plan.questions) == ([sorted(GAMES)], [])
