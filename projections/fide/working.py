"""A FIDE step in words, under the clauses of the regulations."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from projections.core import (
    MONTH,
    RATED,
    ClauseLine,
    Event,
    Game,
    StoredStep,
    Text,
    Working,
    fixed,
    game_in,
    met,
    not_rated,
    period_of,
    plain,
    say,
    seen_by,
    signed,
)
from projections.fide import formulas, tables
from projections.fide.formulas import Details, FirstGames, MonthSoFar
from projections.fide.rating import ENTRY, PROVISIONAL, WHY_NOT, StepFacts
from projections.fide.rules import Rules

_WHY_K = {
    "stated": say("as the seed stated"),
    "new": say("for a new player"),
    "junior": say("for a junior"),
    "top": say("for a player who has reached the top rating"),
    "other": say("for an established player"),
}
_TITLES: dict[str, Text] = {
    RATED: "",
    PROVISIONAL: say("provisional"),
    ENTRY: say("enters the list"),
}


def _hundredths(value: int) -> str:
    return signed(Fraction(value, 100))


def event_working(player: int, step: StoredStep, event: Event, rules: Rules) -> Working:
    """Return how an event brings a player's month, or their first rating, to this step."""
    facts = StepFacts(*step.facts)
    games = [
        (seen_by(player, game_in(event, number), Details._fields), rating)
        for number, rating in facts.counted
    ]
    lines: list[ClauseLine] = []
    if games and facts.own is not None:
        lines += _rated(games, facts.own, MonthSoFar(*facts.so_far), step.date, rules)
    elif games:
        lines += [met(game, rating) for game, rating in games]
        if facts.so_far:
            lines += newcomer_lines(FirstGames(*facts.so_far), rules)
        else:
            lines.append(ClauseLine("8.2.1", say("a first event with no points is dropped")))
    lines += [
        not_rated(player, game_in(event, number), WHY_NOT[why]) for number, why in facts.left_out
    ]
    records = [number for number, _ in facts.counted] + [number for number, _ in facts.left_out]
    return Working(_TITLES.get(step.kind, say("not rated")), lines, records)


def _rated(
    games: Sequence[tuple[Game, int]], own: int, earlier: MonthSoFar, date: str, rules: Rules
) -> Iterator[ClauseLine]:
    yield ClauseLine("", say("played with the rating {rating}", rating=own))
    surplus = 0
    for game, other in games:
        lead, expected = (
            formulas.counted_lead(game, own, other, rules),
            formulas.expected(game, own, other, rules),
        )
        points = formulas.points(game)
        surplus += points - expected
        difference: Text = say("difference {lead}", lead=signed(lead))
        if lead != own - other:
            difference = say(
                "difference {lead}, counted as {capped}",
                lead=signed(own - other),
                capped=signed(lead),
            )
        sum_ = f"{plain(Fraction(points, 100))} − {fixed(Fraction(expected, 100), 2)}"
        sum_ += f" = {_hundredths(points - expected)}"
        yield ClauseLine("8.3.1", [met(game, other).text, difference, sum_])
    yield ClauseLine(
        "8.3.2", say("score − expected in this event: {sum}", sum=_hundredths(surplus))
    )
    if earlier.games:
        text = say(
            "earlier in the month: games {games}, score − expected {sum}",
            games=earlier.games,
            sum=_hundredths(earlier.surplus),
        )
        yield ClauseLine("8.3.2", text)
    month = earlier._replace(games=earlier.games + len(games), surplus=earlier.surplus + surplus)
    yield ClauseLine("8.3.3", say("K is {k}, {why}", k=month.k, why=_WHY_K[month.why_k]))
    if (k := month.k_used(rules)) != month.k:
        formula = f"K = ⌊{rules.k_limit} / {month.games}⌋ = {k}"
        yield ClauseLine(
            "8.3.3", say("cut down for the month's many games: {formula}", formula=formula)
        )
    text = say(
        "the month so far: {formula}, rounded to {change}, from {rating} on the list of "
        "{date} to {after}",
        formula=f"{k} × {_hundredths(month.surplus)} = {_hundredths(k * month.surplus)}",
        change=signed(month.change(rules)),
        rating=month.rating,
        date=period_of(date, MONTH).first,
        after=month.rating + month.change(rules),
    )
    yield ClauseLine("8.3.4", text)


def newcomer_lines(results: FirstGames, rules: Rules) -> Iterator[ClauseLine]:
    """Yield how far a newcomer has come, and their first rating once they have one."""
    text = say(
        "so far against rated players: games {games} of {needed}, points {points}",
        games=results.games,
        needed=rules.entry_games,
        points=plain(Fraction(results.points, 100)),
    )
    yield ClauseLine("7.1.4", text)
    if results.games < rules.entry_games:
        return
    whole = results.with_draws(rules)
    mean, dp = plain(Fraction(whole.opposition, whole.games), 3), tables.dp(whole.share())
    text = say(
        "with {draws} draws against {rating}: mean opponent {mean}, share of the points {share}",
        draws=rules.entry_draws,
        rating=rules.entry_opponent,
        mean=mean,
        share=fixed(Fraction(whole.share(), 100), 2),
    )
    yield ClauseLine("8.2.2", text)
    rating, formula = whole.performance(), f"{mean} {'−' if dp < 0 else '+'} {abs(dp)}"
    yield ClauseLine(
        "8.2.3",
        say("mean opponent + dp: {formula}, rounded to {rating}", formula=formula, rating=rating),
    )
    if rating > rules.entry_highest:
        yield ClauseLine(
            "8.2.3", say("a first rating is at most {rating}", rating=rules.entry_highest)
        )
    elif rating < rules.entry_lowest:
        yield ClauseLine(
            "7.1.4", say("a first rating is listed from {rating}", rating=rules.entry_lowest)
        )
