"""Players' reports and disputes, each with all that was answered to it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ledger.errors import Refused
from ledger.queries.decisions import decisions
from ledger.results import Decision, Report, ReportStep
from ledger.store.chain import ChainEntry
from ledger.store.facts_reports import RecordDisputed, ReportAnswered, ReportingSet, ResultReported
from ledger.text.wording import RESULT_FIELDS, result_of
from ledger.views.amendments import fields_of
from ledger.views.history import entries_by_event, first_events_of, load_amended
from ledger.views.people import PlayerNames
from ledger.views.view import Pool, View
from projections.core.history import Game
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
    def has_counted(self) -> bool:
        return isinstance(self.opening, ResultReported) and self.game is not None

    @property
    def status(self) -> str:
        if self.has_counted:
            return "counted"
        if self.answers:
            return _STATUS_AFTER[self.answers[-1][1].action]
        return "waiting" if isinstance(self.opening, ResultReported) else "disputed"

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


def turned(fields: Mapping[str, str]) -> dict[str, str]:
    """A game's fields from the other player's side."""
    other = {"1": "2", "2": "1"}
    return {name[:-1] + other.get(name[-1], name[-1]): value for name, value in fields.items()}


def _as_counted(view: View, chosen: Sequence[Case]) -> dict[str, dict[str, str]]:
    """By report, its game's fields as they stand, from its writer's side, unless that is void."""
    games = {case.id: int(case.game[1:]) for case in chosen if case.game and case.has_counted}
    first = first_events_of(view, "g", sorted(games.values()))
    entries = entries_by_event(view, set(first.values()))
    homes = {event: load_amended(view, event, own) for event, own in entries.items()}
    found = {}
    for case in (case for case in chosen if case.id in games):
        home = homes[first[games[case.id]]]
        game, (player, opponent) = home.record(games[case.id]), case.parties(view)
        if isinstance(game, Game) and home.stands(game.id):
            fields = dict(fields_of(game, home.pool.system.game_fields))
            fields["event"] = f"e{home.holder(game.id)}"
            is_turned = player == view.root(game.player2) or opponent == view.root(game.player1)
            found[case.id] = turned(fields) if is_turned else fields
    return found


def as_reports(view: View, chosen: Sequence[Case], seen_by: int | None) -> list[Report]:
    """A player, `seen_by`, is shown no note but their own."""
    names = PlayerNames(view, (key for case in chosen for key in case.parties(view)))
    made = decisions(view, (entry.decision for case in chosen for entry, _ in case.answers))
    counted = _as_counted(view, chosen)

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
        first = step(case.entry, opening)
        if isinstance(opening, ResultReported):
            stated, now = (
                {**opening.fields, "competition": opening.competition},
                counted.get(case.id, {}),
            )
            fields = _shown(stated | {k: now[k] for k in now if k in (*stated, *RESULT_FIELDS)})
            changed = {k: v for k, v in _shown(stated).items() if v != fields.get(k)}
            first = replace(first, fields=changed)
        else:
            fields = {"date": opening.date}
        date, result = fields.pop("date"), fields.pop("result", None)
        return Report(
            id=case.id,
            kind="result" if others else "dispute",
            pool=opening.pool,
            status="voided" if case.has_counted and case.id not in counted else case.status,
            open=case.is_open,
            player=f"p{player}",
            player_name=names[player],
            opponent=f"p{others[0]}" if others else None,
            opponent_name=names[others[0]] if others else None,
            date=date,
            result=result,
            fields=fields,
            game=case.game,
            history=[first, *(step(*pair) for pair in case.answers)],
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
