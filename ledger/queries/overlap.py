"""Whether two lists of games tell of one tournament, and which players and games are the same.

Who met whom in which round, with what result, survives another title, date or spelling. So players
are lined up by their names and then by their games, games are paired through that line-up, and the
verdict weighs how much agrees against how easily so much could agree by chance.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from ledger.queries.overlap_players import (
    Namer,
    line_up,
    names_alike,
    names_the_same,
    was_played,
)
from ledger.text.likeness import normalize
from ledger.text.names import title_key
from projections.core.history import UNFINISHED, Event, Game

NEAR_DAYS = 6
"""Sources of one tournament differ by up to so many days. A week later it is next week's."""

_AGREEMENT = 0.9
"""The share of their common games on which two sources of one tournament agree."""
SUSPICION = 0.75
# How many pairings must agree. The less else there is to go by, the more are needed.
_FEW, _SEVERAL, _MANY, _BEYOND_CHANCE = 3, 6, 10, 20
_SHARED_START = 12
_FARTHEST_COPY = 45
"""Days between two events that are still compared with each other."""


class Verdict(Enum):
    SAME = "same"
    LIKELY = "likely"  # too much agrees to pass, and too little to settle it
    UNRELATED = "unrelated"
    RIVAL = "rival"  # the same people in the same rounds, with other games: two tournaments


class SameGame(NamedTuple):
    """One game in both lists. The results differ only if the round is the same, or one is open."""

    ours: Game
    theirs: Game
    swapped: bool  # the two lists name the sides the other way round

    @property
    def agrees(self) -> bool:
        return same_result(self.ours, self.theirs, self.swapped)

    @property
    def is_awaited(self) -> bool:
        """Whether both have it in one round, and one has no result for it yet."""
        statuses = (self.ours.status, self.theirs.status)
        return UNFINISHED in statuses and 0 < self.ours.round == self.theirs.round


@dataclass(frozen=True)
class Overlap:
    verdict: Verdict
    players: dict[int, int]  # our key: theirs, where the two differ
    games: list[SameGame]


def same_result(game: Game, other: Game, swapped: bool) -> bool:
    """Programs disagree on how to write what was not played, so all such results are alike."""
    played = was_played(game)
    if played != was_played(other):
        return False
    scores = (other.score2, other.score1) if swapped else (other.score1, other.score2)
    return not played or (game.score1, game.score2) == scores


def day_number(date: str) -> int:
    return datetime.date.fromisoformat(date).toordinal()


def days_apart(ours: Iterable[str], theirs: Iterable[str]) -> int | None:
    """The days between two spans of dates: 0 if they overlap, None if one has no date."""
    one, two = sorted(set(ours) - {""}), sorted(set(theirs) - {""})
    if not one or not two:
        return None
    return max(0, day_number(max(one[0], two[0])) - day_number(min(one[-1], two[-1])))


def find_overlap(
    ours: Sequence[Game],
    theirs: Sequence[Game],
    name: Namer,
    *,
    same_title: bool = False,
    other_title: bool = False,
    loose_dates: bool = False,
    event_dates: bool = False,
) -> Overlap:
    """Compare two lists of games, in which one key is one person.

    `loose_dates` says that the dates of one list were only guessed, as from a page's heading, and
    `event_dates` that one list has a single date for all its rounds.
    """
    players = line_up(ours, theirs, name)
    pairs = _pair_games(ours, theirs, players, name, by_round=True, same_title=same_title)
    if sum(pair.agrees for pair in pairs) < _AGREEMENT * min(len(ours), len(theirs)):
        # Some programs number the two games of a double round apart, and some do not.
        unnumbered = _pair_games(ours, theirs, players, name, by_round=False)
        if len(unnumbered) >= max(_BEYOND_CHANCE, _AGREEMENT * max(len(ours), len(theirs))):
            pairs = unnumbered
    gap = days_apart((game.date for game in ours), (game.date for game in theirs))
    loose_dates = loose_dates or gap is None
    agreed = [pair for pair in pairs if pair.agrees and was_played(pair.ours)]
    whole = len(agreed) >= _AGREEMENT * max(_played(ours), _played(theirs))
    if not (whole or loose_dates or (event_dates and same_title)):
        # A return match must not pass for the first.
        pairs, agreed = list(filter(_same_occasion, pairs)), list(filter(_same_occasion, agreed))
    # Pairings alone repeat in each round robin of one field, so they count only near in time.
    near = (gap or 0) <= NEAR_DAYS or (same_title and loose_dates)
    awaited = [pair for pair in pairs if near and pair.is_awaited]
    # A game or two cannot show that "Jan Novak" is "Jana Novak".
    alike_enough = names_alike if len(agreed + awaited) >= _FEW else names_the_same
    by_name = {key for key, other in players.items() if alike_enough(name(key), name(other))}
    by_games = players.keys() - by_name
    pairings = {frozenset((pair.ours.player1, pair.ours.player2)) for pair in agreed + awaited}
    people = len(frozenset().union(*pairings))
    last_rounds = {max(game.round for game in games) for games in (ours, theirs) if games}
    evidence = _Evidence(
        pairings=sum(pairing.isdisjoint(by_games) for pairing in pairings),
        share=len(agreed + awaited) / max(1, _in_common(ours, theirs, pairs) + len(awaited)),
        whole=whole,
        by_round=all(0 < pair.ours.round == pair.theirs.round for pair in agreed),
        gap=gap or 0,
        same_day=gap == 0,
        same_title=same_title,
        interim=event_dates and (len(last_rounds) > 1 or 0 in last_rounds),
        one_round=len(pairings) < people,
        own_group=other_title and len(pairings) == people * (people - 1) // 2,
        loose_dates=loose_dates,
    )
    verdict = evidence.verdict()
    if verdict is Verdict.UNRELATED and _clashes(ours, theirs, players, agreed):
        verdict = Verdict.RIVAL
    alike = (pair.ours for pair in pairs if pair.agrees or pair.is_awaited)
    borne_out = {key for game in alike for key in (game.player1, game.player2)}
    return Overlap(verdict, {key: players[key] for key in players.keys() & borne_out}, pairs)


@dataclass(frozen=True)
class _Evidence:
    pairings: int  # that agree, between players whose names agree too
    share: float  # of the games that both lists should have
    whole: bool  # neither list has much more than what agrees
    by_round: bool
    gap: int
    same_day: bool
    same_title: bool
    interim: bool  # one list may be the other as it stood some rounds earlier
    one_round: bool  # what agrees is about a game for each player
    own_group: bool  # under another title, what agrees is all the games of a few players
    loose_dates: bool

    def verdict(self) -> Verdict:
        if self.same_title and self.same_day and self.pairings and self.share >= 0.5:
            return Verdict.SAME
        near = self.loose_dates and self.gap <= NEAR_DAYS and self.pairings >= _SEVERAL
        if self.same_title and near and self.share >= SUSPICION:
            return Verdict.SAME  # as when one source has a round that was later paired anew
        settles, suggests = self._pairings_needed()
        if self.share >= _AGREEMENT and self.pairings >= settles:
            return Verdict.SAME
        if self.share >= _AGREEMENT and self.pairings >= suggests:
            return Verdict.LIKELY
        enough = _FEW if self.same_day else max(suggests, _SEVERAL + 1)
        if self.share >= SUSPICION and self.pairings >= enough:
            return Verdict.LIKELY
        return Verdict.UNRELATED

    def _pairings_needed(self) -> tuple[float, int]:
        """How many settle that it is one tournament, and how many suggest it."""
        if self.gap > NEAR_DAYS:
            if self.same_title and not self.whole:
                # A part of a long event, of which one source gives a single date.
                if self.loose_dates and self.by_round:
                    return _SEVERAL, _FEW
                if self.one_round and (self.loose_dates or self.interim):
                    return _MANY, _FEW
                if self.interim and self.by_round and self.share == 1:
                    return _BEYOND_CHANCE, _MANY
            return (_BEYOND_CHANCE if self.loose_dates else float("inf")), _BEYOND_CHANCE
        if self.loose_dates and self.same_title:
            return 1, 1
        if self.loose_dates and self.by_round:
            return 2, 2
        if self.own_group and not (self.by_round or self.whole):
            return _MANY, _FEW  # finalists meet again, and their results may be carried over
        return (_FEW if self.same_day or self.by_round or self.loose_dates else _SEVERAL), _FEW


def _played(games: Iterable[Game]) -> int:
    return sum(map(was_played, games))


def _same_occasion(pair: SameGame) -> bool:
    return pair.ours.date == pair.theirs.date or 0 < pair.ours.round == pair.theirs.round


def _in_common(ours: Sequence[Game], theirs: Sequence[Game], pairs: Iterable[SameGame]) -> int:
    """How many played games both lists should have, if they are of one tournament."""
    mine, others = (Counter(g.round for g in games if was_played(g)) for games in (ours, theirs))
    for pair in pairs:
        if was_played(pair.ours) and pair.theirs.status == UNFINISHED:
            mine[pair.ours.round] -= 1
        elif was_played(pair.theirs) and pair.ours.status == UNFINISHED:
            others[pair.theirs.round] -= 1
    if mine[0] or others[0]:
        return min(mine.total(), others.total())
    return (mine & others).total()


def _clashes(
    ours: Sequence[Game], theirs: Sequence[Game], players: dict[int, int], agreed: list[SameGame]
) -> bool:
    """Whether the lists mostly have the same people play other games in the same rounds."""
    busy = {(g.round, key) for g in theirs if was_played(g) for key in (g.player1, g.player2)}
    contested = sum(
        any((game.round, players.get(key, key)) in busy for key in (game.player1, game.player2))
        for game in ours
        if game.round and was_played(game)
    )
    return contested - len(agreed) >= max(_FEW, len(agreed))


_Test = Callable[[Game, Game, bool], bool]


def _rounds_fit(game: Game, other: Game) -> bool:
    return game.round == other.round or not game.round or not other.round


_BY_ROUND: tuple[_Test, ...] = (
    lambda a, b, swapped: a.date == b.date and _rounds_fit(a, b) and same_result(a, b, swapped),
    lambda a, b, swapped: _rounds_fit(a, b) and same_result(a, b, swapped),
    lambda a, b, _: 0 < a.round == b.round,
    lambda a, b, _: _rounds_fit(a, b) and UNFINISHED in (a.status, b.status),
)


def _pair_games(
    ours: Sequence[Game],
    theirs: Sequence[Game],
    players: dict[int, int],
    name: Namer,
    *,
    by_round: bool,
    same_title: bool = False,
) -> list[SameGame]:
    """Each game is in at most one pair, and the surest pairs are made first."""
    free: dict[frozenset[int], list[Game]] = defaultdict(list)
    for game in theirs:
        free[frozenset((game.player1, game.player2))].append(game)
    pairs, left = [], list(ours)
    for test in _BY_ROUND if by_round else (same_result,):
        waiting, left = left, []
        for game in waiting:
            one, two = (players.get(key, key) for key in (game.player1, game.player2))
            others = free.get(frozenset((one, two)), [])
            for index, other in enumerate(others):
                if test(game, other, other.player1 != one):
                    pairs.append(SameGame(game, others.pop(index), other.player1 != one))
                    break
            else:
                left.append(game)
    rest = [game for games in free.values() for game in games]
    return pairs + _pair_namesakes(left, rest, players, name) if pairs or same_title else []


def _pair_namesakes(
    ours: Sequence[Game], theirs: Sequence[Game], players: dict[int, int], name: Namer
) -> list[SameGame]:
    """Games of people whom one list cannot tell apart, as when it cuts two names to one."""
    free: dict[tuple[int, str], list[Game]] = defaultdict(list)
    for game in theirs:
        for key in {game.player1, game.player2}:
            free[game.round, _stem(name(key))].append(game)

    def fits(game: Game, one: int, two: int) -> bool:
        """Where the round and one side are sure, the start of the other's name is enough."""
        sides = ((game.player1, one), (game.player2, two))
        unsure = [(name(a), name(b)) for a, b in sides if players.get(a, a) != b]
        if (
            game.round
            and len(unsure) == 1
            and len({text[:_SHARED_START] for text in unsure[0]}) == 1
        ):
            return True
        return all(names_alike(*names) for names in unsure)

    pairs: dict[Game, SameGame] = {}
    for game in ours:
        fitting = [
            SameGame(game, other, swapped)
            for other in free.get((game.round, _stem(name(game.player1))), ())
            for swapped in (False, True)
            if other not in pairs
            and (same_result(game, other, swapped) or SameGame(game, other, swapped).is_awaited)
            and fits(
                game,
                *((other.player2, other.player1) if swapped else (other.player1, other.player2)),
            )
        ]
        if fitting:
            pairs[fitting[0].theirs] = fitting[0]
    return list(pairs.values())


def _stem(name: str) -> str:
    """The start of a name as it is written, which is the same however its end is cut or spelt."""
    return normalize(name.replace(",", " ")).partition(" ")[0][:12]


def candidate_pairs(events: Iterable[Event], name: Namer) -> list[tuple[int, int]]:
    """The ids, lower first, of events that are worth comparing with `find_overlap`.

    They are near in time, and share some results between like names, or a title and a day.
    """
    stems: dict[int, str] = {}
    seen: dict[object, list[tuple[int, int]]] = defaultdict(list)  # last day and id of events
    shared: Counter[tuple[int, int]] = Counter()
    for event in sorted((e for e in events if e.games), key=lambda e: e.games[0].date):
        first, last = day_number(event.games[0].date), day_number(event.date)
        stems.update((key, _stem(name(key))) for key in event.players() - stems.keys())
        marks: dict[object, int] = {
            frozenset(((stems[g.player1], g.score1), (stems[g.player2], g.score2))): 1
            for g in event.games
            if g.player2 and was_played(g)
        }
        if event.name:
            marks.update({(title_key(event.name), day): _FEW for day in event.days})
        for mark, weight in marks.items():
            recent = seen[mark]
            if recent:
                recent[:] = [one for one in recent if first - one[0] <= _FARTHEST_COPY]
                for _, other in recent:
                    shared[min(other, event.id), max(other, event.id)] += weight
            recent.append((last, event.id))
    return sorted(pair for pair, count in shared.items() if count >= _FEW)
