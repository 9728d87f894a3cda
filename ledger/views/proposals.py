"""A ledger as it would be under other rules."""

from collections.abc import Iterator
from contextlib import contextmanager

from ledger.views.rating import rerate
from ledger.views.upkeep import catch_up, in_memory
from ledger.views.view import Pool, View
from projections.core.history import END_OF_TIME


@contextmanager
def rated_as(view: View, pool: Pool) -> Iterator[View]:
    """Yield the ledger in memory, with this pool in place of its namesake. No other is rated."""
    with in_memory(view.stream, 0, view.progress) as trial:
        trial.last_rated_day = ""
        catch_up(trial, view.position)
        trial.last_rated_day = END_OF_TIME
        trial.pools[pool.name] = pool
        rerate(trial, pool, "")
        yield trial
