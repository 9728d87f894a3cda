"""Messages in another language, from the catalogues in `ledger/locale` and those of the rules."""

from projections.core.messages import Message, Wording
from projections.languages import catalogue, plural_form, plurals, translations

PACKAGE = "ledger"


class Translated(Wording):
    """A wording in one of `LANGUAGES`. A template that has no translation stays English."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._templates = {**translations(language), **catalogue(PACKAGE, language)}
        self._plurals = plurals(PACKAGE, language)

    def template(self, message: Message) -> str:
        if forms := self._plurals.get(message.template):
            count = int(str(message.values["count"]))  # a stored finding has it as a decimal
            return forms[plural_form(PACKAGE, self.language, count)]
        return self._templates.get(message.template, message.template)
