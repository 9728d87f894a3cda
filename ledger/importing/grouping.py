"""Stage 3: group the events that tell of one tournament, with each other and with the ledger's.

The files are taken in an order of their own, best source first, so that the order in which they
were given does not count. Each is matched with what is stored and with the files before it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import cast

from ledger.importing.known_games import GameMatcher
from ledger.importing.known_rows import RowMatcher
from ledger.importing.matching import EventMatching, earlier_versions, left_out
from ledger.importing.placing import LONGEST_BREAK, games_of, rounds_fit, tournament_to_join
from ledger.importing.plan import FileOutcome, IncomingEvent, PoolPlan, Tournament
from ledger.importing.sides import reseated
from ledger.importing.tournaments import Tournaments
from ledger.queries.overlap import days_apart
from ledger.queries.team_matches import count_matches
from ledger.readers.records import Notice
from ledger.views.amendments import in_order
from projections.core.history import Game
from projections.core.messages import Message, fragment

Batch = Sequence[IncomingEvent]
"""Events that are not compared with each other: those of one file."""


def group(
    tournaments: Tournaments, events: Mapping[FileOutcome, Sequence[IncomingEvent]]
) -> PoolPlan:
    """Give every incoming record its place in a tournament, as a known record or a new one."""
    plan = PoolPlan(tournaments.pool, list(events))
    for file in events:
        supplied = tournaments.existing.supplied
        file.supplied_before = [one for name in file.names for one in supplied.get(name, ())]
        file.surely_before = supplied.get(file.reading.source, ()) if file.request.followed else ()
    batches = sorted(_batches(events), key=_best_first)
    tournaments.preload((one.first_day, one.event.date) for batch in batches for one in batch)
    matcher = GameMatcher if plan.pool.system.rates_games else RowMatcher
    for batch in batches:
        matches = [EventMatching(incoming, incoming.event.records) for incoming in batch]
        matcher(tournaments, matches).match()
        homes = [_home(tournaments, match) for match in matches]
        for match, home in zip(matches, homes, strict=True):
            _place(plan, tournaments, match, home or tournaments.start(match.incoming))
    plan.tournaments = tournaments.told_of()
    _find_gone(plan, tournaments)
    return plan


def _best_first(batch: Batch) -> tuple[object, ...]:
    undated = [one for one in batch if one.date_problems]
    guessed = {what for one in batch for what in one.guessed}
    kinds_of_row = {row.kind for one in batch for row in one.event.rows}
    return (
        bool(undated),
        any(not one.possible_dates for one in undated),
        *(what in guessed for what in ("name", "results", "sides", "names", "date")),
        -len(kinds_of_row),
        -sum(count_matches(one.event.rows) for one in batch),
        min(one.first_day for one in batch),
        batch[0].file.reading.file,
    )


def _batches(events: Mapping[FileOutcome, Sequence[IncomingEvent]]) -> Iterator[Batch]:
    """Each file's events. The round files of one tournament make one event: a round by itself says
    too little of which tournament it is."""
    alike: dict[tuple[object, ...], list[IncomingEvent]] = defaultdict(list)
    for file, found in events.items():
        games = found[0].event.games if len(found) == 1 else ()
        if games and found[0].title and all(game.round for game in games):
            [one] = found
            key = (
                file.folder,
                file.reading.format,
                one.title,
                one.guessed,
                tuple(one.possible_dates),
            )
            alike[*key, bool(one.date_problems)].append(one)
        elif found:
            yield found
    for parts in alike.values():
        yield from ([_joined(run)] for run in _runs(parts))


def _runs(parts: Sequence[IncomingEvent]) -> list[list[IncomingEvent]]:
    """Runs of files whose rounds go up, if the files can be put in one order."""
    rounds = {part: sorted({game.round for game in part.event.games}) for part in parts}
    ordered = sorted(parts, key=lambda part: (part.first_day, rounds[part]))
    starts = {(part.first_day, rounds[part][0]) for part in parts}
    if len(starts) < len(parts) or len({part.file.reading.file for part in parts}) < len(parts):
        return [[part] for part in parts]
    runs = [[ordered[0]]]
    for before, part in pairwise(ordered):
        pause = days_apart([before.event.date], [part.first_day]) or 0
        if rounds[part][0] <= rounds[before][-1] or pause > LONGEST_BREAK:
            runs.append([])
        runs[-1].append(part)
    return runs


def _joined(run: Sequence[IncomingEvent]) -> IncomingEvent:
    if len(run) == 1:
        return run[0]
    return replace(
        run[0],
        event=in_order(run[0].event, [game for part in run for game in part.event.games]),
        files={name: file for part in run for name, file in part.files.items()},
        date_problems={name: why for part in run for name, why in part.date_problems.items()},
    )


def _home(tournaments: Tournaments, match: EventMatching) -> Tournament | None:
    """The tournament that an event's new records go to, unless they start one."""
    incoming = match.incoming
    if incoming.event.rows:
        return next(iter(match.same), None)
    votes: Counter[Tournament] = Counter()
    revised: Counter[Tournament] = Counter()
    for planned, mention in match.known:
        tournament, game = planned.tournament, cast(Game, mention.record)
        # A row that was given another day or title has no say: it may have left its event.
        stayed = not mention.revises or (
            incoming.title in tournament.titles
            and any(game.date == cast(Game, version).date for version in planned.versions())
        )
        moved_by_hand = planned.stored and planned.stored.event.conflict(planned.id, ["event"])
        (votes if stayed or moved_by_hand else revised)[tournament] += 1
    for tournament, count in votes.most_common():
        if tournament.is_open and _can_hold(match, tournament, count):
            return tournament
    if joined := _by_title(tournaments, match):
        return joined
    whole = (t for t, count in revised.most_common() if count >= len(t.standing()) and t.is_open)
    return next(whole, None)


def _can_hold(match: EventMatching, tournament: Tournament, known: int) -> bool:
    """Loose games take in a tournament only if they are all of it, and so gain its name."""
    if tournament.name:
        return True
    return known >= len(tournament.standing()) if match.incoming.title else not match.new


def _by_title(tournaments: Tournaments, match: EventMatching) -> Tournament | None:
    incoming = match.incoming
    if not (incoming.title and tournaments.has_title(incoming.title)):
        return None
    games = [reseated(game, tournaments.directory.merged) for game in incoming.event.games]
    other_than = match.rivals | (match.likely.keys() - match.apart)
    if incoming.first_day:
        return tournament_to_join(tournaments, incoming.title, games, other_than)
    fitting = [
        tournament
        for tournament in tournaments.in_folder(incoming.file.folder)
        if incoming.title in tournament.titles and rounds_fit(games_of(tournament), games)
    ]
    return fitting[0] if len(fitting) == 1 else None


def _place(
    plan: PoolPlan, tournaments: Tournaments, match: EventMatching, home: Tournament
) -> None:
    incoming, new = match.incoming, match.new
    plan.homes[incoming] = home
    for part in match.same if incoming.title else ():
        if part is not home and not part.stored and rounds_fit(games_of(home), games_of(part)):
            plan.homes.update(dict.fromkeys(part.incoming, home))
            tournaments.absorb(home, part)
    for planned, mention in match.known:
        if incoming not in planned.tournament.incoming:
            _note_other_title(match, planned.tournament, mention.revises)
            tournaments.join(planned.tournament, incoming, ())
        game = planned.record
        if isinstance(game, Game) and not game.round and cast(Game, mention.record).round:
            # So that the same pairing in another round is not taken for it too.
            planned.record = game._replace(round=cast(Game, mention.record).round)
            planned.combined = planned.combined or not planned.stored
    if match.players:
        new = [reseated(game, match.players) for game in cast("list[Game]", new)]
    tournaments.join(home, incoming, new)
    for planned, row in (
        zip(home.records[-len(new) :], match.new, strict=False) if match.players else ()
    ):
        planned.combined = planned.record != row
    plan.likely_doubles += [(incoming, other, twins) for other, twins in match.likely.items()]


def _note_other_title(match: EventMatching, tournament: Tournament, revises: bool) -> None:
    incoming = match.incoming
    stated = "name" not in incoming.guessed and not revises
    if stated and tournament.stored and incoming.title not in tournament.titles:
        message = Message(
            "same-event",
            "{ours} is the same event as {theirs}, and is not counted twice",
            ours=f'"{incoming.event.name}"'
            if incoming.title
            else fragment("the play of {date}", date=incoming.event.date),
            theirs=tournament.called,
        )
        incoming.file.reading.notices.append(Notice(incoming.line, message))


def _find_gone(plan: PoolPlan, tournaments: Tournaments) -> None:
    """By source and after every file, since a row may only have moved to another sheet."""
    by_source: dict[str, list[FileOutcome]] = defaultdict(list)
    for file in plan.files:
        by_source[file.reading.source].append(file)
    for files in by_source.values():
        if files[0].supplied_before and not any(f.superseded or f.left_out for f in files):
            matched = set().union(*(file.matched for file in files))
            earlier = earlier_versions(files[0], matched)
            # What another file of this import holds has only moved.
            gone = [one for one in left_out(tournaments, earlier, matched) if not one.mentions]
            if gone:
                plan.gone[files[0]] = gone
