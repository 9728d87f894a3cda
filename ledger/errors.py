"""What the ledger raises. Each error holds a `Message`: a whole sentence, and its coded form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from projections.core.messages import Message, as_message, fragment


@dataclass(frozen=True)
class BadRow:
    """A row that cannot be taken; at line 0, a whole file."""

    file: str
    line: int
    cause: str
    message: str

    def cited(self) -> Message:
        """The message, after the file and line."""
        return at(cite(self.file, self.line), as_message(self.cause, self.message))

    def __str__(self) -> str:
        return str(self.cited())


class LedgerError(Exception):
    """The base of every error that the ledger raises on purpose. Nothing was stored."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = as_message("error", message)

    @property
    def code(self) -> str:
        return self.message.code

    @property
    def values(self) -> Mapping[str, object]:
        return self.message.values

    @property
    def field(self) -> str | None:
        return self.message.field


class Refused(LedgerError):
    """The request or its input is wrong. `advice` is the way out, to follow the `problems`."""

    def __init__(self, message: str, problems: Sequence[BadRow] = (), advice: str = "") -> None:
        super().__init__(message)
        self.problems = tuple(problems)
        self.advice = advice


class Unavailable(LedgerError):
    """The ledger cannot be reached, read or written."""


class Damaged(LedgerError):
    """What is stored is not what was written. `position` is the first bad fact, if one is."""

    def __init__(self, message: str, position: int | None = None) -> None:
        super().__init__(message)
        self.position = position


class ViewsDamaged(Damaged):
    """Only the read models are wrong."""

    def __init__(self, what: str = "") -> None:
        super().__init__(
            Message(
                "views-damaged",
                "The tables worked out from the ledger's events {what}: {action:replay} rebuilds "
                "them, and loses nothing.",
                what=what or fragment("are lost or damaged"),
            )
        )


def cite(file: str, line: int) -> str:
    """Where a record came from. One that was typed has no file, and its decision for a line."""
    if not file:
        return f"command d{line}"
    return f"{file}:{line}" if line else file


def at(place: str, message: Message) -> Message:
    """A message after the place that it is about: a file and line, or an id."""
    return message.within("{place}  {message}", place=place)
