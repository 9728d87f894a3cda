"""Players' reports and disputes, each with all that was answered to it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ledger.errors import Refused
from ledger.queries.decisions import decisions
from ledger.results import Decision, Report, ReportStep
from ledger.store.chain import ChainEntry
from ledger.store.facts_reports import RecordDisputed, ReportAnswered, ReportingSet, ResultReported
from ledger.text.wording import result_of
from ledger.views.people import PlayerNames
from ledger.views.view import Pool, View
from projections.core.messages import Message

CONFIRMED, ACCEPTED = WHEN_COUNTED = ("confirmed", "accepted")

_STATUS_AFTER = {
    "confirm": "confirmed",
    "contest": "contested",
    "withdraw": "withdrawn",
    "accept": "upheld",
    "decline": "declined",
}
_OPEN = ("waiting", "confirmed", "contested", "disputed")

Said = ResultReported | RecordDisputed | ReportAnswered


@dataclass
class Case:
    """A report or dispute, and the answers to it that are in force."""

    entry: ChainEntry
    opening: ResultReported | RecordDisputed
    answers: list[tuple[ChainEntry, ReportAnswered]] = field(default_factory=list)

    @property
    def id(self) -> str:
        return f"q{self.opening.report}"

    @property
    def game(self) -> str | None:
        if isinstance(self.opening, RecordDisputed):
            return self.opening.record
        return next((f"g{answer.game}" for _, answer in self.answers if answer.game), None)

    @property
    def status(self) -> str:
        is_result = isinstance(self.opening, ResultReported)
        if is_result and self.game:
            return "counted"
        if self.answers:
            return _STATUS_AFTER[self.answers[-1][1].action]
        return "waiting" if is_result else "disputed"

    @property
    def is_open(self) -> bool:
        return self.status in _OPEN

    def parties(self, view: View) -> tuple[int, ...]:
        """Its writer, and then a result's opponent. A dispute is its writer's alone."""
        if isinstance(self.opening, ResultReported):
            return view.root(self.opening.player), view.root(self.opening.opponent)
        return (view.root(self.opening.player),)


def cases(view: View) -> dict[int, Case]:
    """All that are in force, by number."""
    found = [Case(*pair) for pair in view.facts_in_force(ResultReported.NAME, ResultReported)]
    found += [Case(*pair) for pair in view.facts_in_force(RecordDisputed.NAME, RecordDisputed)]
    by_number = {c.opening.report: c for c in sorted(found, key=lambda c: c.opening.report)}
    for entry, answer in view.facts_in_force(ReportAnswered.NAME, ReportAnswered):
        if answer.report in by_number:
            by_number[answer.report].answers.append((entry, answer))
    return by_number


def find_case(view: View, text: str) -> Case:
    wanted = text.strip().casefold()
    if case := next((one for one in cases(view).values() if one.id == wanted), None):
        return case
    raise Refused(
        Message(
            "no-such-report",
            'There is no report "{id}": {action:reports} lists them, as q1, q2…',
            id=text[:20],
            field="id",
        )
    )


def when_counted(view: View, pool: Pool) -> str:
    """The pool's setting: whether a reported result counts once confirmed, or once accepted."""
    settings = view.facts_in_force(ReportingSet.NAME, ReportingSet)
    return next((f.counts for _, f in reversed(settings) if f.pool == pool.home.name), CONFIRMED)


def list_reports(
    view: View, pool: Pool | None, player: int | None, seen_by: int | None, closed: bool
) -> list[Report]:
    chosen = [
        case
        for case in cases(view).values()
        if (closed or case.is_open)
        and (pool is None or case.opening.pool == pool.home.name)
        and all(key in case.parties(view) for key in (player, seen_by) if key is not None)
    ]
    return as_reports(view, chosen, seen_by)


def as_reports(view: View, chosen: Sequence[Case], seen_by: int | None) -> list[Report]:
    """A player, `seen_by`, is shown no note but their own."""
    names = PlayerNames(view, (key for case in chosen for key in case.parties(view)))
    made = decisions(view, (entry.decision for case in chosen for entry, _ in case.answers))

    def step(entry: ChainEntry, said: Said) -> ReportStep:
        writer = view.root(said.player)
        return ReportStep(
            decision=f"d{entry.decision}",
            recorded_at=entry.recorded_at,
            action=_action(said),
            by=names[writer] if writer else made[entry.decision].by,
            fields=_shown(said.fields) if isinstance(said, ReportAnswered) else {},
            note=(said.note or None) if seen_by in (None, writer) else None,
            reason=None if writer else made[entry.decision].reason,
        )

    def report(case: Case) -> Report:
        opening, (player, *others) = case.opening, case.parties(view)
        if isinstance(opening, ResultReported):
            fields = _shown({**opening.fields, "competition": opening.competition})
        else:
            fields = {"date": opening.date}
        date, result = fields.pop("date"), fields.pop("result", None)
        return Report(
            id=case.id,
            kind="result" if others else "dispute",
            pool=opening.pool,
            status=case.status,
            open=case.is_open,
            player=f"p{player}",
            player_name=names[player],
            opponent=f"p{others[0]}" if others else None,
            opponent_name=names[others[0]] if others else None,
            date=date,
            result=result,
            fields=fields,
            game=case.game,
            history=[step(case.entry, opening), *(step(*pair) for pair in case.answers)],
        )

    return list(map(report, chosen))


def _action(said: Said) -> str:
    if isinstance(said, ReportAnswered):
        return said.action
    return "report" if isinstance(said, ResultReported) else "dispute"


def _shown(fields: Mapping[str, str]) -> dict[str, str]:
    shown = {name: value for name, value in fields.items() if value}
    if "score1" in shown:
        scores = (shown.pop(name, "") for name in ("score1", "score2", "status"))
        shown["result"] = result_of(*scores)
    return shown


def everything_said(view: View) -> list[tuple[ChainEntry, Said]]:
    """Every report, dispute and answer, reverted or not."""
    return [
        *view.facts_for(ResultReported.NAME, ResultReported),
        *view.facts_for(RecordDisputed.NAME, RecordDisputed),
        *view.facts_for(ReportAnswered.NAME, ReportAnswered),
    ]


def with_notes(view: View, log: Iterable[Decision]) -> list[Decision]:
    """The officer's log: each decision with the report that it is about, and the player's note."""
    said = {f"d{entry.decision}": fact for entry, fact in everything_said(view)}
    return [
        replace(one, report=f"q{fact.report}", note=fact.note or None)
        if (fact := said.get(one.id))
        else one
        for one in log
    ]
