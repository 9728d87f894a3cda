"""What the ledger raises. Each message is a whole sentence for the officer."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class BadRow:
    """A row that cannot be taken; at line 0, a whole file."""

    file: str
    line: int
    cause: str
    message: str

    def __str__(self) -> str:
        return f"{cite(self.file, self.line)}  {self.message}"


class LedgerError(Exception):
    """The base of every error that the ledger raises on purpose. Nothing was stored."""


class Refused(LedgerError):
    """The request or its input is wrong. `advice` is the way out, to follow the `problems`."""

    def __init__(self, message: str, problems: Sequence[BadRow] = (), advice: str = "") -> None:
        super().__init__(message)
        self.problems = tuple(problems)
        self.advice = advice


class Unavailable(LedgerError):
    """The ledger cannot be reached, read or written."""


class Damaged(LedgerError):
    """What is stored is not what was written. `position` is the first bad event, if one is."""

    def __init__(self, message: str, position: int | None = None) -> None:
        super().__init__(message)
        self.position = position


class ViewsDamaged(Damaged):
    """Only the read models are wrong."""

    def __init__(self, what: str = "are lost or damaged") -> None:
        super().__init__(
            f"The tables worked out from the ledger's events {what}: `ratings replay` rebuilds "
            "them, and loses nothing."
        )


def cite(file: str, line: int) -> str:
    """Where a record came from. One that was typed has no file, and its decision for a line."""
    if not file:
        return f"command d{line}"
    return f"{file}:{line}" if line else file
