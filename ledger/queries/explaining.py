"""How a rating was reached: stored steps, with their working made on demand."""

from collections.abc import Iterable, Mapping, Sequence

from ledger import results
from ledger.errors import Refused, ViewsDamaged
from ledger.queries.citations import citations_of
from ledger.queries.past_corrections import corrections_in, withdrawn_from
from ledger.queries.publications import change_since
from ledger.store.sql import batches
from ledger.views.accounts import player_steps
from ledger.views.amendments import Record
from ledger.views.changes import decimal, moved
from ledger.views.history import (
    entries_by_event,
    event_in_force,
    event_names,
    first_event_of,
    load_amended,
)
from ledger.views.lookup import find_events
from ledger.views.people import PlayerNames
from ledger.views.pools import Track
from ledger.views.rating import accounts_at
from ledger.views.untouched import as_recorded
from ledger.views.view import Pool, View
from projections.core.book import Account, StoredStep
from projections.core.history import END_OF_TIME, Directive, Event, Game
from projections.core.messages import Message
from projections.core.system import Working
from projections.core.words import ClauseLine, Text, render


class Explainer:
    """Explains any number of one pool's steps, keeping what it has loaded."""

    def __init__(
        self, view: View, pool: Pool, translations: Mapping[str, str] | None = None
    ) -> None:
        self.view, self.pool, self.translations = view, pool, translations
        self.names = PlayerNames(view)
        self.events: dict[int, Event] = {}
        self.corrections: dict[int, dict[int, list[results.Correction]]] = {}
        self._records: dict[int, dict[int, Record]] = {}
        self._directives: dict[str, dict[int, Directive]] = {}

    def load(self, numbers: Iterable[int]) -> None:
        """Load these events, with their corrections and their players' names."""
        view = self.view
        for batch in batches(sorted({n for n in numbers if n and n not in self.events}), 500):
            found = entries_by_event(view, batch)
            for number, entries in found.items():
                self.events[number] = self.pool.as_rated(
                    as_recorded(view, entries)
                    or event_in_force(view, load_amended(view, number, entries), entries)
                )
                self.corrections[number] = corrections_in(view, self.names, number, entries)
            self.names.load(key for number in found for key in self.events[number].players())

    def say(self, text: Text) -> str:
        """Put a text of the rules into words, with its people named."""
        return render(text, self.names.__getitem__, self.translations)

    def lines(self, lines: Iterable[ClauseLine]) -> list[results.WorkingLine]:
        """Put the lines of a working into words."""
        return [results.WorkingLine(clause=clause, text=self.say(text)) for clause, text in lines]

    def steps(self, player: int, steps: Sequence[StoredStep]) -> list[results.Step]:
        """Return a player's steps, each with its working, source and corrections."""
        self.load(step.event for step in steps)
        records = (self._record(step.event, step.record)[1] for step in steps if step.event)
        citations_of(self.view).load(records)
        return [self._step(player, step) for step in steps]

    def rests_on(self, player: int, step: StoredStep, game: Game) -> bool:
        """Tell whether this game went into the step."""
        self.load([step.event])
        return game.id in self._working(player, step).records

    def _working(self, player: int, step: StoredStep) -> Working:
        rules = self.pool.timeline.rules(step.date)
        return self.pool.system.working(player, step, self.events.get(step.event), rules)

    def _step(self, player: int, step: StoredStep) -> results.Step:
        pool, event, working = self.pool, self.events.get(step.event), self._working(player, step)
        origin = self._record(step.event, step.record)[1] if event else self._directive(step)
        return results.Step(
            date=step.date or None,
            kind=step.kind,
            event=event.name or None if event else None,
            event_id=f"e{event.id}" if event else None,
            title=self.say(working.title),
            before=decimal(pool, step.before),
            change=moved(pool, step.before, step.after),
            after=decimal(pool, step.after),
            source=citations_of(self.view).of(origin),
            working=self.lines(working.lines),
            corrections=self._corrections(event, working.records) if event else [],
        )

    def _corrections(self, event: Event, records: Sequence[int]) -> list[results.Correction]:
        own = self.corrections[event.id]
        if event.name and not own:
            return []
        if event.rows:  # a board's correction can move any entry
            return [one for corrections in own.values() for one in corrections]
        found = list(own.get(0, ())) if records else []
        for number in records:
            found += self.corrections[self._record(event.id, number)[0]].get(number, ())
        return found

    def _record(self, event: int, number: int) -> tuple[int, Record]:
        """Return the event that holds a step's record, and the record.

        For loose games that may be another event than the step's own.
        """
        if event not in self._records:
            self._records[event] = {record.id: record for record in self.events[event].records}
        if number in self._records[event]:
            return event, self._records[event][number]
        home = first_event_of(self.view, "g", number)
        holder = home and load_amended(self.view, home).holder(number)
        if not holder or holder == event:
            raise ViewsDamaged
        self.load([holder])
        return self._record(holder, number)

    def _directive(self, step: StoredStep) -> Directive:
        if step.date not in self._directives:
            directives = self.view.directives_acting(self.pool, step.date, step.date)
            self._directives[step.date] = {directive.id: directive for directive in directives}
        return self._directives[step.date][step.record]


def _of_track(
    pool: Pool, steps: Sequence[StoredStep], name: str | None
) -> tuple[str, list[StoredStep]]:
    """Return the key and steps of one of a player's ratings: the one named, or else the latest."""
    system = pool.system
    key = system.track_key(name) if name else system.track_of(steps[-1])
    own = [step for step in steps if system.track_of(step) == key]
    if not own:
        template = 'In {pool}, this player has no rating with the roster "{name}".'
        raise Refused(Message("no-such-track", template, pool=pool.name, name=name, field="roster"))
    return key, own


def explain(
    view: View,
    pool: Pool,
    player: int,
    as_of: str,
    event: str | None,
    last: int | None,
    since: str | None,
    roster: str | None = None,
) -> results.Explanation:
    """Return a player's steps: all, those of one event, or those since a published list."""
    steps = player_steps(view, pool, player, pool.timeline.list_day(as_of or END_OF_TIME))
    account = accounts_at(view, pool, as_of, [player]).get(player) or Account()
    if account.rating != (steps[-1].after if steps else None):
        raise ViewsDamaged
    if roster or (since and pool.system.track_column and steps):
        key, steps = _of_track(pool, steps, roster)
        account = pool.system.tracks(account).get(key, Account())
    rating = decimal(pool, account.rating)
    track = pool.system.track_of(steps[-1]) if steps else ""
    split = change_since(view, pool, Track(player, track), since, rating) if since else None
    if split:
        steps = [step for step in steps if step.date > (split.as_of or "")]
    if event:
        wanted = set(find_events(view, event, pool.home))
        steps = [step for step in steps if step.event in wanted]
    shown = steps if last is None else steps[max(0, len(steps) - last) :]
    explainer = Explainer(view, pool)
    rules = pool.timeline.rules(as_of or END_OF_TIME)
    return results.Explanation(
        id=f"p{player}",
        name=explainer.names[player],
        pool=pool.name,
        rating=rating,
        columns=pool.system.columns(account),
        steps=explainer.steps(player, shown),
        earlier=len(steps) - len(shown),
        withdrawn=withdrawn_from(view, explainer.names, pool.home.name, player),
        outlook=explainer.lines(pool.system.outlook(account, rules)),
        since=split,
    )


def history(
    view: View, pool: Pool, player: int, as_of: str, roster: str | None = None
) -> list[results.Point]:
    """Return the rating after each event's day, and after each directive."""
    steps = player_steps(view, pool, player, pool.timeline.list_day(as_of or END_OF_TIME))
    if roster:
        _, steps = _of_track(pool, steps, roster)
    names = event_names(view, (step.event for step in steps))
    tracks = pool.system.tracks(accounts_at(view, pool, "", [player]).get(player, Account()))
    columns = {key: pool.track_columns(account) for key, account in tracks.items()}
    return [
        results.Point(
            date=step.date or None,
            event=names.get(step.event) or None,
            rating=rating,
            kind=step.kind,
            columns=columns.get(pool.system.track_of(step), {}),
        )
        for step, following in zip(steps, [*steps[1:], None], strict=False)
        if (rating := decimal(pool, step.after)) is not None
        and not (following and (following.date, following.event) == (step.date, step.event or None))
    ]
