"""An import is undone by its revert, and a file stays known whatever was decided since."""

import pytest

from tests.support import listed

HEADER = "date,player1,player2,result"
SEASON = [f"2024-03-{day:02},Home {day},Away {day},1-0" for day in range(1, 10)]


def take(ledger, name, *lines, system="tbn", **options):
    return ledger.import_files((name, "\n".join(lines).encode()), system=system, **options)


def test_ids_and_clubs_go_with_the_revert_of_their_import(local):
    first = take(local, "a.csv", "name,id,rating", "Al,111,40", "Bo,222,40")
    local.revert(first.id, reason="the ids are swapped")
    take(local, "a.csv", "name,id,rating,club", "Al,222,40,Fen", "Bo,111,40,Fen")
    assert local.players("naf:222")[0].name == "Al"
    moved = take(local, "b.csv", "name,club,rating", "Al,Moor,40", update=True)
    assert local.players("Al")[0].club == "Moor"
    local.revert(moved.id, reason="x")
    assert local.players("Al")[0].club == "Fen"


def test_a_game_that_comes_back_brings_its_players_ids_back(local):
    lines = ["date,player1,id1,player2,result", "2024-03-01,Al,111,Bo,1-0"]
    local.revert(take(local, "a.csv", *lines).id, reason="x")
    assert local.players("Al")[0].ids == []
    take(local, "a.csv", *lines)
    assert local.players("Al")[0].ids == ["naf:111"]


def test_a_file_is_known_after_its_alias_is_reverted(local):
    local.add_player("Al")
    alias = local.alias("Al", "Alf")
    take(local, "a.csv", HEADER, "2024-03-01,Alf,Bo,1-0")
    local.revert(alias.id, reason="x")
    done = take(local, "a.csv", HEADER, "2024-03-01,Alf,Bo,1-0")
    assert (done.added, done.new_players, len(local.games())) == (0, [], 1)


def test_a_file_is_known_after_its_game_is_voided_and_its_players_merged(local):
    take(local, "a.csv", HEADER, "2024-03-01,Al,Bo,1-0")
    local.void("g1", reason="x")
    local.merge("Bo", "Al")
    assert take(local, "a.csv", HEADER, "2024-03-01,Al,Bo,1-0").known == 1


@pytest.mark.parametrize("rating", [",1500", ","])
@pytest.mark.parametrize("order", ["AIBN", "NAIB", "BAIN", "IABN"])
def test_an_erased_person_stays_erased_when_her_list_grows(local, rating, order):
    lines = {"A": "Al,1,Fen", "I": "Ida Vexmoor,2,Moor", "B": "Bo,3,Fen", "N": "Newt,4,Fen"}
    before = [lines[key] + rating for key in order.replace("N", "")]
    take(local, "players.csv", "name,id,club,rating", *before, system="5elo")
    local.erase("Ida Vexmoor")
    for more in ([], ["Olga,5,Fen" + rating]):
        now = [*(lines[key] + rating for key in order), *more]
        done = take(local, "players.csv", "name,id,club,rating", *now, system="5elo")
        assert done.new_players == (["Olga"] if more else ["Newt"])


def test_a_newcomer_with_an_erased_persons_seed_is_new(local):
    take(local, "a.csv", "name,rating", "Ida Vexmoor,1500", system="5elo")
    local.erase("Ida Vexmoor")
    take(local, "b.csv", "name,rating", "Ada Aspen,1500", system="5elo")
    assert listed(local)["Ada Aspen"] == 1500


def test_an_erased_side_is_matched_only_by_its_own_source(local):
    take(local, "a.csv", HEADER, "2024-01-01,Zelda,Bo,1-0")
    local.erase("Zelda")
    assert take(local, "a.csv", HEADER, "2024-01-01,Zelda,Bo,1-0", SEASON[0]).added == 1
    assert take(local, "b.csv", HEADER, "2024-01-01,Cy,Bo,1-0").added == 1


def test_an_erased_name_does_not_come_back_with_a_title_or_a_files_name(local):
    lines = ["date,event,player1,player2,result", "2024-01-01,Ida Vexmoor Cup,Ida Vexmoor,Bo,1-0"]
    take(local, "ida_vexmoor.csv", *lines)
    local.erase("Ida Vexmoor")
    done = take(local, "ida_vexmoor.csv", *lines, update=True)
    assert (done.added, done.differences) == (0, [])
    assert "vexmoor" not in repr([local.events(), local.imports(), local.games()]).casefold()


@pytest.mark.parametrize(
    "rows", [SEASON[:6], [SEASON[4], "2024-05-01,Cy,Di,1-0"]], ids=["older", "another"]
)
def test_an_update_that_looks_like_a_slip_voids_nothing_until_it_is_confirmed(local, rows):
    take(local, "results.csv", HEADER, *SEASON)
    done = take(local, "results.csv", HEADER, *rows, update=True)
    assert [one.kind for one in done.findings] == ["rows-gone"]
    assert len(local.games()) >= len(SEASON)
    take(local, "results.csv", HEADER, *rows, update=True, yes=True)
    assert (len(local.games()), local.check()) == (len(rows), [])


def test_a_recorded_encoding_is_used_in_place_of_detection(local):
    lines = [HEADER, "2024-03-01,Léa Mélèze,Bo,1-0"]
    local.import_files(
        ("a.csv", "\n".join(lines).encode("mac_roman")), system="tbn", encoding="mac_roman"
    )
    lines.append("2024-03-02,Léa Mélèze,Bo,1-0")
    for encoding in ("mac_roman", "utf-8"):
        assert local.import_files(("a.csv", "\n".join(lines).encode(encoding))).new_players == []


@pytest.mark.parametrize("more", [[], ["2024-03-02,Cy,Bo,1-0"]])
def test_a_voided_row_stays_known_after_its_alias_is_reverted(local, more):
    local.add_player("Al")
    alias = local.alias("Al", "Alf")
    take(local, "a.csv", HEADER, "2024-03-01,Alf,Bo,1-0")
    local.revert(alias.id, reason="x")
    local.void("g1", reason="x")
    done = take(local, "a.csv", HEADER, *more, "2024-03-01,Alf,Bo,1-0", update=True)
    assert (done.known, len(local.games())) == (1, len(more))


def test_a_seed_in_the_future_is_a_bad_row(local):
    lines = ["name,rating,date", "Al,45,2024-01-01", "Bo,50,2999-01-01"]
    done = take(local, "a.csv", *lines, skip_bad=True)
    assert [(one.line, one.cause) for one in done.problems] == [(3, "date")]
