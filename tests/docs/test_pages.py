"""What the manual shows is what the program does."""

import datetime
import getpass
import re
from urllib.parse import unquote, urlsplit

import pytest

from ledger.readers.source import Source
from tests.docs import transcripts
from tests.docs.manual import DOCS, PAGES, blocks, name_of, tokens


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=name_of)
def test_commands_print_what_the_page_shows(page, examples):
    faults = [
        f"{name_of(page)}:{shown.line}  $ {shown.command}\n{fault}"
        for line, text in blocks(page, "console")
        for shown in transcripts.parse(text, line)
        if (fault := transcripts.fault(shown))
    ]
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


def run_python(page):
    names = {}
    for line, text in blocks(page, "python"):
        exec(compile("\n" * (line - 1) + text, page, "exec"), names)
    return names


def test_the_python_examples_run(examples):
    assert run_python(DOCS / "python-api.md")["club"].verify().decisions == 1


def test_the_example_reader_reads():
    reader = run_python(DOCS / "formats" / "README.md")["READER"]
    source = Source("log.txt", b"LADDER\n2024-03-08 Ida Lind beat Ole Moe\nnonsense\n")
    assert reader.recognise(source)
    reading = reader.read(source)
    assert [game.player1.name for game in reading.events[0].games] == ["Ida Lind"]
    assert [problem.line for problem in reading.problems] == [3]


def anchors(page):
    """As GitHub makes them from headings."""
    found = tokens(page)
    titles = (found[n + 1].content for n, one in enumerate(found) if one.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    """(file, anchor) of each relative link and picture."""
    inline = (child for token in tokens(page) for child in token.children or ())
    for address in filter(None, (one.attrs.get("href") or one.attrs.get("src") for one in inline)):
        url = urlsplit(address)
        if not url.scheme:
            target = (page.parent / unquote(url.path)).resolve() if url.path else page
            yield target, unquote(url.fragment)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_resolve(page):
    broken = [
        f"{target}#{anchor}"
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert not broken, broken


def test_every_page_is_linked_from_another():
    linked = {target for page in PAGES for target, _ in links(page) if target != page}
    assert [name_of(page) for page in PAGES[1:] if page.resolve() not in linked] == []


@pytest.mark.parametrize(
    ("shown", "printed", "agree"),
    [
        ("a  1\nb", "a 1\n\nb\n", True),
        ("a\n…\nc", "a\nb\nb\nc", True),
        ("a … c\n…", "a b c", True),
        ("at 0123456789ab 2020-01-01 10:00:00", "at ba9876543210 2031-05-06 07:08:09", True),
        ("by eva on 2020-01-01 in /club/x.db", "by {login} on {today} in {folder}/x.db", True),
        ("on 2020-01-01", "on 2020-01-02", False),
        ("a 1", "a 2", False),
        ("a", "a\nb", False),
        ("b", "a\nb", False),
        ("a\nc", "a\nb\nc", False),
        ("…\nb\n…\na\n…", "a\nb", False),
        ("a … c", "a b d", False),
    ],
)
def test_shown_output_is_compared_strictly(shown, printed, agree, folder):
    printed = printed.format(login=getpass.getuser(), today=datetime.date.today(), folder=folder)
    assert (transcripts.first_mismatch(shown.splitlines(), printed) is None) == agree


@pytest.mark.parametrize("text", ["$ ratings list", "$ ratings formats  # exit 1"])
def test_an_exit_code_other_than_the_one_shown_is_a_fault(text, folder):
    (shown,) = transcripts.parse(text)
    assert transcripts.fault(shown).startswith("exit code")
