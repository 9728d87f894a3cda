import re
import subprocess
import sys
from collections import Counter
from functools import cache
from string import Formatter

import pytest

from ledger.queries.rule_sets import _parameter
from ledger.views.view import Pool
from projections import catalogues
from projections.core.words import Who, render, say
from projections.languages import LANGUAGES, catalogue, translations
from projections.systems import system_named
from tests.support import ROOT

english = cache(catalogues.english_texts)
FOLDERS = sorted(path.parent.name for path in ROOT.glob("projections/*/__init__.py"))
PACKAGES = list(filter(english, (f"projections.{name}" for name in FOLDERS)))
each_language = pytest.mark.parametrize("code", LANGUAGES[1:])
each_package = pytest.mark.parametrize("package", PACKAGES)


def gaps(template):
    return Counter(part[1:] for part in Formatter().parse(template) if part[1] is not None)


@each_package
@each_language
def test_nothing_is_missing(package, code):
    assert sorted(english(package) - catalogue(package, code).keys()) == []


@each_package
@each_language
def test_nothing_is_stale(package, code):
    assert sorted(catalogue(package, code).keys() - english(package)) == []


@each_package
@each_language
def test_nothing_is_translated_twice(package, code):
    text = (ROOT / package.replace(".", "/") / "locale" / f"{code}.po").read_text("utf-8")
    assert text.count("\nmsgid ") == 1 + len(english(package))


@each_package
@each_language
def test_a_translation_has_the_gaps_of_its_english(package, code):
    assert [own for text, own in catalogue(package, code).items() if gaps(own) != gaps(text)] == []


@each_package
@each_language
def test_what_an_officer_must_type_is_not_translated(package, code):
    def typed(text):
        return set(re.findall(r"\b[a-z_]+=(?:[a-z]+\b)?", text))

    entries = catalogue(package, code).items()
    assert [own for text, own in entries if typed(own) != typed(text)] == []


@pytest.mark.parametrize(
    ("name", "key"),
    [("tbn", "edition"), ("tbn", "tier.Orc"), ("tbn", "tier.Moles"), ("nbf", "B.row.12")],
)
def test_a_parameter_that_is_made_on_demand_is_translated(name, key):
    edition = list(system_named(name).editions)[-1]
    assert _parameter(Pool(name, name, edition), key, "").meaning in translations("cs", name)


@pytest.fixture
def package(tmp_path, monkeypatch):
    """The folder of an importable package, `club_rules`."""
    (tmp_path / "club_rules").mkdir()
    (tmp_path / "club_rules" / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path / "club_rules"
    sys.modules.pop("club_rules", None)


def test_an_update_adds_new_texts_drops_old_ones_and_keeps_translations(package):
    catalogues.update("club_rules", ["won", "lost"])
    czech = package / "locale" / "cs.po"
    text = czech.read_text("utf-8")
    for word, own in [("won", "výhra"), ("lost", "prohra")]:
        text = text.replace(f'"{word}"\nmsgstr ""', f'"{word}"\nmsgstr "{own}"')
    czech.write_text(text, "utf-8")
    (package / "working.py").write_text('say("won"), say("drew {games}", games=2)')
    catalogues.update("club_rules", catalogues.english_texts("club_rules"))
    assert catalogue("club_rules", "cs") == {"won": "výhra"}
    assert 'msgid "drew {games}"' in czech.read_text("utf-8")


def test_a_template_that_is_no_literal_is_refused(package):
    (package / "working.py").write_text('say(f"won {games}")')
    with pytest.raises(ValueError, match=r"working\.py:1: the template must be a literal"):
        catalogues.english_texts("club_rules")


def test_english_does_not_load_babel():
    program = (
        "import sys; from projections.languages import translations; translations('en');"
        "sys.exit('babel' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0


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


def test_a_meaning_keeps_the_name_of_its_title():
    assert translations("nb")["National points for Stormester"] == "Forbundspoeng for Stormester"


def test_an_unknown_language_names_the_known_ones():
    with pytest.raises(ValueError, match="en, cs, fr, nb"):
        translations("de")
