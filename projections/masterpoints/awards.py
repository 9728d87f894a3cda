"""Everything that one event gives each of its players."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from projections.core.history import Row
from projections.core.words import ClauseLine, Who, say
from projections.masterpoints import championships, club, district, national
from projections.masterpoints.carry import CarryOver
from projections.masterpoints.contest import Contest
from projections.masterpoints.fields import TEAMS
from projections.masterpoints.groups import assumptions
from projections.masterpoints.matches import attendance, team_name
from projections.masterpoints.placings import by_place, in_team
from projections.masterpoints.points import (
    CLUB,
    DISTRICT,
    KINDS,
    NATIONAL,
    Award,
    Scale,
    points_phrase,
    points_text,
    units,
)
from projections.masterpoints.shares import added_up, shares
from projections.masterpoints.standings import Entrant
from projections.masterpoints.titles import master_points

_SCALES = {CLUB: club.scales, DISTRICT: district.scales, NATIONAL: national.scales}
_STAKES = {CLUB: club.stake, DISTRICT: district.stake, NATIONAL: national.stake}
_CAPPED = ("auto", "H-formula", "L", "M", "N", "O")
_NO_GROUP_FACTORS = ("H", "H-nordic", "I", "J", "K", "L", "P1")


@dataclass(slots=True)
class Payment:
    """One player's part in an event."""

    row: Row  # their entry
    awards: list[Award]
    records: list[int] = field(default_factory=list)  # their matches and line-ups

    def totals(self) -> dict[str, int]:
        """Return the units of each kind that the player earned."""
        totals: dict[str, int] = {}
        for kind, count, *_ in self.awards:
            if count:
                totals[kind] = totals.get(kind, 0) + count
        return {kind: totals[kind] for kind in KINDS if totals.get(kind)}


class Payout:
    """The tables applied to an event. Rating and explaining both come from here."""

    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self.payments: dict[int, Payment] = {}
        scales = championships.SCALES.get(contest.table) or _SCALES[contest.level]
        self.scales = {
            key: scales(contest, group) if contest.finished else [contest.not_yet("", CLUB)]
            for key, group in contest.groups.items()
        }
        stand_ins: dict[str, list[int]] = defaultdict(list)
        for row in contest.event.rows:
            if row.kind == "lineup" and contest.form == TEAMS:
                stand_ins[row.fields.get("entry", "")] += row.players
        for entry in contest.entries:
            self._pay_entry(entry, stand_ins.get(entry.row.fields.get("entry", ""), ()))
        if contest.form == TEAMS:
            self._pay_matches()
        for row in contest.event.rows:
            for player in row.players:
                if player not in self.payments:
                    line = ClauseLine("", say("The team of this line-up is not among the entries."))
                    self.payments[player] = Payment(row, [Award(CLUB, 0, [line])])
        if contest.level == NATIONAL and contest.table in _CAPPED:
            self._cap()
        self.unrated = self._review()
        if contest.rules.switch("members_only"):
            self._leave_out_guests()

    @cached_property
    def ranked_by(self) -> Sequence[int]:
        """Every row of an event whose places are worked out, since any of them can move a place."""
        worked_out = any(entry.lines for entry in self.contest.entries)
        return [row.id for row in self.contest.event.rows] if worked_out else ()

    def _pay_entry(self, entry: Entrant, stand_ins: Sequence[int]) -> None:
        """Pay an entry's players, and those who stood in for them, for its place."""
        contest, row, scales = self.contest, entry.row, self.scales[entry.group]
        paired: list[tuple[Scale | None, Award]] = []
        if not contest.represents_norway(row):
            line = ClauseLine("H", say("National points go only to players who represent Norway."))
            paired.append((None, Award(NATIONAL, 0, [line])))
        elif contest.table == "H":
            paired.append((None, championships.european(contest, row)))
        else:
            if entry.lines and any(scale.awards for scale in scales):
                paired.append((None, Award(CLUB, 0, entry.lines)))
            paired += [(scale, by_place(contest, scale, entry)) for scale in scales]
        awards = [award for _, award in paired]
        if len(set(row.players)) < len(row.players):
            self._twice(max(row.players, key=row.players.count))
        for player in dict.fromkeys((*row.players, *stand_ins)):
            if contest.form == TEAMS:
                awards = [
                    in_team(contest, scale, entry, award, player) if scale else award
                    for scale, award in paired
                ]
            payment = Payment(row, list(awards))
            if other := self.payments.get(player):
                # Two people merged into one, or a stand-in for another team.
                payment = max(other, payment, key=self._worth)
                line = ClauseLine(
                    "", say("Named in more than one entry: only the best place counts.")
                )
                payment.awards.append(Award(CLUB, 0, [line]))
                self._twice(player)
            self.payments[player] = payment

    def _leave_out_guests(self) -> None:
        line = ClauseLine("§3", say("Nothing is earned by a guest, who had no member number."))
        for row in (entry.row for entry in self.contest.entries):
            for seat, player in enumerate(row.players, 1):
                if str(seat) in row.fields.get("guests", "").split():
                    self.payments[player] = Payment(row, [Award(CLUB, 0, [line])])

    def _twice(self, player: int) -> None:
        """Warn that a player is named in more than one seat."""
        self.contest.warn(
            say("{player} is named more than once, and is paid for one place", player=Who(player))
        )

    def _worth(self, payment: Payment) -> int:
        return master_points(payment.totals(), self.contest.rules)

    def _pay_matches(self) -> None:
        contest = self.contest
        stake = championships.STAKES.get(contest.table) or _STAKES[contest.level]
        for player, own in shares(contest, stake).items():
            payment = self.payments[player]
            payment.awards[:0] = added_up(contest, player, own)
        for match in contest.matches:
            for side in match.sides:
                for player in side.players.keys() & self.payments.keys():
                    self.payments[player].records += (match.row.id, *(r.id for r in side.lineups))

    def _cap(self) -> None:
        """Hold a player's national points, over all parts of the event, to the cap of §3.3.4."""
        contest, cap = self.contest, units(self.contest.rules.number("FP.cap"))
        for player, payment in self.payments.items():
            before = contest.parts.national.get(player, 0) + contest.earlier.national.get(player, 0)
            earned = payment.totals().get(NATIONAL, 0)
            if earned and before + earned > cap:
                cut = min(earned, before + earned - cap)
                text = say(
                    "The whole event would give {total}, and the most is {cap}: less {cut}",
                    total=points_text(before + earned),
                    cap=points_text(cap),
                    cut=points_phrase(NATIONAL, cut),
                )
                payment.awards.append(Award(NATIONAL, -cut, [ClauseLine(national.CLAUSE, text)]))

    def _review(self) -> int:
        """Warn of what may have gone unpaid, and count the entries that a minimum left out."""
        contest, unrated = self.contest, 0
        if contest.table not in _NO_GROUP_FACTORS:
            for doubt in assumptions(contest.groups, contest.details):
                contest.warn(doubt)
        by_group: dict[str, list[Entrant]] = defaultdict(list)
        for entry in contest.entries:
            by_group[entry.group].append(entry)
        for key, scales in self.scales.items():
            entries = by_group[key]
            if any(scale.awards for scale in scales):
                if not any(entry.place for entry in entries):
                    contest.warn(say("no places are recorded, so nothing is earned by place"))
            elif missed := [scale for scale in scales if scale.missed]:
                for scale in missed:
                    contest.warn(scale.lines[-1].text)
                if not any(payment.totals() for payment in self.payments.values()):
                    unrated += len(entries)
        if contest.form == TEAMS:
            self._review_teams()
        return unrated

    def _review_teams(self) -> None:
        contest = self.contest
        placed = any("place" in entry.row.fields for entry in contest.entries)
        if placed and "match" in contest.event.revised and "ranking" not in contest.details:
            contest.warn(
                say(
                    "a match was corrected, but the recorded places stand; correct them, or state "
                    "ranking=recomputed to rank by VP"
                )
            )
        again = attendance(contest.matches, contest.keys)
        if (
            again
            and contest.parts.vp
            and all(
                key in again and team.met <= again[key].met
                for key, team in contest.parts.teams.items()
            )
        ):
            contest.warn(
                say(
                    "every meeting in its evenings is here too, and is paid again; if they are "
                    "the same matches, record them in one place only"
                )
            )
        if not contest.is_final:
            return
        for entry in contest.entries:
            team = contest.parts.teams.get(contest.keys[entry.row.fields.get("entry", "")])
            if team and (absent := sorted(team.players.keys() - self.payments.keys())):
                contest.warn(
                    say(
                        "{players} played for {team} but must be on its final list to get a bonus",
                        players=[Who(player) for player in absent],
                        team=team_name(entry.row),
                    )
                )

    def carry(self) -> CarryOver:
        """Return what this event, with its own parts, hands on to its parent."""
        contest = self.contest
        # An evening too short for its table does not make the running total worth anything.
        awarded = {
            scale.kind
            for scales in self.scales.values()
            for scale in scales
            if scale.awards or scale.missed
        }
        earned = {player: each.totals().get(NATIONAL) for player, each in self.payments.items()}
        own_field = sum(group.entries for group in contest.groups.values())
        own = CarryOver(
            awarded=awarded if contest.is_evening else set(),
            entries=contest.size,
            qualifiers=own_field if contest.phase == "qualifying" else 0,
            repechage=contest.has_repechage,
            stages=contest.stages if contest.level == DISTRICT else {},
            national={player: count for player, count in earned.items() if count},
            league=contest.league,
        )
        carry = contest.parts + own
        # These already hold what the parts gave.
        carry.last, carry.evenings = contest.event.date, contest.evenings
        carry.boards, carry.teams, carry.vp = (
            {contest.phase: contest.boards},
            contest.teams,
            contest.vp,
        )
        return carry
