import random

import pytest

from ledger.readers.parsing.decoding import mend_double_encoding
from ledger.readers.parsing.headers import find_table
from ledger.readers.records import Options, Reading, Unreadable
from ledger.readers.source import Source

NAMES = {
    "windows-1250": [
        ("Luděk Jiří Ondřej Vojtěch Kateřina Petr", "Jeřáb Sýček Borůvka Řezáč Kučera Němec Novák"),
        ("Łukasz Paweł Michał Małgorzata Anna", "Wiśniewski Wójcik Dąbrowski Zając Król Nowak"),
    ],
    "windows-1251": [("Пётр Иван Ольга Мария Сергей", "Жуков Лебедев Орлов Соколов Щукин")],
    "windows-1252": [
        ("Loïc Maëlle Hélène Inès Benoît Rémi", "Cèdre Lefèvre Bruyère Genêt Mélèze Martin"),
        ("Åse Bjørn Øivind Søren Kari", "Blåmyr Havsøy Ørnfjell Sæther Røed Hansen"),
    ],
}


def rows(text):
    return [cells for _, cells in Source("a", text.encode()).rows]


@pytest.mark.parametrize("encoding", NAMES)
def test_a_list_of_four_names_or_more_tells_the_code_page(encoding):
    chance = random.Random(1)
    for given, family in NAMES[encoding]:
        for size in (4, 5, 6, 10, 40):
            names = [
                (chance.choice(given.split()), chance.choice(family.split())) for _ in range(size)
            ]
            text = "name;rating\n" + "".join("{} {};1800\n".format(*name) for name in names)
            assert Source("a", text.encode(encoding)).text == text


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_unicode_needs_no_option_and_wins_over_one(encoding, line_end):
    data = f"name{line_end}Šárka Havsøy{line_end}".encode(encoding)
    assert Source("a", data, Options(encoding="cp1250")).text == "name\nŠárka Havsøy\n"


def test_a_guessed_code_page_shows_names_as_read_and_the_option_settles_it():
    data = "name\nSegrè\n".encode("cp1252")
    source = Source("a", data)
    assert source.text
    ((line, message),) = source.notices
    assert (line, message.field) == (0, "encoding")
    assert source.text.split()[-1] in message
    settled = Source("a", data, Options(encoding="cp1252"))
    assert (settled.text, settled.encoding) == ("name\nSegrè\n", "windows-1252")
    assert not settled.notices


def test_xml_may_declare_its_encoding():
    text = '<?xml version="1.0" encoding="ISO-8859-2"?><a>Šťastný</a>'
    assert Source("a", text.encode("iso-8859-2")).text == text


@pytest.mark.parametrize(
    ("data", "encoding", "line", "said"),
    [
        ("name\nZoé\n".encode() + "Loïc\n".encode("cp1252"), "", 3, "mixes encodings"),
        (b"name\nZo\xe9\n", "klingon", 0, "is not known"),
        (b"name\nZo\xe9\n", "hex", 0, "is not known"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "", 0, "not text"),
    ],
)
def test_what_cannot_be_decoded_has_no_head_and_says_why(data, encoding, line, said):
    source = Source("a", data, Options(encoding=encoding))
    assert (source.head, source.top) == ("", [])
    with pytest.raises(Unreadable, match=said) as raised:
        _ = source.text
    assert raised.value.problem.line == line


@pytest.mark.parametrize(
    ("text", "mended"), [("Ã©tÃ©", "été"), ("Ã\x86sa", "Æsa"), ("VÝŠKA", "VÝŠKA"), ("Åse", "Åse")]
)
def test_only_doubly_encoded_text_is_mended(text, mended):
    assert mend_double_encoding(text) == mended


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("name;rating\nSýček, Ota;40,5\n", ["Sýček, Ota", "40,5"]),
        ("List, 2024\nSpring, final\nname;rating\nA, B;1,5\nC, D;2,5\n", ["C, D", "2,5"]),
        ("name\trating\nA, B\t1\n", ["A, B", "1"]),
        ("name,note\nA,x;y\nB,x;y\n", ["B", "x;y"]),
        ('name, note\nA, "x, y"\n', ["A", "x, y"]),
        ("sep=|\nname|note\nA,B|c,d\n", ["A,B", "c,d"]),
        ("a,b,c\n'=1+1,'t Hart, \u200bx\0 \n", ["=1+1", "'t Hart", "x"]),
    ],
)
def test_cells_are_divided_and_cleaned(text, last):
    assert rows(text)[-1] == last


def test_a_row_is_cited_by_the_line_where_it_starts():
    source = Source("a", b'a,b\n"two\nlines",1\n\n"and\nagain",2\nc,3\n')
    assert [line for line, _ in source.rows] == [1, 2, 4, 5, 7]


@pytest.mark.parametrize("rest", ["c,2\n", '"c",2\n'])
def test_an_open_quote_does_not_swallow_rows(rest):
    with pytest.raises(Unreadable, match="quotation mark") as raised:
        rows('a,b\n"open,1\n' + rest)
    assert raised.value.problem.line == 2


def test_a_table_is_found_under_titles_and_yields_only_data():
    text = (
        "Club list\n\nJMÉNO,Síla,Shoe\nEva,1,40\n,,\nJméno,síla,shoe\nSum,2,Oslo\nOta\n"
        "Sýček, Jan,3,44\nCelkem,3,\n"
    )
    options = Options(headers={"sila": "Rating"}, fields={"rating": "9", "club": "X"})
    vocabulary = {"name": ["jméno"], "rating": [], "club": []}
    table = find_table(Source("a", text.encode(), options), vocabulary, lambda c: "name" in c)
    reading = Reading()
    assert list(table.records(reading)) == [
        (4, {"name": "Eva", "rating": "1", "club": "X"}),
        (7, {"name": "Sum", "rating": "2", "club": "X"}),
        (8, {"name": "Ota", "rating": "9", "club": "X"}),
    ]
    assert [problem.line for problem in reading.problems] == [9]
    assert [notice.line for notice in reading.notices] == [3, 10]
    assert '"Shoe"' in reading.notices[0].message


def test_a_scoring_program_that_keeps_to_pbns_encoding_is_believed():
    text = '% PBN 2.1\n% <META name=Generator content="Ruter 7">\n[Site "Åbo"]\n'
    source = Source("a.pbn", text.encode("windows-1252"))
    assert (source.text, source.notices) == (text, [])
