"""One game, typed in."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ledger.command import Command
from ledger.errors import Refused
from ledger.importing.recording import tournament_fact
from ledger.importing.typed import player_with_id
from ledger.queries.explaining import Explainer
from ledger.queries.repeats import repeated_games
from ledger.results import Recorded
from ledger.text.names import name_key, tidy
from ledger.text.wording import describe
from ledger.views.accounts import player_steps
from ledger.views.history import events_between, load_amended, load_event, load_events
from ledger.views.lookup import find_event, parse_id, pool_of_players, today
from ledger.views.people import PlayerNames
from ledger.views.view import Pool
from ledger.writes.corrections import event_for
from ledger.writes.fields import (
    ONE_PERSON,
    game_field_names,
    named_player,
    normalize_fields,
    only_known,
    with_fields,
)
from ledger.writes.placing import (
    check_competition,
    checked,
    competition_named,
    with_event_fields,
)
from ledger.writes.repeating import ask_about_repeat
from ledger.writes.targets import warn_of_outcome
from projections.core.history import SET_ASIDE, Event, Game
from projections.core.messages import Message


class AddedGame(NamedTuple):
    pool: Pool
    event: int
    game: Game


def add_game(
    command: Command,
    names: tuple[str, str],
    result: str,
    given: Mapping[str, object],
    pool_name: str | None,
    system: str | None,
    new: bool,
    again: bool = False,
) -> AddedGame:
    """Gather one game. One that equals a game of its day is set aside, unless played `again`."""
    view, fields = command.view, {**normalize_fields(given), "result": tidy(result)}
    date = today()
    if competition := competition_named(view, fields, pool_name):
        pool_name = competition.pool
    if parse_id(fields.get("event", "")):  # a forgotten game: it belongs to that event's time
        number = find_event(view, fields["event"])
        pool_name = pool_name or load_amended(view, number).pool.name
        date = load_event(view, number).date or date
    if not pool_name and not system:
        pool_name = pool_of_players(view, "games", *names)
    pool = command.pool(pool_name, system, needs="games")
    only_known(fields, [*game_field_names(pool), "competition", "id1", "id2"], "A game")
    ids = fields.get("id1", ""), fields.get("id2", "")
    if name_key(names[0]) == name_key(names[1]) and ids[0] == ids[1]:
        raise Refused(ONE_PERSON)
    one, two = (
        _player(command, pool, tidy(name), identifier, new)
        for name, identifier in zip(names, ids, strict=True)
    )
    if one == two and all(ids):
        template = "Both sides have the id {id}, which belongs to one person: correct one id."
        raise Refused(Message("one-person", template, id=ids[0], field="id2"))
    blank = ("",) * len(pool.system.game_fields)
    game = Game(0, date, "", 0, one, two, "", "", "", blank, "", command.decision)
    game = with_fields(command, pool, game, fields)
    event = event_for(command, pool, fields.get("event", ""), game)
    game = checked(view, pool, *event, with_event_fields(view, pool, event[0], game))
    fact = tournament_fact(command, pool, Event(*event, game.date), [game], lambda key: key)
    assert fact.games
    game = game._replace(id=fact.games.first)
    command.add(fact)
    check_competition(command, pool, fact.event, game, competition)
    warn_of_outcome(command, pool, fact.event, {game.id})
    days_events = load_events(
        view, [n for *_, n in events_between(view, pool, game.date, game.date)]
    )
    doubts = repeated_games(days_events, PlayerNames(view).__getitem__)
    ask_about_repeat(command, doubts, f"g{game.id}", again)
    return AddedGame(pool, fact.event, game)


def close_with_game(command: Command, added: AddedGame) -> Recorded:
    """End the decision that added a game, and say how it counted."""
    view, (pool, event, game) = command.view, added
    written = command.close("record", "", f"g{game.id}")
    player = view.root(game.player1)
    explainer = Explainer(view, view.pools[pool.name])
    since = [taken for taken in player_steps(view, pool, player) if taken.date >= game.date]
    last = load_event(view, event).date
    steps = [one for one in since if one.date <= last and explainer.rests_on(player, one, game)]
    counted = SET_ASIDE if written.findings else steps[-1].kind if steps else "unrated"
    said = f"Recorded g{game.id} in e{event}: {describe(game, PlayerNames(view).__getitem__)}."
    how = _HOW.get(counted, f"It counted as a {counted} game.")
    return Recorded(
        **vars(replace(written, summary=f"{said} {how}")),
        game=f"g{game.id}",
        event_id=f"e{event}",
        counted=counted,
        steps=explainer.steps(player, steps),
    )


_HOW = {
    "match": "It counted as a match.",
    SET_ASIDE: "It is set aside, and not rated.",
    "unrated": "It is kept, and was not rated.",
    "provisional": "It counts towards a first rating.",
}


def _player(command: Command, pool: Pool, name: str, identifier: str, new: bool) -> int:
    if not identifier or parse_id(identifier):
        return named_player(command, pool, identifier or name, new=new)
    return player_with_id(command, pool, name, identifier, new=new)
