"""Fill a ledger with many decisions: python ledgers.py decisions|lists|pools DB COUNT.

It uses only the public API, so that it runs on any version of the program.
"""

import datetime
import random
import sys
from itertools import combinations
from pathlib import Path

from ledger import Ledger


def decisions(ledger: Ledger, count: int) -> None:
    """Publish "First", and go on: of 100 decisions, 95 are new games and 4 correct those.

    The hundredth corrects one of the last 200 games before the list, and so revises the list.
    """
    chance = random.Random(5)
    listed = ledger.games()[-200:]
    players = sorted({name for game in listed for name in (game.player1, game.player2) if name})
    day = datetime.date.fromisoformat(listed[-1].date)
    ledger.publish("First")
    last_game = max(int(game.id.removeprefix("g")) for game in listed)
    for number in range(1, count + 1):
        if number % 100 == 0:
            ledger.correct(
                chance.choice(listed).id, {"result": f"{number // 100 + 3}-0"}, reason="x"
            )
        elif number % 20 == 0:
            ledger.correct(f"g{last_game}", {"result": "0-2"}, reason="x")
        else:
            date = day + datetime.timedelta(days=1 + number // 20)
            ledger.record(*chance.sample(players, 2), "1-0", {"date": str(date)})
            last_game += 1


def lists(ledger: Ledger, count: int) -> None:
    """Publish the same list so many times, and then add somebody, as life goes on."""
    for number in range(count):
        ledger.publish(f"List {number + 1}")
    ledger.add_player("Newest Member")


def pools(ledger: Ledger, count: int) -> None:
    """Import so many pools, each an all-play-all of six players of its own."""
    for number in range(count):
        players = [f"Player {letter} of {number}" for letter in "ABCDEF"]
        games = [
            f"2024-03-01,League {number},{one},{two},2-1" for one, two in combinations(players, 2)
        ]
        file = Path(f"pool{number}.csv")
        file.write_text("\n".join(["date,event,player1,player2,result", *games]))
        ledger.import_files(file, system="tbn", pool=f"pool{number}")


if __name__ == "__main__":
    kind, db, size = sys.argv[1:]
    {"decisions": decisions, "lists": lists, "pools": pools}[kind](Ledger(db), int(size))
