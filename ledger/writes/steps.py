"""The steps that a file of repairs can hold. Each one's docstring is how it is written."""

from collections.abc import Callable

from ledger.command import Command
from ledger.errors import Refused
from ledger.queries.rule_sets import checked_values
from ledger.views.history import load_event
from ledger.views.lookup import find_event, find_player, read_day, today
from ledger.writes import (
    adjustments,
    competitions,
    corrections,
    games,
    joining,
    merging,
    players,
    pools,
    rules,
    seasons,
    voiding,
    words,
)
from projections.core.messages import Message
from projections.core.timeline import RuleChange

STEPS: dict[str, Callable[..., None]] = {}


def _step(function: Callable[..., None]) -> Callable[..., None]:
    STEPS[function.__name__.removeprefix("_")] = function
    return function


def _yes(text: str) -> bool:
    return text.casefold() not in ("", "no", "false", "0")


@_step
def _void(command: Command, first: str, /, *more: str) -> None:
    """`void ID…`"""
    voiding.void_many(command, first, *more)


@_step
def _correct(command: Command, first: str, /, *more: str, new: str = "", **fields: str) -> None:
    """`correct ID… FIELD=VALUE…`"""
    for record in (first, *more):
        corrections.correct(command, record, fields, _yes(new))
        command.flush()


@_step
def _join(command: Command, event: str, keep: str, /) -> None:
    """`join EVENT KEEP`"""
    if load_event(command.view, find_event(command.view, event)).records:  # else it is done
        joining.join(command, event, keep)


@_step
def _merge(command: Command, duplicate: str, keep: str, /, *, void_copies: str = "") -> None:
    """`merge DUPLICATE KEEP [void_copies=yes]`"""
    if find_player(command.view, duplicate) != find_player(command.view, keep):
        merging.merge_with_copies(command, duplicate, keep, _yes(void_copies))


@_step
def _unmerge(command: Command, duplicate: str, /) -> None:
    """`unmerge DUPLICATE`"""
    merging.withdraw_merge(command, duplicate)


@_step
def _split(command: Command, player: str, first: str, /, *more: str, name: str) -> None:
    """`split PLAYER ID… name=NAME`"""
    merging.give_to_new_person(command, player, [first, *more], name)


@_step
def _rename(command: Command, player: str, name: str, /) -> None:
    """`rename PLAYER NAME`"""
    players.rename(command, player, name)


@_step
def _alias(command: Command, player: str, name: str, /) -> None:
    """`alias PLAYER NAME`"""
    players.alias(command, player, name)


@_step
def _edit(
    command: Command, player: str, /, *, id: str = "", drop_id: str = "", club: str | None = None
) -> None:
    """`edit PLAYER [id=ID] [drop_id=ID] [club=NAME]`"""
    players.edit(command, player, id.split(), drop_id.split(), club)


@_step
def _record(
    command: Command,
    player1: str,
    player2: str,
    result: str,
    /,
    *,
    pool: str | None = None,
    new: str = "",
    again: str = "",
    **fields: str,
) -> None:
    """`record PLAYER1 PLAYER2 RESULT [FIELD=VALUE…]`"""
    games.add_game(command, (player1, player2), result, fields, pool, None, _yes(new), _yes(again))


@_step
def _seed(
    command: Command,
    player: str,
    rating: str,
    /,
    *,
    date: str = "",
    pool: str | None = None,
    new: str = "",
    **fields: str,
) -> None:
    """`seed PLAYER RATING [date=DATE] [pool=NAME] [FIELD=VALUE…]`"""
    typed = adjustments.PlayerDirective("seed", player, read_day(date), fields | {"rating": rating})
    adjustments.direct_player(command, typed, pool, None, _yes(new))


@_step
def _grant(
    command: Command,
    player: str,
    points: str,
    /,
    *,
    kind: str,
    date: str = "",
    opening: str = "",
    pool: str | None = None,
) -> None:
    """`grant PLAYER POINTS kind=KIND [date=DATE] [opening=yes] [pool=NAME]`"""
    fields = {"kind": kind, "points": points} | ({"opening": "yes"} if _yes(opening) else {})
    when = read_day(date) or ("" if _yes(opening) else today())
    typed = adjustments.PlayerDirective("grant", player, when, fields)
    adjustments.direct_player(command, typed, pool, None, False)


@_step
def _a2(
    command: Command, /, *, date: str, shift: str = "", pool: str | None = None, again: str = ""
) -> None:
    """`a2 date=DATE [shift=N] [pool=NAME]`"""
    adjustments.order_a2(command, read_day(date), shift or None, pool, _yes(again))


@_step
def _rules(command: Command, word: str = "set", /, *, pool: str = "", **values: str) -> None:
    """`rules set KEY=VALUE… [from=DATE] [pool=NAME]`"""
    if word != "set":
        raise Refused(Message("bad-step", "write it as {shape}", shape=_rules.__doc__))
    chosen, date = command.pool(pool or None, None), read_day(values.pop("from", ""))
    rules.set_rules(command, chosen, [RuleChange(date, checked_values(chosen, date, values))])


@_step
def _competition(
    command: Command,
    verb: str,
    name: str,
    /,
    *more: str,
    pool: str | None = None,
    system: str | None = None,
    new: str = "",
    **fields: str,
) -> None:
    """`competition VERB NAME …`, as add, edit, enter, include, exclude, bonus or penalty"""
    match verb, more:
        case "add", ():
            competitions.add(command, name, fields, pool, system)
        case "edit", ():
            competitions.edit(command, name, fields, pool)
        case "enter", (player,):
            competitions.enter(command, name, player, fields, pool, _yes(new))
        case "include" | "exclude", (_, *_) if not fields:
            competitions.place_events(command, name, more, pool, out=verb == "exclude")
        case "bonus" | "penalty", (player, points) if fields.keys() <= {"date"}:
            points = "-" + points.lstrip("-−") if verb == "penalty" else points
            competitions.adjust(command, name, player, points, read_day(fields.get("date")), pool)
        case _:
            raise Refused(Message("bad-step", "write it as {shape}", shape=_competition.__doc__))


@_step
def _pool(command: Command, verb: str, /, *name: str, **fields: str) -> None:
    """`pool add NAME [system=SYSTEM] [games_of=POOL]`, `pool set NAME=VALUE… [pool=NAME]`"""
    if verb == "add" and len(name) == 1 and fields.keys() <= {"system", "games_of"}:
        pools.add_pool(command, name[0], fields.get("system"), fields.get("games_of"))
    elif verb == "set" and not name:
        pool = fields.pop("pool", None)
        seasons.set_pool(command, fields, pool)
    else:
        raise Refused(Message("bad-step", "write it as {shape}", shape=_pool.__doc__))


@_step
def _category(command: Command, verb: str, name: str, /, *who: str, **dates: str) -> None:
    """`category add|remove CATEGORY PLAYER… [from=DATE] [until=DATE]`"""
    if verb not in ("add", "remove") or dates.keys() - {"from", "until"}:
        raise Refused(Message("bad-step", "write it as {shape}", shape=_category.__doc__))
    start, end = read_day(dates.get("from")), read_day(dates.get("until"))
    seasons.set_category(command, name, who, start, end, member=verb == "add")


@_step
def _word(command: Command, word: str, /, *, pool: str = "", **meaning: str) -> None:
    """`word WORD FIELD=VALUE… [pool=NAME]`"""
    words.define(command, command.pool(pool or None, None), word, meaning)
