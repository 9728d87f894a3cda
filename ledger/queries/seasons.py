"""A season's list: what each player did between two days."""

from collections import Counter, defaultdict
from decimal import Decimal

from ledger.errors import Refused
from ledger.queries.pool_settings import current_season
from ledger.queries.ranking import ranking, ranks
from ledger.results import Season, SeasonStanding
from ledger.views.accounts import steps_of
from ledger.views.changes import decimal, moved
from ledger.views.history import events_between, load_events
from ledger.views.lookup import today
from ledger.views.pools import Track
from ledger.views.view import Pool, View
from projections.competitions.results import DRAWN, LOST, WON
from projections.core.book import StoredStep
from projections.core.history import NOBODY, RATEABLE, UNRATED
from projections.core.messages import Message


def season(
    view: View, pool: Pool, since: str = "", until: str = "", club: str = "", category: str = ""
) -> Season:
    """Return the list of those who played between two days, ranked as they stood at the end.

    With neither day it is the current season, and with only `until` the season up to then.
    """
    if not since:
        since, last = current_season(view, pool, until)
        until = until or last
    until = until or max(since, today())
    if since > until:
        text = "The period would end on {until}, before it starts on {since}."
        raise Refused(Message("bad-dates", text, since=since, until=until, field="until"))
    system, as_of = pool.system, until if until < today() else ""
    outcomes = _outcomes(view, pool, since, until)
    listed = ranking(view, pool, as_of, "", since, club, category=category, also=set(outcomes))
    rows = {pool.track_in(int(row.id[1:]), row.columns): row for row in listed}
    steps: dict[Track, list[StoredStep]] = defaultdict(list)
    for player, step in steps_of(view, pool, (track.player for track in rows), since, until):
        steps[Track(player, system.track_of(step))].append(step)
    gains = {track: _moved(pool, [step for step in steps[track] if step.event]) for track in rows}
    best = max(filter(None, gains.values()), default=Decimal())
    place = ranks({track: row.rating for track, row in rows.items()})

    def standing(track: Track) -> SeasonStanding:
        row, own, results = rows[track], steps[track], outcomes[track]
        change, of_games = _moved(pool, own), system.rates_games
        start = next((step.before for step in own if step.before is not None), None)
        began = row.rating if start is None else decimal(pool, start)
        if change is not None and row.rating is not None and system.origin is not None:
            began = row.rating - change  # points pile up from nothing
        return SeasonStanding(
            rank=place.get(track),
            id=row.id,
            name=row.name,
            rating=row.rating,
            start=began,
            change=change,
            gained=gains[track],
            games=results.total() if of_games else len({step.event for step in own} - {0}),
            won=results[WON] if of_games else None,
            drawn=results[DRAWN] if of_games else None,
            lost=results[LOST] if of_games else None,
            columns=row.columns,
            club=row.club,
            most_improved=best > 0 and gains[track] == best,
        )

    return Season(
        pool=pool.name, since=since, until=until, rows=[standing(track) for track in rows]
    )


def _moved(pool: Pool, steps: list[StoredStep]) -> Decimal | None:
    moves = [m for step in steps if (m := moved(pool, step.before, step.after)) is not None]
    return sum(moves, Decimal()) if moves else None


def _outcomes(view: View, pool: Pool, since: str, until: str) -> dict[Track, Counter[int]]:
    """Count the wins, draws and losses in games that were played, rated or not.

    Whoever played only before, in an event that is rated in the period, is there with none.
    """
    found: dict[Track, Counter[int]] = defaultdict(Counter)
    system = pool.system
    spans = events_between(view, pool, since, until) if system.rates_games else ()
    for event in map(pool.as_rated, load_events(view, (number for _, _, number in spans))):
        waited = system.rates_whole_events and event.name and event.date <= until
        for game in event.games:
            within = since <= game.date <= until
            if (within or waited) and game.status in (*RATEABLE, UNRATED):
                details = dict(zip(system.game_fields, game.details, strict=False))
                lead = Decimal(game.score1 or 0) - Decimal(game.score2 or 0)
                for side, player, own in (("1", game.player1, lead), ("2", game.player2, -lead)):
                    if player != NOBODY:
                        key = system.track_key(details.get(system.track_column + side, ""))
                        outcome = WON if own > 0 else LOST if own else DRAWN
                        found[Track(player, key)][outcome] += within
    return found
