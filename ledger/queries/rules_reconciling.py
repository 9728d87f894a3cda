"""Follow a sheet's own figures game by game, and look for the rule that it reads otherwise.

One wrong figure spreads to every later opponent. So wherever the sheet differs, its figure is taken
over, and the next game is worked out from there: only the rows that are wrong in themselves differ.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation
from typing import NamedTuple

from ledger.queries.rule_sets import with_changes
from ledger.views.view import Pool
from projections.core.book import NOT_RATED, START, Account, Book, StoredStep
from projections.core.history import Directive, Event, Game
from projections.core.system import RuleViolation
from projections.core.timeline import RuleChange

FIELDS = ("before1", "before2", "gap", "exchange", "change1", "change2", "after1", "after2")
"""In the order of their working, so that the first to differ is the cause of the others."""

_PROBES = 4  # so many differing games suggest values for a parameter
_TRIED = 12  # and so many of those are tried on every game

Ratings = tuple[int | None, int | None]


@dataclass(frozen=True, eq=False)
class SheetGame:
    """A game as an event of its own, with the sheet's figures for it, seen from player 1."""

    event: Event
    game: Game
    theirs: Mapping[str, Decimal]
    source: str = ""
    is_unrated_here: bool = False  # rated as if played, so as to follow the sheet


class SheetHistory(NamedTuple):
    history: Sequence[SheetGame | Directive]  # in the order of rating
    places: Mapping[str, int]  # the decimals that each field is written with
    unsigned: frozenset[str]  # the fields that it gives without a sign
    tolerance: Decimal


class Differing(NamedTuple):
    match: SheetGame
    field: str
    ours: Decimal
    before: Ratings  # that it was worked out from
    step: StoredStep  # of player 1


class OtherReading(NamedTuple):
    """A way to work under which fewer games differ. With no parameter, it is to round each game."""

    parameter: str
    value: str
    left: list[Differing]


def follow(
    pool: Pool, sheet: SheetHistory, *, rounding: bool = False
) -> tuple[list[Differing], Book]:
    """Return the games whose figures do not follow from the sheet's earlier ones."""
    book = Book()
    found: list[Differing] = []
    for one in sheet.history:
        if not isinstance(one, SheetGame):
            pool.system.apply_directive(book, one, pool.timeline.rules(one.date))
            continue
        first, second = book[one.game.player1], book[one.game.player2]
        before = first.rating, second.rating
        ours, step = _rate(pool, book, one)
        # A figure that was taken over is rounded, which can move a later one by its last digit.
        field = _first_difference(sheet, one, ours, loosely=bool(found) and not rounding)
        if field and step and not one.is_unrated_here:
            found.append(Differing(one, field, _as_sheet(sheet, field, ours[field]), before, step))
        if step and (field or rounding):
            first.rating, second.rating = _their_ratings(pool, sheet, one, ours)
    return found, book


def _rate(pool: Pool, book: Book, match: SheetGame) -> tuple[dict[str, Decimal], StoredStep | None]:
    """Rate one game, and return its figures and player 1's step; nothing if it is not rated."""
    system, game = pool.system, match.game
    rules = pool.timeline.rules(game.date)
    system.rate(book, game.date, [match.event], rules)
    ours: dict[str, Decimal] = {}
    steps = []
    for side, player in (("1", game.player1), ("2", game.player2)):
        taken, book[player].steps = map(StoredStep._make, book[player].steps), []
        step = next((one for one in taken if one.record == game.id and one.kind != START), None)
        if not (match.theirs and step) or step.kind == NOT_RATED:
            continue
        if step.before is None or step.after is None:
            continue
        steps.append(step)
        before, after = (Decimal(n).scaleb(-system.places) for n in (step.before, step.after))
        ours |= {f"before{side}": before, f"after{side}": after, f"change{side}": after - before}
    if len(steps) < 2:
        return {}, None
    others = system.figures(game.player1, steps[0], match.event, rules)
    return {**ours, "exchange": ours["change1"], **others}, steps[0]


def _as_sheet(sheet: SheetHistory, field: str, ours: Decimal) -> Decimal:
    return abs(ours) if field in sheet.unsigned else ours


def _first_difference(
    sheet: SheetHistory, match: SheetGame, ours: Mapping[str, Decimal], *, loosely: bool
) -> str:
    for field in FIELDS:
        if field in match.theirs and field in ours:
            places = sheet.places[field]
            room = Decimal("1.5" if loosely and places else "0.5").scaleb(-places)
            if (
                abs(_as_sheet(sheet, field, ours[field]) - match.theirs[field])
                > room + sheet.tolerance
            ):
                return field
    return ""


def _their_ratings(
    pool: Pool, sheet: SheetHistory, match: SheetGame, ours: Mapping[str, Decimal]
) -> Ratings:
    """Return the ratings after a game, as far as the sheet gives them."""
    theirs, found = match.theirs, []
    exchange = theirs.get("exchange")
    if exchange is not None and "exchange" in sheet.unsigned:
        lead = Decimal(match.game.score1) - Decimal(match.game.score2)
        exchange = exchange.copy_sign(lead or ours["exchange"])
    for side, sign in (("1", 1), ("2", -1)):
        change = ours[f"change{side}"] if exchange is None else sign * exchange
        before = theirs.get(f"before{side}", ours[f"before{side}"])
        after = theirs.get(f"after{side}", before + theirs.get(f"change{side}", change))
        found.append(int(after.scaleb(pool.system.places)))
    return found[0], found[1]


def other_readings(
    pool: Pool, sheet: SheetHistory, differing: Sequence[Differing]
) -> list[OtherReading]:
    """Return the readings of the rules that explain the most differences, if any explains half."""
    probes = list(differing[:: max(1, len(differing) // _PROBES)][: _PROBES + 1])
    suggested = dict.fromkeys(one for probe in probes for one in _suggested(pool, sheet, probe))
    scored = []
    for key, value in suggested:
        changed = _with(pool, key, value)
        if changed and (explained := sum(_explains(changed, sheet, probe) for probe in probes)):
            scored.append((-explained, len(value), key, value, changed))
    scored.sort(key=lambda one: one[:4])
    found = [OtherReading("", "", follow(pool, sheet, rounding=True)[0])]
    found += (
        OtherReading(k, v, follow(changed, sheet)[0]) for *_, k, v, changed in scored[:_TRIED]
    )
    fewest = min(len(one.left) for one in found)
    best = {one.parameter: one for one in reversed(found) if len(one.left) == fewest}
    return list(reversed(best.values())) if 2 * fewest <= len(differing) else []


def _with(pool: Pool, key: str, value: str) -> Pool | None:
    try:
        parameter = pool.system.parameter(key, pool.edition)
        return with_changes(pool, RuleChange("", {parameter.key: parameter.check(value)}))
    except (RuleViolation, ValueError):
        return None


def _again(pool: Pool, probe: Differing) -> dict[str, Decimal]:
    """Return the figures of a game alone, from the ratings that it was worked out from."""
    book, game = Book(), probe.match.game
    book.accounts[game.player1], book.accounts[game.player2] = map(Account, probe.before)
    return _rate(pool, book, probe.match)[0]


def _explains(pool: Pool, sheet: SheetHistory, probe: Differing) -> bool:
    ours = _again(pool, probe)
    return bool(ours) and not _first_difference(sheet, probe.match, ours, loosely=True)


def _suggested(pool: Pool, sheet: SheetHistory, probe: Differing) -> Iterator[tuple[str, str]]:
    """Yield values for each parameter: its neighbours, and the one that the figure points to."""
    game = probe.match.game
    for key, text in pool.timeline.values(game.date).items():
        if text in ("true", "false"):
            yield key, "false" if text == "true" else "true"
        with suppress(InvalidOperation):
            value = Decimal(text)
            near = [value + step for step in (-2, -1, 1, 2, 5)] + [10 * value]
            yield from (
                (key, _plain(one)) for one in (*_solved(pool, sheet, probe, key, value), *near)
            )
    stated = dict(zip(pool.system.game_fields, game.details, strict=True))
    for roster in filter(None, map(stated.get, pool.system.word_fields.get("roster", ()))):
        name = pool.system.meanings("roster", pool.timeline.rules(game.date)).get(roster, roster)
        yield from ((f"tier.{name}", tier) for tier in "1234")


def _solved(
    pool: Pool, sheet: SheetHistory, probe: Differing, key: str, value: Decimal
) -> Iterable[Decimal]:
    """Return the value that gives the sheet's figure if it is in proportion, in a few roundings."""
    changed = _with(pool, key, _plain(value + 1))
    moved = _again(changed, probe).get(probe.field) if changed else None
    if moved is None or not (slope := _as_sheet(sheet, probe.field, moved) - probe.ours):
        return ()
    exact = value + (probe.match.theirs[probe.field] - probe.ours) / slope
    return [round(exact, 0), round(exact * 4) / Decimal(4), round(exact, 1), round(exact, 2)]


def _plain(value: Decimal) -> str:
    return f"{Decimal(value).normalize():f}"


def alone(event: Event, game: Game) -> Event:
    """Return an event that holds only this game."""
    return replace(event, date=game.date, games=[game], days={game.date: [game]})
