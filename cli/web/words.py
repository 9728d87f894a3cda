"""The application's words in one language, and the ledger's messages in the browser's terms.

The catalogues in `locale/` hold the screens' own texts, and those templates of the ledger's
messages that people commonly meet. The English one rewords a few that were written for a terminal.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from cli.web.labels import ACTIONS, FINDINGS, LABELS, REPAIRS
from ledger.formatting import LANGUAGES, Message, Wording, catalogue, term, translations

PACKAGE = "cli.web"
LANGUAGE_NAMES = {"en": "English", "cs": "Čeština", "fr": "Français", "nb": "Norsk"}

_ALSO_READ = {"no": "nb", "nn": "nb"}
_SIDE = re.compile(r"([a-z_]+)([0-9]+)")
_USERS_TEXT = {"text", "name", "value", "file", "player", "pool", "word", "event", "title"}


class Words(Wording):
    """Call it with an English text and the values of its gaps."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._catalogue: Mapping[str, str] = {
            **translations(language),
            **catalogue(PACKAGE, language),
        }

    def __call__(self, english: str, /, **values: object) -> str:
        return self._catalogue.get(english, english).format_map(values)

    def label(self, field: str) -> str:
        """Return the name of a field of a form, a record or a file."""
        if field in LABELS:
            return self(LABELS[field])
        if side := _SIDE.fullmatch(field):
            return f"{self.label(side[1])} {side[2]}"
        word = self.term(field, "field")
        return word[:1].upper() + word[1:]

    def term(self, word: str, group: str = "value") -> str:
        """Return one of the ledger's stored words as the public pages say it."""
        return term(word, group, self.language)

    def finding_kind(self, kind: str) -> str:
        return self(FINDINGS[kind]) if kind in FINDINGS else kind.replace("-", " ").capitalize()

    def repair(self, steps: Sequence[str]) -> str:
        """Return what a finding's repair does, in a few words."""
        verbs = dict.fromkeys(step.partition(" ")[0] for step in steps)
        said = [self(REPAIRS[verb]) for verb in verbs if verb in REPAIRS]
        return self("Repair: {steps}", steps=", ".join(said)) if said else self("Repair")

    def known(self, english: str) -> str:
        """Translate a text that the ledger gives in English, if a catalogue has it."""
        return self._catalogue.get(english, english)

    def message(self, text: str) -> str:
        """Return a sentence of the ledger's, translated as far as its templates are."""
        return self._translated(text).worded(self) if isinstance(text, Message) else text

    def _translated(self, message: Message) -> Message:
        values = {name: self._value(name, value) for name, value in message.values.items()}
        return Message(message.code, self.known(message.template), **values)

    def _value(self, name: str, value: object) -> object:
        if isinstance(value, Message):
            return self._translated(value)
        return self.known(value) if isinstance(value, str) and name not in _USERS_TEXT else value

    def option(self, name: str, value: str) -> str:
        named = self("“{name}”", name=self.label(name))
        return f"{named} ({value})" if value else named

    def action(self, name: str, arguments: str) -> str:
        if name in ACTIONS:
            return self("“{name}”", name=self(ACTIONS[name]))
        return self("the command “{name}”", name=f"{name.replace('_', ' ')} {arguments}".strip())


@cache
def words_in(language: str) -> Words:
    return Words(language)


def language_among(*wishes: str) -> str:
    """Return the first language that is served, from codes or Accept-Language headers."""
    for code in re.findall(r"(?:^|,)\s*([a-z]+)", ",".join(wishes).lower()):
        if (meant := _ALSO_READ.get(code, code)) in LANGUAGES:
            return meant
    return LANGUAGES[0]
