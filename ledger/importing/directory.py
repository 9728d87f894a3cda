"""Who is who in a file: an id wins over a name, and no doubtful match is silent."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from ledger.command import Command
from ledger.readers.records import Notice, Person, Reading
from ledger.store.personal import Note
from ledger.text.likeness import related
from ledger.text.names import federation_id, id_key, issuer_of, name_key, tidy
from ledger.views.lookup import parse_id
from ledger.views.people import Identity, identities, players_known_as


class Directory:
    """Gives each person a key. A stranger's is negative, and nothing is stored of anyone until
    `admit` is called, so that a file that is all known changes nobody and brings nobody back."""

    def __init__(self, command: Command) -> None:
        self._command, self._view = command, command.view
        self.people: dict[int, Identity] = {}
        self.doubts: dict[int, list[int]] = {}
        """For the key of an ambiguous name, who it could be."""
        self.new: list[int] = []
        self._holders: dict[str, list[int]] = {}
        self._learnt: dict[int, Note] = defaultdict(Note)
        self._notes: dict[int, Note] = defaultdict(Note)
        self._admitted: dict[int, int] = {}
        self._strangers = 0
        self._told: set[str] = set()

    def resolve(self, reading: Reading, issuer: str) -> dict[Person, int]:
        lines = _first_lines(reading)
        ids = {p: "" if parse_id(p.id) else federation_id(p.id, issuer) for p in lines}
        self._fetch([*(name_key(p.name) for p in lines), *map(id_key, ids.values())])
        for identifier, sharing in _shared_ids(reading, ids).items():
            held_by = self._holders[id_key(identifier)]
            owners = {name_key(s) for key in held_by for s in self.people[key].spellings}
            ids.update({person: "" for person in sharing if name_key(person.name) not in owners})
            listed = ", ".join(sorted({person.name for person in sharing})[:5])
            message = f"{identifier} is given to several people ({listed}), and joins none of them"
            reading.notices.append(Notice(min(lines[person] for person in sharing), message))
        keys = self._by_own_ids(lines)
        # Those with ids go first, so that the order of rows cannot hide a namesake.
        for person in sorted((p for p in lines if p not in keys), key=lambda p: not ids[p]):
            keys[person], doubt = self._find(tidy(person.name), ids[person], tidy(person.club))
            if doubt and doubt not in self._told:
                self._told.add(doubt)
                reading.notices.append(Notice(lines[person], doubt))
        return keys

    def _by_own_ids(self, people: Iterable[Person]) -> dict[Person, int]:
        """An id such as p7 may be another ledger's, so it only ever tells namesakes apart."""
        by_name: dict[str, dict[Person, int]] = defaultdict(dict)
        for person in people:
            if person.name and (own := parse_id(person.id)):
                by_name[name_key(person.name)][person] = own[1]
        keys = {}
        for name, numbers in by_name.items():
            held = {self._view.root(key): key for key in self._holders[name]}
            if not held and len(set(numbers.values())) > 1:
                strangers = {number: self._stranger() for number in dict.fromkeys(numbers.values())}
                for person, number in numbers.items():
                    keys[person] = key = strangers[number]
                    self._learn(key, tidy(person.name) * (not self.people[key].name), "", "")
            elif len(held) > 1:
                keys.update({person: held[n] for person, n in numbers.items() if n in held})
        return keys

    def _fetch(self, keys: Iterable[str]) -> None:
        wanted = {key for key in keys if key not in self._holders}
        found = players_known_as(self._view, wanted) if self._view.position else {}
        self._holders.update({key: found.get(key, []) for key in wanted})
        self.load(player for players in found.values() for player in players)

    def load(self, players: Iterable[int]) -> None:
        if missing := {key for key in players if key and key not in self.people}:
            self.people.update(identities(self._view, missing))

    def _find(self, name: str, identifier: str, club: str) -> tuple[int, str]:
        namesakes = list(self._holders[name_key(name)]) if name else []
        if identifier and (owners := self._holders[id_key(identifier)]):
            # One club's own numbers are another's too, so they cannot overrule a name.
            if issuer_of(identifier) != "local" or self._could_be(owners[0], name):
                return self._by_id(owners[0], name, identifier, club)
            identifier = ""
        fitting = [
            key
            for key in namesakes
            if not identifier or issuer_of(identifier) not in map(issuer_of, self.people[key].ids)
        ]
        if len({self._view.root(key) for key in fitting}) > 1:
            key = self._stranger()
            self.people[key].name, self.doubts[key] = name, fitting
            return key, ""
        key = fitting[0] if fitting else self._stranger()
        self._learn(key, "" if fitting else name, identifier, club)
        if namesakes and not fitting:
            other = ", ".join(self.people[namesakes[0]].ids)
            return key, f"{name} ({identifier}) is not taken for {name} ({other}): the ids differ"
        return key, ""

    def _by_id(self, key: int, name: str, identifier: str, club: str) -> tuple[int, str]:
        known = self.people[key]
        if not name or key in self._holders[name_key(name)]:
            self._learn(key, "", "", club)
            return key, ""
        alike = self._could_be(key, name)
        free = not self._holders[name_key(name)]
        doubt = f'"{name}" is taken for {known.name}, who has the same id, {identifier}'
        self._learn(key, name if alike and free else "", "", club)
        return key, "" if alike else doubt

    def _could_be(self, key: int, name: str) -> bool:
        spellings = self.people[key].spellings
        return not spellings or any(related(name, spelling) for spelling in spellings)

    def _stranger(self) -> int:
        self._strangers += 1
        self.people[-self._strangers] = Identity(-self._strangers)
        return -self._strangers

    def _learn(self, key: int, name: str, identifier: str, club: str) -> None:
        known = self.people[key]
        club = "" if known.club else club
        if not (name or identifier or club):
            return
        note = self._learnt[key]
        if name:
            self._holders[name_key(name)].append(key)
            if known.name:
                note.aliases.append(name)
            else:
                note.name = name
        if identifier:
            self._holders[id_key(identifier)].append(key)
            note.ids.append(identifier)
        note.club = club or note.club
        known.take(note)

    def set_club(self, key: int, club: str) -> None:
        self.people[key].club = self._learnt[key].club = club

    def admit(self, key: int) -> int:
        """The lasting key of someone who is in a record that will be stored."""
        if key in self._admitted:
            return self._admitted[key]
        learnt = self._learnt.pop(key, None)
        if key < 0:
            stranger, key = key, self._command.number("p")
            self._admitted[stranger] = key
            self.new.append(key)
            person = self.people[key] = self.people[stranger]
            person.player = key
            for held_by in map(self._holders.__getitem__, person.lookup_keys()):
                held_by[held_by.index(stranger)] = key
        if learnt:
            note = self._notes[key]
            note.name, note.club = learnt.name or note.name, learnt.club or note.club
            note.aliases += learnt.aliases
            note.ids += learnt.ids
        return key

    def name(self, key: int) -> str:
        self.load([key])
        return self.people[key].shown if key else ""

    def objection(self, key: int) -> str:
        """Why this key cannot be admitted, or ""."""
        person = self.people[key]
        if key in self.doubts:
            listed = "; ".join(
                str(one) if one.player > 0 else f"{one.name} ({', '.join(one.ids)})"
                for one in map(self.people.__getitem__, self.doubts[key])
            )
            return f'"{person.name}" could be several people ({listed}): give the row an id'
        return "" if person.name or person.ids else "a player has neither a name nor an id"

    def store(self) -> None:
        self._command.note(self._notes, lasting=True)


def _first_lines(reading: Reading) -> dict[Person, int]:
    lines: dict[Person | None, int] = {}
    for listed in reading.players:
        lines.setdefault(listed.person, listed.line)
    for event in reading.events:
        for game in event.games:
            if game.player1 not in lines:
                lines[game.player1] = game.line
            if game.player2 not in lines:
                lines[game.player2] = game.line
        for row in event.rows:
            for person in row.players:
                lines.setdefault(person, row.line)
    return {person: line for person, line in lines.items() if person}


def _shared_ids(reading: Reading, ids: Mapping[Person, str]) -> dict[str, Collection[Person]]:
    """Ids that cannot be one person's: two strangers' in one event, or three in the file."""
    users: dict[str, list[Person]] = defaultdict(list)
    for person, identifier in ids.items():
        if identifier and person.name:
            users[identifier].append(person)
    doubtful = {i: people for i, people in users.items() if len(people) > 1}
    if not doubtful:
        return {}
    suspects = {person for people in doubtful.values() for person in people}
    shared: dict[str, Collection[Person]] = {
        i: people for i, people in doubtful.items() if _unrelated(people) > 2
    }
    gatherings = [[listed.person for listed in reading.players]] + [
        [person for game in event.games for person in (game.player1, game.player2) if person]
        + [person for row in event.rows for person in row.players]
        for event in reading.events
    ]
    for gathering in gatherings:
        present: dict[str, list[Person]] = defaultdict(list)
        for person in sorted(suspects.intersection(gathering)):
            present[ids[person]].append(person)
        shared.update({i: doubtful[i] for i, people in present.items() if _unrelated(people) > 1})
    return shared


def _unrelated(people: Iterable[Person]) -> int:
    """How many different people these names are at the least, counting to three."""
    apart: list[str] = []
    for person in people:
        if len(apart) < 3 and not any(related(person.name, name) for name in apart):
            apart.append(person.name)
    return len(apart)
