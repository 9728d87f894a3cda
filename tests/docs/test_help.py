"""Each command's --help has an example that works, and shells can complete it."""

import shutil

import pytest

from tests.docs import transcripts
from tests.docs.manual import runnable
from tests.support import EXAMPLES, CommandLine

FILES = {
    "chess": ["players.csv", "spring.csv", "june.csv"],
    "bloodbowl": ["league.csv"],
    "bridge": ["autumn.csv"],
}
FIRST = {"player unmerge": 'player merge "Petr Maly" "Petr Malý"'}
FINDS_A_FAULT = {"check", "reconcile"}  # a name is misspelt, and the old list has a slip in it
NEVER_ENDS = {"serve"}  # tests/cli/web starts and stops it


@pytest.fixture(scope="module")
def example_ledger(tmp_path_factory):
    path = tmp_path_factory.mktemp("help") / "ratings.db"
    for game, names in FILES.items():
        CommandLine("--db", str(path))("import", *(EXAMPLES / game / name for name in names))
    return path


@pytest.mark.parametrize("name", [name for name in runnable() if name not in NEVER_ENDS])
def test_the_example_in_the_help_works(name, example_ledger, examples, shell):
    shutil.copy(example_ledger, "ratings.db")
    lines = shell(f"{name} --help").out.partition("Example:")[2].strip().splitlines()
    assert any(f" {name} " in f"{line} " for line in lines)
    if name in FIRST:
        shell(FIRST[name])
    for line in lines:
        outcome = transcripts.run(line)
        assert outcome.code == (name in FINDS_A_FAULT), outcome.err
        assert outcome.out or not outcome.code, outcome.err


@pytest.fixture
def ask(shell, monkeypatch):
    """Run the program as a shell's completion script does."""

    def ask(instruction, typed=""):
        asked = {
            "_RATINGS_COMPLETE": instruction,
            "COMP_WORDS": typed,
            "COMP_CWORD": str(len(typed.split()) - 1),
            "_TYPER_COMPLETE_ARGS": typed,
            "_TYPER_COMPLETE_FISH_ACTION": "get-args",
        }
        for variable, value in asked.items():
            monkeypatch.setenv(variable, value)
        return shell("").out

    return ask


@pytest.mark.parametrize("name", ["bash", "zsh", "fish"])
class TestCompletion:
    def test_the_script_calls_the_program_back(self, name, ask):
        assert f"_RATINGS_COMPLETE=complete_{name}" in ask(f"source_{name}")

    @pytest.mark.parametrize(
        ("typed", "offered", "not_offered"),
        [
            ("ratings exp", "explain", "import"),
            ("ratings player unm", "unmerge", "alias"),
            ("ratings list --as", "--as-of", "--known-at"),
            ("ratings list --format j", "json", "csv"),
        ],
    )
    def test_a_word_is_completed(self, name, typed, offered, not_offered, ask, folder):
        answer = ask(f"complete_{name}", typed)
        assert offered in answer
        assert not_offered not in answer
        assert list(folder.iterdir()) == []
