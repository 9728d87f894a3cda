"""Tell the speed of play from a time control."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import NamedTuple

from ledger.readers.parsing.cells import listed
from ledger.readers.records import Notice
from projections.core.messages import Message

_NUMBER = r"([0-9]{1,6}(?:\.[0-9]{1,3})?)"
_IN_SECONDS = re.compile(rf"(?:[0-9]+/)?{_NUMBER}(?:\+{_NUMBER})?(?::.*)?")
_IN_WORDS = re.compile(
    rf"{_NUMBER} ?(?:(h)|m(?!o)|'|′)(?:\D*{_NUMBER} ?(?:s|\"|''|″))?", re.IGNORECASE
)
_SHORTHAND = re.compile(
    rf"(?:\bG/?{_NUMBER}|(?<![0-9/]){_NUMBER}(?= ?\+))(?:[;, ]*\+ ?{_NUMBER})?", re.IGNORECASE
)
_HOURS_AND_MINUTES = re.compile(r"([12]):([0-5][0-9])(?![0-9])")
_SPEED_WORD = re.compile(r"\b(blitz|rapid|standard|classical)\b", re.IGNORECASE)
# Seconds for 60 moves. FIDE's Laws end blitz at ten minutes, and rapid short of sixty.
_SHORTEST_BLITZ, _LONGEST_BLITZ, _SHORTEST_CLASSICAL = 3 * 60, 10 * 60, 60 * 60
_MOST_MINUTES = 150
_LONGEST = 200


class Clock(NamedTuple):
    start: Decimal  # seconds
    increment: Decimal

    def seconds(self) -> Decimal:
        """Return the time for 60 moves."""
        return self.start + 60 * self.increment

    def speed(self) -> str:
        if self.seconds() <= _LONGEST_BLITZ:
            return "blitz"
        return "rapid" if self.seconds() < _SHORTEST_CLASSICAL else "classical"


def read_clock(control: str) -> Clock | None:
    """Read a time control in seconds, as PGN and TRF define it, or else in words."""
    if match := _IN_SECONDS.fullmatch(control[:_LONGEST].replace(" ", "")):
        start, increment = Decimal(match[1]), Decimal(match[2] or 0)
        in_minutes = start < 15 or (increment >= 10 and start <= _MOST_MINUTES)  # 3+2, 90+30
        return Clock(start * 60 if in_minutes else start, increment)
    return _clock_in_words(control)


def speed_in_words(text: str) -> str:
    """Return the speed of a time control as an arbiter types it; "" if it does not tell."""
    if word := _SPEED_WORD.search(text):
        return word[1].lower().replace("standard", "classical")
    clock = _clock_in_words(text)
    return clock.speed() if clock else ""


def _clock_in_words(text: str) -> Clock | None:
    if match := _HOURS_AND_MINUTES.match(text):
        return Clock(Decimal(match[1]) * 3600 + Decimal(match[2]) * 60, Decimal(0))
    if match := _IN_WORDS.search(text[:_LONGEST]):
        return Clock(Decimal(match[1]) * (3600 if match[2] else 60), Decimal(match[3] or 0))
    if match := _SHORTHAND.search(text[:_LONGEST]):
        start = Decimal(match[1] or match[2])
        return Clock(start * 60 if start <= _MOST_MINUTES else start, Decimal(match[3] or 0))
    return None


def not_blitz(controls: list[str], line: int) -> Notice:
    message = Message(
        "not-blitz",
        "not blitz: {controls}; to keep such games out of a blitz list, "
        "import them into a {option:pool} of their own",
        controls=listed(controls),
    )
    return Notice(line, message)


def notices_on(controls: Mapping[str, int]) -> Iterator[Notice]:
    """Say when games are not all the same blitz. `controls` has the first line of each."""
    clocks = {control: clock for control in controls if (clock := read_clock(control))}
    spelled = {clock: control for control, clock in reversed(clocks.items())}
    distinct = sorted(spelled.values(), key=controls.__getitem__)
    others = [c for c in distinct if not _SHORTEST_BLITZ <= clocks[c].seconds() <= _LONGEST_BLITZ]
    if len(distinct) > 1:
        message = Message(
            "mixed-time-controls",
            "the time controls are mixed ({controls}); all games are rated alike",
            controls=listed(distinct),
        )
        yield Notice(controls[distinct[1]], message)
    if others:
        yield not_blitz(others, controls[others[0]])
