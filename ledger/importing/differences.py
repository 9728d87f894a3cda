"""What differs between a known row and the record that it is, and what would bring them level."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ledger.importing.directory import Directory
from ledger.importing.holdings import ANYONE, Held, HeldEvent, Holdings
from ledger.importing.known_games import same_result
from ledger.importing.plan import Pair, Plan
from ledger.store.facts import Amendment
from ledger.text.wording import RESULT_FIELDS, describe, describe_change
from ledger.views.amendments import Record, fields_of, players_of
from projections.core.history import NOBODY, Game


class Divergence(NamedTuple):
    kind: str
    event: HeldEvent
    amendment: Amendment
    file: str
    line: int
    text: str
    conflict: int  # a decision, or 0


def _other_side(field: str) -> str:
    return field[:-1] + {"1": "2", "2": "1"}.get(field[-1], field[-1])


class Comparer:
    def __init__(self, holdings: Holdings, directory: Directory) -> None:
        self.holdings, self.directory = holdings, directory
        self.fields = holdings.pool.system.game_fields

    def of_plan(self, plan: Plan, file: str, format_: str) -> Iterator[Divergence]:
        for pair in plan.pairs:
            if not pair.held.reverted and (found := self._of_pair(pair, format_)):
                yield found
        event = plan.into
        if event and plan.event.rows and format_ in event.formats:
            stated = plan.event.details.items()
            changed = {
                field: value
                for field, value in stated
                if value
                not in (event.supplied.details.get(field), event.current.details.get(field))
            }
            if changed:
                text = describe_change(event.current.details, changed)
                conflict = event.conflict(0, changed)
                amendment = Amendment(record=0, fields=changed)
                yield Divergence("changed", event, amendment, file, plan.line, text, conflict)

    def gone(self, held: Held) -> Divergence:
        record = held.current
        amendment = Amendment(record=held.id, void=True)
        text = f"({describe(record, self.directory.name)}) was on this line, and is gone"
        conflict = held.event.conflict(held.id)
        return Divergence("gone", held.event, amendment, record.file, record.line, text, conflict)

    def _of_pair(self, pair: Pair, format_: str) -> Divergence | None:
        record, held = pair.record, pair.held
        event = held.event
        back = held.id in event.supplied.voided
        if not back and not pair.swapped and record[1:-2] == held.supplied[1:-2]:
            return None
        same_format = format_ in event.formats
        fields, players = self._changes(pair, held.supplied, same_format)
        if not any(self._changes(pair, held.current, same_format)):
            fields, players = {}, {}
        if not (fields or players or back):
            return None
        name = self.directory.name
        before = {
            **fields_of(held.current, self.fields),
            **{f"player{seat}": name(key) for seat, key in enumerate(players_of(held.current), 1)},
        }
        after = {**fields, **{f"player{seat}": name(key) for seat, key in players.items()}}
        what = ", and ".join(
            filter(None, ["is in the file again" * back, describe_change(before, after)])
        )
        return Divergence(
            "back" if back else "changed",
            event,
            Amendment(record=held.id, fields=fields, players=players, void=False if back else None),
            record.file,
            record.line,
            f"({describe(held.current, name)}) {what}",
            event.conflict(held.id, [*fields, *["players"] * bool(players)]),
        )

    def _changes(
        self, pair: Pair, old: Record, same_format: bool
    ) -> tuple[dict[str, str], dict[int, int]]:
        """Another program's file says less, or says it otherwise: there only results count."""
        record = pair.record
        was, now = fields_of(old, self.fields), fields_of(record, self.fields)
        if isinstance(record, Game) and isinstance(old, Game):
            now = {_other_side(f) if pair.swapped else f: value for f, value in now.items()}
            stated = [field for field in self.fields if same_format and now[field]]
            stated += ["date", "time", "round"] * pair.loosely
            fields = {field: now[field] for field in stated if now[field] != was[field]}
            if not same_result(record, old, pair.swapped) or (
                same_format and any(now[field] != was[field] for field in RESULT_FIELDS)
            ):
                fields.update({field: now[field] for field in RESULT_FIELDS})
        else:
            stated = sorted(
                was.keys() | now.keys() if same_format else {"place"} & was.keys() & now.keys()
            )
            fields = {f: now.get(f, "") for f in stated if now.get(f) != was.get(f)}
        return fields, self._seats(record, old) if pair.loosely else {}

    def _seats(self, record: Record, old: Record) -> dict[int, int]:
        was: Mapping[int, int] = dict(enumerate(map(self.holdings.same, players_of(old)), 1))
        now = dict(enumerate(players_of(record), 1))
        root, doubts = self.holdings.view.root, self.directory.doubts
        return {
            seat: now.get(seat, NOBODY)
            for seat in sorted(was.keys() | now.keys())
            if was.get(seat) != ANYONE
            and (key := now.get(seat, NOBODY)) not in doubts
            and root(key) != was.get(seat, NOBODY)
        }
