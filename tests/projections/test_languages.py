import ast
import re
import tomllib
from collections import Counter
from functools import cache
from string import Formatter

import pytest

from ledger.queries.rule_sets import _parameter
from ledger.views.view import Pool
from projections.core.words import Who, render, say
from projections.languages import LANGUAGES, translations
from projections.systems import SYSTEMS, system_named
from tests.support import ROOT

each_language = pytest.mark.parametrize("code", [code for code in LANGUAGES if code != "en"])


@cache
def first_arguments():
    """What each call of `say` starts with, by its place in the source."""
    return {
        f"{path.relative_to(ROOT)}:{node.lineno}:{node.col_offset}": node.args[0]
        for path in sorted((ROOT / "projections").rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == "say"
    }


def english():
    texts = {node.value for node in first_arguments().values()}
    for name in SYSTEMS:
        for parameters in system_named(name).editions.values():
            texts.update(parameter.meaning for parameter in parameters)
    # These parameters are made when they are asked for, so that no edition lists them.
    for name, key in [
        ("tbn", "edition"),
        ("tbn", "tier.Orc"),
        ("tbn", "tier.Moles"),
        ("nbf", "B.row.12"),
    ]:
        edition = list(system_named(name).editions)[-1]
        texts.add(_parameter(Pool(name, name, edition), key, "").meaning)
    return texts


def entries(code):
    text = (ROOT / "projections" / "languages" / f"{code}.toml").read_text("utf-8")
    return [entry for section in tomllib.loads(text).values() for entry in section.items()]


def gaps(template):
    return Counter(part[1:] for part in Formatter().parse(template) if part[1] is not None)


def test_every_template_is_a_literal():
    assert [
        at for at, node in first_arguments().items() if not isinstance(node, ast.Constant)
    ] == []


@each_language
def test_nothing_is_missing(code):
    assert sorted(english() - translations(code).keys()) == []


@each_language
def test_nothing_is_stale(code):
    assert sorted(translations(code).keys() - english()) == []


@each_language
def test_nothing_is_translated_twice(code):
    assert [text for text, n in Counter(text for text, _ in entries(code)).items() if n > 1] == []


@each_language
def test_a_translation_has_the_gaps_of_its_english(code):
    assert [own for text, own in entries(code) if gaps(own) != gaps(text) or not own] == []


@each_language
def test_what_an_officer_must_type_is_not_translated(code):
    def typed(text):
        return set(re.findall(r"\b[a-z_]+=(?:[a-z]+\b)?", text))

    assert [own for text, own in entries(code) if typed(own) != typed(text)] == []


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", "against Eva (1700): draw"),
        ("cs", "soupeř Eva (1700): remíza"),
        ("fr", "contre Eva (1700)\N{NO-BREAK SPACE}: nulle"),
        ("nb", "mot Eva (1700): remis"),
    ],
)
def test_a_sentence_is_translated_with_the_sentences_in_it(code, expected):
    template = "against {opponent} ({rating}): {result}"
    text = say(template, opponent=Who(1), rating=1700, result=say("draw"))
    assert render(text, {1: "Eva"}.get, translations(code)) == expected


def test_a_pattern_is_filled_with_each_name():
    assert translations("nb")["National points for Stormester"] == "Forbundspoeng for Stormester"


def test_an_unknown_language_names_the_known_ones():
    with pytest.raises(ValueError, match="en, cs, fr, nb"):
        translations("de")
