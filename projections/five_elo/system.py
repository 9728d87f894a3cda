"""5ELO as a rating system: whole tournaments and matches, each on its last day."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import ClassVar

from projections.core.book import SEED, Account, Book, StoredStep
from projections.core.history import Directive, Event
from projections.core.messages import Message
from projections.core.parameters import Parameter
from projections.core.system import ELO_SCALE, EntryProgress, EventProblem, Honour, System, Working
from projections.core.words import ClauseLine, Text, TextTable, say
from projections.five_elo import a2, checks, classes, entry, milestones
from projections.five_elo.games import A2, FIELDS
from projections.five_elo.groups import groups_on
from projections.five_elo.rating import GroupRating
from projections.five_elo.rules import PARAMETERS, Rules, read_rules
from projections.five_elo.sheets import sheets
from projections.five_elo.working import play_working, seed_working


class FiveElo(System[Rules]):
    name = "5elo"
    title = "5ELO, Elo for club blitz"
    version = 2
    editions: ClassVar[Mapping[str, Sequence[Parameter]]] = {"1": PARAMETERS}
    places = 0
    shown_places = 0
    rating_scale = ELO_SCALE
    speed = "blitz"
    rates_whole_events = True
    own_files_only = True
    issuer = "fide"
    honour = "class"
    getting_started = Message(
        "getting-started",
        "Import a players file with ratings, seed some with {action:seed NAME RATING}, or "
        "start everybody level with {action:set_rules default_seed=1500 {option:reason …}}.",
    )
    directives = (SEED, A2)
    zero_sum = ("tournament", "match")
    game_fields = FIELDS
    word_fields: ClassVar[Mapping[str, tuple[str, ...]]] = {"kind": ("kind",)}

    def rules(self, values: Mapping[str, str]) -> Rules:
        return read_rules(values)

    def meanings(self, kind: str, rules: Rules) -> Mapping[str, str]:
        return checks.KINDS

    def check_detail(self, field: str, value: str) -> str:
        return checks.check_detail(field, value)

    def check_game(
        self, score1: str, score2: str, status: str, details: tuple[str, ...], rules: Rules
    ) -> str:
        return checks.check_game(score1, score2, status, details)

    def check_event(self, event: Event, rules: Rules) -> Sequence[EventProblem]:
        return checks.check_event(event, rules)

    def check_directive(self, kind: str, fields: Mapping[str, str], rules: Rules) -> dict[str, str]:
        return checks.check_directive(kind, fields)

    def rate(self, book: Book, date: str, events: Sequence[Event], rules: Rules) -> None:
        for group in groups_on(date, events):
            GroupRating(book, date, group, rules).run()

    def apply_directive(self, book: Book, directive: Directive, rules: Rules) -> None:
        if directive.kind == A2:
            a2.correct(book, directive, rules)
        else:
            account, rating = book[directive.player], int(directive.fields["rating"])
            entry.seed(
                account,
                StoredStep(directive.date, SEED, 0, directive.id, account.rating, rating, None),
            )

    def working(self, player: int, step: StoredStep, event: Event | None, rules: Rules) -> Working:
        if step.kind == SEED:
            return seed_working(step)
        if event is None:
            return Working(say("A2 correction"), a2.working(player, step, rules), ())
        return play_working(player, step, event, rules)

    def sheets(self, event: Event, rules: Rules) -> Sequence[TextTable]:
        return sheets(event)

    def columns(self, account: Account) -> dict[str, Decimal | str | None]:
        held = classes.honours(account)
        return {"class": held[-1].name if held else None}

    def honours(self, account: Account) -> Sequence[Honour]:
        return classes.honours(account)

    def outlook(self, account: Account, rules: Rules) -> Sequence[ClauseLine]:
        if account.rating is not None:
            return ()
        return list(milestones.outlook(entry.progress_of(account), rules))

    def newcomer(self, account: Account, rules: Rules) -> EntryProgress | None:
        so_far = entry.progress_of(account)
        estimate = so_far.estimate(rules) if so_far.games else None
        return EntryProgress(
            so_far.games, rules.entry_games, estimate, so_far.opponents, rules.entry_opponents
        )

    def why_listed(self, steps: Iterable[StoredStep], rules: Rules) -> Text:
        taken = list(steps)
        return milestones.why_listed(taken, rules) if taken else super().why_listed(taken, rules)

    def preview(self, book: Book, directive: Directive, rules: Rules) -> Sequence[TextTable]:
        return a2.preview(book, directive, rules)

    def diagnosis(self, book: Book, rules: Rules) -> Sequence[TextTable]:
        return a2.diagnosis(book, rules)
