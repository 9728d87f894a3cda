"""Games and rows as they are listed: with names, ids, sources and the ratings around them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal

from sqlalchemy import select

from ledger.errors import Refused
from ledger.queries.citations import citations_of
from ledger.results import (
    GameInfo,
    RowInfo,
)
from ledger.store.sql import select_in
from ledger.text.names import issuer_of, name_key
from ledger.views import tables
from ledger.views.accounts import events_of, steps_of
from ledger.views.changes import decimal
from ledger.views.history import events_between, load_events
from ledger.views.people import Identity, PlayerNames, merged_identities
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
from projections.core.messages import Message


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
    return _described(view, pool, loaded, found)


def listed_records(view: View, pool: Pool, event: Event) -> list[GameInfo | RowInfo]:
    """List one event's games or rows, with those that are set aside."""
    if event.games:
        return [*_described(view, pool, [event], [(event, game) for game in event.games])]
    aside = {row.id: row for row in event.set_aside if isinstance(row, Row)}
    rows = sorted([*event.rows, *aside.values()], key=lambda row: row.id)
    names = PlayerNames(view, (player for row in rows for player in row.players))
    citations = citations_of(view)
    citations.load(rows)
    return [
        RowInfo(
            id=f"r{row.id}",
            kind=row.kind,
            players=[names[player] for player in row.players],
            fields=row.fields,
            source=citations.of(row),
            set_aside=row.id in aside,
        )
        for row in rows
    ]


def _described(
    view: View, pool: Pool, events: list[Event], chosen: list[tuple[Event, Game]]
) -> list[GameInfo]:
    """Describe some of the games of these events."""
    people = merged_identities(view, {p for _, g in chosen for p in (g.player1, g.player2)} - {0})
    ids, days = _telling_ids(pool, people), {day for event in events for day in event.days} or {""}
    steps = steps_of(view, pool, people, min(days), max(days))
    moves, citations = _moves_by_game(_with_loose(view, pool, events), steps), citations_of(view)
    citations.load(game for _, game in chosen)
    return [_game(pool, e, game, people, ids, moves, citations.of(game)) for e, game in chosen]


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
    source: str,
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
        source=source,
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
