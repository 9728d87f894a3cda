"""From what an officer types to the pool, player, event or moment meant."""

import datetime
import re
from collections.abc import Mapping
from typing import Any

from sqlalchemy import ColumnElement, func, select

from ledger.errors import Refused
from ledger.text.names import federation_id, id_key, name_key, tidy, title_key
from ledger.views import tables
from ledger.views.accounts import first_months
from ledger.views.people import identities, merged_identities, players_known_as
from ledger.views.view import Pool, View
from projections.core.parameters import suggest
from projections.core.system import System
from projections.systems import SYSTEMS, system_named

Day = str | datetime.date
Moment = int | str | datetime.datetime

_ID = re.compile(r"([pgerd])([0-9]{1,15})")


def today() -> str:
    return str(datetime.date.today())


def read_day(value: Day | None) -> str:
    """An ISO date, or "" for none."""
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
        raise Refused(f'"{tidy(value)}" is not one certain day: write it as 2024-03-31.') from None


def parse_id(text: str) -> tuple[str, int] | None:
    match = _ID.fullmatch(text.strip().lower())
    return (match[1], int(match[2])) if match else None


def _takes(system: System[Any], needs: str) -> bool:
    return bool(system.game_fields) if needs == "games" else not needs or needs in system.directives


def choose_pool(
    pools: Mapping[str, Pool],
    name: str | None,
    system: str | None = None,
    *,
    needs: str = "",
    create: bool = False,
) -> Pool:
    """The pool named, or the only one that takes what is needed: "games" or a kind of order.

    A new pool is returned, but not recorded.
    """
    system = system.casefold() if system else None
    if system and system not in SYSTEMS:
        raise Refused(f'There is no system "{system}": choose {", ".join(SYSTEMS)}.')
    if name:
        fitting = [pool for pool in pools.values() if title_key(pool.name) == title_key(name)]
        if fitting and system and fitting[0].system_name != system:
            raise Refused(
                f'The pool "{fitting[0].name}" is rated by {fitting[0].system_name}, not {system}: '
                "name another with --pool."
            )
    elif system:
        fitting = [pool for pool in pools.values() if pool.system_name == system]
        fitting = [pool for pool in fitting if pool.name == system] or fitting
    else:
        fitting = [pool for pool in pools.values() if _takes(pool.system, needs)]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise Refused(f"Say which pool, with --pool: {', '.join(pool.name for pool in fitting)}.")
    systems = [system] if system else [s for s in SYSTEMS if _takes(system_named(s), needs)]
    if create and len(systems) == 1:
        (system,) = systems
        if not name and system in pools:
            raise Refused(f'The pool "{system}" has another system: name a new one with --pool.')
        return Pool(tidy(name or "") or system, system, list(system_named(system).editions)[-1])
    lack = f'There is no pool "{name}".{suggest(name, pools)}' if name else "No pool fits."
    way = f"Start one with --system {' or '.join(systems)}." if create else "See `ratings pools`."
    raise Refused(f"{lack} {way}")


def pool_of_players(view: View, needs: str, *players: str) -> str | None:
    """The one pool that takes what is needed and has a history of all these, if there is one."""
    fitting = {name for name, pool in view.pools.items() if _takes(pool.system, needs)}
    for text in players if len(fitting) > 1 else ():
        if keys := candidates(view, text):
            fitting &= {name for key in keys for name in first_months(view, view.root(key))}
    return fitting.pop() if len(fitting) == 1 else None


def _exists(view: View, key: int) -> bool:
    """An earlier state knows nothing of a later erasure, but for the details that it lacks."""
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
        raise Refused(f'"{text}" could be several people: {listed}. Give the id instead.')
    if not roots:
        raise Refused(f'There is no player "{tidy(text)}".{nearest_players(view, text)}')
    return next(key for key in keys if view.root(key) in roots)


def find_player(view: View, text: str, pool: Pool | None = None) -> int:
    return view.root(find_key(view, text, pool))


def nearest_players(view: View, text: str) -> str:
    from rapidfuzz import fuzz, process

    from ledger.text.likeness import normalize

    names = set(view.sql.scalars(select(tables.people.c.name)))
    near = process.extract(
        text, sorted(names), scorer=fuzz.WRatio, processor=normalize, limit=3, score_cutoff=80
    )
    near = [one for one in near if one[1] >= near[0][1] - 3]
    return f" Did you mean {' or '.join(name for name, _, _ in near)}?" if near else ""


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
        raise Refused(f'There is no event "{tidy(text)}".{near} `ratings events` lists them.')
    return found


def find_event(view: View, text: str, pool: Pool | None = None) -> int:
    found = find_events(view, text, pool)
    if len(found) > 1:
        events = tables.events.c
        latest = select(events.id, events.last).where(events.id.in_(found[-8:]))
        listed = ", ".join(
            f"e{n} ({date})" for n, date in view.sql.execute(latest.order_by("last"))
        )
        raise Refused(f'{len(found)} events are called "{text}": give an id, such as {listed}.')
    return found[0]


def position_at(view: View, moment: Moment) -> int:
    """The end of the last whole command at a position, a decision's id or a time."""
    decisions = tables.decisions.c
    text = str(moment).strip()
    condition: ColumnElement[bool]
    if re.fullmatch(r"[0-9]{1,15}", text):
        if int(text) > view.position:
            raise Refused(f"The ledger ends at position {view.position}: see `ratings log`.")
        condition = decisions.position <= int(text)
    elif (own := parse_id(text)) and own[0] == "d":
        if not view.sql.scalar(select(decisions.id).where(decisions.id == own[1])):
            raise Refused(f"There is no decision {text}: see `ratings log`.")
        condition = decisions.id <= own[1]
    else:
        condition = decisions.recorded_at <= _instant(text)
    return view.sql.scalar(select(func.max(decisions.position)).where(condition)) or 0


def timestamp(moment: datetime.datetime) -> str:
    utc = moment.astimezone(datetime.UTC).replace(tzinfo=None)
    return utc.isoformat(timespec="microseconds") + "Z"


def _instant(text: str) -> str:
    """A time is UTC, as in the log, unless it says otherwise, and lasts to its own end."""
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
            f'"{tidy(text)}" is not a position, a decision or a time: write 57, d12 or '
            "2024-03-31T18:00Z."
        ) from None
