"""A report or a dispute as one visitor may see it."""

from dataclasses import replace

from cli.web.naming import player_name
from cli.web.visit import Visit
from ledger.results import GameInfo, RecordReport, Report


def seen_report(visit: Visit, report: Report) -> Report:
    """Return a report with the names that the visitor may know."""
    if visit.is_officer:
        return report
    one, two = (player_name(visit, id) for id in (report.player, report.opponent))
    names = {report.opponent_name: two, report.player_name: one}
    history = [replace(step, by=names.get(step.by, step.by)) for step in report.history]
    return replace(report, player_name=one, opponent_name=two or None, history=history)


def seen_game(visit: Visit, game: GameInfo) -> GameInfo:
    """Return a game with the names that the visitor may know."""
    if visit.is_officer:
        return game
    one, two = (player_name(visit, id) for id in (game.ledger_id1, game.ledger_id2))
    return replace(game, player1=one, player2=two)


def seen_record(visit: Visit, id: str) -> RecordReport:
    """Return a game, or a bridge entry, with the names that the visitor may know."""
    found = visit.ledger.show_record(id)
    if isinstance(record := found.record, GameInfo):
        return replace(found, record=seen_game(visit, record))
    if visit.is_officer:
        return found
    return replace(found, record=replace(record, players=[player_name(visit, visit.player)]))
