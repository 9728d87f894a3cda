"""Comparing the ledger with a list kept elsewhere."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import NamedTuple

from ledger.errors import BadRow, Refused, at, cite
from ledger.readers.records import PlayerRecord, Reading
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


class _Figure(NamedTuple):
    """One number of the other list, beside ours for the same player and day."""

    date: str  # "" is now
    field: str
    theirs: Decimal
    ours: Decimal | None
    source: str


def reconcile(
    view: View, pool: Pool, readings: Iterable[Reading], as_of: str, tolerance: Fraction
) -> Reconciliation:
    """Return the figures of another list that differ from ours.

    A figure agrees when ours, rounded to as many decimals as the file uses, is the same.
    """
    listed, warnings = _records_with_figures(readings)
    dates = {record.date or as_of for _, record in listed}
    states = {date: accounts_at(view, pool, date) for date in dates}
    places: dict[str, int] = defaultdict(int)
    figures: dict[int, list[_Figure]] = defaultdict(list)
    found: dict[object, int | None] = {}
    strangers = []
    for file, record in listed:
        if record.person not in found:
            found[record.person] = _identify(view, pool, record, cite(file, record.line), warnings)
        player, date = found[record.person], record.date or as_of
        account = states[date].get(player or 0) or Account()
        ours = {"rating": decimal(pool, account.rating), **pool.system.columns(account)}
        for field, text in record.values.items():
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
    names.load(unlisted)
    return Reconciliation(
        pool=pool.name,
        compared=len(strangers) + sum(map(len, figures.values())),
        differences=differences + strangers,
        unlisted=sorted(names[player] for player in unlisted),
        warnings=warnings,
    )


def _records_with_figures(
    readings: Iterable[Reading],
) -> tuple[list[tuple[str, PlayerRecord]], list[str]]:
    """Return each record that has figures, with its file, and the readers' notices."""
    listed, problems = [], []
    warnings: list[str] = []
    for reading in readings:
        listed += [(reading.file, record) for record in reading.players if record.values]
        problems += [BadRow(reading.file, *problem) for problem in reading.problems]
        warnings += [
            at(cite(reading.file, line), as_message("notice", text))
            for line, text in reading.notices
        ]
    if problems:
        raise Refused(Message("bad-list", "Nothing was compared: the list has problems."), problems)
    if not listed:
        raise Refused(
            Message(
                "no-figures",
                "Nothing to compare: the list needs a name column, and ratings or points.",
            )
        )
    return listed, warnings


def _identify(
    view: View, pool: Pool, record: PlayerRecord, source: str, warnings: list[str]
) -> int | None:
    """Return the player of this pool whom a record means, or None."""
    name, identifier = record.person.name, record.person.id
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
