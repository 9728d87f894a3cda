"""Who is named on the site, how, and who has a page.

Sentences and cells are made as plain text with a token for each person, and so are escaped whole.
The finished page then has its tokens exchanged for names and links. A token is fenced by a lone
surrogate, which no stored text can hold, so that no name or reason can forge one.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from markupsafe import escape
from sqlalchemy import func, select

from ledger.store.facts import RecordsAmended, TournamentRecorded
from ledger.views import tables
from ledger.views.accounts import steps_of
from ledger.views.amendments import players_of
from ledger.views.history import entries_by_event, load_amended
from ledger.views.people import PlayerNames, identities, merged_identities
from ledger.views.view import View
from projections.core.history import NOBODY

FENCE = "\ud800"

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
    """The people of a site of these pools. `erased` is the label of an erased `{id}`.

    Only those who stand on one of the site's rankings are named. Anybody else is a bare id: they
    never played, play elsewhere, or are a misspelling that was corrected.
    """

    def __init__(self, view: View, pools: Collection[str], erased: str, show_ids: bool) -> None:
        self._view, self._pools, self._erased, self._show_ids = view, pools, erased, show_ids
        self._identities = merged_identities(view, identities(view).keys() | view.erased)
        flagged = {
            view.root(key)
            for key, one in self._identities.items()
            if getattr(one, "initials", False)
        }
        self.by_initials = {key: self._identities[key] for key in flagged}
        self._standings: dict[int, dict[str, str]] = defaultdict(dict)  # pool: last day of play
        table = tables.standings.c
        for player, pool, last in view.sql.execute(select(table.player, table.pool, table.last)):
            self._standings[player][pool] = last
        self._links: dict[tuple[str, str], str] = {}

    def pools_of(self, key: int) -> Collection[str]:
        """Return the pools, on this site or not, in whose ranking somebody stands."""
        return self._standings.get(self._view.root(key), {}).keys()

    def is_ranked(self, key: int) -> bool:
        return any(pool in self._pools for pool in self.pools_of(key))

    def is_erased(self, key: int) -> bool:
        return key not in self._identities or self._identities[self._view.root(key)].erased

    def is_concealed(self, key: int) -> bool:
        """Return whether the name is erased, or shown by its initials."""
        return self.is_erased(key) or self._view.root(key) in self.by_initials

    def has_page(self, key: int) -> bool:
        """Return whether somebody has ever had a result here, and is not erased."""
        if self.is_erased(key):
            return False
        root = self._view.root(key)
        last_days = self._standings.get(root, {})
        if any(last for pool, last in last_days.items() if pool in self._pools):
            return True
        return root in self._took_part_unrated or root in self._in_altered_events

    def with_pages(self) -> list[int]:
        return sorted(filter(self.has_page, self._identities))

    def name(self, key: int) -> str:
        if self.is_erased(key):
            return self._erased.format(id=f"p{key}")
        root = self._view.root(key)
        if not self.is_ranked(key):
            return f"p{key}"
        if root in self.by_initials:
            return initials_of(self._identities[root].name) or f"p{key}"
        return self._identities[key].name or next(iter(self.ids(key)), f"p{key}")

    def ids(self, key: int) -> Sequence[str]:
        """Return the federation ids that may be shown."""
        return self._identities[key].ids if self._show_ids and not self.is_concealed(key) else ()

    def club(self, key: int) -> str:
        return "" if self.is_concealed(key) else self._identities[key].club

    def plain(self, text: str) -> str:
        """Exchange tokens for names, where a link cannot go."""
        parts = text.split(FENCE)
        parts[1::2] = (self.name(int(key)) for key in parts[1::2])
        return "".join(parts)

    def linked(self, page: str, root: str) -> str:
        """Exchange tokens for links. `root` is the way from the page to the top of the site."""
        parts = page.split(FENCE)
        parts[1::2] = [self._links.get((key, root)) or self._link(key, root) for key in parts[1::2]]
        return "".join(parts)

    def _link(self, digits: str, root: str) -> str:
        key = int(digits)
        name = escape(self.name(key))
        if self.has_page(key):
            html = f'<a href="{root}players/p{key}.html">{name}</a>'
        else:
            html = f"<i>{name}</i>" if self.is_erased(key) else str(name)
        self._links[digits, root] = html
        return html

    @cached_property
    def altered_events(self) -> dict[str, list[int]]:
        """By pool, the events that were added to, corrected or reverted after their recording."""
        view, links, events = self._view, tables.links.c, tables.events.c
        query = select(links.subject, func.count(), func.min(links.decision))
        altered = {
            subject
            for subject, count, first in view.sql.execute(query.group_by(links.subject))
            if count > 1 or first in view.reverted
        }
        found: dict[str, list[int]] = {pool: [] for pool in self._pools}
        for number, pool in view.sql.execute(select(events.id, events.pool).order_by(events.id)):
            if pool in found and f"e{number}" in altered:
                found[pool].append(number)
        return found

    @cached_property
    def _took_part_unrated(self) -> set[int]:
        """Those with no day of play, who yet stand in an event: by a forfeit or a bye."""
        idle: dict[str, list[int]] = defaultdict(list)
        for player, last_days in self._standings.items():
            for pool, last in last_days.items():
                if not last and pool in self._pools:
                    idle[pool].append(player)
        return {
            player
            for pool, players in idle.items()
            for player, step in steps_of(self._view, self._view.pools[pool], players)
            if step.event
        }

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
