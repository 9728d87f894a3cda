"""An invented club's web site, in which every game is told three times.

Each tournament is a folder as a pairing program leaves it: a PGN and a pairing page for each round,
a crosstable, and pages without results. The pages cut long names short.
"""

import datetime
import random
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.histories import day_at, field_at, invented_names

_PLAYERS, _ROUNDS, _NAME_WIDTH = 28, 9, 14
_OTHER_PAGES = ("index", "schedule", "rules", "venue", "prizes", "photos", "contact", "news")
_FILES_EACH = 2 * _ROUNDS + 1 + len(_OTHER_PAGES)
_MENU = "".join(f'<li class="item"><a href="page{n}.html">Page {n}</a></li>\n' for n in range(150))
"""Most of a real page is not its table."""
_POINTS = {"1-0": (1, 0), "0-1": (0, 1), "1/2-1/2": (0.5, 0.5)}


class Pairing(NamedTuple):
    white: int  # starting numbers, from 1
    black: int
    result: str


def write_site(folder: Path, files: int) -> int:
    """Write about so many files, and return how many games they tell of."""
    chance, count = random.Random(4), max(1, round(files / _FILES_EACH))
    people = [name.replace(" ", "ova, ") for name in invented_names(chance, _PLAYERS + 8 * count)]
    ratings = {name: round(chance.gauss(1700, 170)) for name in people}
    for number in range(count):
        field = field_at(chance, people, number / count, _PLAYERS)
        _write_tournament(
            folder / f"blitz{number + 1}",
            f"Club Blitz {number + 1}",
            day_at(number / count),
            {name: ratings[name] for name in sorted(field, key=ratings.__getitem__, reverse=True)},
            _rounds(chance),
        )
    return count * _ROUNDS * _PLAYERS // 2


def _rounds(chance: random.Random) -> list[list[Pairing]]:
    """Pair two halves of the field, one moving on each round, so that nobody meets twice."""
    seats, half = chance.sample(range(1, _PLAYERS + 1), _PLAYERS), _PLAYERS // 2
    return [
        [
            Pairing(
                *chance.sample([seats[board], seats[half + (board + round_) % half]], 2),
                chance.choices(list(_POINTS), (5, 4, 1))[0],
            )
            for board in range(half)
        ]
        for round_ in range(_ROUNDS)
    ]


def _write_tournament(
    folder: Path,
    title: str,
    day: datetime.date,
    ratings: dict[str, int],
    rounds: Sequence[Sequence[Pairing]],
) -> None:
    def page(name: str, heading: str, body: str) -> None:
        (folder / f"{name}.html").write_text(
            f"<!DOCTYPE html><html><head><title>{title}</title></head><body><ul>{_MENU}</ul>\n"
            f"<h1>{title}</h1><h5>{day}</h5><h3>{heading}</h3>\n{body}</body></html>",
            encoding="utf-8",
        )

    folder.mkdir(parents=True)
    names = dict(enumerate(ratings, 1))
    cut = {number: name[:_NAME_WIDTH] for number, name in names.items()}
    cells: dict[int, list[str]] = {number: [] for number in names}
    totals = dict.fromkeys(names, 0.0)
    for round_, pairings in enumerate(rounds, 1):
        pgn, rows = [], []
        for board, (white, black, result) in enumerate(pairings, 1):
            tags = {"Event": title, "Date": f"{day:%Y.%m.%d}", "Round": f"{round_}.{board}"}
            tags |= {"White": names[white], "Black": names[black], "Result": result}
            tags |= {"WhiteElo": str(ratings[names[white]]), "BlackElo": str(ratings[names[black]])}
            pgn.append("".join(f'[{tag} "{text}"]\n' for tag, text in tags.items()) + f"\n{result}")
            rows.append((board, cut[white], result, cut[black]))
            sides = zip((white, black), (black, white), "wb", _POINTS[result], strict=True)
            for own, other, colour, points in sides:
                cells[own].append(f"{other}{colour}{'½' if points == 0.5 else points}")
                totals[own] += points
        (folder / f"round{round_}.pgn").write_text("\n\n".join(pgn) + "\n")
        page(
            f"pairs{round_}", f"Round {round_}", _table(["Board", "White", "Result", "Black"], rows)
        )
    header = ["No", "Name", "Rating", *range(1, len(rounds) + 1), "Points"]
    lines = [(n, cut[n], ratings[name], *cells[n], totals[n]) for n, name in names.items()]
    page("crosstable", "Crosstable", _table(header, lines))
    for name in _OTHER_PAGES:
        page(name, name.capitalize(), "<p>Play starts at seven, and visitors are welcome.</p>")


def _table(header: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    lines = ["".join(f"<th>{cell}</th>" for cell in header)]
    lines += ["".join(f"<td>{cell}</td>" for cell in row) for row in rows]
    return "<table>" + "".join(f"<tr>{line}</tr>\n" for line in lines) + "</table>"
