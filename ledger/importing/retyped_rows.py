"""Questions about new rows that are much like a row which has left their source.

They may be that row, edited and moved, or another game. Where it makes a difference which, since
the old game still counts or an officer has voided it, the new one is set aside.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import partial
from typing import cast

from ledger.errors import cite
from ledger.importing.existing import EVENT
from ledger.importing.like_rows import LikeRows, voided_by
from ledger.importing.matching import earlier_versions
from ledger.importing.plan import FileOutcome, PlannedRecord, PoolPlan, Question, StoredKeys
from ledger.importing.sides import faces_other_way, reseated
from ledger.importing.tournaments import Tournaments
from ledger.queries.overlap import NEAR_DAYS, days_apart
from ledger.store.spans import SpanSet
from ledger.text.wording import RESULT_FIELDS, describe
from ledger.views.amendments import fields_of, players_of
from ledger.views.findings import step
from projections.core.history import Game
from projections.core.messages import Message


def retyped_rows(plan: PoolPlan, tournaments: Tournaments) -> Iterator[Question]:
    """It must be settled by now which changes are stored."""
    by_source: dict[str, list[FileOutcome]] = defaultdict(list)
    for file in plan.files if plan.pool.system.rates_games else ():
        added = file.request.added  # the files of a folder are one source
        by_source[added.name if added else file.reading.source].append(file)
    applied = [one for one in plan.changes if one.applied]
    voided_now = {one.amendment.record for one in applied if one.kind == "gone"}
    back = {one.amendment.record for one in applied if one.kind == "back"}
    for files in by_source.values():
        gone = (one for file in files for one in plan.gone.get(file, ()))
        free = dict.fromkeys([*gone, *_voided(tournaments, files)])
        if all(one.id in voided_now for one in free):
            continue
        rows = LikeRows(tournaments, free)
        trimmed = _trimmed(plan, files, free)
        for new in (one for one in plan.records() if one.added or one.id in back):
            incoming = new.origin or new.mentions[0].incoming
            like = (
                rows.like(cast(Game, new.record), incoming.title) if incoming.file in files else ()
            )
            fitting = (one for one in like if not _is_rematch(one, new, trimmed))
            if old := next((one for one in fitting if one in free), None):
                del free[old]  # it answers for one row
                if old.id not in voided_now:
                    yield _question(tournaments, rows, old, new)


def _trimmed(
    plan: PoolPlan, files: Sequence[FileOutcome], gone: Iterable[PlannedRecord]
) -> set[PlannedRecord]:
    """The games that a sheet has dropped for their age: several, and older than all it has."""
    held = (row for one in plan.records() for file, row in one.sightings() if file in files)
    first_day = min((cast(Game, row).date for row in held), default="")
    older = {one for one in gone if cast(Game, one.record).date < first_day}
    return older if len(older) > (2 if any(file.matched for file in files) else 1) else set()


def _is_rematch(old: PlannedRecord, new: PlannedRecord, trimmed: Set[PlannedRecord]) -> bool:
    """Whether a week or more has passed, and the sides have changed or the sheet has moved on."""
    before, game = cast(Game, old.record), cast(Game, new.record)
    if (days_apart([before.date], [game.date]) or 0) <= NEAR_DAYS:
        return False
    return faces_other_way(before, game) or (old in trimmed and before.date < game.date)


def _voided(tournaments: Tournaments, files: Sequence[FileOutcome]) -> Iterator[PlannedRecord]:
    """The games that an officer voided, whose rows were in the last version and are not now."""
    matched = set().union(*(file.matched for file in files))
    for file in {f.reading.source: f for f in files if f.supplied_before}.values():
        earlier = earlier_versions(file, matched)
        unmatched = tournaments.with_ids(SpanSet.of(n for n in earlier if n not in matched))
        if voided := [one for one in unmatched if voided_by(one) and not one.mentions]:
            last = tournaments.last_rows.held_by(file.names)
            yield from (one for one in voided if one.id in last)


def _question(
    tournaments: Tournaments, rows: LikeRows, old: PlannedRecord, new: PlannedRecord
) -> Question:
    game, other = (describe(one.record, tournaments.directory.name) for one in (new, old))
    _, row = next(new.sightings())
    sources = [cite(row.file, row.line)]
    if old.voided:
        template = "{game} may be g{id} ({other}) edited, which was voided."
        text = Message("like-voided-row", template, game=game, id=old.id, other=other)
        return Question("double", text, sources, (), [new], lambda _: [step("void", new.shown_id)])
    template = "{game} may be g{id} ({other}) edited, whose row is gone and which still counts."
    text = Message("like-gone-row", template, game=game, id=old.id, other=other)
    repair = partial(_replace, tournaments, rows, old, new)
    return Question("double", text, sources, [old], [new], repair)


def _replace(
    tournaments: Tournaments,
    rows: LikeRows,
    old: PlannedRecord,
    new: PlannedRecord,
    _people: StoredKeys,
) -> list[str]:
    """The game that has a row stays, and gets the other's corrections."""
    assert old.stored
    row = reseated(cast(Game, new.record), tournaments.directory.merged)
    games = [rows.facing(cast(Game, one), row) for one in (old.stored.supplied, old.stored.current)]
    supplied, corrected, stated = (
        {
            **fields_of(game, tournaments.pool.system.game_fields),
            **{f"player{seat}": f"p{key}" for seat, key in enumerate(players_of(game), 1) if key},
        }
        for game in (*games, row)
    )
    fields = {
        f: text for f, text in corrected.items() if text not in (supplied.get(f), stated.get(f))
    }
    if not fields.keys().isdisjoint(RESULT_FIELDS):
        fields |= {field: corrected[field] for field in RESULT_FIELDS}
    if old.stored.event.conflict(old.id, [EVENT]) and old.tournament is not new.tournament:
        fields[EVENT] = old.tournament.name
    return [
        step("void", old.shown_id),
        *([step("correct", new.shown_id, **fields)] if fields else []),
    ]
