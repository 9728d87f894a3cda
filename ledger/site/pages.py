"""Which pages a site has, and what goes into each."""

import re
from collections.abc import Callable
from functools import cached_property
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from sqlalchemy import select

from ledger import results
from ledger.queries import browsing, publications
from ledger.site import events, players
from ledger.site.log import Log, alike
from ledger.site.people import People, key_of, token
from ledger.site.plot import sparkline
from ledger.site.pools import PoolPages
from ledger.site.privacy import Privacy
from ledger.site.words import ERASED, Words, language_code
from ledger.text import numbers
from ledger.text.names import tidy
from ledger.views import tables
from ledger.views.people import PlayerNames
from ledger.views.view import Pool, View

SUBFOLDERS = ("assets", "pools", "lists", "players", "events", "log")

_ASSETS = ("assets/site.css", "assets/site.js")
_POOL_TABS = ("events", "lists", "rules")
_NUMBERED = re.compile(r"(pools/|lists/d|players/p|events/e)([1-9][0-9]{0,14})(?:-(\w+))?\.html")
_SPARK_POINTS = 12
_MOST_SPARKLINES = 500
"""A longer ranking goes without: they would double its weight."""
_MOST_POOLS_IN_MENU = 8
"""Of more, a page's menu holds only its own pool, and the home page the rest."""


class Site:
    """The site of one snapshot of the ledger: of one pool, or with None of all.

    What it has read for one page it keeps for the next, so it must not outlive the snapshot.
    """

    def __init__(
        self,
        view: View,
        language: str = "en",
        title: str = "",
        pool: Pool | None = None,
        *,
        show_ids: bool = False,
        indexing: bool = False,
    ) -> None:
        self.language, self.head = language_code(language), view.stream.head()
        self._view, self._title, self._indexing = view, tidy(title), indexing
        self._words = Words(self.language)
        shown = {pool.name: pool} if pool else view.pools
        self._people = People(view, shown, self._words.gettext(ERASED), show_ids)
        self._privacy = Privacy(view, shown, self._people, show_ids)
        self._pools = {
            name: PoolPages(view, shown[name], number, self.language, self._privacy)
            for number, name in enumerate(view.pools, 1)
            if name in shown
        }
        self._pools_by_number = {pages.number: pages for pages in self._pools.values()}
        self._log = Log(view, self._pools, self._people, self._privacy)
        self._names = PlayerNames(view)

    def preload(self) -> None:
        """Read all history at once. No page needs this, but all together are quicker after it."""
        for pages in self._pools.values():
            pages.preload()

    def paths(self) -> list[str]:
        """Return the address of every file. Addresses hold only ids."""
        found = [*_ASSETS, "log/index.html"]
        for pages in self._pools.values():
            found += [f"events/e{number}.html" for number in pages.event_numbers]
            found += [f"lists/{one.id}.html" for one in pages.publications]
            found += [f"pools/{pages.number}-{tab}.html" for tab in _POOL_TABS]
            found.append(f"pools/{pages.number}.html")
        found += [f"players/p{key}.html" for key in self._people.with_pages()]
        return [*found, "index.html"]

    def render(self, path: str) -> str | None:
        """Return the file at an address such as "players/p7.html", or None if there is none."""
        if path in _ASSETS:
            return (files("ledger.site") / path).read_text("utf-8")
        page = self._page(path)
        return page and self._people.linked(page, "../" * path.count("/"))

    def _page(self, path: str) -> str | None:
        if path == "index.html":
            if len(self._pools) == 1:
                return self._ranking(next(iter(self._pools.values())), "")
            return self._fill("home", root="")
        if path == "log/index.html":
            return self._fill("log", items=self._log.items())
        if not (match := _NUMBERED.fullmatch(path)):
            return None
        kind, number, tab = match[1], int(match[2]), match[3]
        if kind == "pools/":
            pages = self._pools_by_number.get(number)
            if pages and tab in _POOL_TABS:
                return self._fill(tab, pool=pages)
            return self._ranking(pages, root="../") if pages and not tab else None
        numbered: dict[str, Callable[[int], str | None]] = {
            "lists/d": self._list,
            "players/p": self._player,
            "events/e": self._event,
        }
        return None if tab else numbered[kind](number)

    def _ranking(self, pages: PoolPages, root: str) -> str:
        sparks = {}
        if len(pages.ranking) <= _MOST_SPARKLINES:
            for row, steps in zip(pages.ranking, pages.steps(list(pages.standings)), strict=True):
                ratings = [step.after for step in steps if step.after is not None]
                sparks[row.id] = sparkline(ratings[-_SPARK_POINTS:])
        info = self._pool_infos[pages.pool.name]
        return self._fill("ranking", root=root, pool=pages, info=info, sparks=sparks)

    def _list(self, decision: int) -> str | None:
        if not (publication := self._publications.get(decision)):
            return None
        pages = self._pools[publication.pool]
        rows = publications.published(self._view, pages.published_lists[decision])
        revised = sum(row.rating != row.revised_rating for row in rows)
        return self._fill(
            "list",
            pool=pages,
            publication=publication,
            rows=rows,
            revised=revised,
            moved=revised or any(row.rank != row.revised_rank for row in rows),
            later=self._log.since(pages, publication),
        )

    def _event(self, number: int) -> str | None:
        table = tables.events.c
        pool = self._view.sql.scalar(select(table.pool).where(table.id == number))
        if not (pages := self._pools.get(pool or "")):
            return None
        event, corrections = pages.event(number), pages.corrections(number)
        if number not in pages.events:
            return self._fill("event_gone", pool=pages, event=event, corrections=corrections)
        steps = pages.event_steps(event)
        self._names.load(player for player, _ in steps)
        return self._fill(
            "event",
            pool=pages,
            event=event,
            info=pages.events[number],
            runs=events.sheets(pages, event),
            changes=browsing.event_changes(pages.pool, steps, self._names),
            honours=events.honours(pages, number, {player for player, _ in steps}),
            corrections=corrections,
        )

    def _player(self, key: int) -> str | None:
        people = self._people
        if not people.has_page(key):
            return None
        indexed = self._indexing and not people.is_concealed(key)
        if key in self._view.merged:
            return self._fill("player_merged", key=key, keep=self._view.root(key), indexed=indexed)
        own = [self._pools[name] for name in people.pools_of(key) if name in self._pools]
        own.sort(key=lambda pages: pages.number)
        return self._fill(
            "player" if own else "player_gone",
            pool=own[0] if len(own) == 1 else None,
            key=key,
            ids=people.ids(key),
            careers=[players.career(pages, key, people) for pages in own],
            withdrawn=players.withdrawn(self._view, self._pools, key),
            indexed=indexed,
        )

    def _fill(self, template: str, **values: object) -> str:
        defaults = {"root": "../", "pool": None, "indexed": self._indexing}
        return self._templates.get_template(f"{template}.html").render(defaults | values)

    @cached_property
    def _pool_infos(self) -> dict[str, results.PoolInfo]:
        return {one.name: one for one in browsing.pools(self._view)}

    @cached_property
    def _publications(self) -> dict[int, results.Publication]:
        return {key_of(one.id): one for pages in self._pools.values() for one in pages.publications}

    @cached_property
    def _templates(self) -> Environment:
        people, privacy, pools = self._people, self._privacy, list(self._pools.values())
        templates = Environment(
            loader=PackageLoader("ledger.site"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        templates.filters.update(
            figure=numbers.figure,
            exact=numbers.exact,
            fine=numbers.fine,
            signed=numbers.signed,
            trend=numbers.trend,
            alike=alike,
            term=self._words.term,
            who=lambda player: token(_key(player)),
            club=lambda player: privacy.text(people.club(_key(player))),
            plain=people.plain,
            public=privacy.text,
            file=privacy.file,
        )
        templates.tests.update(paged=lambda player: people.has_page(_key(player)))
        templates.globals.update(
            _=self._words.gettext,
            language=self.language,
            title=self._title,
            pools=pools,
            all_in_menu=len(pools) <= _MOST_POOLS_IN_MENU,
            head=self.head,
            reason=privacy.reason,
            zip=zip,
        )
        return templates


def _key(player: int | str) -> int:
    return key_of(player) if isinstance(player, str) else player
