"""What a front end needs to show results as the others do: numbers, changes and messages."""

from ledger.text.numbers import exact, figure, fine, signed
from ledger.text.wording import counted, describe_change, result_of
from projections.core.messages import Message, Wording

__all__ = [
    "Message",
    "Wording",
    "counted",
    "describe_change",
    "exact",
    "figure",
    "fine",
    "result_of",
    "signed",
]
