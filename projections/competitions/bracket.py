"""A cup's bracket: who met whom at each stage, and who went on."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from projections.competitions.results import is_decided
from projections.competitions.scheme import CUP, Scheme
from projections.competitions.stages import (
    THIRD_PLACE,
    is_group_stage,
    is_play_off,
    knockout_order,
    plain_words,
    stage_name,
    without_leg,
)
from projections.core.history import NOBODY, Game


class CupTie(NamedTuple):
    """All that two players played at one stage: a game, its replay, or two legs."""

    depth: int  # the stage's number, from 1
    stage: str  # "" for a stage with no name
    player1: int
    player2: int  # NOBODY in a bye
    score1: Fraction
    score2: Fraction
    winner: int  # NOBODY while it is level
    games: Sequence[Game]


def _listed(stage: str, scheme: Scheme) -> int | None:
    """Return a stage's place among those that a competition names itself."""
    listed = [plain_words(name) for name in scheme.stages]
    forms = map(plain_words, (stage, without_leg(stage), stage_name(stage)))
    return next((listed.index(form) for form in forms if form in listed), None)


def is_knockout(stage: str, scheme: Scheme, *, any_named: bool) -> bool:
    """Tell whether a game of this stage is for the bracket, and not for a table.

    A cup's games with no stage are, unless others have one: then they are its group games.
    """
    if _listed(stage, scheme) is not None or is_play_off(stage):
        return True
    return scheme.kind == CUP and (not is_group_stage(stage) if stage else not any_named)


def bracket(games: Sequence[tuple[str, Game]], scheme: Scheme) -> list[CupTie]:
    """Return the ties of knock-out games, each given with its stage, in order of play.

    Of a level tie, the winner is the one who plays on.
    """
    stages = _by_stage([(stage, game) for stage, game in games if is_decided(game)], scheme)
    ties: list[CupTie] = []
    later: set[int] = set()
    for depth, (name, of_stage) in reversed(list(enumerate(stages, 1))):
        pairs: dict[frozenset[int], list[Game]] = defaultdict(list)
        for game in of_stage:
            pairs[frozenset((game.player1, game.player2))].append(game)
        ties[:0] = [_tie(depth, name, legs, later) for legs in pairs.values()]
        if knockout_order(name) != -THIRD_PLACE:
            later.update(*pairs)
    return ties


def _by_stage(games: Sequence[tuple[str, Game]], scheme: Scheme) -> list[tuple[str, list[Game]]]:
    """Return the stages in order: those unnamed, those of unknown name, then the known ones."""
    seen: dict[str, int] = {}
    stages: dict[tuple[int, int], list[tuple[str, Game]]] = defaultdict(list)
    for name, game in games:
        if (place := _listed(name, scheme)) is not None:
            key = 2, place
        elif (order := knockout_order(name)) is not None:
            key = 3, order
        else:
            key = (1, seen.setdefault(plain_words(stage_name(name)), len(seen))) if name else (0, 0)
        stages[key].append((name, game))
    found: list[tuple[str, list[Game]]] = []
    for (kind, place), own in sorted(stages.items()):
        if kind == 0 or (kind == 1 and _has_rounds([game for _, game in own])):
            found += _by_round(own)
        else:
            name = scheme.stages[place] if kind == 2 else stage_name(own[0][0])
            found.append((name, [game for _, game in own]))
    return found


def _has_rounds(games: Sequence[Game]) -> bool:
    """Tell whether anybody is in two ties. If not, "Barrage 1" and "Barrage 2" are one stage."""
    pairs = {frozenset((game.player1, game.player2)) for game in games}
    players = [player for pair in pairs for player in pair - {NOBODY}]
    return len(players) > len(set(players))


def _by_round(games: Sequence[tuple[str, Game]]) -> list[tuple[str, list[Game]]]:
    """Divide a stage by the names of its parts, else by its rounds, else by who has played."""
    named: dict[str, list[Game]] = defaultdict(list)
    names: dict[str, str] = {}
    for name, game in games:
        bare = without_leg(name)
        named[names.setdefault(plain_words(bare), bare)].append(game)
    if len(named) > 1:
        return list(named.items())
    [name] = named
    depths: Counter[int] = Counter()
    opponents: dict[int, int] = {}
    began: dict[int, int] = {}  # the round of each player's tie, whatever that of a later leg
    rounds: dict[int, list[Game]] = defaultdict(list)
    for game in named[name]:
        one, two = game.player1, game.player2
        if opponents.get(one) != two or opponents.get(two) != one or two == NOBODY:
            depths[one] = depths[two] = max(depths[one], depths[two]) + 1
            opponents[one], opponents[two], depths[NOBODY] = two, one, 0
            began[one] = began[two] = game.round or depths[one]
        rounds[began[one]].append(game)
    return [(name, rounds[number]) for number in sorted(rounds)]


def _tie(depth: int, stage: str, games: Sequence[Game], later: set[int]) -> CupTie:
    one, two = games[0].player1, games[0].player2
    scores = {one: Fraction(0), two: Fraction(0)}
    for game in games:
        scores[game.player1] += Fraction(game.score1 or 0)
        scores[game.player2] += Fraction(game.score2 or 0)
    if two == NOBODY:
        winner = one
    elif scores[one] != scores[two]:
        winner = one if scores[one] > scores[two] else two
    else:
        going_on = later & {one, two}
        winner = going_on.pop() if len(going_on) == 1 else NOBODY
    return CupTie(depth, stage, one, two, scores[one], scores[two], winner, games)


def _for_the_title(ties: Sequence[CupTie]) -> Iterator[CupTie]:
    """Yield all but the ties between two who have been beaten, such as that for third place."""
    beaten: set[int] = set()
    for tie in ties:
        players = {tie.player1, tie.player2} - {NOBODY}
        if not players <= beaten:
            yield tie
        beaten |= players - {tie.winner} if tie.winner != NOBODY else set()


def level_final(ties: Sequence[CupTie]) -> CupTie | None:
    """Return the only tie of the last stage, if it is level. No later game can say who won it."""
    last = [tie for tie in _for_the_title(ties) if tie.depth == ties[-1].depth]
    return last[0] if len(last) == 1 and last[0].winner == NOBODY else None


def progress(ties: Sequence[CupTie]) -> Mapping[int, int]:
    """Return a number for each player that rises with the stage, and with winning there.

    Ties that are not for the title only part those who went out at the same stage.
    """
    title = list(_for_the_title(ties))
    lesser_wins = Counter(tie.winner for tie in ties) - Counter(tie.winner for tie in title)
    return {
        player: (2 * tie.depth + (player == tie.winner)) * len(ties) + lesser_wins[player]
        for tie in title
        for player in (tie.player1, tie.player2)
        if player != NOBODY
    }
