"""What was typed twice: a game, an A2 or a grant. It may be meant, so it is only a doubt.

A write asks about its own record, and a check about all. Both make the same finding, so that one
answer serves.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from ledger.results import Finding
from ledger.text.wording import describe
from ledger.views.findings import finding, step
from projections.core.columns import GameColumns
from projections.core.history import Directive, Event, Game
from projections.core.messages import Message

Name = Callable[[int], str]


def repeated_games(events: Iterable[Event], name: Name) -> Iterator[Finding]:
    """Typed games that say the same as an earlier one, unless both have events of their own."""
    played = [event for event in events if event.games]
    typed = (event for event in played if "" in GameColumns.of(event.games).file)
    dates = {game.date for event in typed for game in event.games if not game.file}
    alike: dict[object, list[tuple[Game, Event]]] = defaultdict(list)
    for event in played:
        for date in dates.intersection(event.days):
            for game in event.days[date]:
                alike[_essentials(game)].append((game, event))
    for games in alike.values():
        games.sort(key=lambda pair: pair[0].id)
        for place, (game, event) in enumerate(games):
            near = (g for g, e in games[:place] if e is event or not (e.name and event.name))
            if not game.file and (twin := next(near, None)):
                own = f"g{game.id}"
                text = Message(
                    "recorded-twice",
                    "{id} says the same as g{twin} ({game}).",
                    id=own,
                    twin=twin.id,
                    game=describe(game, name),
                )
                yield finding("double", text, [f"g{twin.id}", own], repair=[step("void", own)])


def _essentials(game: Game) -> object:
    sides = frozenset([(game.player1, game.score1), (game.player2, game.score2)])
    return game.date, game.time, game.round, game.status, sides


def repeated_directives(directives: Iterable[Directive], name: Name) -> Iterator[Finding]:
    """A second A2 of one day, and a typed grant that equals an earlier one of its day."""
    first: dict[object, Directive] = {}
    for one in directives:
        own = f"o{one.id}"
        if one.kind == "a2":
            if (twin := first.setdefault(one.date, one)) is not one:
                text = Message(
                    "second-a2",
                    "d{decision} ordered an A2 for {date} already, and {id} is a second.",
                    decision=twin.line,
                    date=one.date,
                    id=own,
                )
                yield finding("double", text, [own], repair=[step("void", own)])
        elif one.kind == "grant" and not (one.file or one.fields.get("opening")):
            essentials = one.player, one.date, *sorted(one.fields.items())
            if (twin := first.setdefault(essentials, one)) is not one:
                text = Message(
                    "granted-twice",
                    "d{decision} granted {name} the same points for {date} already, and {id} "
                    "counts too.",
                    decision=twin.line,
                    name=name(one.player),
                    date=one.date,
                    id=own,
                )
                yield finding("double", text, [own], repair=[step("void", own)])
