"""What comes only once a season, or half of one: the championship factor, G and Poenghøsten."""

from __future__ import annotations

from typing import Any

from projections.core.history import Event
from projections.core.words import Text, say
from projections.masterpoints.carry import name_key
from projections.masterpoints.fields import INDIVIDUAL
from projections.masterpoints.rules import Rules

FACTOR, BONUS = "factor", "bonus"


def _season_start(date: str, rules: Rules) -> str:
    start = f"{date[:4]}-{rules.values['season_start']}"
    return start if date >= start else f"{int(date[:4]) - 1:04}{start[4:]}"


def second_harvest(shared: dict[str, Any], event: Event, rules: Rules) -> Text | None:
    """Note a Poenghøsten, and return the warning if its half-season has had one."""
    start = _season_start(event.date, rules)
    months = (int(event.date[5:7]) - int(start[5:7]) - (event.date[8:] < start[8:])) % 12
    half, held = f"{start}/{months // 6}", shared.get("harvest")
    if held and held[0] == half:
        return say(
            "a club has one Poenghøsten in each half-season, and {event} ({date}) was one",
            event=held[1],
            date=held[2],
        )
    shared["harvest"] = [half, event.name, event.date]
    return None


class SeasonChampionships:
    """The championships of the season that an event belongs to, kept in the book's shared state."""

    def __init__(self, shared: dict[str, Any], event: Event, form: str, rules: Rules) -> None:
        start = _season_start(event.date, rules)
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
