"""Glicko-2 as a rating system."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import ClassVar

from projections.core import (
    ELO_SCALE,
    RATED,
    SEED,
    START,
    Account,
    Book,
    Check,
    ClauseLine,
    Directive,
    Event,
    Game,
    GameSystem,
    Parameter,
    Period,
    StoredStep,
    Text,
    Working,
    days_after,
    fixed,
    period_of,
    plain,
    say,
    score_of,
)
from projections.glicko2 import accounts, formulas
from projections.glicko2.accounts import PeriodSoFar, StepFacts
from projections.glicko2.rules import (
    DEVIATION,
    PARAMETERS,
    PLACES,
    VOLATILITY,
    VOLATILITY_UNIT,
    Figures,
    Rules,
    read_rules,
)
from projections.glicko2.working import games_working


class Glicko2(GameSystem[Rules]):
    name = "glicko2"
    title = "Glicko-2, with a deviation for each rating"
    editions: ClassVar[Mapping[str, Sequence[Parameter]]] = {"1": PARAMETERS}
    places = PLACES
    shown_places = 2
    rating_scale = ELO_SCALE
    game_fields = ("stage",)
    seed_fields = ("deviation", "volatility")
    seed_checks: ClassVar[Mapping[str, Check]] = {"deviation": DEVIATION, "volatility": VOLATILITY}

    def rules(self, values: Mapping[str, str]) -> Rules:
        return read_rules(values)

    def period_length(self, rules: Rules) -> str:
        return rules.period

    def apply_directive(self, book: Book, directive: Directive, rules: Rules) -> None:
        account, fields, through = book[directive.player], directive.fields, ""
        _, deviation, volatility = accounts.figures_of(account) or rules.start
        if directive.date:
            period = period_of(directive.date, rules.period)
            deviation = accounts.so_far(account, period, rules).deviation
            through = days_after(period.first, -1)
        if "deviation" in fields:
            deviation = self.units(fields["deviation"])
        if "volatility" in fields:
            volatility = int(Fraction(fields["volatility"]) * VOLATILITY_UNIT)
        rating = self.units(fields["rating"])
        stated = {
            "deviation": self.shown(deviation),
            "volatility": plain(volatility / VOLATILITY_UNIT, 8),
        }
        account.steps.append(
            (directive.date, SEED, 0, directive.id, account.rating, rating, stated)
        )
        accounts.keep(account, Figures(rating, deviation, volatility), through)

    def rate(self, book: Book, date: str, events: Sequence[Event], rules: Rules) -> None:
        period = period_of(date, rules.period)
        for event in events:
            games = [
                one for one in event.days[date] if not self.passes_over(book, event, one, rules)
            ]
            _rate_together(book, event.id, games, period, rules)

    def aged(self, account: Account, date: str, rules: Rules) -> Account:
        figures = accounts.figures_of(account)
        if not figures:
            return account
        period = period_of(date, rules.period)
        idle = accounts.idle_before(account, period.number + 1, rules)
        if idle:
            account = replace(account)
            accounts.keep(account, formulas.after_idling(figures, idle), period.last)
        return account

    def stated(self, field: str, value: str) -> Text:
        if field == "deviation":
            return say("deviation {value}", value=value)
        return say("volatility {value}", value=value)

    def explain(self, player: int, step: StoredStep, event: Event, rules: Rules) -> Working:
        return games_working(player, step, event, rules)

    def columns(self, account: Account) -> dict[str, Decimal | str | None]:
        figures = accounts.figures_of(account)
        if not figures:
            return {"deviation": None, "volatility": None}
        return {
            "deviation": Decimal(figures.deviation).scaleb(-PLACES),
            "volatility": Decimal(fixed(Fraction(figures.volatility, VOLATILITY_UNIT), 6)),
        }

    def spread(self, step: StoredStep) -> int | None:
        if step.kind == RATED:
            return StepFacts(*step.facts).deviation
        if step.kind == SEED:
            return self.units(step.facts["deviation"])
        return int(step.facts) if step.kind == START else None

    def outlook(self, account: Account, rules: Rules) -> Sequence[ClauseLine]:
        figures = accounts.figures_of(account)
        if not figures:
            return ()
        text = say(
            "the deviation is {deviation}; each period without a game adds {growth}² to its square",
            deviation=self.shown(figures.deviation),
            growth=plain(formulas.SCALE * figures.volatility / VOLATILITY_UNIT, 4),
        )
        return [ClauseLine("step 6", text)]


def _rate_together(
    book: Book, event: int, games: Sequence[Game], period: Period, rules: Rules
) -> None:
    """Add one day's games of an event to their players' period, with a step for each player."""
    played: dict[int, list[tuple[int, int, float]]] = {}
    for game in games:
        score = score_of(game)
        played.setdefault(game.player1, []).append((game.id, game.player2, score))
        played.setdefault(game.player2, []).append((game.id, game.player1, 1 - score))
    before = {player: accounts.so_far(book[player], period, rules) for player in played}
    weights = {player: formulas.weight(own.deviation) for player, own in before.items()}
    if book.forecasts is not None:
        book.forecasts += [
            (game, formulas.forecast(before[game.player1].start, before[game.player2].start))
            for game in games
        ]
    for player, own_games in played.items():
        account, own, date = book[player], before[player], games[0].date
        information, surprise, met = own.information, own.surprise, []
        for number, opponent, score in own_games:
            other = before[opponent]
            known, gained = formulas.terms(own.rating - other.rating, weights[opponent], score)
            information += known
            surprise += gained
            met.append((number, other.rating, other.deviation))
        start, record = own.start, met[0][0]
        if account.rating is None:
            account.rating = own.rating
            account.steps.append((date, START, event, record, None, own.rating, own.deviation))
        after = formulas.after_games(start, information, surprise, rules.tau)
        idle = 0 if own.games else accounts.idle_before(account, period.number, rules)
        facts = list(own), idle, met, after.deviation
        account.steps.append((date, RATED, event, record, account.rating, after.rating, facts))
        sums = PeriodSoFar(*start, information, surprise, own.games + len(met))
        accounts.keep(account, after, period.last, sums)
        account.games += len(met)
        account.last = date
