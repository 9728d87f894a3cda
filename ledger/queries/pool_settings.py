"""What a pool's settings may be, and the season that they make."""

import datetime
import re

from ledger.views.activity import last_day_of_play, settings_of
from ledger.views.view import Pool, View
from projections.core.messages import fragment
from projections.core.parameters import Check, or_none, whole
from projections.core.periods import days_after


def _month_and_day(text: str) -> str:
    try:
        if re.fullmatch("[0-9]{2}-[0-9]{2}", text) and datetime.date.fromisoformat(f"2001-{text}"):
            return text
    except ValueError:
        pass
    raise ValueError(
        fragment("must be a month and a day, such as 09-01 for the first of September")
    )


CHECKS: dict[str, Check] = {"active_months": or_none(whole(1, 600)), "season_start": _month_and_day}


def current_season(view: View, pool: Pool, day: str = "") -> tuple[str, str]:
    """Return the first and last day of the season that holds a day, or else the latest result."""
    day, start = day or last_day_of_play(view, pool), settings_of(view, pool)["season_start"]
    year = min(max(1, int(day[:4]) - (day[5:] < start)), 9998)
    return f"{year:04}-{start}", days_after(f"{year + 1:04}-{start}", -1)
