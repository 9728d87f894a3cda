"""A players file: people, their seeds and their opening balances."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from ledger.command import Command
from ledger.errors import cite
from ledger.importing.directory import Directory
from ledger.readers.records import Notice, Person, PlayerRecord, Problem, Reading
from ledger.results import Difference
from ledger.store.facts import GivenOrder, OrdersGiven
from ledger.text.names import tidy
from ledger.text.wording import counted, describe_change
from ledger.views.accounts import latest_accounts
from ledger.views.view import Pool
from projections.core.history import Directive
from projections.core.system import RuleViolation

_AMOUNTS = ("rating", "points")


def orders_in(record: PlayerRecord) -> Iterator[tuple[str, dict[str, str]]]:
    balances = {name: v for name, v in record.values.items() if name.endswith("_points")}
    for name, points in balances.items():
        yield "grant", {"kind": name.removesuffix("_points"), "points": points, "opening": "yes"}
    # Beside balances a rating is only their total, and lists write 0 for no rating.
    if record.values.get("rating", "").strip("0.") and not balances:
        yield "seed", {"rating": record.values["rating"]}


def _slot(order: Directive) -> tuple[object, ...]:
    """What two orders share when one would replace the other."""
    rest = {name: value for name, value in order.fields.items() if name not in _AMOUNTS}
    return order.player, order.kind, order.date, *sorted(rest.items())


@dataclass
class Listed:
    added: int = 0
    known: int = 0
    supplied: list[int] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)


class PlayerLists:
    """Takes in one pool's players files."""

    def __init__(self, command: Command, pool: Pool, directory: Directory, update: bool) -> None:
        self.command, self.pool, self.directory, self.update = command, pool, directory, update
        self.view = command.view
        self._held: dict[tuple[object, ...], list[Directive]] = defaultdict(list)
        self._of_erased: list[Directive] = []
        for order in self.view.directives(pool.name):
            self._held[_slot(order)].append(order)
            if order.player in self.view.erased:
                self._of_erased.append(order)

    def take(
        self, reading: Reading, keys: Mapping[Person, int], seen_before: Callable[[int], bool]
    ) -> Listed:
        listed = Listed()
        new: list[Directive] = []
        for record in reading.players:
            key = keys[record.person]
            if key < 0 and seen_before(record.line):  # since erased, or now one of namesakes
                listed.known += 1
                continue
            try:
                if objection := self.directory.objection(key):
                    raise RuleViolation("player", objection)
                orders = list(self._checked(record, self.view.root(key), reading.file))
            except RuleViolation as error:
                reading.problems.append(Problem(record.line, error.cause, error.message))
                continue
            if key < 0 and self._is_erased(orders, listed):
                listed.known += 1
                continue
            fresh = [order for order in orders if not self._is_held(order, listed)]
            if self.update and (club := tidy(record.person.club)):
                self.directory.set_club(key, club)
            is_new = key < 0 or bool(fresh)
            listed.added += is_new
            listed.known += not is_new
            key = self.directory.admit(key)
            for order in fresh:
                new.append(order._replace(id=self.command.number("o"), player=key))
                self._held[_slot(new[-1]._replace(player=self.view.root(key)))].append(new[-1])
        self._store(reading, new)
        return listed

    def _checked(self, record: PlayerRecord, player: int, file: str) -> Iterator[Directive]:
        rules = self.pool.timeline.rules(record.date)
        for kind, fields in orders_in(record):
            stored = self.pool.system.check_directive(kind, fields, rules)
            yield Directive(0, kind, record.date, player, stored, file, record.line)

    def _is_erased(self, orders: list[Directive], listed: Listed) -> bool:
        def held(order: Directive) -> Directive | None:
            said = (order.kind, order.date, order.fields)
            return next((o for o in self._of_erased if (o.kind, o.date, o.fields) == said), None)

        found = [match for order in orders if (match := held(order))]
        if not orders or len(found) < len(orders):
            return False
        listed.supplied += [order.id for order in found]
        self._of_erased = [order for order in self._of_erased if order not in found]
        return True

    def _is_held(self, order: Directive, listed: Listed) -> bool:
        held = self._held.get(_slot(order), [])
        if same := [one.id for one in held if one.fields == order.fields]:
            listed.supplied += same
            return True
        if not held:
            return False
        conflict = None if held[-1].file else f"d{held[-1].line}"
        changed = {name: order.fields[name] for name in _AMOUNTS if name in order.fields}
        name = self.directory.name(order.player)
        listed.differences.append(
            Difference(
                kind="changed",
                record=f"p{order.player}",
                source=cite(order.file, order.line),
                text=f"{name}: {describe_change(held[-1].fields, changed)}",
                conflict=conflict,
                applied=self.update and not conflict,
            )
        )
        return not listed.differences[-1].applied

    def _store(self, reading: Reading, orders: list[Directive]) -> None:
        by_date: dict[str, list[GivenOrder]] = defaultdict(list)
        for number, kind, date, player, fields, _, line in orders:
            by_date[date].append(
                GivenOrder(id=number, kind=kind, player=player, fields=dict(fields), line=line)
            )
        for date, given in by_date.items():
            self.command.add(
                OrdersGiven(pool=self.pool.name, date=date, file=reading.file, orders=tuple(given))
            )
        undated = {self.view.root(o.player) for o in orders if not o.date and o.kind == "seed"}
        if played := sum(
            a.games > 0 for a in latest_accounts(self.view, self.pool, undated).values()
        ):
            message = (
                f"a seed with no date changes the past of {counted(played, 'player')} with games: "
                "give the rows a date if it should act only from then"
            )
            reading.notices.append(Notice(0, message))
