"""Comparing the ledger with a list kept elsewhere."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import NamedTuple

from ledger.errors import BadRow, Refused, at, cite
from ledger.queries.game_reconciling import GameComparison, compare_games, rows_with_figures
from ledger.readers.records import Person, PlayerRecord, Reading
from ledger.results import Discrepancy, Reconciliation
from ledger.views.accounts import first_months, player_steps
from ledger.views.changes import decimal
from ledger.views.history import event_names
from ledger.views.lookup import find_player, parse_id
from ledger.views.people import PlayerNames
from ledger.views.rating import accounts_at
from ledger.views.view import Pool, View
from projections.core.book import Account
from projections.core.history import END_OF_TIME
from projections.core.messages import Message, as_message
from projections.systems import known_seed_fields


class _Figure(NamedTuple):
    """One number of the other list, beside ours for the same player and day."""

    date: str  # "" is now
    field: str
    theirs: Decimal
    ours: Decimal | None
    source: str


def reconcile(
    view: View, pool: Pool, readings: Sequence[Reading], as_of: str, tolerance: Fraction
) -> Reconciliation:
    """Return the figures of another list, or of a sheet's games, that differ from ours."""
    listed, warnings = _records_with_figures(readings)
    rows = [row for one in readings for row in rows_with_figures(one, pool, warnings)]
    if not listed and not rows:
        raise Refused(
            Message(
                "no-figures",
                "Nothing to compare: a list needs a name column, and ratings or points. A sheet of "
                "games needs a column for exchange, gap, before1 or after1: say which it is, as "
                "in {option:headers Their header=exchange}.",
            )
        )
    found: dict[Person, int | None] = {}

    def identify(person: Person, source: str) -> int | None:
        if person not in found:
            found[person] = _identify(view, pool, person, source, warnings)
        return found[person]

    allowed = Decimal(tolerance.numerator) / tolerance.denominator
    games = (
        compare_games(view, pool, rows, identify, allowed, warnings) if rows else GameComparison()
    )
    compared, differences, unlisted = (
        _compare_list(view, pool, listed, identify, as_of, tolerance) if listed else (0, [], [])
    )
    if unlisted:  # a player may stand in the list with no figure
        blank = (one for r in readings for one in r.players if not one.values)
        named = {_identify(view, pool, one.person, "", []) for one in blank}
        unlisted = [player for player in unlisted if player not in named]
    names = PlayerNames(view, unlisted)
    return Reconciliation(
        pool=pool.name,
        compared=games.compared + compared,
        differences=games.differences + differences,
        unlisted=sorted(names[player] for player in unlisted),
        warnings=warnings,
        working=games.working,
        verdict=games.verdict,
        explained_by=games.explained_by,
    )


def _compare_list(
    view: View,
    pool: Pool,
    listed: Sequence[tuple[str, PlayerRecord]],
    identify: Callable[[Person, str], int | None],
    as_of: str,
    tolerance: Fraction,
) -> tuple[int, list[Discrepancy], list[int]]:
    """Return how many figures were compared, those that differ, and who is not in the list.

    A figure agrees when ours, rounded to as many decimals as the file uses, is the same.
    """
    dates = {record.date or as_of for _, record in listed}
    states = {date: accounts_at(view, pool, date) for date in dates}
    places: dict[str, int] = defaultdict(int)
    figures: dict[int, list[_Figure]] = defaultdict(list)
    strangers, system, seed_fields = [], pool.system, _seed_fields(listed)
    for file, record in listed:
        player, date = identify(record.person, cite(file, record.line)), record.date or as_of
        account = states[date].get(player or 0) or Account()
        ours = {"rating": decimal(pool, account.rating), **pool.system.columns(account)}
        if (track := record.values.get(system.track_column)) and player:
            of_track = system.tracks(account).get(system.track_key(track))
            ours["rating"] = decimal(pool, of_track.rating if of_track else None)
        for field, text in record.values.items():
            if field in seed_fields:
                continue
            value = ours.get(field)
            value = value if isinstance(value, Decimal) else None
            figure = _Figure(date, field, Decimal(text), value, cite(file, record.line))
            places[field] = max(places[field], len(text.partition(".")[2]))
            if player:
                figures[player].append(figure)
            else:
                strangers.append(_discrepancy(None, record.person.name, figure))

    def agrees(figure: _Figure) -> bool:
        if figure.ours is None:
            return False
        shown = figure.ours.quantize(
            Decimal(1).scaleb(-min(places[figure.field], 9)), ROUND_HALF_UP
        )
        return min(abs(shown - figure.theirs), abs(figure.ours - figure.theirs)) <= tolerance

    names = PlayerNames(view, figures)
    differences = []
    for player, own in figures.items():
        own.sort(key=lambda figure: figure.date or END_OF_TIME)
        for figure in (figure for figure in own if not agrees(figure)):
            series = [one for one in own if one.field == figure.field]
            earlier = [one for one in series[: series.index(figure)] if agrees(one)]
            agreed = earlier[-1].date if earlier else None
            parted = series[series.index(earlier[-1]) + 1].date if earlier else ""
            event = _first_event(view, pool, player, agreed, parted) if agreed else None
            differences.append(_discrepancy(player, names[player], figure, agreed, event))
    newest = states[max(dates, key=lambda date: date or END_OF_TIME)]
    unlisted = [
        p for p, account in newest.items() if account.rating is not None and p not in figures
    ]
    compared = len(strangers) + sum(map(len, figures.values()))
    return compared, differences + strangers, unlisted


def _seed_fields(listed: Sequence[tuple[str, PlayerRecord]]) -> set[str]:
    """Return what the list states beside its ratings, which are no figures to compare."""
    stated = {field for _, record in listed for field in record.values}
    return stated & set(known_seed_fields()) if stated - {"rating"} else set()


def _records_with_figures(
    readings: Iterable[Reading],
) -> tuple[list[tuple[str, PlayerRecord]], list[str]]:
    """Return each player's record that has figures, with its file, and the readers' remarks."""
    listed, problems = [], []
    warnings: list[str] = []
    for reading in readings:
        listed += [(reading.file, record) for record in reading.players if record.values]
        bad = [BadRow(reading.file, *problem) for problem in reading.problems]
        if reading.events:  # the import has left these rows out too
            warnings += map(BadRow.cited, bad)
        else:
            problems += bad
        warnings += [
            at(cite(reading.file, line), as_message("notice", text))
            for line, text in reading.notices
        ]
    if problems:
        raise Refused(Message("bad-list", "Nothing was compared: the list has problems."), problems)
    return listed, warnings


def _identify(
    view: View, pool: Pool, person: Person, source: str, warnings: list[str]
) -> int | None:
    """Return the player of this pool whom a file means, or None."""
    name, identifier = person.name, person.id
    # An id such as p7 may be another ledger's, so the name goes before it.
    texts = [name, identifier] if parse_id(identifier) else [identifier, name]
    refusals = []
    for text in filter(None, texts):
        try:
            player = find_player(view, text, pool)
        except Refused as error:
            refusals.append(error.message)
            if parse_id(identifier) and error.code != "ambiguous-player":
                break
        else:
            return player if pool.name in first_months(view, player) else None
    warnings.append(at(source, refusals[-1]))
    return None


def _first_event(view: View, pool: Pool, player: int, after: str, until: str) -> str:
    """Describe a player's first event between two days: where the two lists may have parted."""
    steps = [
        step for step in player_steps(view, pool, player, until or END_OF_TIME) if step.date > after
    ]
    if not steps:
        return "none here: a result may be missing"
    step, others = steps[0], len({(step.event, step.date) for step in steps}) - 1
    name = event_names(view, [step.event]).get(step.event)
    what = f"e{step.event} {name or 'loose games'}" if step.event else step.kind
    return f"{step.date} {what}, or one of the next {others}" if others else f"{step.date} {what}"


def _discrepancy(
    player: int | None,
    name: str,
    figure: _Figure,
    agreed: str | None = None,
    event: str | None = None,
) -> Discrepancy:
    return Discrepancy(
        id=f"p{player}" if player else None,
        name=name,
        date=figure.date or None,
        field=figure.field,
        theirs=figure.theirs,
        ours=figure.ours,
        difference=None if figure.ours is None else figure.ours - figure.theirs,
        agreed=agreed,
        first_event=event,
        source=figure.source,
    )
