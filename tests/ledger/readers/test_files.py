import datetime as dt
import gzip
import hashlib
import io
import zipfile
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
import xlsxwriter

from ledger.errors import Refused
from ledger.readers.files import read_files
from ledger.readers.locating import path_order
from ledger.readers.parsing import limits
from ledger.readers.records import Options
from ledger.readers.registry import readers
from tests.ledger.readers.reading import faults, games_of, read_all, read_one

GAMES = b"date,player1,player2,result\n2024-03-01,Eva,Ota,1-0\n"
HEADER = ["date", "player1", "player2", "result"]
PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0"


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def xlsx(sheets, stray=None):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"default_date_format": "d/m/yyyy hh:mm"}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 1, row)
            if stray:
                sheet.write(stray, "x")
    return data.getvalue()


def folder(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    return root


def test_a_folder_is_read_in_order_without_its_clutter(tmp_path):
    clutter = dict.fromkeys([".git/a.csv", "~$b.xlsx", "__MACOSX/a.csv"], GAMES)
    others = {
        "logo.png": PICTURE,
        "readme.txt": b"Columns\ndate, player1, player2, result\nThanks\n",
    }
    inner = zipped({"z.csv": GAMES, "in/a.gz": gzip.compress(GAMES), **clutter, **others})
    folder(tmp_path, {"b.csv": GAMES, "2019/may": GAMES, "old.zip": inner, **clutter, **others})
    (tmp_path / "2019" / "up").symlink_to(tmp_path)
    readings = list(read_files([tmp_path], Options()))
    assert [(r.file, r.format, len(r.notices)) for r in readings] == [
        ("2019/may", "games", 0),
        ("b.csv", "games", 0),
        ("logo.png", "", 0),
        ("old.zip/in/a.gz", "games", 0),
        ("old.zip/logo.png", "", 0),
        ("old.zip/readme.txt", "", 0),
        ("old.zip/z.csv", "games", 0),
        ("readme.txt", "", 0),
    ]
    assert not any(reading.problems for reading in readings)
    assert readings[0].sha256 == hashlib.sha256(GAMES).hexdigest()
    assert readings[0].encoding == "utf-8"


def test_files_that_share_a_name_are_cited_by_their_paths(tmp_path, monkeypatch):
    monkeypatch.chdir(folder(tmp_path, dict.fromkeys(["a/g.csv", "b/g.csv", "b/h.csv"], GAMES)))
    readings = read_files(["a/g.csv", "b/g.csv", "b/h.csv", "b/h.csv"], Options())
    assert [reading.file for reading in readings] == ["a/g.csv", "b/g.csv", "h.csv"]


@pytest.mark.parametrize("kind", [PurePosixPath, PureWindowsPath])
def test_files_come_in_one_order_on_every_system(kind):
    paths = sorted(map(kind, ["a.csv", "a/z.csv", "B.csv"]), key=path_order)
    assert [path.as_posix() for path in paths] == ["B.csv", "a/z.csv", "a.csv"]


def test_a_wildcard_that_names_no_file_is_expanded(tmp_path):
    root = folder(tmp_path / "[old]", dict.fromkeys(["b.csv", "a.csv", "~$a.csv", "c.txt"], GAMES))
    assert [r.file for r in read_files([root / "*.csv"], Options())] == ["a.csv", "b.csv"]
    (none,) = read_files([root / "*.pgn"], Options())
    assert "no such file" in none.problems[0].message


@pytest.mark.parametrize(
    ("choice", "taken"),
    [
        ({"include": ["*.CSV"]}, "2019/a.csv old.zip/2019/c.csv"),
        ({"include": ["2019\\*"], "exclude": ["old.zip"]}, "2019/a.csv"),
        ({"include": ["**/b.txt"]}, "b.txt"),
        ({"exclude": ["2019/"]}, "b.txt old.zip/d.txt"),
    ],
)
def test_files_are_chosen_by_their_path_in_a_folder_or_zip(tmp_path, choice, taken):
    inner = zipped({"2019/c.csv": GAMES, "d.txt": GAMES})
    folder(tmp_path, {"2019/a.csv": GAMES, "b.txt": GAMES, "old.zip": inner})
    assert [r.file for r in read_files([tmp_path], Options(), **choice)] == taken.split()


def test_a_file_can_be_given_as_bytes_with_options_of_its_own():
    undated = b"player1,player2,result\nEva,Ota,1-0\n"
    own = {("a.zip/b", hashlib.sha256(undated).hexdigest()): Options(date="2020-02-02")}
    files = [("a.zip", zipped({"b": undated}))]
    (reading,) = read_files(files, Options(), adjust=lambda *file: own[file])
    assert games_of(reading)[0].date == "2020-02-02"


def test_a_name_cannot_command_the_terminal():
    (reading,) = read_files([("a\x1b[2J.zip", zipped({"b\x07": GAMES}))], Options())
    assert reading.file == reading.source == "a\ufffd[2J.zip/b\ufffd"


def test_a_table_that_nearly_holds_games_is_a_problem_even_in_a_folder(tmp_path):
    table = GAMES.replace(b"player2", b"Gegner")
    (reading,) = read_files([folder(tmp_path, {"a.csv": table})], Options())
    (problem,) = reading.problems
    assert all(said in problem.message for said in ('"Gegner"', "needs player2", "`headers`"))
    assert len(games_of(read_one(table, headers={"gegner": "player2"}))) == 1


def test_a_missing_file_and_an_empty_folder_are_problems(tmp_path):
    missing, empty = read_files([tmp_path / "gone.csv", tmp_path], Options())
    assert "no such file" in missing.problems[0].message
    assert "no files" in empty.problems[0].message


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \n", "empty"),
        (PICTURE, "not text"),
        (b"Dear all\n", "not recognised"),
        (gzip.compress(GAMES)[:-9], "cannot be unpacked"),
        (zipped({"a.csv": GAMES})[:-30], "cannot be unpacked"),
        (zipped({"xl/workbook.xml": "<"}), "cannot be opened"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_was_named_must_be_readable(content, said):
    (problem,) = read_one(content).problems
    assert said in problem.message


def test_each_sheet_is_a_reading():
    games = [["Spring"], [], HEADER, [dt.datetime(2024, 3, 1, 19, 30), "Eva", 19, "2-1"]]
    games.append([dt.date(2024, 3, 2), "Eva", "Ota", dt.date(2024, 1, 2)])
    players = [["name", "id", "rating"], ["Eva", 1503014, 1.1 + 2.2]]
    data = xlsx({"Notes": [["Bring dice"]], "Games": games, "Players": players, "Blank": []})
    games, players, notes = read_all(data, "club.bin")
    assert (games.file, games.source) == ("club.bin[Games]", "club.bin")
    (game,) = games_of(games)
    assert (*game[:3], game.player2.name) == (4, "2024-03-01", "19:30:00", "19")
    assert faults(games) == [(5, "result")]
    assert "made a date of the score" in games.problems[0].message
    assert (players.players[0].person.id, players.players[0].values) == (
        "1503014",
        {"rating": "3.3"},
    )
    assert (notes.file, notes.problems, len(notes.notices)) == ("club.bin[Notes]", [], 1)


def test_xls():
    (game,) = games_of(read_one(Path(__file__).with_name("games.xls").read_bytes()))
    assert (game.date, game.player2.name, game.score1) == ("2024-03-01", "Luděk Jeřáb", "2")


def test_ods():
    def row(*texts):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        return f"<table:table-row>{''.join(map(cell.format, texts))}</table:table-row>"

    content = (
        "<office:document-content><office:body><office:spreadsheet>"
        f'<table:table table:name="S">{row(*HEADER)}{row("2024-03-01", "Eva", "Ota", "½-½")}'
        "</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    data = zipped({"mimetype": kind, "META-INF/manifest.xml": "<a/>", "content.xml": content})
    assert [game.score1 for game in games_of(read_one(data))] == ["0.5"]


@pytest.mark.parametrize(
    ("limit", "value", "content"),
    [
        ("FILE_SIZE", 20, GAMES),
        ("LINE_LENGTH", 25, GAMES),
        ("UNPACKED_SIZE", 20, gzip.compress(GAMES)),
        ("UNPACKED_SIZE", 60, zipped({"a": GAMES, "b": GAMES})),
        ("ARCHIVE_MEMBERS", 1, zipped({"a": GAMES, "b": GAMES})),
        ("ARCHIVE_NESTING", 1, zipped({"a": gzip.compress(GAMES)})),
        ("SHEET_CELLS", 4, xlsx({"a": [HEADER]})),
        ("WORKBOOK_SECONDS", 0, xlsx({"a": [HEADER]})),
        ("XML_DEPTH", 2, b"<nafReport><a><b/></a></nafReport>"),
        ("XML_ELEMENTS", 2, b"<nafReport><a/><b/></nafReport>"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_limit_refuses(monkeypatch, limit, value, content):
    assert not any(reading.problems for reading in read_all(content))
    monkeypatch.setattr(limits, limit, value)
    assert [problem.cause for problem in read_one(content).problems] == ["limit"]


def test_a_stray_cell_in_the_far_corner_does_not_end_the_program():
    (problem,) = read_one(xlsx({"a": [HEADER]}, stray="XFD1048576")).problems
    assert "stray cells" in problem.message


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    def install(module, code):
        entry = f"[ratings_ledger.readers]\nmine = {module}:READER\n"
        files = {
            f"{module}.py": "from ledger.readers.reader import *\n" + code,
            "mine-1.dist-info/METADATA": "Name: mine\nVersion: 1\n",
            "mine-1.dist-info/entry_points.txt": entry,
        }
        folder(tmp_path, {name: text.encode() for name, text in files.items()})
        monkeypatch.syspath_prepend(tmp_path)

    return install


def test_a_plug_in_adds_a_format(plug_in):
    plug_in("sound", "READER = Reader('mine', '', lambda s: s.head == 'hi', lambda s: Reading())")
    assert (read_one("hi").format, read_one(GAMES).format) == ("mine", "games")


def test_a_reader_that_fails_spoils_only_its_file(plug_in):
    plug_in("failing", "READER = Reader('mine', '', lambda s: s.head == 'hi', lambda s: 1 / 0)")
    first, second = read_all(zipped({"a": "hi", "b": GAMES}))
    assert (faults(first), faults(second)) == ([(0, "reader")], [])


@pytest.mark.parametrize(("module", "code"), [("broken", "import lost"), ("odd", "READER = 1")])
def test_a_broken_plug_in_is_named(plug_in, module, code):
    plug_in(module, code)
    with pytest.raises(Refused, match=f'"mine" .{module}:READER'):
        readers()


def test_an_uploaded_folder_is_read_as_the_folder_is(tmp_path):
    files = {"b.csv": GAMES, "logo.png": PICTURE, "2019/a.csv": GAMES, ".git/a.csv": GAMES}
    uploaded = [(f"./{name}", data) for name, data in files.items()]
    on_disk = list(read_files([folder(tmp_path, files)], Options()))
    assert list(read_files(uploaded, Options())) == on_disk


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Board,NS,Pair,Score\n1,1,4,620\n", "bridge travellers also needs ew"),
        ("Date,White,Gegner,Result\n2024-03-01,Eva,Ota,1-0\n", "games file also needs player2"),
    ],
)
def test_a_refused_table_gets_the_advice_of_the_nearest_format(text, said):
    (problem,) = read_one(text).problems
    assert said in problem.message
    assert problem.message.values["columns"] == tuple(text.split()[0].split(","))


def test_results_that_no_reader_takes_are_asked_about_even_in_a_folder(tmp_path):
    files = {
        "a.csv": b"2025-03-14,ada,boris,1\n2025-03-21,cleo,ada,.5\n",
        "b.txt": b"Ada - Boris 1-0\nCleo - Dov 0-1\nAda - Cleo 1-0\n",
        "c.json": b'{"white": "Ada", "black": "Dov", "result": "1-0"}\n' * 3,
        "d.txt": b"We meet on Fridays, 7-9 pm.\n",
    }
    readings = read_files([folder(tmp_path, files)], Options())
    assert [(len(one.doubts), one.problems) for one in readings] == [(n, []) for n in (1, 1, 0, 0)]
