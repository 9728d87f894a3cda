"""A player's results in one pool: in all, by opponent, by colour or roster, the best and worst."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from ledger.site.people import People
from ledger.site.pools import PoolPages
from ledger.text.wording import result_of
from ledger.views.changes import decimal
from projections.core.history import RATEABLE, UNRATED, Event, Game


class OwnGame(NamedTuple):
    """A game from one player's side."""

    event: Event
    game: Game
    seat: int  # 1 or 2
    opponent: int
    score: str
    lead: int  # 1 for a win, 0 for a draw, -1 for a loss


@dataclass(slots=True)
class Tally:
    games: list[OwnGame] = field(default_factory=list)
    won: int = 0
    drawn: int = 0
    lost: int = 0

    def add(self, one: OwnGame) -> None:
        self.games.append(one)
        self.won += one.lead > 0
        self.drawn += one.lead == 0
        self.lost += one.lead < 0


class NotableGame(NamedTuple):
    game: OwnGame
    rating: Decimal | None  # the opponent's, before it


class Partner(NamedTuple):
    key: int
    events: int
    last: str


class PlayerTallies(NamedTuple):
    total: Tally
    opponents: Sequence[tuple[int, Tally]]  # most met first
    sides: Sequence[tuple[str, Tally]]  # by roster or by colour
    best_win: NotableGame | None
    worst_loss: NotableGame | None
    partners: Sequence[Partner]


def own_game(player: int, event: Event, game: Game) -> OwnGame:
    seat = 1 if player == game.player1 else 2
    own, other = (game.score1, game.score2) if seat == 1 else (game.score2, game.score1)
    opponent = game.player2 if seat == 1 else game.player1
    return OwnGame(event, game, seat, opponent, *_outcome(own, other))


@lru_cache(maxsize=256)
def _outcome(own: str, other: str) -> tuple[str, int]:
    return result_of(own, other, ""), int(Decimal(own or 0).compare(Decimal(other or 0)))


def tally(games: Iterable[OwnGame]) -> Tally:
    found = Tally()
    for one in games:
        found.add(one)
    return found


def was_played(game: Game) -> bool:
    return game.status in (*RATEABLE, UNRATED) and bool(game.score1 and game.player2)


def results_of(
    pages: PoolPages, player: int, own: Iterable[OwnGame], people: People
) -> PlayerTallies:
    games = [one for one in own if was_played(one.game)]
    opponents: dict[int, Tally] = defaultdict(Tally)
    for one in games:
        opponents[one.opponent].add(one)
    partners = _partners(pages, player)
    people.load([*opponents, *partners])

    def most_first(counts: Mapping[int, int]) -> list[int]:
        return sorted(counts, key=lambda key: (-counts[key], people.name(key).casefold(), key))

    decided = [one for one in games if one.lead]
    ratings = pages.history.ratings_before([(one.opponent, one.event, one.game) for one in decided])
    rated = [(r, one) for r, one in zip(ratings, decided, strict=True) if r is not None]
    best = max((pair for pair in rated if pair[1].lead > 0), key=lambda p: p[0], default=None)
    worst = min((pair for pair in rated if pair[1].lead < 0), key=lambda p: p[0], default=None)
    return PlayerTallies(
        tally(games),
        [(k, opponents[k]) for k in most_first({k: len(t.games) for k, t in opponents.items()})],
        _by_side(pages, player, games),
        best and NotableGame(best[1], decimal(pages.pool, best[0])),
        worst and NotableGame(worst[1], decimal(pages.pool, worst[0])),
        [
            Partner(key, len(partners[key]), max(partners[key].values()))
            for key in most_first({key: len(events) for key, events in partners.items()})
        ],
    )


def _partners(pages: PoolPages, player: int) -> dict[int, dict[int, str]]:
    """Return the day of each event that was played beside each partner."""
    found: dict[int, dict[int, str]] = defaultdict(dict)
    for event, entry in pages.history.entries_of(player):
        for partner in set(entry.players) - {player}:
            found[partner][event.id] = event.date
    return found


def _by_side(pages: PoolPages, player: int, games: Sequence[OwnGame]) -> list[tuple[str, Tally]]:
    _, system = pages.words.gettext, pages.pool.system
    sides: dict[str, Tally] = defaultdict(Tally)
    if pages.has_rosters:
        tracks = system.tracks(pages.history.accounts([player])[player])
        listed = {key: pages.pool.track_columns(one).get("roster") for key, one in tracks.items()}
        for one in games:
            if roster := one.game.details[system.game_fields.index(f"roster{one.seat}")]:
                sides[listed.get(system.track_key(roster)) or pages.roster(roster)].add(one)
        return sorted(sides.items(), key=lambda pair: (-len(pair[1].games), pair[0]))
    if not pages.is_chess:
        return []
    for one in sorted(games, key=lambda one: one.seat):
        if pages.history.states_colours(one.game):
            sides[_("White") if one.seat == 1 else _("Black")].add(one)
    return list(sides.items())
