"""Where a typed game goes, and what it takes from its event and its competition."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from ledger.command import Command
from ledger.errors import Refused
from ledger.queries.competitions import find_competition
from ledger.store.facts_competitions import EventsPlaced
from ledger.views.competitions import (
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

_KEPT_THROUGH_AN_EVENT = ("roster", "tier")
"""What a player brings to every game of an event. A clock depends on the opponent."""


def competition_named(view: View, fields: dict[str, str], pool: str | None) -> Competition | None:
    """Take `competition` out of a game's typed fields, and name the game's event after it."""
    if not (name := fields.pop("competition", "")):
        return None
    competition = find_competition(view, name, pool)
    fields["event"] = fields.get("event") or competition.fields.get("event", competition.name)
    return competition


def with_event_fields(view: View, pool: Pool, event: int, game: Game) -> Game:
    """Return a game that joins an event, with the blanks filled that its games state alike.

    Rosters are left blank where the event would give only one of the two.
    """
    games = [one for _, one in records_in(view, event) if isinstance(one, Game)] if event else []
    stated = [dict(zip(pool.system.game_fields, one.details, strict=True)) for one in games]
    sides: dict[int, list[dict[str, str]]] = defaultdict(list)
    for other, details in zip(games, stated, strict=True):
        for seat, player in (("1", other.player1), ("2", other.player2)):
            own = {name: details.get(name + seat, "") for name in _KEPT_THROUGH_AN_EVENT}
            sides[view.root(player)].append(own)
    shared = _alike(stated, shared_fields(pool))
    entries: Entries = {
        key: _alike(sides[view.root(key)], _KEPT_THROUGH_AN_EVENT)
        for key in (game.player1, game.player2)
    }
    whole = filled_in(pool, game, shared, entries)
    return filled_in(pool, game, shared, {}) if _objection(pool, whole) else whole


def _status(pool: Pool, game: Game) -> str:
    rules = pool.timeline.rules(game.date)
    return pool.system.check_game(game.score1, game.score2, game.status, game.details, rules)


def _objection(pool: Pool, game: Game) -> Message | None:
    try:
        _status(pool, game)
    except RuleViolation as error:
        return error.message
    return None


def _alike(stated: list[dict[str, str]], names: Iterable[str]) -> dict[str, str]:
    values = {name: {fields[name] for fields in stated} for name in names}
    return {name: min(found) for name, found in values.items() if len(found) == 1 and any(found)}


def checked(view: View, pool: Pool, event: int, name: str, game: Game) -> Game:
    """Return a game with its status as it is to be stored. Raises RuleViolation.

    What the rules miss in it may come from its competition.
    """
    whole = as_rated(view, pool, event, name, game) if _objection(pool, game) else game
    return game._replace(status=_status(pool, whole))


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
        lacking = _objection(pool, as_rated(view, pool, event, stored.name, game))
        command.warnings += _not_entered(view, competition, game) or filter(None, [lacking])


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


def _not_entered(view: View, competition: Competition, game: Game) -> list[Message]:
    entries: Mapping[int, object] = competitions_of(view).entries(competition.id)
    return [
        Message(
            "not-entered",
            '{player} is not entered in "{name}": see {action:enter}.',
            player=PlayerNames(view)[player],
            name=competition.name,
        )
        for player in map(view.root, (game.player1, game.player2))
        if entries and player and player not in entries
    ]
