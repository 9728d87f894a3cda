"""TBN's steps in words."""

from fractions import Fraction
from functools import lru_cache

from projections.core.exact import plain, signed
from projections.core.games import seen_by
from projections.core.history import CONCESSION, PLAYED, Game
from projections.core.unplayed import REASONS, not_rated
from projections.core.words import ClauseLine, Phrase, Text, Who, say
from projections.tbn.exchange import (
    Details,
    exchange,
    factors,
    terms_under,
    tiers,
    weight_of,
    within_bounds,
)
from projections.tbn.rules import IMPORTANCE, NEW_KHORNE, UNIT, Rules

_FACTORS = {
    "narrow_win": say("narrow margin or draw"),
    "big_win": say("big margin"),
    "league": say("league"),
    "open": say("open"),
    "online": say("online"),
    "cup": say("cup"),
    "playoff": say("playoff"),
    "classic": say("classic game"),
    "variant": say("variant"),
}


@lru_cache(maxsize=256)  # a step repeats its ratings, and every step the handicaps
def points(units: int) -> str:
    """Return millionths as a decimal, with no trailing zeros."""
    whole, millionths = divmod(abs(units), UNIT)
    return f"{'-' if units < 0 else ''}{whole}.{millionths:06}".rstrip("0").rstrip(".")


def why_unrated(status: str, importance: str, rules: Rules) -> Phrase | None:
    """Return why a match is not rated, or None if it is."""
    if status != PLAYED and not (status == CONCESSION and rules.rates_concessions):
        return REASONS[status]
    if rules.importance_factor(importance) is None:
        return say("its importance has no factor in the rules of that day")
    return None


def match_lines(player: int, game: Game, own: int, other: int, rules: Rules) -> list[ClauseLine]:
    """Return the exchange from this coach's side, given both ratings before the match."""
    game = seen_by(player, game, Details._fields)
    details, old_khorne = Details(*game.details), game.date < NEW_KHORNE
    terms = terms_under(rules, old_khorne)(*details)
    if (reason := why_unrated(game.status, details.importance, rules)) or not terms:
        return [not_rated(player, game, reason or "")]
    margin = int(game.score1) - int(game.score2)
    gap, gain = exchange(own - other, margin, terms, rules)
    outcome = (margin > 0) - (margin < 0)
    both = tiers(details, old_khorne, rules)
    handicaps = [rules.handicaps[tier] for tier in both] if both else [0, 0]
    (size, a), (importance, b), (form, c) = factors(
        margin, details.importance, details.variant, rules
    )
    share = plain(outcome - Fraction(gap, rules.gap_scale), 9)
    weight = plain(weight_of(margin, details.importance, details.variant, rules), 9)
    uncapped = own - other + terms.advantage
    gap_sum = (
        f"({points(own)} + {points(handicaps[0])}) − ({points(other)} + {points(handicaps[1])})"
        f" = {points(uncapped)}"
    )
    ratio = f"({points(gap)})" if gap < 0 else points(gap)
    ratio += f" / {points(rules.gap_scale)}"
    lines = [
        ClauseLine(
            "",
            say(
                "{score} against {opponent}, then rated {rating}",
                score=f"{game.score1}-{game.score2}",
                opponent=Who(game.player2),
                rating=points(other),
            ),
        ),
        ClauseLine("H", _handicap(details, both, rules)),
        ClauseLine(
            "E",
            say("gap {sum}", sum=gap_sum)
            if gap == uncapped
            else say("gap {sum}, held at {gap}", sum=gap_sum, gap=points(gap)),
        ),
        ClauseLine("R", _result(outcome, ratio, share)),
        ClauseLine(
            "C",
            say(
                "{a} ({margin}) × {b} ({importance}) × {c} ({game}) = {product}",
                a=plain(a),
                b=plain(b),
                c=plain(c),
                margin=_FACTORS[size],
                importance=_FACTORS[importance] if importance in IMPORTANCE else importance,
                game=_FACTORS[form],
                product=weight,
            ),
        ),
        ClauseLine("R×C", f"{share} × {weight} = {signed(Fraction(gain, UNIT))}"),
    ]
    if game.status == CONCESSION:
        lines.insert(1, ClauseLine("R", say("a concession, which counts at its recorded score")))
    if (cut := within_bounds(gain, own, other, rules)) != gain:
        text = say(
            "cut short to {gain} for both coaches: ratings stay within {floor} and {ceiling}",
            gain=signed(Fraction(cut, UNIT)),
            floor=points(rules.floor),
            ceiling=points(rules.ceiling),
        )
        lines.append(ClauseLine("bounds", text))
    return lines


def _result(outcome: int, ratio: str, share: str) -> Text:
    if outcome > 0:
        return say("a win: {sum}", sum=f"1 − {ratio} = {share}")
    if outcome < 0:
        return say("a loss: {sum}", sum=f"−(1 + {ratio}) = {share}")
    return say("a draw: {sum}", sum=f"−{ratio} = {share}")


def _handicap(details: Details, both: tuple[int, int] | None, rules: Rules) -> Text:
    if both is None:
        if details.roster1 or details.roster2:
            return say("no handicap: the roster table in force lacks one of the rosters")
        return say("no handicap: no rosters were recorded")
    sides = [
        say("{roster}, tier {tier}: {h}", roster=roster, tier=tier, h=points(rules.handicaps[tier]))
        if roster
        else say("tier {tier}: {h}", tier=tier, h=points(rules.handicaps[tier]))
        for roster, tier in zip((details.roster1, details.roster2), both, strict=True)
    ]
    return say("own handicap {own}; opponent's {other}", own=sides[0], other=sides[1])
