"""One game or row, with the evidence for it: its original row, and all that was done to it."""

from dataclasses import replace

from sqlalchemy import select

from ledger.errors import Refused, cite
from ledger.queries.citations import citations_of
from ledger.queries.decisions import decisions
from ledger.queries.games import listed_records
from ledger.queries.past_corrections import corrections_in
from ledger.results import RecordReport, RowVersion
from ledger.views import tables
from ledger.views.amendments import as_event, through_merges
from ledger.views.history import first_event_of, load_amended, load_event
from ledger.views.lookup import parse_id
from ledger.views.originals import originals_of
from ledger.views.people import PlayerNames
from ledger.views.view import View
from projections.core.messages import Message


def show_record(view: View, text: str) -> RecordReport:
    """Report a game or a bridge row, whether it stands or not."""
    letter, number = parse_id(text) or ("", 0)
    if not (first := letter in ("g", "r") and first_event_of(view, letter, number)):
        template = "There is no {id}: {action:games} and {action:show} list ids."
        raise Refused(Message("no-such-record", template, id=text))
    own, home = f"{letter}{number}", load_amended(view, first)
    event = load_event(view, home.holder(number))
    if not (stands := any(one.id == number for one in (*event.records, *event.set_aside))):
        games = [through_merges(one, view.merged) for one in home.games if one.id == number]
        entries = [through_merges(one, view.merged) for one in home.rows if one.id == number]
        event = replace(as_event(home, games, entries), id=event.id, name=event.name)
    spans = tables.spans.c
    stored_by = select(spans.decision).where(
        spans.letter == letter, spans.first <= number, spans.last >= number
    )
    [stored] = decisions(view, view.sql.scalars(stored_by)).values()
    rows = originals_of(view, [own]).get(own, [])
    made, texts = decisions(view, (row.decision for row in rows)), [row for row in rows if row.text]
    current = rows and citations_of(view).is_current(own, rows[-1])
    corrections = corrections_in(view, PlayerNames(view), first)
    voids = [one for one in corrections.get(0, ()) if "counts" in one.after]
    return RecordReport(
        id=own,
        pool=home.pool.name,
        event=event.name or None,
        event_id=f"e{event.id}",
        stands=stands,
        record=next(one for one in listed_records(view, home.pool, event) if one.id == own),
        decision=stored.id,
        recorded_at=stored.recorded_at,
        by=stored.by,
        reason=stored.reason,
        original=texts[0].text if texts else None,
        versions=[
            RowVersion(
                id=made[row.decision].id,
                recorded_at=made[row.decision].recorded_at,
                file=row.file,
                line=row.line,
                sha256=row.sha256,
                header=row.header or None,
                text=row.text or None,
            )
            for row in rows
        ],
        latest=cite(rows[-1].file, rows[-1].line) if current else None,
        corrections=[*corrections.get(number, ()), *voids],
    )
