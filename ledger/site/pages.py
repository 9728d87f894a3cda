"""Which pages a site has, and what goes into each."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from importlib.resources import files
from pathlib import PurePosixPath
from typing import NamedTuple

from jinja2 import Environment

from ledger.queries.site_settings import site_settings
from ledger.results import Page
from ledger.site import players
from ledger.site.competitions import competition_page
from ledger.site.corrections import corrected_results
from ledger.site.events import event_page
from ledger.site.lists import revised_list
from ledger.site.log import Log
from ledger.site.packing import packed
from ledger.site.people import People, key_of, token
from ledger.site.pools import PoolPages
from ledger.site.privacy import Privacy
from ledger.site.rankings import Ranking, rankings
from ledger.site.templating import environment
from ledger.site.terms import PACKAGE, STAND_IN
from ledger.site.words import Words
from ledger.store.facts import ListPublished
from ledger.store.facts_site import SiteSet
from ledger.text.names import tidy
from ledger.views.competitions import competition_of, competitions_of
from ledger.views.history import pools_of
from ledger.views.update import decision_entries
from ledger.views.view import Pool, View

SUBFOLDERS = ("assets", "pools", "lists", "players", "events", "log", "competitions")
ASSETS = ("assets/site.css", "assets/site.js", "assets/icon.svg")

_EVERYBODY = "assets/players.js"
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_POOL_TABS = ("events", "lists", "rules")
_NUMBERED = re.compile(r"([a-z]+/[a-z]?)([1-9][0-9]{0,14})([-.][-.a-z0-9]+)")
_RANKING = re.compile(r"(?:-(.+?))??(\.html|-all\.html|-rest\.js)")
_MOST_POOLS_IN_MENU = 8
"""Of more, a page's menu holds only its own pool, and the home page the rest."""


class SiteOptions(NamedTuple):
    """How the site is wanted this time. `changes` override the ledger's settings."""

    language: str = "en"
    changes: SiteSet = SiteSet()
    served: bool = False


class Draft(NamedTuple):
    """A page before its template is filled."""

    template: str
    title: str
    values: Mapping[str, object]
    pool: PoolPages | None = None
    id: str | None = None


def asset(address: str) -> Page:
    """Return one of `ASSETS`."""
    return _file(address, (files(PACKAGE) / address).read_text("utf-8"))


def bare_frame(heading: str, options: SiteOptions) -> Page:
    """Return an empty page whose menu needs no ledger."""
    title = tidy(options.changes.title or "")
    templates = environment(Words(options.language), title, served=True, pools=None)
    values = {"root": "/", "pool": None, "indexed": False, "heading": heading}
    text = templates.get_template("frame.html").render(values)
    return Page(
        address="",
        media_type="text/html",
        text=text,
        title=heading,
        kind="frame",
        pool=None,
        id=None,
    )


def _file(address: str, text: str) -> Page:
    media_type = _MEDIA_TYPES[PurePosixPath(address).suffix]
    return Page(
        address=address, media_type=media_type, text=text, title="", kind="file", pool=None, id=None
    )


class Site:
    """The site of one snapshot of the ledger: of one pool, or with None of all.

    What it has read for one page it keeps for the next, so it must not outlive the snapshot.
    """

    def __init__(self, view: View, options: SiteOptions, pool: Pool | None = None) -> None:
        self._view, self._options, self._words = view, options, Words(options.language)
        self.language, self.head = self._words.language, view.stream.head()
        shown = {pool.name: pool} if pool else {n: p for n, p in view.pools.items() if not p.lack}
        self._settings = site_settings(view).changed(options.changes)
        self._people = People(view, shown, self._words, self._settings.show_ids)
        self._privacy = Privacy(view, shown, self._people, self._settings.show_ids)
        self._pools = {
            name: PoolPages(view, shown[name], number, self._words, self._privacy)
            for number, name in enumerate(view.pools, 1)
            if name in shown
        }
        self._pools_by_number = {pages.number: pages for pages in self._pools.values()}
        self._log = Log(view, self._pools, self._people, self._privacy, self._words)
        self._rankings: dict[int, dict[str, Ranking]] = {}
        self._careers: tuple[int, list[players.Career]] = (0, [])

    def preload(self) -> None:
        """Read all history at once. No page needs this, but all together are quicker after it."""
        for pages in self._pools.values():
            pages.history.preload()

    def addresses(self) -> list[str]:
        """Return the address of every file. None holds a person's or an event's name."""
        found = [*ASSETS, "log/index.html"]
        for pages in self._pools.values():
            if pages.hosts_events:
                found += [f"events/e{number}.html" for number in pages.history.event_numbers]
            if pages.competitions:
                found += [f"competitions/c{number}.html" for number in pages.competitions]
                found.append(f"pools/{pages.number}-competitions.html")
            found += [f"lists/{one.id}.html" for one in pages.publications]
            found += [f"pools/{pages.number}-{tab}.html" for tab in _POOL_TABS]
            for one in self._rankings_of(pages).values():
                endings = (".html", "-all.html", "-rest.js") if one.is_cut else (".html",)
                found += [one.address + ending for ending in endings]
        for key in self._people.with_pages():
            found.append(f"players/p{key}.html")
            if self._has_steps_apart(key):
                found.append(f"players/p{key}-steps.js")
        return [*found, *([_EVERYBODY] if len(self._pools) != 1 else []), "index.html"]

    def page(self, address: str) -> Page | None:
        """Return the file at an address such as "players/p7.html", or None if there is none."""
        if address in ASSETS:
            return asset(address)
        draft = self._draft(address)
        return draft and self._filled(draft, address, "../" * address.count("/"))

    def frame(self, heading: str, pool: Pool | None) -> Page:
        """Return an empty page with the site's menus, for the root of a server."""
        pages = self._pools[pool.name] if pool else None
        return self._filled(Draft("frame", heading, {}, pages), "", "/")

    def _filled(self, draft: Draft, address: str, root: str) -> Page:
        title = self._people.plain(self._privacy.without_erased(draft.title))
        values = {"root": root, "pool": draft.pool, "indexed": self._settings.indexing}
        template = self._templates.get_template(f"{draft.template}.html")
        text = self._privacy.page(template.render(values, heading=title, **draft.values))
        text = self._people.linked(text, root)
        text = STAND_IN.sub(lambda erased: self._words.term(erased[0], "value"), text)
        if address.endswith(".js"):
            return _file(address, packed(text))
        return Page(
            address=address,
            media_type="text/html",
            text=text,
            title=title,
            kind=draft.template.partition("_")[0],
            pool=draft.pool.pool.name if draft.pool else None,
            id=draft.id,
        )

    def _draft(self, address: str) -> Draft | None:
        _ = self._words.gettext
        if address == "index.html":
            if len(self._pools) == 1:
                return self._ranking(next(iter(self._pools.values())), ".html")
            tops = [self._rankings_of(pages)[""] for pages in self._pools.values()]
            return Draft("home", _("Overview"), {"rankings": tops})
        if address == "log/index.html":
            return Draft("log", _("Corrections"), {"items": self._log.items()})
        if address == _EVERYBODY and len(self._pools) != 1:
            return Draft("home_players", "", {"everybody": self._everybody()})
        numbered: dict[str, Callable[[int, str], Draft | None]] = {
            "pools/": self._pool,
            "lists/d": self._list,
            "players/p": self._player,
            "events/e": self._event,
            "competitions/c": self._competition,
        }
        match = _NUMBERED.fullmatch(address)
        if not match or match[1] not in numbered:
            return None
        return numbered[match[1]](int(match[2]), match[3])

    def _pool(self, number: int, ending: str) -> Draft | None:
        if not (pages := self._pools_by_number.get(number)):
            return None
        _ = self._words.gettext
        titles = {"events": _("Events"), "lists": _("Published lists"), "rules": _("Rules")}
        if pages.competitions:
            titles["competitions"] = _("Competitions")
        for tab in titles:
            if ending == f"-{tab}.html":
                return Draft(tab, f"{titles[tab]} · {pages.label}", {}, pages)
        return self._ranking(pages, ending)

    def _rankings_of(self, pages: PoolPages) -> dict[str, Ranking]:
        if pages.number not in self._rankings:
            self._rankings[pages.number] = rankings(pages)
        return self._rankings[pages.number]

    def _ranking(self, pages: PoolPages, ending: str) -> Draft | None:
        match, lists = _RANKING.fullmatch(ending), self._rankings_of(pages)
        ranking = lists.get(match[1] or "") if match else None
        if not match or not ranking or (match[2] != ".html" and not ranking.is_cut):
            return None
        rows = ranking.first_rows if match[2] == ".html" else ranking.rows
        self._people.load(key_of(row.id) for row in rows)
        values = {"ranking": ranking, "others": list(lists.values()), "whole": match[2] != ".html"}
        template = "ranking_rest" if match[2] == "-rest.js" else "ranking"
        return Draft(template, f"{ranking.title} · {pages.label}", values, pages)

    def _everybody(self) -> list[tuple[int, list[PoolPages]]]:
        """Return those who have a page of results, by name, each with their pools."""
        keys = [key for key in self._people.with_pages() if key not in self._view.merged]
        keys.sort(key=lambda key: self._people.name(key).casefold())
        return [(key, own) for key in keys if (own := self._pools_of(key))]

    def _list(self, decision: int, ending: str) -> Draft | None:
        made = self._log.decision(f"d{decision}")
        if ending != ".html" or not made or made.type != "publish":
            return None
        facts = (entry.fact for entry in decision_entries(self._view, [decision]))
        listed = next(fact for fact in facts if isinstance(fact, ListPublished))
        if not (pages := self._pools.get(listed.pool)):
            return None
        revised = revised_list(pages, listed, pages.revisions(decision))
        self._people.load(row.player for row in listed.rows)
        values = {"listed": listed, "made": made, "list": revised}
        values["causes"] = self._log.causes(revised.causes)
        title = f"{self._privacy.text(listed.name)} · {pages.label}"
        return Draft("list", title, values, pages, made.id)

    def _event(self, number: int, ending: str) -> Draft | None:
        pool = pools_of(self._view, [number]).get(number)
        if ending != ".html" or not pool or not (pages := self._log.hosts.get(pool.name)):
            return None
        event, corrections = pages.history.event(number), self._log.corrections[pool.name]
        found = pages.history.corrections(number)
        values: dict[str, object] = {"event": event, "amendments": corrections.amendments(found)}
        title = f"{pages.event_name(event.name)} · {event.date}".rstrip(" ·")
        if not event.records and not event.set_aside:
            return Draft("event_gone", title, values, pages, f"e{number}")
        values |= {
            "page": event_page(pages, event, self._people),
            "competition": pages.competitions and competition_of(self._view, pages.pool, event),
            "corrected": corrected_results(found),
            "set_aside": [corrections.describe(event, one, True) for one in event.set_aside],
        }
        return Draft("event", title, values, pages, f"e{number}")

    def _competition(self, number: int, ending: str) -> Draft | None:
        found = competitions_of(self._view).by_id.get(number)
        if ending != ".html" or not found or not (pages := self._pools.get(found.pool)):
            return None
        values = {"page": competition_page(pages, number)}
        return Draft("competition", self._privacy.text(found.name), values, pages, f"c{number}")

    def _pools_of(self, key: int) -> list[PoolPages]:
        own = [self._pools[name] for name in self._people.pools_of(key) if name in self._pools]
        return sorted(own, key=lambda pages: pages.number)

    def _has_steps_apart(self, key: int) -> bool:
        return key not in self._view.merged and any(one.is_large for one in self._pools_of(key))

    def _player(self, key: int, ending: str) -> Draft | None:
        people, _ = self._people, self._words.gettext
        apart = ending == "-steps.js" and self._has_steps_apart(key)
        if not (ending == ".html" or apart) or not people.has_page(key):
            return None
        indexed = self._settings.indexing and not people.is_concealed(key)
        values: dict[str, object] = {"key": key, "indexed": indexed}
        if key in self._view.merged:
            keep = self._view.root(key)
            name = token(keep) if people.is_ranked(keep) else _("No results")
            return Draft("player_merged", name, values | {"keep": keep}, id=f"p{key}")
        own = self._pools_of(key)
        if self._careers[0] != key:  # a page and its steps are built one after the other
            self._careers = key, [players.Career(pages, key, people) for pages in own]
        values["careers"] = self._careers[1]
        if apart:
            return Draft("player_steps", "", values)
        values["ids"] = people.ids(key)
        values["withdrawn"] = [
            amendment
            for pool, taken in players.withdrawn(self._view, self._log.hosts, key).items()
            for amendment in self._log.corrections[pool].amendments(taken)
        ]
        if not own:
            return Draft("player_gone", _("No results"), values, id=f"p{key}")
        return Draft("player", token(key), values, own[0] if len(own) == 1 else None, f"p{key}")

    @cached_property
    def _templates(self) -> Environment:
        people, privacy, pools = self._people, self._privacy, list(self._pools.values())
        templates = environment(
            self._words,
            tidy(self._settings.title),
            self._options.served,
            pools=pools,
            all_in_menu=len(pools) <= _MOST_POOLS_IN_MENU,
            head=self.head,
            reason=privacy.reason,
            source=self._log.source,
            value=self._words.value,
            amendments_in=lambda pages, found: self._log.corrections[
                pages.pool.home.name
            ].amendments(found),
        )
        templates.filters.update(
            who=lambda player: token(_key(player)),
            club=lambda player: privacy.text(people.club(_key(player))),
            search_words=lambda player: people.search_words(_key(player)),
            plain=people.plain,
            public=privacy.text,
        )
        templates.tests.update(paged=lambda player: people.has_page(_key(player)))
        return templates


def _key(player: int | str) -> int:
    return key_of(player) if isinstance(player, str) else player
