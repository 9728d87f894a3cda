import re
from importlib.resources import files
from pathlib import Path
from string import Formatter

import pytest

from ledger.site.words import words_in
from projections.core.book import Account
from projections.languages import LANGUAGES, translations
from projections.systems import SYSTEMS, system_named
from tests.ledger.site.club import Page

ENGLISH = words_in("en")


def gaps(words):
    """The shape of a language's file: its keys, each with the gaps of its text."""
    if isinstance(words, dict):
        return {key: gaps(value) for key, value in words.items()}
    assert words.strip()
    return {gap for _, gap, _, _ in Formatter().parse(words) if gap}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_each_language_has_every_word_with_its_gaps(language):
    assert gaps(words_in(language)) == gaps(ENGLISH)


def test_the_templates_use_every_word_and_no_other():
    source = "".join(
        path.read_text("utf-8") for path in (files("ledger.site") / "templates").iterdir()
    )
    used = {*re.findall(r"\bw\.(\w+)", source), *re.findall(r'term\("(\w+)"\)', source)}
    by_name = {"site", "erased", *(w + s for w in ("won", "drawn", "lost") for s in ("", "_short"))}
    assert used | by_name == ENGLISH.keys()


def test_each_system_column_and_decision_has_its_word(club):
    systems = [system_named(name) for name in SYSTEMS]
    assert ENGLISH["system"].keys() == set(SYSTEMS)
    assert ENGLISH["column"].keys() == {key for one in systems for key in one.columns(Account())}
    types = {one.type for one in club.ledger.log()} | {kind for s in systems for kind in s.orders}
    assert types <= ENGLISH["decision"].keys()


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
