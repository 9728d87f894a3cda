"""The fields that a write takes, for a front end that builds forms from them."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from ledger.errors import Refused, cite
from ledger.results import Form, FormField
from ledger.text.wording import describe, result_of
from ledger.views.amendments import fields_of, players_of
from ledger.views.competitions import competition_fields, side_fields
from ledger.views.history import event_names, load_event
from ledger.views.lookup import choose_pool, parse_id, today
from ledger.views.people import PlayerNames
from ledger.views.view import Pool, View
from ledger.writes.targets import Target, find_target
from projections.competitions import scheme
from projections.core.history import BYE, PLAYED, STATUSES, Game
from projections.core.messages import Message
from projections.core.parameters import Choice, yes_no
from projections.core.system import RuleViolation

_CHESS_RESULTS = ("1-0", "½-½", "0-1")
_OF_ANY_GAME = ("player1", "player2", "result", "date", "event", "round", "time", "status")
_KINDS = ("game", "seed", "competition", "entry", "word", "columns", "rule")
_UNLISTED_RULES = ("category.3", "B.row.12", "tier.Wood Elf", "importance.Derby", "roster.Trolls")
"""One key of each family whose rules are listed only once they are set."""


def form(view: View, subject: str, pool_name: str | None) -> Form:
    """The fields of a stored record with their values, or the blank ones of a kind of write."""
    if parse_id(subject):
        return _of_target(view, find_target(view, subject))
    if subject not in _KINDS:
        raise Refused(
            Message(
                "no-such-form",
                'There is no form "{subject}": give an id, or one of {kinds}.',
                subject=subject,
                kinds=", ".join(_KINDS),
            )
        )
    pool = choose_pool(view.pools, pool_name, needs={"game": "games"}.get(subject, ""))
    return Form(pool=pool.name, fields=_fields(pool, dict.fromkeys(_names(pool, subject), "")))


def columns(pool: Pool | None = None) -> list[str]:
    """What a file's column can be taken for, in one pool or in any."""
    # The readers are slow to load, and no other form needs them.
    from ledger.readers.bridge import standings, travellers
    from ledger.readers.tables import game_columns, players

    of_games = [*game_columns.GAME_COLUMNS]
    of_rows = [*standings.COLUMNS, *travellers.COLUMNS]
    if pool:
        foreign = set(game_columns.DETAILS) - set(pool.system.game_fields)
        of_games = [name for name in of_games if pool.system.rates_games and name not in foreign]
        of_rows = [] if pool.system.rates_games else of_rows
    return list(dict.fromkeys([*of_games, *of_rows, *players.COLUMNS]))


def _names(pool: Pool, kind: str) -> Iterable[str]:
    if kind == "columns":
        return columns(pool)
    system = pool.system
    of_games = competition_fields(pool)
    return {
        "game": [*_OF_ANY_GAME, *system.game_fields],
        "seed": system.seed_fields,
        "rule": ["key"],
        "competition": [*scheme.FIELDS, "start", "end", "stages", *of_games],
        "entry": [*side_fields(pool), "team", "group", "withdrawn"],
        "word": [*system.word_fields, "result", "status"],
    }[kind]


def _of_target(view: View, target: Target) -> Form:
    pool, record, names = target.home.pool, target.record, PlayerNames(view)
    system, name = pool.system, event_names(view, [target.holder])[target.holder]
    keys = [view.root(key) for key in players_of(record)] if record else []
    values = {f"player{seat}": names[key] for seat, key in enumerate(keys, 1)}
    if isinstance(record, Game):
        result = result_of(record.score1, record.score2, PLAYED)
        stated = {
            **values,
            **fields_of(record, system.game_fields),
            "result": result,
            "event": name,
        }
        values = {field: stated[field] for field in _names(pool, "game")}
    elif record:
        values |= {field: record.fields.get(field, "") for field in system.row_fields[record.kind]}
    else:
        event = load_event(view, target.holder)
        values = {"name": name, "last_day" if len(event.days) > 1 else "date": event.date}
        values |= {field: event.details.get(field, "") for field in system.event_fields}
        for place, field in enumerate(system.game_fields):
            if not field.endswith(("1", "2")):
                given = {game.details[place] for game in event.games}
                values[field] = given.pop() if len(given) == 1 else ""
    return Form(
        pool=pool.name,
        id=target.id,
        event_id=f"e{target.holder}",
        title=describe(record, lambda key: names[view.root(key)]) if record else name,
        source=cite(record.file, record.line) if record else None,
        players=[f"p{key}" for key in keys if key],
        fields=_fields(pool, values),
    )


def _fields(pool: Pool, values: Mapping[str, str]) -> list[FormField]:
    return [
        FormField(name=name, value=value, choices=_choices(pool, name))
        for name, value in values.items()
    ]


def _is_rule(pool: Pool, key: str) -> bool:
    with suppress(RuleViolation):
        pool.system.parameter(key, pool.edition)
        return True
    return False


def _choices(pool: Pool, field: str) -> Sequence[str]:
    system, rules = pool.system, pool.timeline.rules(today())
    blank = ("",) * len(system.game_fields)
    if field == "status" and system.rates_games:
        return [status for status in STATUSES if status not in (PLAYED, BYE)]
    if field == "result" and system.rates_games:
        with suppress(RuleViolation):
            system.check_game("3", "0", PLAYED, blank, rules)
            return ()  # any score, such as touchdowns
        return _CHESS_RESULTS
    if field == "key":
        return [key for key in _UNLISTED_RULES if _is_rule(pool, key)]
    if field == "tiebreaks":
        return (*scheme.TIE_BREAKS, "none")
    for checks in (system.event_fields, *system.row_fields.values()):
        if isinstance(check := checks.get(field), Choice):
            return check.words
        if check is yes_no:
            return "yes", "no"
    for kind, filled in system.word_fields.items():
        if field == kind or field in filled:
            return sorted(set(system.meanings(kind, rules).values()))
    return ()
