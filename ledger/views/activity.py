"""A pool's settings in force, and since when one must have played to be on its list."""

import calendar
import datetime

from sqlalchemy import func, select

from ledger.store.facts_seasons import PoolSettingsSet
from ledger.views import tables
from ledger.views.lookup import today
from ledger.views.view import Pool, View
from projections.core.periods import days_after

DEFAULTS = {"active_months": "none", "season_start": "01-01"}


def settings_of(view: View, pool: Pool) -> dict[str, str]:
    """Return the settings in force."""
    found = dict(DEFAULTS)
    for _, fact in view.facts_in_force(PoolSettingsSet.NAME, PoolSettingsSet):
        found |= fact.values if fact.pool == pool.name else {}
    return found


def latest_result_day(view: View, pool: Pool) -> str:
    """Return the day of the pool's latest result, or "" if it has none."""
    events = tables.events.c
    latest = select(func.max(events.last)).where(events.pool == pool.home.name, events.size > 0)
    return view.sql.scalar(latest) or ""


def last_day_of_play(view: View, pool: Pool) -> str:
    """Return that day, or else today."""
    return latest_result_day(view, pool) or today()


def active_from(view: View, pool: Pool, as_of: str = "") -> str:
    """Return the day since which one must have played to be on a day's list, or "" for any.

    The latest list counts back from the last day of play, so that it changes only with the ledger.
    """
    months = settings_of(view, pool)["active_months"]
    if months == "none":
        return ""
    day = datetime.date.fromisoformat(as_of or last_day_of_play(view, pool))
    year, month = divmod(max(12, day.year * 12 + day.month - 1 - int(months)), 12)
    _, days = calendar.monthrange(year, month + 1)
    return days_after(str(datetime.date(year, month + 1, min(day.day, days))), 1)
