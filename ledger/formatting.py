"""What a front end needs to show results as the others do: numbers, messages and sheets."""

from ledger.admin.spreadsheets import csv_text, write_spreadsheet
from ledger.site.terms import term
from ledger.text.numbers import exact, figure, fine, signed
from ledger.text.translating import Translated
from ledger.text.wording import counted, describe_change, result_of
from projections.core.messages import Message, Wording, fragment
from projections.languages import LANGUAGES, catalogue, translations

__all__ = [
    "LANGUAGES",
    "Message",
    "Translated",
    "Wording",
    "catalogue",
    "counted",
    "csv_text",
    "describe_change",
    "exact",
    "figure",
    "fine",
    "fragment",
    "result_of",
    "signed",
    "term",
    "translations",
    "write_spreadsheet",
]
