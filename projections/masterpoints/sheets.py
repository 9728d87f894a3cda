"""A team event as its players expect to see it: the ranking, every match, and the coupons."""

from collections.abc import Iterable

from projections.core.exact import fixed
from projections.core.words import OfRecords, Text, TextTable, Who, say
from projections.masterpoints.awards import Payment, Payout
from projections.masterpoints.contest import Contest
from projections.masterpoints.matches import HALVES, MatchTeam, score_text, team_name
from projections.masterpoints.points import points_phrase


def team_sheets(contest: Contest) -> list[TextTable]:
    rankings = [_ranking(contest, group) for group in sorted(contest.groups)]
    return [*rankings, _matches(contest)] if contest.matches else rankings


def _ranking(contest: Contest, group: str) -> TextTable:
    entries = [entry for entry in contest.entries if entry.group == group]
    rows: list[list[Text]] = []
    for entry in sorted(entries, key=lambda entry: (entry.place is None, entry.place)):
        vp = contest.vp.get(contest.keys[entry.row.fields.get("entry", "")])
        rows.append(
            [
                OfRecords((entry.row.id,), entry.place or ""),
                team_name(entry.row),
                [Who(player) for player in entry.row.players],
                entry.row.fields.get("points", "" if vp is None else fixed(vp, 2)),
            ]
        )
    title = say("Ranking, {group}", group=group) if group else say("Ranking")
    return TextTable(title, [say("Place"), say("Team"), say("Players"), say("Points")], rows)


def _team(side: MatchTeam) -> Text:
    if not side.lineups:
        return side.name
    players: list[Text] = [
        Who(player)
        if halves == HALVES
        else say("{player} ({part})", player=Who(player), part=str(halves / HALVES))
        for player, halves in side.players.items()
    ]
    return say("{team}: {players}", team=side.name, players=players)


def _matches(contest: Contest) -> TextTable:
    rows: list[list[Text]] = []
    for match in contest.matches:
        home, away = match.sides
        result = score_text(match, 0)
        for side in match.sides:
            if match.row.fields.get("winner") == side.label:
                result = say("{score}; won by {team}", score=result, team=side.name)
        record = f"r{match.row.id}" if match.row.id > 0 else ""
        rows.append(
            [
                record,
                match.label,
                match.round or "",
                _team(home),
                _team(away),
                match.boards or "",
                OfRecords((match.row.id,), result),
            ]
        )
    header = [
        say("Id"),
        say("Match"),
        say("Round"),
        say("Home"),
        say("Away"),
        say("Boards"),
        say("Score"),
    ]
    return TextTable(say("Matches"), header, rows)


def coupon_sheets(payments: Iterable[tuple[int, Payment]]) -> list[TextTable]:
    """Each player's coupons. D1: a bonus has its own; D2: so has a long match."""
    rows: list[list[Text]] = [
        [Who(player), award.lines[-1].clause, what, points_phrase(award.kind, count)]
        for player, payment in sorted(payments, key=lambda pair: pair[1].row.id)
        for award in payment.awards
        if award.units
        for what, count in award.coupons or [(say("Place") if award.units > 0 else "", award.units)]
    ]
    header = [say("Player"), say("Table"), say("For"), say("Award")]
    return [TextTable(say("Coupons"), header, rows)] if rows else []


def unpaid_sheets(payout: Payout) -> list[TextTable]:
    """Why a group earns nothing by place: it has not ended, or misses a minimum or a condition."""
    rows: list[list[Text]] = []
    for scales in payout.scales.values():
        if not any(scale.awards for scale in scales):
            for clause, text in (scale.lines[-1] for scale in scales if scale.lines):
                rows += [] if [clause, text] in rows else [[clause, text]]
    return [TextTable(say("Not paid"), [say("Table"), say("Reason")], rows)] if rows else []
