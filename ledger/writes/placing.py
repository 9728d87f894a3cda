"""Where a typed game goes, and what it takes from its event and its competition."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

from ledger.command import Command
from ledger.errors import Refused
from ledger.queries.competitions import find_competition
from ledger.store.facts_competitions import EventsPlaced
from ledger.views.competitions import (
    TEAM_FIELDS,
    Competition,
    Entries,
    as_rated,
    competition_of,
    competitions_of,
    filled_in,
    shared_fields,
)
from ledger.views.history import load_event
from ledger.views.people import PlayerNames
from ledger.views.view import Pool, View
from ledger.writes.targets import records_in
from projections.core.history import Game
from projections.core.messages import Message
from projections.core.system import RuleViolation


def competition_named(view: View, fields: dict[str, str], pool: str | None) -> Competition | None:
    """Take `competition` out of a game's typed fields, and name the game's event after it."""
    if not (name := fields.pop("competition", "")):
        return None
    competition = find_competition(view, name, pool)
    fields["event"] = fields.get("event") or competition.fields.get("event", competition.name)
    return competition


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
    found = competition_of(view, pool, stored)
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
        start=competition.fields.get("start", "any day"),
        end=competition.fields.get("end", "any day"),
        field="date",
    )


def _lacking_entries(view: View, competition: Competition, game: Game) -> Iterator[Message]:
    """Yield a warning for a player who is not entered, or whose entry alone has no roster."""
    entries, fields = (
        competitions_of(view).entries(competition.id),
        view.pools[competition.pool].system.game_fields,
    )
    with_team = {player for player, entry in entries.items() if entry.keys() & set(TEAM_FIELDS)}
    has_teams = any(
        v for name, v in zip(fields, game.details, strict=True) if name[:-1] in TEAM_FIELDS
    )
    for player in filter(None, map(view.root, (game.player1, game.player2))):
        about = {"player": PlayerNames(view)[player], "name": competition.name}
        if entries and player not in entries:
            text = '{player} is not entered in "{name}": see {action:enter}.'
            yield Message("not-entered", text, **about)
        elif with_team and player not in with_team and game.player2 and not has_teams:
            text = 'The entry of {player} in "{name}" has no roster, so this game has none either.'
            yield Message("entry-without-roster", text, **about)
