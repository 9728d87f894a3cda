"""Sets of ids, kept as runs: a file's games are numbered one after another."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator


class SpanSet:
    def __init__(self, spans: Iterable[tuple[int, int]] = ()) -> None:
        joined: list[tuple[int, int]] = []
        for first, last in sorted(spans):
            if joined and first <= joined[-1][1] + 1:
                joined[-1] = (joined[-1][0], max(last, joined[-1][1]))
            else:
                joined.append((first, last))
        self.spans = tuple(joined)
        self._firsts = [first for first, _ in joined]

    @classmethod
    def of(cls, ids: Iterable[int]) -> "SpanSet":
        held = set(ids)
        if held and max(held) - min(held) < len(held):
            return cls([(min(held), max(held))])
        firsts = sorted(number for number in held if number - 1 not in held)
        lasts = sorted(number for number in held if number + 1 not in held)
        return cls(zip(firsts, lasts, strict=True))

    def meets(self, first: int, last: int) -> bool:
        index = bisect_right(self._firsts, last)
        return index > 0 and self.spans[index - 1][1] >= first

    def overlaps(self, other: "SpanSet") -> bool:
        return any(other.meets(*span) for span in self.spans)

    def __contains__(self, number: int) -> bool:
        return self.meets(number, number)

    def __iter__(self) -> Iterator[int]:
        for first, last in self.spans:
            yield from range(first, last + 1)
