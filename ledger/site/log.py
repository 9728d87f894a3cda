"""The public log: each decision, with what it did."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import select

from ledger import results
from ledger.queries.decisions import decisions, imports
from ledger.site.corrections import Corrections, GroupedCorrection, RecordPlace
from ledger.site.people import People, key_of, token
from ledger.site.pools import PoolPages
from ledger.site.privacy import WITHHELD, Privacy, players_in
from ledger.site.terms import TERMS
from ledger.site.words import Words
from ledger.store.facts import GivenOrder, OrdersGiven
from ledger.store.facts_competitions import PointsAdjusted
from ledger.store.facts_findings import DirectivesVoided
from ledger.text import numbers
from ledger.views import tables
from ledger.views.accounts import latest_accounts, steps_of
from ledger.views.changes import moved
from ledger.views.competitions import Competition, competitions_of
from ledger.views.history import first_event_of, pools_of
from ledger.views.update import decision_entries
from ledger.views.view import View
from projections.core.history import Event

_ROUTINE = ("import", "record", "add", "edit", "rename", "alias", "enter", "category")
_ABOUT_RECORDS = ("record", "correct", "void", "join")
_ABOUT_COMPETITIONS = ("competition", "enter", "bonus", "penalty")
_COMPETITION_ID = re.compile(r"c([0-9]+)")
_RECORD_ID = re.compile(r"\b[gre][0-9]+\b")
_DATED_SOURCE = re.compile(r"command (?P<typed>d[0-9]+)|(?P<file>.+) \(in (?P<imported>d[0-9]+)\)")
_MOST_LISTED = 3


class LoggedRuleChange(NamedTuple):
    pool: PoolPages
    rule: results.Rule
    setting: results.RuleSetting


class LogItem(NamedTuple):
    decision: results.Decision
    subject: str
    competition: Competition | None
    points: Decimal | None  # of a bonus or a penalty
    places: Sequence[RecordPlace]
    amendments: Sequence[GroupedCorrection]
    directives: Sequence[tuple[str, str]]  # each with why it moves nothing, if so
    rules: Sequence[LoggedRuleChange]
    undone: "LogItem | None"

    @property
    def routine(self) -> bool:
        return self.decision.type in _ROUTINE and not self.amendments

    @property
    def event(self) -> Event | None:
        """The event that it was about, if it was only one."""
        places = [*self.places, *(place for one in self.amendments for place in one.places)]
        events = {place.event.id: place.event for place in places}
        return events.popitem()[1] if len(events) == 1 else self.undone and self.undone.event


class Log:
    """The decisions that bear on a site's pools."""

    def __init__(
        self,
        view: View,
        pools: Mapping[str, PoolPages],
        people: People,
        privacy: Privacy,
        words: Words,
    ) -> None:
        self._view, self._pools, self._people, self._privacy = view, pools, people, privacy
        self._words = words
        self.hosts = {home: pools[name] for home, name in privacy.hosts.items()}
        self.corrections = {home: Corrections(pages, words) for home, pages in self.hosts.items()}
        """By the pool that stores the records."""

    def items(self) -> list[LogItem]:
        """Return all decisions that are public, latest first."""
        return [self._item(id) for id in reversed(self._decisions) if self.is_public(id)]

    def causes(self, ids: Iterable[str]) -> dict[str, LogItem]:
        """Return decisions that moved a rating, and so are public whatever their kind."""
        return {id: self._item(id) for id in sorted(ids, key=key_of, reverse=True)}

    def decision(self, id: str) -> results.Decision | None:
        return self._decisions.get(id)

    def source(self, cited: str) -> str:
        """Return where a record came from: a file and line, or the day on which it was typed."""
        dated = _DATED_SOURCE.fullmatch(cited)
        if not dated or not (made := self._decisions.get(dated["typed"] or dated["imported"])):
            return self._privacy.file(cited)
        _ = self._words.gettext
        when = _("entered on {date}").format(date=made.recorded_at[:10])
        return when if dated["typed"] else f"{self._privacy.file(dated['file'])}, {when}"

    def is_public(self, decision: str) -> bool:
        """A kind of decision that the site has no word for is the officers' own affair."""
        known = self._decisions[decision].type in TERMS["decision"] or decision in self._corrected
        return known and self._privacy.shows(decision)

    def _item(self, decision: str) -> LogItem:
        one = self._decisions[decision]
        amendments = [
            amendment
            for pool, corrections in self._corrected.get(decision, {}).items()
            for amendment in self.corrections[pool].amendments(corrections)
        ]
        undoes = one.subject if one.type == "revert" else None
        return LogItem(
            one,
            self._subject(one),
            self._competition(one),
            self._points(one),
            [] if amendments else self._places(one),
            amendments,
            [self._directive(*given) for given in self._directives[decision][:_MOST_LISTED]],
            self._rules[decision],
            self._item(undoes) if undoes and self.is_public(undoes) else None,
        )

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

    @cached_property
    def _recorded_events(self) -> dict[str, dict[int, str]]:
        """By decision, the events that it recorded results of, each with its pool."""
        spans, found = tables.spans.c, defaultdict[str, dict[int, str]](dict)
        query = select(spans.decision, spans.event, spans.pool).order_by(spans.event)
        for decision, event, pool in self._view.sql.execute(query):
            if pool in self.hosts:
                found[f"d{decision}"][event] = pool
        return found

    @cached_property
    def _corrected(self) -> dict[str, dict[str, list[results.Correction]]]:
        """The corrections by decision and pool. A game that was moved is in two events."""
        found: dict[str, dict[str, list[results.Correction]]] = {}
        for pool, pages in self.hosts.items():
            altered = self._people.altered_events[pool]
            pages.explainer.load(altered)
            once = {
                (c.id, c.record): c for number in altered for c in pages.history.corrections(number)
            }
            for one in once.values():
                found.setdefault(one.id, {}).setdefault(pool, []).append(one)
        return found

    @cached_property
    def _rules(self) -> dict[str, list[LoggedRuleChange]]:
        found = defaultdict(list)
        for pages in self._pools.values():
            for rule in pages.rules if pages.pool.changes else ():
                for setting in rule.history:
                    found[setting.decision].append(LoggedRuleChange(pages, rule, setting))
        return found

    @cached_property
    def _directives(self) -> dict[str, list[tuple[PoolPages, str, GivenOrder]]]:
        """By decision, the directives that were typed, each with its pool and date."""
        found: dict[str, list[tuple[PoolPages, str, GivenOrder]]] = defaultdict(list)
        for pool, pages in self._pools.items():
            for entry, given in self._view.facts_for(f"orders:{pool}", OrdersGiven):
                if not given.file:
                    found[f"d{entry.decision}"] += [
                        (pages, given.date, one) for one in given.orders
                    ]
        return found

    def _directive(self, pages: PoolPages, date: str, directive: GivenOrder) -> tuple[str, str]:
        _, fields = pages.words.gettext, directive.fields
        if "points" in fields:
            amount = f"{pages.words.term(fields['kind'] + '_points', 'column')}: {fields['points']}"
        elif directive.player:
            amount = fields.get("rating", "")
        else:
            amount = _("every rating {change}").format(change=_shift(pages, date, directive))
        text = " · ".join(filter(None, [date or _("from the start"), amount]))
        return text, self._out_of_force.get(directive.id, "")

    @cached_property
    def _out_of_force(self) -> dict[int, str]:
        """By directive, the word for why it moves nothing."""
        _, view = self._words.gettext, self._view
        voids = view.facts_in_force("voided directives", DirectivesVoided)
        aside = (number for one in view.unanswered.values() for number in one.directives)
        found = dict.fromkeys(aside, self._words.term("set aside", "value"))
        return found | {number: _("voided") for _entry, one in voids for number in one.directives}

    def _competition(self, decision: results.Decision) -> Competition | None:
        named = decision.type in _ABOUT_COMPETITIONS and _COMPETITION_ID.match(
            decision.subject or ""
        )
        found = competitions_of(self._view).by_id.get(int(named[1])) if named else None
        return found if found and found.pool in self._pools else None

    def _points(self, decision: results.Decision) -> Decimal | None:
        if decision.type not in ("bonus", "penalty"):
            return None
        facts = (entry.fact for entry in decision_entries(self._view, [key_of(decision.id)]))
        return next(Decimal(fact.points) for fact in facts if isinstance(fact, PointsAdjusted))

    def _places(self, decision: results.Decision) -> list[RecordPlace]:
        """Return the records or events that a decision was about."""
        if decision.type in ("import", "record") and decision.reverted_by:
            return []  # those who are in it may never have been meant to be here
        if decision.type == "import":
            events = list(self._recorded_events[decision.id].items())
            few = events if len(events) <= _MOST_LISTED else []
            return [self.corrections[pool].place(f"e{number}") for number, pool in few]
        places = []
        subject = decision.subject or "" if decision.type in _ABOUT_RECORDS else ""
        for id in _RECORD_ID.findall(subject):
            number = key_of(id)
            event = number if id[0] == "e" else first_event_of(self._view, id[0], number)
            for pool in pools_of(self._view, [event or 0]).values():
                if pool.name in self.hosts:
                    places.append(self.corrections[pool.name].place(id))
        return places

    def _subject(self, decision: results.Decision) -> str:
        """Return the files, the list or the people that a decision was about."""
        if decision.type == "import":
            files = self._files[decision.id]
            names = [self._privacy.file(file) for file in files[:_MOST_LISTED]]
            return ", ".join([*names, WITHHELD] if files[_MOST_LISTED:] else names)
        if decision.type == "publish":
            return self._privacy.text(decision.subject)
        keys = list(filter(self._is_named, players_in(decision)))
        # Whoever shares a subject with a concealed player is a namesake or a misspelling.
        keys = list(filter(self._people.is_concealed, keys))[-1:] or keys
        if decision.type == "split":
            keys.reverse()
        return (" → " if decision.type in ("merge", "split") else ", ").join(map(token, keys))

    def _is_named(self, key: int) -> bool:
        return self._people.is_erased(key) or self._people.is_ranked(key)


def _shift(pages: PoolPages, date: str, directive: GivenOrder) -> str:
    """Return by how much a directive to the whole pool moved its ratings."""
    if "shift" in directive.fields:
        return f"{int(directive.fields['shift']):+}"
    view, pool = pages.view, pages.pool
    moves = Counter(
        moved(pool, step.before, step.after)
        for _, step in steps_of(view, pool, latest_accounts(view, pool), date, date)
        if not step.event and step.record == directive.id
    )
    return numbers.signed(moves.most_common(1)[0][0]) if moves else "±0"
