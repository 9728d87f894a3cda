"""Somebody who meets two opponents in one round."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from ledger.queries.checks.pool_copy import PoolCopy, id_of, source_of
from ledger.queries.overlap_players import was_played
from ledger.results import Finding
from ledger.text.wording import counted
from ledger.views.findings import finding, step
from projections.core.history import Event, Game
from projections.core.messages import Message

_MANY = 3
"""So many clashes from one file are another tournament, and no slips."""


def twice_in_a_round(copy: PoolCopy) -> Iterator[Finding]:
    """Two games with one opponent are usual, and are no finding."""
    for event in copy.asked:
        by_file = defaultdict(list)
        for clash in _clashes(event) if event.name and _seats_repeat(copy, event) else ():
            by_file[clash[0].file].append(clash)
        for file, clashes in by_file.items():
            if sum(other.file != file for _, other, _ in clashes) >= _MANY:
                yield _other_tournament(copy, event, file, len(clashes))
            else:
                yield from (_slip(copy, event, *clash) for clash in clashes)


def _seats_repeat(copy: PoolCopy, event: Event) -> bool:
    if not event.games or not any((games := copy.columns(event)).round):
        return False
    one, two = (zip(games.round, side, strict=True) for side in (games.player1, games.player2))
    return len({*one, *two}) < 2 * len(games)


def _clashes(event: Event) -> Iterator[tuple[Game, Game, int]]:
    """Each game, with an earlier one that has one of its players busy, and that player."""
    busy: dict[tuple[int, int], Game] = {}
    for game in sorted(game for game in event.games if game.round and was_played(game)):
        one, two = (game.round, game.player1), (game.round, game.player2)
        first, second = busy.get(one), busy.get(two)
        if first is not second and (other := first or second):
            yield game, other, game.player1 if first else game.player2
        else:
            busy[one] = busy[two] = game


def _slip(copy: PoolCopy, event: Event, game: Game, other: Game, player: int) -> Finding:
    if copy.is_new(other) and not copy.is_new(game):
        game, other = other, game
    text = Message(
        "twice-in-round",
        "In round {round} of {event}, {name} plays both g{other} and g{game}.",
        round=game.round,
        event=copy.title(event),
        name=copy.name(player),
        other=other.id,
        game=game.id,
    )
    moves = [
        step("correct", id_of(one), round=str(free[0]))
        for one in (game, other)
        if len(free := _free_rounds(event.games, one)) == 1
    ]
    doubt = finding(
        "twice-in-a-round",
        text,
        [id_of(other), id_of(game)],
        repair=moves[:1] or [step("void", id_of(game))],
        sources=[source_of(game), source_of(other)],
    )
    return copy.setting_aside(doubt, [game])


def _free_rounds(games: Sequence[Game], game: Game) -> list[int]:
    """The rounds in which neither of a game's players has anything."""
    sides = {game.player1, game.player2}
    taken = {other.round for other in games if sides & {other.player1, other.player2}}
    return sorted({other.round for other in games} - taken - {0})


def _other_tournament(copy: PoolCopy, event: Event, file: str, count: int) -> Finding:
    games = [game for game in event.games if game.file == file]
    text = Message(
        "two-tournaments",
        "{event} has somebody play twice in a round in {games}: {file} seems to hold another "
        "tournament.",
        event=copy.title(event),
        games=counted(count, "game"),
        file=file,
    )
    ids, name = list(map(id_of, games)), f"{event.name} ({PurePosixPath(file).stem})"
    doubt = finding(
        "twice-in-a-round",
        text,
        [f"e{event.id}", *ids],
        repair=[step("correct", *ids, event=name)],
        sources=[source_of(games[0])],
    )
    return copy.setting_aside(doubt, games)
