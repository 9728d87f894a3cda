"""TBN as a rating system: matches one at a time, each on its own date."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import chain, repeat
from operator import itemgetter
from typing import ClassVar

from projections.core import bloodbowl
from projections.core.book import NOT_RATED, SEED, START, Book, StoredStep
from projections.core.columns import GameColumns
from projections.core.games import game_in, seen_by
from projections.core.history import NOBODY, RATEABLE, Directive, Event, Game
from projections.core.messages import Message
from projections.core.parameters import Parameter, decimal
from projections.core.system import RuleViolation, System, Working, check_field
from projections.core.words import ClauseLine, TextTable, say
from projections.tbn import checks, working
from projections.tbn.exchange import Details, Terms, exchange, terms_under, within_bounds
from projections.tbn.rules import (
    NEW_KHORNE,
    OWN_IMPORTANCE,
    PARAMETERS,
    TIER,
    UNIT,
    Rules,
    importance_parameter,
    read_rules,
    tier_parameter,
)


@cache
def _margin(score1: str, score2: str, status: str) -> int:
    return int(score1) - int(score2) if status in RATEABLE else 0


_Match = tuple[str, int, int, int, int, str, int, Terms | None]
"""Time, event, game, both coaches, status, margin and terms."""


def _matches(date: str, events: Sequence[Event], rules: Rules) -> Iterable[_Match]:
    """Return a day's matches by time."""
    terms = terms_under(rules, date < NEW_KHORNE)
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


def _passed_over(book: Book, event: Event, number: int, rules: Rules) -> bool:
    """Give both coaches a step that says so, if a match is not rated."""
    game = game_in(event, number)
    reason = working.why_unrated(game.status, Details(*game.details).importance, rules)
    if reason:
        book.unrated[event.id, reason.template] += 1
        for coach in {game.player1, game.player2} - {NOBODY}:
            now = book[coach].rating
            book[coach].steps.append(
                StoredStep(game.date, NOT_RATED, event.id, number, now, now, 0)
            )
    return bool(reason)


def _rosters(game: Game) -> tuple[str, str]:
    details = Details(*game.details)
    return details.roster1, details.roster2


class Tbn(System[Rules]):
    name = "tbn"
    title = "TBN, the Blood Bowl coach ranking"
    version = 2
    editions: ClassVar[Mapping[str, Sequence[Parameter]]] = {"1": PARAMETERS}
    places = 6
    shown_places = 2
    issuer = "naf"
    zero_sum = ("match",)
    game_fields = Details._fields
    word_fields: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "roster": ("roster1", "roster2"),
        "tier": ("tier1", "tier2"),
        "importance": ("importance",),
        "variant": ("variant",),
    }
    own_files_only = True

    def rules(self, values: Mapping[str, str]) -> Rules:
        return read_rules(values)

    def parameter(self, key: str, edition: str) -> Parameter:
        if key.casefold().startswith(TIER):
            return tier_parameter(key[len(TIER) :])
        if key.casefold().startswith(OWN_IMPORTANCE):
            return importance_parameter(key[len(OWN_IMPORTANCE) :])
        return super().parameter(key, edition)

    def meanings(self, kind: str, rules: Rules) -> Mapping[str, str]:
        return bloodbowl.meanings(kind, rules.rosters, rules.importances)

    def check_detail(self, field: str, value: str) -> str:
        return checks.check_detail(field, value)

    def check_game(
        self, score1: str, score2: str, status: str, details: tuple[str, ...], rules: Rules
    ) -> str:
        if status in RATEABLE and not (score1.isdecimal() and score2.isdecimal()):
            template = "score {score1} to {score2}: touchdowns are whole numbers from 0"
            raise RuleViolation("result", Message("result", template, score1=score1, score2=score2))
        checks.check_details(details, status, rules)
        return status

    def check_directive(self, kind: str, fields: Mapping[str, str], rules: Rules) -> dict[str, str]:
        if kind != SEED:
            template = "A tbn pool takes no {kind}; a coach can be seeded."
            raise RuleViolation("order", Message("directive", template, kind=kind))
        bounds = decimal(Fraction(rules.floor, UNIT), Fraction(rules.ceiling, UNIT))
        return {"rating": check_field("rating", fields["rating"], bounds)}

    def apply_directive(self, book: Book, directive: Directive, rules: Rules) -> None:
        account = book[directive.player]
        rating = int(Fraction(directive.fields["rating"]) * UNIT)
        account.steps.append(
            StoredStep(directive.date, SEED, 0, directive.id, account.rating, rating, None)
        )
        account.rating = rating

    def rate(self, book: Book, date: str, events: Sequence[Event], rules: Rules) -> None:
        floor, ceiling, forecasts = rules.floor, rules.ceiling, book.forecasts
        matches = _matches(date, events, rules)
        by_id = {event.id: event for event in events}
        for _, event, number, coach1, coach2, status, margin, terms in matches:
            if (status or not terms) and _passed_over(book, by_id[event], number, rules):
                continue
            assert terms
            first, second = book[coach1], book[coach2]
            one, two = first.rating, second.rating
            if one is None:
                one = rules.start
                first.steps.append((date, START, event, number, None, one, None))
            if two is None:
                two = rules.start
                second.steps.append((date, START, event, number, None, two, None))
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
                forecasts.append((game_in(by_id[event], number), expected))

    def working(self, player: int, step: StoredStep, event: Event | None, rules: Rules) -> Working:
        after = working.points(step.after or 0)
        if event is None:
            return Working("", [ClauseLine("start", say("seeded at {rating}", rating=after))], ())
        if step.kind == START:
            line = ClauseLine("start", say("a new coach starts at {rating}", rating=after))
            return Working(say("start"), [line], ())
        game = game_in(event, step.record)
        lines = working.match_lines(player, game, step.before or 0, step.facts, rules)
        return Working("", lines, (game.id,))

    def figures(
        self, player: int, step: StoredStep, event: Event, rules: Rules
    ) -> Mapping[str, Decimal]:
        if step.kind != "match" or step.before is None:
            return {}
        game = seen_by(player, game_in(event, step.record), self.game_fields)
        terms = terms_under(rules, game.date < NEW_KHORNE)(*game.details)
        assert terms
        gap, _ = exchange(step.before - step.facts, 0, terms, rules)
        return {"gap": Decimal(gap).scaleb(-self.places)}

    def sheets(self, event: Event, rules: Rules) -> Sequence[TextTable]:
        return bloodbowl.event_sheets(event, _rosters)
