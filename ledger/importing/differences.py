"""What differs between a known row and its stored record, and what would bring them level."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import attrgetter
from typing import cast

from ledger.errors import cite
from ledger.importing.existing import EVENT, PLAYERS
from ledger.importing.known_rows import formats_of
from ledger.importing.like_rows import LikeRows, titles_of, voided_by
from ledger.importing.plan import (
    FileOutcome,
    IncomingEvent,
    Mention,
    PlannedAmendment,
    PlannedRecord,
    PoolPlan,
    Tournament,
)
from ledger.importing.sides import facing, is_open
from ledger.importing.tournaments import Tournaments
from ledger.queries.overlap import same_result
from ledger.store.facts import Amendment
from ledger.text.names import title_key
from ledger.text.wording import RESULT_FIELDS, describe, describe_change
from ledger.views.amendments import Record, fields_of, players_of
from projections.core.history import NOBODY, Game, Row
from projections.core.messages import fragment

_CONTENT = {
    kind: attrgetter(*(field for field in kind._fields if field not in ("id", "file", "line")))
    for kind in (Game, Row)
}


def says_the_same(record: Record, other: Record) -> bool:
    """Whether two records differ only in their ids and in where they come from."""
    content = _CONTENT[type(record)]
    return bool(content(record) == content(other))


def amendment_between(
    old: Game, new: Game, fields: Sequence[str], key: Callable[[int], int]
) -> Amendment:
    """The amendment that makes one game the other. Players are compared by `key`."""
    was, now = fields_of(old, fields), fields_of(new, fields)
    changed = {field: value for field, value in now.items() if value != was[field]}
    if not changed.keys().isdisjoint(RESULT_FIELDS):
        changed.update({field: now[field] for field in RESULT_FIELDS})
    seats = enumerate(zip(players_of(old), players_of(new), strict=True), 1)
    players = {seat: after for seat, (before, after) in seats if key(before) != key(after)}
    return Amendment(record=old.id, fields=changed, players=players)


class Differences:
    """Compares the stored records of a plan with the rows that mention them."""

    def __init__(self, plan: PoolPlan, tournaments: Tournaments) -> None:
        self._plan, self._tournaments, self._directory = plan, tournaments, tournaments.directory
        self._as_rated, self._cited = tournaments.existing.as_rated, tournaments.existing.cited
        self._fields = plan.pool.system.game_fields
        self._supplementary = plan.pool.system.supplementary_fields

    def find(self) -> list[PlannedAmendment]:
        found: list[PlannedAmendment] = []
        for tournament in self._plan.tournaments:
            if tournament.stored:
                found += self._of_event(tournament)
                records = (one for one in tournament.records if one.tournament is tournament)
                found += filter(None, map(self._of_record, records))
        for file, gone in self._plan.gone.items():
            sources = self._cited([planned.record for planned in gone])
            found += (self._gone(file, *one) for one in zip(gone, sources, strict=True))
        return found

    def _of_event(self, tournament: Tournament) -> Iterator[PlannedAmendment]:
        stored = tournament.stored
        assert stored
        for incoming in tournament.incoming:
            file, stated = incoming.file, {}
            if file.superseded or self._plan.homes[incoming] is not tournament:
                continue
            if incoming.event.rows and file.reading.format in formats_of(tournament):
                stated = {
                    field: value
                    for field, value in incoming.event.details.items()
                    if value
                    not in (stored.supplied.details.get(field), stored.current.details.get(field))
                    and (field in stored.current.details or field not in self._supplementary)
                }
                if incoming.event.date > stored.current.date and not stored.conflict(0, ["date"]):
                    later = {"date": incoming.event.date}  # a series has gone on
                    yield PlannedAmendment(
                        "completed", stored, Amendment(record=0, fields=later), file
                    )
            elif self._is_renamed(tournament, incoming):
                stated = {"name": incoming.event.name}
            if stated:
                text = describe_change(
                    {**stored.current.details, "name": stored.current.name}, stated
                )
                amendment, conflict = Amendment(record=0, fields=stated), stored.conflict(0, stated)
                yield PlannedAmendment(
                    "changed", stored, amendment, file, incoming.cited, text, conflict
                )

    def _is_renamed(self, tournament: Tournament, incoming: IncomingEvent) -> bool:
        """Whether a source has given all the rows of a tournament another title."""
        assert tournament.stored
        titles = {title_key(name) for name in (tournament.name, tournament.stored.supplied.name)}
        if incoming.title in titles or "name" in incoming.guessed or incoming.event.rows:
            return False
        return all(
            any(mention.revises and mention.incoming is incoming for mention in planned.mentions)
            and not planned.stored.event.conflict(planned.id, [EVENT])
            for planned in tournament.standing()
            if planned.stored
        )

    def _gone(self, file: FileOutcome, planned: PlannedRecord, source: str) -> PlannedAmendment:
        stored = planned.stored
        assert stored
        record, conflict = (
            stored.current,
            stored.event.conflict(stored.id) or self._kept_by(file, planned),
        )
        text = fragment(
            "({record}) was on this line, and is gone",
            record=describe(record, self._directory.name),
        )
        void = Amendment(record=stored.id, void=True)
        return PlannedAmendment("gone", stored.event, void, file, source, text, conflict)

    def _kept_by(self, file: FileOutcome, gone: PlannedRecord) -> int:
        """The decision that voided another form of this game's row, and so chose this one."""
        if not isinstance(game := gone.record, Game):
            return 0
        for title in sorted(titles_of(gone)):
            for twin in self._voided.like(game, title):
                together = any(gone.id in one and twin.id in one for one in file.supplied_before)
                if twin.id in file.matched and not together:
                    return voided_by(twin)
        return 0

    @cached_property
    def _voided(self) -> LikeRows:
        """The games that an officer has voided, and that a file still holds."""
        return LikeRows(self._tournaments, filter(voided_by, self._plan.records()))

    def _deciding(self, planned: PlannedRecord) -> Mention | None:
        """The row that a record is compared with: its own source's, or else the best file's."""
        mentions = [mention for mention in planned.mentions if not mention.file.superseded]
        if len(mentions) > 1 and isinstance(planned.record, Game):
            own = [mention for mention in mentions if mention.revises]
            rows = {cast(Game, mention.record): mention for mention in mentions}
            agreeing = [m for row, m in rows.items() if same_result(row, planned.record, False)]
            closed = [mention for row, mention in rows.items() if not is_open(row)]
            mentions = own or agreeing or closed or mentions
        return mentions[0] if mentions else None

    def _of_record(self, planned: PlannedRecord) -> PlannedAmendment | None:
        stored = planned.stored
        if not (stored and planned.mentions and (mention := self._deciding(planned))):
            return None
        row, event = mention.record, stored.event
        back = stored.id in event.supplied.voided
        home = self._plan.homes[mention.incoming]
        moves = (
            mention.revises
            and home is not planned.tournament
            and bool(home.name or planned.tournament.name)
        )
        if not (back or moves) and says_the_same(row, stored.supplied):
            return None
        fields, players = self._changes(planned, mention, stored.supplied)
        if not any(self._changes(planned, mention, planned.record)):
            fields, players = {}, {}
        if not (fields or players or back or moves):
            return None
        name = self._directory.name
        before = {**fields_of(stored.current, self._fields), EVENT: planned.tournament.name}
        before |= {
            f"player{seat}": name(key) for seat, key in enumerate(players_of(stored.current), 1)
        }
        after = {**fields, **{f"player{seat}": name(key) for seat, key in players.items()}}
        if moves and (home.name != planned.tournament.name or not after):
            after[EVENT] = home.name
        what = describe_change(before, after)
        if back:
            template = "is in the file again, and {change}" if what else "is in the file again"
            what = fragment(template, change=what)
        touched = [*fields, *([PLAYERS] if players else []), *([EVENT] if moves else [])]
        return PlannedAmendment(
            "back" if back else "changed",
            event,
            Amendment(
                record=stored.id, fields=fields, players=players, void=False if back else None
            ),
            mention.file,
            cite(row.file, row.line),
            fragment("({record}) {what}", record=describe(stored.current, name), what=what),
            event.conflict(stored.id, touched),
            home if moves else None,
        )

    def _changes(
        self, planned: PlannedRecord, mention: Mention, old: Record
    ) -> tuple[dict[str, str], dict[int, int]]:
        """Another program's file says less, or says it otherwise: there only results count."""
        assert planned.stored
        row, reading = mention.record, mention.file.reading
        same_format = reading.format == planned.stored.recording.format and not planned.combined
        if isinstance(row, Game) and isinstance(old, Game):
            row = facing(row, old, self._directory.root, self._fields)
            fields = self._of_game(mention, row, old, same_format)
        else:
            was, now = fields_of(old, ()), fields_of(row, ())
            compared = was.keys() | (now.keys() - self._supplementary)
            compared = compared if same_format else {"place"} & was.keys() & now.keys()
            fields = {f: now.get(f, "") for f in sorted(compared) if now.get(f) != was.get(f)}
        return fields, self._seats(row, old) if mention.revises or mention.edited else {}

    def _of_game(self, mention: Mention, row: Game, old: Game, same_format: bool) -> dict[str, str]:
        was, now = fields_of(old, self._fields), fields_of(row, self._fields)
        compared = [field for field in self._fields if same_format and now[field]]
        if mention.revises:
            columns = set(mention.file.reading.columns.values())
            slot = (
                ["time", "round"]
                if "date" in mention.incoming.guessed
                else ["date", "time", "round"]
            )
            compared = [field for field in (*slot, *self._fields) if now[field] or field in columns]
        fields = {field: now[field] for field in compared if now[field] != was[field]}
        if any(not was[field] for field in fields):
            # A row may restate what the game takes from its competition.
            rated = fields_of(self._as_rated(mention.incoming.event.name, old), self._fields)
            fields = {field: value for field, value in fields.items() if value != rated[field]}
        respelt = same_format and any(now[field] != was[field] for field in RESULT_FIELDS)
        says_less = (is_open(row) and not is_open(old)) or "results" in mention.incoming.guessed
        if (respelt or not same_result(row, old, swapped=False)) and (
            mention.revises or not says_less
        ):
            fields.update({field: now[field] for field in RESULT_FIELDS})
        return fields

    def _seats(self, row: Record, old: Record) -> dict[int, int]:
        directory = self._directory
        was: Mapping[int, int] = dict(enumerate(map(directory.final, players_of(old)), 1))
        now = dict(enumerate(players_of(row), 1))
        return {
            seat: key
            for seat in sorted(was.keys() | now.keys())
            if (held := was.get(seat, NOBODY)) not in directory.erased
            and (key := now.get(seat, NOBODY)) not in directory.ambiguous
            and directory.final(key) != held
        }
