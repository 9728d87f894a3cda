"""Compare the ledger game by game with a sheet that has its own working beside each game."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import NamedTuple

from ledger.errors import BadRow, Refused, cite
from ledger.queries import rules_reconciling as rules
from ledger.queries.explaining import Explainer
from ledger.queries.rules_reconciling import Differing, OtherReading, SheetGame, SheetHistory
from ledger.readers.parsing.cells import BadCell
from ledger.readers.parsing.decimals import Decimals
from ledger.readers.records import GameRecord, Person, Reading
from ledger.results import Discrepancy, WorkingLine
from ledger.views.people import PlayerNames
from ledger.views.rating import accounts_at, months
from ledger.views.view import Pool, View
from projections.core.games import games_of_day
from projections.core.history import NOBODY, PLAYED, RATEABLE, Directive, Event, Game
from projections.core.messages import Message, fragment, one_of

_OTHER_SIDE = str.maketrans("12", "21")
_OF_PLAYER_1 = ("gap", "exchange")


class SheetRow(NamedTuple):
    source: str
    game: GameRecord
    figures: dict[str, Decimal]


@dataclass
class GameComparison:
    compared: int = 0
    differences: list[Discrepancy] = field(default_factory=list)
    working: list[WorkingLine] = field(default_factory=list)
    verdict: Message | None = None
    explained_by: dict[str, str] = field(default_factory=dict)


def rows_with_figures(reading: Reading, pool: Pool, warnings: list[str]) -> list[SheetRow]:
    """Return the games of a reading that the sheet has figures for."""
    games = [game for event in reading.events for game in event.games if game.player2]
    written = reading.figures() if games else {}
    if "rating1" not in pool.system.game_fields:  # then a rating beside a name is no seed
        for game in games:
            ratings = {f"before{n[-1]}": v for n, v in game.details if n in ("rating1", "rating2")}
            written[game.line] = ratings | written.get(game.line, {})
    cells = [text for figures in written.values() for text in figures.values()]
    numbers = Decimals(
        cells, points_are_decimal=pool.system.places > 0, ratings=not pool.system.places
    )
    rows = []
    for game in sorted(games):
        figures, source = {}, cite(reading.file, game.line)
        for name, text in written.get(game.line, {}).items():
            try:
                figures[name] = Decimal(numbers.read(text.removeprefix("±"), name))
            except BadCell as bad:
                if any(map(str.isalnum, text)):
                    warnings.append(BadRow(reading.file, *bad.at(game.line)).cited())
        if figures:
            rows.append(SheetRow(source, game, figures))
    return rows


def compare_games(
    view: View,
    pool: Pool,
    rows: Sequence[SheetRow],
    identify: Callable[[Person, str], int | None],
    tolerance: Decimal,
    warnings: list[str],
) -> GameComparison:
    """Return the games that differ in themselves, and what would explain them."""
    first_day, last_day = min(row.game.date for row in rows), max(row.game.date for row in rows)
    unmatched: dict[tuple[str, frozenset[int | None]], deque[SheetRow]] = defaultdict(deque)
    for each in rows:
        people = filter(None, (each.game.player1, each.game.player2))
        players = frozenset(identify(person, each.source) for person in people)
        unmatched[each.game.date, players].append(each)
    signed = {name for row in rows for name, value in row.figures.items() if value < 0}
    unsigned = frozenset(_OF_PLAYER_1) - signed
    history: list[SheetGame | Directive] = []
    not_in_sheet = []
    for one in _history(view, pool, last_day):
        if isinstance(one, Directive):
            history.append(one)
            continue
        event, game = one
        theirs, source = {}, ""
        if row := _row_of(
            game, unmatched[game.date, frozenset((game.player1, game.player2))], identify
        ):
            is_turned = identify(row.game.player1, row.source) != game.player1
            theirs, source = (
                _turned(row.figures, unsigned) if is_turned else row.figures,
                row.source,
            )
        elif game.date >= first_day and game.status in RATEABLE:
            not_in_sheet.append(f"g{game.id}")
        history.append(SheetGame(rules.alone(event, game), game, theirs, source))
    _refuse_unless_game_by_game(view, pool, history, last_day)
    followed = [_as_the_sheet_rates(one) if isinstance(one, SheetGame) else one for one in history]
    sheet, differing = _best_fitting(
        pool, SheetHistory(followed, _places(rows), unsigned, tolerance)
    )
    found = _explained(view, pool, sheet, differing)
    found.compared = sum(len(row.figures) for row in rows)
    lost = sorted((row for left in unmatched.values() for row in left), key=lambda row: row.game)
    found.differences += map(_not_held, lost)
    found.differences += _not_rated(history, PlayerNames(view).__getitem__)
    if not_in_sheet:
        message = Message(
            "games-not-in-sheet",
            "The ledger rates games of these days that have no figures in the sheet "
            "({count:,}, first {game}).",
            count=len(not_in_sheet),
            game=not_in_sheet[0],
        )
        warnings.append(message)
    return found


def _history(view: View, pool: Pool, until: str) -> Iterator[tuple[Event, Game] | Directive]:
    """Yield the pool's directives and games, in the order in which they are rated."""
    for month in months(view, pool, "", until):
        days = {day for event in month.events for day in event.days if day.startswith(month.name)}
        for day in sorted(days | {one.date for one in month.directives}):
            if day <= until:
                given = [one for one in month.directives if one.date == day]
                yield from (one for one in given if one.player != NOBODY)
                yield from games_of_day(day, [one for one in month.events if day in one.days])
                yield from (one for one in given if one.player == NOBODY)


def _row_of(
    game: Game, rows: deque[SheetRow], identify: Callable[[Person, str], int | None]
) -> SheetRow | None:
    """Take a game's row from those of its day and players: the first with its score, if any."""
    for row in rows:
        scores = row.game.score1, row.game.score2
        is_turned = identify(row.game.player1, row.source) != game.player1
        if (scores[::-1] if is_turned else scores) == (game.score1, game.score2):
            rows.remove(row)
            return row
    return rows.popleft() if rows else None


def _turned(figures: Mapping[str, Decimal], unsigned: frozenset[str]) -> dict[str, Decimal]:
    return {
        name.translate(_OTHER_SIDE): -value if name in set(_OF_PLAYER_1) - unsigned else value
        for name, value in figures.items()
    }


def _places(rows: Sequence[SheetRow]) -> dict[str, int]:
    """Return the most decimals that each kind of figure has. Ratings are all of one kind."""
    most: dict[str, int] = defaultdict(int)
    kinds = {name: name.rstrip("12").replace("after", "before") for name in rules.FIELDS}
    for row in rows:
        for name, value in row.figures.items():
            most[kinds[name]] = max(most[kinds[name]], len(f"{value:f}".partition(".")[2]))
    # Past four decimals, a sheet's floating point and our millionths drift apart.
    return {name: min(most[kind], 4) for name, kind in kinds.items()}


def _refuse_unless_game_by_game(
    view: View, pool: Pool, history: Sequence[SheetGame | Directive], last_day: str
) -> None:
    """Refuse unless rating one game at a time gives the pool's real ratings."""
    plain = [SheetGame(m.event, m.game, {}) if isinstance(m, SheetGame) else m for m in history]
    _, book = rules.follow(pool, SheetHistory(plain, {}, frozenset(), Decimal()))
    real = accounts_at(view, pool, last_day)
    if pool.system.track_column or any(book[key].rating != one.rating for key, one in real.items()):
        message = Message(
            "not-game-by-game",
            "Nothing was compared: under {system} a game has no figures of its own. "
            "Compare a list of ratings instead.",
            system=pool.system.name,
        )
        raise Refused(message)


def _as_the_sheet_rates(match: SheetGame) -> SheetGame:
    """Return a game as played if only the sheet rates it, or every later one would seem a slip."""
    game = match.game
    is_whole = game.player2 and game.score1.isdecimal() and game.score2.isdecimal()
    if game.status in RATEABLE or not (is_whole and _has_moved(match.theirs)):
        return match
    played = game._replace(status=PLAYED)
    return replace(match, event=rules.alone(match.event, played), game=played, is_unrated_here=True)


def _best_fitting(pool: Pool, sheet: SheetHistory) -> tuple[SheetHistory, list[Differing]]:
    """A sheet's only column of ratings can hold those after the game, whatever it is called."""
    differing, _ = rules.follow(pool, sheet)
    matches = [one for one in sheet.history if isinstance(one, SheetGame)]
    if not differing or any("after1" in one.theirs for one in matches):
        return sheet, differing
    history = [
        replace(m, theirs={n.replace("before", "after"): v for n, v in m.theirs.items()})
        if isinstance(m, SheetGame)
        else m
        for m in sheet.history
    ]
    other = sheet._replace(history=history)
    fewer, _ = rules.follow(pool, other)
    return (other, fewer) if 2 * len(fewer) < len(differing) else (sheet, differing)


def _explained(
    view: View, pool: Pool, sheet: SheetHistory, differing: list[Differing]
) -> GameComparison:
    if not differing:
        return GameComparison()
    readings = rules.other_readings(pool, sheet, differing)
    # Some parameter explains almost any one game. Rounding explains only a last digit.
    explained = len(differing) - len(readings[0].left) if readings else 0
    is_rule = explained > 1 or (explained == 1 and not readings[0].parameter)
    slips = {one.match for one in (readings[0].left if is_rule else differing)}
    explainer, first = Explainer(view, pool), differing[0]
    game = first.match.game
    explainer.names.load(
        {p for one in differing for p in (one.match.game.player1, one.match.game.player2)}
    )
    working = pool.system.working(
        game.player1, first.step, first.match.event, pool.timeline.rules(game.date)
    )
    return GameComparison(
        differences=[
            _discrepancy(one, "slip" if one.match in slips else "rule", explainer.names.__getitem__)
            for one in differing
        ],
        working=explainer.lines(working.lines),
        verdict=_verdict(pool, differing, readings, is_rule=is_rule),
        explained_by={
            one.parameter: one.value for one in readings[:1] if is_rule and one.parameter
        },
    )


def _verdict(
    pool: Pool, differing: Sequence[Differing], readings: Sequence[OtherReading], *, is_rule: bool
) -> Message:
    values = pool.timeline.values(differing[0].match.game.date)

    def way(one: OtherReading) -> str:
        if not one.parameter:
            return fragment("each game's figures rounded before the next")
        template = "{rule}={value} (here {own})" if one.parameter in values else "{rule}={value}"
        return fragment(
            template, rule=one.parameter, value=one.value, own=values.get(one.parameter)
        )

    ways = one_of(map(way, readings[:3])) if readings else ""
    if not is_rule and len(differing) > 1:
        return Message("slips", "No one parameter explains these games: each looks like a slip.")
    if not is_rule:
        return Message(
            "slip",
            "This looks like a slip, in the sheet's sum or in the game's details, since the other "
            "games follow the rules.{also}",
            also=fragment(" It would also follow from {ways}.", ways=ways) if ways else "",
        )
    left = readings[0].left
    return Message(
        "other-reading",
        "This is another reading of a rule: with {ways}, {outcome}.",
        ways=ways,
        outcome=fragment(
            "only {count:,} would differ, first {source}",
            count=len(left),
            source=left[0].match.source,
        )
        if left
        else fragment("every game agrees"),
    )


def _discrepancy(one: Differing, cause: str, name: Callable[[int], str]) -> Discrepancy:
    game, theirs = one.match.game, one.match.theirs[one.field]
    player = game.player2 if one.field.endswith("2") else game.player1
    return Discrepancy(
        id=f"p{player}",
        name=name(player),
        date=game.date,
        field=one.field.rstrip("12"),
        theirs=theirs,
        ours=one.ours,
        difference=one.ours - theirs,
        agreed=None,
        first_event=f"e{one.match.event.id} {one.match.event.name}".strip(),
        source=one.match.source,
        game=f"g{game.id}",
        cause=cause,
    )


def _without_ours(
    figures: Mapping[str, Decimal], name: str, date: str, source: str, game: str | None, cause: str
) -> Discrepancy:
    field_, theirs = next(iter(figures.items()))
    return Discrepancy(
        id=None,
        name=name,
        date=date,
        field=field_.rstrip("12"),
        theirs=theirs,
        ours=None,
        difference=None,
        agreed=None,
        first_event=None,
        source=source,
        game=game,
        cause=cause,
    )


def _not_held(row: SheetRow) -> Discrepancy:
    names = " – ".join(one.name or one.id for one in (row.game.player1, row.game.player2) if one)
    return _without_ours(row.figures, names, row.game.date, row.source, None, "not held")


def _not_rated(
    history: Sequence[SheetGame | Directive], name: Callable[[int], str]
) -> Iterator[Discrepancy]:
    """Yield the games that moved a rating in the sheet, and are set aside or unrated here."""
    for one in history:
        if (
            isinstance(one, SheetGame)
            and one.game.status not in RATEABLE
            and _has_moved(one.theirs)
        ):
            game = one.game
            yield _without_ours(
                one.theirs, name(game.player1), game.date, one.source, f"g{game.id}", "not rated"
            )


def _has_moved(figures: Mapping[str, Decimal]) -> bool:
    stayed = figures.get("before1", figures.get("after1")) == figures.get(
        "after1", figures.get("before1")
    )
    return not stayed or any(map(figures.get, ("exchange", "change1", "change2")))
