"""Which games of a file the ledger already holds.

Each held game answers for at most one row of a file, so two equal games of an evening stay two.
The tests run from the surest to the loosest, each over the rows that those before it left.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple, cast

from ledger.importing.directory import Directory
from ledger.importing.holdings import ANYONE, Held, HeldEvent, Holdings
from ledger.importing.plan import Pair, Plan
from ledger.readers.records import Notice, Reading
from ledger.store.spans import SpanSet
from ledger.text.likeness import why_alike
from ledger.text.names import title_key
from projections.core.history import NOBODY, PLAYED, UNRATED, Game

_AGREEMENT = 0.9
"""The share of games in which two sources must agree to be taken for one tournament."""
_FEWEST_PAIRINGS = 3
"""Fewer than these can repeat by chance: a morning's match and an evening's."""


class Side(NamedTuple):
    """One version of a held game, as it is compared."""

    held: Held
    game: Game
    first: int  # who player 1 is compared as


Test = Callable[[Game, Side, bool], bool]


def same_result(game: Game, other: Game, swapped: bool) -> bool:
    """Programs disagree on how to write what was not played, so all such results are alike."""
    played = game.status in (PLAYED, UNRATED)
    if played != (other.status in (PLAYED, UNRATED)):
        return False
    scores = (other.score2, other.score1) if swapped else (other.score1, other.score2)
    return not played or (game.score1, game.score2) == scores


def _same_slot(game: Game, other: Game) -> bool:
    return (game.round == other.round or not game.round or not other.round) and (
        game.time == other.time or not game.time or not other.time
    )


def _identical(game: Game, side: Side, swapped: bool) -> bool:
    """Only so does a reverted game come back: its import may have been reverted for a detail."""
    return not swapped and game[1:4] == side.game[1:4] and game[6:10] == side.game[6:10]


def _repeated(game: Game, side: Side, swapped: bool) -> bool:
    alike = same_result(game, side.game, swapped) and _same_slot(game, side.game)
    return alike and not side.held.reverted


def _repeated_elsewhere(game: Game, side: Side, swapped: bool) -> bool:
    """Another program may put another time on the same game."""
    return _repeated(game._replace(time=""), side, swapped)


class GameMatcher:
    def __init__(self, reading: Reading, holdings: Holdings, directory: Directory) -> None:
        self.reading, self.holdings, self.directory = reading, holdings, directory
        self.view = holdings.view
        self.taken: set[int] = set()
        self._by_day: dict[tuple[str, str, int, int], list[Side]] = defaultdict(list)
        self._twins: list[tuple[Plan, HeldEvent, Mapping[int, int]]] = []

    def match(self, plans: Sequence[Plan]) -> None:
        for event in {event.id: event for plan in plans for event in plan.near}.values():
            for pairing, side in self._sides(event.records):
                for title in event.titles:
                    self._by_day[(side.game.date, title, *pairing)].append(side)
        near = [plan for plan in plans if plan.near]
        for loose in (False, True) if self.view.erased or self.directory.doubts else (False,):
            for test in (_identical, _repeated):
                for plan in near:
                    self._match_by_day(plan, test, loose)
        for plan in near:
            for event in plan.near:
                if plan.new:
                    self._match_twin(plan, event)
        for plan, event, aliases in self._twins:
            self._match_within(plan, event, aliases, lambda g, s, _: _same_slot(g, s.game))
        for plan in near:
            self._match_by_day(plan, self._changed, loose=False)
        self._match_edited(plans)

    def _sides(self, records: Sequence[Held]) -> Iterator[tuple[tuple[int, int], Side]]:
        same = self.holdings.same
        for held in sorted(records, key=lambda held: held.reverted):
            for game in cast("Sequence[Game]", held.versions()):
                one, two = same(game.player1), same(game.player2)
                yield (one, two) if one < two else (two, one), Side(held, game, one)

    def _could_be(self, key: int, loose: bool) -> list[int]:
        if not loose or key == NOBODY:
            return [self.view.root(key)]
        return [*map(self.view.root, self.directory.doubts.get(key, [key])), ANYONE]

    def _claim(
        self, game: Game, one: int, two: int, sides: Sequence[Side], test: Test, taken: set[int]
    ) -> Pair | None:
        for side in sides:
            if side.held.id not in taken:
                for swapped in (False, True) if one == two else (side.first != one,):
                    if test(game, side, swapped):
                        taken.add(side.held.id)
                        return Pair(game, side.held, swapped)
        return None

    def _match_by_day(self, plan: Plan, test: Test, loose: bool) -> None:
        title, left = title_key(plan.event.name), []
        for game in cast("list[Game]", plan.new):
            ones, twos = self._could_be(game.player1, loose), self._could_be(game.player2, loose)
            for one, two in product(ones, twos):
                sides = self._by_day.get((game.date, title, min(one, two), max(one, two)))
                if sides and (pair := self._claim(game, one, two, sides, test, self.taken)):
                    plan.pairs.append(pair)
                    break
            else:
                left.append(game)
        plan.new = list(left)

    def _within(
        self, plan: Plan, event: HeldEvent, aliases: Mapping[int, int], test: Test
    ) -> list[Pair]:
        """The pairs that one event would give, whatever its name and dates. Claims none."""
        sides: dict[tuple[int, int], list[Side]] = defaultdict(list)
        for pairing, side in self._sides([h for h in event.live if h.id not in self.taken]):
            sides[pairing].append(side)
        pairs: dict[int, Pair] = {}
        taken: set[int] = set()
        for loose in (False, True):
            for game in cast("list[Game]", plan.new):
                keys = (aliases.get(key, key) for key in (game.player1, game.player2))
                for one, two in product(*(self._could_be(key, loose) for key in keys)):
                    held = sides.get((min(one, two), max(one, two)), ())
                    if game.id not in pairs and (
                        pair := self._claim(game, one, two, held, test, taken)
                    ):
                        pairs[game.id] = pair
        return list(pairs.values())

    def _accept(self, plan: Plan, pairs: Sequence[Pair]) -> None:
        plan.pairs += pairs
        self.taken.update(pair.held.id for pair in pairs)
        found = {pair.record.id for pair in pairs}
        plan.new = [game for game in plan.new if game.id not in found]

    def _match_within(
        self, plan: Plan, event: HeldEvent, aliases: Mapping[int, int], test: Test
    ) -> None:
        self._accept(plan, self._within(plan, event, aliases, test))
        plan.new = [
            game._replace(
                player1=aliases.get(game.player1, game.player1),
                player2=aliases.get(game.player2, game.player2),
            )
            for game in cast("list[Game]", plan.new)
        ]

    def _match_twin(self, plan: Plan, event: HeldEvent) -> None:
        """The same tournament from another source, under another name or with other dates."""
        ours = {self.view.root(key) for key in plan.event.players()}
        if 3 * len(ours & event.people) < min(len(ours), len(event.people)) or not event.live:
            return
        aliases = self._aliases(ours - event.people, event.people - ours)
        found = self._within(plan, event, aliases, _repeated_elsewhere)
        agreed = [
            (cast(Game, pair.record), cast(Game, pair.held.original))
            for pair in (*found, *(pair for pair in plan.pairs if pair.held.event is event))
            if cast(Game, pair.record).status == PLAYED
        ]
        sizes = [
            sum(game.status == PLAYED for game in games)
            for games in (plan.event.games, event.original.games)
        ]
        firm = sum(a.date == b.date or 0 < a.round == b.round for a, b in agreed)
        pairings = {frozenset((game.player1, game.player2)) for game, _ in agreed}
        if len(pairings) < _FEWEST_PAIRINGS:
            return
        called = f'e{event.id} "{event.current.name}"' if event.current.name else f"e{event.id}"
        if firm >= _AGREEMENT * min(sizes) or len(agreed) >= _AGREEMENT * max(sizes):
            self._accept(plan, found)
            self._twins.append((plan, event, aliases))
            plan.into = event if event.open else None
            if found:
                self._notice(plan, f"is the same event as {called}, and is not counted twice")
            for ours_, theirs in aliases.items():
                one, other = self.directory.name(ours_), self.directory.name(theirs)
                self._notice(plan, f'has "{one}" where {called} has {other}: taken as one')
        elif found and 4 * firm >= 3 * min(sizes):
            self._notice(
                plan,
                f"shares {len(agreed)} of its {sizes[0]} results with {called}, and is counted "
                "too: if they are one event, void one of them",
            )

    def _aliases(self, ours: set[int], theirs: set[int]) -> dict[int, int]:
        """Strangers whose names are those of the other source, cut short or misspelt."""
        strangers = sorted(key for key in ours if key < 0)
        if not strangers:
            return {}
        name = self.directory.name
        self.directory.load(theirs)
        alike = {s: [key for key in theirs if why_alike(name(s), name(key))] for s in strangers}
        claims = Counter(key for keys in alike.values() for key in keys)
        return {s: keys[0] for s, keys in alike.items() if len(keys) == 1 == claims[keys[0]]}

    def _notice(self, plan: Plan, what: str) -> None:
        name = f'"{plan.event.name}"' if plan.event.name else f"the play of {plan.event.date}"
        self.reading.notices.append(Notice(plan.line, f"{name} {what}"))

    @cached_property
    def _lineage(self) -> SpanSet:
        """The games of this file's earlier versions, under this name or another."""
        matched = SpanSet.of(self.taken)
        return SpanSet(
            span
            for source, batches in self.holdings.batches.items()
            for batch in batches
            if source == self.reading.source or batch.overlaps(matched)
            for span in batch.spans
        )

    def _changed(self, game: Game, side: Side, swapped: bool) -> bool:
        """The same pairing with another result: from an unrelated file it is another game."""
        if side.held.reverted or not _same_slot(game, side.game):
            return False
        same_round = bool(side.held.event.current.name) and 0 < game.round == side.game.round
        return same_round or side.held.id in self._lineage

    def _match_edited(self, plans: Sequence[Plan]) -> None:
        """A new row that is like one that is gone, but for one thing, may be that row edited.

        Another date or opponent could as well be another game, so those must be edited in place:
        on the old line, and above rows that are still there.
        """
        if not any(plan.new for plan in plans):
            return
        gone = self.holdings.left_out(self.reading.source, self.taken)
        last = max((pair.record.line for plan in plans for pair in plan.pairs), default=0)
        by_line = {(h.original.file, h.original.line): h for h in gone if h.original.line < last}
        by_date: dict[str, list[Held]] = defaultdict(list)
        for held in gone:
            by_date[cast(Game, held.supplied).date].append(held)
        for plan in plans if gone else ():
            pairs = []
            for game in cast("list[Game]", plan.new):
                in_place = by_line.get((game.file, game.line))
                for held in filter(None, [in_place, *by_date.get(game.date, ())]):
                    if held.id not in self.taken and self._edited(
                        plan, game, held, held is in_place
                    ):
                        self.taken.add(held.id)
                        pairs.append(Pair(game, held, loosely=True))
                        break
            self._accept(plan, pairs)

    def _edited(self, plan: Plan, game: Game, held: Held, in_place: bool) -> bool:
        old, root, same = cast(Game, held.supplied), self.view.root, self.holdings.same
        sides = ((old.player1, game.player1), (old.player2, game.player2))
        replaced = [(was, now) for was, now in sides if same(was) not in (root(now), ANYONE)]
        edits = len(replaced) + sum(
            (
                game.date != old.date,
                (game.time, game.round) != (old.time, old.round),
                not same_result(game, old, swapped=False),
                title_key(plan.event.name) not in held.event.titles,
            )
        )
        name = self.directory.name
        respelt = (why_alike(name(was), name(now)) for was, now in replaced)
        return edits <= 1 and (in_place or all(respelt))
