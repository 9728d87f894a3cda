"""Results of the ledger with only what its pages would show, for a server's public JSON."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from ledger import results
from ledger.site.people import People, key_of
from ledger.site.players import withdrawn
from ledger.site.pools import PoolPages
from ledger.site.privacy import Privacy
from ledger.site.words import Words
from ledger.views.history import first_event_of
from ledger.views.view import View

Row = TypeVar("Row", results.Standing, results.Player)


class PublicResults:
    def __init__(self, view: View, show_ids: bool) -> None:
        self._view, self._words = view, Words("en")
        self._people = People(view, view.pools, self._words, show_ids)
        self._privacy = Privacy(view, view.pools, self._people, show_ids)

    def rows(self, rows: Sequence[Row]) -> list[Row]:
        """Return the rows of those whom the site names: the ranked, and whoever has a page."""
        people = self._people
        people.load(key_of(row.id) for row in rows)
        return [
            self._row(row)
            for row in rows
            if isinstance(row, results.Standing) or people.is_named(key_of(row.id))
        ]

    def _row(self, row: Row) -> Row:
        people, key = self._people, key_of(row.id)
        shown: dict[str, Any] = {
            "name": people.name(key),
            "ids": list(people.ids(key)),
            "club": self._privacy.text(people.club(key)) or None,
        }
        if isinstance(row, results.Player):
            shown["aliases"] = list(people.aliases(key))
        return replace(row, **shown)

    def explanation(self, found: results.Explanation) -> results.Explanation:
        view, privacy, key = self._view, self._privacy, key_of(found.id)
        pool = view.pools[found.pool].home
        pages = PoolPages(view, pool, 0, self._words, privacy)
        taken = withdrawn(view, {pool.name: pages}, key).get(pool.name, ())
        since = found.since and replace(
            found.since,
            publication=privacy.text(found.since.publication),
            revisions=[
                replace(one, by="", reason=privacy.reason(one.id, one.reason) or None)
                for one in found.since.revisions
            ],
        )
        return replace(
            found,
            name=self._people.name(key),
            steps=[self._step(pages, step) for step in found.steps],
            withdrawn=list(map(self._correction, taken)),
            outlook=self._lines(found.outlook),
            since=since,
        )

    def _step(self, pages: PoolPages, step: results.Step) -> results.Step:
        return replace(
            step,
            event=self._privacy.text(step.event) or None,
            title=self._privacy.prose(step.title),
            source=self._privacy.file(step.source),
            working=self._lines(step.working),
            corrections=[self._correction(self._on_page(pages, one)) for one in step.corrections],
        )

    def _lines(self, lines: Sequence[results.WorkingLine]) -> list[results.WorkingLine]:
        return [replace(line, text=self._privacy.prose(line.text)) for line in lines]

    def _on_page(self, pages: PoolPages, one: results.Correction) -> results.Correction:
        """Return the same correction as an event's page has it."""
        letter, number = one.record[0], key_of(one.record)
        event = number if letter == "e" else first_event_of(self._view, letter, number)
        shown = pages.history.corrections(event or 0)
        return next(each for each in shown if (each.id, each.record) == (one.id, one.record))

    def _correction(self, one: results.Correction) -> results.Correction:
        plain = self._people.plain
        return replace(
            one,
            by="",
            reason=self._privacy.reason(one.id, one.reason) or None,
            before={field: plain(value) for field, value in one.before.items()},
            after={field: plain(value) for field, value in one.after.items()},
        )
