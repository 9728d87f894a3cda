"""Which of a file's events with entries and board results the ledger already holds."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import cast

from ledger.importing.holdings import ANYONE, Held, HeldEvent, Holdings
from ledger.importing.plan import Pair, Plan
from ledger.readers.records import Notice, Problem, Reading
from ledger.text.names import title_key
from projections.core.history import Row

_LACKS_ENTRY = (
    "is this event, from another kind of file and without this entry: "
    "add the entry to that file, or revert its import"
)


class RowMatcher:
    def __init__(self, reading: Reading, holdings: Holdings) -> None:
        self.reading, self.holdings = reading, holdings
        self.system = holdings.pool.system
        self.taken: set[int] = set()

    def match(self, plans: Sequence[Plan]) -> None:
        for plan in plans:
            title = title_key(plan.event.name)
            for event in sorted(plan.near, key=lambda e: (not e.live, title not in e.titles)):
                if event.records and event.records[0].id not in self.taken:
                    pairs = self._pairs(plan, event)
                    if self._is_same(plan, event, pairs, title in event.titles):
                        self._accept(plan, event, pairs)
                        break

    def _pairs(self, plan: Plan, event: HeldEvent) -> list[Pair]:
        """Entries go by their players, and whatever is left by its label."""
        root, same, counted = self.holdings.view.root, self.holdings.same, self.system.counted_row
        pairs: dict[int, Pair] = {}
        free = set(event.records)

        def pair_by(key: Callable[[Row, Callable[[int], int]], Hashable], loosely: bool) -> None:
            index: dict[Hashable, list[Held]] = defaultdict(list)
            for held in sorted(free, key=lambda held: (held.reverted, held.id)):
                for version in cast("Sequence[Row]", held.versions()):
                    index[key(version, same)].append(held)
            index.pop(None, None)
            for row in cast("list[Row]", plan.new):
                if row.id not in pairs:
                    match = next((h for h in index.get(key(row, root), ()) if h in free), None)
                    if match:
                        free.remove(match)
                        pairs[row.id] = Pair(row, match, loosely=loosely)

        def players(row: Row, who: Callable[[int], int]) -> Hashable:
            return frozenset(map(who, row.players)) if row.kind == counted and row.players else None

        def all_fields(row: Row, _: Callable[[int], int]) -> Hashable:
            return row.kind, frozenset(row.fields.items())

        def players_and_fields(row: Row, who: Callable[[int], int]) -> Hashable:
            return frozenset(map(who, row.players)), all_fields(row, who)

        def label(row: Row, _: Callable[[int], int]) -> Hashable:
            return (row.kind, key) if any(key := self.system.row_key(row)) else None

        pair_by(players_and_fields, loosely=False)
        pair_by(players, loosely=False)
        self._pair_with_erased(plan, pairs, free)
        pair_by(all_fields, loosely=True)
        pair_by(label, loosely=True)
        return list(pairs.values())

    def _pair_with_erased(self, plan: Plan, pairs: dict[int, Pair], free: set[Held]) -> None:
        root, same = self.holdings.view.root, self.holdings.same
        for held in sorted(free, key=lambda held: held.id) if self.holdings.view.erased else ():
            old = cast(Row, held.supplied)
            if ANYONE in (sides := set(map(same, old.players))):
                fitting = [
                    row
                    for row in cast("list[Row]", plan.new)
                    if row.id not in pairs
                    and (row.kind, len(row.players)) == (old.kind, len(old.players))
                    and sides - {ANYONE} <= set(map(root, row.players))
                ]
                if fitting:
                    row = max(fitting, key=lambda r: len(r.fields.items() & old.fields.items()))
                    free.remove(held)
                    pairs[row.id] = Pair(row, held)

    def _is_same(self, plan: Plan, event: HeldEvent, pairs: list[Pair], same_name: bool) -> bool:
        counted = self.system.counted_row
        agreeing = [pair for pair in pairs if self._agrees(pair)]
        if not event.live:  # it comes back only as it was: it may have been reverted for a detail
            whole = len(agreeing) == len(plan.new) == len(event.records)
            as_it_was = (event.original.details, event.original.date)
            return same_name and whole and (plan.event.details, plan.event.date) == as_it_was

        def share(found: Sequence[Pair], of_entries: bool) -> float | None:
            """Of the smaller side's entries, or of its other rows."""
            sizes = [
                sum((row.kind == counted) == of_entries for row in rows)
                for rows in (plan.event.rows, event.original.rows)
            ]
            count = sum((cast(Row, pair.record).kind == counted) == of_entries for pair in found)
            return count / min(sizes) if min(sizes) else None

        by_players = [p for p in pairs if not p.loosely or not cast(Row, p.record).players]
        field, results = share(by_players, True) or 0, share(agreeing, False)
        if same_name:  # else it is another group, or another session of the same day
            return field >= 0.5 if results is None else results >= 0.5
        if results is not None:
            return results >= 0.9
        places = [p for p in by_players if self._agrees(p, only="place")]
        return (share(places, True) or 0) >= 0.9

    def _agrees(self, pair: Pair, only: str = "") -> bool:
        fields = cast(Row, pair.record).fields
        versions = cast("Sequence[Row]", pair.held.versions())
        if only:
            return any(fields.get(only) == version.fields.get(only) for version in versions)
        return any(fields == version.fields for version in versions)

    def _accept(self, plan: Plan, event: HeldEvent, pairs: list[Pair]) -> None:
        found = {pair.record.id for pair in pairs}
        plan.pairs, plan.into = pairs, event
        plan.new = [row for row in plan.new if row.id not in found]
        self.taken.update(pair.held.id for pair in pairs)
        said = ""
        key = self.system.row_key
        relabelled = any(key(cast(Row, p.record)) != key(cast(Row, p.held.supplied)) for p in pairs)
        if plan.new and relabelled and self.reading.format not in event.formats:
            # They would refer to entries by numbers that the held event lacks.
            self.reading.problems += [
                Problem(row.line, "entry", f"e{event.id} {_LACKS_ENTRY}")
                for row in cast("list[Row]", plan.new)
                if row.kind == self.system.counted_row
            ]
            plan.new = []
            said = "; to use this file's boards and numbers instead, revert the earlier import"
        if said or title_key(plan.event.name) not in event.titles:
            message = (
                f'"{plan.event.name}" is the same event as e{event.id} "{event.current.name}", '
                f"and is not counted twice{said}"
            )
            self.reading.notices.append(Notice(plan.line, message))
