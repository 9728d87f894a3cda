"""From the tables of an event file to events, entries, matches and line-ups."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from ledger.readers.bridge.events import SYSTEM, event_name, mark_guests
from ledger.readers.bridge.people import is_placeholder, person
from ledger.readers.parsing import limits, toml_lines
from ledger.readers.parsing.cells import BadCell, clean, quoted
from ledger.readers.parsing.dates import Dates
from ledger.readers.records import EventRecord, Notice, Person, Problem, Reading, RowRecord
from ledger.readers.source import Source
from ledger.text.composed import NAME_IN_A_LABEL
from projections.core.messages import Message, fragment, reason_of
from projections.core.parameters import Check, suggest, yes_no
from projections.masterpoints.carry import name_key
from projections.masterpoints.fields import EVENT_FIELDS, ROW_FIELDS

_EVENT = {**EVENT_FIELDS, "name": str, "date": str}
_MATCH = {**ROW_FIELDS["match"], "date": str}
_PLAYER: Mapping[str, Check] = {"name": str, "id": str, "club": str}
_SEAT = {**_PLAYER, "halves": ROW_FIELDS["lineup"]["halves"], "stand_in": yes_no}
_RESULT = ("imps_home", "imps_away", "vp_home", "vp_away", "winner")


class TomlValue(NamedTuple):
    value: Any
    path: toml_lines.Path


class TomlTable(NamedTuple):
    """One table of the file: its checked fields, its lists, and the line of each."""

    line: int
    fields: dict[str, str]
    lists: dict[str, list[TomlValue]]
    lines: dict[str, int]


def read_events(source: Source) -> Reading:
    """Read each event. One with a fault is left out whole: it would pay wrongly."""
    # Each of these signs brings at most one value, with its line and something wrong with it.
    values = sum(map(source.text.count, ",=[{."))
    source.memory.spend(
        values * (limits.MESSAGE_SIZE + limits.ELEMENT_SIZE) + 40 * len(source.data)
    )
    document, lines = toml_lines.load(source.text)
    file = _EventFile(source, lines)
    reading = Reading(SYSTEM, problems=file.problems)
    top = file.section(
        TomlValue(document, ()), fragment("the file outside [[event]]"), {}, ("event",)
    )
    if top is None or file.problems:
        return reading
    seen = set()
    for node in top.lists.get("event", ()):
        faults = len(file.problems)
        event, pending = file.event(node)
        if event.date and (name_key(event.name), event.date) in seen:
            message = Message(
                "event-twice",
                "an earlier event has this name and date: give each a name of its own",
            )
            file.refuse(event.line, "event", message)
        seen.add((name_key(event.name), event.date))
        if len(file.problems) == faults:
            reading.events.append(event)
            reading.pending += pending
    if not seen:
        file.refuse(
            0, "layout", Message("no-event", "there is no event: start each with [[event]]")
        )
    reading.problems.sort()
    reading.notices += file.dates.notices
    return reading


def _text(value: Any) -> str:
    """A value as a cell would hold it. Raises ValueError for a list or a table."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dt.date):
        return value.isoformat()[:10]
    if isinstance(value, list | dict):
        raise ValueError(fragment("must be a single value"))
    if isinstance(value, int | Decimal) and Decimal(value).adjusted() > 30:
        raise ValueError(fragment("is too large a number"))
    return clean(str(value))


class _EventFile:
    def __init__(self, source: Source, lines: Mapping[toml_lines.Path, int]) -> None:
        self.source, self.lines = source, lines
        self.problems: list[Problem] = []
        column = re.findall(r"""(?i)\bdate *= *["']([^"'\n]+)""", source.text)
        self.dates = Dates(column, source.options)

    def refuse(self, line: int, cause: str, message: str) -> None:
        self.problems.append(Problem(line, cause, message))

    def section(
        self, node: TomlValue, what: str, checks: Mapping[str, Check], lists: Collection[str] = ()
    ) -> TomlTable | None:
        section = TomlTable(self.lines.get(node.path, 0), {}, {}, {})
        if not isinstance(node.value, dict):
            self.refuse(
                section.line,
                "layout",
                Message("not-a-table", "{what} must be a table: {{ key = value, … }}", what=what),
            )
            return None
        for written, value in node.value.items():
            path, key = (*node.path, written), re.sub(r"[\s-]+", "_", written.strip().casefold())
            line = self.lines[path]
            if key in section.lines:
                self.refuse(
                    line, "layout", Message("key-twice", "{key} is given twice: keep one", key=key)
                )
            elif key in lists and isinstance(value, list):
                section.lists[key] = [TomlValue(item, (*path, n)) for n, item in enumerate(value)]
            elif key in lists and isinstance(value, dict):
                section.lists[key] = [TomlValue(value, path)]
            elif key in lists:
                self.refuse(
                    line,
                    "layout",
                    Message("not-a-list", "{key} must be a list in [brackets]", key=key),
                )
            elif key in checks:
                self._field(section, line, key, value, checks[key])
            else:
                near = _misplaced(key, checks) or suggest(key, [*checks, *lists])
                advice = near or fragment(" Remove it, or put # before it.")
                self.refuse(
                    line,
                    "layout",
                    Message(
                        "unknown-key",
                        "{what} has no key {key}.{advice}",
                        what=what,
                        key=quoted(written),
                        advice=advice,
                    ),
                )
            section.lines[key] = line
        return section

    def _field(self, section: TomlTable, line: int, key: str, value: Any, check: Check) -> None:
        text = ""
        try:
            listed = key == "stage_teams" and isinstance(value, list)
            if text := " ".join(map(_text, value)) if listed else _text(value):
                section.fields[key] = check(text)
        except ValueError as error:
            subject = " ".join([key, quoted(text)]) if text else key
            self.refuse(
                line,
                key,
                Message(
                    "bad-value", "{subject} {reason}", subject=subject, reason=reason_of(error)
                ),
            )

    def _date(self, section: TomlTable) -> str:
        line = section.lines.get("date", section.line)
        try:
            return self.dates.read(section.fields.pop("date", ""), line).date
        except BadCell as fault:
            self.problems.append(fault.at(line))
            return ""

    def event(self, node: TomlValue) -> tuple[EventRecord, int]:
        """The event, and how many of its matches are still to be played."""
        section = self.section(node, fragment("an event"), _EVENT, ("entry", "match"))
        if section is None:
            return EventRecord(""), 0
        stated = section.fields.pop("name", "")
        name, date = event_name(self.source, stated), self._date(section)
        if not stated and "event" not in self.source.options.fields:
            message = Message(
                "event-unnamed",
                "the event has no name, so it is called {name} after its file",
                name=quoted(name),
            )
            self.source.notices.append(Notice(section.line, message))
        entries = list(self._entries(section.lists.get("entry", [])))
        event = EventRecord(name, [], list(entries), date, section.fields, section.line)
        if not section.lists.get("entry"):
            self.refuse(
                event.line,
                "entry",
                Message("no-entries", "the event has no entries: add an [[event.entry]]"),
            )
        self._settle_form(event, "match" in section.lists)
        labels: Counter[str] = Counter()
        matches = [self._match(each, entries, labels) for each in section.lists.get("match", ())]
        event.rows += (row for rows in matches for row in rows)
        mark_guests(event)
        if {**self.source.options.fields, **event.details}.get("finished") == "yes":
            event.details.setdefault("ended", "yes")
        if matches:
            # Bonuses wait for the last match. "yes" is stated too, to replace an earlier "no".
            event.details.setdefault("finished", "no" if [] in matches else "yes")
        return event, matches.count([])

    def _settle_form(self, event: EventRecord, has_matches: bool) -> None:
        stated = {*event.details, *self.source.options.fields}
        if "form" in stated:
            return
        if has_matches or any("team" in row.fields for row in event.rows):
            event.details["form"] = "teams"
        elif "table" not in stated and {len(row.players) for row in event.rows} - {0} == {1}:
            message = Message(
                "form-unknown",
                'each entry names one player: state form = "individual" or form = "pairs"',
            )
            self.refuse(event.line, "form", message)

    def _entries(self, nodes: list[TomlValue]) -> Iterator[RowRecord]:
        seen = set()
        for number, node in enumerate(nodes, 1):
            section = self.section(node, fragment("an entry"), ROW_FIELDS["entry"], ("players",))
            if section is None:
                continue
            fields = section.fields
            label = ROW_FIELDS["entry"]["entry"](fields.get("team", str(number))[:80])
            if name_key(fields.setdefault("entry", label)) in seen:
                message = Message(
                    "entry-twice",
                    "two entries are called {entry}: give each its own entry",
                    entry=quoted(fields["entry"]),
                )
                self.refuse(section.line, "entry", message)
            seen.add(name_key(fields["entry"]))
            seats = (self._seat(each, _PLAYER) for each in section.lists.get("players", ()))
            yield RowRecord(section.line, "entry", tuple(who for who, _ in seats if who), fields)

    def _seat(
        self, node: TomlValue, checks: Mapping[str, Check]
    ) -> tuple[Person | None, dict[str, str]]:
        """A player, written as a name or as a table. A nameless guest is nobody."""
        line, faults = self.lines[node.path], len(self.problems)
        if isinstance(node.value, dict):
            section = self.section(node, "a player", checks)
            fields = section.fields if section else {}
        else:
            fields = {"name": clean(node.value) if isinstance(node.value, str) else ""}
        name = fields.get("name", "")
        who = person(name, fields.get("id", ""), club=fields.get("club", ""))
        if who is None and not is_placeholder(name) and len(self.problems) == faults:
            message = Message(
                "bad-player",
                'a player must be a "name", or a table such as {{ name = "…", id = 1234 }}',
            )
            self.refuse(line, "player", message)
        return who, fields

    def _team(self, section: TomlTable, key: str, entries: list[RowRecord]) -> RowRecord | None:
        """The entry that a match names by its label or its team name."""
        if key not in section.lines:
            self.refuse(
                section.line,
                "match",
                Message("match-without-team", "the match has no {key} team: add it", key=key),
            )
            return None
        wanted = section.fields.get(key, "")
        for field in ("entry", "team"):
            found = [
                row for row in entries if name_key(row.fields.get(field, "")) == name_key(wanted)
            ]
            if wanted and len(found) == 1:
                section.fields[key] = found[0].fields["entry"]
                return found[0]
        names = (row.fields.get(field, "") for row in entries for field in ("entry", "team"))
        advice = suggest(wanted, filter(None, names)) or fragment(" Add its entry.")
        message = Message(
            "unknown-team",
            "{key} {team} is not one of the event's entries.{advice}",
            key=key,
            team=quoted(wanted),
            advice=advice,
        )
        self.refuse(section.lines[key], "match", message)
        return None

    def _match(
        self, node: TomlValue, entries: list[RowRecord], labels: Counter[str]
    ) -> list[RowRecord]:
        """The match with its line-ups; nothing while it has no result."""
        section = self.section(node, "a match", _MATCH, ("lineup_home", "lineup_away"))
        if section is None:
            return []
        fields = section.fields
        teams = {side: self._team(section, side, entries) for side in ("home", "away")}
        if "winner" in fields:
            self._team(section, "winner", entries)
        if "date" in fields:
            fields["date"] = self._date(section)
        if "match" not in fields:
            sides = "-".join(fields.get(side, "")[:NAME_IN_A_LABEL].strip() for side in teams)
            label = f"{fields['round']}:{sides}" if "round" in fields else sides
            labels[label] += 1
            fields["match"] = label if labels[label] == 1 else f"{label}/{labels[label]}"
        rows = [RowRecord(section.line, "match", (), fields)]
        for side, team in teams.items():
            if team and (seats := section.lists.get(f"lineup_{side}")):
                rows += self._lineup(seats, team, fields["match"], section.lines[f"lineup_{side}"])
        return rows if any(key in fields for key in _RESULT) else []

    def _lineup(
        self, seats: list[TomlValue], team: RowRecord, match: str, line: int
    ) -> Iterator[RowRecord]:
        by_halves: dict[str, list[Person]] = defaultdict(list)
        for node in seats:
            who, fields = self._seat(node, _SEAT)
            if who is None:
                continue
            members = [each for each in team.players if _is(who, each)]
            if len(members) > 1:
                message = Message(
                    "namesakes-in-team",
                    "the team has two players called {player}: add the id",
                    player=quoted(who.name),
                )
                self.refuse(self.lines[node.path], "player", message)
            elif team.players and not members and fields.get("stand_in") != "yes":
                message = Message(
                    "not-in-team",
                    "{player} is not one of this team's players.{near} A stand-in is written {{ "
                    'name = "…", stand_in = true }}.',
                    player=quoted(who.name or who.id),
                    near=suggest(who.name, (each.name for each in team.players)),
                )
                self.refuse(self.lines[node.path], "player", message)
            by_halves[fields.get("halves", "2")].append(members[0] if members else who)
        for halves, players in by_halves.items():
            fields = {"match": match, "entry": team.fields["entry"], "halves": halves}
            yield RowRecord(line, "lineup", tuple(players), fields)


def _is(who: Person, member: Person) -> bool:
    if who.id and member.id:
        return who.id.removeprefix("nbf:") == member.id.removeprefix("nbf:")
    return bool(who.name) and name_key(who.name) == name_key(member.name)


def _misplaced(key: str, checks: Mapping[str, Check]) -> str:
    """Say where a key belongs: TOML gives it to the last [[header]] above it."""
    if key in ("entry", "match") and not checks:
        return fragment(" Write [[event.{key}]].", key=key)
    if key in _EVENT and key != "name" and checks not in (_PLAYER, _SEAT):
        return fragment(" It belongs to the event: put it directly under [[event]].")
    return ""
