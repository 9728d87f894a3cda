"""The test that every rating system must pass, for its author to run.

    from projections.conformance import check_system

    def test_conformance():
        check_system(Ladder())

It rates a made-up season in memory, and raises `Nonconforming` at the first broken promise.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from projections.core import NOBODY, RATEABLE, Account, Book, Event, Game, StoredStep, System, fixed
from projections.core.timeline import RuleChange, Timeline, days_of, play
from projections.core.words import render
from projections.sample_season import SampleSeason, sample_season, with_games

_RESULTS_TURNED = 8


class Nonconforming(AssertionError):
    """A promise of the rule API that a system breaks."""


class RatedHistory(NamedTuple):
    """A rated history, as a ledger would store it."""

    accounts: dict[int, list[Any]]  # rating, games, last and extra
    steps: dict[int, list[StoredStep]]
    forecasts: dict[int, Fraction | float]


def check_system(
    system: System[Any],
    *,
    details: Sequence[Mapping[str, str]] = ({},),
    seeds: Sequence[Mapping[str, str]] = (),
    rules: Mapping[str, str] | None = None,
    history: SampleSeason | None = None,
) -> None:
    """Raise Nonconforming unless a system keeps the promises that a ledger relies on.

    Each made-up game states one of `details`, and players are given the `seeds`, such as
    `{"rating": "1600"}`. `rules` are parameters to set. A system of rows brings its own `history`.
    """
    timeline = Timeline(system, system.new_edition(), [RuleChange("", rules or {})])
    history = history or sample_season(timeline, details, seeds)
    whole = _replay(timeline, history)
    if not any(
        step.event and step.after != step.before for own in whole.steps.values() for step in own
    ):
        raise Nonconforming("No game moved a rating: give `seeds` or `details` that let one.")
    for problem in (
        *_resuming(timeline, history, whole),
        *_chaining(system, history, whole),
        *_workings(timeline, history, whole),
        *_forecasts(timeline, history, whole),
    ):
        raise Nonconforming(problem)


def _stored(value: Any) -> Any:
    try:
        return json.loads(json.dumps(value, allow_nan=False))
    except (TypeError, ValueError) as error:
        raise Nonconforming(f"Accounts and steps hold only plain JSON values: {error}.") from None


def _close(book: Book, into: RatedHistory) -> None:
    for player, account, steps in book.close():
        into.accounts[player] = _stored(
            [account.rating, account.games, account.last, account.extra]
        )
        into.steps.setdefault(player, []).extend(map(StoredStep._make, _stored(steps)))
    into.forecasts.update({game.id: expected for game, expected in book.forecasts or ()})


def _replay(timeline: Timeline, history: SampleSeason) -> RatedHistory:
    book, rated = Book(), RatedHistory({}, {}, {})
    book.forecasts = []
    play(book, timeline, *history)
    _close(book, rated)
    return rated


def _resuming(timeline: Timeline, history: SampleSeason, whole: RatedHistory) -> Iterator[str]:
    """Each day is rated by a new instance of the system, from what the day before stored."""
    rated = RatedHistory({}, {}, {})
    shared: dict[str, Any] = {}
    dates = {date for event in history.events for date in days_of(event)}
    for date in sorted(dates | {one.date for one in history.directives}):
        events = [replace(event) for event in history.events if date in days_of(event)]
        directives = [one for one in history.directives if one.date == date]
        players = {one.player for one in directives}.union(*(event.players() for event in events))
        book = Book()
        book.shared, book.forecasts = shared, []
        book.accounts = {
            player: Account(*_stored(kept))
            for player, kept in rated.accounts.items()
            if player in players or NOBODY in players
        }
        anew = copy(timeline)
        anew.system = type(timeline.system)()
        play(book, anew, events, directives, date, date)
        _close(book, rated)
        shared = _stored(book.shared)
    for player in whole.steps:
        resumed = rated.steps.get(player), rated.accounts.get(player)
        if resumed != (whole.steps[player], whole.accounts[player]):
            yield (
                f"Resuming gives player {player} other figures than a replay. Keep all state in "
                "accounts or `book.shared`, and change an account only together with a step."
            )


def _chaining(system: System[Any], history: SampleSeason, whole: RatedHistory) -> Iterator[str]:
    balance: Counter[str] = Counter()
    days = defaultdict(set)
    for player, steps in whole.steps.items():
        ratings: dict[str, int | None] = {}
        for step in steps:
            if step.before != ratings.get(system.track_of(step)):
                yield f"The steps of player {player} do not chain on {step.date}."
            if not isinstance(step.after, int | None):
                yield f"A rating is a whole number of units, and {step.after!r} is not."
            ratings[system.track_of(step)] = step.after
            days[player].add(step.date)
            if step.kind in system.zero_sum:
                balance[step.date] += (step.after or 0) - (step.before or 0)
        account = Account(*whole.accounts[player])
        tracks = system.tracks(account).items()
        if account.rating != steps[-1].after or any(ratings.get(k) != a.rating for k, a in tracks):
            yield f"The steps of player {player} do not end at their rating."
    yield from (
        f"The `zero_sum` steps of {day} change the total." for day in balance if balance[day]
    )
    for event in history.events:
        for player in event.players():
            if days[player].isdisjoint(days_of(event)):
                yield f"Player {player} has no step for event {event.id}, not even to say why."


def _workings(timeline: Timeline, history: SampleSeason, whole: RatedHistory) -> Iterator[str]:
    system, events = timeline.system, {event.id: event for event in history.events}
    for player, steps in whole.steps.items():
        for step in steps:
            working = system.working(
                player, step, events.get(step.event), timeline.rules(step.date)
            )
            text = "\n".join(render(line.text, lambda _: "someone") for line in working.lines)
            if step.after is None or step.after == step.before:
                continue
            shown = set(map(Fraction, re.findall(r"\d+(?:\.\d+)?", text)))
            after, change = (
                abs(Fraction(units, 10**system.places))
                for units in (step.after, step.after - (step.before or 0))
            )
            if shown.isdisjoint({after, change}):
                yield (
                    f"The working of player {player}'s step on {step.date} gives neither its "
                    f"rating {fixed(after, system.places)} nor its change "
                    f"{fixed(change, system.places)}:\n{text}"
                )


def _forecasts(timeline: Timeline, history: SampleSeason, whole: RatedHistory) -> Iterator[str]:
    """A game's forecast stays the same when its result is turned round."""
    games = (game for event in history.events for game in event.games if game.status in RATEABLE)
    decisive = [game for game in games if game.score1 != game.score2 and game.id in whole.forecasts]
    for game in decisive[:: len(decisive) // _RESULTS_TURNED + 1]:
        turned = history._replace(events=[_turned(event, game) for event in history.events])
        if _replay(timeline, turned).forecasts.get(game.id) != whole.forecasts[game.id]:
            yield f"The forecast of game {game.id} depends on its own result."


def _turned(event: Event, game: Game) -> Event:
    other = game._replace(score1=game.score2, score2=game.score1)
    return with_games(event, [other if one == game else one for one in event.games])
