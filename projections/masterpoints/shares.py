"""A player's share of each match, and how the shares are added up and rounded."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from projections.core.exact import plain
from projections.core.words import ClauseLine, Phrase, Text, say
from projections.masterpoints.contest import Contest
from projections.masterpoints.matches import (
    HALVES,
    SEATS,
    MatchTeam,
    TeamMatch,
    home_part,
    score_text,
)
from projections.masterpoints.points import DISTRICT, UNIT, Award, Stake, points_phrase, units


class Share(NamedTuple):
    match: TeamMatch
    side: MatchTeam
    stake: Stake
    points: Fraction  # not yet rounded
    line: ClauseLine | None


def shares(
    contest: Contest, stake_of: Callable[[Contest, TeamMatch], Stake | None]
) -> dict[int, list[Share]]:
    """Each player's matches. Nobody is paid for two seats at the same time."""
    seats: dict[int, dict[Hashable, Share]] = defaultdict(dict)
    played: Counter[Hashable] = Counter()
    for match in contest.matches:
        if not any(side.team for side in match.sides):
            continue
        stake = stake_of(contest, match)
        if stake is None:
            continue
        if stake.missed:
            contest.warn(stake.lines[0].text)
        paid: dict[int, tuple[Hashable, Share]] = {}
        for index, side in enumerate(match.sides):
            when = (match.date, match.phase, match.stage, match.consolation, match.round)
            played[when, side.label] += 1
            # Only a line-up can show that a stand-in's match with no round was at another time.
            turn = match.label if side.lineups and not match.round else played[when, side.label]
            for player, share in _shared_out(contest, match, index, stake):
                if player not in paid or share.points > paid[player][1].points:
                    paid[player] = (when, turn), share
        for player, (time, share) in paid.items():
            if time not in seats[player] or share.points > seats[player][time].points:
                seats[player][time] = share
    return {player: list(by_time.values()) for player, by_time in seats.items()}


def _shared_out(
    contest: Contest, match: TeamMatch, index: int, stake: Stake
) -> Iterator[tuple[int, Share]]:
    side = match.sides[index]
    if side.team is None or not contest.represents_norway(side.team):
        return
    part = home_part(match, contest.is_knockout(match), contest.rules)
    if part is not None and index:
        part = 1 - part
    if part and stake.points and not side.lineups and len(side.players) > SEATS:
        contest.warn(
            say("with no line-up, the players of {team} share its matches equally", team=side.name)
        )
    seats = max(Fraction(SEATS * HALVES), sum(side.players.values(), Fraction(0)))
    for player, halves in side.players.items():
        points = stake.points * (part or 0) * halves / seats
        terms: dict[str, Text] = {
            "match": match.label,
            "team": match.sides[1 - index].name,
            "score": score_text(match, index),
        }
        if part is None:
            text = say(
                "Match {match} against {team}, {score}: not decided; state its winner", **terms
            )
        elif not part:
            text = say("Match {match} against {team}, {score}: lost", **terms)
        else:
            terms |= {
                "stake": plain(stake.points),
                "share": f"{plain(halves, 2)}/{plain(seats, 2)}",
                "points": plain(points, 4),
            }
            text = _won(terms) if part == 1 else _drawn(terms)
        if part is None and not stake.missed:
            contest.warn(say("match {match} has no winner: state winner=ENTRY", match=match.label))
        line = None if stake.missed else ClauseLine(stake.clause, text)
        yield player, Share(match, side, stake, points, line)


def _won(terms: dict[str, Text]) -> Phrase:
    return say(
        "Match {match} against {team}, {score}: won, {stake} × {share} half-matches = {points}",
        **terms,
    )


def _drawn(terms: dict[str, Text]) -> Phrase:
    return say(
        "Match {match} against {team}, {score}: drawn, "
        "half of {stake} × {share} half-matches = {points}",
        **terms,
    )


def added_up(contest: Contest, player: int, own: Sequence[Share]) -> Iterator[Award]:
    """One award for each kind of point that the player's matches were played for."""
    for kind in dict.fromkeys(share.stake.kind for share in own):
        of_kind = [share for share in own if share.stake.kind == kind]
        lines: list[ClauseLine] = []
        stake = None
        for share in of_kind:
            if share.stake != stake:
                stake = share.stake
                lines += stake.lines
            if share.line:
                lines.append(share.line)
        total = sum((share.points for share in of_kind), Fraction(0))
        clause = of_kind[0].stake.clause
        if not total:
            yield Award(kind, 0, lines)
            continue
        coupons: list[tuple[Text, int]] = []
        if kind == DISTRICT and contest.rules.switch("D2.round_coupons"):
            coupons = _coupons(contest, of_kind, lines)
            total = Fraction(sum(count for _, count in coupons), UNIT)
        elif kind == DISTRICT:
            total = _running_sum(contest, player, total, "D2", 0, lines)
        elif contest.table == "J":
            total = _running_sum(
                contest, player, total, "J", contest.rules.whole("J.decimals"), lines
            )
        lines.append(
            ClauseLine(clause, say("For matches: {award}", award=points_phrase(kind, units(total))))
        )
        yield Award(kind, units(total), lines, coupons or [(say("Matches"), units(total))])


def _coupons(
    contest: Contest, own: Sequence[Share], lines: list[ClauseLine]
) -> list[tuple[Text, int]]:
    """Round each coupon up (D2): a long match has its own, and short ones share the day's."""
    coupons: dict[Hashable, Fraction] = defaultdict(Fraction)
    names: dict[Hashable, Text] = {}
    for share in own:
        long = share.match.boards >= contest.rules.whole("D2.coupon_boards")
        if share.points:
            key = id(share) if long else share.match.date
            coupons[key] += share.points
            names[key] = (
                say("Match {match}", match=share.match.label)
                if long
                else say("Matches on {date}", date=share.match.date)
            )
    if any(points.denominator > 1 for points in coupons.values()):
        each: list[Text] = [f"{plain(points, 4)} → {ceil(points)}" for points in coupons.values()]
        lines.append(ClauseLine("D2", say("Each coupon is rounded up: {coupons}", coupons=each)))
    return [(names[key], units(ceil(points))) for key, points in coupons.items()]


def _running_sum(
    contest: Contest,
    player: int,
    total: Fraction,
    clause: str,
    decimals: int,
    lines: list[ClauseLine],
) -> Fraction:
    """Round up the sum of all matches so far, and return what is not yet paid of it."""
    step = Fraction(1, 10**decimals)
    before = contest.parts.league.get(player, 0) + contest.earlier.league.get(player, 0)
    paid, due = ceil(before / step) * step, ceil((before + total) / step) * step
    contest.league[player] = total
    if due - paid != total:
        text = say(
            "All matches so far make {total}, rounded up to {due}; {paid} was given before.",
            total=plain(before + total),
            due=plain(due),
            paid=plain(paid),
        )
        lines.append(ClauseLine(clause, text))
    return due - paid
