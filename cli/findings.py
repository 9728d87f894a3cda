"""Findings, for people to read: grouped by kind, in the ledger's order, which is worst first."""

from collections.abc import Iterable, Iterator, Sequence

from cli.wording import worded
from ledger.formatting import counted
from ledger.results import Finding

_EXAMPLES = 3
_LONGEST_REPAIR = 100
_NEXT = "`ratings check --output repairs.txt` writes the repairs, and `ratings apply` makes them."


def by_kind(findings: Iterable[Finding]) -> dict[str, list[Finding]]:
    kinds: dict[str, list[Finding]] = {}
    for one in findings:
        kinds.setdefault(one.kind, []).append(one)
    return kinds


def summary(findings: Sequence[Finding], every: bool = False, advise: bool = True) -> Iterator[str]:
    """The total, then each kind with a few examples. `every` leaves none out."""
    yield f"{counted(len(findings), 'finding')}{_set_aside(findings)}:"
    for kind, of_kind in by_kind(findings).items():
        yield f"  {kind.replace('-', ' ').capitalize()} ({len(of_kind):,}{_set_aside(of_kind)})"
        shown = of_kind if every else of_kind[:_EXAMPLES]
        yield from (f"    {line}" for one in shown for line in _lines(one, every))
        if len(shown) < len(of_kind):
            yield f"    … and {len(of_kind) - len(shown):,} more (--all shows them)"
    if advise:
        yield _NEXT


def _set_aside(findings: Sequence[Finding]) -> str:
    count = len({record for one in findings for record in one.set_aside})
    return f", {counted(count, 'record')} set aside" if count else ""


def _lines(one: Finding, every: bool) -> Iterator[str]:
    yield worded(one.text)
    if one.sources:
        yield f"  from: {', '.join(one.sources if every else one.sources[:1])}"
    if repair := "; ".join(one.repair):
        whole = every or len(repair) <= _LONGEST_REPAIR
        yield f"  repair: {repair if whole else repair[:_LONGEST_REPAIR].rpartition(' ')[0] + ' …'}"
