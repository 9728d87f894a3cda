"""What a district may give only once a season: the championship factor, and table G."""

from typing import Any

from projections.core.history import Event
from projections.masterpoints.carry import name_key
from projections.masterpoints.fields import INDIVIDUAL
from projections.masterpoints.rules import Rules

FACTOR, BONUS = "factor", "bonus"


class Season:
    """The championships of the season that an event belongs to, kept in the book's shared state."""

    def __init__(self, shared: dict[str, Any], event: Event, form: str, rules: Rules) -> None:
        start = f"{event.date[:4]}-{rules.values['season_start']}"
        if event.date < start:
            start = f"{int(event.date[:4]) - 1:04}{start[4:]}"
        self._shared, self._event, self._form = shared, event, form
        groups = {row.fields.get("group", "") for row in event.rows if row.kind == "entry"}
        self._group = event.details.get("group", groups.pop() if len(groups) == 1 else "")
        self._held = [each for each in shared.get("season", ()) if each["date"] >= start]

    def _title(self, what: str) -> str:
        details = self._event.details
        by_class = what == FACTOR and self._form != INDIVIDUAL
        within = details.get("class", "open") if by_class else ""
        return f"{what}/{self._form}/{within}/{name_key(details.get('district', ''))}"

    def taken(self) -> dict[str, list[str]]:
        """For each of the two, the name and date of the event that has had it already."""
        group = self._group
        return {
            what: [each["event"], each["date"]]
            for what in (FACTOR, BONUS)
            for each in self._held
            # The groups of one championship may come as an event each.
            if each["title"] == self._title(what)
            and (each["group"] == group or not (each["group"] and group))
        }

    def take(self, what: str) -> None:
        event = self._event
        use = {"event": event.name, "date": event.date, "group": self._group}
        self._held.append({"title": self._title(what), **use})
        self._shared["season"] = self._held
