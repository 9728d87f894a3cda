"""What a player's page says of one pool."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from ledger import results
from ledger.queries.past_corrections import withdrawn_from
from ledger.site.history import step_of
from ledger.site.people import People
from ledger.site.plot import Plot, PlotStep, plot
from ledger.site.pools import PoolPages
from ledger.site.privacy import WITHHELD
from ledger.site.sheets import ShownSheet, lay_out
from ledger.site.tallies import (
    OwnGame,
    PlayerTallies,
    Tally,
    own_game,
    results_of,
    tally,
    was_played,
)
from ledger.store.facts import RecordsAmended
from ledger.text.numbers import figure
from ledger.views.changes import decimal, moved
from ledger.views.competitions import Competition, competitions_of
from ledger.views.view import View
from projections.core.book import StoredStep
from projections.core.history import END_OF_TIME

_LONG_DECIMAL = re.compile(r"[0-9]+\.[0-9]{3,}")
_MOST_PLOTS = 2
_OPEN_ROWS = 30
"""Earlier years are folded away once this many later rows are in view."""


class StepRow(NamedTuple):
    """A step, with all that opening it shows."""

    step: results.Step
    anchor: str
    honour: str
    game: OwnGame | None  # if the step is of one game
    tally: Tally
    record: str
    scorecard: ShownSheet | None


class EventRow(NamedTuple):
    """In a large pool, the steps that follow each other in one event."""

    anchor: str
    date: str
    event: int
    name: str
    tally: Tally
    change: Decimal | None
    after: Decimal | None
    steps: range


class Year(NamedTuple):
    name: str
    rows: Sequence[StepRow | EventRow]
    open: bool


class Career:
    """One player's history in one pool."""

    def __init__(self, pages: PoolPages, player: int, people: People) -> None:
        self.pool, self._player, self._people = pages, player, people
        (self._steps,) = pages.history.steps([player])
        pages.explainer.load(step.event for step in self._steps)
        system = pages.pool.system
        self._account = pages.history.accounts([player])[player]
        self.honours = system.honours(self._account)
        last_of = {(step.date, step.event): index for index, step in enumerate(self._steps)}
        self._reached = {last_of.get((one.date, one.event)): one.name for one in self.honours}

    @cached_property
    def standings(self) -> list[results.Standing]:
        return self.pool.standings(self._player)

    @cached_property
    def tallies(self) -> PlayerTallies:
        return results_of(self.pool, self._player, self._own_games, self._people)

    @property
    def outlook(self) -> list[results.WorkingLine]:
        pool = self.pool.pool
        lines = pool.system.outlook(self._account, pool.timeline.rules(END_OF_TIME))
        return [
            replace(one, text=_LONG_DECIMAL.sub(lambda long: figure(Decimal(long[0])), one.text))
            for one in self.pool.explainer.lines(lines)
        ]

    @cached_property
    def peak(self) -> PlotStep | None:
        """The first step after which the rating was at its highest."""
        rated = (step for step in self._plot_steps if step.after is not None)
        return max(rated, key=lambda step: step.after or 0, default=None)

    @property
    def plots(self) -> list[tuple[str, Plot]]:
        """One, or of a player with several ratings one for each of the most played, by name."""
        pool = self.pool.pool
        by_track: dict[str, list[PlotStep]] = defaultdict(list)
        for stored, step in zip(self._steps, self._plot_steps, strict=True):
            by_track[pool.system.track_of(stored)].append(step)
        tracks, found = pool.system.tracks(self._account), []
        for key in sorted(by_track, key=lambda key: -len(by_track[key]))[:_MOST_PLOTS]:
            if key in tracks and (drawn := plot(by_track[key], not self.pool.is_large)):
                name = pool.system.columns(tracks[key]).get(pool.system.track_column)
                found.append((str(name or ""), drawn))
        return found

    @cached_property
    def competitions(self) -> list[tuple[Competition, results.TableRow]]:
        """Those that the player is entered for or has played in, latest first."""
        pages, events = self.pool, {step.event for step in self._steps}
        return [
            (one, row)
            for number, one in reversed(pages.competitions.items())
            if not events.isdisjoint(pages.competition_events[number])
            or self._player in competitions_of(pages.view).entries(number)
            for row in pages.competition_report(number).table
            if row.id == f"p{self._player}"
        ]

    @property
    def years(self) -> list[Year]:
        """The rows by year, latest first. An undated one goes with the first year."""
        rows: Sequence[StepRow | EventRow]
        rows = self.event_rows if self.pool.is_large else self.step_rows
        dates = [row.date if isinstance(row, EventRow) else row.step.date or "" for row in rows]
        first = next(filter(None, dates), "")
        years, shown = [], 0
        for year, indices in groupby(range(len(rows))[::-1], lambda n: (dates[n] or first)[:4]):
            years.append(Year(year, [rows[n] for n in indices], shown < _OPEN_ROWS))
            shown += len(years[-1].rows)
        return years

    def anchor_of(self, one: OwnGame) -> str:
        """Return the id of the row that holds a game."""
        return self._game_anchors.get(one.game.id, "main")

    @cached_property
    def step_rows(self) -> list[StepRow]:
        letter = "g" if self.pool.pool.system.rates_games else "r"
        return [
            StepRow(
                step,
                self._anchors[index],
                self._reached.get(index, ""),
                games[0] if len(games := self._games[index]) == 1 else None,
                self._tally([index]),
                f"{letter}{self._steps[index].record}" if step.event_id else "",
                self._scorecard(self._steps[index]),
            )
            for index, step in enumerate(self.pool.explainer.steps(self._player, self._steps))
        ]

    @cached_property
    def event_rows(self) -> list[EventRow]:
        pool, rows = self.pool.pool, []
        for run in self._runs:
            steps = self._steps[run.start : run.stop]
            moves = [m for step in steps if (m := moved(pool, step.before, step.after)) is not None]
            rows.append(
                EventRow(
                    self._anchors[run.start],
                    steps[-1].date,
                    steps[-1].event,
                    self._title(steps[-1]),
                    self._tally(run),
                    sum(moves, Decimal()) if moves else None,
                    decimal(pool, steps[-1].after),
                    run,
                )
            )
        return rows

    @cached_property
    def _runs(self) -> list[range]:
        """The indices of the steps that share a row."""
        indices = range(len(self._steps))
        if not self.pool.is_large:
            return [range(index, index + 1) for index in indices]
        runs = [list(run) for _, run in groupby(indices, lambda n: self._steps[n].event or -n)]
        return [range(run[0], run[-1] + 1) for run in runs]

    @cached_property
    def _anchors(self) -> list[str]:
        """Each step's row. An event's page links to the last; the others need only be distinct."""
        last = {self._steps[run.start].event: run for run in self._runs if self.pool.hosts_events}
        return [
            f"e{event}"
            if (event := self._steps[run.start].event) and last.get(event) == run
            else f"s{self.pool.number}-{run.start + 1}"
            for run in self._runs
            for _ in run
        ]

    @cached_property
    def _game_anchors(self) -> dict[int, str]:
        return {one.game.id: self._anchors[n] for n, own in self._games.items() for one in own}

    @cached_property
    def _own_games(self) -> list[OwnGame]:
        return [own_game(self._player, *pair) for pair in self.pool.history.games_of(self._player)]

    @cached_property
    def _games(self) -> Mapping[int, list[OwnGame]]:
        """By step, the games that it holds."""
        found, indices = defaultdict(list), {id(step): n for n, step in enumerate(self._steps)}
        for one in self._own_games:
            if step := step_of(self._steps, one.event, one.game):
                found[indices[id(step)]].append(one)
        return found

    @cached_property
    def _plot_steps(self) -> list[PlotStep]:
        pool = self.pool.pool
        return [
            PlotStep(
                step.date,
                step.event,
                self._title(step),
                decimal(pool, step.after),
                decimal(pool, pool.system.spread(step)),
                self._is_corrected(step),
                self._reached.get(index, ""),
                self._anchors[index],
            )
            for index, step in enumerate(self._steps)
        ]

    def _tally(self, steps: Iterable[int]) -> Tally:
        return tally(one for n in steps for one in self._games[n] if was_played(one.game))

    def _title(self, step: StoredStep) -> str:
        if step.event:
            return self.pool.event_name(self.pool.explainer.events[step.event].name)
        return self.pool.words.term(step.kind, "step")

    def _is_corrected(self, step: StoredStep) -> bool:
        explainer = self.pool.explainer
        if not step.event or not explainer.corrections[step.event]:
            return False
        return bool(explainer.steps(self._player, [step])[0].corrections)

    def _scorecard(self, step: StoredStep) -> ShownSheet | None:
        table = self.pool.history.scorecards(step.event).get(self._player) if step.event else None
        return table and lay_out(self.pool, table)


def withdrawn(
    view: View, pools: Mapping[str, PoolPages], player: int
) -> dict[str, list[results.Correction]]:
    """Return the corrections that took a record from a player, by the pool that stores it.

    One that gave it to a concealed player is left out, since this page would tell who that is.
    """
    events: dict[str, set[int]] = defaultdict(set)
    for key in view.group(player):
        for _, fact in view.facts_in_force(f"p{key}", RecordsAmended):
            events[fact.pool].add(fact.event)
    found = {}
    for pool in sorted(events.keys() & pools.keys()):
        pages = pools[pool]
        taken = {
            (c.id, c.record) for c in withdrawn_from(view, pages.explainer.names, pool, player)
        }
        public = {
            (c.id, c.record): c for n in sorted(events[pool]) for c in pages.history.corrections(n)
        }
        found[pool] = [
            one for id, one in public.items() if id in taken and WITHHELD not in one.before.values()
        ]
    return found
