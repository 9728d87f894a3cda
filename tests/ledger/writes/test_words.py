import pytest

from ledger import Ledger, Refused
from tests.support import listed, write

HEADER = "date;coach 1;roster 1;coach 2;roster 2;score;importance;status"
PLAIN = [
    "2024-03-01;Zoé;Wood Elf;Loïc;Ogre;2-0;cup;",
    "2024-03-02;Inès;Orc;Zoé;Wood Elf;1-0;playoff;",
    "2024-03-03;Loïc;Ogre;Inès;Orc;1-0;league;unrated",
    "2024-03-04;Loïc;Ogre;Inès;Orc;1-0;league;",
]
WORDS = {
    "Sylves": ("roster", "Wood Elf"),
    "Gala": ("importance", "playoff"),
    "Pour rire": ("status", "unrated"),
    "Victoire locale": ("result", "1-0"),
}


def sheet(*words, name="tbn.csv"):
    text = "\n".join([HEADER, *PLAIN])
    for word in words:
        text = text.replace(WORDS[word][1], word)
    return write(name, text)


@pytest.fixture
def right(folder):
    plain = Ledger(folder / "plain.db", by="officer")
    plain.import_files(sheet(name="plain.csv"))
    return listed(plain)


def waiting(ledger):
    return [list(one.set_aside) for one in ledger.check() if one.kind == "unknown-word"]


@pytest.mark.parametrize(
    ("word", "games"),
    [
        ("Sylves", ["g1", "g2"]),
        ("Gala", ["g2"]),
        ("Pour rire", ["g3"]),
        ("Victoire locale", ["g2", "g3", "g4"]),
    ],
)
def test_an_unknown_word_is_one_finding_and_its_meaning_repairs_it(local, right, word, games):
    imported = local.import_files(sheet(word))
    assert (imported.set_aside, waiting(local)) == (len(games), [games])
    assert local.import_files("tbn.csv").added == 0
    said = local.word(word.upper(), dict([WORDS[word]]))
    assert (listed(local), waiting(local)) == (right, [])
    again = local.import_files("tbn.csv")
    assert (again.added, again.differences, again.findings) == (0, [], [])
    local.revert(said.id, reason="not so")
    assert waiting(local) == [games]


def test_words_can_be_given_before_the_file(ledger, right):
    for word, (field, meaning) in WORDS.items():
        ledger.word(word, {field: meaning}, system="tbn")
    assert not ledger.import_files(sheet(*WORDS)).findings
    assert listed(ledger) == right
    assert [one.word for one in ledger.words()] == sorted(WORDS)


def test_a_game_waits_until_all_its_words_are_known(local, right):
    local.import_files(sheet(*WORDS))
    for left, (word, (field, meaning)) in zip((3, 2, 1, 0), WORDS.items(), strict=True):
        local.word(word, {field: meaning})
        assert len(waiting(local)) == left
    assert listed(local) == right


def test_a_word_stays_one_finding_as_the_sheet_grows_or_is_mended(local, right):
    whole = sheet("Sylves").read_text("utf-8")
    local.import_files(write("tbn.csv", "\n".join(whole.splitlines()[:2])))
    local.import_files(write("tbn.csv", whole))
    assert waiting(local) == [["g1", "g2"]]
    local.import_files(sheet(), update=True)
    assert (listed(local), waiting(local)) == (right, [])


def test_a_word_said_again_corrects_its_games(local, right):
    local.word("Sylves", {"roster": "Goblin"}, system="tbn")
    local.import_files(sheet("Sylves"))
    assert listed(local) != right
    local.word("Sylves", {"roster": "Elfes sylvains"})
    assert listed(local) == right


@pytest.mark.parametrize(
    ("word", "meaning"), [("Nains", {"roster": "Goblin"}), ("Coupe", {"importance": "playoff"})]
)
def test_a_built_in_word_gets_its_meaning_in_the_games_so_far(local, word, meaning):
    rows = [
        "date;event;coach 1;roster 1;coach 2;roster 2;score;importance",
        "2024-03-01;;Zoé;Nains;Loïc;Ogre;2-0;coupe",
        "2024-03-02;Coupe;Inès;Dwarf;Zoé;Orc;1-0;cup",
        "2024-03-03;;Loïc;Ogre;Inès;nains;1-0;Coupe",
    ]
    before = Ledger("before.db")
    before.word(word, meaning, system="tbn")
    before.import_files(write("tbn.csv", "\n".join(rows)))
    local.import_files("tbn.csv")
    plain, said = listed(local), local.word(word, meaning)
    assert "stands in 2 games" in said.summary
    assert listed(local) == listed(before) != plain
    local.revert(said.id, reason="not so")
    assert listed(local) == plain
    for ledger in (local, before):
        ledger.word("Nains", {"roster": "Halfling"})
        ledger.word("Coupe", {"importance": "online"})
    assert listed(local) == listed(before)
    assert local.import_files("tbn.csv").differences == []


def test_a_built_in_word_leaves_an_officers_correction(local):
    local.import_files(sheet())
    local.correct("g1", {"importance": "online"}, reason="it was")
    before = listed(local)
    local.word("cup", {"importance": "playoff"})
    assert listed(local) == before


def test_a_word_counts_only_the_games_that_it_stands_in(local):
    local.import_files(sheet("Sylves", "Gala"))
    assert "stands in" not in local.word("Bidule", {"roster": "Orc"}).summary
    assert "stands in 1 game " in local.word("Gala", {"importance": "cup"}).summary


def test_a_league_can_give_an_importance_its_own_factor(local, right):
    local.import_files(sheet("Gala"))
    local.set_rules({"importance.Gala": 2}, reason="the committee")
    assert (listed(local), waiting(local)) == (right, [])


def test_a_slip_has_its_repair_and_any_other_word_waits_for_the_officer(local, shell, right):
    text = sheet("Gala").read_text("utf-8").replace("Wood Elf", "Wood Ellf")
    local.import_files(write("tbn.csv", text))
    shell.attempt("check --output repairs.txt")
    shell("apply repairs.txt")
    assert waiting(local) == [["g2"]]
    shell("word Gala importance=playoff")
    assert listed(local) == right


def test_a_status_holds_in_any_column(local, right):
    text = sheet().read_text("utf-8").replace("league;unrated", "Amical;")
    assert not local.import_files(write("tbn.csv", text)).findings
    assert listed(local) == right


def test_a_typed_game_may_use_the_words(local):
    local.word("Sylves", {"roster": "Wood Elf"}, system="tbn")
    local.record("Zoé", "Loïc", "1-0", {"roster1": "sylves", "roster2": "Ogre"}, new=True)
    assert float(listed(local)["Zoé"]) == 40.8


def test_an_unknown_result_that_stands_once_is_a_bad_row(local):
    with pytest.raises(Refused) as refused:
        local.import_files(write("a.csv", f"{HEADER}\n2024-03-01;Zoé;;Loïc;;bof;;"))
    assert [(one.line, one.cause) for one in refused.value.problems] == [(2, "result")]


@pytest.mark.parametrize(
    ("word", "meaning"),
    [
        ("Sylves", {"roster": "Treemen"}),
        ("Sylves", {"colour": "green"}),
        ("Sylves", {}),
        ("Bof", {"result": "maybe"}),
        ("Bof", {"status": "bye"}),
        ("draw", {"result": "1-0"}),
    ],
)
def test_a_meaning_must_be_one_that_the_rules_know(local, word, meaning):
    with pytest.raises(Refused):
        local.word(word, meaning, system="tbn")


def test_a_word_said_again_releases_the_games_that_a_revert_left_waiting(local, right):
    local.import_files(sheet("Sylves"))
    first = local.word("Sylves", {"roster": "Ogre"})
    local.word("Sylves", {"roster": "Wood Elf"})
    local.revert(first.id, reason="a slip")
    local.word("Sylves", {"roster": "Wood Elf"})
    assert (listed(local), waiting(local)) == (right, [])
