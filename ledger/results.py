"""What `Ledger` returns. The fields are those of the command line's JSON.

Dates are ISO text, ids are strings such as "p7", and ratings are exact decimals.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from decimal import Decimal
from functools import cache
from typing import Any, dataclass_transform

from ledger.errors import BadRow
from projections.core.messages import PYTHON, Message, Wording, as_message


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class Result:
    """A frozen record. Its `columns`, which depend on the rating system, are fields in JSON."""

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # or one is worked out, at every start
        dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)

    # Written once: `dataclass` would compile these three for each class, at every start.

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__qualname__}({shown})"


@cache
def _names(kind: type) -> list[tuple[str, str]]:
    return [(one.name, one.name.removesuffix("_")) for one in fields(kind)]


_SIMPLE = {type(None), str, int, bool, Decimal, float}


def as_data(value: Any, wording: Wording = PYTHON) -> Any:
    """A result as dictionaries and lists, in the shape of its JSON.

    `warnings` are sentences, and `messages` beside them is their coded form.
    """
    if type(value) in _SIMPLE:
        return value
    if isinstance(value, Message):
        return value.worded(wording)
    kind: type = type(value)
    if is_dataclass(kind):
        found: dict[str, Any] = {}
        for name, shown in _names(kind):
            item = getattr(value, name)
            if name == "columns":
                found.update(item)
            else:
                found[shown] = item if type(item) in _SIMPLE else as_data(item, wording)
        if "warnings" in found:
            found["messages"] = [coded(as_message("warning", w), wording) for w in value.warnings]
        if isinstance(value, BadRow):
            found |= coded(as_message(value.cause, value.message), wording)
        return found
    if isinstance(value, Mapping):
        return {key: as_data(item, wording) for key, item in value.items()}
    return [as_data(item, wording) for item in value]


def coded(message: Message, wording: Wording = PYTHON) -> dict[str, Any]:
    """A message's code, values and field, in the shape of its JSON."""
    values = {
        name: as_data(value, wording)
        for name, value in message.values.items()
        if type(value) in _SIMPLE or isinstance(value, Message)
    }
    return {"code": message.code, "values": values, "field": message.field}


# What is recorded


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


class EventInfo(Result):
    id: str
    pool: str
    name: str | None  # None for a day's loose games
    first: str
    date: str  # the last day
    games: int  # in bridge, entries


class GameInfo(Result):
    id: str
    date: str
    time: str | None
    event: str | None
    event_id: str
    round: int | None
    player1: str
    id1: str | None
    player2: str | None
    id2: str | None
    score1: Decimal | None
    score2: Decimal | None
    played: bool
    status: str | None
    source: str
    columns: Mapping[str, str | None]
    set_aside: bool


class RowInfo(Result):
    id: str
    kind: str
    players: Sequence[str]
    fields: Mapping[str, str]
    source: str
    set_aside: bool


class Player(Result):
    id: str
    name: str
    ids: Sequence[str]
    club: str | None
    aliases: Sequence[str]
    merged: Sequence[str]  # the ids merged into this one


class Duplicate(Result):
    id1: str
    name1: str
    id2: str
    name2: str
    why: str


class Decision(Result):
    position: int  # of its last event
    id: str
    recorded_at: str
    type: str
    by: str
    reason: str | None
    hash: str
    subject: str | None
    reverted_by: str | None


class ImportInfo(Result):
    id: str
    recorded_at: str
    by: str
    file: str
    source: str
    sha256: str
    format: str
    pool: str | None
    added: int
    known: int
    skipped: int
    skipped_rows: Sequence[str]
    reverted_by: str | None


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


class FormatInfo(Result):
    name: str
    description: str


# Ratings and their working


class Standing(Result):
    rank: int | None
    id: str
    name: str
    rating: Decimal | None
    games: int
    columns: Mapping[str, Decimal | str | None]
    ids: Sequence[str]
    club: str | None
    last_played: str | None
    rank_change: int | None  # since the last published list; up is positive
    rating_change: Decimal | None


class PublishedStanding(Standing):
    revised_rank: int | None
    revised_rating: Decimal | None


class Publication(Result):
    name: str
    pool: str
    as_of: str | None
    id: str
    position: int
    recorded_at: str
    head: str
    players: int
    reverted_by: str | None


class WorkingLine(Result):
    clause: str
    text: str


class Correction(Result):
    id: str
    record: str
    recorded_at: str
    by: str
    reason: str | None
    before: Mapping[str, str]
    after: Mapping[str, str]


class Step(Result):
    date: str | None
    kind: str
    event: str | None
    event_id: str | None
    title: str
    before: Decimal | None
    change: Decimal | None
    after: Decimal | None
    source: str
    working: Sequence[WorkingLine]
    corrections: Sequence[Correction]


class Revision(Result):
    id: str
    type: str
    recorded_at: str
    by: str
    reason: str | None
    change: Decimal


class Since(Result):
    """A change since a published list: published + revised + played = the rating now."""

    publication: str
    as_of: str | None
    published: Decimal | None
    revisions: Sequence[Revision]
    revised: Decimal
    played: Decimal


class Explanation(Result):
    id: str
    name: str
    pool: str
    rating: Decimal | None
    columns: Mapping[str, Decimal | str | None]
    steps: Sequence[Step]
    earlier: int  # steps left out before these
    withdrawn: Sequence[Correction]  # records that no longer count for this player
    outlook: Sequence[WorkingLine]
    since: Since | None


class Point(Result):
    date: str | None
    event: str | None
    rating: Decimal
    kind: str


class Title(Result):
    date: str | None
    id: str
    name: str
    title: str
    event: str | None
    club: str | None


class Change(Result):
    pool: str
    id: str
    name: str
    before: Decimal | None
    after: Decimal | None
    change: Decimal | None


class HonourChange(Result):
    """A class or title that comes or goes."""

    pool: str
    id: str
    name: str
    before: str | None
    after: str | None


class Sheet(Result):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str]


class EventReport(EventInfo):
    details: Mapping[str, str]
    sheets: Sequence[Sheet]
    changes: Sequence[Change]
    honours: Sequence[Title]
    records: Sequence[GameInfo | RowInfo]
    corrections: Sequence[Correction]
    warnings: Sequence[str]


class Diff(Result):
    from_: int
    to: int
    changes: Sequence[Change]
    honours: Sequence[HonourChange]


class Discrepancy(Result):
    id: str | None
    name: str
    date: str | None
    field: str
    theirs: Decimal | None
    ours: Decimal | None
    difference: Decimal | None
    agreed: str | None  # the last date before it on which the two agreed
    first_event: str | None  # the first event after that
    source: str | None


class Reconciliation(Result):
    pool: str
    compared: int
    differences: Sequence[Discrepancy]
    unlisted: Sequence[str]  # rated here, and not in the file
    warnings: Sequence[str]


class Verified(Result):
    position: int
    hash: str
    decisions: int
    games: int
    players: int
    head_position: int | None  # where the hash that was asked about stands


class Copied(Result):
    file: str
    position: int
    hash: str


# Evidence


class ForecastScore(Result):
    forecaster: str  # rules, proposal, elo or coin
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
    left_out: int  # rated under only one of the pool's rules and the proposal
    proposal: Mapping[str, str]
    elo_k: int
    elo_start: int | None  # None when Elo takes the pool's seeds
    scores: Sequence[ForecastScore]
    calibration: Sequence[CalibrationBand]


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


class SiteBuilt(Result):
    folder: str
    index: str  # the page to open
    language: str
    files: int
    written: int  # the others had not changed
    removed: Sequence[str]
    position: int
    hash: str


# Bridge without a ledger


class ScoredResult(Result):
    ns: str | None  # in an individual, "3+7"; None for an absent pair
    ew: str | None
    ns_points: Decimal
    ew_points: Decimal


class ScoredBoard(Result):
    board: int
    top: int
    results: Sequence[ScoredResult]


class RankedEntry(Result):
    entry: str
    rank: int | None
    points: Decimal | None
    percent: Decimal | None
    names: Sequence[str]
    group: str


class Scored(Result):
    boards: Sequence[ScoredBoard]
    ranking: Sequence[RankedEntry]
    sheets: Sequence[Sheet]
    warnings: Sequence[str]


class ScaleRow(Result):
    entries: int
    awards: Sequence[Decimal]


# Doubts


class Finding(Result):
    """Something that cannot be right, or probably is not."""

    id: str
    kind: str
    text: Message
    records: Sequence[str]
    repair: Sequence[str]  # steps, as in a file of repairs; none when only the officer can know
    sources: Sequence[str]
    set_aside: Sequence[str]  # those of the records that are not rated until it is answered


# What a write did


class Written(Result):
    id: str
    base: int  # the position before the write
    position: int
    changes: Sequence[Change]
    honours: Sequence[HonourChange]
    summary: str
    rated_again: int  # events
    warnings: Sequence[str]
    findings: Sequence[Finding] = ()
    dry_run: bool


class PlayerAdded(Written):
    player: str


class Recorded(Written):
    game: str
    event_id: str
    counted: str
    steps: Sequence[Step]  # player 1's, from this game's event and day


class Published(Written):
    name: str
    head: str


class Difference(Result):
    """A row that is not as it was when its file was last imported."""

    kind: str  # changed, gone or back
    record: str
    source: str
    text: str
    conflict: str | None  # an officer's own decision, which says otherwise and stands
    applied: bool


class FileReport(Result):
    file: str
    format: str | None
    encoding: str | None
    pool: str | None
    events: int
    added: int
    known: int
    skipped: int
    pending: int
    not_rated: Mapping[str, int]
    warnings: Sequence[str]
    set_aside: int = 0
    headers: Mapping[str, str] = field(default_factory=dict)  # what each column was taken for
    names: Sequence[str] = ()  # a few accented ones as read, when the encoding was detected


class Imported(Written):
    added: int
    known: int
    skipped: int
    pending: int
    set_aside: int = 0
    events: int = 0
    passed_over: int = 0  # files that hold no results
    left_out: Sequence[str] = ()  # events of another speed, or of none that is known
    files: Sequence[FileReport]
    problems: Sequence[BadRow]
    differences: Sequence[Difference]
    new_players: Sequence[str]
    duplicates: Sequence[Duplicate]
