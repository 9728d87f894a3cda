"""Players files: people, their seeds and their opening balances."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ledger.errors import cite
from ledger.importing.directory import Directory
from ledger.importing.erased_lines import Listed, find_erased
from ledger.importing.past import PastImports
from ledger.importing.plan import FileOutcome, PlannedDirective
from ledger.readers.records import Notice, PlayerRecord, Problem
from ledger.results import Difference
from ledger.store.facts import OrdersGiven
from ledger.store.facts_findings import DirectivesVoided
from ledger.text.names import tidy
from ledger.text.wording import counted, describe_change
from ledger.views.accounts import latest_accounts
from ledger.views.erased import ErasedNames
from ledger.views.invariants import date_in_the_future, last_possible_day
from ledger.views.view import Pool, View
from projections.core.history import Directive
from projections.core.messages import Message
from projections.core.system import RuleViolation, System


def directives_in(
    record: PlayerRecord, system: System[Any] | None = None
) -> Iterator[tuple[str, dict[str, str]]]:
    """The kind and the fields of each directive that a line gives."""
    balances = {name: v for name, v in record.values.items() if name.endswith("_points")}
    for name, points in balances.items():
        yield "grant", {"kind": name.removesuffix("_points"), "points": points, "opening": "yes"}
    # Beside balances a rating is only their total. Lists write 0 for none, unless points pile up.
    rating = record.values.get("rating", "")
    if (rating.strip("0.") or (rating and system and system.origin == 0)) and not balances:
        seed_fields = system.seed_fields if system else ()
        stated = {name: record.values[name] for name in seed_fields if record.values.get(name)}
        yield "seed", {"rating": record.values["rating"], **stated}


@dataclass
class ListPlan:
    """What one players file adds."""

    file: FileOutcome
    players: list[int] = field(default_factory=list)  # in its order, the erased too
    directives: list[PlannedDirective] = field(default_factory=list)
    supplied: list[int] = field(default_factory=list)  # the stored directives that it repeats
    differences: list[Difference] = field(default_factory=list)


class PlayerLists:
    """Plans one pool's players files. With no view, the pool is empty."""

    def __init__(
        self, view: View | None, pool: Pool, directory: Directory, past: PastImports
    ) -> None:
        self._view = view if view and pool.name in view.pools else None
        self._pool, self._directory, self._past = pool, directory, past
        self._amounts = ("rating", "points", *pool.system.seed_fields)
        self._given = view.directives(pool.name, with_set_aside=True) if view else []
        self._held: dict[tuple[object, ...], list[Directive]] = defaultdict(list)
        for directive in self._given:
            self._held[self._slot(directive)].append(directive)
        self._erased_names = ErasedNames(view)
        self._voided = list(self._voided_directives())

    def _voided_directives(self) -> Iterator[object]:
        """What an officer voided stays known, as a game does."""
        view = self._view
        voids = view.facts_in_force("voided directives", DirectivesVoided) if view else ()
        if view and (ids := {number for _, voided in voids for number in voided.directives}):
            for _, given in view.facts_for(f"orders:{self._pool.name}", OrdersGiven):
                for one in (one for one in given.orders if one.id in ids):
                    yield view.root(one.player), one.kind, given.date, one.fields

    def plan(self, file: FileOutcome) -> ListPlan:
        plan, reading, directory = ListPlan(file), file.reading, self._directory
        lines = list(self._lines(file))
        erased = find_erased(
            file, lines, self._given, self._past.listed, directory.erased, self._erased_names
        )
        for record, key, directives in lines:
            if record.line in erased:
                file.known += 1
                plan.players.append(erased[record.line])
                plan.supplied += [d.id for d in self._given if d.player == erased[record.line]]
                continue
            fresh = [one for one in directives if not self._is_held(one, plan)]
            if file.request.update and (club := tidy(record.person.club)):
                directory.set_club(key, club)
            is_new = key < 0 or bool(fresh)
            file.added += is_new
            file.known += not is_new
            plan.players.append(key)
            for directive in fresh:
                plan.directives.append(PlannedDirective(directive._replace(player=key), file))
                self._held[self._slot(directive)].append(directive)
        if not any(doubt.sets_aside for doubt in reading.doubts):
            self._warn_of_undated_seeds(plan)
        return plan

    def _slot(self, directive: Directive) -> tuple[object, ...]:
        """What two directives share when one would replace the other."""
        system, fields = self._pool.system, directive.fields
        track = system.track_key(fields.get(system.track_column, ""))
        rest = sorted(item for item in fields.items() if item[0] not in self._amounts)
        return directive.player, directive.kind, directive.date, track, *rest

    def _lines(self, file: FileOutcome) -> Iterator[Listed]:
        reading, directory = file.reading, self._directory
        skipped_before = self._past.lines_skipped(reading.sha256, reading.format)
        for record in reading.players:
            key = file.keys[record.person]
            if key < 0 and any(record.line not in lines for lines in skipped_before):
                file.known += 1  # since erased, or now one of several of that name
                continue
            try:
                if objection := directory.objection(key):
                    raise RuleViolation("player", objection)
                yield Listed(
                    record, key, list(self._checked(record, directory.root(key), reading.file))
                )
            except RuleViolation as error:
                reading.problems.append(Problem(record.line, error.cause, error.message))

    def _checked(self, record: PlayerRecord, player: int, file: str) -> Iterator[Directive]:
        if record.date > last_possible_day():
            raise RuleViolation("date", date_in_the_future(record.date))
        rules = self._pool.timeline.rules(record.date)
        for kind, fields in directives_in(record, self._pool.system):
            stored = self._pool.system.check_directive(kind, fields, rules)
            yield Directive(0, kind, record.date, player, stored, file, record.line)

    def _is_held(self, directive: Directive, plan: ListPlan) -> bool:
        """Whether the pool has it already, or keeps another in its place."""
        held = self._held.get(self._slot(directive), [])
        if same := [one.id for one in held if one.fields == directive.fields]:
            plan.supplied += filter(None, same)
            return True
        if (directive.player, directive.kind, directive.date, directive.fields) in self._voided:
            return True
        if not held:
            return False
        conflict = None if held[-1].file else f"d{held[-1].line}"
        changed = {
            name: directive.fields[name] for name in self._amounts if name in directive.fields
        }
        name = self._directory.name(directive.player)
        difference = Difference(
            kind="changed",
            record=f"p{directive.player}" if directive.player > 0 else "",
            source=cite(directive.file, directive.line),
            text=f"{name}: {describe_change(held[-1].fields, changed)}",
            conflict=conflict,
            applied=plan.file.request.update and not conflict,
        )
        plan.differences.append(difference)
        return not difference.applied

    def _warn_of_undated_seeds(self, plan: ListPlan) -> None:
        seeds = (one.directive for one in plan.directives if one.directive.kind == "seed")
        undated = {self._directory.root(d.player) for d in seeds if not d.date and d.player > 0}
        accounts = (
            latest_accounts(self._view, self._pool, undated) if self._view and undated else {}
        )
        if played := sum(account.games > 0 for account in accounts.values()):
            message = Message(
                "undated-seed",
                "a seed with no date changes the past of {players} with games: "
                "give the rows a date if it should act only from then",
                players=counted(played, "player"),
            )
            plan.file.reading.notices.append(Notice(0, message))
