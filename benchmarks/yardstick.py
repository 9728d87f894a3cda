"""Read a CSV of games and rate it with `elote`, in memory, keeping and explaining nothing."""

import csv
import gzip
import sys
from collections import defaultdict

from elote import EloCompetitor

path, first, second, score1, score2 = sys.argv[1:]
with (gzip.open if path.endswith(".gz") else open)(path, "rt", encoding="utf-8") as file:
    games = [(r["date"], r[first], r[second], r[score1], r[score2]) for r in csv.DictReader(file)]
games.sort(key=lambda game: game[0])

players = defaultdict(lambda: EloCompetitor(1500))
for _, name1, name2, points1, points2 in games:
    if name1 != name2:
        one, two = players[name1], players[name2]
        if float(points1) > float(points2):
            one.beat(two)
        elif float(points1) < float(points2):
            two.beat(one)
        else:
            one.tied(two)
print(max(players, key=lambda name: players[name].rating))
