"""Pools and their rules: what these methods return."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from ledger.results.base import Result
from ledger.results.records import Sheet

__all__ = [
    "CalibrationBand",
    "Evaluation",
    "ForecastScore",
    "Health",
    "HealthPeriod",
    "ListChange",
    "Newcomer",
    "PoolInfo",
    "Rule",
    "RuleSetting",
    "SystemInfo",
]


class PoolInfo(Result):
    name: str
    system: str
    edition: str
    players: int
    events: int
    games: int  # in bridge, entries
    first: str | None
    last: str | None
    decimals: int  # how many a printed list shows
    set_aside: int  # records that wait for the answer to a finding
    games_of: str | None = None  # the pool whose games it rates
    takes: Sequence[str] = ()  # games, and the directives that it takes
    lacks: str | None = None  # what must be installed before it can be used


class SystemInfo(Result):
    name: str
    title: str
    package: str | None  # that adds it; None for one that is built in
    problem: str | None  # why it does not load


class Newcomer(Result):
    """A player who waits for a first rating. As a row of a players file, it seeds them."""

    id: str
    name: str
    club: str | None
    date: str  # from which the seed would hold
    rating: Decimal | None  # the proposed seed
    games: int  # those that count towards a first rating
    games_needed: int
    opponents: int | None
    opponents_needed: int | None
    last_played: str


class ListChange(Result):
    """Someone whom a write puts on a list, or takes off it."""

    pool: str
    id: str
    name: str
    listed: bool  # afterwards
    cause: str | None  # None for those added, when a write adds over 500
    keeps_rating: bool = False  # they came or went only by being active or idle


class RuleSetting(Result):
    from_: str | None
    value: str
    decision: str
    by: str
    reason: str | None


class Rule(Result):
    key: str
    value: str
    default: str
    clause: str
    meaning: str
    history: Sequence[RuleSetting]


class ForecastScore(Result):
    forecaster: str  # rules, proposal, elo, coin, or the name of another system
    games: int
    brier: Decimal
    called: Decimal | None  # the share of decisive games that the favourite won
    difference: Decimal | None  # this Brier score less that of the pool's rules
    noise: Decimal | None  # half the difference's 95 % interval
    verdict: str | None  # better, worse, within noise, same or too few days


class CalibrationBand(Result):
    """The games whose favourite was expected to score within a range."""

    forecaster: str
    from_: Decimal
    to: Decimal
    games: int
    expected: Decimal
    scored: Decimal


class Evaluation(Result):
    pool: str
    first: str
    last: str
    days: int
    games: int
    decisive: int
    left_out: int  # rated under some of the rules compared, and not under all
    proposal: Mapping[str, str]
    elo_k: int
    elo_start: int | None  # None when Elo takes the pool's seeds
    scores: Sequence[ForecastScore]
    calibration: Sequence[CalibrationBand]
    warnings: Sequence[str] = ()


class HealthPeriod(Result):
    """The active players at the end of a month or year, and everybody `listed`, leavers too."""

    period: str  # "2024-03", "2024", or "start" for what has no date
    players: int
    total: Decimal
    mean: Decimal | None
    joined: int
    left: int
    returned: int
    columns: Mapping[str, Decimal | None]  # what each cause did to the total, and to the mean
    listed: int
    listed_total: Decimal
    listed_mean: Decimal | None


class Health(Result):
    pool: str
    idle_months: int
    periods: Sequence[HealthPeriod]
    diagnosis: Sequence[Sheet]
