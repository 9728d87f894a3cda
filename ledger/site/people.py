"""Who is named on the site, how, and who has a page.

Sentences and cells are made as plain text with a token for each person, and so are escaped whole.
The finished page then has its tokens exchanged for names and links. A token is fenced by a lone
surrogate, which no stored text can hold, so that no name or reason can forge one.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from markupsafe import escape
from sqlalchemy import func, select

from ledger.site.words import Words
from ledger.store.facts import RecordsAmended, TournamentRecorded
from ledger.store.sql import select_in
from ledger.views import tables
from ledger.views.accounts import steps_of
from ledger.views.amendments import players_of
from ledger.views.history import entries_by_event, load_amended
from ledger.views.people import Identity, PlayerNames, merged_identities, shown_by_initials
from ledger.views.view import View
from projections.core.history import NOBODY

FENCE = "\ud800"

_TIGHT_COMMA = re.compile(r",(?=\S)")
"""As in "Vexmoor,Ida", where a narrow column would else break a word."""
_NAME_PART = re.compile(r"([^\W_])[\w'’]*")


def key_of(public_id: str) -> int:
    """Return the number in an id such as "p7" or "e31"."""
    return int(public_id[1:])


def token(key: int) -> str:
    return "" if key == NOBODY else f"{FENCE}{key}{FENCE}"


def keys_in(text: str) -> list[int]:
    """Return the people whose tokens stand in a text."""
    return [int(key) for key in text.split(FENCE)[1::2]]


def initials_of(name: str) -> str:
    """Return "I. V." for "Ida Vexmoor" and for "Vexmoor, Ida"."""
    in_order = " ".join(reversed(name.split(",", 1)))
    return " ".join(f"{letter.upper()}." for letter in _NAME_PART.findall(in_order))


class Tokens(PlayerNames):
    """Stands in for the players' names where a query puts them into sentences."""

    def load(self, players: Iterable[int]) -> None:
        pass

    def __missing__(self, player: int) -> str:
        self[player] = token(player)
        return self[player]


class People:
    """The people of a site of these pools, each loaded when first asked about."""

    def __init__(self, view: View, pools: Collection[str], words: Words, show_ids: bool) -> None:
        self._view, self._pools, self._words, self._show_ids = view, pools, words, show_ids
        self._identities: dict[int, Identity] = {}
        self._last_days: dict[int, dict[str, str]] = defaultdict(dict)  # by pool
        self._links: dict[str, dict[str, str]] = defaultdict(dict)
        self._unrated: dict[str, set[int]] = {}
        self.by_initials = merged_identities(view, shown_by_initials(view))

    def load(self, keys: Iterable[int]) -> None:
        """Load many people at once, which is quicker than one by one."""
        view, table = self._view, tables.standings.c
        if new := {key for key in keys if key not in self._identities}:
            new |= set(map(view.root, new))
            self._identities |= merged_identities(view, new)
            query = select(table.player, table.pool, table.last).where(table.pool.in_(view.pools))
            for player, pool, last in select_in(view.sql, query, table.player, new):
                self._last_days[player][pool] = last

    def _identity(self, key: int) -> Identity:
        if key not in self._identities:
            self.load([key])
        return self._identities[key]

    def pools_of(self, key: int) -> Mapping[str, str]:
        """Return the pools, on this site or not, that rank somebody, each with their last day."""
        return self._last_days[self._identity(self._view.root(key)).player]

    def is_ranked(self, key: int) -> bool:
        return any(pool in self._pools for pool in self.pools_of(key))

    def is_named(self, key: int) -> bool:
        return self.is_ranked(key) or self.has_page(key)

    def is_erased(self, key: int) -> bool:
        return self._identity(key).erased or self._identity(self._view.root(key)).erased

    def is_concealed(self, key: int) -> bool:
        """Return whether the name is erased, or shown by its initials."""
        return self.is_erased(key) or self._view.root(key) in self.by_initials

    def has_page(self, key: int) -> bool:
        """Return whether somebody has ever had a result here, and is not erased."""
        if self.is_erased(key):
            return False
        root = self._view.root(key)
        own = {pool: last for pool, last in self.pools_of(key).items() if pool in self._pools}
        return (
            any(own.values())
            or any(root in self._unrated_only(pool) for pool in own)
            or root in self._in_altered_events
        )

    def with_pages(self) -> list[int]:
        everybody = sorted(self._view.sql.scalars(select(tables.people.c.player)))
        self.load(everybody)
        return list(filter(self.has_page, everybody))

    def name(self, key: int) -> str:
        _ = self._words.gettext
        if self.is_erased(key):
            return _("(erased {id})").format(id=f"p{key}")
        if person := self.by_initials.get(self._view.root(key)):
            name = initials_of(person.name)
        else:
            name = self._identity(key).name or next(iter(self.ids(key)), "")
        return name or _("Unnamed player {number}").format(number=key)

    def ids(self, key: int) -> Sequence[str]:
        """Return the federation ids that may be shown."""
        return self._identity(key).ids if self._show_ids and not self.is_concealed(key) else ()

    def club(self, key: int) -> str:
        return "" if self.is_concealed(key) else self._identity(key).club

    def aliases(self, key: int) -> Sequence[str]:
        return () if self.is_concealed(key) else self._identity(key).aliases

    def search_words(self, key: int) -> str:
        """Return what else a search should find somebody by: other spellings, and ids."""
        return " ".join([*self.aliases(key), *self.ids(key)])

    def plain(self, text: str) -> str:
        """Exchange tokens for names, where a link cannot go."""
        parts = text.split(FENCE)
        parts[1::2] = (self.name(int(key)) for key in parts[1::2])
        return "".join(parts)

    def linked(self, page: str, root: str) -> str:
        """Exchange tokens for links. `root` is the way from the page to the top of the site."""
        parts, links = page.split(FENCE), self._links[root]
        new = set(parts[1::2]).difference(links)
        self.load(map(int, new))
        links.update((key, self._link(int(key), root)) for key in new)
        parts[1::2] = map(links.__getitem__, parts[1::2])
        return "".join(parts)

    def _link(self, key: int, root: str) -> str:
        name = _TIGHT_COMMA.sub(",<wbr>", escape(self.name(key)))
        if self.has_page(key):
            return f'<a href="{root}players/p{key}.html">{name}</a>'
        return f"<i>{name}</i>" if self.is_erased(key) else name

    @cached_property
    def altered_events(self) -> dict[str, list[int]]:
        """By home pool, the events that were added to, corrected or reverted since recording."""
        view, links, events = self._view, tables.links.c, tables.events.c
        query = select(links.subject, func.count(), func.min(links.decision))
        altered = {
            subject
            for subject, count, first in view.sql.execute(query.group_by(links.subject))
            if count > 1 or first in view.reverted
        }
        found: dict[str, list[int]] = {view.pools[pool].home.name: [] for pool in self._pools}
        for number, pool in view.sql.execute(select(events.id, events.pool).order_by(events.id)):
            if pool in found and f"e{number}" in altered:
                found[pool].append(number)
        return found

    def _unrated_only(self, pool: str) -> set[int]:
        """Return those with no day of play, who yet stand in an event: by a forfeit or a bye."""
        if pool not in self._unrated:
            view, table = self._view, tables.standings.c
            idle = select(table.player).where(table.pool == pool, table.last == "")
            steps = steps_of(view, view.pools[pool], view.sql.scalars(idle))
            self._unrated[pool] = {player for player, step in steps if step.event}
        return self._unrated[pool]

    @cached_property
    def _in_altered_events(self) -> set[int]:
        """Everybody whom an altered event has ever held, so that links to their pages last."""
        view, found = self._view, set[int]()
        numbers = [number for of_pool in self.altered_events.values() for number in of_pool]
        for number, entries in entries_by_event(view, numbers).items():
            recordings = [one for one in entries if isinstance(one.fact, TournamentRecorded)]
            for record in load_amended(view, number, recordings).records:
                found.update(players_of(record))
            for entry in entries:
                if isinstance(entry.fact, RecordsAmended):
                    found.update(k for one in entry.fact.amendments for k in one.players.values())
        return set(map(view.root, found))
