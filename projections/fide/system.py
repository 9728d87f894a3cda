"""FIDE's regulations as a rating system."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from projections.core import (
    ELO_SCALE,
    MONTH,
    SEED,
    Account,
    Book,
    Check,
    ClauseLine,
    Directive,
    EntryProgress,
    Event,
    GameSystem,
    Message,
    Parameter,
    StoredStep,
    Text,
    Working,
    check_field,
    check_outside_rating,
    check_score,
    say,
    whole,
)
from projections.fide import accounts
from projections.fide.formulas import Details
from projections.fide.rating import rate_event
from projections.fide.rules import PARAMETERS, RATING, K, Rules, check_speed, read_rules
from projections.fide.working import event_working, newcomer_lines

_CHECKS: dict[str, Check] = {
    "rating1": check_outside_rating,
    "rating2": check_outside_rating,
    "speed": check_speed,
}


class Fide(GameSystem[Rules]):
    name = "fide"
    title = "Chess ratings by FIDE's regulations"
    editions: ClassVar[Mapping[str, Sequence[Parameter]]] = {"2025": PARAMETERS}
    places = shown_places = 0
    rating_scale = ELO_SCALE
    issuer = "fide"
    game_fields = Details._fields
    seed_fields = ("k", "junior_until")
    seed_checks: ClassVar[Mapping[str, Check]] = {
        "rating": RATING,
        "k": K,
        "junior_until": whole(1900, 2200),
    }
    getting_started = Message(
        "getting-started",
        "A first rating needs games against rated players: import a players file with ratings, or "
        "seed some with {action:seed NAME RATING}.",
    )

    def rules(self, values: Mapping[str, str]) -> Rules:
        return read_rules(values)

    def period_length(self, rules: Rules) -> str:
        return MONTH

    def check_detail(self, field: str, value: str) -> str:
        value = value.strip()
        return check_field(field, value, _CHECKS[field]) if value and field in _CHECKS else value

    def check_game(
        self, score1: str, score2: str, status: str, details: tuple[str, ...], rules: Rules
    ) -> str:
        return check_score(score1, score2, status)

    def apply_directive(self, book: Book, directive: Directive, rules: Rules) -> None:
        account, rating = book[directive.player], int(directive.fields["rating"])
        stated = {key: value for key, value in directive.fields.items() if key != "rating"}
        account.steps.append(
            (directive.date, SEED, 0, directive.id, account.rating, rating, stated)
        )
        accounts.seed(account, directive.date, rating, stated, rules)

    def rate(self, book: Book, date: str, events: Sequence[Event], rules: Rules) -> None:
        ending = (event for event in events if event.date == date and event.games)
        for event in sorted(ending, key=lambda event: event.days[date][0].time):
            rate_event(book, event, rules)

    def working(self, player: int, step: StoredStep, event: Event | None, rules: Rules) -> Working:
        if event is None:
            return super().working(player, step, event, rules)
        return self.explain(player, step, event, rules)

    def stated(self, field: str, value: str) -> Text:
        return f"K = {value}" if field == "k" else say("a junior to the end of {year}", year=value)

    def explain(self, player: int, step: StoredStep, event: Event, rules: Rules) -> Working:
        if step.kind != SEED:
            return event_working(player, step, event, rules)
        text = say(
            "seeded at {rating}, the outside rating in the result file", rating=step.after or 0
        )
        return Working(say("seed"), [ClauseLine("seed", text)], (step.record,))

    def outlook(self, account: Account, rules: Rules) -> Sequence[ClauseLine]:
        waits = account.rating is None
        return list(newcomer_lines(accounts.results_of(account), rules)) if waits else ()

    def newcomer(self, account: Account, rules: Rules) -> EntryProgress | None:
        results = accounts.results_of(account)
        estimate = (
            min(results.with_draws(rules).performance(), rules.entry_highest)
            if results.games
            else None
        )
        return EntryProgress(results.games, rules.entry_games, estimate)
