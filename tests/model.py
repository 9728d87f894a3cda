"""A plain model of the ledger: a list of decisions, rated from scratch with fractions.

It shares no code with the product. Chess here has everybody seeded and no handicaps.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor

DEFAULTS = {"big_win": Fraction(3, 2), "k_tournament": 10, "k_match": 5, "a2_threshold": 5}
SEED = 1500


def nearest(value):
    return floor(abs(value) + Fraction(1, 2)) * (1 if value >= 0 else -1)


def _seen_by(game, name):
    if name == game["one"]:
        return game["date"], game["two"], game["score"]
    return name == game["two"] and (game["date"], game["one"], game["score"][::-1])


@dataclass
class Model:
    decisions: dict = field(default_factory=dict)  # id: [(kind, what), …]

    def standing(self, kind):
        undone = set()
        for number, parts in reversed(self.decisions.items()):
            if number not in undone:
                undone.update(what for its, what in parts if its == "revert")
        standing = (parts for number, parts in self.decisions.items() if number not in undone)
        return [what for parts in standing for its, what in parts if its == kind]

    def who(self, name):
        into = {}

        def root(name):
            return root(into[name]) if name in into else name

        for duplicate, keep in self.standing("merge"):
            if root(duplicate) != root(keep):
                into[root(duplicate)] = root(keep)
        return root(name)

    def games(self, pool):
        games = {game["id"]: dict(game) for batch in self.standing("games") for game in batch}
        for number, fields in self.standing("correct"):
            games.get(number, {}).update(fields)
        void = set(self.standing("void"))
        return [
            game | {"one": self.who(game["one"]), "two": self.who(game["two"])}
            for game in games.values()
            if game["pool"] == pool and not void & {game["id"], game["event"]}
        ]

    def evenings(self):
        return [[self.who(name) for name in names] for names in self.standing("evening")]

    def impossible(self):
        """Whether somebody plays themself, or has two places."""
        games = (game for pool in ("tbn", "5elo") for game in self.games(pool))
        seated = [*self.evenings(), *((game["one"], game["two"]) for game in games)]
        return any(len(set(names)) < len(names) for names in seated)

    def copies(self, duplicate, keep):
        """The games of the one that the other has too, with the same day, opponent and result."""
        found = []
        for pool in ("tbn", "5elo"):
            games = sorted(self.games(pool), key=lambda g: (g["event"], g["date"], g["id"]))
            theirs = [_seen_by(game, keep) for game in games]
            for game in games:
                if (seen := _seen_by(game, duplicate)) and seen in theirs:
                    theirs.remove(seen)
                    found.append(game["id"])
        return found

    def bridge(self):
        """Club points: of four pairs, the first earns 8 and the second 5."""
        points = defaultdict(int)
        for names in self.evenings():
            for name, award in zip(names, (8, 5), strict=True):
                points[name] += award
        return dict(points)

    def rule(self, key, date):
        changes = [change for change in self.standing("rule") if change[0] == key]
        values = [value for _, day, value in sorted(changes, key=lambda c: c[1]) if day <= date]
        return Fraction(values[-1] if values else DEFAULTS[key])

    def juniors(self):
        latest = {self.who(name): joins for name, joins in self.standing("junior")}
        return {name for name, joins in latest.items() if joins}

    def cup(self):
        """The cup's importance, its entrants' tiers and its games; nothing once it is reverted."""
        if not self.standing("cup"):
            return "", {}, []
        placed = dict(self.standing("place"))
        return (
            ["cup", *self.standing("importance")][-1],
            {self.who(name): tier for name, tier in self.standing("entry")},
            [game for game in self.games("tbn") if placed.get(game["event"])],
        )

    def cup_points(self):
        _, tiers, games = self.cup()
        points = defaultdict(int, dict.fromkeys(tiers, 0))
        for game in games:
            margin = game["score"][0] - game["score"][1]
            for name, own in ((game["one"], margin), (game["two"], -margin)):
                points[name] += 3 if own > 0 else own == 0
        for name, bonus in self.standing("bonus"):
            points[self.who(name)] += bonus
        return dict(points)

    def tbn(self):
        ratings = defaultdict(lambda: Fraction(40))
        importance, tiers, cup_games = self.cup()
        for game in sorted(self.games("tbn"), key=lambda g: (g["date"], g["event"], g["id"])):
            one, two = game["one"], game["two"]
            margin = game["score"][0] - game["score"][1]
            in_cup = game in cup_games
            handicap = tiers[two] - tiers[one] if in_cup and {one, two} <= tiers.keys() else 0
            gap = max(-10, min(10, ratings[one] - ratings[two] + handicap))
            weight = self.rule("big_win", game["date"]) if abs(margin) > 1 else 1
            weight *= Fraction(3, 2) if in_cup and importance == "cup" else 1
            gain = ((margin > 0) - (margin < 0) - Fraction(gap, 10)) * weight
            gain = Fraction(nearest(gain * 10**6), 10**6)
            ratings[one] += gain
            ratings[two] -= gain
        return dict(ratings)

    def five_elo(self):
        contests = defaultdict(list)
        for game in sorted(self.games("5elo"), key=lambda g: (g["event"], g["date"], g["id"])):
            loose = (game["date"], frozenset((game["one"], game["two"])))
            contests[game["event"] if game["named"] else loose].append(game)
        seeds, a2s = self.standing("seed"), self.standing("a2")
        ratings, baselines = {}, {}
        days = {games[-1]["date"] for games in contests.values()}
        for day in sorted(days | {seed[1] for seed in seeds} | {a2[0] for a2 in a2s}):
            for name, _, rating in (seed for seed in seeds if seed[1] == day):
                ratings[self.who(name)] = baselines[self.who(name)] = rating
            for games in (games for games in contests.values() if games[-1]["date"] == day):
                players = {name for game in games for name in (game["one"], game["two"])}
                for name in players - ratings.keys():
                    ratings[name] = baselines[name] = SEED
                k = self.rule("k_match" if len(players) == 2 else "k_tournament", day)
                _block(games, ratings, k)
            for _, by_hand in (a2 for a2 in a2s if a2[0] == day and ratings):
                limit = self.rule("a2_threshold", day)
                outliers = [n for n in ratings if abs(ratings[n] - baselines[n]) > limit]
                drift = sum(ratings[name] - baselines[name] for name in outliers)
                shift = by_hand or nearest(Fraction(drift, len(ratings)))
                ratings = {name: rating + shift for name, rating in ratings.items()}
                if by_hand:
                    baselines = {name: baseline + shift for name, baseline in baselines.items()}
                else:
                    baselines |= {name: ratings[name] for name in outliers}
        return ratings


def _block(games, ratings, k):
    points, norms = defaultdict(Fraction), defaultdict(Fraction)
    for game in games:
        one, two = game["one"], game["two"]
        for name, other, score in ((one, two, game["score"][0]), (two, one, game["score"][1])):
            points[name] += Fraction(score)
            norms[name] += Fraction(1, 2) + Fraction(ratings[name] - ratings[other], 850)
    changes = {name: nearest(k * (points[name] - norms[name])) for name in points}
    last = min(reversed(points), key=lambda name: (points[name], ratings[name]))
    changes[last] -= sum(changes.values())
    for name, change in changes.items():
        ratings[name] += change
