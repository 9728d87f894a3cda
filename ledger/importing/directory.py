"""Who is who in the files: an id wins over a name, and no doubtful match is silent."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from sqlalchemy import select

from ledger.importing.shared_ids import shared_ids
from ledger.queries.duplicates import events_of_group, ids_differ, meetings
from ledger.readers.records import Notice, Person, Reading
from ledger.store.personal import Note
from ledger.store.sql import select_in
from ledger.text.likeness import related
from ledger.text.names import federation_id, id_key, issuer_of, name_key, tidy
from ledger.views import tables
from ledger.views.accounts import first_months
from ledger.views.lookup import parse_id
from ledger.views.people import Identity, identities, players_known_as
from ledger.views.view import View
from projections.core.messages import Message

_PREFIX = re.compile(
    r"(?:(?:#?[0-9]{1,3}[.)]?|\([0-9]{1,3}\)|\[[^]]{1,12}\]|W?[GIFC]M) )+(?=\S{2})"
)
"""A seed, a tag or a chess title that was put before a name."""


class Directory:
    """Gives each person a key. A stranger's is negative, and what the files say of anyone is only
    noted in `learnt`, so that a file that is all known changes nobody and brings nobody back."""

    def __init__(self, view: View | None) -> None:
        self._view = view if view and view.position else None
        self.merged = view.merged if view else {}
        self.erased = view.erased if view else set()
        self.people: dict[int, Identity] = {}
        self.ambiguous: dict[int, list[int]] = {}
        """For the key of a name that several people have, who they are."""
        self.contested: dict[Person, int] = {}
        """For a row's person whose id is one player's, the other player whose name it has."""
        self.learnt: dict[int, Note] = defaultdict(Note)
        self.same: dict[int, int] = {}
        """For a spelling that the games have shown to be another person's, that person."""
        self._holders: dict[str, list[int]] = {}
        self._strangers = 0
        self._told: set[str] = set()

    def root(self, key: int) -> int:
        """The key that stands for a player once merges are followed."""
        return self.merged.get(key, key)

    def final(self, key: int) -> int:
        """The key that stands for a player once this import is stored."""
        key = self.root(key)
        while key in self.same:
            key = self.same[key]
        return key

    def name(self, key: int) -> str:
        if key and key not in self.people:
            self.load([key])
        return self.people[key].shown if key else ""

    def load(self, players: Iterable[int]) -> None:
        if self._view and (missing := {key for key in players if key and key not in self.people}):
            self.people.update(identities(self._view, missing))

    def has_namesake(self, key: int) -> bool:
        return len(self._holders.get(name_key(self.people[key].name), ())) > 1

    def resolve(self, reading: Reading, issuer: str) -> dict[Person, int]:
        """Give a key to everyone whom a file names. Doubts go to its notices."""
        lines = first_lines(reading)
        ids = {p: "" if not p.id or parse_id(p.id) else federation_id(p.id, issuer) for p in lines}
        bare = {
            p: tidy(p.name)[found.end() :] for p in lines if (found := _PREFIX.match(tidy(p.name)))
        }
        names = [*(person.name for person in lines), *bare.values()]
        self._fetch([*map(name_key, names), *map(id_key, ids.values())])
        for identifier, sharing in shared_ids(reading, ids).items():
            held_by = self._holders[id_key(identifier)]
            owners = {name_key(self.people[key].name) for key in held_by}
            ids.update({person: "" for person in sharing if name_key(person.name) not in owners})
            message = Message(
                "id-of-several",
                "{id} is given to several people ({names}), and joins none of them",
                id=identifier,
                names="; ".join(sorted({person.name for person in sharing})[:5]),
            )
            self._tell(reading, min(lines[person] for person in sharing), message)
        keys = self._by_own_ids(lines)
        # Those with ids go first, so that the order of rows cannot hide a namesake.
        for person in sorted(
            (p for p in lines if p not in keys), key=lambda p: (p in bare, not ids[p])
        ):
            name, doubt = tidy(person.name), None
            if person in bare and self._is_known_as(reading, person, bare[person], keys):
                said, name = name, bare[person]
                doubt = Message(
                    "name-prefixed", '"{said}" is taken for {name}', said=said, name=name
                )
            keys[person], other_doubt = self._find(person, name, ids[person])
            if doubt := other_doubt or doubt:
                self._tell(reading, lines[person], doubt)
        return keys

    def _tell(self, reading: Reading, line: int, doubt: Message) -> None:
        if doubt not in self._told:
            self._told.add(doubt)
            reading.notices.append(Notice(line, doubt))

    def _is_known_as(
        self, reading: Reading, person: Person, bare: str, keys: Mapping[Person, int]
    ) -> bool:
        """Whether a new name is a known one with a prefix, and the two are never seen apart."""
        holders = self._holders[name_key(bare)]
        if self._holders[name_key(person.name)] or len(holders) != 1:
            return False
        others = {other for other, key in keys.items() if key == holders[0]}
        for event in reading.events:
            games = [g for g in event.games if person in (g.player1, g.player2)]
            rounds = {game.round for game in games} - {0}
            games += [game for game in event.games if game.round in rounds]
            entered = {one for row in event.rows for one in row.players}
            if any(not others.isdisjoint((g.player1, g.player2)) for g in games) or (
                person in entered and others & entered
            ):
                return False
        return True

    def _by_own_ids(self, people: Iterable[Person]) -> dict[Person, int]:
        """An id such as p7 may be another ledger's, so it only ever tells namesakes apart."""
        by_name: dict[str, dict[Person, int]] = defaultdict(dict)
        for person in people:
            if person.name and person.id and (own := parse_id(person.id)):
                by_name[name_key(person.name)][person] = own[1]
        keys = {}
        for name, numbers in by_name.items():
            held = {self.root(key): key for key in self._holders[name]}
            if not held and len(set(numbers.values())) > 1:
                strangers = {number: self._stranger() for number in dict.fromkeys(numbers.values())}
                for person, number in numbers.items():
                    keys[person] = key = strangers[number]
                    if not self.people[key].name:
                        self._learn(key, name=tidy(person.name))
            elif len(held) > 1:
                keys.update({person: held[n] for person, n in numbers.items() if n in held})
        return keys

    def _fetch(self, keys: Iterable[str]) -> None:
        if wanted := {key for key in keys if key not in self._holders}:
            found = players_known_as(self._view, wanted) if self._view else {}
            self._holders.update({key: found.get(key, []) for key in wanted})
            self.load(player for players in found.values() for player in players)

    def _find(self, person: Person, name: str, identifier: str) -> tuple[int, Message | None]:
        namesakes, club = list(self._holders[name_key(name)]) if name else [], tidy(person.club)
        if identifier and (owners := self._holders[id_key(identifier)]):
            # One club's own numbers are another's too, so they cannot overrule a name.
            if issuer_of(identifier) != "local" or self._could_be(owners[0], name):
                self._learn(owners[0], club=club)
                return owners[0], self._under_other_name(owners[0], person, name, identifier)
            identifier = ""
        fitting = [
            key
            for key in namesakes
            if not identifier or issuer_of(identifier) not in map(issuer_of, self.people[key].ids)
        ]
        if len(set(map(self.root, fitting))) > 1:
            key = self._stranger()
            self.people[key].name, self.ambiguous[key] = name, fitting
            return key, None
        key = fitting[0] if fitting else self._stranger()
        self._learn(key, name="" if fitting else name, identifier=identifier, club=club)
        if namesakes and not fitting:
            return key, Message(
                "ids-differ",
                "{name} ({id}) is not taken for {name} ({other}): the ids differ",
                name=name,
                id=identifier,
                other=", ".join(self.people[namesakes[0]].ids),
            )
        return key, None

    def _under_other_name(
        self, key: int, person: Person, name: str, identifier: str
    ) -> Message | None:
        """Deal with the name that a row gives to the holder of its id."""
        namesakes = self._holders[name_key(name)] if name else [key]
        if self.root(key) in map(self.root, namesakes):
            return None
        alike = self._could_be(key, name)
        if namesakes and (namesakes[0] > 0 or not alike):
            self.contested[person] = namesakes[0]
        elif not alike:
            return Message(
                "name-by-id",
                '"{name}" is taken for {known}, who has the same id, {id}',
                name=name,
                known=self.people[key].name,
                id=identifier,
            )
        elif not namesakes:
            self._learn(key, name=name)
        return None

    def _could_be(self, key: int, name: str) -> bool:
        spellings = self.people[key].spellings
        return not spellings or any(related(name, spelling) for spelling in spellings)

    def _stranger(self) -> int:
        self._strangers += 1
        self.people[-self._strangers] = Identity(-self._strangers)
        return -self._strangers

    def _learn(self, key: int, *, name: str = "", identifier: str = "", club: str = "") -> None:
        known = self.people[key]
        club = "" if known.club else club
        if not (name or identifier or club):
            return
        note = self.learnt[key]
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
        self.people[key].club = self.learnt[key].club = club

    def seen_apart(self, one: int, two: int) -> bool:
        """Whether their ids or their stored games show two keys to be two people."""
        self.load([one, two])
        if ids_differ(self.people[one], self.people[two]):
            return True
        return bool(self._view and min(one, two) > 0 and meetings(self._view, one, two))

    def formats_naming(self, key: int, but_for: int) -> set[str]:
        """The formats from which a stored player's events came, but for one event."""
        if not (view := self._view) or key < 0:
            return set()
        pools = (view.pools[name] for name in first_months(view, key))
        events = {number for pool in pools for number in events_of_group(view, pool, key)}
        spans = tables.spans.c
        rows = select_in(view.sql, select(spans.format), spans.event, events - {but_for})
        return {row.format for row in rows}

    def unite(self, spelling: int, person: int) -> None:
        """Make two keys one person, who goes by the name of the second."""
        # A stranger is taken into a stored player, whichever of them has the better name.
        gone, keep = (person, spelling) if person < 0 < spelling else (spelling, person)
        self.same[gone] = keep
        if gone < 0:
            said, note = self.learnt.pop(gone, Note()), self.learnt[keep]
            names = self.people[gone].spellings
            if gone == person:
                note.name, names = names[0], names[1:]
            note.aliases += names
            note.ids += said.ids
            note.club = note.club if self.people[keep].club else said.club
            self.people[keep].take(note)

    def objection(self, key: int) -> Message | None:
        """Why no record can be stored under this key, if there is a reason."""
        person = self.people[key]
        if key in self.ambiguous:
            return Message(
                "ambiguous-player",
                '"{name}" could be several people ({people}): give the row an id',
                name=person.name,
                people="; ".join(
                    str(one) if one.player > 0 else f"{one.name} ({', '.join(one.ids)})"
                    for one in map(self.people.__getitem__, self.ambiguous[key])
                ),
            )
        if person.name or person.ids:
            return None
        return Message("nameless-player", "a player has neither a name nor an id: fill one in")

    def contest(self, person: Person, key: int) -> Message:
        """Say that a row has one player's id, and another's name."""
        return Message(
            "id-of-another",
            "{name} is given the id {id}, which belongs to {holder}",
            name=self.name(self.contested[person]),
            id=person.id,
            holder=self.name(key),
        )

    def objections(self, keys: Collection[int]) -> dict[int, Message]:
        return {key: why for key in keys if key < 0 and (why := self.objection(key))}


def first_lines(reading: Reading) -> dict[Person, int]:
    """Everyone whom a file names, with the first line that does."""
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
