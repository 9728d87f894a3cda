"""What is recorded: pools, events and games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from decimal import Decimal

from sqlalchemy import func, select

from ledger.errors import Refused, cite
from ledger.queries.clubs import of_club
from ledger.queries.explaining import Explainer
from ledger.results import (
    Change,
    EventInfo,
    EventReport,
    GameInfo,
    PoolInfo,
    RowInfo,
    Title,
)
from ledger.store.sql import select_in
from ledger.text.names import issuer_of, name_key
from ledger.text.wording import render_sheet
from ledger.views import tables
from ledger.views.accounts import events_of, latest_accounts, steps_of
from ledger.views.changes import change_of, decimal, moved
from ledger.views.findings import stored_findings
from ledger.views.history import events_between, load_events
from ledger.views.people import Identity, PlayerNames, identities, merged_identities
from ledger.views.view import Pool, View
from projections.core.book import StoredStep
from projections.core.history import (
    END_OF_TIME,
    RATEABLE,
    SAME_PLAYER,
    SET_ASIDE,
    UNRATED,
    Event,
    Game,
    Row,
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


def games(
    view: View, pool: Pool, player: int | None, numbers: Iterable[int] | None, as_of: str
) -> list[GameInfo]:
    """List the games that stand, in the order of history."""
    if not pool.system.rates_games:
        raise Refused(
            Message(
                "no-games",
                "The pool {pool} has no games: see {action:events} and {action:show}.",
                pool=pool.name,
            )
        )
    wanted = {number for _, _, number in events_between(view, pool, until=as_of or END_OF_TIME)}
    if player:
        wanted &= events_of(view, pool, player)
    if numbers is not None:
        wanted &= set(numbers)
    loaded = list(load_events(view, sorted(wanted)))
    found = [
        (event, game)
        for event in loaded
        for game in event.games
        if game.date <= (as_of or END_OF_TIME)
        and (not player or player in (game.player1, game.player2))
    ]
    found.sort(key=lambda pair: (pair[1].date, pair[1].time))
    people = merged_identities(
        view, {key for _, g in found for key in (g.player1, g.player2)} - {0}
    )
    ids = _telling_ids(pool, people)
    days = (found[0][1].date, found[-1][1].date) if found else ("", "")
    moves = _moves_by_game(_with_loose(view, pool, loaded), steps_of(view, pool, people, *days))
    return [_game(pool, event, game, people, ids, moves) for event, game in found]


def _with_loose(view: View, pool: Pool, events: list[Event]) -> list[Event]:
    """Return these events, and the loose games of their days that may be rated with them."""
    table, days = tables.events.c, {day for event in events if not event.name for day in event.days}
    query = select(table.id).where(table.pool == pool.home.name, table.name == "", table.size > 0)
    loose = {number for (number,) in select_in(view.sql, query, table.last, days)}
    return [*events, *load_events(view, sorted(loose - {event.id for event in events}))]


_Moves = Mapping[tuple[int, int], StoredStep]


def _moves_by_game(events: Iterable[Event], steps: Iterable[tuple[int, StoredStep]]) -> _Moves:
    """Return the steps that each rate one game, by game and player.

    A step for a block of games names only one of them, and so leaves others of its event or its
    day without a step.
    """
    moves = {(step.record, player): step for player, step in steps if step.event}
    sides = [
        (game.id, player, event.id, game.date)
        for event in events
        for game in event.games
        if game.status in RATEABLE
        for player in (game.player1, game.player2)
    ]
    blocks = {(p, within) for game, p, *both in sides if (game, p) not in moves for within in both}
    return {
        (game, player): moves[game, player]
        for game, player, event, date in sides
        if (player, event) not in blocks and (player, date) not in blocks
    }


def _telling_ids(pool: Pool, people: Mapping[int, Identity]) -> dict[int, str]:
    """The id by which a file would know each: the federation's, or for a namesake our own."""
    bearers = Counter(name_key(person.shown) for person in people.values())
    found = {}
    for key, person in people.items():
        ids = sorted(person.ids, key=lambda one: issuer_of(one) != pool.system.issuer)
        if ids or bearers[name_key(person.shown)] > 1:
            found[key] = ids[0] if ids else f"p{key}"
    return found


def _game(
    pool: Pool,
    event: Event,
    game: Game,
    people: Mapping[int, Identity],
    ids: Mapping[int, str],
    moves: _Moves,
) -> GameInfo:
    one, two = moves.get((game.id, game.player1)), moves.get((game.id, game.player2))
    set_aside = game.status == SET_ASIDE
    if set_aside:
        game = next(own for own in event.set_aside if own.id == game.id and isinstance(own, Game))
    return GameInfo(
        id=f"g{game.id}",
        date=game.date,
        time=game.time or None,
        event=event.name or None,
        event_id=f"e{event.id}",
        round=game.round or None,
        player1=people[game.player1].shown,
        id1=ids.get(game.player1),
        player2=people[game.player2].shown if game.player2 else None,
        id2=ids.get(game.player2),
        score1=Decimal(game.score1) if game.score1 else None,
        score2=Decimal(game.score2) if game.score2 else None,
        played=game.status in (*RATEABLE, UNRATED, SAME_PLAYER),
        status=game.status or None,
        source=cite(game.file, game.line),
        set_aside=set_aside,
        ledger_id1=f"p{game.player1}",
        ledger_id2=f"p{game.player2}" if game.player2 else None,
        before1=decimal(pool, one.before) if one else None,
        after1=decimal(pool, one.after) if one else None,
        before2=decimal(pool, two.before) if two else None,
        after2=decimal(pool, two.after) if two else None,
        columns={
            f: v or None for f, v in zip(pool.home.system.game_fields, game.details, strict=True)
        },
    )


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
    moves = _moves_by_game(_with_loose(view, pool, [event]), steps)
    people, rules = merged_identities(view, players), pool.timeline.rules(event.date)
    ids = _telling_ids(pool, people)
    aside = {row.id: row for row in event.set_aside if isinstance(row, Row)}
    rows = [
        RowInfo(
            id=f"r{row.id}",
            kind=row.kind,
            players=[names[player] for player in row.players],
            fields=row.fields,
            source=cite(row.file, row.line),
            set_aside=row.id in aside,
        )
        for row in sorted([*event.rows, *aside.values()], key=lambda row: row.id)
    ]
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
        games=len(event.games) or sum(row.kind == system.counted_row for row in rows),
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
        records=[*rows, *(_game(pool, event, game, people, ids, moves) for game in event.games)],
        corrections=[one for many in explainer.corrections[number].values() for one in many],
        warnings=[
            from_working(one.cause, one.text, names.__getitem__)
            for one in (system.check_event(event, rules) if event.records else ())
        ],
    )
