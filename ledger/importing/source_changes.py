"""Noticing that a source is no longer as it was, and remembering how it is read."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from ledger.importing.plan import FileOutcome, PoolPlan, Question
from ledger.store.facts_sources import Pairs, SourceSettings
from projections.core.messages import Message, fragment, joined

_OF_ONE_EVENT = ("event", "round", "time")


@dataclass
class SourceReading:
    """How the sheets of one source were read this time."""

    files: Sequence[FileOutcome]
    question: Question | None = None
    asked_before: bool = False  # and that finding says it all, since no row is new

    @property
    def before(self) -> SourceSettings | None:
        return self.files[0].settings

    @property
    def columns(self) -> Pairs:
        return tuple(sorted({item for file in self.files for item in file.reading.columns.items()}))

    @property
    def date_order(self) -> str:
        used = next(filter(None, (file.reading.date_order for file in self.files)), "")
        return self.files[0].options.date_order or used

    def settings(self, still_open: Collection[str]) -> SourceSettings | None:
        """What is to be remembered. A file with no options and no columns needs nothing."""
        file = self.files[0]
        options, before = file.options, self.before
        assert file.pool
        if not (self.columns or options.fields or options.date_order or before):
            return None
        now = SourceSettings(
            name=file.reading.source,
            pool=file.pool.name,
            headers=tuple(options.headers.items()),
            fields=tuple(options.fields.items()),
            date_order=self.date_order,
            columns=self.columns,
        )
        if not (self.question and before):
            return now
        earlier = tuple(finding for finding in before.asked if finding in still_open)
        return now.model_copy(
            update={
                "columns": before.columns,
                "date_order": before.date_order,
                "asked": earlier if self.asked_before else (self.question.id,),
                "changed_columns": now.columns,
                "changed_date_order": now.date_order,
            }
        )


def read_sources(plan: PoolPlan, still_open: Collection[str]) -> list[SourceReading]:
    """Each source of a pool. One that has changed gets a question, which sets new rows aside."""
    by_source: dict[str, list[FileOutcome]] = defaultdict(list)
    for file in plan.files:
        by_source[file.reading.source].append(file)
    sources = [SourceReading(files) for files in by_source.values()]
    for source in sources:
        if (before := source.before) and (changes := list(_changes(source, before))):
            files = source.files
            new = [one for one in plan.records() if one.added and next(one.sightings())[0] in files]
            text = joined(*changes, separator="; ").within(
                "{source} is not as it was: {message}. Mend the date that does not fit, or give "
                "{option:date_order}, and import it with {option:update}."
                if [one.code for one in changes] == ["date-order-changed"]
                else "{source} is not as it was: {message}. If that is meant, leave it; else mend "
                "the file or give {option:headers}, and import it with {option:update}.",
                source=files[0].reading.source,
            )
            source.question = Question("source-changed", text, [files[0].reading.file], (), new)
            shape = source.columns, source.date_order
            source.asked_before = (
                not new
                and shape == (before.changed_columns, before.changed_date_order)
                and any(finding in still_open for finding in before.asked)
            )
            if not source.asked_before:
                plan.questions.append(source.question)
    return sources


def _changes(source: SourceReading, before: SourceSettings) -> Iterator[Message]:
    file = source.files[0]
    given = file.request.options
    if not (file.request.followed or any(one.matched for one in source.files)):
        # It shares no row with what went by its name, and may be another file.
        kept = [
            f"{k}={v}" for k, v in before.fields if k in _OF_ONE_EVENT and k not in given.fields
        ]
        if kept and file.reading.events and not file.unchanged:
            yield Message(
                "other-rows",
                "all its rows are new, and were given {fields} as before",
                fields=", ".join(kept),
            )
        if not (before.headers and not given.headers):
            return
    was, now = dict(before.columns), dict(source.columns)
    if was and now:
        if lost := [h for h, ours in was.items() if ours and ours not in now.values()]:
            yield Message("columns-lost", "it no longer has {headers}", headers=_quoted(lost))
        gained = [
            h for h, ours in now.items() if h not in was and (not ours or ours not in was.values())
        ]
        if gained and not given.headers:
            yield Message("columns-gained", "it now has {headers}", headers=_quoted(gained))
    if (
        before.date_order
        and source.date_order not in ("", before.date_order)
        and not given.date_order
    ):
        yield Message(
            "date-order-changed",
            "its dates can only be read as {now}, and were read as {before}",
            now=source.date_order,
            before=before.date_order,
        )


def _quoted(headers: Sequence[str]) -> str:
    template = "the column {titles}" if len(headers) == 1 else "the columns {titles}"
    return fragment(template, titles=", ".join(f'"{header}"' for header in headers))
