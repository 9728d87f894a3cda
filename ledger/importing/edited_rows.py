"""A new row that is like one that is gone from its file, but for one thing, is that row edited."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import cast

from ledger.importing.like_rows import LikeRows, titles_of
from ledger.importing.matching import EventMatching, earlier_versions
from ledger.importing.plan import FileOutcome, Mention, PlannedRecord
from ledger.importing.tournaments import Tournaments
from ledger.queries.overlap import same_result
from ledger.store.spans import SpanSet
from ledger.text.likeness import why_alike
from projections.core.history import Game


def find_edited(
    tournaments: Tournaments, matches: Sequence[EventMatching], claimed: set[PlannedRecord]
) -> None:
    """Claim the stored games whose rows were edited."""
    unmatched = [match for match in matches if match.new]
    for file in dict.fromkeys(f for match in unmatched for f in match.incoming.files.values()):
        if not file.supplied_before:
            continue
        ever = SpanSet(span for version in file.supplied_before for span in version.spans)
        missing = tournaments.with_ids(SpanSet.of(n for n in ever if n not in file.matched))
        missing = [one for one in missing if not (one in claimed or one.reverted)]
        if not missing:
            continue
        lines = (mention.record.line for match in matches for _, mention in match.known)
        rows = _GoneRows(tournaments, file, missing, max(lines, default=0))
        voided = _voided_by_text(tournaments, missing)
        for match in unmatched:
            found = []
            for game in cast("list[Game]", match.new):
                if game.file != file.reading.file:
                    continue
                same_text = voided.get(file.reading.original(game.line), ()) if voided else ()
                renamed = (p for p in same_text if p not in claimed and _but_for_names(p, game))
                if planned := next(renamed, None) or rows.claim(match, game, claimed):
                    claimed.add(planned)
                    found.append(
                        (planned, Mention(match.incoming, game, revises=True, edited=True))
                    )
            match.accept(found)


def _voided_by_text(
    tournaments: Tournaments, missing: Sequence[PlannedRecord]
) -> dict[str, list[PlannedRecord]]:
    """A voided game stays known by its row, even if the names there now mean other people."""
    voided = {planned.id: planned for planned in missing if planned.voided}
    found = defaultdict(list)
    for number, texts in tournaments.existing.row_texts(voided).items():
        for text in texts:
            found[text].append(voided[number])
    return found


def _but_for_names(planned: PlannedRecord, game: Game) -> bool:
    old = _as_supplied(planned)
    same_slot = (game.date, game.round) == (old.date, old.round)
    return same_slot and same_result(game, old, swapped=False)


def _day_for_month(date: str) -> str:
    return "-".join(date.split("-")[index] for index in (0, 2, 1)) if date else ""


class _GoneRows:
    """Another date or opponent could as well be another game, so those must be edited in place:
    on the old line, and above rows that are still there.

    A voided game is among them only if the last version had its row.
    """

    def __init__(
        self,
        tournaments: Tournaments,
        file: FileOutcome,
        missing: Sequence[PlannedRecord],
        last_line: int,
    ) -> None:
        self._directory, self._file = tournaments.directory, file
        self._of_versions = earlier_versions(file, file.matched)
        self._shares_rows = bool(file.matched)
        self._people = set(map(self._directory.root, file.keys.values()))
        last_rows = tournaments.last_rows
        held = last_rows.held_by(file.names)
        gone = last_rows.of([one for one in missing if one.stands or one.id in held])
        self._own = {one for one, row in gone.items() if row.file == file.reading.file}
        self._by_line: dict[int, PlannedRecord] = {}
        self._by_date: dict[str, list[PlannedRecord]] = defaultdict(list)
        self._by_text: dict[str, list[PlannedRecord]] = defaultdict(list)
        self._like = LikeRows(tournaments, (one for one in gone if one in self._own))
        self._waiting: set[PlannedRecord] = set()
        for planned, row in sorted(gone.items(), key=lambda one: one[0].id in held):
            self._by_date[_as_supplied(planned).date].append(planned)
            if planned in self._own and row.line < last_line:
                self._by_line[row.line] = planned
            if planned in self._own and planned.id in held and planned.id in self._of_versions:
                if row.edited_to:
                    self._by_text[row.edited_to].append(planned)
                if planned.shown_id in last_rows.set_aside:
                    self._waiting.add(planned)

    def claim(
        self, match: EventMatching, game: Game, claimed: set[PlannedRecord]
    ) -> PlannedRecord | None:
        """The record that this row was before, if there is one."""
        return next((one for one in self._candidates(match, game) if one not in claimed), None)

    def _candidates(self, match: EventMatching, game: Game) -> Iterator[PlannedRecord]:
        if self._by_text:  # the edit was reported before, and is not recorded
            yield from self._by_text.get(self._file.reading.original(game.line), ())
        like, in_place = self._like.like(game, match.incoming.title), self._by_line.get(game.line)
        if like and in_place not in like:
            in_place = None  # it is likelier another row, which has moved to this line
        dates = dict.fromkeys((game.date, _day_for_month(game.date)))
        on_its_day = (planned for date in dates for planned in self._by_date.get(date, ()))
        for planned in filter(None, [in_place, *on_its_day]):
            if self._was(match, game, planned, planned is in_place):
                yield planned
        # Taken for a new game, an edit would let a row count that waits for an answer.
        yield from (planned for planned in like if planned in self._waiting)

    def _was(
        self, match: EventMatching, game: Game, planned: PlannedRecord, in_place: bool
    ) -> bool:
        old, directory = _as_supplied(planned), self._directory
        root, name = directory.root, directory.name
        sides = ((old.player1, game.player1), (old.player2, game.player2))
        replaced = [
            (was, now) for was, now in sides if root(was) not in (root(now), *directory.erased)
        ]
        other_day = game.date != old.date
        other_slot = (game.time, game.round) != (old.time, old.round)
        other_result = not same_result(game, old, swapped=False)
        other_title = match.incoming.title not in titles_of(planned)
        edits = len(replaced) + other_day + other_slot + other_result + other_title
        if other_day and game.date == _day_for_month(old.date) and edits == 1:
            return True  # the file's dates are now read in another order
        if self._file.unchanged and edits == len(replaced):
            return True  # the names are the same, and now mean other people
        if planned.id not in self._of_versions:
            return False
        if in_place:
            return edits <= 1 or not (replaced or other_result)
        # A name that has left the file was put right. After a void, it may be a new pairing.
        renamed = planned in self._own and planned.stands and self._shares_rows
        return edits <= 1 and all(
            (renamed and root(was) not in self._people) or why_alike(name(was), name(now))
            for was, now in replaced
        )


def _as_supplied(planned: PlannedRecord) -> Game:
    assert planned.stored
    return cast(Game, planned.stored.supplied)
