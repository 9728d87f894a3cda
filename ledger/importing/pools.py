"""Which pool each file goes to."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from ledger.errors import Refused
from ledger.importing.directory import first_lines
from ledger.importing.plan import FileOutcome
from ledger.importing.player_lists import directives_in
from ledger.readers.records import Problem, Reading
from ledger.text.names import name_key
from ledger.views.lookup import choose_pool
from ledger.views.pools import system_for_file
from ledger.views.view import Pool
from projections.core.system import RuleViolation
from projections.systems import takes_files_of


def assign_pools(files: Sequence[FileOutcome], stored: Mapping[str, Pool]) -> None:
    """A file that does not say which game it is of goes with the others, if no stored pool fits."""
    pools = dict(stored)
    with_rows = filter(_has_rows, files)
    for file in sorted(with_rows, key=lambda f: (not f.reading.system, not f.reading.events)):
        try:
            pool = _pool_of(file, stored, pools, files)
            if _needs(file.reading) == "games":
                pool.check_takes_games()
        except RuleViolation as error:
            file.reading.problems.append(Problem(0, error.cause, error.message))
        except Refused as error:
            cited = error.message.within("{file}: {message}", file=file.reading.file)
            raise Refused(cited) from None
        else:
            pools[pool.name] = file.pool = pool


def _has_rows(file: FileOutcome) -> bool:
    """A source that is followed counts also when it has lost all its rows and kept its header."""
    reading = file.reading
    emptied = file.request.followed and file.settings and reading.columns
    return bool(reading.events or reading.players or emptied)


def _pool_of(
    file: FileOutcome,
    stored: Mapping[str, Pool],
    pools: Mapping[str, Pool],
    files: Sequence[FileOutcome],
) -> Pool:
    name, asked, reading = file.request.pool, file.request.system, file.reading
    before = stored.get(file.settings.pool) if file.settings and not name else None
    fits = before and takes_files_of(before.system, reading.system)
    if before and fits and (asked or before.system_name).casefold() == before.system_name:
        return before
    system, needs = system_for_file(pools.values(), name, asked, reading.system), _needs(reading)
    if not (system or name or reading.events) and (pool := _pool_of_its_players(file, files)):
        return pool
    if not system:
        with suppress(Refused):
            return choose_pool(stored, name, needs=needs)
    system = system or _system_of_others(file, files)
    return choose_pool(pools, name, system, needs=needs, create=True)


def _pool_of_its_players(listed: FileOutcome, files: Sequence[FileOutcome]) -> Pool | None:
    """The pool of this import's results, if those that name a list's people all go to one."""
    names = _names(listed.reading)
    results = (file for file in files if file.reading.events)
    found = {f.pool.name: f.pool for f in results if f.pool and names & _names(f.reading)}
    return next(iter(found.values())) if len(found) == 1 else None


def _system_of_others(file: FileOutcome, files: Sequence[FileOutcome]) -> str | None:
    """The system of the file that names most of this one's people, or else of the next file."""
    place, names = files.index(file), _names(file.reading)
    others = [other.reading for other in (*files[place:], *files[:place]) if other.reading.system]
    if len({other.system for other in others}) > 1:
        others.sort(key=lambda other: -len(names & _names(other)))
    return others[0].system if others else None


def _names(reading: Reading) -> set[str]:
    return {name_key(person.name) for person in first_lines(reading)}


def _needs(reading: Reading) -> str:
    """What a pool must take, for a file that does not say which game it is of."""
    if any(event.games for event in reading.events):
        return "games"
    return next((kind for record in reading.players for kind, _ in directives_in(record)), "")
