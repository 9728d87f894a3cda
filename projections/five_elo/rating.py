"""Rating one tournament or match."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from projections.core.book import NOT_RATED, Book, StoredStep
from projections.core.exact import divide
from projections.core.history import PLAYED, UNRATED, Game
from projections.core.unplayed import REASONS
from projections.core.words import Who, say
from projections.five_elo import classes, entry
from projections.five_elo.blocks import BlockTally, last_player, split, tally
from projections.five_elo.formulas import expectation, gain, handicaps
from projections.five_elo.games import (
    TOURNAMENT,
    has_handicap,
    players_of,
    side_of,
    status_of,
)
from projections.five_elo.groups import GameGroup
from projections.five_elo.rules import Rules
from projections.five_elo.step_facts import Notes, StepFacts

NO_RATING = say("a player has no rating yet")


class GroupRating:
    """Rates one group of games into the book."""

    __slots__ = ("book", "date", "group", "idle", "ratings", "rules")

    def __init__(self, book: Book, date: str, group: GameGroup, rules: Rules) -> None:
        self.book, self.date, self.group, self.rules = book, date, group, rules
        self.ratings: dict[int, int] = {}
        """Of those who were rated at the start, as the latest block left them."""
        self.idle: dict[int, list[tuple[int, int]]] = {}
        """The games that do not count for a player, until a step takes them along."""

    def run(self) -> None:
        """Seed newcomers, rate the games that count, and give everybody a step."""
        group = self.group
        unused: dict[int, int] = {}
        ratings = self.ratings = self._held()
        if len(ratings) < len(group.players):
            newcomers = group.players - ratings.keys()
            unused = entry.seed_newcomers(self.book, self.date, group, newcomers, self.rules)
            ratings = self.ratings = self._held()
        rated: Sequence[Game] = group.games
        if not group.all_played or len(ratings) < len(group.players):
            rated = [
                game
                for game in rated
                if status_of(game) == PLAYED and game.player1 in ratings and game.player2 in ratings
            ]
        if len(rated) < len(group.games):
            counted = {game.id for game in rated}
            self._pass_over([game for game in group.games if game.id not in counted], unused)
        if rated:
            self._rate(rated)
        for player in list(self.idle):
            notes: Notes = {"outside": unused[player]} if player in unused else {}
            self._step(player, NOT_RATED, ratings.get(player), [], [], notes)

    def _held(self) -> dict[int, int]:
        book = self.book
        return {
            player: rating
            for player in self.group.players
            if (rating := book[player].rating) is not None
        }

    def _step(
        self,
        player: int,
        kind: str,
        after: int | None,
        games: list[int],
        opponents: list[int],
        notes: Notes,
    ) -> None:
        if player in self.idle:
            notes["idle"] = self.idle.pop(player)
        record = games[0] if games else next(iter(dict(notes["idle"])))
        event = self.group.anchor(record, games, notes)
        account = self.book[player]
        facts = games, opponents, notes
        account.steps.append((self.date, kind, event, record, account.rating, after, facts))
        account.rating = after

    def _pass_over(self, games: Sequence[Game], unused: Mapping[int, int]) -> None:
        """Note the games that move nobody. A newcomer's count towards a first rating (A3)."""
        book, ratings = self.book, self.ratings
        provisional: dict[int, list[Game]] = defaultdict(list)
        idle: list[tuple[int, Game]] = []
        for game in games:
            status = status_of(game)
            reason = REASONS.get(status, NO_RATING)
            book.unrated[self.group.event_of(game.id), reason.template] += 1
            for player in players_of(game):
                if status in (PLAYED, UNRATED):
                    book[player].games += 1
                    book[player].last = max(book[player].last, game.date)
                if status == PLAYED and side_of(player, game).opponent in ratings:
                    provisional[player].append(game)
                else:
                    idle.append((player, game))
        met = {
            each: entry.add_provisional_games(book[each], each, provisional[each], ratings)
            for each in provisional
        }
        progress = {
            player: entry.progress_of(book[player])
            for player in self.group.players - ratings.keys()
        }
        for player, game in idle:
            waiting = progress.get(side_of(player, game).opponent)
            self.idle.setdefault(player, []).append((game.id, waiting.games if waiting else 0))
        for player, so_far in progress.items():
            rating = so_far.rating(self.rules)
            if player not in provisional and rating is None:
                continue
            notes: Notes = {"progress": tuple(so_far)}
            if player in unused:
                notes["outside"] = unused[player]
            kind = "provisional" if rating is None else "entry"
            played = [game.id for game in provisional.get(player, ())]
            self._step(player, kind, rating, played, met.get(player, []), notes)
            if rating is not None:
                entry.enter(book[player], rating)

    def _rate(self, games: Sequence[Game]) -> None:
        group, rules = self.group, self.rules
        tournament = group.kind == TOURNAMENT
        limit = rules.tournament_block if tournament else rules.match_block
        whole = tally(games, self.ratings)
        too_long = len(games) > limit and any(len(each.games) > limit for each in whole.values())
        if not too_long:
            results = [self._rate_block(games, whole, {})]
        elif group.single_block:
            results = [self._rate_block(games, whole, {"single_block": True})]
        else:
            blocks = split(games, limit)
            results = [
                self._rate_block(block, tally(block, self.ratings), {"block": (index, len(blocks))})
                for index, block in enumerate(blocks, 1)
            ]
        if tournament:
            for player, each in whole.items():
                if len(each.games) + classes.NEAR_GAMES >= rules.class_games:
                    self._try_for_class(player, len(whole), results)

    def _rate_block(
        self, games: Sequence[Game], tallies: dict[int, BlockTally], common: Notes
    ) -> dict[int, BlockTally]:
        book, rules, ratings, kind = self.book, self.rules, self.ratings, self.group.kind
        if self.group.handicapped:
            self._convert(games, tallies)
        if book.forecasts is not None:
            book.forecasts.extend(
                (game, expectation(ratings[game.player1] - ratings[game.player2], rules))
                for game in games
                if not has_handicap(game)
            )
        k = rules.k_tournament if kind == TOURNAMENT else rules.k_match
        last, why = last_player(tallies)
        changes = {
            player: divide(*gain(each.rating, each.opponents, each.tenths, k, rules))
            for player, each in tallies.items()
            if player != last
        }
        changes[last] = -sum(changes.values())  # U1
        for player, each in tallies.items():
            notes = common.copy()
            if player == last:
                notes["last"] = why
            after = ratings[player] = each.rating + changes[player]
            self._step(player, kind, after, each.games, each.opponents, notes)
            account = book[player]
            account.games += len(each.games)
            if each.last > account.last:
                account.last = each.last
        return tallies

    def _convert(self, games: Sequence[Game], tallies: Mapping[int, BlockTally]) -> None:
        """UH1: convert the points of handicap games, and warn where UH2 allows none."""
        own: dict[int, list[Game]] = defaultdict(list)
        for game in filter(has_handicap, games):
            own[game.player1].append(game)
            own[game.player2].append(game)
        for player, played in own.items():
            for handicap in handicaps(player, played):
                tallies[player].tenths += handicap.counted - handicap.scored
                lead = self.ratings[player] - self.ratings[handicap.opponent]
                if handicap.gives_time() and lead < self.rules.handicap_gap:
                    warning = say(
                        "{player} gave {opponent} a time handicap with a lead of {lead}, where "
                        "UH2 asks for {gap}. The points were converted all the same.",
                        player=Who(player),
                        opponent=Who(handicap.opponent),
                        lead=lead,
                        gap=self.rules.handicap_gap,
                    )
                    self.book.warnings.append((self.group.event_of(played[0].id), warning))

    def _try_for_class(
        self, player: int, players: int, blocks: Sequence[Mapping[int, BlockTally]]
    ) -> None:
        account, rating = self.book[player], self.ratings[player]
        held = classes.held(account)
        if not classes.within_reach(held + 1, rating, self.rules):
            return
        games = opposition = tenths = 0
        for block in blocks:
            if each := block.get(player):
                games += len(each.games)
                opposition += sum(each.opponents)
                tenths += each.tenths
        numbers = held, players, games, opposition, tenths, rating
        step = StoredStep(*account.steps[-1])
        StepFacts(*step.facts).notes["attempt"] = numbers
        if games >= self.rules.class_games:
            earned = classes.Attempt(*numbers).earned(self.rules)
            if earned is not None:
                classes.award(account, earned, self.date, step.event)
