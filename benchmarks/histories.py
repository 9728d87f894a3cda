"""Invented histories, the same on every run: twenty years, and a player for every twenty games."""

import csv
import datetime
import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from projections.tbn.rosters import ROSTERS

_FIRST_DAY, _DAYS = datetime.date(2005, 1, 1), 20 * 365
_SYLLABLES = [c + v for c, v in product("bdfghjklmnprstvz", "aeiou")]
_SCORES = (-620, -420, -140, -110, -100, -50, 50, 100, 110, 140, 170, 400, 420, 450, 620)
_TRAVELLER = "date event round board ns ew score north south east west"


class Meeting(NamedTuple):
    date: datetime.date
    event: str
    round: int
    player1: str
    player2: str


def invented_names(chance: random.Random, count: int) -> list[str]:
    def word(length: int) -> str:
        return "".join(chance.choices(_SYLLABLES, k=length)).capitalize()

    names: dict[str, None] = {}
    while len(names) < count:
        names[f"{word(2)} {word(3)}"] = None
    return list(names)


def field_at(chance: random.Random, names: Sequence[str], progress: float, size: int) -> list[str]:
    """Draw an event's players. Careers come and go: a fifth of all names play at one time."""
    active = max(len(names) // 5, size)
    start = int(progress * (len(names) - active))
    return [names[start + index] for index in chance.sample(range(active), size)]


def day_at(progress: float) -> datetime.date:
    return _FIRST_DAY + datetime.timedelta(days=int(progress * _DAYS))


def _tournaments(
    chance: random.Random,
    names: Sequence[str],
    games: int,
    sizes: Sequence[int],
    rounds: Sequence[int],
) -> Iterator[Meeting]:
    done = number = 0
    while True:
        number += 1
        field, day = (
            field_at(chance, names, done / games, chance.choice(sizes)),
            day_at(done / games),
        )
        for round_ in range(1, chance.choice(rounds) + 1):
            chance.shuffle(field)
            for one, two in zip(field[::2], field[1::2], strict=True):
                yield Meeting(day, f"Open {number}", round_, one, two)
                done += 1
                if done == games:
                    return


def _write(path: Path, header: str, rows: Iterable[Iterable[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(header.split())
        writer.writerows(rows)


def blood_bowl(path: Path, games: int) -> None:
    chance = random.Random(1)
    names = invented_names(chance, max(games // 20, 40))
    roster = {name: chance.choice(ROSTERS).name for name in names}
    rows = (
        (
            *game,
            chance.randrange(4),
            chance.randrange(4),
            roster[game.player1],
            roster[game.player2],
            "open",
        )
        for game in _tournaments(chance, names, games, range(8, 41, 2), (3, 4, 5, 6))
    )
    _write(path, "date event round player1 player2 score1 score2 roster1 roster2 importance", rows)


def chess(path: Path, games: int) -> None:
    """Every row carries both players' outside ratings, which seed them."""
    chance = random.Random(2)
    names = invented_names(chance, max(games // 20, 40))
    strength = {name: round(chance.gauss(1700, 170)) for name in names}

    def rows() -> Iterator[tuple[object, ...]]:
        for game in _tournaments(chance, names, games, range(8, 21, 2), (5, 7, 9, 11)):
            one, two = strength[game.player1], strength[game.player2]
            luck = chance.random() - 0.5 + (one - two) / 850
            points = 0.5 if abs(luck) < 0.06 else int(luck > 0)
            yield *game, points, 1 - points, one, two

    _write(path, "date event round player1 player2 score1 score2 rating1 rating2", rows())


def bridge(folder: Path, evenings: int) -> None:
    """Seven-table Mitchells of 21 boards: 147 results an evening, a thousand evenings a file."""
    chance, tables = random.Random(3), 7
    names = invented_names(chance, max(evenings // 2, 4 * tables))

    def rows(first: int) -> Iterator[tuple[object, ...]]:
        for evening in range(first, min(first + 1000, evenings)):
            field = field_at(chance, names, evening / evenings, 4 * tables)
            for round_, table, board in product(range(tables), range(tables), range(3)):
                pair = (table - round_) % tables
                seated = [*field[2 * table :][:2], *field[2 * (tables + pair) :][:2]]
                yield (
                    *(day_at(evening / evenings), f"Evening {evening + 1}", round_ + 1),
                    *(3 * ((table + round_) % tables) + board + 1, table + 1, tables + pair + 1),
                    *(chance.choice(_SCORES), *seated),
                )

    folder.mkdir()
    for first in range(0, evenings, 1000):
        _write(folder / f"from-{first + 1:05}.csv", _TRAVELLER, rows(first))


def bridge_congress(path: Path, pairs: int) -> None:
    """One event in which every table plays the same 24 boards, two to a round."""
    chance, tables = random.Random(6), pairs // 2
    names = invented_names(chance, 4 * tables)

    def rows() -> Iterator[tuple[object, ...]]:
        for board, table in product(range(24), range(tables)):
            moving = tables + (table + board // 2) % tables
            seated = [*names[2 * table :][:2], *names[2 * moving :][:2]]
            where = board // 2 + 1, board + 1, table + 1, moving + 1
            yield _FIRST_DAY, "Congress", *where, chance.choice(_SCORES), *seated

    _write(path, _TRAVELLER, rows())
