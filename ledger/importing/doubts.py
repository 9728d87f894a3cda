"""Questions about what the files say: their readers' doubts, who is meant, and which is right."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from ledger.errors import cite
from ledger.importing.directory import Directory
from ledger.importing.plan import (
    FileOutcome,
    IncomingEvent,
    OtherName,
    PlannedDirective,
    PlannedRecord,
    PoolPlan,
    Question,
    StoredKeys,
    Subject,
    Tournament,
)
from ledger.readers.records import Doubt, Person
from ledger.text.titles import speed_of
from ledger.text.wording import counted, describe, result_of
from ledger.views.amendments import players_of
from ledger.views.findings import step
from projections.core.history import Game, Row
from projections.core.messages import Message, as_message

_SOURCES_CITED = 5


class AddedByLine:
    """What an import adds, by the file and line that tell of it."""

    def __init__(
        self,
        files: Iterable[FileOutcome],
        plans: Iterable[PoolPlan],
        directives: Iterable[PlannedDirective],
    ) -> None:
        self._found: dict[FileOutcome, dict[int, list[Subject]]] = {
            f: defaultdict(list) for f in files
        }
        self._known: set[tuple[FileOutcome, int]] = set()
        for plan in plans if self._found else ():
            for planned in plan.records():
                for file, row in planned.sightings():
                    if file in self._found and planned.added:
                        self._found[file][row.line].append(planned)
                    elif file in self._found:
                        self._known.add((file, row.line))
        for one in directives:
            if one.file in self._found:
                self._found[one.file][one.directive.line].append(one)
        for file in self._found:
            self._known.update((file, record.line) for record in file.reading.players)

    def on(self, file: FileOutcome, lines: Iterable[int]) -> list[Subject]:
        return list(dict.fromkeys(one for line in lines for one in self._found[file].get(line, ())))

    def has_known(self, file: FileOutcome, lines: Iterable[int]) -> bool:
        return any((file, line) in self._known for line in lines)


def of_readers(file: FileOutcome, added: AddedByLine) -> Iterator[Question]:
    """A reader's doubts. One about known records was asked when they were new."""
    for doubt in file.reading.doubts:
        subjects = [one for one in added.on(file, doubt.lines) if _is_meant(one, doubt)]
        if subjects or not (added.has_known(file, doubt.lines) or (file.left_out and doubt.lines)):
            lines = doubt.lines[:_SOURCES_CITED] or (0,)
            yield Question(
                doubt.kind,
                as_message(doubt.kind, doubt.message),
                [cite(file.reading.file, line) for line in lines],
                () if doubt.sets_aside else subjects,
                subjects if doubt.sets_aside else (),
                partial(_repair, doubt, subjects),
            )


def _is_meant(subject: Subject, doubt: Doubt) -> bool:
    row = subject.record if isinstance(subject, PlannedRecord) else None
    return not (doubt.having and isinstance(row, Row)) or doubt.having.items() <= row.fields.items()


def _repair(doubt: Doubt, subjects: Sequence[Subject], _people: StoredKeys) -> list[str]:
    ids = [subject.shown_id for subject in subjects]
    if ids and doubt.correction:
        return [step("correct", *ids, **doubt.correction)]
    return [step("void", *ids)] if ids and doubt.void else []


def ids_of_others(
    file: FileOutcome, added: AddedByLine, directory: Directory
) -> Iterator[Question]:
    """Rows whose id is one player's, and whose name is another's."""
    lines: dict[Person, list[int]] = defaultdict(list)
    for line, people in _people_by_line(file):
        for person in people:
            if person in directory.contested:
                lines[person].append(line)
    for person, found in lines.items():
        holder, named = file.keys[person], directory.contested[person]
        subjects = [one for one in added.on(file, found) if holder in _players(one)]
        if subjects and directory.final(holder) != directory.final(named):
            text = directory.contest(person, holder).within("{message}.")
            sources = [cite(file.reading.file, line) for line in found[:_SOURCES_CITED]]
            repair = partial(_reseat, subjects, holder, named)
            yield Question("id-of-another", text, sources, (), subjects, repair)


def _people_by_line(file: FileOutcome) -> Iterator[tuple[int, Iterable[Person | None]]]:
    yield from ((record.line, [record.person]) for record in file.reading.players)
    for event in file.reading.events:
        yield from ((game.line, (game.player1, game.player2)) for game in event.games)
        yield from ((row.line, row.players) for row in event.rows)


def _players(subject: Subject) -> Sequence[int]:
    return (
        players_of(subject.record)
        if isinstance(subject, PlannedRecord)
        else [subject.directive.player]
    )


def _reseat(subjects: Sequence[Subject], holder: int, named: int, people: StoredKeys) -> list[str]:
    """An id is more easily mistyped than a name."""
    return [
        step(
            "correct",
            one.shown_id,
            **{f"player{_players(one).index(holder) + 1}": f"p{people.admit(named)}"},
        )
        if isinstance(one, PlannedRecord)
        else step("void", one.shown_id)
        for one in subjects
    ]


def disagreements(plan: PoolPlan, directory: Directory) -> Iterator[Question]:
    """Results on which this import's files differ. One counts, and the repair takes the other."""
    for planned, other in plan.contradicted:
        if planned.stored or planned in planned.tournament.records:
            field, value = _outcome(other)
            text = Message(
                "sources-differ",
                "{record} has the {field} {value} in {file}.",
                record=describe(planned.record, directory.name),
                field=field,
                value=value,
                file=other.file,
            )
            sources = [cite(row.file, row.line) for row in (other, planned.record)]
            repair = partial(_correct, planned, {field: value})
            yield Question("sources-differ", text, sources, [planned], repair=repair)


def _outcome(record: Game | Row) -> tuple[str, str]:
    if isinstance(record, Game):
        return "result", result_of(record.score1, record.score2, "")
    return "place", record.fields["place"]


def _correct(planned: PlannedRecord, fields: dict[str, str], _people: StoredKeys) -> list[str]:
    return [step("correct", planned.shown_id, **fields)]


def other_names(plan: PoolPlan, directory: Directory) -> Iterator[Question]:
    """People who play the same games under two unlike names. The games count for the first."""
    for one in plan.renamed:
        text = Message(
            "other-name",
            "{theirs} has the {games} that {ours} has in {event}, and may be the same person.",
            theirs=directory.name(one.theirs),
            games=counted(len(one.games), "game"),
            ours=directory.name(one.ours),
            event=one.tournament.called,
        )
        games = [
            planned for planned in one.games if planned.stored or planned in one.tournament.records
        ]
        repair = partial(_make_one, one, directory)
        yield Question("same-person", text, [one.source], games, repair=repair)


def _make_one(one: OtherName, directory: Directory, people: StoredKeys) -> list[str]:
    theirs, ours = people.stored_as(one.theirs), people.stored_as(one.ours)
    if not ours or directory.seen_apart(one.theirs, one.ours):
        return []
    if theirs:
        return [step("merge", f"p{theirs}", f"p{ours}")]
    return [step("alias", f"p{ours}", directory.name(one.theirs))]


def other_speeds(plan: PoolPlan) -> Iterator[Question]:
    """New events whose time control is not the pool's. A check of the ledger sees only titles."""
    own = plan.pool.system.speed
    found: dict[tuple[FileOutcome, str], dict[Tournament, IncomingEvent]] = defaultdict(dict)
    for tournament in plan.tournaments if own else ():
        timed = next((one for one in tournament.incoming if one.speed), None)
        other = timed and timed.speed != own and not tournament.stored
        if timed and other and speed_of(tournament.name) in ("", own) and tournament.records:
            found[timed.file, timed.speed][tournament] = timed
    for (file, speed), events in found.items():
        games = [planned for tournament in events for planned in tournament.records]
        text = Message(
            "other-time-control",
            "{file} has {games} of {speed} by the time control, and {pool} rates {own}.",
            file=file.reading.file,
            games=counted(len(games), "game"),
            speed=speed,
            pool=plan.pool.name,
            own=own,
        )
        sources = [one.cited for one in islice(events.values(), _SOURCES_CITED)]
        yield Question("other-speed", text, sources, games, repair=partial(_void_events, events))


def _void_events(tournaments: Iterable[Tournament], _people: StoredKeys) -> list[str]:
    return [step("void", *(f"e{one.id}" for one in tournaments))]
