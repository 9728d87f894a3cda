"""An event as the tables see it: its level, its field, its length and what came before it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from projections.core.history import Event, Row
from projections.core.messages import Message, fragment
from projections.core.words import ClauseLine, Text, say
from projections.masterpoints import standings
from projections.masterpoints.carry import Attendance, CarryOver
from projections.masterpoints.ending import never_all_met, still_to_play
from projections.masterpoints.fields import KNOCKOUT, PAIRS, TABLES, TEAMS
from projections.masterpoints.groups import ONE, Group, adjusted_entries, read_groups
from projections.masterpoints.knockouts import place_by_knockout
from projections.masterpoints.matches import (
    HALVES,
    TeamMatch,
    attendance,
    read_matches,
    squad,
    team_keys,
)
from projections.masterpoints.points import CLUB, Scale, no_scale
from projections.masterpoints.rules import Rules

_COMPETITIONS = {"D4": "cup", "D5": "swiss", "I": "cup"}
_NOTHING = CarryOver()


class PriorEvents(NamedTuple):
    """All that an event's awards depend on besides the event and the rules."""

    taken: Mapping[str, Sequence[str]] = {}  # who has had this season's factor or bonus
    parts: CarryOver | None = None  # its own evenings and stages
    earlier: CarryOver | None = None  # those before it under the same parent

    def saved(self, player: int) -> dict[str, Any]:
        saved: dict[str, Any] = {"taken": self.taken} if self.taken else {}
        if self.parts:
            saved["parts"] = self.parts.of(player).saved()
        if self.earlier and (earlier := self.earlier.for_sibling(player).saved()):
            saved["earlier"] = earlier
        return saved

    @classmethod
    def restored(cls, saved: Mapping[str, Any]) -> PriorEvents:
        parts, earlier = (
            CarryOver.restored(saved[key]) if key in saved else None for key in ("parts", "earlier")
        )
        return cls(saved.get("taken", {}), parts, earlier)


def category_key(category: str) -> str:
    """The rule that says what one of Ruter's categories is: a table, or a level."""
    return f"category.{category}"


def classify(event: Event, rules: Rules) -> tuple[str, str, str]:
    """Return the table, level and form. A table that suits neither of those gives way to auto."""
    details = event.details
    if "category" in details and not details.keys() & {"table", "level"}:
        meant = rules.values.get(category_key(details["category"]), "none")
        if meant != "none":
            details = {**details, "table" if meant in TABLES else "level": meant}
    table = details.get("table", "auto")
    use = TABLES[table]
    by_rows = TEAMS if "form" not in details and "match" in {r.kind for r in event.rows} else PAIRS
    level = details.get("level", use.levels[0])
    form = details.get("form", by_rows if by_rows in use.forms else use.forms[0])
    return (table if level in use.levels and form in use.forms else "auto"), level, form


def field_size(details: Mapping[str, str], listed: int) -> int:
    """The entries of the whole event, of which a record may list only some."""
    return max(listed, int(details.get("entries", 0)), int(details.get("total_entries", 0)))


class Contest:
    """An event as the tables see it.

    While they are applied, it collects their warnings and what they use of the season.
    """

    def __init__(self, event: Event, rules: Rules, past: PriorEvents) -> None:
        details = self.details = event.details
        self.event, self.rules, self.taken = event, rules, past.taken
        self.parts, self.earlier = past.parts or _NOTHING, past.earlier or _NOTHING
        self.table, self.level, self.form = classify(event, rules)
        self.parent, self.phase = details.get("parent", ""), details.get("phase", "")
        self.competition = details.get("competition") or _COMPETITIONS.get(self.table, "series")
        self.finished = "no" not in (details.get("finished"), details.get("ended"))
        self.warnings: list[Text] = []
        self._said: list[Text] = []
        self.awaits_approval = False
        self.claims: set[str] = set()
        self.league: dict[int, Fraction] = {}
        self.boards = int(details.get("boards", 0))
        self.matches: list[TeamMatch] = []
        self.keys: dict[str, str] = {}
        self.teams: dict[str, Attendance] = {}
        self.vp: dict[str, Fraction] = {}
        if self.form == TEAMS:
            self._read_teams()
        else:
            self.entries = standings.pair_entries(event, rules)
            self.boards = self.boards or sum(self.parts.boards.values())
        if self.table == "N":
            standings.rank_by_qualifying(self.entries)
        played_by = {
            label: self.teams[key] for label, key in self.keys.items() if key in self.teams
        }
        standings.split_ties(self.entries, played_by, rules)
        self.groups = read_groups(self.entries, details, rules)
        self.size = field_size(details, sum(each.counts for each in self.entries))
        self.days = {match.date for match in self.matches}
        played = self.parts.evenings + len(self.days - {self.parts.last})
        self.evenings = int(details.get("evenings", 0)) or played or 1
        self.to_play = still_to_play(self) if self.finished and self.form == TEAMS else None
        self.finished = self.finished and not self.to_play
        if self.finished and self.form == TEAMS and (doubt := never_all_met(self)):
            self.warn(
                say("The places are paid as final, although {reason}.", reason=doubt),
                say(
                    "If more is to be played, record it with {waiting}; if not, with {ended}.",
                    waiting=self.correction("rounds_planned=N"),
                    ended=self.correction("ended=yes"),
                ),
            )

    def _read_teams(self) -> None:
        rows = [row for row in self.event.rows if row.kind == "entry"]
        self.keys = team_keys(rows)
        self.matches = read_matches(self.event, self.rules)
        # I: the bonus is for the final, and so are the half-matches that it needs.
        counting = [each for each in self.matches if self.table != "I" or each.phase == "final"]
        own = attendance(counting, self.keys)
        vp: dict[str, Fraction] = defaultdict(Fraction)
        for side in (side for match in counting for side in match.sides):
            if side.team and side.vp is not None:
                vp[self.keys[side.label]] += side.vp
        if not (self.matches or self.parts.teams) and self.table != "I":
            # With no match recorded, the evening stands for one that the whole squad played.
            for row in rows:
                key = self.keys[row.fields.get("entry", "")]
                own[key] = Attendance(HALVES, self.boards, set(), squad(row))
        in_all = CarryOver(teams=self.parts.teams, vp=self.parts.vp) + CarryOver(teams=own, vp=vp)
        self.teams, self.vp = in_all.teams, in_all.vp
        self.boards = self.boards or max((team.boards for team in self.teams.values()), default=0)
        one_list = len({match.stage for match in counting} | self.parts.stages.keys()) < 2
        knockout = self.competition == "cup" and self.table != "I"
        if knockout or not one_list or any(map(self.is_knockout, counting)):
            self.entries = standings.team_entries(self.event, {})
            if knockout and not any(entry.place for entry in self.entries):
                # Teams that played only on earlier evenings went out before these matches.
                here = [e for e in self.entries if self._is_still_in(e.row, own)]
                size = field_size(self.details, len(rows))
                unlisted = size - len({*self.keys.values(), *self.parts.teams})
                place_by_knockout(here, self.matches, self.rules, size, unlisted > 0)
        else:
            totals = {label: self.vp[key] for label, key in self.keys.items() if key in self.vp}
            self.entries = standings.team_entries(self.event, totals)

    def _is_still_in(self, entry: Row, playing: Mapping[str, Attendance]) -> bool:
        key = self.keys[entry.fields.get("entry", "")]
        return key in playing or key not in self.parts.teams

    @property
    def club_table(self) -> str:
        """A1 for a series or cup and A2 for a single evening, unless the event names one."""
        if self.table in ("A1", "A2"):
            return self.table
        lasting = self.parent or self.evenings > 1 or self.competition == "cup"
        return "A1" if lasting and CLUB not in self.parts.awarded else "A2"

    @property
    def is_last_phase(self) -> bool:
        return self.phase == "final" or not (self.parent or self.phase)

    @property
    def is_evening(self) -> bool:
        """Whether it is part of a longer event, and not a round with a list of its own."""
        return bool(self.parent) and not self.phase

    @property
    def is_final(self) -> bool:
        """Whether its list is the final one of the whole event."""
        return self.finished and self.is_last_phase

    @property
    def field_so_far(self) -> int:
        """The largest field so far: an evening of a series may list only the teams that played."""
        return max(self.size, self.earlier.entries)

    @cached_property
    def has_repechage(self) -> bool:
        stated = self.says("repechage") or self.parts.repechage or self.earlier.repechage
        return stated or any(match.consolation for match in self.matches)

    @cached_property
    def stages(self) -> dict[int, set[str]]:
        """The teams in each stage that is played here, without its consolation group."""
        stages: dict[int, set[str]] = defaultdict(set)
        for match in self.matches:
            if not match.consolation:
                stages[match.stage] |= {self.keys[side.label] for side in match.sides if side.team}
        if len(stages) == 1 and not any(match.consolation for match in self.matches):
            return {stage: set(self.keys.values()) for stage in stages}
        return dict(stages)

    @cached_property
    def stage_sizes(self) -> dict[int, int]:
        recorded = (self.parts + self.earlier + CarryOver(stages=self.stages)).stages
        stated = map(int, self.details.get("stage_teams", "").split())
        return {stage: len(teams) for stage, teams in recorded.items()} | dict(enumerate(stated, 1))

    def says(self, field: str) -> bool:
        """Whether the event states yes for this field."""
        return self.details.get(field) == "yes"

    def represents_norway(self, entry: Row) -> bool:
        return not self.table.startswith("H") or entry.fields.get("represents_norway") != "no"

    def warn(self, text: Text, way_out: Text = "") -> None:
        """Tell the officer once. The way out is no part of a player's explanation."""
        if text not in self._said:
            self._said.append(text)
            self.warnings.append(
                say("{text} {way_out}", text=text, way_out=way_out) if way_out else text
            )

    def correction(self, setting: str) -> Message:
        """Name the decision that gives this event a field, such as "ended=yes"."""
        return fragment(
            "{action:correct {event} {setting} {option:reason …}}",
            event=f"e{self.event.id}",
            setting=setting,
        )

    def is_knockout(self, match: TeamMatch) -> bool:
        if self.table == "I":
            return match.phase != "final"
        return self.competition == "cup" or (self.table == "N" and match.phase in KNOCKOUT)

    def group_of(self, match: TeamMatch) -> Group:
        """Return the group whose stake a match is played for: of two, the stronger."""
        names = [side.team.fields.get("group", "") for side in match.sides if side.team]
        groups = [self.groups[name] for name in names] or list(self.groups.values())
        return min(groups, key=lambda group: group.level)

    def entries_at(self, level: int) -> int | None:
        """The entries on one level of strength, if it is recorded here."""
        sizes = [group.entries for group in self.groups.values() if group.level == level]
        return sum(sizes) if sizes else None

    def counted(self, group: Group, championship: Fraction = ONE) -> tuple[int, ClauseLine]:
        """The number with which a group goes into a table, and how it was reached."""
        return self.limited(*adjusted_entries(group, championship))

    def limited(self, entries: int, line: ClauseLine) -> tuple[int, ClauseLine]:
        """Hold a number of entries to what the boards allow, where an edition has such a limit."""
        each = self.rules.whole(f"most_per_board.{self.form}")
        if not 0 < each * self.boards < entries:
            return entries, line
        text = say(
            "{entries}; at most {each} × {boards} boards = {count} count",
            entries=line.text,
            each=each,
            boards=self.boards,
            count=each * self.boards,
        )
        return each * self.boards, line._replace(text=text)

    def too_small(self, table: str, fewest: int, entries: int) -> Text | None:
        if entries >= fewest:
            return None
        return say(
            "Nothing from table {table}: it needs {fewest} entries, and there were {count}.",
            table=table,
            fewest=fewest,
            count=entries,
        )

    def too_short(self, table: str, fewest: int, boards: int) -> Text | None:
        if boards >= fewest:
            return None
        if not boards:
            return say(
                "Nothing from table {table}: it needs {fewest} boards, and the event does not say "
                "how many were played. State boards=N.",
                table=table,
                fewest=fewest,
            )
        return say(
            "Nothing from table {table}: it needs {fewest} boards, and there were {count}.",
            table=table,
            fewest=fewest,
            count=boards,
        )

    def short_match(self, table: str, fewest: int, boards: int) -> Text | None:
        if not boards:
            return say("A match earns nothing until its boards are known: state match_boards=N.")
        if boards >= fewest:
            return None
        return say(
            "Nothing from table {table}: it needs {fewest} boards in a match, not {count}.",
            table=table,
            fewest=fewest,
            count=boards,
        )

    def missed(self, table: str, kind: str, entries: int = 0, boards: int = 0) -> Scale | None:
        """Return an empty scale with the reason, if the event is below a table's minimum."""
        reason = self.too_small(
            table, self.rules.whole(f"{table}.min_entries"), max(entries, self.size)
        ) or self.too_short(table, boards or self.rules.whole(f"{table}.min_boards"), self.boards)
        return no_scale(table, kind, reason, missed=True) if reason else None

    def not_yet(self, clause: str, kind: str) -> Scale:
        """Return the empty scale that stands for an award which only the final list gives."""
        if self.parent:
            text = say(
                "The award for a place comes with the final list of {event}.", event=self.parent
            )
        else:
            text = say("The award for a place comes with the final list.")
        if self.to_play:
            text = say("Awards for places come after the end, and {reason}.", reason=self.to_play)
            way_out = say(
                "If the event has ended, record it with {ended}; if this is one of its evenings, "
                "state parent=NAME.",
                ended=self.correction("ended=yes"),
            )
            self.warn(text, way_out)
        return no_scale(clause, kind, text)
