"""After an erasure, no byte of the person's names and ids is in the files."""

import io
import shutil
from pathlib import Path

import pytest

from cli import terminal
from ledger import Ledger
from ledger.text.mentions import Mentions
from tests.faults.forging import stranger
from tests.faults.rig import connect, execute, on_server
from tests.support import EXAMPLES, ROOT, CommandLine, write

SECRETS = ["Quixby", "Zzyzx", "Xanthippe", "Wyvernclub", "7766554433"]


def traces(*paths):
    found = b"".join(Path(path).read_bytes() for path in paths).lower()
    return [secret for secret in SECRETS if secret.lower().encode() in found]


def files(db, request):
    if not on_server(db):
        return [path for path in Path().iterdir() if "ratings.db" in path.name]
    execute(db, "CHECKPOINT")
    ((number,),) = execute(db, "SELECT oid FROM pg_database WHERE datname = current_database()")
    return list(
        (request.getfixturevalue("postgres_server").folder / f"data/base/{number}").iterdir()
    )


def record_them(ledger):
    others = [f"2024-02-{n % 28 + 1:02},Home {n},,Away {n},1-0\n" for n in range(150)]
    own = "2024-01-05,Quixby Tall,7766554433,Home 1,1-0\n2024-01-06,Zzyzx Tall,,Home 2,0-1\n"
    bad = "2024-01-07,Quixby Tall,7766554433,Quixby Tall,1-0\n"
    write("games.csv", "date,player1,id1,player2,result\n" + own + bad + "".join(others))
    ledger.import_files("games.csv", system="tbn", skip_bad=True)
    ledger.edit_player("Quixby Tall", club="Wyvernclub")
    ledger.rename("Quixby Tall", "Xanthippe Tall")
    ledger.correct("g5", {"player1": "Xanthippe Tall"}, reason="misread")
    ledger.merge("Zzyzx Tall", "Xanthippe Tall")
    ledger.publish("winter")
    ledger.replay()


def test_no_byte_is_left_in_the_ledger_or_in_what_it_gives_out(db, ledger, ratings, request):
    record_them(ledger)
    assert traces(*files(db, request)) == SECRETS
    assert ratings("player erase 'Xanthippe Tall'").err == ""
    assert traces(*files(db, request)) == []
    assert ledger.import_files("games.csv", skip_bad=True).added == 0
    ledger.export("out.jsonl")
    ledger.backup("copy.db")
    lines = ["list", "games", "show e1", "list --published winter"]
    shown = [ratings(f"{line} --known-at d6 --format json").out for line in lines]
    assert all("(erased p1)" in text for text in shown)
    shown += [ratings(line).out for line in ("log", "imports --format json", "diff --from d1")]
    assert traces("out.jsonl", "copy.db", write("shown", "".join(shown)), *files(db, request)) == []
    assert ledger.verify().games == 152


def test_the_log_is_emptied_while_another_program_has_the_file_open(local, request):
    local.add_player("Ida")
    with connect("ratings.db") as other:
        other.execute("SELECT count(*) FROM ledger_events").fetchall()
        record_them(local)
        assert traces("ratings.db-wal") == SECRETS
        local.erase("Xanthippe Tall")
        assert traces(*files("ratings.db", request)) == []


def test_a_reader_that_holds_up_the_scrubbing_is_told_of(db, ledger, request):
    record_them(ledger)
    notices = []
    impatient = Ledger(db, wait=0, notify=notices.append)
    with connect(db) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM view_people").fetchall()
        impatient.erase("Xanthippe Tall")
    impatient.erase("p1")
    (notice,) = notices
    assert "erase the player again by their id" in notice
    assert traces(*files(db, request)) == []


def test_details_put_back_after_an_erasure_are_damage(file, shell):
    (row,) = execute(file, "SELECT * FROM ledger_personal WHERE player = 1")
    shell("player erase p1")
    execute(file, "INSERT INTO ledger_personal VALUES (?, ?, ?, ?)", *row)
    assert "the details of p1" in shell.refused("verify")


TEAMS = """
    [[event]]
    name = "Quixby Tall Memorial"
    date = 2016-10-15
    boards = 60

    [[event.entry]]
    team = "Quixby"
    place = 1
    players = ["Ida Quixby", "Arne Myr", "Astri Lyng", "Amund Skar"]

    [[event.entry]]
    team = "Quixby II"
    place = 2
    players = ["Berit Ugle", "Brede Tang", "Bodil Rim", "Birger Selje"]

    [[event.entry]]
    team = "Terne"
    place = 3
    players = ["Dagny Terne", "Didrik Molte", "Dina Kvit", "Dag Einer"]
"""


def everything_shown(ratings, *lines):
    lines = ["log", "imports", "events", "check", *lines]
    return "".join(ratings.attempt(f"{line} --format json").out for line in lines)


def test_the_texts_that_name_a_person_go_and_no_others(db, ledger, ratings, request):
    ledger.import_files(write("ida_quixby.toml", TEAMS), reason="sent by Arne Myr")
    ledger.edit_player("Ida Quixby", ids=["nbf:7766554433"], reason="member 7766554433")
    ledger.correct("e1", {"name": "Høstlag"}, reason="QUIXBY asked")
    Ledger(db, by="iquixby").publish("After Ida Quixby's win")
    before = {row.id: row.rating for row in ledger.ranking()}
    preview = ledger.erase("p1", dry_run=True)
    assert preview.people == ["Ida Quixby (p1, nbf:7766554433)"]
    assert {one.text: one.places[0] for one in preview.texts}.items() >= {
        "Quixby Tall Memorial": "name of e1",
        "ida_quixby.toml": "file in d1",
        "Quixby II": "team of e1",
        "member 7766554433": "reason of d2",
        "iquixby": "author of d4",
    }.items()
    said = ratings("player erase p1 --reason 'Ida Quixby wrote'")
    shown = everything_shown(ratings, "show e1", "show e1 --known-at d1", "explain p2")
    ledger.export("out.jsonl")
    assert traces(write("shown", shown + said.out + said.err), "out.jsonl") == []
    assert traces(*files(db, request)) == []
    assert all(kept in shown for kept in ("sent by Arne Myr", "Høstlag", "Terne"))
    assert {row.id: row.rating for row in ledger.ranking()} == before
    assert ledger.verify().decisions == 5
    assert stranger("out.jsonl") is None
    assert ledger.import_files("ida_quixby.toml").added == 0
    assert traces(*files(db, request)) == []


@pytest.mark.parametrize(
    ("text", "names_her"),
    [
        ("Vexmoor, Ida: late entry", True),
        ("IdaVexmoor2019.pgn", True),
        ("dopis od Vexmoorové", True),
        ("ida", True),
        ("FIDE 1999 is wrong", True),
        ("see 5500123", True),
        ("Petr Vexmoor and Ida Vexmoor", True),
        ("Petr Vexmoor withdrew", False),
        ("Ida Larsen's sheet", False),
        ("Friday blitz, Florida", False),
        ("Open 1999", False),
        ("15500123", False),
    ],
)
def test_which_texts_name_a_person(text, names_her):
    others = ["Petr Vexmoor", "Ida Larsen"]
    assert Mentions(["Ida Vexmoor"], ["fide:1999", "naf:5500123"], others)(text) == names_her


@pytest.mark.parametrize(
    ("name", "text", "outcome"),
    [
        ("Věra Žáková", "Memoriál Věry Žákové", "cleared"),
        ("Jan Novák", "Memoriál Jana Nováka", "cleared"),
        ("Pavel Veselý", "dopis Veselému Pavlovi", "cleared"),
        ("Kåre Håland", "Kaare Haaland phoned", "cleared"),
        ("Kaare Baardsen", "Bårdsen phoned", "cleared"),
        ("Per Håland", "Per Haaland phoned", "cleared"),
        ("Kaare Haaland", "Håland phoned", ["Håland"]),
        ("Liv Haaland", "Liv Håland Cup", []),
        ("Jan Mueller", "Jan Müller 60", []),
        ("Ola Ås", "Aas Cup", ["Aas"]),
        ("Ola Ås", "Club,Tor Aas,Bo,1-0", []),
        ("Ola Moe", "Mø Open", ["Mø"]),
        ("Ola Moe", "Kari Mø phoned", []),
        ("Per Moe", "Per Moes protest", "cleared"),
        ("Per Moe", "Moes protest", ["Moes"]),
        ("Jan Novák", "podle Nováka", ["Nováka"]),
        ("Holmsen Eva", "Holmsen phoned", ["Holmsen"]),
        ("Ida Holm", "Holms Open", ["Holms"]),
        ("Paul Marek", "Paula phoned", ["Paula"]),
        ("Holmsen Eva", "Ola Holmsen phoned", []),
        ("Kåre Håland", "Liv Haaland phoned", []),
        ("Jan Novák", "Jana Nováková phoned", []),
        ("Per Moe", "moer and more", []),
    ],
)
def test_other_forms_of_a_name_are_cleared_if_sure_and_else_offered(name, text, outcome):
    others = ["Holmsen Ola", "Liv Håland", "Jana Nováková", "Jan Müller", "Tor Aas", "Kari Mø"]
    mentions = Mentions([name], [], others)
    assert ("cleared" if mentions(text) else mentions.doubtful(text)) == outcome


@pytest.mark.parametrize("answer", "yn")
def test_a_doubtful_word_is_asked_about(local, shell, monkeypatch, answer):
    local.add_player("Per Moe")
    local.add_player("Al", reason="Moes nephew")
    assert '"Moes" may name this person too' in shell("player erase p1 --dry-run").err
    monkeypatch.setattr(terminal, "is_interactive", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{answer}\ny\n"))
    shell("player erase p1 --reason 'Moes wish'")
    reasons = [one.reason for one in local.log()[1:]]
    assert ["Moes" in reason for reason in reasons] == [answer == "n", False]


@pytest.mark.parametrize(
    ("system", "rule", "column"),
    [
        ("tbn", "importance.Quixby gala=3", "Orc,Human,Quixby-Gala"),
        ("tbn", "tier.Quixby Vandals=1", "quixby vandals,Human,"),
        ("naf", "roster.Quixby Vandals=yes", "Quixby Vandals,Human,"),
    ],
)
def test_a_name_in_a_rule_rates_as_before_and_is_not_on_the_site(
    local, shell, system, rule, column
):
    games = "date,event,player1,player2,score1,score2,roster1,roster2,importance\n"
    games += "2024-01-05,Liga,Ida Quixby,Bo,2,1,Orc,Human,\n"
    local.import_files(write("games.csv", games), system=system)
    shell(f"rules set '{rule}' --reason agreed")
    games += f"2024-01-06,Liga,Cy,Bo,2,1,{column}\n"
    local.import_files(write("games.csv", games))
    local.publish("winter")
    before = sorted(row.rating for row in local.ranking())
    assert "name of a rule" in shell("player erase p1").err
    assert sorted(row.rating for row in local.ranking()) == before
    local.export("moved.jsonl")
    (copy := Ledger("copy.db")).restore("moved.jsonl")
    write("games.csv", games + f"2024-01-07,Liga,Di,Bo,2,1,{column}\n")
    typed = dict(zip(("roster1", "roster2", "importance"), column.split(","), strict=True))
    for ledger in (local, copy):
        done = ledger.import_files("games.csv", update=True)
        assert (done.added, done.differences, done.findings) == (1, [], [])
        ledger.record("Cy", "Di", "2-1", typed)
        ledger.site("site")
        files = list(Path("site").rglob("*.*"))
        assert traces(write("addresses", str(files)), *files) == []
    local.verify()


def test_the_officer_spares_a_text_and_adds_a_nickname(local):
    local.record(
        "Jan Black", "Ola Hvit", "1-0", {"event": "Black Rook Open"}, system="tbn", new=True
    )
    local.void("g1", reason="Honza was not there")
    local.erase("Jan Black", also=["Honza"], keep=["rook open"])
    assert local.log()[1].reason == "(erased t1)"
    local.revert("d2", reason="he was")
    assert local.events()[0].name == "Black Rook Open"


@pytest.fixture
def misspelt(local):
    local.record("Ida Vexmor", "Ola Hvit", "1-0", {"date": "2024-01-05"}, system="tbn", new=True)
    local.record("Ida Vexmoor", "Ola Hvit", "1-0", {"date": "2024-02-05"}, new=True)
    local.correct("g1", {"player1": "Ida Vexmoor"}, reason="was written Vexmor")
    return local


def test_a_misspelling_that_was_corrected_is_offered(misspelt, shell):
    assert "`ratings player erase p1`" in shell("player erase p3 --dry-run").err
    erased = misspelt.erase("p3")
    assert [(one.id, one.corrected) for one in erased.spellings] == [("p1", True)]
    assert misspelt.log()[2].reason == "(erased t1)"


@pytest.mark.parametrize(("answers", "left"), [("y\nn\n", 2), ("n\ny\n", 1), ("y\ny\n", 0)])
def test_a_terminal_shows_whom_and_asks(misspelt, shell, monkeypatch, answers, left):
    monkeypatch.setattr(terminal, "is_interactive", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO(answers))
    code, _, err = shell.attempt("player erase p3")
    assert "To be erased: Ida Vexmoor (p3)" in err
    assert "was written Vexmor  reason of d3" in err
    assert code == (left == 2)
    assert (
        len(execute("ratings.db", "SELECT 1 FROM ledger_personal WHERE details LIKE '%Ida%'"))
        == left
    )


def test_what_format_1_sealed_is_withheld_wherever_it_is_shown(db, ledger, ratings):
    ledger.restore(ROOT / "tests/fixtures/format-1/ledger.jsonl")
    head, before = ledger.verify().hash, [row.rating for row in ledger.ranking(pool="nbf")]
    lines = ("show e14", "show e14 --known-at d3", "explain p38", "explain p1", "show g1")
    words = ('Ravn"', "upside down", "spring.csv")
    assert all(word in everything_shown(ratings, *lines) for word in words)
    said = ratings("player erase 'Aud Ravnefoss' --also Ravn --also upside --also spring.csv")
    assert "an export still hold" in said.err
    assert [word for word in words if word in everything_shown(ratings, *lines)] == []
    assert [row.rating for row in ledger.ranking(pool="nbf")] == before
    assert ledger.verify(head=head).head_position
    ledger.export("out.jsonl")
    copy = CommandLine("--db", "copy.db")
    copy("restore out.jsonl")
    assert [word for word in words if word in everything_shown(copy, *lines)] == []


def test_no_name_reaches_the_statistics_of_postgresql(postgres_server, folder):
    db = postgres_server.new_database()
    ledger = Ledger(db)
    ledger.restore(ROOT / "tests/fixtures/format-1/ledger.jsonl")
    query = """SELECT concat(most_common_vals, histogram_bounds) FROM pg_stats
        WHERE schemaname = 'public' AND attname <> 'originator_id'"""
    execute(db, "ALTER TABLE ledger_personal ALTER details SET STATISTICS 100")  # as released
    execute(db, "ANALYZE")
    assert "Ravnefoss" in repr(execute(db, query))
    ledger.import_files(shutil.copy(EXAMPLES / "chess/june.csv", "."), pool="5elo", reason="Wyvern")
    execute(db, "ANALYZE")
    samples = repr(execute(db, query)).lower()
    assert "decision.made" in samples
    assert [
        word for word in ("ravnefoss", "vesel", "wyvern", "blitz", "\\x") if word in samples
    ] == []


def test_the_samples_that_postgresql_once_took_leave_the_disk(postgres_server, folder, request):
    db = postgres_server.new_database()
    Ledger(db).record("Ida Quixby", "Bo", "1-0", system="tbn", new=True)
    execute(db, "ALTER TABLE view_people ALTER name SET STATISTICS 100")  # as version 1 had it
    execute(db, "ANALYZE view_people")
    execute(db, "UPDATE view_seal SET versions = 'layout 1'")
    Ledger(db).erase("p1")
    assert traces(*files(db, request)) == []


LEAGUE = """
    date,event,player1,roster1,player2,roster2,result,notes
    2024-10-01,Quixby Shield,Ida Quixby,Quixby Vandals,Zoé Bruyère,Orc,2-1,
    2024-10-02,Ligue,Maël Ajonc,Quixby Vandals,Zoé Bruyère,Orc,2-1,refereed by Quixby
"""
EVERY_KIND_OF_TEXT = """
    word "Quixby Vandals" "roster=Wood Elf"
    source add quixby-folder quixby --include "*quixby*" --map "Quixby's=event"
    source add sheet https://example.org/ida%20quixby.csv
    competition add "Quixby Trophy"
    competition enter "Quixby Trophy" "Maël Ajonc" "team=Quixby fans"
    competition bonus "Quixby Trophy" "Maël Ajonc" 1 --reason "beat Quixby"
    record p1 p2 1-0 date=2024-11-01
    record p1 p2 1-0 date=2024-11-01
    record p2 p3 1-0 date=2024-11-02 "stage=Quixby's replay"
    correct g1 result=3-1 --reason "Ida, of Wyvernclub, says so"
    category add "Quixby's pupils" p2
    access add "Ida Quixby" --role officer
    access add p1 --role player
    report add p1 p2 1-0 date=2024-11-05 --note "ring me on 7766554433"
    report contest q1 p2 --note "Ida the Zzyzx"
    report dispute g2 p2 --note "Quixby miscounted"
    site-settings "title=Quixby's league"
    publish "after Quixby"
"""


def test_erasure_reaches_every_kind_of_text(db, ledger, ratings, request):
    ledger.import_files(write("quixby/league.csv", LEAGUE).parent, system="tbn")
    for line in EVERY_KIND_OF_TEXT.strip().splitlines():
        ratings(line)
    ledger.void("g2", reason="Ida is a mountain")
    ledger.revert(ledger.log()[-1].id, reason="x")
    before = [row.rating for row in ledger.ranking()]
    assert "link of a source" in ratings("player erase p1").err
    again = ledger.import_files("quixby", update=True)
    assert (again.added, again.differences, again.findings) == (0, [], [])
    ledger.export("out.jsonl")
    ledger.site("site")
    pages = (path for path in Path("site").rglob("*") if path.is_file())
    assert traces("out.jsonl", *pages, *files(db, request)) == []
    assert "Ida is a mountain" in [one.reason for one in ledger.log()]
    assert [row.rating for row in ledger.ranking()] == before
    assert [one.name for one in ledger.access()] == [ledger.log()[12].subject]
    ledger.verify()


def test_she_stays_out_of_a_later_list_whatever_its_name_order_and_figures(local):
    head = "name,id,rating\n"
    first = "Al,fide:1,1600\nIda Quixby,fide:7766554433,1500\nBo,fide:3,1400\n"
    later = 'Cy,fide:4,1700\n"QUIXBY, Ida",fide:7766554433,1650\nAl,fide:1,1600\nDi,fide:5,1500\n'
    local.import_files(write("may.csv", head + first), system="5elo")
    local.erase("Ida Quixby")
    done = local.import_files(write("june.csv", head + later + "Bo,fide:3,1400\n"))
    assert done.new_players == ["Cy", "Di"]
    assert traces("ratings.db") == []
    local.add_player("Ida Quixby")
    local.import_files("june.csv")
    assert local.players("Ida Quixby")[0].ids == ["fide:7766554433"]


def test_her_name_in_another_players_details_is_told_of(local):
    local.add_player("Ida Quixby")
    local.add_player("Al", club="Ida Quixby's school")
    local.add_player("Bo", club="Ida's school")
    (warning,) = local.erase("p1").warnings
    assert "p2 holds this person's name" in warning
