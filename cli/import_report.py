"""What an import did, for people to read."""

from collections import Counter
from collections.abc import Iterator

from cli import layout
from cli.wording import worded
from ledger.formatting import counted
from ledger.results import Imported

_ALL = " (--all shows them)"


def import_report(done: Imported, most: int) -> Iterator[str]:
    header = ["File", "Format", "Encoding", "Pool", "Events", "New", "Known", "Skipped", "Pending"]
    rows = [
        [
            *(f.file, f.format or "-", f.encoding, f.pool, f.events or "", f.added, f.known),
            *(f.skipped or "", f.pending or ""),
        ]
        for f in done.files
    ]
    yield layout.table(header, rows, "  ")
    reasons: Counter[str] = Counter()
    for file in done.files:
        reasons.update(file.not_rated)
    sections = {
        "Kept, and not rated": [f"{count:,}  {reason}" for reason, count in reasons.most_common()],
        "Skipped": [worded(problem.cited()) for problem in done.problems],
        "Different from before": [
            f"{one.source}  {one.record} {one.text}"
            + f"; this conflicts with {one.conflict}, which stands" * bool(one.conflict)
            + "; it still counts" * (one.kind == "gone" and not one.applied)
            + ("; voided" if one.kind == "gone" else "; corrected") * one.applied
            for one in done.differences
        ],
        "Likely duplicates (`ratings player merge DUPLICATE KEEP` joins two)": [
            f"{one.name1} ({one.id1}) and {one.name2} ({one.id2}): {one.why}"
            for one in done.duplicates
        ],
    }
    for title, items in sections.items():
        if items:
            yield f"{title}:"
            yield from (f"  {line}" for line in layout.some(items, most, _ALL))
    if any(not one.applied and not one.conflict for one in done.differences):
        yield "Those differences are not recorded: --update records them as corrections."
    if done.new_players:
        names = "; ".join(layout.some(done.new_players, most))
        yield f"{counted(len(done.new_players), 'new player')}: {names}"
