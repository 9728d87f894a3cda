"""What a front end needs to show results as the others do: numbers, messages and sheets."""

from ledger.admin.spreadsheets import csv_text, write_spreadsheet
from ledger.text.numbers import exact, figure, fine, signed
from ledger.text.wording import counted, describe_change, result_of
from projections.core.messages import Message, Wording

__all__ = [
    "Message",
    "Wording",
    "counted",
    "csv_text",
    "describe_change",
    "exact",
    "figure",
    "fine",
    "result_of",
    "signed",
    "write_spreadsheet",
]
