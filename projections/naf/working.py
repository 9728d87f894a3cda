"""A NAF game's step in words."""

from fractions import Fraction

from projections.core import (
    ClauseLine,
    Event,
    Phrase,
    StoredStep,
    Working,
    fixed,
    game_in,
    met,
    plain,
    say,
    score_of,
    seen_by,
    signed,
)
from projections.naf import formulas
from projections.naf.formulas import Details, EventSize
from projections.naf.rules import UNIT, Rules


def _points(units: int) -> str:
    return plain(Fraction(units, UNIT))


def game_working(player: int, step: StoredStep, event: Event, rules: Rules) -> Working:
    """Return how a game moved a coach's rating with the roster that they played."""
    game = seen_by(player, game_in(event, step.record), Details._fields)
    details, own, (roster, other, *kept) = Details(*game.details), step.before or 0, step.facts
    size = EventSize(*kept)
    gap = formulas.gap(other - own, details.team_deficit, rules)
    expected, k, score = formulas.expected(gap), size.k(rules), score_of(game)
    sum_ = f"({_points(other)} − {_points(own)}) / {plain(rules.scale)}"
    if details.team_deficit:
        sum_ += f" + ({details.team_rating2} − {details.team_rating1}) / {plain(rules.team_scale)}"
    gain = signed(Fraction(formulas.gain(k, score, expected), UNIT))
    change = f"{k} × ({plain(score)} − {fixed(expected, 6)}) = {gain}"
    lines = [
        met(game, [details.roster2, _points(other)]),
        ClauseLine("E", say("gap {sum}", sum=f"{sum_} = {plain(gap)}")),
        ClauseLine(
            "E",
            say(
                "expected score: {formula}",
                formula=f"1 / (1 + 10^{plain(gap)}) = {fixed(expected, 6)}",
            ),
        ),
        ClauseLine("K", _k_line(size, rules)),
        ClauseLine("K", say("change, K × (score − expected): {formula}", formula=change)),
    ]
    return Working(roster, lines, (game.id,))


def _k_line(size: EventSize, rules: Rules) -> Phrase:
    n = size.n(rules)
    formula = say(
        "K = {factor} × √{n}, rounded to {k}", factor=plain(rules.k_factor), n=n, k=size.k(rules)
    )
    if size.major:
        return say("a major: {formula}", formula=formula)
    if size.stated:
        return say(
            "entrants: {count}, counted as {n}; {formula}",
            count=size.coaches,
            n=n,
            formula=formula,
        )
    return say(
        "coaches who played: {count}, counted as {n}; {formula}",
        count=size.coaches,
        n=n,
        formula=formula,
    )
