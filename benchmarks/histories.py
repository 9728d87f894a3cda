"""Invented histories, the same on every run: twenty years, and a player for every twenty games."""

import csv
import datetime
import random
from itertools import product

from projections.tbn.rosters import ROSTERS

_FIRST_DAY, _DAYS = datetime.date(2005, 1, 1), 20 * 365
_SYLLABLES = [c + v for c, v in product("bdfghjklmnprstvz", "aeiou")]


def _names(chance, count):
    def word(length):
        return "".join(chance.choices(_SYLLABLES, k=length)).capitalize()

    names = {}
    while len(names) < count:
        names[f"{word(2)} {word(3)}"] = None
    return list(names)


def _field(chance, names, progress, size):
    """Careers come and go: those who play at one time are a fifth of all who ever do."""
    active = max(len(names) // 5, size)
    start = int(progress * (len(names) - active))
    return [names[start + index] for index in chance.sample(range(active), size)]


def _day(progress):
    return _FIRST_DAY + datetime.timedelta(days=int(progress * _DAYS))


def _tournaments(chance, names, games, sizes, rounds):
    """Date, event, round and the two players of each game."""
    done = number = 0
    while True:
        number += 1
        field, day = _field(chance, names, done / games, chance.choice(sizes)), _day(done / games)
        for round_ in range(1, chance.choice(rounds) + 1):
            chance.shuffle(field)
            for one, two in zip(field[::2], field[1::2], strict=True):
                yield day, f"Open {number}", round_, one, two
                done += 1
                if done == games:
                    return


def _write(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(header.split())
        writer.writerows(rows)


def blood_bowl(path, games):
    chance = random.Random(1)
    names = _names(chance, games // 20)
    roster = {name: chance.choice(ROSTERS).name for name in names}
    rows = (
        (*game, chance.randrange(4), chance.randrange(4), roster[game[3]], roster[game[4]], "open")
        for game in _tournaments(chance, names, games, range(8, 41, 2), (3, 4, 5, 6))
    )
    _write(path, "date event round player1 player2 score1 score2 roster1 roster2 importance", rows)


def chess(path, games):
    """Every row carries both players' outside ratings, which seed them."""
    chance = random.Random(2)
    names = _names(chance, games // 20)
    strength = {name: round(chance.gauss(1700, 170)) for name in names}

    def rows():
        for game in _tournaments(chance, names, games, range(8, 21, 2), (5, 7, 9, 11)):
            one, two = strength[game[3]], strength[game[4]]
            luck = chance.random() - 0.5 + (one - two) / 850
            points = 0.5 if abs(luck) < 0.06 else int(luck > 0)
            yield *game, points, 1 - points, one, two

    _write(path, "date event round player1 player2 score1 score2 rating1 rating2", rows())


def bridge(path, evenings):
    """Seven-table Mitchells of 21 boards: 147 results an evening."""
    chance, tables = random.Random(3), 7
    names = _names(chance, evenings // 2)
    scores = (-620, -420, -140, -110, -100, -50, 50, 100, 110, 140, 170, 400, 420, 450, 620)

    def rows():
        for evening in range(evenings):
            field = _field(chance, names, evening / evenings, 4 * tables)
            for round_, table, board in product(range(tables), range(tables), range(3)):
                pair = (table - round_) % tables
                seated = [*field[2 * table :][:2], *field[2 * (tables + pair) :][:2]]
                yield (
                    *(_day(evening / evenings), f"Evening {evening + 1}", round_ + 1),
                    *(3 * ((table + round_) % tables) + board + 1, table + 1, tables + pair + 1),
                    *(chance.choice(scores), *seated),
                )

    _write(path, "date event round board ns ew score north south east west", rows())
