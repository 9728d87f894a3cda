import pytest

from ledger import Ledger, Refused
from ledger.store.texts import is_erased
from tests.support import EXAMPLES, listed, write

HEADER = "date,player1,player2,result\n"
MARCH = "2024-03-01,Jan Novák,Zoé,2-0\n2024-03-02,Jan Novak,Loïc,1-0\n2024-03-03,Zoé,Loïc,0-0\n"
APRIL = "2024-04-01,Jan Novak,Zoé,0-1\n2024-04-02,Jan Novák,Loïc,3-0\n"


def take(ledger, name, rows):
    return ledger.import_files(write(name, HEADER + rows), system="tbn")


def test_a_merge_counts_two_as_one_and_an_unmerge_is_exact(ledger):
    take(ledger, "march.csv", MARCH)
    merged = ledger.merge("Jan Novak", "Jan Novák")
    assert [one.after for one in merged.changes if one.name == "Jan Novak"] == [None]
    take(ledger, "april.csv", APRIL)
    one, apart = Ledger("one.db"), Ledger("apart.db")
    take(one, "all.csv", (MARCH + APRIL).replace("Novak", "Novák"))
    take(apart, "all.csv", MARCH + APRIL)
    assert listed(ledger) == listed(one)
    assert ledger.explain("Jan Novak").name == "Jan Novák"
    assert take(ledger, "mended.csv", MARCH.replace("Novak", "Novák")).added == 0
    undone = ledger.unmerge("Jan Novak")
    assert listed(ledger) == listed(apart)
    ledger.revert(undone.id, reason="they are one")
    assert listed(ledger) == listed(one)
    ledger.verify()


def test_two_who_have_met_are_not_merged(local):
    take(local, "march.csv", MARCH)
    with pytest.raises(Refused, match=r"g3 \(2024-03-03\)"):
        local.merge("Zoé", "Loïc")
    local.merge("Jan Novak", "Jan Novák")
    with pytest.raises(Refused, match="1 row"):
        take(local, "self.csv", "2024-05-01,Jan Novak,Jan Novák,1-0")
    undone = local.unmerge("Jan Novak")
    take(local, "self.csv", "2024-05-01,Jan Novak,Jan Novák,1-0")
    with pytest.raises(Refused, match="played each other"):
        local.revert(undone.id, reason="x")


def test_one_merge_of_many_in_a_file_can_be_undone(local):
    take(local, "march.csv", MARCH + "2024-03-04,Loic,Jan Novák,1-1\n")
    local.apply(write("two.txt", 'merge "Jan Novak" "Jan Novák"\nmerge Loic Loïc'))
    undone = local.unmerge("Loic")
    assert set(listed(local)) == {"Jan Novák", "Zoé", "Loïc", "Loic"}
    local.revert(undone.id, reason="x")
    assert set(listed(local)) == {"Jan Novák", "Zoé", "Loïc"}
    local.verify()


def test_bridge_players_merge_unless_they_sat_in_one_event(local):
    local.import_files(EXAMPLES / "bridge/autumn.csv")
    with pytest.raises(Refused, match="e1"):
        local.merge("Åse Blåmyr", "Kåre Havsøy")
    before = listed(local)["Åse Blåmyr"]
    local.grant("Aase Blaamyr", 2, kind="national", new=True)
    local.merge("Aase Blaamyr", "Åse Blåmyr")
    assert listed(local)["Åse Blåmyr"] == before + 2


def test_a_split_gives_games_to_a_namesake_and_the_old_file_stays_known(ledger):
    rows = MARCH.replace("Novak", "Novák")
    take(ledger, "march.csv", rows)
    before = listed(ledger)
    split = ledger.split("Jan Novák", games=["g2"], name="Jan Novak")
    apart = Ledger("apart.db")
    take(apart, "all.csv", MARCH)
    assert listed(ledger) == listed(apart)
    assert take(ledger, "march.csv", rows).added == 0
    assert [one.record for one in ledger.explain("Jan Novák").withdrawn] == ["g2"]
    ledger.revert(split.id, reason="one after all")
    assert listed(ledger) == before


def test_split_takes_several_ids_after_one_option(shell):
    shell("import --system tbn", write("a.csv", HEADER + MARCH + APRIL))
    shell('player split Zoé --games g1 g3 --name "Zoé B"')
    assert [game["id"] for game in shell.json('games --player "Zoé B"')] == ["g1", "g3"]
    assert "is not in g2" in shell.refused("player split Zoé --games g2 --name C")


def test_old_names_and_aliases_still_find_a_player_until_reverted(ledger):
    take(ledger, "march.csv", MARCH)
    renamed, alias = ledger.rename("Zoé", "Zoé Roseau"), ledger.alias("Loïc", "LC")
    assert take(ledger, "more.csv", "2024-05-01,zoé,lc,1-0").new_players == []
    assert "Zoé Roseau" in listed(ledger)
    assert "Zoé" in listed(ledger, known_at="d1")
    ledger.revert(renamed.id, reason="x")
    ledger.revert(alias.id, reason="x")
    assert "Zoé" in listed(ledger)
    with pytest.raises(Refused, match="no player"):
        ledger.explain("LC")
    ledger.verify()


def test_ids_and_clubs_are_edited(ratings):
    ratings("import --system tbn", write("a.csv", HEADER + MARCH))
    ratings("player edit Zoé --id 12 --id fide:5 --club Marais")
    ratings("player edit naf:12 id=naf:13")
    assert [(p["name"], p["ids"]) for p in ratings.json("list --club marais")] == [
        ("Zoé", ["fide:5", "naf:13"])
    ]
    assert "belongs to Zoé" in ratings.refused("player edit Loïc --id naf:13")
    ratings("player edit Zoé --drop-id fide:5 club=")
    assert [(p["ids"], p["club"]) for p in ratings.json("player list Zoé")] == [(["naf:13"], None)]
    assert "already Zoé" in ratings.refused("player add zoé")
    assert "use `ratings player merge`" in ratings.refused("player alias Zoé Loïc")


@pytest.mark.parametrize(
    ("files", "people"),
    [
        (["chess/players.csv", "chess/spring.csv"], ["Jana Veselá", "Petr Malý"]),
        (["bloodbowl/league.csv"], ["Léa Mélèze"]),
        (["bridge/autumn.csv", "bridge/evening.csv"], ["Åse Blåmyr", "Kåre Havsøy", "Liv Myrull"]),
    ],
)
def test_erasing_moves_nobody_and_the_old_files_bring_nobody_back(ledger, files, people):
    files = [EXAMPLES / file for file in files]
    ledger.import_files(*files)
    ledger.publish("First")
    before = {(row.id, row.rating, row.games) for row in ledger.ranking()}
    for person in people:
        erased = ledger.erase(person)
        assert erased.changes == []
    # Saved anew, so that the files' hashes give nothing away.
    resaved = [write(file.name, file.read_text("utf-8") + "\n") for file in files]
    for again in (files, resaved):
        done = ledger.import_files(*again, update=True)
        assert (done.added, done.new_players, done.differences) == (0, [], [])
    assert {(row.id, row.rating, row.games) for row in ledger.ranking()} == before
    seen = str([ledger.ranking(known_at="d1"), ledger.published("First"), ledger.show("e1")])
    assert ledger.explain(ledger.log()[1 + len(people)].subject, known_at="d1").steps
    assert not any(person in seen for person in people)
    with pytest.raises(Refused, match="cannot be reverted"):
        ledger.revert(erased.id, reason="x")
    ledger.verify()


def test_erasing_reaches_those_merged_in_and_keeps_names_out_of_its_reason(local):
    take(local, "march.csv", MARCH)
    local.merge("Jan Novak", "Jan Novák", reason="jan novak is a typo")
    local.erase("Jan Novák", reason="Jan Novák asked")
    assert [is_erased(one.reason) for one in local.log()[1:]] == [True, True]
    assert [player.name for player in local.players()] == ["Zoé", "Loïc"]
    with pytest.raises(Refused, match="was erased"):
        local.rename("p1", "Jan")


@pytest.mark.parametrize("identifier", ["naf:123", "FIDE: 123"])
def test_an_unknown_id_never_becomes_a_name(ledger, identifier):
    take(ledger, "march.csv", MARCH)
    for attempt in (
        lambda: ledger.record("Zoé", identifier, "1-0", new=True),
        lambda: ledger.correct("g1", {"player1": identifier}, new=True, reason="x"),
        lambda: ledger.add_player(identifier),
        lambda: ledger.rename("Zoé", identifier),
    ):
        with pytest.raises(Refused, match="cannot be a name"):
            attempt()


@pytest.mark.parametrize("number", ["nbf:99999", "fide:0", "0"])
def test_a_placeholder_is_refused_as_one(local, shell, number):
    local.add_player("Al")
    assert "is a placeholder" in shell.refused(f"player edit Al --id {number}")
