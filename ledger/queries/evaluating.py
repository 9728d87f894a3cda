"""How well a pool's ratings predicted its games, beside other rules, plain Elo and a coin."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from ledger import results
from ledger.errors import Refused
from ledger.queries.forecasting import ELO_START, PlainElo, other_forecasts, own_forecasts
from ledger.queries.rule_sets import checked_values, with_changes
from ledger.queries.systems import fields_lacking, rival_of
from ledger.views.view import Pool, View
from projections.core.exact import fixed
from projections.core.forecasts import HALF, ForecastTally, noise
from projections.core.history import END_OF_TIME
from projections.core.messages import Message, all_of, fragment, listing
from projections.core.timeline import RuleChange

RULES, PROPOSAL, ELO, COIN = "rules", "proposal", "elo", "coin"


def evaluate(
    view: View,
    pool: Pool,
    proposal: Mapping[str, object],
    against: Sequence[str],
    since: str,
    as_of: str,
    elo_k: int,
) -> results.Evaluation:
    """Rate the pool's history anew, and score the forecasts of its games from `since` on."""
    if not pool.system.rates_games:
        raise Refused(
            Message(
                "no-forecasts",
                'The pool "{pool}" has no games to predict: its points are awards, which '
                "forecast nothing. {action:health} shows how they grew.",
                pool=pool.name,
            )
        )
    if not 1 <= elo_k <= 400:
        raise Refused(
            Message("bad-elo-k", "Elo's K must be from 1 to 400, not {k}.", k=elo_k, field="elo_k")
        )
    values, until = checked_values(pool, "", proposal), as_of or END_OF_TIME
    # At every date of change, so that no later setting overrides the proposal.
    changed = with_changes(pool, *(RuleChange(date, values) for date in pool.timeline.dates))
    rivals = [rival_of(pool, system) for system in against]
    elo = PlainElo(pool, elo_k)
    own, seeds = own_forecasts(view, pool, until, elo)
    others = {PROPOSAL: other_forecasts(view, changed, until)} if values else {}
    for rival in rivals:
        scale, name = rival.system.rating_scale, rival.system_name
        lent = scale and scale == pool.system.rating_scale and name != pool.home.system_name
        label = f"{name} system" if name in (RULES, PROPOSAL, ELO, COIN) else name
        others[label] = other_forecasts(view, rival, until, seeds if lent else ())
    tallies = {name: ForecastTally() for name in (RULES, *others, ELO, COIN)}
    rated_by_any = {one.game for one in own if one.date >= since}
    for forecasts in others.values():
        rated_by_any.update(game for game, (date, _) in forecasts.items() if date >= since)
    for one in own:
        theirs = [found[one.game][1] for found in others.values() if one.game in found]
        if one.date >= since and len(theirs) == len(others):
            shares = one.by_rules, *theirs, one.by_elo, HALF
            for tally, share in zip(tallies.values(), shares, strict=True):
                tally.add(one.day_rated, share, one.scored)
    base = tallies[RULES]
    left_out = len(rated_by_any) - base.games.total()
    if not base.games:
        raise Refused(_no_games(pool, since, as_of, left_out, [one.system_name for one in rivals]))
    return results.Evaluation(
        pool=pool.name,
        first=min(base.games),
        last=max(base.games),
        days=len(base.games),
        games=base.games.total(),
        decisive=base.decisive,
        left_out=left_out,
        proposal=values,
        elo_k=elo_k,
        elo_start=None if elo.seeded else ELO_START,
        scores=[_score(name, tally, base) for name, tally in tallies.items()],
        warnings=[warning for rival in rivals if (warning := fields_lacking(rival))],
        calibration=[
            results.CalibrationBand(
                forecaster=name,
                from_=_rounded(band.low, 2),
                to=_rounded(band.high, 2),
                games=band.games,
                expected=_rounded(band.expected),
                scored=_rounded(band.scored),
            )
            for name, tally in tallies.items()
            if name != COIN
            for band in tally.calibration()
        ],
    )


def _no_games(pool: Pool, since: str, as_of: str, left_out: int, rivals: Sequence[str]) -> Message:
    when = listing(
        [
            since and fragment(" from {date}", date=since),
            as_of and fragment(" up to {date}", date=as_of),
        ],
        "",
    )
    lack = Message(
        "no-games", 'The pool "{pool}" has no games to predict{when}', pool=pool.name, when=when
    )
    if left_out:
        template = "{message} that both its rules and {others} rate, so they cannot be compared."
        return lack.within(template, others=all_of(rivals) if rivals else fragment("the proposal"))
    way = (
        fragment("Widen the dates.")
        if when
        else pool.system.getting_started or fragment("Import some results.")
    )
    return lack.within(
        "{message}: that takes a played game between two rated players. {way}", way=way
    )


def _rounded(value: Fraction, places: int = 6) -> Decimal:
    return Decimal(fixed(value, places))


def _score(name: str, tally: ForecastTally, base: ForecastTally) -> results.ForecastScore:
    """Return one forecaster's figures, and how they compare with `base`, the pool's own."""
    difference, margin, called = tally.brier() - base.brier(), noise(tally, base), tally.called()
    if tally.errors == base.errors:
        verdict = "same"
    elif margin is None:
        verdict = "too few days"
    elif abs(difference) <= margin:
        verdict = "within noise"
    else:
        verdict = "better" if difference < 0 else "worse"
    compared = tally is not base
    return results.ForecastScore(
        forecaster=name,
        games=tally.games.total(),
        brier=_rounded(tally.brier()),
        called=None if called is None else _rounded(called),
        difference=_rounded(difference) if compared else None,
        noise=_rounded(margin) if compared and margin is not None else None,
        verdict=verdict if compared else None,
    )
