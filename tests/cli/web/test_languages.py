"""The application in Czech, French and Norwegian, and the ledger's messages in its terms."""

import ast
import re
from functools import cache
from html.parser import HTMLParser

import pytest

from cli.web import labels
from cli.web.words import TERMINAL_OPTIONS, words_in
from ledger.formatting import LANGUAGES, Message, catalogue, translations
from ledger.site.terms import TERMS
from projections.tbn.rosters import ROSTERS
from tests.cli.web.support import HOSTILE, NOTE
from tests.cli.web.test_routes import addresses
from tests.support import EXAMPLES
from tests.templates import calls, message_templates, modules

MESSY = b"""dato,turnaj,kolo,hvit,svart,ergebnis,arbitre
2024-05-03,May blitz,1,Ota Lysek,Bye,1-0,x
2024-05-03,May blitz,1,Ota Lisek,Iva Sova,1-0 (forfeit),x
2024-05-03,May blitz,2,Iva Sova,Ota Lysek,0-1,x
2024-05-03,May blitz,2,Iva Sova,Petr Lomnik 1650,0-1,x
2014-05-03,May blitz,3,Iva Sova,Petr Lomnik,1-0,x
2024-05-03,May rapid,1,Iva Sova,Petr Lomnik,1-0,x
"""
BAD = b"dato,hvit,svart,ergebnis\n31.4.2024,Ota,Iva,1-0\n1.4.2024,Ota,Iva,1-1\n2.4.2024,Ota,,?\n"
FORMS = [
    ("/officer/import", {}, [("may.csv", MESSY)]),
    ("/officer/import", {}, [("may.csv", MESSY.replace(b"1-0", b"1/2"))]),
    ("/officer/import", {}, [("bad.csv", BAD), ("odd.csv", b"dato,hvit,foo\n2024-01-01,Ota,1\n")]),
    ("/officer/import", {}, [(p.name, p.read_bytes()) for p in EXAMPLES.glob("formats/*.pgn")]),
    ("/officer/a2?pool=5elo", {"date": "2024-06-30"}, []),
    ("/officer/rule?pool=5elo&key=k_match", {"value": "x"}, []),
    ("/officer/players/p1/merge", {"keep": "Petr Malý"}, []),
    ("/officer/players/p1/seed", {"rating": "x"}, []),
    ("/officer/players/p1/erase", {}, []),
    ("/officer/publish?pool=5elo", {"name": "Spring"}, []),
    ("/officer/records/g1", {"result": "3-1"}, []),
    ("/officer/records/g1/void", {}, []),
    ("/officer/decisions/d1/revert", {}, []),
]
"""Forms whose answers hold the ledger's errors, warnings, findings and working."""

NAMES = [
    *(HOSTILE, NOTE, "Winter league", "Spring championship", "Friday", "May", "None such", "NBF"),
    *(roster.name for roster in ROSTERS),
]
"""What the club's people have typed, which stays as it is."""

_VERBATIM = re.compile(r"[„«].*?[“»]|`.*?`|\(\S+ = .*\)")
"""A quotation from a file, a command, or a rule's key and value."""


def words_of(*texts):
    return set(re.findall(r"(?<![\w./=-])[^\W\d_]{3,}(?![\w=]|\.\w)", " ".join(texts).casefold()))


@cache
def only_english(code):
    """The words of the English texts that are in no translation of this language."""
    own = [catalogue(package, code) for package in ("cli.web", "ledger", "ledger.site")]
    entries = [pair for one in (*own, translations(code)) for pair in one.items()]
    english, translated = (
        words_of(*(re.sub(r"\{.*?\}+", " ", text) for text in texts))
        for texts in zip(*entries, strict=True)
    )
    return english - translated


def english_in(text, code):
    for name in sorted(NAMES, key=len, reverse=True):
        text = text.replace(name, " ")
    return words_of(_VERBATIM.sub(" ", text)) & only_english(code)


class Shown(HTMLParser):
    """What a person reads or hears on a page, but for files' rows and the steps of repairs."""

    def __init__(self, html):
        super().__init__()
        self.texts, self._skipped = [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        if tag in ("code", "pre", "textarea", "script", "style"):
            self._skipped = self._skipped or tag
        said = ("aria-label", "title", "placeholder", "alt", "data-failed")
        self.texts += [value for name, value in attributes if name in said and value]

    def handle_endtag(self, tag):
        if tag == self._skipped:
            self._skipped = None

    def handle_data(self, text):
        if not self._skipped:
            self.texts.append(text)


def screens(club):
    """Yield every screen, and the answers to some forms."""
    for method, url, allowed in addresses(club):
        if method == "GET" and not re.match(r"/api/|.*\.(xlsx|zip|db|css|js)\?", url):
            yield (club.officer if "officer" in allowed else club.player).open(url)
    yield club.nobody.open("/officer")
    yield club.player.open("/officer")
    yield club.officer.open("/officer/records/g99999")
    for url, typed, files in FORMS:
        yield club.officer.open(url).submit(typed, files=files)
    club.ledger.import_files(("may.csv", MESSY))
    club.ledger.merge("Ota Lisek", "Ota Lysek", reason="x")
    club.ledger.set_rules({"k_match": "12"}, pool="5elo", reason="x")
    yield club.officer.open("/officer/findings")
    yield club.officer.open("/officer/decisions")


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_no_screen_has_english_left(club, code):
    for browser in (club.officer, club.player, club.nobody):
        browser.client.headers["Accept-Language"] = code
    pages = [page for page in screens(club) if "html" in page.response.headers["content-type"]]
    assert len(pages) > 70
    assert {"the", "stored", "nothing"} < only_english(code)
    left = {
        (page.path, text.strip(), *sorted(found))
        for page in pages
        for text in Shown(page.html).texts
        if (found := english_in(text, code))
    }
    assert not left, "\n".join(map(str, sorted(left)))


def named(kind):
    texts = [one for one in message_templates("ledger", "projections") if isinstance(one, str)]
    return set(re.findall(rf"\{{{kind}:(\w+)", " ".join(texts)))


def test_each_option_of_a_message_is_a_field_or_is_left_to_the_terminal():
    assert named("option") - {*labels.LABELS, *TERMS["field"]} == TERMINAL_OPTIONS


def test_each_action_of_a_message_is_a_screen_or_is_left_to_the_terminal():
    assert named("action") - labels.ACTIONS.keys() == {
        *("add_to_category", "health", "load_rules", "replay", "save_rules", "season", "site"),
        *("games", "show", "verify"),
    }


def test_each_field_of_each_form_has_a_label(local):
    fields = set()
    for system in local.systems():
        local.add_pool(system.name, system=system.name)
        for kind in ("seed", "competition", "entry", "word", "columns"):
            fields |= {one.name for one in local.form(kind, pool=system.name).fields}
    labelled = {*labels.LABELS, *labels.TERMS["field"], *TERMS["field"]}
    assert {"roster1", "best"} < fields
    assert {name for name in fields if name.rstrip("123456") not in labelled} == set()


def first_arguments(*names):
    return {
        call.args[0].value
        for module in modules("ledger").values()
        for name, call, _ in calls(module)
        if name in names and call.args and isinstance(call.args[0], ast.Constant)
    }


def test_each_kind_of_finding_and_of_decision_has_its_words():
    findings, decisions = first_arguments("finding", "Question", "Doubt"), first_arguments("Staged")
    assert {"double", "whose-score"} < findings <= labels.FINDINGS.keys()
    assert {"merge", "source"} < decisions <= {*TERMS["decision"], *labels.TERMS["decision"]}


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("pass {option:skip_bad}", "use “Skip bad rows”"),
        ("{option:fields event=NAME}", "“Values that the files lack” (event=…)"),
        ("{option:headers Their header=ours}", "“Columns”"),
        ("{option:db}", "--db"),
        ("{action:revert d5}", "“Revert”"),
        ("{action:set_rules k=15 {option:reason …}}", "“Change a rule” (k=15)"),
        ("{action:replay}", "the command `ratings replay`"),
    ],
)
def test_a_way_out_is_a_field_or_a_screen(template, expected):
    assert words_in("en").message(Message("x", template)) == expected


@pytest.mark.parametrize(
    ("subject", "shown"),
    [
        ("p3 into p2", "p2"),
        ("p9 from p3", "p9, p3"),
        ("3 steps", ""),
        ("2024-10-01 to 2024-12-31", "2024-10-01 – 2024-12-31"),
        ("up to 2024-12-31", "… – 2024-12-31"),
        ("k=9 from the start; k=8 from 2024-01-01", "k=9 od začátku; k=8 od 2024-01-01"),
        ("notes from the start.csv", "notes from the start.csv"),
    ],
)
def test_the_subject_of_a_decision_loses_its_english(subject, shown):
    assert words_in("cs").subject(subject) == shown


def test_a_text_of_the_rules_is_not_taken_for_one_of_the_screens():
    assert words_in("fr")("Rating") != translations("fr")["Rating"]
    assert words_in("fr").message(Message("x", "Rating")) == translations("fr")["Rating"]


def test_stored_words_are_translated_and_names_are_not():
    template = "{event} is {speed} by its title, and {pool} rates {own}."
    values = {"event": "e2 (Cup 1, 2024-04-02)", "speed": "rapid", "pool": "blitz", "own": "blitz"}
    assert words_in("nb").message(Message("x", template, **values)) == (
        "«Cup 1, 2024-04-02» er hurtig etter tittelen, og blitz rater lyn."
    )
