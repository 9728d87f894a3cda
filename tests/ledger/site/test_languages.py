import re
from html import unescape
from pathlib import Path
from string import Formatter

import pytest

from ledger.site.terms import TERMS
from ledger.site.words import PACKAGE, english_texts
from projections.languages import LANGUAGES, catalogue, translations
from projections.systems import SYSTEMS, system_named
from projections.tbn.rosters import ROSTERS
from tests.ledger.site.club import HOSTILE_EVENT, Page

NAMES_AND_NOTATION = ("team", "entry", "roster1", "roster2", "contract")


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


def test_each_field_of_each_system_has_its_word():
    fields = set()
    for system in map(system_named, SYSTEMS):
        fields |= {name.rstrip("12") for name in system.game_fields} | system.event_fields.keys()
        fields.update(*system.row_fields.values())
    assert fields - TERMS["field"].keys() == set()


def words_in(texts):
    return set(re.findall(r"[^\W\d²]{3,}", re.sub(r"\{\w+\}", " ", " ".join(texts)).casefold()))


def leftovers(ledger, language):
    """The words of the pages that are neither the language's nor the officer's own."""
    ledger.site(language, language=language)
    pages = [Page(path) for path in Path(language).rglob("*.html")]
    own = [*catalogue(PACKAGE, language).values(), *translations(language).values()]
    own += [text for system in SYSTEMS for text in translations(language, system).values()]
    own += [roster.name for roster in ROSTERS] + [pool.name for pool in ledger.pools()]
    own += [f"{one.name} {one.club} {' '.join(one.aliases)}" for one in ledger.players()]
    own += [f"{one.reason} {one.subject}" for one in ledger.log()]
    own += [one.file for one in ledger.imports()] + [one.name for one in ledger.competitions()]
    for event in ledger.events():
        own.append(event.name or "")
        for record in ledger.show(event.id).records:
            fields = getattr(record, "fields", None) or getattr(record, "columns", {})
            own += [fields.get(name) or "" for name in NAMES_AND_NOTATION]
    shown = (unescape(re.sub(r"<[^>]*>|[0-9a-f]{64}", " ", page.source)) for page in pages)
    return words_in(shown) - words_in(own)


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_no_english_and_no_field_name_is_left(club, league, folder, language):
    assert leftovers(club.ledger, language) <= words_in(["misnamed", HOSTILE_EVENT]) | {"topage"}
    assert leftovers(league.ledger, language) <= {"fougères", "junioři", "les", "topage"}


def test_none_is_left_on_the_pages_of_real_files(corpus, local):
    for name in ("ruter/2019-09-14.pbn", "finnish/team.pbn", "usebio/butler_mitchell.xml"):
        local.import_files(corpus / "bridge" / name, system="nbf", skip_bad=True)
    local.import_files(
        corpus / "chess/crosstable/vega-blitz-2024-05.html", system="5elo", skip_bad=True
    )
    local.import_files(corpus / "bloodbowl/report-melting-bowl-2015.xml", skip_bad=True)
    assert leftovers(local, "nb") <= {"topage"}
