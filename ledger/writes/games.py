"""One game, typed in."""

from collections.abc import Mapping
from dataclasses import replace

from ledger.command import Command
from ledger.errors import Refused
from ledger.importing.directory import Directory
from ledger.importing.recording import tournament_fact
from ledger.queries.explaining import Explainer
from ledger.readers.records import Person, PlayerRecord, Reading
from ledger.results import Recorded
from ledger.text.names import name_key, tidy
from ledger.text.wording import describe
from ledger.views.accounts import player_steps
from ledger.views.history import load_amended, load_event
from ledger.views.lookup import find_event, parse_id, pool_of_players, today
from ledger.views.people import PlayerNames
from ledger.views.view import Pool
from ledger.writes.corrections import check_outcome, event_for
from ledger.writes.fields import (
    game_field_names,
    named_player,
    normalize_fields,
    only_known,
    with_fields,
)
from projections.core.history import Event, Game


def record_game(
    command: Command,
    names: tuple[str, str],
    result: str,
    given: Mapping[str, object],
    pool_name: str | None,
    system: str | None,
    new: bool,
) -> Recorded:
    view, fields = command.view, {**normalize_fields(given), "result": tidy(result)}
    date = today()
    if parse_id(fields.get("event", "")):  # a forgotten game: it belongs to that event's time
        number = find_event(view, fields["event"])
        pool_name = pool_name or load_amended(view, number).pool.name
        date = load_event(view, number).date or date
    if not pool_name and not system:
        pool_name = pool_of_players(view, "games", *names)
    pool = command.pool(pool_name, system, needs="games")
    only_known(fields, [*game_field_names(pool), "id1", "id2"], "A game")
    ids = fields.get("id1", ""), fields.get("id2", "")
    if name_key(names[0]) == name_key(names[1]) and ids[0] == ids[1]:
        raise Refused("Both sides are one person: correct one name.")
    one, two = (
        _player(command, pool, tidy(name), identifier, new)
        for name, identifier in zip(names, ids, strict=True)
    )
    blank = ("",) * len(pool.system.game_fields)
    game = Game(0, date, "", 0, one, two, "", "", "", blank, "", command.decision)
    game = with_fields(command, pool, game, fields)
    event = event_for(command, pool, fields.get("event", ""), game)
    fact = tournament_fact(command, pool, Event(*event, game.date), [game], lambda key: key)
    assert fact.games
    game = game._replace(id=fact.games.first)
    command.add(fact)
    written = command.close("record", "", f"g{game.id}")
    check_outcome(command, pool, fact.event, {game.id})

    player = view.root(one)
    explainer = Explainer(view, view.pools[pool.name])
    since = [step for step in player_steps(view, pool, player) if step.date >= game.date]
    last = load_event(view, fact.event).date
    steps = [step for step in since if step.date <= last and explainer.rests_on(player, step, game)]
    counted = steps[-1].kind if steps else "unrated"
    said = f"Recorded g{game.id} in e{fact.event}: {describe(game, PlayerNames(view).__getitem__)}."
    how = _HOW.get(counted, f"It counted as a {counted} game.")
    return Recorded(
        **vars(replace(written, summary=f"{said} {how}")),
        game=f"g{game.id}",
        event_id=f"e{fact.event}",
        counted=counted,
        steps=explainer.steps(player, steps),
    )


_HOW = {
    "match": "It counted as a match.",
    "unrated": "It is kept, and was not rated.",
    "provisional": "It counts towards a first rating.",
}


def _player(command: Command, pool: Pool, name: str, identifier: str, new: bool) -> int:
    if not identifier or parse_id(identifier):
        return named_player(command, pool, identifier or name, new=new)
    person, directory = Person(name, identifier), Directory(command)
    reading = Reading(players=[PlayerRecord(0, person, "", {})])
    key = directory.resolve(reading, pool.system.issuer)[person]
    if objection := directory.objection(key):
        raise Refused(f"{objection}.")
    if key < 0 and not new:
        raise Refused(f'There is no player "{name}" ({identifier}). For a new one, add --new.')
    command.warnings += [notice.message for notice in reading.notices]
    key = directory.admit(key)
    directory.store()
    return key
