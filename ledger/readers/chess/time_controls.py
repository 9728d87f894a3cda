"""Telling the officer when a file's games are not all the same blitz."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal

from ledger.readers.parsing.headers import listed
from ledger.readers.records import Notice

_NUMBER = r"([0-9]{1,6}(?:\.[0-9]{1,3})?)"
_STANDARD = re.compile(rf"(?:[0-9]+/)?{_NUMBER}(?:\+{_NUMBER})?(?::.*)?")
_IN_WORDS = re.compile(rf"{_NUMBER} ?(?:m|'|′)(?:\D*{_NUMBER} ?(?:s|\"|''|″))?", re.IGNORECASE)
_SHORTEST, _LONGEST = 3 * 60, 10 * 60
"""Blitz, in seconds for 60 moves. FIDE's ends at ten minutes."""


def _clock(control: str) -> tuple[Decimal, Decimal] | None:
    """Seconds at the start, and added by each move."""
    if match := _STANDARD.fullmatch(control.replace(" ", "")):
        base = Decimal(match[1])
        return base * 60 if base < 15 else base, Decimal(match[2] or 0)  # "3+2" means minutes
    if match := _IN_WORDS.search(control[:200]):
        return Decimal(match[1]) * 60, Decimal(match[2] or 0)
    return None


def doubts(controls: Mapping[str, int]) -> Iterator[Notice]:
    """`controls` gives the first line of each time control as written."""
    clocks = {control: clock for control in controls if (clock := _clock(control))}
    spelled = {clock: control for control, clock in reversed(clocks.items())}
    distinct = sorted(spelled.values(), key=controls.__getitem__)
    others = [
        control
        for control in distinct
        if not _SHORTEST <= clocks[control][0] + 60 * clocks[control][1] <= _LONGEST
    ]
    if len(distinct) > 1:
        message = f"the time controls are mixed ({listed(distinct)}); all games are rated alike"
        yield Notice(controls[distinct[1]], message)
    if others:
        message = (
            f"not blitz: {listed(others)}; to keep such games out of the blitz list, "
            "import them into a --pool of their own"
        )
        yield Notice(controls[others[0]], message)
