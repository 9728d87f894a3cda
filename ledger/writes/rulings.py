"""How a report or a dispute ends: its result counts, or an officer rules on it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ledger.command import Command, Staged
from ledger.errors import Refused
from ledger.queries.evidence import show_record
from ledger.queries.reports import WHEN_COUNTED, Case, as_reports, cases, find_case
from ledger.results import Reported
from ledger.store.facts_reports import ReportAnswered, ReportingSet, ResultReported
from ledger.text.wording import RESULT_FIELDS
from ledger.views.history import events_between, load_events
from ledger.views.lookup import choose_pool
from ledger.views.view import View
from ledger.writes import corrections, games, voiding
from ledger.writes.fields import normalize_fields
from projections.core.messages import Message, as_message, joined

_OUTCOMES = {
    "waiting": "{id} waits for {opponent} to confirm it.",
    "confirmed": "{id} is confirmed, and counts once an officer accepts it.",
    "contested": "{id} is contested, and waits for an officer.",
    "disputed": "{id} disputes {game}, and waits for an officer.",
    "counted": "{id} counts, as {game}.",
    "upheld": "{id} is upheld.",
    "declined": "{id} is declined.",
    "withdrawn": "{id} is withdrawn.",
}


def open_case(view: View, text: str) -> Case:
    case = find_case(view, text)
    if not case.is_open:
        template = "{id} is already {status}."
        raise Refused(Message("report-closed", template, id=case.id, status=case.status))
    return case


def close_about(
    command: Command, number: int, kind: str, player: int | None, change: Staged | None = None
) -> Reported:
    """End a decision about a report, and show that as the player who acted may see it.

    One that records or changes a game is logged as any such decision is.
    """
    view = command.view
    command.flush()
    case = cases(view)[number]
    if change is None and case.status == "counted":
        change = Staged("record", "", case.game or "")
    written = command.close(*(change or Staged(kind, "", case.id)))
    (report,) = as_reports(view, [case], player)
    summary = Message(
        f"report-{case.status}",
        _OUTCOMES[case.status],
        id=case.id,
        opponent=report.opponent_name,
        game=case.game,
    )
    if written.summary:
        summary = joined(summary, as_message("changed", written.summary))
    return Reported(**vars(replace(written, summary=summary)), report=report)


def equal_games(view: View, reported: ResultReported, first: str, last: str) -> Iterator[int]:
    """The stored games of these days that may be the one reported."""
    fields, pool = reported.fields, view.pools[reported.pool]
    sides = {
        (view.root(reported.player), fields["score1"]),
        (view.root(reported.opponent), fields["score2"]),
    }
    for event in load_events(view, [n for _, _, n in events_between(view, pool, first, last)]):
        for game in event.games:
            stated = {"time": game.time, "round": str(game.round or "")}
            if (
                first <= game.date <= last
                and {(game.player1, game.score1), (game.player2, game.score2)} == sides
                and all(fields.get(name, value) == value for name, value in stated.items() if value)
            ):
                yield game.id


def count_result(command: Command, case: Case, over: Mapping[str, str], *, again: bool) -> int:
    """Record a reported game, with some fields over its own, and return its number.

    If an officer has entered it meanwhile, it is that game.
    """
    view, reported = command.view, case.opening
    assert isinstance(reported, ResultReported)
    again, fields = again or reported.again, dict(reported.fields)
    if not again and over.keys().isdisjoint({"result", "date", *RESULT_FIELDS}):
        claimed = {other.game for other in cases(view).values() if other.status == "counted"}
        for game in equal_games(view, reported, fields["date"], fields["date"]):
            if f"g{game}" not in claimed:
                return game
    for _, answer in case.answers:
        fields |= answer.fields if answer.action == "confirm" else {}
    if "result" in over:
        fields = {name: value for name, value in fields.items() if name not in RESULT_FIELDS}
    fields |= {"competition": reported.competition, **over}
    names = f"p{reported.player}", f"p{reported.opponent}"
    result = fields.pop("result", "")
    return games.add_game(command, names, result, fields, reported.pool, None, False, again).game.id


def accept(
    command: Command, text: str, given: Mapping[str, object], void: bool, again: bool
) -> Reported:
    """Count a reported result, or uphold a dispute and correct or void its game."""
    case, fields = open_case(command.view, text), normalize_fields(given)
    game, change = 0, None
    if void and (fields or not case.game):
        template = "{option:void} is for a disputed game, and takes no fields."
        raise Refused(Message("bad-ruling", template))
    if not case.game:
        game = count_result(command, case, fields, again=again)
    elif fields:
        change = corrections.correct(command, case.game, fields)
    elif not show_record(command.view, case.game).stands:  # it was put right meanwhile
        command.needs_reason()
    elif void:
        change = voiding.void(command, case.game)
    else:
        command.needs_reason()
        template = "This changes nothing in {game}: {action:correct} or {action:void} does."
        command.warnings.append(Message("game-unchanged", template, game=case.game))
    command.add(ReportAnswered(report=case.opening.report, action="accept", game=game))
    return close_about(command, case.opening.report, "accept", None, change)


def decline(command: Command, text: str) -> Reported:
    command.needs_reason()
    number = open_case(command.view, text).opening.report
    command.add(ReportAnswered(report=number, action="decline"))
    return close_about(command, number, "decline", None)


def set_reporting(command: Command, counts: str, pool_name: str | None) -> Staged:
    """Say when a reported result counts. Those that are confirmed already stay in the queue."""
    pool, counts = choose_pool(command.pools, pool_name, needs="games").home, counts.casefold()
    if counts not in WHEN_COUNTED:
        template = "A reported result counts once it is confirmed, or once it is accepted."
        raise Refused(Message("bad-setting", template, field="counts"))
    command.add(ReportingSet(pool=pool.name, counts=counts))
    template = "In {pool}, a reported result now counts once it is {counts}."
    return Staged("reporting", Message("reporting-set", template, pool=pool.name, counts=counts))
