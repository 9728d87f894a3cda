"""TBN's steps in words, and its results sheet."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from projections.core.exact import plain, signed
from projections.core.history import PLAYED, Event, Game
from projections.core.unplayed import not_rated, result_text
from projections.core.words import ClauseLine, Text, TextTable, Who, say
from projections.tbn.exchange import (
    exchange,
    factor_keys,
    terms_under,
    tiers,
    weight_of,
    within_bounds,
)
from projections.tbn.rules import UNIT, Rules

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
    whole, millionths = divmod(abs(units), UNIT)
    return f"{'-' * (units < 0)}{whole}.{millionths:06}".rstrip("0").rstrip(".")


def match_lines(player: int, game: Game, own: int, other: int, rules: Rules) -> list[ClauseLine]:
    """The exchange from this coach's side, given both ratings before the match."""
    if game.status != PLAYED:
        return [not_rated(player, game)]
    if player == game.player2:
        roster1, roster2, tier1, tier2, *rest = game.details
        game = game._replace(
            player2=game.player1,
            score1=game.score2,
            score2=game.score1,
            details=(roster2, roster1, tier2, tier1, *rest),
        )
    early = game.date < "2021"
    terms, margin = terms_under(rules, early)(*game.details), int(game.score1) - int(game.score2)
    gap, gain = exchange(own - other, margin, terms, rules)
    outcome = (margin > 0) - (margin < 0)
    both = tiers(game.details, early, rules)
    handicaps = [rules.handicaps[tier] for tier in both] if both else [0, 0]
    keys = factor_keys(margin, game.details[4], game.details[5], rules)
    share = plain(outcome - Fraction(gap, rules.gap_scale), 9)
    weight = plain(weight_of(margin, game.details[4], game.details[5], rules), 9)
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
        ClauseLine("H", _handicap(game, both, rules)),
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
                a=plain(rules.factors[keys[0]]),
                b=plain(rules.factors[keys[1]]),
                c=plain(rules.factors[keys[2]]),
                margin=_FACTORS[keys[0]],
                importance=_FACTORS[keys[1]],
                game=_FACTORS[keys[2]],
                product=weight,
            ),
        ),
        ClauseLine("R×C", f"{share} × {weight} = {signed(Fraction(gain, UNIT))}"),
    ]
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


def _handicap(game: Game, both: tuple[int, int] | None, rules: Rules) -> Text:
    if both is None:
        if any(game.details[:2]):
            return say("no handicap: the roster table in force lacks one of the rosters")
        return say("no handicap: no rosters were recorded")
    sides = [
        say("{roster}, tier {tier}: {h}", roster=roster, tier=tier, h=points(rules.handicaps[tier]))
        if roster
        else say("tier {tier}: {h}", tier=tier, h=points(rules.handicaps[tier]))
        for roster, tier in zip(game.details, both, strict=False)
    ]
    return say("own handicap {own}; opponent's {other}", own=sides[0], other=sides[1])


def sheets(event: Event) -> Sequence[TextTable]:
    """Each coach's record, best first, and the matches."""
    records: dict[int, list[int]] = defaultdict(lambda: [0] * 5)
    for game in event.games:
        if game.status == PLAYED:
            one, two = int(game.score1), int(game.score2)
            for coach, own, other in ((game.player1, one, two), (game.player2, two, one)):
                record = records[coach]
                record[0 if own > other else 1 if own == other else 2] += 1
                record[3] += own
                record[4] += other
    ranked = sorted(records.items(), key=lambda r: (-2 * r[1][0] - r[1][1], r[1][4] - r[1][3]))
    standings = TextTable(
        say("Standings"),
        [say("Coach"), say("Won"), say("Drawn"), say("Lost"), say("Touchdowns")],
        [[Who(coach), *record[:3], f"{record[3]}-{record[4]}"] for coach, record in ranked],
    )
    matches = TextTable(
        say("Matches"),
        [
            say("Date"),
            say("Round"),
            say("Coach"),
            say("Roster"),
            say("Result"),
            say("Coach"),
            say("Roster"),
        ],
        [
            [
                game.date,
                game.round or "",
                Who(game.player1),
                game.details[0],
                result_text(game),
                Who(game.player2) if game.player2 else "",
                game.details[1],
            ]
            for game in event.games
        ],
    )
    return [standings, matches]
