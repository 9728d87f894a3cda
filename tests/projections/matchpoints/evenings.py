"""Small bridge events for the tests."""

from projections.core.history import Event, Row
from projections.matchpoints import RESULT_FIELDS, l_rule, read_rules
from projections.matchpoints.fields import sides

RULES = read_rules({})


def result(board, ns, ew, score, **more):
    fields = {"board": board, "ns": ns, "ew": ew, "score": score, **more}
    return {
        key: RESULT_FIELDS[key](str(value)) for key, value in fields.items() if value is not None
    }


def traveller(scores, board=1, fouled=()):
    """Pair 1 against 2, 3 against 4, and so on."""
    return [
        result(board, 2 * at + 1, 2 * at + 2, score, fouled="yes" if at in fouled else None)
        for at, score in enumerate(scores)
    ]


def mitchell(tables, rounds, ew_from=20):
    """One board a round, on which the lower North-South number scores less."""
    return [
        result(start, ns, ew_from + ew, 50 * ns, round=round_)
        for start in range(1, tables + 1)
        for round_ in range(1, rounds + 1)
        for ns, ew in [l_rule(start, round_, tables, rounds)]
    ]


def evening(results, entries=None, revised=(), **details):
    """`entries` gives some entries more fields, or adds them."""
    labels = {entry: {} for fields in results for side in sides(fields) for entry in side}
    records = [
        *(("entry", {"entry": n, **more}) for n, more in (labels | (entries or {})).items()),
        *(("result", fields) for fields in results),
    ]
    rows = [
        Row(at, kind, (at,) if kind == "entry" else (), fields, "evening.csv", at)
        for at, (kind, fields) in enumerate(records, 1)
    ]
    return Event(1, "Monday", "2024-03-04", rows=rows, details=details, revised=frozenset(revised))
