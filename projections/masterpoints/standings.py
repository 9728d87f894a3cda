"""Each entry's place, as the tables need it: without handicap, and with ties split for bonuses."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from projections import matchpoints
from projections.core.exact import plain
from projections.core.history import Event, Row
from projections.core.words import ClauseLine, say
from projections.masterpoints.carry import Attendance
from projections.masterpoints.rules import Rules


@dataclass(slots=True)
class Entrant:
    """A pair, individual or team with the place that it is paid for."""

    row: Row
    group: str
    place: int | None
    lines: tuple[ClauseLine, ...] = ()  # how the place was reached, where it is not simply recorded
    counts: bool = True  # False for a pair that played nothing
    tied: int = 1  # the entries on its place
    bonus_place: int | None = None  # the place after the tie-break
    still_tied: int = 1
    quotient: tuple[Fraction, ...] = ()  # its IMPs won and lost, where they split its tie
    handicap_place: int | None = None


def pair_entries(event: Event, rules: Rules) -> list[Entrant]:
    """Place the pairs or individuals. §3: a handicap is left out."""
    handicap = event.details.get("handicap") == "yes"
    scratch = any("scratch_place" in row.fields for row in event.rows) if handicap else False
    if handicap and not scratch:
        event = replace(event, details={**event.details, "ranking": "recomputed"})
    entries = [
        Entrant(
            each.row,
            each.group,
            each.place,
            (each.basis,) if each.basis else (),
            counts=each.place is not None or each.basis is None,
        )
        for each in matchpoints.places(event, rules.scoring)
    ]
    for entry in entries:
        place = entry.row.fields.get("handicap_place") or (
            handicap and entry.row.fields.get("place")
        )
        entry.handicap_place = int(place) if place else None
    if handicap:
        _without_handicap([entry for entry in entries if scratch or not entry.lines])
    return entries


def _without_handicap(entries: Sequence[Entrant]) -> None:
    for entry in entries:
        place = entry.row.fields.get("scratch_place")
        entry.place = int(place) if place else None
        entry.lines = (
            ClauseLine("§3", say("A handicap event counts by its list without handicap.")),
        )


def team_entries(event: Event, totals: Mapping[str, Fraction]) -> list[Entrant]:
    """Teams by their recorded places; with none, by their points, or else by `totals` of VP."""
    entries = [
        Entrant(row, row.fields.get("group", ""), int(row.fields.get("place", 0)) or None)
        for row in event.rows
        if row.kind == "entry"
    ]
    if event.details.get("handicap") == "yes":
        _without_handicap(entries)
        return entries
    recomputed = bool(totals) and event.details.get("ranking") == "recomputed"
    if any(entry.place for entry in entries) and not recomputed:
        return entries
    scores: dict[int, Fraction] = {}
    for entry in entries:
        fields = entry.row.fields
        if "points" in fields and not recomputed:
            scores[id(entry)] = Fraction(fields["points"])
        elif fields.get("entry") in totals:
            scores[id(entry)] = totals[fields["entry"]] + Fraction(fields.get("adjustment", 0))
    ranked: dict[str, list[Fraction]] = defaultdict(list)
    for entry in sorted((e for e in entries if id(e) in scores), key=lambda e: scores[id(e)]):
        ranked[entry.group].append(scores[id(entry)])
    for entry in entries:
        entry.place = None
        if (own := scores.get(id(entry))) is not None:
            entry.place = 1 + len(ranked[entry.group]) - bisect_right(ranked[entry.group], own)
            text = say("{points} VP in all: place {place}", points=plain(own), place=entry.place)
            entry.lines = (ClauseLine("", text),)
    return entries


def _ties(entries: Sequence[Entrant]) -> list[list[Entrant]]:
    sharing: dict[tuple[str, int], list[Entrant]] = defaultdict(list)
    for entry in entries:
        if entry.place:
            sharing[entry.group, entry.place].append(entry)
    return [tie for tie in sharing.values() if len(tie) > 1]


def _keys(tie: Sequence[Entrant], field: str, read: Callable[[str], Fraction]) -> list[Fraction]:
    """What orders a tie, lowest first. Unless every one of them has it, they stay level."""
    if all(field in entry.row.fields for entry in tie):
        return [read(entry.row.fields[field]) for entry in tie]
    return [Fraction(0)] * len(tie)


def rank_by_qualifying(entries: Sequence[Entrant]) -> None:
    """Order teams that went out together by their places in the qualification (table N)."""
    for tie in _ties(entries):
        keys = _keys(tie, "qualifying_place", Fraction)
        for entry, key in zip(tie, keys, strict=True):
            if key and entry.place:
                entry.place += sum(other < key for other in keys)
                text = say(
                    "{count} teams went out together; place {qualifying} in the qualification "
                    "gives place {place}.",
                    count=len(tie),
                    qualifying=plain(key),
                    place=entry.place,
                )
                entry.lines += (ClauseLine("N", text),)


def split_ties(entries: Sequence[Entrant], teams: Mapping[str, Attendance], rules: Rules) -> None:
    """Give each entrant its place for bonuses: by a recorded tie-break, or by IMP quotient.

    `teams` holds what each has played, by its label.
    """
    for entry in entries:
        entry.bonus_place = entry.place
    sign = -1 if rules.values["tiebreak_best"] == "highest" else 1
    for tie in _ties(entries):
        keys = _keys(tie, "tiebreak", lambda text: sign * Fraction(text))
        played = [teams.get(entry.row.fields.get("entry", "")) for entry in tie]
        imps = [team.imps[:2] for team in played if team and team.imps[2] == team.halves]
        recorded = all("tiebreak" in entry.row.fields for entry in tie)
        if not recorded and len(imps) == len(tie) and all(min(own) >= 0 < max(own) for own in imps):
            # The share that was lost orders them as the quotient does, and needs no division by 0.
            keys = [lost / (won + lost) for won, lost in imps]
            for entry, own in zip(tie, imps, strict=True):
                entry.quotient = own
        ranked = sorted(keys)
        for entry, key in zip(tie, keys, strict=True):
            ahead = bisect_left(ranked, key)
            entry.tied, entry.still_tied = len(tie), bisect_right(ranked, key) - ahead
            entry.bonus_place = (entry.place or 0) + ahead
