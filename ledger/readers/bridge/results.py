"""What every reader of board results shares: contracts, and the scores that no contract gives."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from ledger.readers.bridge.events import checked_fields
from ledger.readers.parsing.cells import BadCell
from ledger.readers.records import Doubt, EventRecord
from projections.core.messages import Message
from projections.matchpoints import contracts
from projections.matchpoints.scores import impossible_result


@lru_cache(maxsize=4096)
def contract_fields(contract: str, declarer: str, tricks: str) -> dict[str, str]:
    """The contract that a scoring program gives beside a score; nothing if it is a remark."""
    with suppress(BadCell):
        if contracts.is_passed(contract):
            return {"contract": contracts.PASSED}
        if contract:
            return checked_fields(contract=contract, declarer=declarer, tricks=tricks)
    return {}


def impossible_results(event: EventRecord) -> Iterator[Doubt]:
    """Set aside each score that no contract gives."""
    for line, kind, _, fields in event.rows:
        if kind == "result" and (message := impossible_result(fields)):
            which = {name: fields[name] for name in ("board", "score")}
            due = contracts.score_of(fields)
            repair = None if due is None else {"score": str(due)}
            yield Doubt("score", message, (line,), sets_aside=True, correction=repair, having=which)


def without_score(lines: Sequence[int]) -> Doubt:
    """The doubt about rows that say who played a board, and not with what result."""
    message = Message(
        "no-score",
        "no score, and so left out: line {lines}; fill it in, or write bye if nobody played",
        lines=", ".join(map(str, lines[:10])) + (", …" if len(lines) > 10 else ""),
    )
    return Doubt("unused-line", message)
