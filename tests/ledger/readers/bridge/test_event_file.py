import tomllib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cli.wording import worded
from ledger.readers.bridge.event_file import READER
from ledger.readers.parsing import toml_lines
from ledger.readers.records import Options, Person, Unreadable
from ledger.readers.source import Source
from projections.masterpoints import Nbf
from tests.support import ROOT

EXAMPLES = ROOT / "examples"
CUP = """\
[[event]]
name = "Høstcup"
date = 2016-10-03
table = "D4"
entry = [
  { team = "Ravn", players = [{ name = "Åse Ravnefoss", id = 5001 }, "Gjest", "Kåre Myrullen"] },
  { team = "Ugle", entry = 7, players = ["Berit Ugleberget"] },
]

[[event.match]]
round = 1
home = "ravn"
away = "Ugle"
vp_home = 12.10
vp_away = 7.9
lineup_home = [
  "åse ravnefoss",
  { name = "Atle Reservik", halves = 1, stand_in = true },
]
"""


def read(text, **options):
    data = text if isinstance(text, bytes) else text.encode()
    return READER.read(Source("cup.toml", data, Options(**options)))


def test_entries_matches_and_line_ups_with_their_lines():
    reading = read(CUP)
    [event] = reading.events
    assert (reading.system, event.name, event.date, event.line) == (
        "nbf",
        "Høstcup",
        "2016-10-03",
        1,
    )
    assert event.details == {"table": "D4", "form": "teams", "finished": "yes"}
    aase, seat = Person("Åse Ravnefoss", "5001"), {"match": "1:Ravn-7", "entry": "Ravn"}
    result = {"round": "1", "home": "Ravn", "away": "7", "vp_home": "12.1", "vp_away": "7.9"}
    assert event.rows == [
        (
            6,
            "entry",
            (aase, Person("Kåre Myrullen")),
            {"team": "Ravn", "entry": "Ravn", "guests": "2"},
        ),
        (7, "entry", (Person("Berit Ugleberget"),), {"team": "Ugle", "entry": "7", "guests": "1"}),
        (10, "match", (), {"match": "1:Ravn-7", **result}),
        (16, "lineup", (aase,), {**seat, "halves": "2"}),
        (16, "lineup", (Person("Atle Reservik"),), {**seat, "halves": "1"}),
    ]


@pytest.mark.parametrize(
    "saved",
    [
        CUP.replace("\n", "\r\n").encode("utf-8-sig"),
        CUP.encode("utf-16"),
        CUP.encode("cp1252"),
        CUP.replace("[[event]]", "[event]").replace("vp_home", "VP-Home"),
        CUP.replace("2016-10-03", '"3.10.2016"').replace("7.9", '"7,9"'),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(saved):
    assert read(saved).events == read(CUP).events


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("table =", "tabel =", 4, "Did you mean table"),
        ('"D4"', '"Q"', 4, 'table "Q" must be one of A1'),
        ("round = 1", 'level = "district"', 11, "directly under [[event]]"),
        ("round = 1", "round = [1]", 11, "single value"),
        ("round = 1", "round = 1\nRound = 2", 12, "given twice"),
        ("[[event.match]]", "[[match]]", 10, "Write [[event.match]]"),
        ("date = 2016-10-03\n", "", 1, "pass --date"),
        ("2016-10-03", '"31.4.2016"', 3, "does not exist"),
        ('away = "Ugle"', 'away = "Ugla"', 13, "Did you mean Ugle?"),
        ('away = "Ugle"\n', "", 10, "no away team"),
        ('"åse ravnefoss"', '"Åse Ravnfoss"', 17, "Did you mean Åse Ravnefoss?"),
        ("halves = 1", "halves = 3", 18, "from 0 to 2"),
        ("entry = 7", 'entry = "RAVN"', 7, "two entries are called"),
        ('["Berit Ugleberget"]', '"Berit Ugleberget"', 7, "must be a list"),
        ('"Berit Ugleberget"', "5002", 7, "a player must be"),
        ("12.10", "1e999999", 14, "too large"),
    ],
)
def test_a_fault_cites_its_line_and_leaves_the_event_out(old, new, line, message):
    reading = read(CUP.replace(old, new))
    assert (reading.problems[0].line, reading.events) == (line, [])
    assert message in worded(reading.problems[0].message)


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ('"Høstcup"', "Høstcup", 2, '"quotes"'),
        ('"Høstcup"', "“Høstcup”", 2, "straight quotes"),
        ("round = 1", "round =\xa01", 11, "no-break space"),
        ("[[event]]", "```toml\n[[event]]", 1, "remove the lines"),
        ("7.9", "7,9", 15, "with a point"),
        ("round = 1", "round = 1\nround = 2", 12, "each key once"),
        ("true },\n]", "true },", 18, "not TOML"),
        ("7.9", "[" * 5000, 0, "too deeply"),
    ],
)
def test_broken_toml_says_where_and_how(old, new, line, message):
    with pytest.raises(Unreadable, match=message) as caught:
        read(CUP.replace(old, new))
    assert caught.value.problem.line == line


def test_a_bad_event_does_not_hide_the_good_ones():
    reading = read(CUP + CUP + CUP.replace("Høstcup", "Vårcup"))
    assert [event.name for event in reading.events] == ["Høstcup", "Vårcup"]
    assert [problem.line for problem in reading.problems] == [20]


def test_a_match_with_no_result_is_pending_and_the_event_unfinished():
    reading = read(CUP + '[[event.match]]\nhome = "Ugle"\naway = "Ravn"\n')
    [event] = reading.events
    assert (reading.pending, event.details["finished"], len(event.rows)) == (1, "no", 5)


def test_single_names_do_not_say_whether_pairs_or_individuals_played():
    text = '[[event]]\nentry = [{ place = 1, players = ["Åse Ravnefoss"] }]'
    assert "state form" in read(text, date="2016-10-03").problems[0].message
    assert read(text, date="2016-10-03", fields={"form": "pairs"}).events[0].name == "cup"


def test_an_event_with_no_name_is_called_after_its_file_and_says_so():
    source = Source("cup.toml", CUP.replace('name = "Høstcup"', "").encode())
    assert READER.read(source).events[0].name == "cup"
    assert [notice.line for notice in source.notices] == [1]


def test_only_event_files_are_recognised():
    for path in EXAMPLES.rglob("*.*"):
        is_event = path.suffix == ".toml" and path.stem not in ("rules", "pyproject")
        assert READER.recognise(Source("file", path.read_bytes())) == is_event, path


def test_lines_are_found_past_strings_that_look_like_toml():
    text = (
        'a = """\n[[b]] \\""" # ""\n"""" # ]\n'
        "c = '''\n= ' ''''\n[[b]]\n[[ b ]]\n'd.e' . f = 1979-05-27 07:32:00\n"
        '[[b."g"]]\nh = [ # "\n  [1, "]"],\n  { i.j = {} },\n]\n'
    )
    lines = toml_lines.load(text)[1]
    assert [lines[path] for path in [("c",), ("b", 1), ("b", 1, "d.e", "f")]] == [4, 7, 8]
    assert lines["b", 1, "g", 0, "h", 1, "i", "j"] == 12


def paths(value, path=()):
    items = value.items() if isinstance(value, dict) else ()
    for key, inner in enumerate(value) if isinstance(value, list) else items:
        yield (*path, key)
        yield from paths(inner, (*path, key))


PIECES = [*"[]{}=,.#'\"\n \\", '""', "[]", "{}", "-1", "nan", "true", "07:00:00", "x = 1\n", "\0"]
EDITS = st.tuples(st.integers(0, len(CUP)), st.integers(0, 12), st.sampled_from(PIECES))
VALUES = st.sampled_from(
    ['""', '" "', "[]", "{}", "[[]]", "[{}]", "[1]", "-1", "inf", "true", "07:00:00", '"\\u0000"']
)


def check_any(text):
    with suppress(tomllib.TOMLDecodeError):
        document = tomllib.loads(text)
        assert set(toml_lines.load(text)[1]) == set(paths(document))
    try:
        reading = read(text)
    except Unreadable as fault:
        problems, events = [fault.problem], []
    else:
        problems, events = reading.problems, reading.events
    assert problems or events
    assert all(0 <= problem.line <= text.count("\n") + 1 for problem in problems)
    for row in (row for event in events for row in event.rows):
        assert {
            key: Nbf.row_fields[row.kind][key](v) for key, v in row.fields.items()
        } == row.fields


@settings(max_examples=300)
@given(st.lists(EDITS, min_size=1, max_size=2))
def test_a_damaged_file_is_read_or_refused_and_never_crashes(edits):
    text = CUP
    for start, length, piece in edits:
        text = text[:start] + piece + text[start + length :]
    check_any(text)


@settings(max_examples=300)
@given(
    st.sampled_from(
        ['"Høstcup"', "2016-10-03", '"D4"', '"Ravn"', "5001", '"Gjest"', '"ravn"', "12.10", "true"]
    ),
    VALUES,
)
def test_a_value_of_any_type_is_read_or_refused(old, new):
    check_any(CUP.replace(old, new))
