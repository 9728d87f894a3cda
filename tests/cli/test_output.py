"""What scripts and spreadsheets get."""

import csv
import io
import zipfile

import pytest

from tests.support import EXAMPLES, CommandLine, write

ALL = ["chess/players.csv", "chess/spring.csv", "bloodbowl/league.csv", "bridge/evening.csv"]
STEP = "date kind event before change after source working"


@pytest.fixture
def full(ratings):
    ratings("import", *(EXAMPLES / file for file in ALL))
    return ratings


FIELDS = {
    "list --pool tbn": "rank id name rating games",
    "list --pool 5elo": "rank id name rating games class",
    "list --pool nbf": "rating games club_points district_points national_points title",
    "explain p1": "id name rating steps",
    "history p1": "date event rating",
    "games --pool tbn": "id date event player1 player2 score1 score2 played",
    "log": "position id recorded_at type by reason hash",
    "diff --from 0": "from to changes",
    "scale B --entries 8-9": "entries awards",
    "a2 --date 2024-05-31 --shift -5": "id position changes",
    "publish One --pool nbf": "id position changes",
    "replay": "id position changes",
    **dict.fromkeys(("pools", "player list"), "name"),
    **dict.fromkeys(("events", "imports", "show e1", "show e7", "show e9"), "id"),
    "rules show --pool nbf": "key value clause history",
    "titles --pool 5elo": "date name title",
    "verify": "position hash",
    "formats": "name",
}


def test_every_command_prints_in_every_format(full):
    for command, fields in FIELDS.items():
        found = full.json(command)
        assert set(fields.split()) <= (found[0] if isinstance(found, list) else found).keys()
        again = command.replace("One", "{}")
        assert full(again.format("Two")).out.strip()
        header, *rows = csv.reader(io.StringIO(full(f"{again.format('Three')} --format csv").out))
        assert header
        assert all(len(row) == len(header) for row in rows)


def test_steps_chain_to_the_listed_rating_and_cite_their_lines(full):
    for pool in ("5elo", "tbn", "nbf"):
        for row in full.json(f"list --pool {pool}")[::3]:
            steps = full.json(f"explain {row['id']}")["steps"]
            assert [step["before"] for step in steps] == [None, *(s["after"] for s in steps[:-1])]
            assert steps[-1]["after"] == row["rating"]
            for step in steps:
                assert set(STEP.split()) <= step.keys()
                assert step["working"][0].keys() == {"clause", "text"}
                assert step["before"] is None or step["before"] + step["change"] == step["after"]
                file, line = step["source"].split(":")
                (path,) = (EXAMPLES / name for name in ALL if name.endswith(file))
                assert row["name"] in path.read_text("utf-8").splitlines()[int(line) - 1]


def test_explain_shows_the_latest_steps_and_how_to_see_the_rest(shell):
    rows = "\n".join(f"2024-03-{day:02},A,B,1-0" for day in range(1, 21))
    shell("import --system tbn", write("g.csv", f"date,player1,player2,result\n{rows}"))
    text = shell("explain a").out
    assert "13 earlier steps: --all" in text
    assert (text.count("R×C"), shell("explain a --all").out.count("R×C")) == (8, 20)
    assert len(shell.json("explain a")["steps"]) == 21
    assert shell("history a").out.count("•") == 20


HOSTILE = ["=1+1", "+SUM(A1)", "@cmd", "-2", "Robert'); DROP TABLE view_people;--"]


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_names_stay_text_and_come_back_as_they_were(ratings, name):
    for player in HOSTILE:
        ratings("record --system tbn --new --", player, "Zoé", "1-0", "date=2024-03-01")
    ratings("games --output", name)
    if name.endswith("xlsx"):
        assert b"<f>" not in zipfile.ZipFile(name).read("xl/worksheets/sheet1.xml")
    else:
        with open(name, encoding="utf-8-sig") as file:  # noqa: PTH123
            assert not any(cell[:1] in tuple("=+-@") for row in csv.reader(file) for cell in row)
    other = CommandLine("--db", "other.db")
    other("import --system tbn", name)
    assert [game["player1"] for game in other.json("games")] == HOSTILE


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
@pytest.mark.parametrize("pool", ["5elo", "tbn"])
def test_exported_games_import_again_to_the_same_ratings(shell, pool, name):
    shell("import", *(EXAMPLES / file for file in ALL[:3]), EXAMPLES / "formats/summer.trf")
    shell(f"games --pool {pool} --output {name}")
    other = CommandLine("--db", "other.db")
    other(f"import --system {pool}", *[EXAMPLES / ALL[0]] * (pool == "5elo"), name)
    ours, theirs = (one.json(f"list --pool {pool}") for one in (shell, other))
    assert [(r["name"], r["rating"]) for r in ours] == [(r["name"], r["rating"]) for r in theirs]
    assert shell.json(f"import --pool {pool}", name)["added"] == 0


def test_a_name_cannot_steer_the_terminal(shell):
    shell("record --system tbn --new", "A\x1b[2Jb", "Zoé", "1-0")
    assert "\x1b" not in shell("list").out


def test_the_ledger_is_the_option_then_the_variable_then_the_default(shell, folder, monkeypatch):
    assert "ratings.db" in shell("player add A").err
    monkeypatch.setenv("RATINGS_DB", "variable.db")
    shell("player add A")
    shell("--db option.db player add A --by Eva")
    assert {path.name for path in folder.iterdir()} == {"ratings.db", "variable.db", "option.db"}
    assert shell.json("--db option.db log")[0]["by"] == "Eva"


@pytest.mark.parametrize(
    "line",
    ["lsit", "list --format xml", "record A B", "correct g1 x --reason y", "scale B --entries x"],
)
def test_wrong_usage_ends_with_2(shell, line):
    assert shell.attempt(line).code == 2


def test_every_printed_cell_comes_out_of_scale(shell):
    from projections.masterpoints import __file__ as package

    path = type(EXAMPLES)(package).with_name("tables-2015.csv")
    cells = 0
    for table, first, last, awards in list(csv.reader(path.read_text().splitlines()))[1:]:
        printed = awards.split()
        cells += len(printed)
        for row in shell.json(f"scale {table} --entries {first}-{last or first}"):
            assert [str(award) for award in row["awards"]] == printed
    assert cells == 4552


@pytest.mark.parametrize(
    ("line", "name"),
    [("list --output", "a.csv"), ("games --output", "a.xlsx"), ("rules save", "a.toml")],
)
def test_output_replaces_its_own_file_and_no_other(shell, folder, line, name):
    shell("import", EXAMPLES / "bloodbowl/league.csv")
    for _ in range(2):
        shell(line, name)
    write(name, "date,player1,player2,result")
    assert "name another file" in shell.refused(line, name)
    assert (folder / name).read_text() == "date,player1,player2,result"
    shell.refused(line, "ratings.db")
    shell("verify")
