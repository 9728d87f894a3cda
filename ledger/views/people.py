"""Who each key is: personal details gathered into a name, ids and a club, and found by them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from sqlalchemy import func, select

from ledger.store.personal import Note
from ledger.store.sql import delete_in, insert, select_by_keys, select_in
from ledger.text.names import ID_PREFIX, id_key, name_key
from ledger.views import tables
from ledger.views.club_history import ClubHistory
from ledger.views.view import View


@dataclass(slots=True)
class Identity:
    """What is known of one key."""

    player: int
    name: str = ""
    club: str = ""
    ids: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    initials: bool = False  # public pages show no more of the name
    erased: bool = False

    @property
    def shown(self) -> str:
        if self.erased:
            return f"(erased p{self.player})"
        return self.name or (self.ids[0] if self.ids else f"p{self.player}")

    @property
    def spellings(self) -> list[str]:
        return [self.name, *self.aliases] if self.name else self.aliases

    def __str__(self) -> str:
        about = ", ".join(filter(None, [f"p{self.player}", *self.ids, self.club]))
        return f"{self.shown} ({about})"

    def take(self, note: Note) -> None:
        """Take in what one decision said of the person."""
        spellings = self.spellings + note.aliases
        self.name = self.name if note.name is None else note.name
        self.club = self.club if note.club is None else note.club
        self.initials = self.initials if note.initials is None else note.initials
        if spellings:
            self.aliases = [name for name in dict.fromkeys(spellings) if name != self.name]
        if ids := self.ids + note.ids:
            self.ids = [i for i in dict.fromkeys(ids) if i not in note.dropped_ids]

    def lookup_keys(self) -> set[str]:
        return {*map(name_key, self.spellings), *map(id_key, self.ids)}


def notes_in_force(view: View, players: Collection[int]) -> Iterator[tuple[int, Note]]:
    """What the decisions that stand have said of these keys, in order of recording."""
    links = tables.links.c
    revocable = select(links.position, links.decision).where(links.subject == "revocable")
    undone = {at for at, decision in view.sql.execute(revocable) if decision in view.reverted}
    for row in view.stream.personal(players):
        if row.position <= view.position and row.position not in undone:
            yield row.player, row.note()


def refresh_people(view: View, players: Collection[int]) -> set[str]:
    """Rewrite these people's rows from their notes. Returns the id keys that someone gained."""
    found: dict[int, Identity] = {}
    of_clubs: dict[int, list[Note]] = defaultdict(list)
    for player, note in notes_in_force(view, players):
        found.setdefault(player, Identity(player)).take(note)
        if note.club is not None or note.clubs:
            of_clubs[player].append(note)
    for player, notes in of_clubs.items():
        found[player].club = ClubHistory(notes).on()
    last = view.sql.scalar(select(func.max(tables.people.c.player))) or 0
    held = [player for player in players if player <= last]
    had = set(map(tuple, select_in(view.sql, select(tables.names), tables.names.c.player, held)))
    delete_in(view.sql, tables.people.c.player, held)
    delete_in(view.sql, tables.names.c.player, held)
    rows = [
        (
            one.player,
            one.name,
            one.club,
            "\n".join(one.ids),
            "\n".join(one.aliases),
            int(one.initials),
        )
        for one in found.values()
    ]
    insert(view.sql, tables.people, rows)
    keys = sorted((key, one.player) for one in found.values() for key in one.lookup_keys())
    insert(view.sql, tables.names, keys)
    return {key for key, player in keys if key.startswith(ID_PREFIX) and (key, player) not in had}


def identities(view: View, players: Iterable[int] | None = None) -> dict[int, Identity]:
    """Load each key on its own, whatever it is merged with. A key with no details was erased."""
    query = select(tables.people)
    wanted = None if players is None else set(players)
    rows = select_by_keys(view.sql, query, tables.people.c.player, wanted)
    found = {
        player: Identity(player, name, club, ids.splitlines(), aliases.splitlines(), bool(initials))
        for player, name, club, ids, aliases, initials in rows
    }
    if wanted is None:
        return found
    return {player: found.get(player) or Identity(player, erased=True) for player in wanted}


def merged_identities(view: View, players: Iterable[int]) -> dict[int, Identity]:
    """Load each player together with the ids and spellings of those merged into them."""
    wanted = set(players)
    members = {key: root for key, root in sorted(view.merged.items()) if root in wanted}
    found = identities(view, wanted | members.keys())
    for key, root in members.items():
        whole, part = found[root], found[key]
        whole.take(Note(aliases=part.spellings, ids=part.ids, club=whole.club or part.club))
        whole.initials |= part.initials
    return {player: found[player] for player in wanted}


def shown_by_initials(view: View) -> set[int]:
    """The players of whose names public pages show only the initials, once merges are followed."""
    query = select(tables.people.c.player).where(tables.people.c.initials > 0)
    return set(map(view.root, view.sql.scalars(query)))


def players_known_as(view: View, keys: Iterable[str]) -> dict[str, list[int]]:
    """Who goes by each of these name keys or id keys."""
    found: dict[str, list[int]] = defaultdict(list)
    query = select(tables.names).order_by(tables.names.c.player)
    for key, player in select_in(view.sql, query, tables.names.c.key, keys):
        found[key].append(player)
    return found


class PlayerNames(dict[int, str]):
    """`names[player]`, fetched when first needed, or many at once by `load`."""

    def __init__(self, view: View, players: Iterable[int] = ()) -> None:
        super().__init__({0: ""})
        self._view = view
        self.load(players)

    def load(self, players: Iterable[int]) -> None:
        if missing := {player for player in players if player not in self}:
            self.update((key, one.shown) for key, one in identities(self._view, missing).items())

    def __missing__(self, player: int) -> str:
        self.load([player])
        return self[player]
