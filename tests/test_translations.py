"""The catalogues of the ledger's messages and of the browser application."""

import ast
import re
import subprocess
import sys
from string import Formatter

import pytest

from ledger.formatting import LANGUAGES, Message, Translated, catalogue, counted, fragment
from projections.core.messages import all_of, from_working
from projections.core.words import Who, say
from projections.languages import plurals
from tests import templates
from tests.support import ROOT
from tests.translations import english_texts, untranslated

each_language = pytest.mark.parametrize("code", LANGUAGES[1:])
each_package = pytest.mark.parametrize("package", ["ledger", "cli.web"])


def gaps(template):
    """A translation may leave out the comma of thousands, and nothing of a way out."""
    parts = Formatter().parse(template)
    return {(name, spec.removeprefix(",")) for _, name, spec, _ in parts if name}


def shape(template):
    """What must be the same in every language: the gaps, and a space to join it by."""
    return gaps(template), template.startswith(" ")


@each_package
@each_language
def test_every_text_is_translated(package, code):
    assert len(english_texts(package)) > 400
    assert untranslated(package, code) == []


@each_package
@each_language
def test_nothing_is_stale(package, code):
    english = {text for one in english_texts(package) for text in as_tuple(one)}
    assert sorted({*catalogue(package, code), *plurals(package, code)} - english) == []


def as_tuple(text):
    return text if isinstance(text, tuple) else (text,)


@each_package
@each_language
def test_a_translation_has_the_gaps_of_its_english(package, code):
    pairs = [*catalogue(package, code).items()]
    pairs += [(text, form) for text, forms in plurals(package, code).items() for form in forms]
    assert [own for text, own in pairs if shape(own) != shape(text)] == []


def english_in(node):
    """Yield the English that an expression puts into a value as plain text."""
    match node:
        case ast.Constant(str(text)) if re.search(r"[a-z]{2} | [a-z]{2}", text):
            yield text
        case ast.Call(func=ast.Attribute(value=separator, attr="join")):
            yield from english_in(separator)
        case ast.JoinedStr() | ast.BoolOp():
            yield from (text for part in node.values for text in english_in(part))
        case ast.IfExp():
            yield from (*english_in(node.body), *english_in(node.orelse))
        case ast.BinOp():
            yield from (*english_in(node.left), *english_in(node.right))


def test_no_value_of_a_message_is_plain_english():
    found = [
        (f"{path}:{call.lineno}", text)
        for path, module in templates.modules("ledger", "projections").items()
        for name, call, scopes in templates.calls(module)
        if name in {*templates.TAKE_TEMPLATES, "joined"}
        for value in call.keywords
        for source in (value.value, *templates.assigned(getattr(value.value, "id", "?"), scopes[0]))
        for text in english_in(source)
    ]
    assert found == []


def test_no_error_is_plain_text():
    places = {"Refused": 0, "Unavailable": 0, "Damaged": 0, "Unreadable": 0}
    places |= {"RuleViolation": 1, "BadCell": 1, "Notice": 1, "Doubt": 1, "Problem": 2}
    found = [
        (f"{path}:{call.lineno}", text)
        for path, module in templates.modules("ledger", "projections").items()
        for name, call, _ in templates.calls(module)
        if name in places
        for argument in call.args[places[name] :][:1]
        for text in english_in(argument)
    ]
    assert found == []


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", ["0 rows", "1 row", "3 rows", "1,200 rows"]),
        ("cs", ["0 řádků", "1 řádek", "3 řádky", "1200 řádků"]),
        ("fr", ["0 ligne", "1 ligne", "3 lignes", "1200 lignes"]),
        ("nb", ["0 rader", "1 rad", "3 rader", "1200 rader"]),
    ],
)
def test_a_number_takes_the_plural_of_its_language(code, expected):
    assert [counted(n, "row").worded(Translated(code)) for n in (0, 1, 3, 1200)] == expected


def test_fragments_are_translated_and_what_a_user_wrote_is_not():
    names = all_of(["loose games", fragment("loose games"), "{0}"])
    message = Message("x", "It has another result for {games}.", games=names)
    assert message.worded(Translated("nb")) == (
        "Den har et annet resultat for loose games og enkeltpartier og {0}."
    )


def test_a_warning_of_the_rules_is_translated_with_the_phrases_in_it():
    template = "against {opponent} ({rating}): {result}"
    text = say(template, opponent=Who(1), rating=1700, result=say("draw"))
    message = from_working("rules", text, {1: "Eva"}.get)
    assert message.worded(Translated("nb")) == "mot Eva (1700): remis"


def test_a_template_that_is_made_at_run_time_is_refused(monkeypatch):
    source = {"ledger/new.py": ast.parse('Message("late", f"{days} days late")')}
    monkeypatch.setattr(templates, "modules", lambda *_: source)
    with pytest.raises(ValueError, match=r"new\.py:1: a template must be a literal"):
        templates.message_templates("ledger")


def test_a_refusal_in_the_terminal_loads_no_catalogue(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "cli", "--db", tmp_path / "no.db", "list"]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8").stderr
    assert "There is no ledger" in said
    assert "babel.messages" not in said
