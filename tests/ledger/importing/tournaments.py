"""Invented Swiss tournaments, and the files that several programs would write of them."""

import datetime
import random
from typing import NamedTuple

from ledger.importing.planning import plan_import
from ledger.importing.reading import Remembered, read
from ledger.importing.request import ImportRequest

SURNAMES = ["Alderwood", "Birchenough", "Cedarholm", "Damson", "Elmhurst", "Featherstonehaugh"]
GIVEN = ["Annabella", "Bartholomew", "Cy", "Dorothea", "Evangeline"]
RESULTS = {"1-0": "10", "0-1": "01", "1/2-1/2": "=="}
BY_SCORE = {"1": "1-0", "0": "0-1", "0.5": "1/2-1/2"}


class Played(NamedTuple):
    round: int
    white: str
    black: str
    result: str


def field(seed):
    chance = random.Random(seed)
    names = [f"{surname},{given}" for surname in SURNAMES for given in GIVEN]
    return chance.sample(names, chance.choice([6, 8, 10]))


def play(names, seed):
    """Some rounds of a round robin."""
    chance, seats, games = random.Random(seed), list(names), []
    chance.shuffle(seats)
    for number in range(1, chance.randint(4, len(names) - 1) + 1):
        for board in range(len(seats) // 2):
            pair = chance.sample([seats[board], seats[-1 - board]], 2)
            games.append(Played(number, *pair, chance.choice(list(RESULTS))))
        seats.insert(1, seats.pop())
    return games


def day(date, later=0):
    return datetime.date.fromisoformat(date) + datetime.timedelta(days=later)


def pgn(games, title, date):
    return "".join(
        f'[Event "{title}"]\n[Date "{date:%Y.%m.%d}"]\n[Round "{game.round}"]\n'
        f'[White "{game.white}"]\n[Black "{game.black}"]\n[Result "{game.result}"]\n\n'
        f"{game.result}\n\n"
        for game in games
    )


def round_files(games, title, date, stem="round"):
    rounds = sorted({game.round for game in games})
    return {
        f"{stem}{n}.pgn": pgn([game for game in games if game.round == n], title, date)
        for n in rounds
    }


def crosstable(games, title, date, cut=None):
    names = sorted({name for game in games for name in (game.white, game.black)})
    cells = {name: [] for name in names}
    for game in games:
        scores = RESULTS[game.result]
        cells[game.white].append(f"{names.index(game.black) + 1}w{scores[0]}")
        cells[game.black].append(f"{names.index(game.white) + 1}b{scores[1]}")
    header = ["No", "Name", *map(str, range(1, games[-1].round + 1))]
    rows = [[str(place), name[:cut], *cells[name]] for place, name in enumerate(names, 1)]
    return "\n".join([title, str(date), *map(";".join, [header, *rows])]) + "\n"


def table(games, title, date, cut=None):
    rows = [f"{date};{title};{g.round};{g.white[:cut]};{g.black[:cut]};{g.result}" for g in games]
    return "\n".join(["date;event;round;white;black;result", *rows]) + "\n"


def uploads(files):
    return [(name, text.encode()) for name, text in files.items()]


def planned(files, **request):
    """The plan for an empty ledger, made with no database."""
    request = ImportRequest(**{"system": "5elo", **request})
    return plan_import(read(uploads(files), request, Remembered()), None)


def games_in(plan):
    """Each planned tournament's games, as `play` gives them."""
    name = plan.directory.name
    return [
        sorted(
            Played(
                g.round,
                *(name(plan.directory.final(k)) for k in (g.player1, g.player2)),
                BY_SCORE.get(g.score1),
            )
            for g in (one.record for one in tournament.records)
        )
        for tournament in plan.pools[0].tournaments
    ]


def stored_games(ledger):
    """The games that count, as `play` gives them."""
    return sorted(
        Played(g.round, g.player1, g.player2, BY_SCORE.get(str(g.score1)))
        for g in ledger.games()
        if not g.set_aside
    )
