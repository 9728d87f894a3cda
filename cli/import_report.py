"""What an import did, on one screen: the totals, what needs the officer, then what came in."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cli import findings, layout
from cli.wording import FLAGS, worded
from ledger.formatting import counted, figure, signed
from ledger.results import Difference, FileReport, Imported

_ALL = " (--all shows them)"
_FEW = 5
_FILES = 8
_WHOLE = 1000
"""Asked for more lines than this, the report leaves nothing out."""


def import_report(done: Imported, most: int) -> Iterator[str]:
    every = most > _WHOLE
    few = most if every else _FEW
    if totals := _totals(done):
        yield totals
    if done.findings:
        yield from findings.summary(done.findings, every)
    yield from _section("Skipped", [worded(problem.cited()) for problem in done.problems], few)
    yield from _section("Different from before", list(map(_difference, done.differences)), 2 * few)
    held_back = any(one.kind in ("rows-gone", "source-changed") for one in done.findings)
    if not held_back and any(not one.applied and not one.conflict for one in done.differences):
        yield "Those differences are not recorded: --update records them as corrections."
    yield from _section("Left out, by their speed", done.left_out, few)
    read = [file for file in done.files if every or file.format]
    if every or len(read) <= _FILES:
        yield _files(read)
    if every or len(read) > _FILES:
        yield from _tournaments(done, most if every else _FILES)
    yield from _section("How they were read", list(_how_read(read, every)), few)
    reasons: Counter[str] = Counter()
    for file in done.files:
        reasons.update(file.not_rated)
    kept = [f"{count:,}  {reason}" for reason, count in reasons.most_common()]
    yield from _section("Kept, and not rated", kept, few)
    yield from _section("Notices", _notices(done.files, every), few)
    if done.new_players:
        names = "; ".join(layout.some(done.new_players, few))
        yield f"{counted(len(done.new_players), 'new player')}: {names}"
    yield from _moves(done, few)


def _totals(done: Imported) -> str:
    named = sum(bool(event.name) for event in done.tournaments)
    parts = [
        (named, counted(named, "event")),
        (done.set_aside, f"{done.set_aside:,} set aside"),
        (done.completed, f"{counted(done.completed, 'known game')} completed"),
        (done.skipped, f"{done.skipped:,} skipped"),
        (done.pending, f"{done.pending:,} not played yet"),
        (done.passed_over, f"{counted(done.passed_over, 'file')} with no results passed over"),
    ]
    said = "; ".join(text for count, text in parts if count)
    return said and f"{said}."


def _section(title: str, lines: Sequence[str], most: int) -> Iterator[str]:
    if lines:
        yield f"{title}:"
        yield from (f"  {line}" for line in layout.some(lines, most, _ALL))


def _difference(one: Difference) -> str:
    outcome = ""
    if one.conflict:
        outcome = f"; this conflicts with {one.conflict}, which stands"
    elif one.applied:
        outcome = "; voided" if one.kind == "gone" else "; corrected"
    elif one.kind == "gone":
        outcome = "; it still counts"
    return f"{one.source}  {one.record} {one.text}{outcome}"


def _files(files: Sequence[FileReport]) -> str:
    header = ["File", "Format", "Encoding", "Pool", "Events", "New", "Known", "Skipped", "Pending"]
    rows = [
        [
            *(f.file, f.format or "-", f.encoding, f.pool, f.events or "", f.added, f.known),
            *(f.skipped or "", f.pending or ""),
        ]
        for f in files
    ]
    return layout.table(header, rows, "  ")


def _tournaments(done: Imported, most: int) -> Iterator[str]:
    events = sorted(done.tournaments, key=lambda event: not event.added)
    rows = [[e.id, e.first, e.name, e.size, e.added, len(e.files)] for e in events[:most]]
    if rows:
        yield layout.table(["Id", "Date", "Event", "Size", "New", "Files"], rows, "  ")
    if len(events) > most:
        yield f"  … and {len(events) - most:,} more{_ALL}"


def _how_read(files: Sequence[FileReport], every: bool) -> Iterator[str]:
    for file in files:
        if file.remembered:
            flags = ", ".join(
                f"--{FLAGS.get(name, name.replace('_', '-'))}" for name in file.remembered
            )
            yield f"{file.file}  with {flags} as last time"
        if every and file.headers:
            taken = (f"{theirs} = {ours or '(not used)'}" for theirs, ours in file.headers.items())
            yield f"{file.file}  {'; '.join(taken)}"


def _notices(files: Sequence[FileReport], every: bool) -> list[str]:
    """The first of each kind, with how many more there are like it."""
    kinds: dict[object, list[str]] = {}
    for warning in (warning for file in files for warning in file.warnings):
        code = getattr(warning, "code", "notice")
        kinds.setdefault(warning if every or code == "notice" else code, []).append(warning)
    return [
        worded(first) + (f" (and {len(more):,} more like it)" if more else "")
        for first, *more in kinds.values()
    ]


def _moves(done: Imported, most: int) -> Iterator[str]:
    verb = "would move" if done.dry_run else "moved"
    if done.changes:
        yield f"{counted(len(done.changes), 'player')} {verb}."
        rows = [
            [
                one.name,
                figure(one.before),
                "→",
                figure(one.after) or "-",
                signed(one.change) or ("new" if one.before is None else "off the list"),
            ]
            for one in done.changes[:most]
        ]
        yield layout.table((), rows, "  ")
        if len(done.changes) > most:
            yield f"  … and {len(done.changes) - most:,} more"
    told = [
        f"{one.name}: {one.before or '(none)'} → {one.after or '(none)'}" for one in done.honours
    ]
    yield from _section("Classes and titles", told, most)
