"""What a player does: report a result, answer the opponent's report, or dispute a game."""

import datetime
from collections.abc import Mapping

from ledger.command import Command
from ledger.errors import Refused
from ledger.queries.reports import (
    CONFIRMED,
    Case,
    cases,
    everything_said,
    find_case,
    turned,
    when_counted,
)
from ledger.results import Reported
from ledger.store.facts_reports import RecordDisputed, ReportAnswered, ResultReported
from ledger.text.names import tidy
from ledger.text.wording import RESULT_FIELDS
from ledger.views.amendments import fields_of, players_of
from ledger.views.invariants import last_possible_day
from ledger.views.lookup import (
    choose_pool,
    find_event,
    find_player,
    pool_of_players,
    timestamp,
    today,
)
from ledger.views.view import View
from ledger.writes.corrections import event_for
from ledger.writes.fields import game_field_names, normalize_fields, only_known, with_fields
from ledger.writes.placing import checked, competition_named, with_event_fields
from ledger.writes.rulings import close_about, count_result, equal_games, open_case
from ledger.writes.targets import find_target
from projections.core.history import Game
from projections.core.messages import Message

LONGEST_NOTE = 1000
LONGEST_VALUE = 200
MOST_OPEN = 20
MOST_IN_A_DAY = 50

_DAYS_APART = 2
"""Two reports of one result so near in time are of one game: people report the next morning."""


def report_result(
    command: Command,
    names: tuple[str, str],
    given: Mapping[str, object],
    pool_name: str | None,
    note: str,
    again: bool,
) -> Reported:
    """Store a player's report, or take it as their answer to the opponent's of the same game."""
    view = command.view
    reported = _read_report(command, names, given, pool_name)
    reported = reported.model_copy(update={"note": _checked_note(note), "again": again})
    _refuse_if_too_many(view, reported.player)
    pair = reported.player, reported.opponent
    theirs = _reports_near(view, reported, pair[::-1])
    ours = turned(reported.fields)
    for case, fields in theirs:
        if not _differences(fields, ours):
            besides = {k: v for k, v in ours.items() if k not in fields}
            return _confirm(command, case, pair[0], besides, reported.note)
    if not again:
        for case, fields in theirs:
            differences = _differences(fields, ours)
            if differences.keys().isdisjoint({"time", "round"}) and (
                fields["date"] == ours["date"] or "score1" not in differences
            ):
                return _answer(command, case, "contest", pair[0], differences, reported.note)
        _refuse_if_known(view, reported)
    _refuse_if_too_many_open(view, reported.player)
    number = command.number("q")
    command.add(reported.model_copy(update={"report": number}))
    return close_about(command, number, "report", pair[0])


def _read_report(
    command: Command, names: tuple[str, str], given: Mapping[str, object], pool_name: str | None
) -> ResultReported:
    """Check it as a typed game is checked. It can name no new player, event or competition."""
    view = command.view
    for name, value in (*given.items(), *zip(("player", "opponent"), names, strict=True)):
        if max(len(name), len(str(value))) > LONGEST_VALUE:
            template = "A value in a report has at most {most} characters."
            raise Refused(Message("too-long", template, most=LONGEST_VALUE, field=name[:20]))
    fields = {name: value for name, value in normalize_fields(given).items() if value}
    event = fields.get("event")
    competition = competition_named(view, fields, pool_name)
    pool_name = competition.pool if competition else pool_name
    pool_name = pool_name or pool_of_players(view, "games", *names)
    pool = choose_pool(view.pools, pool_name, needs="games").home
    only_known(fields, game_field_names(pool), "A game")
    one, two = (find_player(view, name, pool) for name in names)
    blank = ("",) * len(pool.system.game_fields)
    game = Game(0, today(), "", 0, one, two, "", "", "", blank, "", 0)
    game = with_fields(command, pool, game, {"result": "", **fields})
    if game.date > last_possible_day():
        raise Refused(Message("future-date", "A result cannot lie in the future.", field="date"))
    stated = {
        name: value
        for name, value in fields_of(game, pool.system.game_fields).items()
        if name in ("date", *RESULT_FIELDS, *fields)
    }
    if event:
        stated["event"] = fields["event"] = f"e{find_event(view, event, pool)}"
    number, title = event_for(command, pool, fields.get("event", ""), game)
    checked(view, pool, number, title, with_event_fields(view, pool, number, game))
    return ResultReported(
        report=0,
        pool=pool.name,
        player=one,
        opponent=two,
        fields=stated,
        competition=competition.name if competition else "",
    )


def _differences(first: Mapping[str, str], second: Mapping[str, str]) -> dict[str, str]:
    """What the second states otherwise, apart from the date. A result differs as a whole."""
    names = {name for name in first.keys() & second.keys() if first[name] != second[name]}
    names |= set(RESULT_FIELDS) if names.intersection(RESULT_FIELDS) else set()
    return {name: value for name, value in second.items() if name in names - {"date"}}


def _days_near(date: str) -> tuple[str, str]:
    day = datetime.date.fromisoformat(date).toordinal()
    first, last = max(1, day - _DAYS_APART), day + _DAYS_APART
    return str(datetime.date.fromordinal(first)), str(datetime.date.fromordinal(last))


def _reports_near(
    view: View, reported: ResultReported, pair: tuple[int, ...]
) -> list[tuple[Case, Mapping[str, str]]]:
    """The first's unconfirmed reports against the second, of about that day: its own first."""
    date, (first, last) = reported.fields["date"], _days_near(reported.fields["date"])
    near = [
        (case, case.opening.fields)
        for case in cases(view).values()
        if isinstance(case.opening, ResultReported)
        and case.status in ("waiting", "contested")
        and (case.opening.pool, case.parties(view)) == (reported.pool, pair)
        and first <= case.opening.fields["date"] <= last
    ]
    return sorted(near, key=lambda found: found[1]["date"] != date)


def _refuse_if_known(view: View, reported: ResultReported) -> None:
    pair, fields = {reported.player, reported.opponent}, reported.fields
    first, last = _days_near(fields["date"])
    known = [f"g{game}" for game in equal_games(view, reported, first, last)]
    for case in cases(view).values():
        other = case.opening
        if isinstance(other, ResultReported) and case.is_open and set(case.parties(view)) == pair:
            said = (
                other.fields if case.parties(view)[0] == reported.player else turned(other.fields)
            )
            if first <= said["date"] <= last and not _differences(said, fields):
                known.append(case.id)
    if known:
        raise Refused(
            Message(
                "already-reported",
                "That result is already there, as {id}. If this was another game, say so with "
                "{option:again}.",
                id=known[0],
            )
        )


def confirm(command: Command, text: str, player: str) -> Reported:
    case, key = _as_party(command, text, player, 1)
    return _confirm(command, case, key, {}, "")


def _confirm(
    command: Command, case: Case, player: int, besides: dict[str, str], note: str
) -> Reported:
    """What they state `besides` may bear on the rating, so an officer must see it first."""
    view = command.view
    _refuse_if_said(case, "confirmed")
    counts = when_counted(view, view.pools[case.opening.pool]) == CONFIRMED
    counts = counts and besides.keys() <= {"time", "round"}
    game = count_result(command, case, besides, again=False) if counts else 0
    number = case.opening.report
    command.add(
        ReportAnswered(
            report=number, action="confirm", player=player, fields=besides, game=game, note=note
        )
    )
    return close_about(command, number, "confirm", player)


def contest(command: Command, text: str, player: str, note: str) -> Reported:
    case, key = _as_party(command, text, player, 1)
    return _answer(command, case, "contest", key, {}, _checked_note(note))


def withdraw(command: Command, text: str, player: str) -> Reported:
    case, key = _as_party(command, text, player, 0)
    return _answer(command, case, "withdraw", key, {}, "")


def _answer(
    command: Command, case: Case, action: str, player: int, fields: dict[str, str], note: str
) -> Reported:
    if action == "contest":
        _refuse_if_said(case, "contested")
    number = case.opening.report
    command.add(
        ReportAnswered(report=number, action=action, player=player, fields=fields, note=note)
    )
    return close_about(command, number, action, player)


def _refuse_if_said(case: Case, status: str) -> None:
    if case.status == status:
        template = "{id} is already {status}, and waits for an officer."
        raise Refused(Message("already-answered", template, id=case.id, status=status))


def dispute(command: Command, text: str, player: str, note: str) -> Reported:
    """Ask an officer to look at a game, or a bridge entry, of one's own."""
    view, note = command.view, _checked_note(note)
    key, target = find_player(view, player), find_target(view, text)
    if not target.record or key not in map(view.root, players_of(target.record)):
        raise Refused(Message("not-yours", "{id} is not a game of yours.", id=target.id))
    if not note:
        raise Refused(Message("no-note", "Say what is wrong, with {option:note}."))
    for case in cases(view).values():
        if case.is_open and (case.game, case.parties(view)) == (target.id, (key,)):
            template = "You have already disputed {game}, as {id}."
            raise Refused(Message("already-reported", template, game=target.id, id=case.id))
    _refuse_if_too_many(view, key)
    _refuse_if_too_many_open(view, key)
    number = command.number("q")
    command.add(
        RecordDisputed(
            report=number,
            pool=target.home.pool.name,
            player=key,
            record=target.id,
            date=target.record.date if isinstance(target.record, Game) else target.home.date,
            note=note,
        )
    )
    return close_about(command, number, "dispute", key)


def _as_party(command: Command, text: str, player: str, side: int) -> tuple[Case, int]:
    """An open case, and the player if they are its writer (side 0) or the opponent (side 1)."""
    view = command.view
    key, case = find_player(view, player), find_case(view, text)
    if case.parties(view)[side : side + 1] != (key,):
        template = "{id} is not yours to answer." if side else "{id} is not yours to withdraw."
        raise Refused(Message("not-yours", template, id=case.id))
    _refuse_if_too_many(view, key)
    return open_case(view, text), key


def _checked_note(note: str) -> str:
    if len(note) > LONGEST_NOTE:
        template = "A note has at most {most:,} characters: shorten it."
        raise Refused(Message("note-too-long", template, most=LONGEST_NOTE, field="note"))
    return tidy(note)


def _refuse_if_too_many(view: View, player: int) -> None:
    since = timestamp(datetime.datetime.now(datetime.UTC) - datetime.timedelta(days=1))
    lately = (fact for entry, fact in everything_said(view) if entry.recorded_at > since)
    if sum(view.root(fact.player) == player for fact in lately) >= MOST_IN_A_DAY:
        template = "A player can send {most} reports and answers in a day: go on tomorrow."
        raise Refused(Message("too-many-reports", template, most=MOST_IN_A_DAY))


def _refuse_if_too_many_open(view: View, player: int) -> None:
    own = (case for case in cases(view).values() if case.parties(view)[0] == player)
    if sum(case.is_open for case in own) >= MOST_OPEN:
        template = "You have {most} open reports: wait for their answers, or withdraw some."
        raise Refused(Message("too-many-reports", template, most=MOST_OPEN))
