"""All or nothing, who is who, and what an import says."""

import json

import pytest

from ledger import Ledger, Refused
from tests.support import EXAMPLES, listed, write

HEADER = "date,player1,id1,player2,id2,result\n"


def take(ledger, *rows, name="games.csv", **options):
    return ledger.import_files(write(name, HEADER + "\n".join(rows)), system="tbn", **options)


def test_every_bad_row_is_reported_and_nothing_is_stored(ratings):
    ratings("import", EXAMPLES / "bloodbowl/league.csv")
    log = ratings.json("log")
    rows = ["2024-03-01,Zoé,,Loïc,,1-0", *["2024-02-31,Zoé,,Loïc,,1-0"] * 25]
    file = write("bad.csv", HEADER + "\n".join(rows))
    message = ratings.refused("import", file)
    assert "25 of 26 rows" in message
    assert "bad.csv:22" in message
    assert "bad.csv:23" not in message
    assert "5 more" in message
    problems = json.loads(ratings.attempt("import --format json", file).out)["problems"]
    assert [problem["line"] for problem in problems] == list(range(3, 28))
    assert ratings.json("log") == log

    done = ratings.json("import --skip-bad", file)
    assert (done["added"], done["known"], done["skipped"], done["pending"]) == (1, 0, 25, 0)
    assert ratings.json("imports")[-1]["skipped_rows"][0] == "3: date"


def test_a_dry_run_reports_what_the_real_import_then_does(ratings):
    ratings("import", EXAMPLES / "chess/players.csv", "--system", "5elo")
    preview = ratings.json("import --dry-run", EXAMPLES / "chess/spring.csv")
    assert ratings.json("games") == []
    assert ratings.json("import", EXAMPLES / "chess/spring.csv") == preview | {"dry_run": False}


def test_a_dry_run_makes_no_ledger(shell, folder):
    assert shell.json("import --dry-run", EXAMPLES / "bloodbowl/league.csv")["added"] == 18
    assert "no ledger" in shell.refused("list")
    assert not list(folder.iterdir())


def test_an_id_wins_over_a_name_and_says_so_when_they_differ(local):
    take(local, "2024-03-01,Jan Novák,101,Zoé,,1-0")
    done = take(local, "2024-03-02,J. Novak,naf:0101,Zoé,,1-0", name="b.csv")
    assert (done.new_players, done.files[0].warnings) == ([], [])
    done = take(local, "2024-03-03,Petr Malý,101,Zoé,,1-0", name="c.csv")
    assert '"Petr Malý" is taken for Jan Novák' in done.files[0].warnings[0]
    assert local.players("naf:101")[0].aliases == ["J. Novak"]


def test_a_name_takes_up_an_id_and_either_order_of_its_parts(local):
    take(local, "2024-03-01,Jan Novák,,Zoé,,1-0", '2024-03-02,"NOVÁK, Jan",101,Zoé,,1-0')
    assert [(row.games, row.ids) for row in local.ranking()] == [(2, ["naf:101"]), (2, [])]


def test_a_namesake_without_an_id_is_a_bad_row_wherever_it_stands(local):
    rows = ["2024-03-01,Jan,,Zoé,,1-0", "2024-03-02,Jan,1,Zoé,,1-0", "2024-03-03,Jan,2,Zoé,,1-0"]
    with pytest.raises(Refused) as refusal:
        take(local, *rows)
    (problem,) = refusal.value.problems
    assert problem.line == 2
    assert "naf:1" in problem.message
    assert "naf:2" in problem.message


def test_an_old_file_stays_known_after_a_namesake_arrives(local):
    take(local, "2024-03-01,Jan,,Zoé,,1-0")
    local.add_player("Jan", namesake=True)
    assert take(local, "2024-03-01,Jan,,Zoé,,1-0").known == 1


@pytest.mark.parametrize("number", ["0", "9999", "77"])
def test_a_number_that_strangers_share_joins_nobody(local, number):
    take(local, f"2024-03-01,Jan Novák,{number},Eva Tichá,{number},1-0")
    assert [row.ids for row in local.ranking()] == [[], []]


def test_likely_duplicates_are_listed_and_not_merged(local):
    take(local, "2024-03-01,Jan Novák,,Zoé Roseau,,1-0", "2024-03-01,Eva Tichá,,Eva Ticha,,1-0")
    rows = ["2024-03-02,Jan Novak,,Z. Roseau,,1-0", "2024-03-03,Zoé Rosseau,,Novák Jan,,1-0"]
    done = take(local, *rows, name="b.csv")
    assert {(one.name1, one.name2, one.why) for one in done.duplicates} == {
        ("Jan Novák", "Jan Novak", "accents or punctuation"),
        ("Jan Novák", "Novák Jan", "order of names"),
        ("Jan Novak", "Novák Jan", "order of names"),
        ("Zoé Roseau", "Z. Roseau", "initials or a shortened name"),
        ("Zoé Roseau", "Zoé Rosseau", "one letter"),
    }
    assert local.duplicates() == done.duplicates
    assert len(local.ranking()) == 8


def test_a_date_in_the_future_is_a_bad_row_and_a_far_one_a_finding(local):
    dates = ["2024-03-01", "2024-03-02", "2024-03-03", "1924-03-04", "2099-03-05"]
    done = take(local, *(f"{date},Jan,,Zoé,,1-0" for date in dates), skip_bad=True)
    assert [(problem.line, problem.cause) for problem in done.problems] == [(6, "date")]
    assert [one.sources for one in done.findings] == [["games.csv:5"]]


def test_an_import_that_rates_nobody_names_the_ways_out(local):
    done = local.import_files(EXAMPLES / "chess/spring.csv", system="5elo")
    assert "default_seed" in done.warnings[-1]
    assert done.files[0].not_rated["a player has no rating yet"] == 150
    assert set(listed(local).values()) == {None}


def test_a_file_goes_to_the_only_pool_that_fits(shell):
    plain = write("plain.csv", HEADER + "2024-03-01,Jan,,Zoé,,1-0")
    assert "--system" in shell.refused("import", plain)
    shell("import", EXAMPLES / "bridge/autumn.csv")
    assert "starts the pool marais" in shell("import --pool marais --system tbn", plain).err
    assert shell.json("import", plain)["known"] == 1
    shell("import --system 5elo", plain)
    assert "marais, 5elo" in shell.refused("import", plain)
    assert "not tbn" in shell.refused("import --system tbn", EXAMPLES / "formats/summer.trf")


def test_set_offers_the_nearest_field(local):
    with pytest.raises(Refused, match="Did you mean importance"):
        take(local, "2024-03-01,Jan,,Zoé,,1-0", fields={"importnace": "cup"})


def test_a_tournaments_bad_clocks_are_bad_rows(local):
    file = write(
        "clocks.csv",
        """
        date,event,player1,player2,result,minutes1,minutes2
        2024-03-01,Blitz,Jana,Petr,1-0,2,9
        2024-03-01,Blitz,Eva,Petr,1-0,1,9
        2024-03-01,,Eva,Petr,1-0,2,9
        """,
    )
    done = local.import_files(file, skip_bad=True)
    assert (done.added, [problem.line for problem in done.problems]) == (2, [2])


def test_the_ledgers_own_id_tells_namesakes_apart_and_goes_out_with_their_games(local):
    take(local, "2024-03-01,Jan,,Zoé,,1-0")
    other = local.add_player("Jan", namesake=True).player
    take(local, f"2024-03-02,Jan,{other},Zoé,p99,0-3", name="b.csv")
    assert local.explain(other).rating < 40 < local.explain("p1").rating
    Ledger.write_spreadsheet(local.games(), "out.csv")
    copy = Ledger("copy.db")
    copy.import_files("out.csv", system="tbn")
    assert [(r.name, r.rating) for r in copy.ranking()] == [
        (r.name, r.rating) for r in local.ranking()
    ]


def test_a_write_finds_the_pool_of_its_players_or_of_its_kind(shell):
    shell("import", EXAMPLES / "bridge/balances.csv")
    shell("import", EXAMPLES / "chess/players.csv", EXAMPLES / "chess/spring.csv")
    shell("import", EXAMPLES / "bloodbowl/league.csv")
    for line, pool in [
        ('record "Jana Veselá" "Petr Malý" 0-1', "5elo"),
        ('player seed "Léa Mélèze" 50', "tbn"),
        ('grant "Jana Veselá" 5 --kind club', "nbf"),
        ("a2 --date 2024-12-31 --shift 1", "5elo"),
    ]:
        assert {change["pool"] for change in shell.json(line)["changes"]} == {pool}
    assert "--pool" in shell.refused('record "Jana Veselá" "Léa Mélèze" 1-0')


def test_a_choice_of_paths_that_leaves_nothing_says_so(shell):
    assert "--include" in shell.refused("import --system 5elo --include none", EXAMPLES / "archive")


def test_a_players_file_goes_with_the_results_of_its_own_import(local):
    local.import_files(EXAMPLES / "bloodbowl/league.csv", system="tbn")
    done = local.import_files(EXAMPLES / "chess/players.csv", EXAMPLES / "chess/spring.csv")
    assert [file.pool for file in done.files] == ["5elo", "5elo"]
