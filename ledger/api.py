"""The `Ledger` facade: one method for each thing that the command line does."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from types import MappingProxyType

from sqlalchemy import Connection

from ledger import results
from ledger.admin import copies
from ledger.admin.files import refuse_unless_replaceable, replacing
from ledger.admin.spreadsheets import write_spreadsheet
from ledger.command import Command, Intent, Staged
from ledger.errors import Refused
from ledger.importing.importer import prepare_import
from ledger.importing.request import ImportRequest
from ledger.queries import (
    browsing,
    decisions,
    diff,
    duplicates,
    evaluating,
    explaining,
    health,
    people,
    publications,
    ranking,
    reconciling,
    rule_sets,
    scoring,
)
from ledger.readers.records import Options
from ledger.session import Session, translate_rule_errors
from ledger.store.stream import Stream
from ledger.views.history import load_amended
from ledger.views.lookup import (
    Day,
    Moment,
    choose_pool,
    find_event,
    find_events,
    player_in_pool,
    read_day,
    today,
)
from ledger.views.view import Pool, View
from ledger.writes import (
    adjustments,
    corrections,
    erasure,
    games,
    merging,
    players,
    publishing,
    reverting,
    voiding,
)
from ledger.writes import rules as rule_changes
from ledger.writes.fields import normalize_fields
from projections.core.exact import number
from projections.core.messages import Message
from projections.core.timeline import RuleChange

File = str | os.PathLike[str]
Input = File | tuple[str, bytes]
"""A file to read: its path, or its name with its bytes."""
Number = int | str | Decimal

_NOTHING: Mapping[str, str] = MappingProxyType({})


def _options(
    date: Day | None,
    date_order: str | None,
    encoding: str | None,
    headers: Mapping[str, str],
    fields: Mapping[str, object],
) -> Options:
    order = (date_order or "").casefold()
    if order not in ("", "dmy", "mdy", "ymd"):
        raise Refused(
            Message(
                "bad-date-order",
                '{option:date_order} is dmy, mdy or ymd, not "{text}".',
                text=date_order,
            )
        )
    given = normalize_fields(fields)
    return Options(read_day(date or given.pop("date", "")), order, encoding or "", headers, given)


def _given(file: Input) -> Path | tuple[str, bytes]:
    return file if isinstance(file, tuple) else Path(file)


def _any_pool(view: View, name: str | None) -> Pool | None:
    return choose_pool(view.pools, name) if name else None


class Ledger:
    """A ledger at a file's path or a postgresql:// URL. It holds nothing open between calls.

    Each read sees one snapshot. Each write is stored whole or not at all, and with `dry_run` it
    is made and rolled back. Whatever cannot be done raises a `LedgerError`.

    `by` is the author of its writes (default: the login name), `wait` the seconds that a write
    queues behind others. `notify` is told of a new ledger or a wait, and `progress` of long work:
    what it is, how much is done, and of how much (0 when not known).
    """

    def __init__(
        self,
        db: File = "ratings.db",
        *,
        by: str | None = None,
        wait: float = 600,
        notify: Callable[[str], None] = lambda message: None,
        progress: Callable[[str, int, int], None] = lambda task, done, total: None,
    ) -> None:
        self._session = Session(db, by, wait, notify, progress)
        self._read, self._write = self._session.read, self._session.write

    def _decide(
        self, stage: Callable[[Command], Staged], intent: Intent, *, create: bool = False
    ) -> results.Written:
        return self._write(lambda command: command.close(*stage(command)), intent, create=create)

    # Results in

    def import_files(
        self,
        *files: Input,
        system: str | None = None,
        pool: str | None = None,
        date: Day | None = None,
        fields: Mapping[str, object] = _NOTHING,
        headers: Mapping[str, str] = _NOTHING,
        date_order: str | None = None,
        encoding: str | None = None,
        skip_bad: bool = False,
        update: bool = False,
        source: str | None = None,
        include: Sequence[str] = (),
        exclude: Sequence[str] = (),
        speed: str | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Imported:
        """Record files or folders, all or nothing. They are read before the write begins.

        `fields` supplies what the files lack, and `headers` says what their columns are.
        """
        options = _options(date, date_order, encoding, headers, fields)
        request = ImportRequest(
            options, system, pool, skip_bad, update, source, include, exclude, speed
        )
        work = prepare_import(self._session, list(map(_given, files)), request)
        return self._write(work, Intent(reason, dry_run, expect), create=True)

    def record(
        self,
        player1: str,
        player2: str,
        result: str,
        fields: Mapping[str, object] = _NOTHING,
        *,
        pool: str | None = None,
        system: str | None = None,
        new: bool = False,
        again: bool = False,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Recorded:
        """One game, today's unless `fields` has a date. An unknown name needs `new`.

        One that equals a stored game is set aside, unless it was played `again`.
        """

        def work(command: Command) -> results.Recorded:
            return games.record_game(
                command, (player1, player2), result, fields, pool, system, new, again
            )

        return self._write(work, Intent(reason, dry_run, expect), create=True)

    def seed(
        self,
        player: str,
        rating: Number,
        *,
        date: Day | None = None,
        pool: str | None = None,
        system: str | None = None,
        new: bool = False,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Set a rating at the start of a date; with none, before everything."""
        typed = adjustments.PlayerDirective("seed", player, read_day(date), {"rating": str(rating)})
        return self._decide(
            lambda c: adjustments.direct_player(c, typed, pool, system, new),
            Intent(reason, dry_run, expect),
            create=new,
        )

    def grant(
        self,
        player: str,
        points: Number,
        *,
        kind: str,
        date: Day | None = None,
        opening: bool = False,
        pool: str | None = None,
        new: bool = False,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Coupons or foreign points, today's unless dated; or an opening balance."""
        fields = {"kind": kind, "points": str(points)} | ({"opening": "yes"} if opening else {})
        when = read_day(date) or ("" if opening else today())
        typed = adjustments.PlayerDirective("grant", player, when, fields)
        return self._decide(
            lambda c: adjustments.direct_player(c, typed, pool, None, new),
            Intent(reason, dry_run, expect),
            create=new,
        )

    def a2(
        self,
        date: Day,
        *,
        shift: int | None = None,
        again: bool = False,
        pool: str | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Order 5ELO's A2 correction at the end of a date. A second that day needs `again`."""
        return self._decide(
            lambda c: adjustments.order_a2(c, read_day(date), shift, pool, again),
            Intent(reason, dry_run, expect),
        )

    # Corrections

    def correct(
        self,
        id: str,
        fields: Mapping[str, object],
        *,
        reason: str,
        new: bool = False,
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Amend a game, board result, entry or event."""
        return self._decide(
            lambda c: corrections.correct(c, id, fields, new), Intent(reason, dry_run, expect)
        )

    def void(
        self,
        id: str,
        *,
        reason: str,
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Withdraw a game, board result, entry or event."""
        return self._decide(lambda c: voiding.void(c, id), Intent(reason, dry_run, expect))

    def revert(
        self,
        id: str,
        *,
        reason: str,
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Undo any decision but an erasure."""
        return self._write(lambda c: reverting.revert(c, id), Intent(reason, dry_run, expect))

    # Rules

    def rules(
        self, *, pool: str | None = None, as_of: Day | None = None, known_at: Moment | None = None
    ) -> list[results.Rule]:
        """Each parameter's value on a day (default: today), its clause and its history."""
        date = read_day(as_of) or today()
        return self._read(lambda v: rule_sets.show(v, choose_pool(v.pools, pool), date), known_at)

    def set_rules(
        self,
        values: Mapping[str, object],
        *,
        reason: str,
        from_date: Day | None = None,
        pool: str | None = None,
        system: str | None = None,
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Change parameters from the start of a date; with none, from the start."""

        def work(command: Command) -> results.Written:
            chosen, date = command.pool(pool, system), read_day(from_date)
            change = RuleChange(date, rule_sets.checked_values(chosen, date, values))
            return command.close(*rule_changes.set_rules(command, chosen, [change]))

        return self._write(work, Intent(reason, dry_run, expect), create=bool(system))

    def load_rules(
        self,
        file: File,
        *,
        reason: str,
        from_date: Day | None = None,
        pool: str | None = None,
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Set whatever a TOML rule set says that the pool's rules do not already."""
        document = rule_changes.read_toml(Path(file))

        def work(command: Command) -> results.Written:
            chosen = command.pool(pool, document.get("system"))
            changes = rule_changes.changes_in(document, str(file), chosen, read_day(from_date))
            return command.close(*rule_changes.set_rules(command, chosen, changes))

        return self._write(work, Intent(reason, dry_run, expect), create=True)

    def save_rules(self, file: File, *, pool: str | None = None) -> None:
        """Write the pool's rules, with their dated changes, as TOML."""
        text = self._read(lambda view: rule_sets.to_toml(choose_pool(view.pools, pool)))
        refuse_unless_replaceable(Path(file), b'system = "', "a saved rule set")
        with replacing(Path(file)) as draft:
            draft.write_text(text, encoding="utf-8")

    # People

    def players(self, player: str | None = None) -> list[results.Player]:
        """Everybody, or those who go by this name or id."""
        return self._read(lambda view: people.players(view, player))

    def duplicates(self) -> list[results.Duplicate]:
        """Pairs who may be one person."""
        return self._read(duplicates.likely_duplicates)

    def add_player(
        self,
        name: str,
        *,
        ids: Sequence[str] = (),
        club: str | None = None,
        rating: Number | None = None,
        date: Day | None = None,
        pool: str | None = None,
        system: str | None = None,
        namesake: bool = False,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.PlayerAdded:
        """A new person, seeded if a rating is given."""
        seed = None if rating is None else str(rating)
        return self._write(
            lambda c: players.add(c, name, ids, club, seed, read_day(date), pool, system, namesake),
            Intent(reason, dry_run, expect),
            create=True,
        )

    def edit_player(
        self,
        player: str,
        *,
        ids: Sequence[str] = (),
        drop_ids: Sequence[str] = (),
        club: str | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Change ids and club. A new id replaces the one from the same issuer."""
        return self._decide(
            lambda c: players.edit(c, player, ids, drop_ids, club), Intent(reason, dry_run, expect)
        )

    def rename(
        self,
        player: str,
        name: str,
        *,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """A new name. The old one stays as an alias."""
        return self._decide(
            lambda c: players.rename(c, player, name), Intent(reason, dry_run, expect)
        )

    def alias(
        self,
        player: str,
        name: str,
        *,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Another spelling by which files may name a player."""
        return self._decide(
            lambda c: players.alias(c, player, name), Intent(reason, dry_run, expect)
        )

    def merge(
        self,
        duplicate: str,
        keep: str,
        *,
        void_copies: bool = False,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Count two players as one. Games that both held are set aside, or voided if asked."""
        return self._decide(
            lambda c: merging.merge_with_copies(c, duplicate, keep, void_copies),
            Intent(reason, dry_run, expect),
        )

    def unmerge(
        self,
        duplicate: str,
        *,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Undo a merge, also for the games imported meanwhile."""
        return self._write(lambda c: merging.unmerge(c, duplicate), Intent(reason, dry_run, expect))

    def split(
        self,
        player: str,
        *,
        games: Sequence[str],
        name: str,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.PlayerAdded:
        """Give some games, entries or whole events to a new person: a namesake."""
        return self._write(
            lambda c: merging.split(c, player, games, name), Intent(reason, dry_run, expect)
        )

    def erase(
        self,
        player: str,
        *,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Remove a person's names, ids and club for good. No rating moves."""
        written = self._write(lambda c: erasure.erase(c, player), Intent(reason, dry_run, expect))
        if not dry_run:
            self._session.database.scrub()
        return written

    # Ratings

    def ranking(
        self,
        *,
        pool: str | None = None,
        as_of: Day | None = None,
        known_at: Moment | None = None,
        since: Day | None = None,
        active_since: Day | None = None,
        club: str | None = None,
    ) -> list[results.Standing]:
        """The list. With `since`, only the master points earned from that day on."""
        dates = read_day(as_of), read_day(since), read_day(active_since)

        def work(view: View) -> list[results.Standing]:
            if not view.pools:
                return []
            return ranking.ranking(view, choose_pool(view.pools, pool), *dates, club or "")

        return self._read(work, known_at)

    def explain(
        self,
        player: str,
        *,
        pool: str | None = None,
        event: str | None = None,
        as_of: Day | None = None,
        known_at: Moment | None = None,
        since: str | None = None,
        last: int | None = None,
    ) -> results.Explanation:
        """How a rating was reached: every step, or the `last` few. `since` is a published list."""

        def work(view: View) -> results.Explanation:
            key, chosen = player_in_pool(view, player, pool)
            return explaining.explain(view, chosen, key, read_day(as_of), event, last, since)

        return self._read(work, known_at)

    def history(
        self,
        player: str,
        *,
        pool: str | None = None,
        as_of: Day | None = None,
        known_at: Moment | None = None,
    ) -> list[results.Point]:
        """A rating over time."""

        def work(view: View) -> list[results.Point]:
            key, chosen = player_in_pool(view, player, pool)
            return explaining.history(view, chosen, key, read_day(as_of))

        return self._read(work, known_at)

    def titles(
        self,
        *,
        pool: str | None = None,
        since: Day | None = None,
        as_of: Day | None = None,
        known_at: Moment | None = None,
    ) -> list[results.Title]:
        """The titles or classes reached since a day: who is owed a pin."""

        def work(view: View) -> list[results.Title]:
            with_titles = {name: one for name, one in view.pools.items() if one.system.honour}
            chosen = choose_pool(view.pools if pool else with_titles or view.pools, pool)
            return ranking.titles(view, chosen, read_day(since), read_day(as_of))

        return self._read(work, known_at)

    def diff(self, start: Moment | None = None, end: Moment | None = None) -> results.Diff:
        """Who moved: by default since the last published list, or else by the last decision."""
        return self._read(lambda view: diff.diff(view, start, end))

    def reconcile(
        self,
        file: Input,
        *,
        pool: str | None = None,
        as_of: Day | None = None,
        tolerance: Number = 0,
        headers: Mapping[str, str] = _NOTHING,
        date_order: str | None = None,
        encoding: str | None = None,
    ) -> results.Reconciliation:
        """Compare with a list kept elsewhere. `as_of` dates the figures that have no date."""
        from ledger.readers.files import read_files

        try:
            allowed = abs(number(str(tolerance)))
        except ValueError:
            raise Refused(
                Message(
                    "bad-tolerance",
                    'The tolerance "{text}" must be a number.',
                    text=str(tolerance),
                    field="tolerance",
                )
            ) from None
        readings = list(
            read_files([_given(file)], _options(None, date_order, encoding, headers, {}))
        )
        return self._read(
            lambda v: reconciling.reconcile(
                v, choose_pool(v.pools, pool), readings, read_day(as_of), allowed
            )
        )

    # Evidence

    def evaluate(
        self,
        proposal: Mapping[str, object] = _NOTHING,
        *,
        pool: str | None = None,
        since: Day | None = None,
        as_of: Day | None = None,
        known_at: Moment | None = None,
        elo_k: int = 32,
    ) -> results.Evaluation:
        """How well the ratings predicted the games. A `proposal` is tried, and not stored."""

        def work(view: View) -> results.Evaluation:
            any_games = any(each.system.game_fields for each in view.pools.values())
            chosen = choose_pool(view.pools, pool, needs="games" if any_games else "")
            return evaluating.evaluate(
                view, chosen, proposal, read_day(since), read_day(as_of), elo_k
            )

        return self._read(work, known_at)

    def health(
        self,
        *,
        pool: str | None = None,
        as_of: Day | None = None,
        known_at: Moment | None = None,
        idle_months: int = 12,
        every: str | None = None,
    ) -> results.Health:
        """The total and mean of the active players for `every` month or year, and their ca"""

        def work(view: View) -> results.Health:
            chosen = choose_pool(view.pools, pool)
            return health.health(view, chosen, read_day(as_of), idle_months, every or "")

        return self._read(work, known_at)

    # Publishing

    def publish(
        self,
        name: str,
        *,
        pool: str | None = None,
        as_of: Day | None = None,
        active_since: Day | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Published:
        """Fix a list as published, with the ledger's head hash."""

        def work(command: Command) -> results.Published:
            chosen = choose_pool(command.pools, pool)
            return publishing.publish(
                command, chosen, name, read_day(as_of), read_day(active_since)
            )

        return self._write(work, Intent(reason, dry_run, expect))

    def publications(self, *, pool: str | None = None) -> list[results.Publication]:
        """The lists that were published."""
        return self._read(lambda view: publications.publications(view, _any_pool(view, pool)))

    def published(
        self, name: str, *, pool: str | None = None, known_at: Moment | None = None
    ) -> list[results.PublishedStanding]:
        """A list as it was published, beside its revised form."""

        def work(view: View) -> list[results.PublishedStanding]:
            _, listed = publications.find_list(view, name, _any_pool(view, pool))
            return publications.published(view, listed)

        return self._read(work, known_at)

    def site(
        self,
        folder: File,
        *,
        language: str = "en",
        title: str | None = None,
        pool: str | None = None,
    ) -> results.SiteBuilt:
        """Write static pages for players. Files that it did not write are never touched."""
        from ledger.site.build import build

        return self._read(
            lambda view: build(view, Path(folder), language, title or "", _any_pool(view, pool))
        )

    # What is recorded

    def pools(self, *, known_at: Moment | None = None) -> list[results.PoolInfo]:
        """The pools, each with its system and size."""
        return self._read(browsing.pools, known_at)

    def events(
        self, *, pool: str | None = None, as_of: Day | None = None, known_at: Moment | None = None
    ) -> list[results.EventInfo]:
        """The tournaments, matches and evenings that stand."""
        return self._read(
            lambda v: browsing.events(v, _any_pool(v, pool), read_day(as_of)), known_at
        )

    def games(
        self,
        *,
        pool: str | None = None,
        player: str | None = None,
        event: str | None = None,
        as_of: Day | None = None,
        known_at: Moment | None = None,
    ) -> list[results.GameInfo]:
        """The games that stand, in the order of history."""

        def work(view: View) -> list[results.GameInfo]:
            if not view.pools:
                return []
            numbers = find_events(view, event, _any_pool(view, pool)) if event else None
            name = pool or (load_amended(view, numbers[-1]).pool.name if numbers else None)
            key, chosen = (
                player_in_pool(view, player, name)
                if player
                else (
                    None,
                    choose_pool(view.pools, name, needs="games" if len(view.pools) > 1 else ""),
                )
            )
            return browsing.games(view, chosen, key, numbers, read_day(as_of))

        return self._read(work, known_at)

    def show(
        self, event: str, *, pool: str | None = None, known_at: Moment | None = None
    ) -> results.EventReport:
        """One event: its crosstable or recap sheet, its records, changes and awards."""

        def work(view: View) -> results.EventReport:
            number = find_event(view, event, _any_pool(view, pool))
            return browsing.show(view, load_amended(view, number).pool, number)

        return self._read(work, known_at)

    def log(self) -> list[results.Decision]:
        """Every decision, with the position and hash at which it ends."""
        return self._read(lambda view: list(decisions.decisions(view).values()))

    def imports(self) -> list[results.ImportInfo]:
        """Each file of each import."""
        return self._read(decisions.imports)

    # Upkeep

    def replay(
        self,
        *,
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Rebuild everything from the events, and report who moved."""

        def work(sql: Connection) -> results.Written:
            Intent(expect=expect).check_position(Stream(sql).head().position)
            return self._session.rebuild(sql, dry_run)[1]

        return self._session.transact(work, dry_run)

    def verify(self, *, head: str | None = None) -> results.Verified:
        """Check the chain, the invariants, and that stored equals rebuilt. Raises Damaged."""
        return self._session.verify(head)

    def export(self, file: File) -> results.Copied:
        """Write the whole ledger as JSON Lines."""
        return self._session.raw(lambda sql: copies.export(sql, Path(file)))

    def restore(
        self,
        file: File,
        *,
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Fill an empty ledger from an export. The hashes are the same."""

        def work(sql: Connection) -> results.Written:
            Intent(expect=expect).check_position(Stream(sql).head().position)
            copies.restore(sql, Path(file))
            summary = f"Restored {file}. The head hash is {Stream(sql).head().hash}."
            return replace(self._session.rebuild(sql, dry_run)[1], base=0, summary=summary)

        return self._session.transact(work, dry_run, create=True)

    def backup(self, file: File) -> results.Copied:
        """Write a consistent, checked copy as a SQLite ledger, while others go on writing."""
        return self._session.raw(lambda sql: copies.backup(sql, Path(file), self._session.progress))

    # Without a ledger

    @staticmethod
    def score(
        file: File,
        *,
        date: Day | None = None,
        fields: Mapping[str, object] = _NOTHING,
        rules: Mapping[str, str] = _NOTHING,
        headers: Mapping[str, str] = _NOTHING,
        encoding: str | None = None,
    ) -> results.Scored:
        """Matchpoint a file without storing it."""
        with translate_rule_errors():
            return scoring.score_file(
                Path(file), _options(date, None, encoding, headers, fields), rules
            )

    @staticmethod
    def scale(
        table: str, entries: int | Iterable[int], *, boards: int | None = None
    ) -> list[results.ScaleRow]:
        """A master-point table's awards, for each number of entries."""
        from projections.masterpoints import scale

        counts: Iterator[int] = iter([entries] if isinstance(entries, int) else entries)
        with translate_rule_errors():
            return [results.ScaleRow(entries=n, awards=scale(table, n, boards)) for n in counts]

    @staticmethod
    def write_spreadsheet(rows: Sequence[object], file: File) -> None:
        """Write a list of results as .csv or .xlsx, in which all text stays text."""
        write_spreadsheet(rows, Path(file))

    @staticmethod
    def formats() -> list[results.FormatInfo]:
        """The formats that can be imported."""
        from ledger.readers.registry import readers

        return [results.FormatInfo(name=r.name, description=r.description) for r in readers()]
