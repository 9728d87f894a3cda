"""What is found of an incoming event in the tournaments that are stored or planned."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from ledger.importing.plan import FileOutcome, IncomingEvent, Mention, PlannedRecord, Tournament
from ledger.importing.tournaments import Tournaments
from ledger.store.spans import SpanSet
from ledger.views.amendments import Record


@dataclass(eq=False)
class EventMatching:
    incoming: IncomingEvent
    new: Sequence[Record]  # its records that nothing was found for
    known: list[tuple[PlannedRecord, Mention]] = field(default_factory=list)
    same: list[Tournament] = field(default_factory=list)  # by their games, it is these
    likely: dict[Tournament, dict[int, PlannedRecord]] = field(default_factory=dict)
    """The tournaments that it may be, and by the id of each game, its twin there."""
    rivals: set[Tournament] = field(default_factory=set)  # those that it cannot be
    apart: set[Tournament] = field(default_factory=set)  # it may go on with these, as other games
    players: dict[int, int] = field(default_factory=dict)  # its key: the tournament's

    def accept(self, found: Iterable[tuple[PlannedRecord, Mention]]) -> None:
        """Take these rows for known."""
        ids = set()
        for planned, mention in found:
            planned.mentions += (mention,)
            self.known.append((planned, mention))
            ids.add(mention.record.id)
            if planned.id:
                mention.file.matched.add(planned.id)
        if ids:
            self.new = [record for record in self.new if record.id not in ids]

    def withdraw(self, tournament: Tournament) -> list[PlannedRecord]:
        """Take back the games that are only by chance like some of another tournament's."""
        by_chance = [
            (planned, mention)
            for planned, mention in self.known
            if planned.tournament is tournament and not mention.revises
        ]
        for planned, mention in by_chance:
            planned.mentions = planned.mentions[:-1]
            mention.file.matched.discard(planned.id)
            self.known.remove((planned, mention))
        known = {mention.record.id for _, mention in self.known}
        self.new = [record for record in self.incoming.event.records if record.id not in known]
        return [planned for planned, _ in by_chance]


def earlier_versions(file: FileOutcome, matched: Collection[int]) -> SpanSet:
    """The records that earlier versions of a file supplied.

    An earlier file of that name that shares nothing with this one was another file.
    """
    if not file.supplied_before:
        return SpanSet()
    ids = SpanSet.of(matched)
    versions = [*file.surely_before, *(one for one in file.supplied_before if one.overlaps(ids))]
    return SpanSet(span for version in versions for span in version.spans)


def left_out(
    tournaments: Tournaments, earlier: SpanSet, matched: Collection[int]
) -> Sequence[PlannedRecord]:
    """Those of the earlier records that still stand, and were not matched."""
    missing = SpanSet.of(number for number in earlier if number not in matched)
    return [one for one in tournaments.with_ids(missing) if one.stands]
