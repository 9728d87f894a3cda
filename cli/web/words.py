"""The application's words in one language, and the ledger's messages in the browser's terms.

The catalogues in `locale/` hold the screens' own texts. The ledger has those of its messages.
"""

import re
from collections.abc import Sequence
from functools import cache

from cli.web.labels import ACTIONS, COLUMNS, FINDINGS, LABELS, REPAIRS, TERMS
from cli.wording import TERMINAL
from ledger.formatting import LANGUAGES, Message, Translated, catalogue, term, translations

PACKAGE = "cli.web"
LANGUAGE_NAMES = {"en": "English", "cs": "Čeština", "fr": "Français", "nb": "Norsk"}

TERMINAL_OPTIONS = {
    *("db", "every", "expect", "head", "idle_months", "keep", "output", "proposal"),
    *("public_url", "replace", "role", "wait"),
}
"""The options that messages name and no form has."""

_ALSO_READ = {"no": "nb", "nn": "nb"}
_SIDE = re.compile(r"([a-z_]+)([0-9]+)")
_PLACEHOLDER = re.compile(r"(?<==)[A-Z]{4,}\b")
_SETTING = re.compile(r'(?<=")[^"]+=[^"]*|[^\s"]+=\S+')

_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_STAND_IN = re.compile(r"\(erased [pt][0-9]+\)")
_FIELD_NAMES = re.compile(r"[a-z_]+[12]?(?:, [a-z_]+[12]?)*")

_STORED_WORDS = {
    **dict.fromkeys(("counts", "kind", "own", "speed", "status"), "value"),
    **dict.fromkeys(("column", "field", "figure"), "field"),
}
"""The gaps of messages that hold one of the ledger's stored words, with its group."""
_RESULTS = ("after", "before", "game", "other", "record", "result", "value")
"""The gaps that may end in a game's status, as "1-0 (forfeit)" does."""
_STATUS = re.compile(r"(?<=\()[a-z ]+(?=\)$)")
_EVENT = re.compile(r"e[0-9]+ \((.+, [0-9-]{10})\)")
_FROM_ONE_TO_ANOTHER = re.compile(r"([ep][0-9]+) (into|from) ([ep][0-9]+)")
_PERIOD = re.compile(r"(?:up|([0-9-]{10})) to ([0-9-]{10})")
_STEPS = re.compile(r"[0-9,]+ steps?")
_SINCE = re.compile(r" from (?:the start|([0-9-]{10}))(?=;|$)")
_QUOTED = re.compile(r'"([^"]*)"')


class ScreenWords(Translated):
    """Call it with an English text and the values of its gaps."""

    def __init__(self, language: str) -> None:
        super().__init__(language)
        self._catalogue = catalogue(PACKAGE, language)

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

    def column(self, field: str) -> str:
        """Return the name of what a file's column is taken for."""
        return self(COLUMNS[field]) if field in COLUMNS else self.label(field)

    def term(self, word: str, group: str = "value") -> str:
        """Return one of the ledger's stored words, as the public pages say it if they have it."""
        english = TERMS.get(group, {}).get(word)
        return self(english) if english else term(word, group, self.language)

    def stand_ins(self, text: str) -> str:
        """Return a text with what stands for each erased name or text in this language."""
        return _STAND_IN.sub(lambda found: self.term(found[0]), text)

    def subject(self, text: str) -> str:
        """Return what a decision is about, without the English that the ledger stored with it."""
        if ids := _FROM_ONE_TO_ANOTHER.fullmatch(text):
            return ids[3] if ids[2] == "into" else f"{ids[1]}, {ids[3]}"
        if period := _PERIOD.fullmatch(text):
            return f"{period[1] or '…'} – {period[2]}"
        return "" if _STEPS.fullmatch(text) else _SINCE.sub(self._since, text)

    def _since(self, found: re.Match[str]) -> str:
        return " " + (self("from {date}", date=found[1]) if found[1] else self("from the start"))

    def finding_kind(self, kind: str) -> str:
        return self(FINDINGS[kind]) if kind in FINDINGS else self("Other findings")

    def repair(self, steps: Sequence[str]) -> str:
        """Return what a finding's repair does, in a few words."""
        verbs = dict.fromkeys(step.partition(" ")[0] for step in steps)
        said = [self(REPAIRS[verb]) for verb in verbs if verb in REPAIRS]
        return self("Repair: {steps}", steps=", ".join(said)) if said else self("Repair")

    def known(self, english: str) -> str:
        """Translate a fixed text of the ledger or its rules, such as a rule's meaning."""
        return self._catalogue.get(english) or translations(self.language).get(english, english)

    def message(self, text: str) -> str:
        """Return a message in this language and the browser's terms. Other text stays as it is."""
        return text.worded(self) if isinstance(text, Message) else text

    def template(self, message: Message) -> str:
        template = super().template(message)
        if template == message.template:  # one of the application's own, or English
            template = self._catalogue.get(template, template)
        return template.replace("pass {", "use {")  # one passes a flag, and no field of a form

    def value(self, gap: str, value: object) -> object:
        if not isinstance(value, str):
            return value
        if event := _EVENT.fullmatch(value):  # no screen shows an event's id
            return self._quoted(event[1])
        if gap == "fields" and _FIELD_NAMES.fullmatch(value):
            return ", ".join(self._quoted(self.label(name)) for name in value.split(", "))
        if self.language == LANGUAGES[0]:
            return value
        if gap in _STORED_WORDS:
            return self._stored_word(value, _STORED_WORDS[gap])
        if gap in _RESULTS:
            value = _STATUS.sub(lambda status: self.term(status[0]), value)
        if value.startswith('"'):
            return _QUOTED.sub(lambda text: self._quoted(text[1]), value)
        return value

    def _stored_word(self, word: str, group: str) -> str:
        if side := _SIDE.fullmatch(word):
            said = self._stored_word(side[1], group)
            return word if said == side[1] else f"{said} {side[2]}"
        for said in (self.term(word, group), self.term(word, "field")):
            if said not in (word, word.replace("_", " ")):
                return said
        return word

    def _quoted(self, text: str) -> str:
        return self("“{text}”", text=text)

    def option(self, name: str, value: str) -> str:
        if name in TERMINAL_OPTIONS:
            return TERMINAL.option(name, value)
        named = self._quoted(self.label(name))
        # A column's meaning is chosen from a list, so an example of its spelling is no help.
        return f"{named} ({_PLACEHOLDER.sub('…', value)})" if value and name != "headers" else named

    def action(self, name: str, arguments: str) -> str:
        """Name a screen, or for what has none, the command."""
        if name not in ACTIONS:
            return self("the command {command}", command=TERMINAL.action(name, arguments))
        named = self._quoted(self(ACTIONS[name]))
        if name != "set_rules" or not (rule := advised_rule(arguments)):
            return named
        since = " " + self("from {date}", date=rule["from_date"]) if rule["from_date"] else ""
        return f"{named} ({rule['key']}={rule['value'] or '…'}{since})"


def advised_rule(arguments: str) -> dict[str, str]:
    """Return the `key`, `value` and `from_date` that some advice would set, if it names a rule."""
    if not (setting := _SETTING.search(arguments)):
        return {}
    key, _, value = _PLACEHOLDER.sub("", setting[0]).rpartition("=")
    day = _DAY.search(arguments, setting.end())
    return {"key": key, "value": value, "from_date": day[0] if day else ""}


@cache
def words_in(language: str) -> ScreenWords:
    return ScreenWords(language)


def language_among(*wishes: str) -> str:
    """Return the first language that is served, from codes or Accept-Language headers."""
    for code in re.findall(r"(?:^|,)\s*([a-z]+)", ",".join(wishes).lower()):
        if (meant := _ALSO_READ.get(code, code)) in LANGUAGES:
            return meant
    return LANGUAGES[0]
