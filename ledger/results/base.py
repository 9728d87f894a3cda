"""The base of all results, and their shape as data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from decimal import Decimal
from functools import cache
from typing import Any, dataclass_transform

from ledger.errors import BadRow
from projections.core.messages import PYTHON, Message, Wording, as_message

__all__ = ["Result", "as_data", "coded"]


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class Result:
    """A frozen record. Its `columns`, which depend on the rating system, are fields in JSON."""

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # or one is worked out, at every start
        dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)

    # Written once: `dataclass` would compile these three for each class, at every start.

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__qualname__}({shown})"


@cache
def _names(kind: type) -> list[tuple[str, str]]:
    return [(one.name, one.name.removesuffix("_")) for one in fields(kind)]


_SIMPLE = {type(None), str, int, bool, Decimal, float}


def as_data(value: Any, wording: Wording = PYTHON) -> Any:
    """A result as dictionaries and lists, in the shape of its JSON.

    `warnings` are sentences, and `messages` beside them is their coded form.
    """
    if type(value) in _SIMPLE:
        return value
    if isinstance(value, Message):
        return value.worded(wording)
    kind: type = type(value)
    if is_dataclass(kind):
        found: dict[str, Any] = {}
        for name, shown in _names(kind):
            item = getattr(value, name)
            if name == "columns":
                found.update(item)
            else:
                found[shown] = item if type(item) in _SIMPLE else as_data(item, wording)
        if "warnings" in found:
            found["messages"] = [coded(as_message("warning", w), wording) for w in value.warnings]
        if isinstance(value, BadRow):
            found |= coded(as_message(value.cause, value.message), wording)
        return found
    if isinstance(value, Mapping):
        return {key: as_data(item, wording) for key, item in value.items()}
    return [as_data(item, wording) for item in value]


def coded(message: Message, wording: Wording = PYTHON) -> dict[str, Any]:
    """A message's code, values and field, in the shape of its JSON."""
    values = {
        name: as_data(value, wording)
        for name, value in message.values.items()
        if type(value) in _SIMPLE or isinstance(value, Message)
    }
    return {"code": message.code, "values": values, "field": message.field}
