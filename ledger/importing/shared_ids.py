"""Ids that a file gives to more than one person, and that therefore join nobody."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from ledger.readers.records import Person, Reading
from ledger.text.likeness import related
from ledger.text.names import name_key


def shared_ids(reading: Reading, ids: Mapping[Person, str]) -> dict[str, Collection[Person]]:
    """The ids of two names in one round, two unlike names in one event, or three in the file."""
    users: dict[str, list[Person]] = defaultdict(list)
    for person, identifier in ids.items():
        if identifier and person.name:
            users[identifier].append(person)
    doubtful = {identifier: people for identifier, people in users.items() if len(people) > 1}
    if not doubtful:
        return {}
    suspects = {person for people in doubtful.values() for person in people}
    shared = {identifier for identifier, people in doubtful.items() if _unrelated(people) > 2}
    for people, at_once in _gatherings(reading):
        present: dict[str, list[Person]] = defaultdict(list)
        for person in sorted(suspects.intersection(people)):
            present[ids[person]].append(person)
        for identifier, found in present.items():
            if (len({name_key(p.name) for p in found}) if at_once else _unrelated(found)) > 1:
                shared.add(identifier)
    return {identifier: doubtful[identifier] for identifier in sorted(shared)}


def _gatherings(reading: Reading) -> Iterator[tuple[Iterable[Person | None], bool]]:
    """People who appear together, and whether they were all at play at once."""
    yield [listed.person for listed in reading.players], False
    for event in reading.events:
        rounds: dict[int, list[Person | None]] = defaultdict(list)
        for game in event.games:
            rounds[game.round] += (game.player1, game.player2)
        yield from ((people, True) for number, people in rounds.items() if number)
        entered = (person for row in event.rows for person in row.players)
        yield [*entered, *(person for people in rounds.values() for person in people)], False


def _unrelated(people: Iterable[Person]) -> int:
    """How many different people these names are at the least, counting to three."""
    apart: list[str] = []
    for person in people:
        if len(apart) < 3 and not any(related(person.name, name) for name in apart):
            apart.append(person.name)
    return len(apart)
