"""What to say of a file that no reader takes."""

from ledger.readers.parsing.headers import Table, candidates, listed
from ledger.readers.records import Notice, Problem, Reading, Unreadable
from ledger.readers.source import Source
from ledger.readers.tables.game_columns import GAME_COLUMNS, lacking

_SEE_FORMATS = "`ratings formats` lists what can be read"


def unrecognised(source: Source, given: bool) -> Reading:
    """A problem if the officer named the file, or if it looks like results; else nothing."""
    problem, may_hold_results = _diagnosis(source)
    if given or may_hold_results:
        return Reading(problems=[problem])
    return Reading()


def passed_over(source: Source) -> Reading:
    problem, _ = _diagnosis(source)
    return Reading(notices=[Notice(problem.line, f"left out: {problem.message}")])


def _diagnosis(source: Source) -> tuple[Problem, bool]:
    try:
        source.open()
    except Unreadable as fault:
        return fault.problem, fault.problem.cause != "layout" and b"\0" not in source.data
    if not source.top and not source.head.strip():
        return Problem(0, "file", "the file is empty: check that it was saved whole"), False
    tables = [table for table in candidates(source, GAME_COLUMNS) if _is_header(table.header)]
    if tables := [table for table in tables if not table.is_prose()]:
        table = max(tables, key=lambda table: len(table.columns))
        return _near_miss(table), len(table.columns) > 1 and len(lacking(set(table.columns))) < 3
    widths = [len(cells) for _, cells in source.top]
    for line, cells in source.top:
        if _is_header(cells) and widths.count(len(cells)) * 2 > len(widths) > 1:
            return _near_miss(Table(source, line, cells, {})), False
    return Problem(0, "format", f"the format is not recognised: {_SEE_FORMATS}"), False


def _is_header(cells: list[str]) -> bool:
    return sum(map(bool, cells)) > 1 and all(len(cell) < 60 and "<" not in cell for cell in cells)


def _near_miss(table: Table) -> Problem:
    titles = [title for title in table.header if title]
    needs = lacking(set(table.columns))
    if not needs:
        return Problem(0, "format", f"the columns {listed(titles)} fit no format: {_SEE_FORMATS}")
    message = (
        f"the table has the columns {listed(titles)}, and a games file also needs "
        f"{' and '.join(needs)}: say which is which, as in --map "
        f'"Their header={needs[0].split()[0]}"'
        f"; {_SEE_FORMATS}"
    )
    return Problem(0, "format", message)
