"""Asking a question under a proposed rule."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from ledger.queries.rule_sets import checked_values, with_changes
from ledger.views.proposals import rated_as
from ledger.views.view import Pool, View
from projections.core.timeline import RuleChange

T = TypeVar("T")


def under(
    proposal: Mapping[str, object], view: View, pool: Pool, query: Callable[[View, Pool], T]
) -> T:
    """Return a query's answer as if these rule values had always held. Nothing is stored."""
    if not proposal:
        return query(view, pool)
    values = checked_values(pool, "", proposal)
    # At every date of change, so that no later setting overrides the proposal.
    changed = with_changes(pool, *(RuleChange(date, values) for date in pool.timeline.dates))
    with rated_as(view, changed) as trial:
        return query(trial, changed)
