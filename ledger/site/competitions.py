"""What a competition's page says: its table or bracket, its results, and who has still to play."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from ledger import results
from ledger.site.corrections import corrected_results
from ledger.site.figures import amount
from ledger.site.people import key_of, token
from ledger.site.pools import PoolPages
from ledger.site.sheets import Cell, Column, ShownSheet, lay_out
from ledger.views.competitions import shares
from projections.competitions.stages import knockout_order
from projections.core.history import Event, Game
from projections.core.unplayed import result_text
from projections.core.words import OfRecords, Text, TextTable, Who, say

_STAGES = {-2: "final", -4: "semifinal", -8: "quarterfinal", -16: "last-16"}

_Figure = Callable[[results.TableWorking], Decimal | int | str | None]


class Stage(NamedTuple):
    name: str
    ties: Sequence[results.Tie]


class CompetitionPage(NamedTuple):
    report: results.CompetitionReport
    events: Sequence[Event]
    tables: Sequence[ShownSheet]  # one for each group
    stages: Sequence[Stage]
    through: Sequence[str]  # in a cup, who waits for their next tie
    games: ShownSheet | None
    corrected: set[int]


def competition_page(pages: PoolPages, number: int) -> CompetitionPage:
    report = pages.competition_report(number)
    whole = (pages.history.event(key_of(id)) for id in report.events)
    events = [shares(pages.view, pages.pool, event)[number] for event in whole]
    games = sorted((g for event in events for g in event.games), key=lambda g: (g.date, g.round))
    corrections = (one for event in events for one in pages.history.corrections(event.id))
    return CompetitionPage(
        report,
        events,
        [
            _table(pages, report, group, list(rows))
            for group, rows in groupby(report.table, lambda row: row.group)
        ],
        [
            Stage(_stage(pages, stage, depth), list(ties))
            for (depth, stage), ties in groupby(report.bracket, lambda tie: (tie.depth, tie.stage))
        ],
        _through(report.bracket),
        _games(pages, games) if games and report.kind != "series" else None,
        corrected_results(corrections),
    )


def _through(ties: Sequence[results.Tie]) -> list[str]:
    """Return those who have won every tie so far, unless only the cup's winner is left."""
    sides = [(id, tie.winner) for tie in ties for id in (tie.id1, tie.id2) if id]
    beaten = {id for id, winner in sides if winner not in (id, None)}
    playing = {id for id, winner in sides if winner is None}
    left = list(dict.fromkeys(id for id, _ in sides if id not in beaten))
    return [id for id in left if id not in playing] if left[1:] else []


def _stage(pages: PoolPages, stage: str | None, depth: int = 0) -> str:
    """Return a stage's name, translated if it is a usual one."""
    _ = pages.words.gettext
    if usual := _STAGES.get(knockout_order(stage or "") or 0):
        return pages.words.term(usual, "value").capitalize()
    return pages.privacy.text(stage) or (_("round {number}").format(number=depth) if depth else "")


def _table(
    pages: PoolPages,
    report: results.CompetitionReport,
    group: str | None,
    rows: Sequence[results.TableWorking],
) -> ShownSheet:
    _, public = pages.words.gettext, pages.privacy.text

    def column(heading: str, style: str, figure: _Figure, english: str = "") -> Column:
        return Column(english, heading, style, [Cell(amount(figure(row))) for row in rows])

    def name(row: results.TableWorking) -> Cell:
        entry = [public(amount(row.columns.get(field))) for field in ("team", "roster")]
        entry.append(_("withdrew") if row.columns.get("withdrawn") == "yes" else "")
        return Cell(token(key_of(row.id)), under=" · ".join(filter(None, entry)))

    def tie_break(kind: str) -> Column:
        return column(pages.words.term(kind, "column"), "n wide", lambda row: row.columns.get(kind))

    def evening(number: int, event: str) -> Column:
        return column(str(number), "", lambda row: _evening(row, event), english=str(number))

    notes = []
    if report.kind == "series":
        middle = [evening(number, event) for number, event in enumerate(report.events, 1)]
        if not all(one.counted for row in rows for one in row.results):
            notes.append(_("A result in brackets does not count towards the total."))
    else:
        middle = [
            column(_("Played"), "n", lambda row: row.played),
            column(_("W"), "n", lambda row: row.won),
            column(_("D"), "n", lambda row: row.drawn),
            column(_("L"), "n", lambda row: row.lost),
        ]
        if pages.has_rosters:
            score = column(_("Score"), "wide", lambda r: f"{amount(r.scored)}-{amount(r.conceded)}")
            middle.append(score)
        middle += [tie_break(kind) for kind in report.tiebreaks if kind != "scored"]
        if report.tiebreaks:
            names = ", ".join(pages.words.term(kind, "column") for kind in report.tiebreaks)
            notes.append(_("Ties are broken by: {tiebreaks}.").format(tiebreaks=names))
    middle.append(column(_("Bonus"), "n wide", lambda row: row.bonus or None))
    columns = [
        column(_("Rank"), "n", lambda row: row.rank),
        Column("", _("Name"), "who", [name(row) for row in rows]),
        *(one for one in middle if one.english or any(cell.text for cell in one.cells)),
        column(_("Points"), "n key", lambda row: row.points),
    ]
    title = ", ".join(filter(None, [_("Standings"), public(group)]))
    return ShownSheet("", title, columns, notes)


def _evening(row: results.TableWorking, event: str) -> str:
    found = next((one for one in row.results if one.record == event), None)
    if not found:
        return ""
    return amount(found.points) if found.counted else f"({amount(found.points)})"


def _games(pages: PoolPages, games: Sequence[Game]) -> ShownSheet:
    _, fields = pages.words.gettext, pages.pool.system.game_fields

    def row(game: Game) -> list[Text]:
        details = dict(zip(fields, game.details, strict=True))
        stage = _stage(pages, details.get("stage"))
        return [
            f"{game.date} · {stage}" if stage else game.date,
            "" if stage else game.round or "",
            Who(game.player1),
            details.get("roster1", ""),
            OfRecords((game.id,), result_text(game)),
            Who(game.player2),
            details.get("roster2", ""),
        ]

    side: list[Text] = [_("Name"), say("Roster")]
    header = [say("Date"), say("Round"), *side, say("Result"), *side]
    return lay_out(pages, TextTable(_("Results"), header, list(map(row, games))))
