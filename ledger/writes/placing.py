"""Where a typed game goes, and what it takes from its event and its competition."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

from sqlalchemy import select

from ledger.command import Command
from ledger.errors import Refused
from ledger.importing.typed import event_named
from ledger.queries.competitions import find_competition
from ledger.store.facts_competitions import EventsPlaced
from ledger.text.names import title_key
from ledger.views import tables
from ledger.views.competitions import (
    TEAM_FIELDS,
    Competition,
    Entries,
    are_cup_games,
    as_rated,
    competition_of,
    competitions_of,
    entered_with_team,
    filled_in,
    has_teams,
    shared_fields,
)
from ledger.views.history import load_event
from ledger.views.people import PlayerNames
from ledger.views.view import Pool, View
from ledger.writes.targets import records_in
from projections.competitions.scheme import SERIES
from projections.core.history import Game
from projections.core.messages import Message, fragment
from projections.core.periods import days_after
from projections.core.system import RuleViolation

_CUP_BREAK = 180
"""The most days between two rounds of a cup. Next year's is another event."""


def competition_named(view: View, fields: dict[str, str], pool: str | None) -> Competition | None:
    """Take `competition` out of a game's typed fields, and name the game's event after it."""
    if not (name := fields.pop("competition", "")):
        return None
    competition = find_competition(view, name, pool)
    fields["event"] = fields.get("event") or competition.fields.get("event", competition.name)
    return competition


def event_to_join(view: View, pool: Pool, name: str, game: Game) -> int:
    """Return the stored event of this name that a typed game belongs to, or 0 for a new one.

    It is the one that an import would choose, unless that is another season or another evening of
    a series. A game with no round or stage to go by still joins the cup that it names.
    """
    number = event_named(view, pool, name, game) or _cup_named(view, pool, name, game.date)
    known = competitions_of(view)
    wanted = known.owner(pool.name, 0, name, game.date)
    if not number or not known.titled(pool.name, name):
        return number
    event = load_event(view, number)
    if number not in known.placed and competition_of(view, pool, event) is not wanted:
        return 0
    same_evening = days_after(next(iter(event.days)), -1) <= game.date <= days_after(event.date, 1)
    return number if same_evening or not wanted or wanted.fields["kind"] != SERIES else 0


def _cup_named(view: View, pool: Pool, name: str, date: str) -> int:
    """Return the latest event of this name that had begun by a day, if it is a cup going on."""
    table = tables.events.c
    query = select(table.id, table.name).where(
        table.pool == pool.name,
        table.size > 0,
        table.first <= date,
        table.last >= days_after(date, -_CUP_BREAK),
    )
    rows = view.sql.execute(query.order_by(table.last.desc(), table.id.desc()))
    number = next((row.id for row in rows.all() if title_key(row.name) == title_key(name)), 0)
    games = [one for _, one in records_in(view, number) if isinstance(one, Game)] if number else []
    return number if are_cup_games(pool, games) else 0


def with_event_fields(view: View, pool: Pool, event: int, game: Game) -> Game:
    """Return a game that joins an event, with the blanks filled that its games state alike."""
    games = [one for _, one in records_in(view, event) if isinstance(one, Game)] if event else []
    stated = [dict(zip(pool.system.game_fields, one.details, strict=True)) for one in games]
    sides: dict[int, list[dict[str, str]]] = defaultdict(list)
    for other, details in zip(games, stated, strict=True):
        for seat, player in (("1", other.player1), ("2", other.player2)):
            own = {name: details.get(name + seat, "") for name in TEAM_FIELDS}
            sides[view.root(player)].append(own)
    shared = _alike(stated, shared_fields(pool))
    entries: Entries = {
        key: _alike(sides[view.root(key)], TEAM_FIELDS) for key in (game.player1, game.player2)
    }
    return filled_in(pool, game, shared, entries)


def _alike(stated: list[dict[str, str]], names: Iterable[str]) -> dict[str, str]:
    values = {name: {fields[name] for fields in stated} for name in names}
    return {name: min(found) for name, found in values.items() if len(found) == 1 and any(found)}


def checked(view: View, pool: Pool, event: int, name: str, game: Game) -> Game:
    """Return a game with its status as it is to be stored. Raises RuleViolation.

    What the rules miss in it may come from its competition.
    """
    check = partial(pool.system.check_game, game.score1, game.score2, game.status)
    rules = pool.timeline.rules(game.date)
    try:
        return game._replace(status=check(game.details, rules))
    except RuleViolation:
        return game._replace(status=check(as_rated(view, pool, event, name, game).details, rules))


def check_competition(
    command: Command, pool: Pool, event: int, game: Game, wanted: Competition | None
) -> None:
    """Put a stored game's event into the competition that was named, and warn of non-entrants."""
    command.flush()
    view = command.view
    stored = load_event(view, event)
    found = competition_of(view, pool, stored, game.date)
    if wanted and not wanted.spans(game.date, game.date):
        raise Refused(_outside(wanted, game.date))
    if wanted and (not found or found.id != wanted.id):
        if len(stored.games) > 1:
            raise Refused(
                Message(
                    "event-not-in-competition",
                    'e{event} is no part of "{name}": '
                    '{action:include_events "{name}" e{event}} puts all its games there.',
                    event=event,
                    name=wanted.name,
                    field="event",
                )
            )
        command.add(EventsPlaced(competition=wanted.id, events=(event,)))
    if competition := wanted or found:
        command.flush()
        command.warnings += _lacking_entries(
            view, competition, as_rated(view, pool, event, stored.name, game)
        )


def _outside(competition: Competition, date: str) -> Message:
    return Message(
        "outside-competition",
        '{date} is outside "{name}", which runs from {start} to {end}: give the game\'s date, or '
        'change the dates with {action:edit_competition "{name}"}.',
        date=date,
        name=competition.name,
        start=competition.fields.get("start", fragment("any day")),
        end=competition.fields.get("end", fragment("any day")),
        field="date",
    )


def _lacking_entries(view: View, competition: Competition, game: Game) -> Iterator[Message]:
    """Yield a warning for a player who is not entered, or whose entry alone has no roster."""
    entries, pool = competitions_of(view).entries(competition.id), view.pools[competition.pool]
    with_team = entered_with_team(entries)
    for player in filter(None, map(view.root, (game.player1, game.player2))):
        about = {"player": PlayerNames(view)[player], "name": competition.name}
        if entries and player not in entries:
            text = '{player} is not entered in "{name}": see {action:enter}.'
            yield Message("not-entered", text, **about)
        elif with_team and player not in with_team and game.player2 and not has_teams(pool, game):
            text = 'The entry of {player} in "{name}" has no roster, so this game has none either.'
            yield Message("entry-without-roster", text, **about)
