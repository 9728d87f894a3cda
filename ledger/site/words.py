"""The pages' own words, translated by the gettext catalogues in `locale/`.

`python -m ledger.site.words` brings the catalogues up to date with the templates and `TERMS`.
The rules' sentences are translated by their own packages.
"""

from collections.abc import Mapping

from jinja2 import Environment, PackageLoader
from jinja2.ext import extract_from_ast

from ledger.errors import Refused
from projections.core.messages import Message
from projections.languages import LANGUAGES, catalogue

PACKAGE = "ledger.site"

ERASED = "(erased {id})"

TERMS: Mapping[str, Mapping[str, str]] = {
    "decision": {
        "import": "Import",
        "record": "Game recorded",
        "correct": "Correction",
        "void": "Result voided",
        "revert": "Decision reverted",
        "rules": "Rule change",
        "seed": "Rating set",
        "grant": "Points granted",
        "a2": "A2 correction",
        "publish": "List published",
        "add": "Player added",
        "edit": "Player’s details changed",
        "rename": "Player renamed",
        "alias": "Spelling added",
        "merge": "Players merged",
        "unmerge": "Merge undone",
        "split": "Namesakes told apart",
        "erase": "Name erased",
    },
    "step": {
        "seed": "Rating set",
        "match": "Match",
        "tournament": "Tournament",
        "unrated": "Not rated",
        "award": "Award",
        "grant": "Points granted",
        "opening": "Opening balance",
    },
    "column": {
        "class": "Class",
        "title": "Title",
        "club_points": "Club points",
        "district_points": "District points",
        "national_points": "National points",
    },
    "field": {
        "result": "result",
        "date": "date",
        "time": "time",
        "round": "round",
        "name": "name",
        "event": "event",
        "counts": "record",
        "player1": "player 1",
        "player2": "player 2",
        "roster1": "roster 1",
        "roster2": "roster 2",
        "minutes1": "minutes 1",
        "minutes2": "minutes 2",
        "importance": "importance",
        "score": "score",
        "place": "place",
        "board": "board",
        "boards": "boards",
        "level": "level",
        "form": "form",
        "movement": "movement",
        "table": "table",
        "group": "group",
        "championship": "championship",
        "parent": "part of",
    },
    "value": {
        "void": "void",
        "loose games": "single games",
        "yes": "yes",
        "no": "no",
        "club": "club",
        "district": "district",
        "national": "national",
        "pairs": "pairs",
        "teams": "teams",
        "individual": "individual",
    },
}
"""The English for the ledger's stored words, by what they are the word for."""


class Words:
    """The site's words in one language."""

    def __init__(self, language: str) -> None:
        self._catalogue = catalogue(PACKAGE, language)

    def gettext(self, english: str) -> str:
        return self._catalogue.get(english, english)

    def term(self, word: str, group: str) -> str:
        """Return the translation of a stored word. One that `TERMS` lacks is shown as stored."""
        if word in TERMS[group]:
            return self.gettext(TERMS[group][word])
        return word if group == "value" else word.replace("_", " ")


def language_code(text: str) -> str:
    """Return the code of the language meant. Raises Refused."""
    code = text.strip().casefold()
    code = "nb" if code == "no" else code
    if code not in LANGUAGES:
        raise Refused(
            Message(
                "unknown-language",
                'The site comes in {languages} (or no), not in "{given}".',
                languages=", ".join(LANGUAGES),
                given=text,
                field="language",
            )
        )
    return code


def english_texts() -> list[str]:
    """Return every text that the catalogues should hold."""
    loader, parser = PackageLoader(PACKAGE), Environment(autoescape=True)
    sources = (loader.get_source(parser, name)[0] for name in loader.list_templates())
    texts = [str(text) for one in sources for _, _, text in extract_from_ast(parser.parse(one))]
    terms = [text for group in TERMS.values() for text in group.values()]
    return list(dict.fromkeys([*texts, ERASED, *terms]))


if __name__ == "__main__":
    from projections.catalogues import update

    update(PACKAGE, english_texts())
