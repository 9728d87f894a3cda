"""The L rule: who plays a set of boards in each round of a Mitchell."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import gcd

from projections.core.history import Event, Row
from projections.matchpoints.fields import EW, NS, by_number
from projections.matchpoints.seating import rows_of, seating


def l_rule(start: int, round_: int, tables: int, rounds: int) -> tuple[int, int]:
    """North-South and East-West for a board that began at table `start`.

    Each pair bears the number of its first table. One left, two up: after i against j comes
    i − 1 against j − 2, and j − 3 when East-West skip, half-way, with an even number of tables.
    """
    left, up = _steps(round_, tables, skip_after=(rounds + 1) // 2)
    return (start - 1 - left) % tables + 1, (start - 1 - up) % tables + 1


def _steps(round_: int, tables: int, skip_after: int) -> tuple[int, int]:
    return round_ - 1, 2 * (round_ - 1) + (tables % 2 == 0 and round_ > skip_after)


def off_movement(event: Event) -> list[Row]:
    """The results whose pair numbers do not fit the others on their traveller."""
    results = [
        row for row in rows_of(event, "result") if {"board", "ns", "ew"} <= row.fields.keys()
    ]
    directions = seating(event).directions
    seated = []
    for row in results:
        ns, ew = row.fields["ns"], row.fields["ew"]
        switched = directions[ns] == EW and directions[ew] == NS
        seated.append((ew, ns) if switched else (ns, ew))
    ns_table = _tables(ns for ns, _ in seated)
    ew_table = _tables(ew for _, ew in seated)
    tables = 1 + max((*ns_table.values(), *ew_table.values()), default=0)

    found = []
    travellers: dict[str, list[tuple[Row, int, int]]] = defaultdict(list)
    for row, (ns, ew) in zip(results, seated, strict=True):
        if ns in ns_table and ew in ew_table:
            travellers[row.fields["board"]].append((row, ns_table[ns], ew_table[ew]))
        else:
            found.append(row)
    if results and all("round" in row.fields for row in results):
        # Directors differ on when to skip: take the round that explains the most.
        half = (max(int(row.fields["round"]) for row in results) + 1) // 2
        attempts = (
            [row for lines in travellers.values() for row in _off_round(lines, tables, skip)]
            for skip in (half, half - 1, tables // 2)
        )
        fewest = min(attempts, key=len)
        found += fewest
    else:
        found += [row for lines in travellers.values() for row in _off_path(lines, tables)]
    return sorted(found, key=lambda row: row.line)


def _tables(pairs: Iterable[str]) -> dict[str, int]:
    """One direction's pairs by table from 0, whether they are numbered 1 2 3, 21 22 23 or 1 3 5.

    A number that is seen far less often than the others is a slip, and gets no table.
    """
    seen = Counter(pairs)
    often = max(seen.values(), default=0)
    numbers = {pair: by_number(pair)[0] for pair, times in seen.items() if 2 * times >= often}
    first = min(numbers.values(), default=0)
    step = gcd(*(number - first for number in numbers.values())) or 1
    return {pair: (number - first) // step for pair, number in numbers.items()}


def _off_round(lines: Sequence[tuple[Row, int, int]], tables: int, skip_after: int) -> list[Row]:
    """Return the lines that, traced back to round 1, lead to another table than the rest."""
    origins = []
    for row, ns, ew in lines:
        left, up = _steps(int(row.fields["round"]), tables, skip_after)
        origins.append(((ns + left) % tables, (ew + up) % tables))
    [(usual, _)] = Counter(origins).most_common(1)
    return [line[0] for line, origin in zip(lines, origins, strict=True) if origin != usual]


def _off_path(lines: Sequence[tuple[Row, int, int]], tables: int) -> list[Row]:
    """Return the lines off the L: along it j − 2i stays the same, or is one less after a skip."""
    paths = [(ew - 2 * ns) % tables for _, ns, ew in lines]
    seen = Counter(paths)
    skip = tables % 2 == 0
    usual = max(
        ({path, (path - skip) % tables} for path in seen),
        key=lambda allowed: sum(seen[path] for path in allowed),
    )
    return [line[0] for line, path in zip(lines, paths, strict=True) if path not in usual]
