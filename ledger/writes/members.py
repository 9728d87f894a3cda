"""What a club records of its members: their clubs, their pins, and the return of their points."""

from ledger.command import Command, Staged
from ledger.errors import Refused
from ledger.queries import awards, ranking
from ledger.queries.members import club_histories, still_owed
from ledger.store.facts_awards import AwardsReported, PinsHandedOver, ReportedAward
from ledger.store.personal import Note
from ledger.text.names import tidy, title_key
from ledger.text.wording import counted
from ledger.views.invariants import date_in_the_future, last_possible_day
from ledger.views.lookup import choose_pool
from ledger.views.view import Pool, View
from ledger.writes.players import living_player
from projections.core.history import END_OF_TIME
from projections.core.messages import Message, fragment


def join_club(command: Command, player: str, club: str, since: str) -> Staged:
    if since > last_possible_day():
        raise Refused(date_in_the_future(since))
    person, club = living_player(command.view, player), tidy(club)
    command.note({person.player: Note(clubs={since: club})}, lasting=False)
    history = club_histories(command.view, [person.player])[person.player]
    later = (
        day
        for day in history.noted
        if day > since and title_key(history.on(day)) != title_key(club)
    )
    if until := min(later, default=""):
        message = Message(
            "later-club",
            "That holds until {date}, when {name} is noted with {club}.",
            date=until,
            name=person.shown,
            club=history.on(until) or fragment("no club"),
        )
        command.warnings.append(message)
    summary = f"{person.shown} belongs to {club or 'no club'} from {since}."
    return Staged("member", summary, f"p{person.player}")


def _owed(view: View, pool: Pool, player: int, date: str) -> list[str]:
    titles = ranking.titles(view, pool, "", date) if pool.system.honour else []
    own = (one for one in titles if one.id == f"p{player}")
    return [one.title for one in still_owed(view, pool, own, END_OF_TIME)]


def hand_over_pins(
    command: Command, player: str, title: str, date: str, pool_name: str | None
) -> Staged:
    view = command.view
    if date > last_possible_day():
        raise Refused(date_in_the_future(date))
    person = living_player(view, player)
    pools = [choose_pool(view.pools, pool_name)] if pool_name else view.pools.values()
    owing = {pool.name: pins for pool in pools if (pins := _owed(view, pool, person.player, date))}
    if len(owing) > 1:
        choose_pool({name: view.pools[name] for name in owing}, None)  # which asks for one
    pool, owed = next(iter(owing.items()), ("", []))
    given = [each for each in owed if not title or title_key(each) == title_key(title)]
    if not given:
        message = Message(
            "no-pin-owed",
            "{name} is owed no such pin on {date}. Owed: {owed}.",
            name=person.shown,
            date=date,
            owed=", ".join(owed) or fragment("nothing"),
            field="title",
        )
        raise Refused(message)
    command.add(PinsHandedOver(pool=pool, date=date, player=person.player, titles=tuple(given)))
    summary = f"{person.shown} got the pin for {' and '.join(given)} on {date}."
    return Staged("pin", summary, f"p{person.player}")


def report_awards(
    command: Command, period: awards.ReturnPeriod, club: str, pool_name: str | None
) -> Staged:
    pool = awards.pool_of_awards(command.pools, pool_name)
    due = awards.due(command.view, pool, period, club)
    if not due:
        message = Message(
            "nothing-to-report",
            "Nothing was stored: the period has no awards that are not reported already.",
        )
        raise Refused(message)
    sent = tuple(
        ReportedAward(event=event, date=date, player=player, points=tuple(map(str, points)))
        for date, event, player, points, _ in sorted(due)
    )
    since, until = period
    command.add(
        AwardsReported(pool=pool.name, since=since, until=until, club=tidy(club), awards=sent)
    )
    corrections = sum(one.correction for one in due)
    what = counted(len(due) - corrections, "award")
    what += f" and {counted(corrections, 'correction')}" if corrections else ""
    span = f"{period.since} to {period.until}" if period.since else f"up to {period.until}"
    return Staged("awards-reported", f"Recorded as reported, {span}: {what}.", span)
