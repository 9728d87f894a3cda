"""Rating one event, on its last day."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from projections.core import (
    MONTH,
    NOBODY,
    NOT_RATED,
    RATEABLE,
    RATED,
    REASONS,
    SEED,
    Account,
    Book,
    Event,
    Game,
    period_of,
    say,
)
from projections.fide import accounts, formulas
from projections.fide.formulas import Details, FirstGames
from projections.fide.rules import Rules

PROVISIONAL, ENTRY = "provisional", "entry"
NO_RATING, UNEQUAL = "no rating", "unequal"
WHY_NOT = {
    **REASONS,
    NO_RATING: say("the opponent had no rating"),
    UNEQUAL: say("the difference in rating is too great for rapid or blitz"),
}


class StepFacts(NamedTuple):
    """What the working of a player's event needs."""

    counted: list[tuple[int, int]]  # each game, with the opponent's rating
    left_out: list[tuple[int, str]]  # each game, with its key in WHY_NOT
    own: int | None  # the rating that the games were played with
    so_far: list[Any]  # the MonthSoFar before it, or a newcomer's FirstGames after it


class _Share:
    """One player's part of an event."""

    def __init__(self) -> None:
        self.counted: list[tuple[int, int]] = []
        self.left_out: list[tuple[int, str]] = []
        self.points = self.expected = self.played = 0
        self.last = ""


def rate_event(book: Book, event: Event, rules: Rules) -> None:
    """Rate an event from the list of its first day, with a step for each player."""
    month = period_of(event.date, MONTH)
    _seed_from_outside(book, event, month.first, rules)
    listed = {
        player: accounts.rating_on(book[player], event.first_day) for player in event.players()
    }
    # 8.2.4: whoever was listed during the event is rated in it, and their opponents are not.
    own = {
        player: accounts.rating_on(book[player], month.first) if rating is None else rating
        for player, rating in listed.items()
    }
    shares: dict[int, _Share] = defaultdict(_Share)
    for game in event.games:
        if game.status not in RATEABLE:
            book.unrated[event.id, REASONS[game.status].template] += 1
            for player in {game.player1, game.player2} - {NOBODY}:
                shares[player].left_out.append((game.id, game.status))
            continue
        one, two, points = game.player1, game.player2, formulas.points(game)
        _add(shares[one], game, points, own[one], listed[two], rules)
        _add(shares[two], game, 100 - points, own[two], listed[one], rules)
        _note(book, event, game, listed[one], listed[two], rules)
    for player, share in shares.items():
        _step(book[player], event, share, own[player], rules)


def _seed_from_outside(book: Book, event: Event, since: str, rules: Rules) -> None:
    for game in event.games:
        if game.player2 == NOBODY and game.score1 in ("", "0"):
            continue  # a bye with no points is an absence
        details = Details(*game.details)
        for player, stated in ((game.player1, details.rating1), (game.player2, details.rating2)):
            if stated and player != NOBODY and book[player].rating is None:
                book[player].steps.append(
                    (event.date, SEED, event.id, game.id, None, int(stated), {})
                )
                accounts.seed(book[player], since, int(stated), {}, rules)


def _add(
    share: _Share, game: Game, points: int, own: int | None, other: int | None, rules: Rules
) -> None:
    share.played += 1
    share.last = game.date
    if other is None:
        share.left_out.append((game.id, NO_RATING))
    elif own is not None and formulas.too_unequal(game, own, other, rules):
        share.left_out.append((game.id, UNEQUAL))
    else:
        share.counted.append((game.id, other))
        share.points += points
        share.expected += 0 if own is None else formulas.expected(game, own, other, rules)


def _note(
    book: Book, event: Event, game: Game, one: int | None, two: int | None, rules: Rules
) -> None:
    """Count a played game that moves no rating, or else give its forecast."""
    if one is None or two is None:
        book.unrated[event.id, say("a player has no rating yet").template] += 1
    elif formulas.too_unequal(game, one, two, rules):
        book.unrated[event.id, WHY_NOT[UNEQUAL].template] += 1
    elif book.forecasts is not None:
        book.forecasts.append((game, Fraction(formulas.expected(game, one, two, rules), 100)))


def _step(account: Account, event: Event, share: _Share, own: int | None, rules: Rules) -> None:
    month, before, games = period_of(event.date, MONTH), account.rating, len(share.counted)
    so_far: Sequence[Any] = ()
    if not games:
        kind = NOT_RATED
    elif own is None:
        opposition = sum(rating for _, rating in share.counted)
        if accounts.add_results(account, month, FirstGames(games, opposition, share.points), rules):
            so_far = results = accounts.results_of(account)
            accounts.list_after(account, month, results.first_rating(rules))
        kind = PROVISIONAL if account.rating is None else ENTRY
    else:
        on_list = accounts.rating_on(account, month.first)
        assert on_list is not None
        so_far = earlier = accounts.month_so_far(account, month, on_list, rules)
        surplus = earlier.surplus + share.points - share.expected
        now = earlier._replace(games=earlier.games + games, surplus=surplus)
        accounts.keep_month(account, month, now, games, rules)
        kind = RATED
    record, _ = (share.counted or share.left_out)[0]
    facts = share.counted, share.left_out, own, list(so_far)
    account.steps.append((event.date, kind, event.id, record, before, account.rating, facts))
    account.games += share.played
    account.last = max(account.last, share.last)
