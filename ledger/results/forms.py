"""What a front end of one's own is told, to build its forms."""

from collections.abc import Sequence

from ledger.results.base import Result

__all__ = ["Form", "FormField"]


class FormField(Result):
    name: str
    value: str
    choices: Sequence[str]  # the usual values; none where any text may do


class Form(Result):
    pool: str | None
    id: str | None = None
    event_id: str | None = None
    title: str = ""
    source: str | None = None
    players: Sequence[str] = ()
    fields: Sequence[FormField]
