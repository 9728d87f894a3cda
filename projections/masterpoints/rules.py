"""The rules of one date, read from their text as they are needed."""

from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import cached_property, wraps
from typing import Any, TypeVar, TypeVarTuple

from projections import matchpoints

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Rules:
    """Each parameter by its key, and all that has been worked out from them."""

    def __init__(self, values: Mapping[str, str]) -> None:
        self.values = values
        self.worked_out: dict[Hashable, Any] = {}
        self._numbers: dict[str, tuple[Fraction, ...]] = {}

    @cached_property
    def scoring(self) -> matchpoints.Rules:
        return matchpoints.read_rules(self.values)

    def numbers(self, key: str) -> tuple[Fraction, ...]:
        if key not in self._numbers:
            self._numbers[key] = tuple(map(Fraction, self.values[key].split()))
        return self._numbers[key]

    def number(self, key: str) -> Fraction:
        return self.numbers(key)[0]

    def whole(self, key: str) -> int:
        return int(self.values[key])

    def switch(self, key: str) -> bool:
        return self.values[key] == "true"


def cached_per_rules(work: Callable[[Rules, *Arguments], T]) -> Callable[[Rules, *Arguments], T]:
    """Work a thing out once for a set of rules: a club's evenings use the same few rows."""

    @wraps(work)
    def recall(rules: Rules, /, *arguments: *Arguments) -> T:
        key = (work, arguments)
        try:
            found: T = rules.worked_out[key]
        except KeyError:
            found = rules.worked_out[key] = work(rules, *arguments)
        return found

    return recall
