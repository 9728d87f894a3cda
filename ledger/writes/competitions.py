"""Adding and changing a competition, its entries, its events and its bonus points."""

from collections.abc import Mapping, Sequence

from ledger.command import Command, Staged
from ledger.errors import Refused
from ledger.queries.competitions import events_in, find_competition, members
from ledger.store.facts_competitions import CompetitionSet, EntrySet, EventsPlaced, PointsAdjusted
from ledger.text.names import tidy
from ledger.text.wording import counted
from ledger.views.competitions import (
    Competition,
    competition_fields,
    competitions_of,
    loose_key,
    shares,
    side_fields,
)
from ledger.views.history import load_events, pools_of
from ledger.views.lookup import find_events, find_key, parse_id, read_day, today
from ledger.views.people import PlayerNames
from ledger.views.view import Pool
from ledger.writes.fields import named_player, normalize_fields, only_known, with_fields
from projections.competitions import scheme
from projections.competitions.scheme import CUP, LEAGUE, SERIES, SWISS, check_points
from projections.core.history import NOBODY, PLAYED, Game
from projections.core.messages import Message, fragment
from projections.core.parameters import yes_no
from projections.core.system import check_field

_NAMES = ("name", "event", "stages")
_ENTRY_NAMES = ("team", "group")
_OTHER_SPELLINGS = {"division": "group", "tie_breaks": "tiebreaks", "tiebreak": "tiebreaks"}
_OF_A_SERIES = ("best", "score", "places")


def add(
    command: Command,
    name: str,
    given: Mapping[str, object],
    pool_name: str | None = None,
    system: str | None = None,
) -> Staged:
    """Add a competition. What is not given is settled now, and stored with it."""
    homes = {one.home.name for one in command.pools.values() if not one.dropped}
    if not (pool_name or system) and len(homes) == 1:
        (pool_name,) = homes
    pool = command.pool(pool_name, system).home
    pool.check_takes_games()
    command.flush()
    stated = _checked(command, pool, {**given, "name": name})
    stated = {field: value for field, value in stated.items() if value or field == "name"}
    competition = Competition(command.number("c"), pool.name, _usual(pool, stated) | stated)
    _store(command, competition, competition.fields, first=True)
    said = _listed({k: v for k, v in competition.fields.items() if k not in ("name", "kind")})
    summary = f'Added the {competition.fields["kind"]} "{competition.name}": {said}.'
    if events := members(command.view, pool)[competition.id]:
        summary += f" It holds {counted(len(events), 'stored event')}."
    return Staged("competition", summary, f"c{competition.id}", events=())


def edit(
    command: Command, name: str, given: Mapping[str, object], pool: str | None = None
) -> Staged:
    """Change a competition's fields. One that is given as "" goes back to what is usual.

    With another kind, what was usual for the old one becomes what is usual for the new.
    """
    old = find_competition(command.view, name, pool)
    its_pool = command.pools[old.pool]
    stated = _checked(command, its_pool, given)
    if stated.get("kind", old.fields["kind"]) != old.fields["kind"] and stated["kind"]:
        was, now = (_usual(its_pool, {"kind": one["kind"]}) for one in (old.fields, stated))
        as_usual = [field for field in was | now if old.fields.get(field) == was.get(field)]
        stated = {field: now.get(field, "") for field in as_usual} | stated
    kept = {field: value for field, value in (old.fields | stated).items() if value}
    usual = _usual(its_pool, kept)
    stated = {field: value or usual.get(field, "") for field, value in stated.items()}
    changed = _changed(old.fields, stated, f'"{old.name}"')
    _store(command, Competition(old.id, old.pool, usual | {"name": ""} | kept), changed)
    summary = f'Changed "{old.name}": {_listed(changed)}.'
    return Staged("competition", summary, f"c{old.id}", events=())


def _spelt(given: Mapping[str, object]) -> dict[str, str]:
    fields = {name.replace("-", "_"): value for name, value in normalize_fields(given).items()}
    return {_OTHER_SPELLINGS.get(name, name): value for name, value in fields.items()}


def _checked(command: Command, pool: Pool, given: Mapping[str, object]) -> dict[str, str]:
    """Return a competition's typed fields in their stored spelling."""
    fields = _spelt(given)
    of_games = competition_fields(pool)
    only_known(fields, [*scheme.FIELDS, "start", "end", *_NAMES, *of_games], "A competition")
    for name, value in fields.items():
        if value and name in scheme.FIELDS:
            fields[name] = check_field(name, value, scheme.FIELDS[name])
        elif name in ("start", "end"):
            fields[name] = read_day(value)
    typed = {name: fields[name] for name in of_games if name in fields}
    return fields | _as_in_a_game(command, pool, typed)


def _as_in_a_game(command: Command, pool: Pool, fields: Mapping[str, str]) -> dict[str, str]:
    """Return fields of a game as they are stored, once the rules would take a game with them."""
    if not fields:
        return {}
    system, day = pool.system, today()
    blank = Game(0, day, "", 0, -1, -2, "1", "0", PLAYED, ("",) * len(system.game_fields), "", 0)
    game = with_fields(command, pool, blank, fields)
    system.check_game("1", "0", PLAYED, game.details, pool.timeline.rules(day))
    return {name: game.details[system.game_fields.index(name)] for name in fields}


def _usual(pool: Pool, fields: Mapping[str, str]) -> dict[str, str]:
    """Return what a competition with these fields has unless it is told otherwise."""
    if not pool.system.rates_games:
        return {"kind": SERIES, "score": "percent"}
    is_cup = "stages" in fields or fields.get("importance") in (CUP, "playoff")
    kind = SERIES if fields.keys() & set(_OF_A_SERIES) else CUP if is_cup else LEAGUE
    kind = fields.get("kind", kind)
    if "roster" in side_fields(pool):  # Blood Bowl, where a score is touchdowns
        usual = {"points": "3-1-0", "tiebreaks": "difference, scored, head_to_head"}
    elif kind == SWISS:
        usual = {"points": "1-0.5-0", "tiebreaks": "buchholz_cut, buchholz, sonneborn_berger"}
    else:
        usual = {"points": "1-0.5-0", "tiebreaks": "sonneborn_berger, head_to_head"}
    if kind == SERIES:
        del usual["tiebreaks"]
    if kind == CUP and "importance" in competition_fields(pool):
        usual["importance"] = CUP
    return {"kind": kind, **usual}


def _changed(old: Mapping[str, str], stated: Mapping[str, str], what: str) -> dict[str, str]:
    changed = {field: value for field, value in stated.items() if value != old.get(field, "")}
    if not changed:
        raise Refused(Message("no-change", "{id} already says that: nothing to correct.", id=what))
    return changed


def _listed(fields: Mapping[str, str]) -> str:
    return "; ".join(f"{field}={value}" for field, value in fields.items())


def _store(
    command: Command, competition: Competition, changed: Mapping[str, str], *, first: bool = False
) -> None:
    if objection := _objection(command, competition):
        raise Refused(objection)
    command.add(
        CompetitionSet(
            pool=competition.pool,
            competition=competition.id,
            first=first,
            fields={field: value for field, value in changed.items() if field not in _NAMES},
            texts={field: value for field, value in changed.items() if field in _NAMES},
        )
    )
    command.flush()


def _objection(command: Command, new: Competition) -> Message | None:
    """Return what is wrong with a competition as a whole, or beside the others."""
    fields = new.fields
    if not new.name or parse_id(new.name) or parse_id(fields.get("event", "")):
        text = "A competition and its events need a name, and an id such as e3 is none."
        return Message("no-name", text, field="name")
    if fields.get("start", "") > fields.get("end", fields.get("start", "")):
        text = "It would end on {end}, before it starts on {start}."
        return Message("bad-dates", text, start=fields["start"], end=fields["end"], field="end")
    if fields["kind"] != SERIES and not command.pools[new.pool].system.rates_games:
        text = "The pool {pool} has no games between two players, so it can only have a series."
        return Message("only-series", text, pool=new.pool, field="kind")
    if fields["kind"] != SERIES and (misplaced := sorted(fields.keys() & set(_OF_A_SERIES))):
        text = "{field} is only for kind=series: leave it out, or clear it with {field}=."
        return Message("not-a-series", text, field=misplaced[0])
    known = competitions_of(command.view)
    days = fields.get("start", ""), fields.get("end", "9999")
    for title in (new.name, fields.get("event", "")):
        for other in known.titled(new.pool, title):
            same_name = loose_key(other.name) == loose_key(new.name)
            if other.id != new.id and (same_name or other.spans(*days)):
                return Message(
                    "competition-exists",
                    'Events called "{title}" belong to "{other}" already. Give this one a name '
                    "of its own; two whose events share a name need dates that do not overlap.",
                    title=title,
                    other=other.name,
                    field="name",
                )
    return None


def enter(
    command: Command,
    name: str,
    player: str,
    given: Mapping[str, object],
    pool_name: str | None = None,
    new: bool = False,
) -> Staged:
    """Enter a player, or change the fields of their entry."""
    competition = find_competition(command.view, name, pool_name)
    pool, fields = command.pools[competition.pool], _spelt(given)
    only_known(fields, [*side_fields(pool), *_ENTRY_NAMES, "withdrawn"], "An entry")
    own = [field for field in side_fields(pool) if field in fields]
    both = _as_in_a_game(command, pool, {f + seat: fields[f] for f in own for seat in "12"})
    fields |= {field: both[field + "1"] for field in own}
    if fields.get("withdrawn"):
        gone = check_field("withdrawn", fields["withdrawn"], yes_no) == "yes"
        fields["withdrawn"] = "yes" if gone else ""
    key = named_player(command, pool, tidy(player), new=new)
    if key == NOBODY:
        raise Refused(Message("no-player", "An entry needs a player's name.", field="player"))
    root = command.view.root(key)
    who, old = (
        PlayerNames(command.view)[root],
        competitions_of(command.view).entries(competition.id),
    )
    if root in old:
        key, fields = root, _changed(old[root], fields, fragment("The entry of {name}", name=who))
    command.add(
        EntrySet(
            competition=competition.id,
            player=key,
            fields={field: value for field, value in fields.items() if field not in _ENTRY_NAMES},
            texts={field: value for field, value in fields.items() if field in _ENTRY_NAMES},
        )
    )
    did = f"Changed the entry of {who}" if root in old else f"Entered {who}"
    summary = ": ".join(filter(None, [f'{did} in "{competition.name}"', _listed(fields)]))
    return Staged("enter", f"{summary}.", f"c{competition.id} p{key}", events=())


def place_events(
    command: Command, name: str, texts: Sequence[str], pool_name: str | None = None, *, out: bool
) -> Staged:
    """Put stored events into a competition, or take them `out`. A name means all that bear it."""
    view = command.view
    competition = find_competition(view, name, pool_name)
    pool = view.pools[competition.pool]
    numbers = sorted({number for text in texts for number in find_events(view, text, pool)})
    for number, its_pool in pools_of(view, numbers).items():
        if its_pool.name != pool.name:
            text = "{id} is not an event of the pool {pool}."
            raise Refused(Message("other-pool", text, id=f"e{number}", pool=pool.name))
    owners = {event.id: shares(view, pool, event).keys() for event in load_events(view, numbers)}
    own = {competition.id}
    moving = tuple(n for n, held in owners.items() if (held >= own if out else held != own))
    if not moving:
        text = 'None of that is in "{name}".' if out else 'All that is in "{name}" already.'
        raise Refused(Message("no-change", text, name=competition.name))
    for number in moving:
        for other in sorted(owners[number] - {0, competition.id}):
            text, was = 'e{event} was in "{name}", and is no longer.', competitions_of(view).by_id
            command.warnings.append(
                Message("event-moved", text, event=number, name=was[other].name)
            )
    command.add(EventsPlaced(competition=0 if out else competition.id, events=moving))
    ids = [f"e{number}" for number in moving]
    what = ", ".join(ids) if len(ids) <= 5 else counted(len(ids), "event")
    did = f"Took {what} out of" if out else f"Put {what} into"
    subject = " ".join([f"c{competition.id}", *ids[:5]])
    return Staged("competition", f'{did} "{competition.name}".', subject, events=())


def adjust(
    command: Command, name: str, player: str, points: str, date: str, pool: str | None = None
) -> Staged:
    """Give bonus points in a competition's table, or below 0 a penalty."""
    command.needs_reason()
    view = command.view
    competition = find_competition(view, name, pool)
    its_pool, points = view.pools[competition.pool], check_field("points", points, check_points)
    if points == "0":
        raise Refused(Message("no-points", "0 points would change nothing.", field="points"))
    key = find_key(view, player, its_pool)
    who, events = PlayerNames(view)[view.root(key)], members(view, its_pool)[competition.id]
    if view.root(key) not in competitions_of(view).entries(competition.id) and not any(
        view.root(key) in event.players() for event in events_in(view, competition, events)
    ):
        text = '{player} is not entered in "{name}": see {action:enter}.'
        raise Refused(Message("not-entered", text, player=who, name=competition.name))
    date = date or competition.day_nearest(today())
    command.add(PointsAdjusted(competition=competition.id, player=key, points=points, date=date))
    kind = "penalty" if points.startswith("-") else "bonus"
    summary = f'{who} has a {kind} of {points.removeprefix("-")} in "{competition.name}".'
    return Staged(kind, summary, f"c{competition.id} p{key}", events=())
