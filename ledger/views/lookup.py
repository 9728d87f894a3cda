"""From what an officer types to the pool, player, event or moment meant."""

import datetime
import re
from collections.abc import Mapping
from typing import Any

from sqlalchemy import ColumnElement, func, select

from ledger.errors import Refused, Unavailable
from ledger.text.names import federation_id, id_key, name_key, tidy, title_key
from ledger.views import tables
from ledger.views.accounts import first_months
from ledger.views.people import identities, merged_identities, players_known_as
from ledger.views.view import Pool, View
from projections.core.messages import Message, one_of
from projections.core.parameters import suggest
from projections.core.system import System
from projections.systems import SystemUnavailable, all_systems, package_for, system_named

Day = str | datetime.date
Moment = int | str | datetime.datetime

_ID = re.compile(r"([pgerdo])([0-9]{1,15})")


def today() -> str:
    return str(datetime.date.today())


def read_day(value: Day | None) -> str:
    """Read a date as an officer typed it. Gives ISO text, or "" for none."""
    if not isinstance(value, str):
        return value.isoformat()[:10] if value else ""
    if not value:
        return ""
    from ledger.readers.parsing.cells import BadCell
    from ledger.readers.parsing.dates import Dates
    from ledger.readers.records import Options, Unreadable

    try:
        return Dates([value], Options()).read(value).date
    except (BadCell, Unreadable):
        raise Refused(
            Message(
                "bad-date",
                '"{text}" is not one certain day: write it as 2024-03-31.',
                text=tidy(value),
                field="date",
            )
        ) from None


def parse_id(text: str) -> tuple[str, int] | None:
    """The letter and number of one of the ledger's own ids, such as g412."""
    match = _ID.fullmatch(text.strip().lower())
    return (match[1], int(match[2])) if match else None


def _takes(system: System[Any], needs: str) -> bool:
    return system.rates_games if needs == "games" else not needs or needs in system.directives


def choose_pool(
    pools: Mapping[str, Pool],
    name: str | None,
    system: str | None = None,
    *,
    needs: str = "",
    create: bool = False,
) -> Pool:
    """Find the pool named, or the only one that takes what is needed: "games", or a directive.

    A new pool is returned, but not recorded.
    """
    system = system.casefold() if system else None
    if system and all(pool.system_name != system for pool in pools.values()):
        try:
            system_named(system)
        except SystemUnavailable as error:
            raise Refused(error.message) from None
    fitting = _fitting(pools, name, system, needs)
    if needs:  # what is recorded goes to the pool that holds the games
        fitting = [pool for pool in fitting if not pool.games_of] or fitting
    if len(fitting) == 1:
        if lack := fitting[0].lack:
            raise Unavailable(lack)
        return fitting[0]
    if fitting:
        names = ", ".join(pool.name for pool in fitting)
        raise Refused(
            Message("which-pool", "Say which pool, with {option:pool}: {pools}.", pools=names)
        )
    systems = [system] if system else [one.name for one in all_systems() if _takes(one, needs)]
    if create and len(systems) == 1:
        return _new_pool(pools, name, systems[0])
    if name:
        near = suggest(name, pools)
        lack = Message("no-such-pool", 'There is no pool "{name}".{near}', name=name, near=near)
    else:
        lack = Message("no-such-pool", "No pool fits.")
    if not create:
        raise Refused(lack.within("{message} See {action:pools}.", field="pool"))
    choices = one_of(filter(None, [", ".join(systems[:-1]), *systems[-1:]]))
    raise Refused(
        lack.within("{message} Start one with {option:system} {systems}.", systems=choices)
    )


def _fitting(
    pools: Mapping[str, Pool], name: str | None, system: str | None, needs: str
) -> list[Pool]:
    if name:
        named = [pool for pool in pools.values() if title_key(pool.name) == title_key(name)]
        if named and system and named[0].system_name != system:
            raise Refused(
                Message(
                    "other-system",
                    'The pool "{pool}" is rated by {its_system}, not {system}: '
                    "name another with {option:pool}.",
                    pool=named[0].name,
                    its_system=named[0].system_name,
                    system=system,
                )
            )
        return named
    in_use = [pool for pool in pools.values() if not pool.dropped]
    if system:
        rated_so = [pool for pool in in_use if pool.system_name == system]
        return [pool for pool in rated_so if pool.name == system] or rated_so
    return [pool for pool in in_use if _takes(pool.system, needs)]


def _new_pool(pools: Mapping[str, Pool], name: str | None, system: str) -> Pool:
    if not name and system in pools:
        raise Refused(
            Message(
                "other-system",
                'The pool "{pool}" has another system: name a new one with {option:pool}.',
                pool=system,
            )
        )
    edition = system_named(system).new_edition()
    return Pool(tidy(name or "") or system, system, edition, package=package_for(system))


def pool_of_players(view: View, needs: str, *players: str) -> str | None:
    """The one pool that takes what is needed and has a history of all these, if there is one."""
    fitting = {p.name for p in view.pools.values() if _takes(p.system, needs) and not p.games_of}
    for text in players if len(fitting) > 1 else ():
        if keys := candidates(view, text):
            fitting &= {name for key in keys for name in first_months(view, view.root(key))}
    return fitting.pop() if len(fitting) == 1 else None


def _exists(view: View, key: int) -> bool:
    """Whether a key was given out. An earlier state lacks the details of someone erased later."""
    has_details = not identities(view, [key])[key].erased
    return has_details or key in view.erased or bool(key and first_months(view, view.root(key)))


def candidates(view: View, text: str) -> list[int]:
    """The keys, merged or not, that go by this id or name."""
    letter, key = parse_id(text) or ("", 0)
    if letter == "p" and _exists(view, key):
        return [key]
    issuers = {pool.system.issuer for pool in view.pools.values()} or {"id"}
    ids = [id_key(federation_id(text, issuer)) for issuer in issuers]
    found = players_known_as(view, [name_key(text), *ids])
    return found.get(name_key(text)) or sorted({key for i in ids for key in found.get(i, ())})


def find_key(view: View, text: str, pool: Pool | None = None) -> int:
    """The one key meant, before merges. Of namesakes, the only one in the pool is meant."""
    keys = candidates(view, text)
    roots = {view.root(key) for key in keys}
    if len(roots) > 1 and pool:
        roots = {root for root in roots if pool.name in first_months(view, root)} or roots
    if len(roots) > 1:
        listed = "; ".join(str(one) for _, one in sorted(merged_identities(view, roots).items()))
        raise Refused(
            Message(
                "ambiguous-player",
                '"{text}" could be several people: {people}. Give the id instead.',
                text=text,
                people=listed,
                field="player",
            )
        )
    if not roots:
        raise Refused(no_such_player(view, text))
    return next(key for key in keys if view.root(key) in roots)


def find_player(view: View, text: str, pool: Pool | None = None) -> int:
    """The one player meant, once merges are followed."""
    return view.root(find_key(view, text, pool))


def no_such_player(view: View, text: str) -> Message:
    """Say that nobody goes by a name, and whose is nearest to it."""
    from rapidfuzz import fuzz, process

    from ledger.text.likeness import normalize

    names = set(view.sql.scalars(select(tables.people.c.name)))
    near = process.extract(
        text, sorted(names), scorer=fuzz.WRatio, processor=normalize, limit=3, score_cutoff=80
    )
    near = [one for one in near if one[1] >= near[0][1] - 3]
    lack = Message(
        "no-such-player", 'There is no player "{text}".', text=tidy(text), field="player"
    )
    if not near:
        return lack
    return lack.within("{message} Did you mean {near}?", near=one_of(one[0] for one in near))


def player_in_pool(view: View, text: str, pool: str | None) -> tuple[int, Pool]:
    """A player, and the pool named or else the only one in which they have a history."""
    if pool:
        chosen = choose_pool(view.pools, pool)
        return find_player(view, text, chosen), chosen
    player = find_player(view, text)
    theirs = {name: view.pools[name] for name in sorted(first_months(view, player))}
    return player, choose_pool(theirs or view.pools, None)


def find_events(view: View, text: str, pool: Pool | None = None) -> list[int]:
    """The event with this id, or those that stand under this name, by date."""
    events = tables.events.c
    letter, own = parse_id(text) or ("", 0)
    if letter == "e" and view.sql.scalar(select(events.id).where(events.id == own)):
        return [own]
    query = select(events.id, events.name).where(events.size > 0, events.name != "")
    query = query.where(events.pool == pool.name) if pool else query
    named = view.sql.execute(query.order_by(events.last, events.id)).tuples().all()
    found = [number for number, name in named if title_key(name) == title_key(text)]
    if not found:
        near = suggest(text, {name for _, name in named})
        raise Refused(
            Message(
                "no-such-event",
                'There is no event "{text}".{near} {action:events} lists them.',
                text=tidy(text),
                near=near,
                field="event",
            )
        )
    return found


def find_event(view: View, text: str, pool: Pool | None = None) -> int:
    """The one event meant by an id or a name."""
    found = find_events(view, text, pool)
    if len(found) > 1:
        events = tables.events.c
        latest = select(events.id, events.last).where(events.id.in_(found[-8:]))
        listed = ", ".join(
            f"e{n} ({date})" for n, date in view.sql.execute(latest.order_by("last"))
        )
        raise Refused(
            Message(
                "ambiguous-event",
                '{count} events are called "{text}": give an id, such as {events}.',
                count=len(found),
                text=text,
                events=listed,
                field="event",
            )
        )
    return found[0]


def position_at(view: View, moment: Moment) -> int:
    """The end of the last whole decision at a position, a decision's id or a time."""
    decisions = tables.decisions.c
    text = str(moment).strip()
    condition: ColumnElement[bool]
    if re.fullmatch(r"[0-9]{1,15}", text):
        if int(text) > view.position:
            raise Refused(
                Message(
                    "no-such-position",
                    "The ledger ends at position {position}: see {action:log}.",
                    position=view.position,
                )
            )
        condition = decisions.position <= int(text)
    elif (own := parse_id(text)) and own[0] == "d":
        if not view.sql.scalar(select(decisions.id).where(decisions.id == own[1])):
            raise Refused(
                Message(
                    "no-such-decision", "There is no decision {text}: see {action:log}.", text=text
                )
            )
        condition = decisions.id <= own[1]
    else:
        return _position_at_time(view, _instant(text))
    return view.sql.scalar(select(func.max(decisions.position)).where(condition)) or 0


def _position_at_time(view: View, instant: str) -> int:
    """A clock may have been wrong, so this is the position that most decisions' times agree on."""
    decisions = tables.decisions.c
    query = select(decisions.position, decisions.recorded_at).order_by(decisions.id)
    now, votes, best = timestamp(datetime.datetime.now(datetime.UTC)), 0, (0, 0)
    for position, recorded_at in view.sql.execute(query):
        if recorded_at <= instant:
            votes += 1
        elif recorded_at <= now:  # a time that is yet to come was certainly wrong
            votes -= 1
        if votes > best[0]:
            best = votes, position
    return view.position if instant >= now else best[1]


def timestamp(moment: datetime.datetime) -> str:
    """A moment as the chain stores it."""
    utc = moment.astimezone(datetime.UTC).replace(tzinfo=None)
    return utc.isoformat(timespec="microseconds") + "Z"


def _instant(text: str) -> str:
    """The timestamp at the end of a typed day or time, which is UTC unless it says otherwise."""
    try:
        moment = datetime.datetime.fromisoformat(text)
        clock = re.match(r"[0-9-]+.([0-9:.,]+)", text[8:])
        shown = len(clock[1]) if clock and len(text) > 10 else 0
        length = {0: 86_400, 2: 3600, 5: 60, 8: 1}.get(shown)
        if length:
            moment += datetime.timedelta(seconds=length, microseconds=-1)
        return timestamp(moment if moment.tzinfo else moment.replace(tzinfo=datetime.UTC))
    except (ValueError, OverflowError):
        raise Refused(
            Message(
                "bad-moment",
                '"{text}" is not a position, a decision or a time: write 57, d12 or '
                "2024-03-31T18:00Z.",
                text=tidy(text),
            )
        ) from None
