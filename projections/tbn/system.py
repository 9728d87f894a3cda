"""TBN as a rating system: matches one at a time, each on its own date."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, repeat
from operator import itemgetter
from typing import ClassVar

from projections.core.book import Book, StoredStep
from projections.core.columns import GameColumns
from projections.core.history import NOBODY, PLAYED, Directive, Event
from projections.core.parameters import Parameter, decimal
from projections.core.system import RuleViolation, System, Working, check_field
from projections.core.unplayed import REASONS
from projections.core.words import ClauseLine, TextTable, say
from projections.tbn import checks, working
from projections.tbn.exchange import FIELDS, Terms, exchange, terms_under, within_bounds
from projections.tbn.rules import PARAMETERS, TIER, UNIT, Rules, read_rules, tier_parameter


@cache
def _margin(score1: str, score2: str, status: str) -> int:
    return 0 if status else int(score1) - int(score2)


_Match = tuple[str, int, int, int, int, str, int, Terms]


def _matches(date: str, events: Sequence[Event], rules: Rules) -> Iterable[_Match]:
    """A day's matches by time, each with its event."""
    terms = terms_under(rules, date < "2021")
    days = [(event.id, GameColumns.of(event.days[date])) for event in events]
    matches = chain.from_iterable(
        zip(
            day.time, repeat(event), day.id, day.player1, day.player2,
            day.status, map(_margin, day.score1, day.score2, day.status), map(terms, *day.details),
        )
        for event, day in days
    )  # fmt: skip
    timed = any(any(day.time) for _, day in days)
    return sorted(matches, key=itemgetter(0)) if timed else matches


def _pass_over(
    book: Book, date: str, event: int, number: int, status: str, coaches: set[int]
) -> None:
    book.unrated[event, REASONS[status].template] += 1
    for coach in coaches - {NOBODY}:
        now = book[coach].rating
        book[coach].steps.append(StoredStep(date, "unrated", event, number, now, now, 0))


class Tbn(System[Rules]):
    name = "tbn"
    title = "TBN, the Blood Bowl coach ranking"
    version = 1
    editions: ClassVar[Mapping[str, Sequence[Parameter]]] = {"1": PARAMETERS}
    places = 6
    shown_places = 2
    issuer = "naf"
    zero_sum = ("match",)
    game_fields = FIELDS

    def rules(self, values: Mapping[str, str]) -> Rules:
        return read_rules(values)

    def parameter(self, key: str, edition: str) -> Parameter:
        if key.casefold().startswith(TIER):
            return tier_parameter(key[len(TIER) :])
        return super().parameter(key, edition)

    def check_detail(self, field: str, value: str) -> str:
        return checks.check_detail(field, value)

    def check_game(
        self, score1: str, score2: str, status: str, details: tuple[str, ...], rules: Rules
    ) -> str:
        if status == PLAYED and not (score1.isdecimal() and score2.isdecimal()):
            raise RuleViolation(
                "result", f"score {score1} to {score2}: touchdowns are whole numbers from 0"
            )
        checks.check_rosters(details, status, rules)
        return status

    def check_directive(self, kind: str, fields: Mapping[str, str], rules: Rules) -> dict[str, str]:
        if kind != "seed":
            raise RuleViolation("order", f"A tbn pool takes no {kind}; a coach can be seeded.")
        bounds = decimal(Fraction(rules.floor, UNIT), Fraction(rules.ceiling, UNIT))
        return {"rating": check_field("rating", fields["rating"], bounds)}

    def apply_directive(self, book: Book, order: Directive, rules: Rules) -> None:
        account = book[order.player]
        rating = int(Fraction(order.fields["rating"]) * UNIT)
        account.steps.append(
            StoredStep(order.date, "seed", 0, order.id, account.rating, rating, None)
        )
        account.rating = rating

    def rate(self, book: Book, date: str, events: Sequence[Event], rules: Rules) -> None:
        floor, ceiling, forecasts = rules.floor, rules.ceiling, book.forecasts
        matches = _matches(date, events, rules)
        games = {} if forecasts is None else {g.id: g for e in events for g in e.days[date]}
        for _, event, number, coach1, coach2, status, margin, terms in matches:
            if status:
                _pass_over(book, date, event, number, status, {coach1, coach2})
                continue
            first, second = book[coach1], book[coach2]
            one, two = first.rating, second.rating
            if one is None:
                one = rules.start
                first.steps.append((date, "start", event, number, None, one, None))
            if two is None:
                two = rules.start
                second.steps.append((date, "start", event, number, None, two, None))
            gap, gain = exchange(one - two, margin, terms, rules)
            after1, after2 = one + gain, two - gain
            if not (floor <= after1 <= ceiling and floor <= after2 <= ceiling):
                gain = within_bounds(gain, one, two, rules)
                after1, after2 = one + gain, two - gain
            first.rating, second.rating = after1, after2
            first.steps.append((date, "match", event, number, one, after1, two))
            second.steps.append((date, "match", event, number, two, after2, one))
            first.games += 1
            second.games += 1
            first.last = second.last = date
            if forecasts is not None:
                # The exchange is fair when the expected outcome, from −1 to 1, is E / scale.
                expected = Fraction(rules.gap_scale + gap, 2 * rules.gap_scale)
                forecasts.append((games[number], expected))

    def working(self, player: int, step: StoredStep, event: Event | None, rules: Rules) -> Working:
        after = working.points(step.after or 0)
        if event is None:
            return Working("", [ClauseLine("start", say("seeded at {rating}", rating=after))], ())
        if step.kind == "start":
            line = ClauseLine("start", say("a new coach starts at {rating}", rating=after))
            return Working(say("start"), [line], ())
        game = next(game for game in event.days[step.date] if game.id == step.record)
        lines = working.match_lines(player, game, step.before or 0, step.facts, rules)
        return Working("", lines, (game.id,))

    def sheets(self, event: Event, rules: Rules) -> Sequence[TextTable]:
        return working.sheets(event)
