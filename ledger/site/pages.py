"""Which files a site has, and what goes into each."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from ledger import results
from ledger.queries import browsing, publications
from ledger.site import events, log, players
from ledger.site.people import People, key_of, token
from ledger.site.plot import sparkline
from ledger.site.pools import PoolPages
from ledger.site.words import words_in
from ledger.text import numbers
from ledger.views.accounts import latest_accounts
from ledger.views.people import PlayerNames, identities, merged_identities
from ledger.views.view import Pool, View
from projections.languages import translations

PARTS = ("assets", "pools", "lists", "players", "events", "log")

_SPARK_POINTS = 12
_MOST_SPARKLINES = 500
"""A longer ranking goes without: they would double its weight."""


class Site:
    def __init__(self, view: View, pools: Sequence[Pool], language: str, title: str) -> None:
        self.view, self.words, rules_words = view, words_in(language), translations(language)
        self.pools = [PoolPages(view, pool, rules_words) for pool in pools]
        everybody = merged_identities(view, identities(view).keys() | view.erased)
        keys = self._keys(set(everybody))
        paged = {k for k in keys if not (everybody[k].erased or everybody[view.root(k)].erased)}
        self.people = People(everybody, paged, self.words["erased"])
        self.names = PlayerNames(view, everybody)
        for pages in self.pools:
            pages.load(everybody)
        self.log = log.entries(view, self.pools, keys)
        self.templates = Environment(
            loader=PackageLoader("ledger.site"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.templates.filters.update(
            figure=numbers.figure,
            exact=numbers.exact,
            fine=numbers.fine,
            alike=log.alike,
            signed=numbers.signed,
            trend=numbers.trend,
            who=lambda player: token(key_of(player) if isinstance(player, str) else player),
            plain=self.people.plain,
            term=lambda word, group: self.words[group].get(word, word.replace("_", " ")),
        )
        self.templates.globals.update(
            w=self.words,
            language=language,
            site_title=title or self.words["site"],
            pools=self.pools,
            head=view.stream.head(),
            paged={f"p{key}" for key in paged},
            event_name={n: e.name for p in self.pools for n, e in p.explainer.events.items()}.get,
            zip=zip,
        )

    def files(self) -> dict[str, Callable[[str], str]]:
        """Each path, and what makes its text when given that path. Paths hold only ids."""
        found: dict[str, Callable[[str], str]] = {
            "assets/site.css": _asset,
            "assets/site.js": _asset,
            "log/index.html": partial(self._page, "log", entries=self.log),
        }
        for pages in self.pools:
            found |= {f"events/e{n}.html": partial(self._event, pages, n) for n in pages.numbers}
            for one in pages.publications:
                found[f"lists/{one.id}.html"] = partial(self._list, pages, one)
            for part in ("events", "lists", "rules"):
                found[f"pools/{pages.number}-{part}.html"] = partial(self._page, part, pool=pages)
            found[f"pools/{pages.number}.html"] = partial(self._ranking, pages)
        for key in sorted(self.people.paged):
            found[f"players/p{key}.html"] = partial(self._player, key)
        alone = len(self.pools) == 1
        found["index.html"] = (
            partial(self._ranking, self.pools[0]) if alone else partial(self._page, "home")
        )
        return found

    def _keys(self, everybody: set[int]) -> set[int]:
        """All but those who play only in pools that the site leaves out."""
        shown = {pages.pool.name for pages in self.pools}
        others = [pool for name, pool in self.view.pools.items() if name not in shown]
        elsewhere = {key for pool in others for key in latest_accounts(self.view, pool)}
        elsewhere.difference_update(*(pages.accounts for pages in self.pools))
        return {key for key in everybody if self.view.root(key) not in elsewhere}

    def _page(self, template: str, path: str, **values: object) -> str:
        root = "../" * path.count("/")
        page = self.templates.get_template(f"{template}.html")
        return self.people.linked(page.render({"root": root, "pool": None, **values}), root)

    def _ranking(self, pages: PoolPages, path: str) -> str:
        sparks = {}
        for key, row in pages.standings.items() if len(pages.ranking) <= _MOST_SPARKLINES else ():
            ratings = [step.after for step in pages.steps[key] if step.after is not None]
            sparks[row.id] = sparkline(ratings[-_SPARK_POINTS:])
        return self._page("ranking", path, pool=pages, sparks=sparks)

    def _list(self, pages: PoolPages, publication: results.Publication, path: str) -> str:
        rows = publications.published(self.view, pages.lists[publication.id])
        played = pages.explainer.events

        def under_it(event: int) -> bool:
            first = next(iter(played[event].days), played[event].date)
            return first <= (publication.as_of or "")

        later = [
            entry
            for entry in self.log
            if entry.decision.position > publication.position
            and any(event in played and under_it(event) for event in entry.corrections)
        ]
        revised = sum(row.rating != row.revised_rating for row in rows)
        moved = revised or any(row.rank != row.revised_rank for row in rows)
        values = {"rows": rows, "revised": revised, "moved": moved, "later": later}
        return self._page("list", path, pool=pages, publication=publication, **values)

    def _event(self, pages: PoolPages, number: int, path: str) -> str:
        event, corrections = pages.explainer.events[number], pages.corrections(number)
        if number not in pages.events:
            return self._page("event_gone", path, pool=pages, event=event, corrections=corrections)
        return self._page(
            "event",
            path,
            pool=pages,
            event=event,
            info=pages.events[number],
            runs=events.sheets(pages, number),
            changes=browsing.event_changes(pages.pool, pages.event_steps[number], self.names),
            honours=events.honours(pages, number),
            corrections=corrections,
        )

    def _player(self, key: int, path: str) -> str:
        if key in self.view.merged:
            return self._page("player_merged", path, key=key, keep=self.view.root(key))
        careers = [players.career(p, key, self.people) for p in self.pools if key in p.accounts]
        return self._page(
            "player" if careers else "player_gone",
            path,
            pool=careers[0].pool if len(careers) == 1 else None,
            person=self.people.found[key],
            careers=careers,
            withdrawn=players.withdrawn(self.pools, key),
        )


def _asset(path: str) -> str:
    return (files("ledger.site") / path).read_text("utf-8")
