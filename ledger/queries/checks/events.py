"""Events that should be one, or that do not belong in their pool."""

from collections.abc import Iterator

from ledger.queries.checks.pool_copy import PoolCopy, source_of
from ledger.queries.overlap import day_number
from ledger.queries.overlap_players import seats
from ledger.results import Finding
from ledger.text.names import title_key
from ledger.text.titles import a_typo_apart, speed_of
from ledger.text.wording import counted
from ledger.views.findings import finding, step
from projections.core.history import Event
from projections.core.messages import Message

PAUSE = 45
"""The most days between two parts of one tournament."""
_SHORT_PAUSE = 14
_SLIP_DAYS = 7
_MOST = 0.75


def parts_of_one(copy: PoolCopy) -> Iterator[Finding]:
    """One tournament cut in two, or under two titles a typo apart."""
    named = sorted((e for e in copy.events.values() if e.name and e.games), key=_first_day)
    latest: dict[int, int] = {}  # by player, the last event that they were in
    ends = {event.id: day_number(event.date) for event in named}
    for event in named:
        players = copy.players(event)
        start, before = day_number(_first_day(event)), set(map(latest.get, players))
        for number in sorted(n for n in before if n and start - ends[n] <= PAUSE):
            other, pause = copy.events.get(number), start - ends[number]
            if not other or not (event.id in copy.wanted or other.id in copy.wanted):
                continue
            if doubt := _cut_in_two(copy, other, event, pause) or _typo(copy, other, event, pause):
                gone, keep = (copy.events[int(id_[1:])] for id_ in doubt.records)
                copy.join(gone, keep, gone.games)
                latest.update(dict.fromkeys(gone.players(), keep.id))
                event = copy.events[keep.id]
                ends[keep.id] = day_number(event.date)
                yield doubt
        latest.update(dict.fromkeys(players, event.id))


def _first_day(event: Event) -> str:
    return next(iter(event.days))


def _cut_in_two(copy: PoolCopy, first: Event, second: Event, pause: int) -> Finding | None:
    before, after = copy.columns(first).round, copy.columns(second).round
    if after[0] <= max(1, before[-1]) or not before[0]:
        return None
    early, late, one, two = set(before), set(after), copy.players(first), copy.players(second)
    if early & late or len(one & two) < _MOST * min(len(one), len(two)):
        return None
    goes_on = min(late) == max(early) + 1 and len(one & two) >= _MOST * len(one | two)
    if not (a_typo_apart(first.name, second.name) or (goes_on and pause <= _SHORT_PAUSE)):
        return None
    text = Message(
        "cut-in-two",
        "{second} begins with round {round}, and seems to be the rest of {first}.",
        second=copy.title(second),
        round=min(late),
        first=copy.title(first),
    )
    return _to_join("cut-in-two", text, second, first)


def _typo(copy: PoolCopy, first: Event, second: Event, pause: int) -> Finding | None:
    if pause > _SLIP_DAYS or not a_typo_apart(first.name, second.name):
        return None
    if title_key(first.name) == title_key(second.name) or _seats(first) & _seats(second):
        return None
    slip, keep = sorted((first, second), key=lambda event: (len(event.games), -event.id))
    if pause > 0 and 2 * len(slip.games) > len(keep.games):
        return None  # two evenings of a series
    text = Message(
        "titles-alike",
        "{slip}, with {games}, is named almost as {keep}.",
        slip=copy.title(slip),
        games=counted(len(slip.games), "game"),
        keep=copy.title(keep),
    )
    return _to_join("event-name", text, slip, keep)


def _seats(event: Event) -> set[tuple[int, int]]:
    return seats(game for game in event.games if game.round and game.player2)


def _to_join(kind: str, text: Message, event: Event, keep: Event) -> Finding:
    ids, sources = [f"e{event.id}", f"e{keep.id}"], [source_of(event.games[0])]
    return finding(kind, text, ids, repair=[step("join", *ids)], sources=sources)


def other_speed(copy: PoolCopy) -> Iterator[Finding]:
    """Events whose title names another speed of play than the pool's."""
    own = copy.pool.system.speed
    for event in copy.asked if own else ():
        if event.games and (speed := speed_of(event.name)) and speed != own:
            text = Message(
                "other-speed",
                "{event} is {speed} by its title, and {pool} rates {own}.",
                event=copy.title(event),
                speed=speed,
                pool=copy.pool.name,
                own=own,
            )
            ids, sources = [f"e{event.id}"], [source_of(event.games[0])]
            yield finding("other-speed", text, ids, repair=[step("void", *ids)], sources=sources)
