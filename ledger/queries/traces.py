"""Where the whole chain, reverted or not, speaks of a person: what an erasure must look at."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from ledger.results import OtherSpelling
from ledger.store import facts
from ledger.store.chain import ChainEntry
from ledger.store.facts_reports import RecordDisputed, ResultReported
from ledger.text.likeness import related, why_alike
from ledger.views.people import Identity


@dataclass
class Traces:
    """What the facts hold of some keys."""

    records: set[str] = field(default_factory=set)  # that named them at any time
    corrected: set[int] = field(default_factory=set)  # keys that a correction swapped with them


def find_traces(entries: Sequence[ChainEntry], keys: set[int]) -> Traces:
    """The records that ever named these keys, and whom corrections swapped with them."""
    traces = Traces()
    later: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
    for fact in (entry.fact for entry in entries):
        if isinstance(fact, facts.RecordsAmended):
            for amendment in fact.amendments:
                later[fact.event, amendment.record] += amendment.players.items()
    for letter, event, record, players in _records(entries):
        if changes := later.get((event, record)):
            seats = {seat: {key} for seat, key in enumerate(players, 1)}
            for seat, key in changes:
                seats.setdefault(seat, set()).add(key)
            players = [key for held in seats.values() for key in held]
            traces.corrected.update(*(held for held in seats.values() if held & keys))
        if not keys.isdisjoint(players):
            traces.records.add(f"{letter}{record}")
    return traces


def _records(entries: Sequence[ChainEntry]) -> Iterator[tuple[str, int, int, Collection[int]]]:
    """Each record as it was first stored: its letter, event, number and players."""
    for fact in (entry.fact for entry in entries):
        if isinstance(fact, facts.OrdersGiven):
            yield from (("o", 0, order.id, [order.player]) for order in fact.orders)
        elif isinstance(fact, facts.TournamentRecorded):
            if games := fact.games:
                for number, *players in zip(count(games.first), games.player1, games.player2):
                    yield "g", fact.event, number, players
            for rows in fact.rows:
                for number, seated in enumerate(rows.players, rows.first):
                    yield "r", fact.event, number, seated


def positions_about(
    entries: Iterable[ChainEntry], keys: Collection[int], records: Collection[str]
) -> Iterator[int]:
    """The positions of the decisions and reports that are about these people or their records."""
    ids, reports = {*records, *(f"p{key}" for key in keys)}, set()
    for position, _, _, _, fact in entries:
        if isinstance(fact, ResultReported | RecordDisputed):
            other = f"p{fact.opponent}" if isinstance(fact, ResultReported) else fact.record
            if fact.player in keys or other in ids:
                reports.add(fact.report)
                ids.add(f"q{fact.report}")
        subject = fact.subject if isinstance(fact, facts.DecisionMade) else ""
        if getattr(fact, "report", 0) in reports or ids.intersection(re.findall(r"\w+", subject)):
            yield position


def other_spellings(
    names: Collection[str], others: dict[int, Identity], corrected: Collection[int]
) -> Iterator[OtherSpelling]:
    """Other players who may be the same person."""
    for key, one in others.items():
        swapped = key in corrected
        alike: Callable[[str, str], object] = related if swapped else why_alike
        if one.name and any(alike(name, one.name) for name in names):
            yield OtherSpelling(id=f"p{key}", name=one.name, corrected=swapped)
