"""A Glicko-2 step in words, under the numbers of the paper's steps."""

from fractions import Fraction

from projections.core import (
    ClauseLine,
    Event,
    StoredStep,
    Working,
    fixed,
    game_in,
    met,
    period_of,
    plain,
    say,
    score_of,
    seen_by,
    signed,
)
from projections.glicko2 import formulas
from projections.glicko2.accounts import PeriodSoFar, StepFacts
from projections.glicko2.formulas import SCALE, SUM_UNIT
from projections.glicko2.rules import UNIT, VOLATILITY_UNIT, Figures, Rules


def _points(units: int) -> str:
    return plain(Fraction(units, UNIT))


def _volatility(figures: Figures) -> str:
    return plain(Fraction(figures.volatility, VOLATILITY_UNIT))


def _sum(units: int) -> str:
    return fixed(Fraction(units, SUM_UNIT), 6)


def games_working(player: int, step: StoredStep, event: Event, rules: Rules) -> Working:
    """Return how one day's games in an event bring a player's period to this step's rating."""
    facts = StepFacts(*step.facts)
    before = PeriodSoFar(*facts.before)
    text = say(
        "at the period's start, {date}: rating {rating}, deviation {deviation}, "
        "volatility {volatility}",
        date=period_of(step.date, rules.period).first,
        rating=_points(before.rating),
        deviation=_points(before.deviation),
        volatility=_volatility(before.start),
    )
    lines = [ClauseLine("step 1", text)]
    if facts.idle:
        text = say(
            "periods without a game, which widened that deviation: {count}", count=facts.idle
        )
        lines.append(ClauseLine("step 6", text))
    information, surprise = before.information, before.surprise
    if before.games:
        text = say(
            "earlier games of the period, which are rated with these: {count}, with {sums}",
            count=before.games,
            sums=[f"Σ g²E(1−E) = {_sum(information)}", f"Σ g(s−E) = {_sum(surprise)}"],
        )
        lines.append(ClauseLine("period", text))
    for number, rating, deviation in facts.games:
        game = seen_by(player, game_in(event, number), ())
        g, lead = formulas.weight(deviation), before.rating - rating
        known, gained = formulas.terms(lead, g, score_of(game))
        information, surprise = information + known, surprise + gained
        told = met(game, f"{_points(rating)} ± {_points(deviation)}").text
        figures = f"g = {fixed(g, 6)}", f"E = {fixed(formulas.expected(lead, g), 6)}"
        lines.append(ClauseLine("", [told, *figures]))
    lines += _result(before.start, information, surprise, rules)
    return Working("", lines, [number for number, _, _ in facts.games])


def _result(start: Figures, information: int, surprise: int, rules: Rules) -> list[ClauseLine]:
    after = formulas.after_games(start, information, surprise, rules.tau)
    v, gained = formulas.variance(information), _sum(surprise)
    phi, new_phi = (fixed(one.deviation / UNIT / SCALE, 6) for one in (start, after))
    change = signed(Fraction(after.rating - start.rating, UNIT))
    return [
        ClauseLine("step 3", f"v = 1 / Σ g²E(1−E) = 1 / {_sum(information)} = {fixed(v, 6)}"),
        ClauseLine(
            "step 4", f"Δ = v × Σ g(s−E) = v × {gained} = {fixed(v * surprise / SUM_UNIT, 6)}"
        ),
        ClauseLine(
            "step 5",
            say(
                "the new volatility, with tau = {tau}: {volatility}",
                tau=plain(rules.tau),
                volatility=_volatility(after),
            ),
        ),
        ClauseLine(
            "step 7", f"φ′ = 1 / √(1 / ({phi}² + {_volatility(after)}²) + 1 / v) = {new_phi}"
        ),
        ClauseLine(
            "step 8",
            say(
                "the period so far: {formula}, to rating {rating} and deviation {deviation}",
                formula=f"{SCALE} × φ′² × {gained} = {change}",
                rating=_points(after.rating),
                deviation=_points(after.deviation),
            ),
        ),
    ]
