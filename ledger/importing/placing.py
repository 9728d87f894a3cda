"""Which tournament new games belong to, by title: tournaments grow, a round file a week."""

import datetime
from collections import Counter
from collections.abc import Collection, Sequence
from typing import cast

from ledger.importing.plan import Tournament
from ledger.importing.tournaments import Tournaments
from ledger.queries.overlap import days_apart
from ledger.queries.overlap_players import seats
from projections.competitions.stages import knockout_order
from projections.core.history import Game

LONGEST_BREAK = 200
"""Days between two rounds of one event. Next year's event of the same name is further off."""
ONE_SITTING = datetime.timedelta(hours=3)


def games_of(tournament: Tournament) -> list[Game]:
    return [cast(Game, one.record) for one in tournament.standing()]


def tournament_to_join(
    tournaments: Tournaments,
    title: str,
    games: Sequence[Game],
    other_than: Collection[Tournament] = (),
) -> Tournament | None:
    """The nearest tournament of this title that the games go on with."""
    dates = {game.date for game in games}
    fields = tournaments.pool.system.game_fields
    place = fields.index("stage") if "stage" in fields else None

    def stages(of: Sequence[Game]) -> set[str]:
        return set() if place is None else {game.details[place] for game in of} - {""}

    margin = LONGEST_BREAK if all(game.round for game in games) or stages(games) else 1
    known, pool = tournaments.existing.competitions, tournaments.pool.name
    fitting = []
    for tournament in tournaments.titled(title, min(dates), max(dates), margin):
        held = games_of(tournament) if tournament.is_open and tournament not in other_than else []
        if known and known.is_other_season(
            pool, tournament.id, title, {g.date for g in held}, dates
        ):
            continue
        if held and (
            _goes_on(held, games) or _next_stage(held, stages(held), games, stages(games))
        ):
            ours, theirs = _games_each(games), _games_each(held)
            strangers = ours.keys().isdisjoint(theirs)
            # Two fields that have each played on, and never met, are sections of a festival.
            if not (strangers and min(max(ours.values()), max(theirs.values())) > 2):
                gap = days_apart(dates, (game.date for game in held)) or 0
                fitting.append(((gap, strangers), tournament))
    return min(fitting, key=lambda fit: fit[0])[1] if fitting else None


def _goes_on(held: Sequence[Game], games: Sequence[Game]) -> bool:
    same_day = not {game.date for game in held}.isdisjoint(game.date for game in games)
    return same_day or rounds_fit(held, games) or _one_sitting(held, games)


def _next_stage(
    held: Sequence[Game], reached: set[str], games: Sequence[Game], stages: set[str]
) -> bool:
    """Whether the stages of two lists of games follow each other as their dates do."""
    if not stages:
        return False
    later = min(game.date for game in games) > min(game.date for game in held)
    first, then = (reached, stages) if later else (stages, reached)
    furthest = max(filter(None, map(knockout_order, first)), default=None)
    return furthest is None or all(
        (knockout_order(one) or furthest - 1) >= furthest for one in then
    )


def rounds_fit(ours: Sequence[Game], theirs: Sequence[Game]) -> bool:
    """Whether all games have rounds, and nobody is in both lists in one round."""
    if not all(game.round for game in (*ours, *theirs)):
        return False
    return seats(ours).isdisjoint(seats(theirs))


def _one_sitting(ours: Sequence[Game], theirs: Sequence[Game]) -> bool:
    """Whether one list begins shortly after the other ends, as when play goes past midnight."""
    if not all(game.time and game.date for game in (*ours, *theirs)):
        return False
    one, two = (sorted(f"{g.date} {g.time}" for g in games) for games in (ours, theirs))
    moment = datetime.datetime.fromisoformat
    return moment(max(one[0], two[0])) - moment(min(one[-1], two[-1])) <= ONE_SITTING


def _games_each(games: Sequence[Game]) -> Counter[int]:
    return Counter(key for game in games for key in (game.player1, game.player2) if key)
