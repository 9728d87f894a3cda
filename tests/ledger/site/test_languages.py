from pathlib import Path
from string import Formatter

import pytest

from ledger.site.words import PACKAGE, TERMS, english_texts
from projections.languages import LANGUAGES, catalogue, translations
from tests.ledger.site.club import Page


def gaps(text):
    return {gap for _, gap, _, _ in Formatter().parse(text) if gap}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_each_language_has_every_text_with_its_gaps_and_no_other(language):
    translated = {english: gaps(text) for english, text in catalogue(PACKAGE, language).items()}
    assert translated == {english: gaps(english) for english in english_texts()}
    assert {"Step by step", "Players merged"} < translated.keys()


def test_each_decision_has_its_word(club):
    assert {one.type for one in club.ledger.log()} <= TERMS["decision"].keys()


@pytest.mark.parametrize(
    ("asked", "code", "heading"),
    [
        ("cs", "cs", "Krok za krokem"),
        ("FR", "fr", "Étape par étape"),
        ("no", "nb", "Trinn for trinn"),
    ],
)
def test_pages_and_working_are_in_the_language(club, folder, asked, code, heading):
    assert club.ratings.json(f"site pages --language {asked}")["language"] == code
    page, rules = Page(Path("pages/players/p1.html")), Page(Path("pages/pools/1-rules.html"))
    assert ("html", {"lang": code}) in page.elements
    assert heading in page.text
    assert translations(code)["seeded at {rating}"].format(rating=1840) in page.source
    assert [
        word for word in ("against", "rounded", "erased", "Rating set") if word in page.text
    ] == []
    meaning = club.ledger.rules(pool="5elo")[0].meaning
    assert translations(code)[meaning] in rules.text


def test_an_unknown_language_is_refused(club, folder):
    assert "en, cs, fr, nb" in club.ratings.refused("site pages --language de")
    assert not Path("pages").exists()
