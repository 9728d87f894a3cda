"""Keeping each record's row as its file had it, and where it stands in each later version."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from ledger.command import Command
from ledger.importing.plan import FileOutcome, Mention, PlannedRecord
from ledger.importing.planning import ImportPlan
from ledger.store.facts import Games, Rows
from ledger.store.originals import StoredRows
from ledger.text.names import title_key
from ledger.views.amendments import players_of
from ledger.views.originals import FileRows, keep_originals, originals_of, with_originals
from ledger.views.view import View

_Row = tuple[str, int, str]
"""A record's id, its line, and its text. The text is "" where it has only moved to that line."""


def keep_rows(command: Command, plan: ImportPlan) -> None:
    """Keep the rows of the records that were just stored, and those that are new of known ones."""
    view = command.view
    rows: dict[FileOutcome, list[_Row]] = defaultdict(list)
    for listed in plan.lists:
        original = listed.file.reading.original
        lines = ((one.shown_id, one.directive.line) for one in listed.directives)
        rows[listed.file] += ((id_, line, text) for id_, line in lines if (text := original(line)))
    for of_pool in plan.pools:
        letter = "g" if of_pool.pool.system.rates_games else "r"
        stored = [one for t in of_pool.tournaments if t.stored for one in t.records if one.stored]
        known = _without_erased(view, [one for one in dict.fromkeys(stored) if one.mentions])
        for file, row in _of_known(view, letter, known) if known else ():
            rows[file].append(row)
    versions = (
        FileRows(file.reading.file, file.reading.source, file.reading.sha256, block)
        for file in plan.files
        for block in _by_letter(view, file, rows[file])
    )
    if (kept := keep_originals(view, versions)).blocks:
        command.add(kept)


def _by_letter(view: View, file: FileOutcome, others: Iterable[_Row]) -> Iterable[StoredRows]:
    """A file's rows: those of the records that it has just given, and the others.

    A row that holds a cleared text is not kept.
    """
    new = _of_new(view, file)
    blocks = {new.letter: new}
    for record, line, text in others:
        block = blocks.setdefault(record[0], StoredRows(new.header, record[0], [], [], []))
        block.records.append(int(record[1:]))
        block.lines.append(line)
        block.rows.append(text)
    if not (cleared := set(map(title_key, file.reading.erased))):
        return blocks.values()
    return [
        block.only([not any(text in row for text in cleared) for row in map(title_key, block.rows)])
        for block in blocks.values()
    ]


def _without_erased(view: View, records: list[PlannedRecord]) -> list[PlannedRecord]:
    if not view.erased:
        return records

    def people(planned: PlannedRecord) -> Iterator[int]:
        """A row still names someone whom a correction has since taken out of its game."""
        keys = (key for form in (planned.record, *planned.versions()) for key in players_of(form))
        return (one for key in keys for one in (key, view.root(key)))

    return [one for one in records if view.erased.isdisjoint(people(one))]


def _of_new(view: View, file: FileOutcome) -> StoredRows:
    parts: list[Games | Rows] = []
    for fact in file.recordings:
        parts += [fact.games] if fact.games else fact.rows
    letter = "g" if any(fact.games for fact in file.recordings) else "r"
    numbers = list(chain(*(range(part.first, part.first + len(part.line)) for part in parts)))
    lines = list(chain(*(part.line for part in parts)))
    block = StoredRows(
        file.reading.header, letter, numbers, lines, file.reading.originals_at(lines)
    )
    file.reading.row_texts = tuple  # this was their last use, and they take as much as the file
    if view.erased:
        block = block.only(list(map(view.erased.isdisjoint, chain(*map(_seated, parts)))))
    return block if all(block.rows) else block.only(block.rows)


def _seated(part: Games | Rows) -> Iterable[Sequence[int]]:
    if isinstance(part, Games):
        return zip(part.player1, part.player2, strict=True)
    return part.players or [()] * len(part.line)


def _of_known(
    view: View, letter: str, records: Sequence[PlannedRecord]
) -> Iterator[tuple[FileOutcome, _Row]]:
    """The rows of records that have none yet, or whose own source has moved or changed them."""
    have = with_originals(view, letter)
    in_new_version: dict[str, Mention] = {}
    for planned in records:
        assert planned.stored
        source = planned.stored.recording.source
        own = (m for m in planned.mentions if m.revises or source in m.file.names)
        if not (mention := next(own, None)) or (file := mention.file).superseded:
            continue
        if planned.id not in have:
            if text := file.reading.original(mention.record.line):
                yield file, (planned.shown_id, mention.record.line, text)
        elif not file.unchanged or file.request.followed or file.request.confirmed:
            in_new_version[planned.shown_id] = mention
    for record, versions in originals_of(view, in_new_version).items() if in_new_version else ():
        file, line = in_new_version[record].file, in_new_version[record].record.line
        text = file.reading.original(line)
        before = next((one for one in reversed(versions) if one.text), versions[-1])
        if (text, file.reading.header) != (before.text, before.header):
            yield file, (record, line, text)
        elif (line, file.reading.file) != (versions[-1].line, versions[-1].file):
            yield file, (record, line, "")
