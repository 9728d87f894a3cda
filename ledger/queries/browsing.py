"""What is recorded: pools and events."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from sqlalchemy import func, select

from ledger.errors import Refused
from ledger.queries.clubs import of_club
from ledger.queries.explaining import Explainer
from ledger.queries.games import listed_records
from ledger.results import (
    Change,
    EventInfo,
    EventReport,
    GameInfo,
    PoolInfo,
    Title,
)
from ledger.text.wording import render_sheet
from ledger.views import tables
from ledger.views.accounts import latest_accounts, steps_of
from ledger.views.changes import change_of, moved
from ledger.views.findings import stored_findings
from ledger.views.history import load_events
from ledger.views.people import PlayerNames, identities, merged_identities
from ledger.views.view import Pool, View
from projections.core.book import StoredStep
from projections.core.history import (
    END_OF_TIME,
)
from projections.core.messages import Message, from_working


def pools(view: View) -> list[PoolInfo]:
    """List the pools, each with its size."""
    events, standings = tables.events.c, tables.standings.c
    totals = select(
        func.count(), func.sum(events.size), func.min(events.first), func.max(events.last)
    )
    found = []
    for pool in view.pools.values():
        of_pool = totals.where(events.pool == pool.home.name, events.size > 0)
        count, size, first, last = view.sql.execute(of_pool).one()
        found.append(
            PoolInfo(
                name=pool.name,
                system=pool.system_name,
                edition=pool.edition,
                players=view.sql.scalar(select(func.count()).where(standings.pool == pool.name))
                or 0,
                events=count,
                games=int(size or 0),
                first=first,
                last=last,
                games_of=pool.games_of.name if pool.games_of else None,
                lacks=pool.lack,
                takes=("games",) * (pool.system.rates_games and not pool.games_of)
                + pool.system.directives,
                decimals=pool.system.shown_places,
                set_aside=len(
                    {r for one in stored_findings(view, pool.name) for r in one.set_aside}
                ),
            )
        )
    return found


def events(
    view: View, pool: Pool | None, until: str = "", since: str = "", club: str = ""
) -> list[EventInfo]:
    """List the events that stand and have play between two days, by date.

    With `club`, only those in which one of its members played.
    """
    table, until = tables.events.c, until or END_OF_TIME
    query = select(tables.events).where(table.size > 0, table.first <= until, table.last >= since)
    query = query.where(table.pool == pool.home.name) if pool else query
    rows = view.sql.execute(query.order_by(table.last, table.id)).all()
    if club:
        everybody = set(map(view.root, identities(view)))
        members = of_club(view, everybody, club, "" if until == END_OF_TIME else until)
        theirs = {e.id for e in load_events(view, (r.id for r in rows)) if e.players() & members}
        rows = [row for row in rows if row.id in theirs]
    return [
        EventInfo(
            id=f"e{row.id}",
            pool=row.pool,
            name=row.name or None,
            first=row.first,
            date=row.last,
            games=row.size,
        )
        for row in rows
    ]


def event_changes(
    pool: Pool, steps: Iterable[tuple[int, StoredStep]], names: PlayerNames
) -> list[Change]:
    """What one event's steps did to each player. A rating that began in it is no gain."""
    own: dict[tuple[int, str], list[StoredStep]] = defaultdict(list)
    for player, step in steps:
        own[player, pool.system.track_of(step)].append(step)
    changes = []
    for (player, _), taken in own.items():
        before = next((step.before for step in taken if step.before is not None), None)
        moves = [m for step in taken if (m := moved(pool, step.before, step.after)) is not None]
        change = change_of(pool, player, names[player], before, taken[-1].after)
        changes.append(replace(change, change=sum(moves, Decimal()) if moves else None))
    return sorted(changes, key=lambda one: (one.change is None, -(one.change or 0), one.name))


def show(view: View, pool: Pool, number: int) -> EventReport:
    """Report one event: its tables, its records, and what it did to each player."""
    explainer = Explainer(view, pool)
    explainer.load([number])
    event, names, system = explainer.events[number], explainer.names, pool.system
    if not event.records and not event.set_aside:
        raise Refused(
            Message(
                "does-not-stand",
                "{id} does not stand: it was voided, or its import was reverted.",
                id=f"e{number}",
            )
        )
    first, players = next(iter(event.days), event.date), event.players()
    steps = [p for p in steps_of(view, pool, players, first, event.date) if p[1].event == number]
    people, rules = merged_identities(view, players), pool.timeline.rules(event.date)
    records = listed_records(view, pool, event)
    sheets = (
        [*system.sheets(event, rules), *system.award_sheets(event, steps, rules)]
        if event.records
        else []
    )
    return EventReport(
        id=f"e{number}",
        pool=pool.name,
        name=event.name or None,
        first=first,
        date=event.date,
        games=sum(isinstance(one, GameInfo) or one.kind == system.counted_row for one in records),
        details=event.details,
        sheets=[render_sheet(table, names.__getitem__) for table in sheets],
        changes=event_changes(pool, steps, names),
        honours=[
            Title(
                date=honour.date,
                id=f"p{player}",
                name=names[player],
                title=honour.name,
                event=event.name or None,
                club=people[player].club or None,
            )
            for player, account in sorted(latest_accounts(view, pool, players).items())
            for honour in system.honours(account)
            if honour.event == number
        ],
        records=records,
        corrections=[one for many in explainer.corrections[number].values() for one in many],
        warnings=[
            from_working(one.cause, one.text, names.__getitem__)
            for one in (system.check_event(event, rules) if event.records else ())
        ],
    )
