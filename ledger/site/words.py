"""The pages' own words, translated by the gettext catalogues in `locale/`.

`python -m ledger.site.words` brings the catalogues up to date with `TERMS`, and with each text
that a template or module passes to `_`.
The rules' sentences are translated by their own packages.
"""

import re
from importlib.resources import files

from jinja2 import Environment, PackageLoader
from jinja2.ext import extract_from_ast

from ledger.errors import Refused
from ledger.site.terms import PACKAGE, TERMS, term
from projections.core.messages import Message
from projections.languages import LANGUAGES, catalogue

_MARKED = re.compile(r'\b_\("([^"]+)"\)')
_WORD = re.compile(r"[A-Za-z][a-z]{2,}")
_STATUS = re.compile(r"\((.+)\)")
_NAME_FIELDS = ("name", "parent", "team", "district", "event")


class Words:
    """The site's words in one language."""

    def __init__(self, language: str) -> None:
        self.language = language_code(language)
        self._catalogue = catalogue(PACKAGE, self.language)

    def gettext(self, english: str) -> str:
        return self._catalogue.get(english, english)

    def term(self, word: str, group: str) -> str:
        return term(word, group, self.language)

    def clause(self, clause: str) -> str:
        """Translate the words in the name of a clause, such as "step 6"."""
        return _WORD.sub(lambda word: self.term(word[0], "clause"), clause)

    def value(self, field: str, value: str) -> str:
        """Translate a field's value, unless it is a name."""
        if field == "result":
            return _STATUS.sub(lambda status: f"({self.term(status[1], 'value')})", value)
        return value if field in _NAME_FIELDS else self.term(value, "value")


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
    for path in sorted(files(PACKAGE).iterdir(), key=str):
        if path.name.endswith(".py"):
            texts += _MARKED.findall(path.read_text("utf-8"))
    terms = [text for group in TERMS.values() for text in group.values()]
    return list(dict.fromkeys([*texts, *terms]))


if __name__ == "__main__":
    from projections.catalogues import update

    update(PACKAGE, english_texts())
