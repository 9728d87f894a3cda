"""The public log: each decision, with what it corrected."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from ledger import results
from ledger.queries.decisions import decisions, imports
from ledger.site.people import People, token
from ledger.site.pools import PoolPages
from ledger.site.privacy import WITHHELD, Privacy, players_in
from ledger.views.view import View
from projections.core.history import Event

_ROUTINE = ("import", "record", "add", "edit", "rename", "alias")
_MOST_FILES = 3

EventCorrections = tuple[Event, Sequence[results.Correction]]


class LogItem(NamedTuple):
    decision: results.Decision
    subject: str
    corrections: Sequence[EventCorrections]
    rules: Sequence[tuple[str, results.RuleSetting]]

    @property
    def routine(self) -> bool:
        return self.decision.type in _ROUTINE and not self.corrections


class Log:
    """The decisions that bear on a site's pools, latest first."""

    def __init__(
        self, view: View, pools: Mapping[str, PoolPages], people: People, privacy: Privacy
    ) -> None:
        self._view, self._pools, self._people, self._privacy = view, pools, people, privacy
        self._corrected: dict[str, dict[str, list[EventCorrections]]] = {}

    def items(self) -> list[LogItem]:
        corrections: dict[str, list[EventCorrections]] = defaultdict(list)
        rules: dict[str, list[tuple[str, results.RuleSetting]]] = defaultdict(list)
        for pages in self._pools.values():
            for decision, found in self._corrections(pages).items():
                corrections[decision] += found
            for rule in pages.rules:
                for setting in rule.history:
                    rules[setting.decision].append((rule.key, setting))
        return [
            LogItem(one, self._subject(one), corrections[one.id], rules[one.id])
            for one in reversed(self._decisions.values())
            if self._privacy.shows(one.id)
        ]

    def since(self, pages: PoolPages, publication: results.Publication) -> list[LogItem]:
        """Return the later decisions that corrected an event under a published list."""

        def under_it(event: Event) -> bool:
            return next(iter(event.days), event.date) <= (publication.as_of or "")

        later = [
            LogItem(decision, self._subject(decision), corrections, ())
            for id, corrections in self._corrections(pages).items()
            if (decision := self._decisions[id]).position > publication.position
            and any(under_it(event) for event, _ in corrections)
        ]
        return sorted(later, key=lambda item: -item.decision.position)

    @cached_property
    def _decisions(self) -> dict[str, results.Decision]:
        return {one.id: one for one in decisions(self._view).values()}

    @cached_property
    def _files(self) -> dict[str, list[str]]:
        """By decision, the files that it imported into the site's pools."""
        whole = len(self._pools) == len(self._view.pools)
        found: dict[str, list[str]] = defaultdict(list)
        for one in imports(self._view):
            if whole or one.pool in self._pools:
                found[one.id].append(one.file)
        return found

    def _corrections(self, pages: PoolPages) -> dict[str, list[EventCorrections]]:
        """Return a pool's corrections, by decision."""
        pool = pages.pool.name
        if pool not in self._corrected:
            found = self._corrected[pool] = defaultdict(list)
            pages.explainer.load(self._people.altered_events[pool])
            for number in self._people.altered_events[pool]:
                by_decision: dict[str, list[results.Correction]] = defaultdict(list)
                for one in pages.corrections(number):
                    by_decision[one.id].append(one)
                for decision, own in by_decision.items():
                    found[decision].append((pages.event(number), own))
        return self._corrected[pool]

    def _subject(self, decision: results.Decision) -> str:
        if decision.type == "import":
            files = self._files[decision.id]
            names = [self._privacy.file(file) for file in files[:_MOST_FILES]]
            return ", ".join([*names, WITHHELD] if files[_MOST_FILES:] else names)
        keys = players_in(decision)
        if not keys:
            return self._privacy.text(decision.subject)
        # Whoever shares a subject with a concealed player is a namesake or a misspelling.
        keys = list(filter(self._people.is_concealed, keys)) or keys
        if decision.type == "split":
            keys.reverse()
        return (" → " if decision.type in ("merge", "split") else ", ").join(map(token, keys))


def alike(corrections: Iterable[results.Correction]) -> list[list[results.Correction]]:
    """Group the corrections by which one decision changed records in the same way."""
    found: dict[object, list[results.Correction]] = defaultdict(list)
    for one in corrections:
        found[one.id, *one.before.items(), *one.after.items()].append(one)
    return list(found.values())
