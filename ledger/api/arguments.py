"""The kinds of argument that `Ledger` takes, and how they are read."""

import os
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import partial
from pathlib import Path
from types import MappingProxyType

from ledger.command import Command
from ledger.errors import BadRow, Refused
from ledger.readers.records import Options
from ledger.views.lookup import (
    Day,
    choose_pool,
    read_day,
)
from ledger.views.view import Pool, View
from projections.core.messages import Message

File = str | os.PathLike[str]
Input = File | tuple[str, bytes]
"""A file to read: its path, or its name with its bytes."""
Number = int | str | Decimal

NOTHING: Mapping[str, str] = MappingProxyType({})


def reading_options(
    date: Day | None,
    date_order: str | None,
    encoding: str | None,
    headers: Mapping[str, str],
    fields: Mapping[str, object],
) -> Options:
    from ledger.writes.fields import normalize_fields

    order = (date_order or "").casefold()
    if order not in ("", "dmy", "mdy", "ymd"):
        raise Refused(
            Message(
                "bad-date-order",
                '{option:date_order} is dmy, mdy or ymd, not "{text}".',
                text=date_order,
            )
        )
    given = normalize_fields(fields)
    return Options(read_day(date or given.pop("date", "")), order, encoding or "", headers, given)


def given_file(file: Input) -> Path | tuple[str, bytes]:
    return file if isinstance(file, tuple) else Path(file)


def pool_if_named(view: View, name: str | None) -> Pool | None:
    return choose_pool(view.pools, name) if name else None


def answers_in(repairs: Input | None) -> Callable[[Command], None] | None:
    """The steps of a file of repairs, as the last of another decision."""
    from ledger.writes import applying
    from ledger.writes.repair_file import read_steps

    if repairs is None:
        return None
    name, text = text_of(repairs)
    return partial(applying.answer, name, list(read_steps(name, text)))


def text_of(file: Input) -> tuple[str, str]:
    """The name and text of a file that a person has edited."""
    from ledger.readers.locating import load
    from ledger.readers.records import Unreadable
    from ledger.readers.source import Source

    name, content = file if isinstance(file, tuple) else (Path(file).name, Path(file))
    try:
        return name, Source(name, load(content)).text
    except Unreadable as error:
        problem = BadRow(name, *error.problem)
        raise Refused(Message("unreadable", "Nothing was stored."), [problem]) from None
