"""What can be wrong with an event's table, entries, matches and line-ups."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from fractions import Fraction

from projections import matchpoints
from projections.core.exact import plain
from projections.core.history import Event, Row
from projections.core.system import EventProblem
from projections.core.words import Text, Who, say
from projections.masterpoints.carry import name_key
from projections.masterpoints.conditions import swiss_advice
from projections.masterpoints.contest import classify, field_size
from projections.masterpoints.fields import INDIVIDUAL, PAIRS, TABLES, TEAMS
from projections.masterpoints.matches import ALL_VP, HALVES, SEATS
from projections.masterpoints.points import CLUB, NATIONAL
from projections.masterpoints.rules import Rules

_SEATS = {PAIRS: 2, INDIVIDUAL: 1}


def check(event: Event, rules: Rules) -> list[EventProblem]:
    table, level, form = classify(event, rules)
    entries, matches, lineups = (
        [row for row in event.rows if row.kind == kind] for kind in ("entry", "match", "lineup")
    )
    size = field_size(event.details, len(entries))
    problems = matchpoints.check(event, rules.scoring)
    if int(event.details.get("entries", 0)) > len(entries):
        # A list of only some entries has gaps between its places.
        problems = [problem for problem in problems if problem.cause != "place"]
    problems += _event(event, table, level)
    problems += _entries(event, entries, form)
    if form == TEAMS:
        labels = {row.fields.get("entry", "") for row in entries}
        problems += _matches(event, matches, labels)
        problems += _lineups(lineups, matches)
    else:
        text = say("matches and line-ups belong to a team event: state form=teams")
        problems += (EventProblem(0, "form", text) for _ in (matches + lineups)[:1])
    if (level, table, form, event.details.get("competition")) == (NATIONAL, "auto", PAIRS, "swiss"):
        advice = swiss_advice(int(event.details.get("rounds", 0)), size, rules)
        problems += (EventProblem(0, "conditions", text, error=False) for text in advice)
    return problems


def _event(event: Event, table: str, level: str) -> Iterator[EventProblem]:
    stated = event.details.get("table", "auto")
    if stated not in ("auto", table):
        text = say(
            "table {table} is for level={level} and form={form}: change those, or state table=auto",
            table=stated,
            level=TABLES[stated].levels[0],
            form=TABLES[stated].forms[0],
        )
        yield EventProblem(0, "table", text)
    if "parent" in event.details and name_key(event.details["parent"]) == name_key(event.name):
        text = say("an event cannot be its own parent: give each part a name of its own")
        yield EventProblem(0, "parent", text)
    if event.details.get("championship") == "yes" and level == CLUB:
        text = say("championship=yes counts only in a district event: state level=district")
        yield EventProblem(0, "championship", text, error=False)
    if table in ("auto", "E1") and re.search("poengh(ø|oe?)st", name_key(event.name)):
        text = say(
            "by its name this is a Poenghøsten, and it is not paid as one: state "
            "table=poenghost, or table=B"
        )
        yield EventProblem(0, "table", text, error=False)


def _entries(event: Event, entries: Sequence[Row], form: str) -> Iterator[EventProblem]:
    for row in entries:
        if len(row.players) > _SEATS.get(form, len(row.players)):
            text = say(
                "{count} players are too many for one entry with form={form}",
                count=len(row.players),
                form=form,
            )
            yield EventProblem(row.id, "form", text)
        if form == TEAMS and "entry" not in row.fields:
            yield EventProblem(row.id, "entry", say("a team needs a name or a number"))
        nationwide = int(event.details.get("national_entries", 0))
        if 0 < nationwide < int(row.fields.get("national_place", 0)):
            text = say("the national list has only {count} places", count=nationwide)
            yield EventProblem(row.id, "place", text)
    if 0 < int(event.details.get("entries", 0)) < len(entries):
        text = say(
            "{count} entries are listed, more than entries=N says; they count", count=len(entries)
        )
        yield EventProblem(0, "entries", text, error=False)


def _matches(event: Event, matches: Sequence[Row], teams: set[str]) -> Iterator[EventProblem]:
    seen = set()
    for row in matches:
        label = row.fields.get("match", "")
        if not label or label in seen:
            yield EventProblem(row.id, "match", say("each match needs a label of its own"))
        elif fault := _match_fault(event, row, teams):
            yield EventProblem(
                row.id, "match", say("match {match}: {fault}", match=label, fault=fault)
            )
        elif sum(Fraction(row.fields.get(f"vp_{side}", 0)) for side in ("home", "away")) > ALL_VP:
            text = say(
                "match {match} has over 20 VP; for another scale, give the IMPs instead",
                match=label,
            )
            yield EventProblem(row.id, "match", text, error=False)
        seen.add(label)


def _unknown_team(team: str, teams: set[str]) -> Text:
    if near := get_close_matches(team[:100], sorted(teams), n=1, cutoff=0.55):
        return say(
            '"{team}" is not among the entries. Did you mean {near}?', team=team, near=near[0]
        )
    return say('"{team}" is not among the entries.', team=team)


def _match_fault(event: Event, row: Row, teams: set[str]) -> Text | None:
    fields = row.fields
    sides = fields.get("home"), fields.get("away")
    if not all(sides) or sides[0] == sides[1]:
        return say("home and away must be two different teams")
    for side in sides:
        if side not in teams:
            return _unknown_team(side or "", teams)
    if fields.get("winner", sides[0]) not in sides:
        return say("the winner must be one of its two teams")
    for score in ("imps", "vp"):
        if (f"{score}_home" in fields) != (f"{score}_away" in fields):
            return say("give both {home} and {away}", home=f"{score}_home", away=f"{score}_away")
    if fields.get("date", "") > event.date:
        return say("it is dated after the event's last day, {date}", date=event.date)
    return None


def _lineups(lineups: Sequence[Row], matches: Sequence[Row]) -> Iterator[EventProblem]:
    sides = {
        (row.fields.get("match"), row.fields.get(side))
        for row in matches
        for side in ("home", "away")
    }
    seats: dict[tuple[object, ...], Fraction] = defaultdict(Fraction)
    sat: dict[tuple[object, int], Fraction] = defaultdict(Fraction)
    for row in lineups:
        match, team = row.fields.get("match", ""), row.fields.get("entry", "")
        if (match, team) not in sides:
            # No error: voiding a match leaves its line-ups behind.
            text = say(
                "{team} is in no match {match}, so this line-up does not count",
                team=team,
                match=match,
            )
            yield EventProblem(row.id, "lineup", text, error=False)
            continue
        halves = Fraction(row.fields.get("halves", HALVES))
        seats[match, team] += halves * len(row.players)
        if round(seats[match, team], 1) > SEATS * HALVES:
            text = say(
                "match {match}: the line-up of {team} adds up to {count} half-matches, not 8; "
                "the award is shared in those proportions",
                match=match,
                team=team,
                count=plain(seats[match, team]),
            )
            yield EventProblem(row.id, "lineup", text, error=False)
        for player, times in Counter(row.players).items():
            sat[match, player] += halves * times
            if round(sat[match, player], 1) > HALVES:
                text = say(
                    "match {match}: {player} is listed for more than the whole match",
                    match=match,
                    player=Who(player),
                )
                yield EventProblem(row.id, "lineup", text, error=False)
