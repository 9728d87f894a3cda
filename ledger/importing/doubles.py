"""Questions about new records that may be stored ones again. They are set aside meanwhile."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import cast

from ledger.errors import cite
from ledger.importing.directory import Directory
from ledger.importing.placing import LONGEST_BREAK
from ledger.importing.plan import (
    IncomingEvent,
    PlannedRecord,
    PoolPlan,
    Question,
    StoredKeys,
    Tournament,
)
from ledger.importing.sides import faces_other_way, reseated, turned
from ledger.importing.tournaments import Tournaments
from ledger.queries.overlap import SUSPICION, same_result
from ledger.queries.overlap_players import seats, was_played
from ledger.text.likeness import normalize
from ledger.text.wording import counted, describe
from ledger.views.amendments import players_of
from ledger.views.findings import step
from projections.core.history import Game
from projections.core.messages import Message, fragment

_TOTAL = {"sammenlagt", "samlet", "totalt", "total", "overall", "combined"}


def _void(records: Sequence[PlannedRecord], _people: StoredKeys) -> list[str]:
    return [step("void", *(planned.shown_id for planned in records))]


def _new_records(plan: PoolPlan, incoming: IncomingEvent) -> list[PlannedRecord]:
    return [planned for planned in plan.homes[incoming].records if planned.origin is incoming]


def likely_doubles(plan: PoolPlan) -> Iterator[Question]:
    """Events that share too much with another to pass, and too little to settle it."""
    for incoming, other, twins in plan.likely_doubles:
        copies = [planned for planned in _new_records(plan, incoming) if planned.record.id in twins]
        originals = [twins[copy.record.id] for copy in copies]
        if copies and all(
            planned.stands and planned in planned.tournament.records for planned in originals
        ):
            alike = sum(map(_has_result_of, copies, originals))
            text = Message(
                "likely-double",
                "{event} shares {count} of its {results} with {other}, and may be a copy.",
                event=f'"{incoming.event.name}"'
                if incoming.title
                else fragment("The play of {date}", date=incoming.event.date),
                count=f"{alike:,}",
                results=counted(len(incoming.event.games), "result"),
                other=other.called,
            )
            sources = [incoming.cited, cite(originals[0].record.file, originals[0].record.line)]
            question = Question("double", text, sources, originals, copies)
            if alike >= SUSPICION * len(copies):  # else nothing says which of the two is wrong
                home = plan.homes[incoming]
                goes_on = incoming.title and incoming.title in other.titles and home is not other
                rest = (home, other) if goes_on and len(copies) < len(home.records) else ()
                question.repair = partial(_void_and_join, copies, rest)
            yield question


def _has_result_of(copy: PlannedRecord, original: PlannedRecord) -> bool:
    ours, theirs = cast(Game, copy.record), cast(Game, original.record)
    return same_result(ours, theirs, faces_other_way(ours, theirs))


def _void_and_join(
    copies: Sequence[PlannedRecord], events: Sequence[Tournament], people: StoredKeys
) -> list[str]:
    joining = [step("join", *(f"e{one.id}" for one in events))] if events else []
    return [*_void(copies, people), *joining]


def other_pairings(plan: PoolPlan, directory: Directory) -> Iterator[Question]:
    """New games of a round that more files pair otherwise, as when it was paired anew."""
    for tournament in plan.tournaments if plan.pool.system.rates_games else ():
        if tournament.has_one_source or not tournament.name:
            continue
        games = {one: cast(Game, one.record) for one in tournament.standing()}
        played = [one for one, game in games.items() if game.round and was_played(game)]
        busy: dict[tuple[int, int], PlannedRecord] = {}
        outvoted: dict[tuple[int, str], dict[PlannedRecord, PlannedRecord]] = defaultdict(dict)
        for planned in sorted(played, key=_witnesses, reverse=True):
            game = games[planned]
            rivals = [busy[seat] for seat in sorted(seats([game])) if seat in busy]
            if not rivals:
                busy |= dict.fromkeys(seats([game]), planned)
            elif (
                planned.origin
                and _witnesses(planned) < _witnesses(rivals[0])
                and seats([game]) != seats([games[rivals[0]]])
            ):
                outvoted[game.round, game.file][planned] = rivals[0]
        for (number, file), rival_of in outvoted.items():
            first, rival = next(iter(rival_of.items()))
            text = Message(
                "paired-otherwise",
                "In round {round} of {event}, {file} has {game}, and more files have {other}.",
                round=number,
                event=tournament.called,
                file=file,
                game=describe(first.record, directory.name),
                other=describe(rival.record, directory.name),
            )
            sources = [cite(one.record.file, one.record.line) for one in (first, rival)]
            aside, kept = list(rival_of), list(dict.fromkeys(rival_of.values()))
            yield Question("twice-in-a-round", text, sources, kept, aside, partial(_void, aside))


def _witnesses(planned: PlannedRecord) -> int:
    return 1 + len(planned.mentions)


def single_doubles(plan: PoolPlan, tournaments: Tournaments) -> Iterator[Question]:
    """New games that were typed in before, or that are stored with one side under another name."""
    fields, directory = plan.pool.system.game_fields, tournaments.directory
    taken = {one for gone in plan.gone.values() for one in gone}  # see `retyped_rows`
    for incoming in plan.homes if tournaments.has_stored and plan.pool.system.rates_games else ():
        if not (new := _new_records(plan, incoming)):
            continue
        dates = [cast(Game, planned.record).date for planned in new]
        unclaimed: dict[tuple[str, int], list[PlannedRecord]] = defaultdict(list)
        for tournament in tournaments.between(min(dates), max(dates)):
            for planned in tournament.standing():
                if planned.stored and not planned.mentions:
                    for key in players_of(planned.record):
                        unclaimed[cast(Game, planned.record).date, key].append(planned)
        people = set(map(directory.root, incoming.event.players())) if unclaimed else set()
        for planned in new if unclaimed else ():
            game = reseated(cast(Game, planned.record), directory.merged)
            near = (one for key in players_of(game) for one in unclaimed.get((game.date, key), ()))
            for other in (one for one in near if one not in taken and was_played(game)):
                held = cast(Game, other.record)
                if faces_other_way(game, held):
                    held = turned(held, fields)
                if question := _as_double(planned, other, game, held, people, tournaments):
                    taken.add(other)
                    yield question
                    break


def _as_double(
    planned: PlannedRecord,
    other: PlannedRecord,
    game: Game,
    held: Game,
    people: set[int],
    tournaments: Tournaments,
) -> Question | None:
    assert other.stored
    other_round = game.round and held.round and game.round != held.round
    if other_round or not same_result(game, held, swapped=False):
        return None
    said = describe(game, tournaments.directory.name)
    sources = [cite(game.file, game.line), cite(held.file, held.line)]
    strangers = set(players_of(held)) - set(players_of(game))
    if other.stored.typed and not strangers:
        text = Message(
            "typed-before", "{game} was typed in before, as g{id}.", game=said, id=other.id
        )
        return Question("double", text, sources, [other], [planned], partial(_void, [other]))
    stated = [
        (ours, theirs)
        for ours, theirs in zip(game.details, held.details, strict=True)
        if ours and theirs
    ]
    same_details = len(stated) > 1 and all(ours == theirs for ours, theirs in stated)
    same_title = not planned.tournament.titles.isdisjoint(other.tournament.titles)
    if (
        same_details
        and same_title
        and strangers
        and strangers.isdisjoint(people | tournaments.directory.erased)
    ):
        text = Message(
            "double-under-other-name",
            "{game} is g{id} again, but for the name {name}.",
            game=said,
            id=other.id,
            name=tournaments.directory.name(min(strangers)),
        )
        return Question("double", text, sources, [other], [planned], partial(_void, [planned]))
    return None


def series_totals(plan: PoolPlan, tournaments: Tournaments) -> Iterator[Question]:
    """A ranking that only adds up evenings which have earned their own points."""
    for incoming, home in plan.homes.items() if not plan.pool.system.rates_games else ():
        event, new = incoming.event, _new_records(plan, incoming)
        words = normalize(event.name).split()
        if home.stored or not (new and words) or not all(map(plan.counts, event.rows)):
            continue
        people = event.players()
        evenings = sorted(
            (
                other
                for other in tournaments.between(
                    event.date, event.date, LONGEST_BREAK, named=words[0]
                )
                if other is not home
                and _date(other) <= event.date
                and _mostly_within(other, people)
            ),
            key=_date,
            reverse=True,
        )
        sums = list(accumulate(map(_boards, evenings)))
        count = sums.index(_boards(home)) + 1 if _boards(home) and _boards(home) in sums else 0
        if count < 2 and not _TOTAL.isdisjoint(words):
            count = len(evenings)
        if count > 1:
            text = Message(
                "series-total",
                '"{event}" seems to add up {evenings}, which have earned their points already.',
                event=event.name,
                evenings=counted(count, "evening"),
            )
            parts = [other.standing()[0] for other in evenings[:count]]
            yield Question("double", text, [incoming.cited], parts, new, partial(_void_event, home))


def _void_event(tournament: Tournament, _people: StoredKeys) -> list[str]:
    return [step("void", f"e{tournament.id}")]


def _date(tournament: Tournament) -> str:
    return (
        tournament.stored.current.date if tournament.stored else tournament.incoming[0].event.date
    )


def _boards(tournament: Tournament) -> int:
    details = (
        tournament.stored.current if tournament.stored else tournament.incoming[0].event
    ).details
    return int(boards) if (boards := details.get("boards", "")).isdecimal() else 0


def _mostly_within(tournament: Tournament, people: set[int]) -> bool:
    theirs = {key for planned in tournament.standing() for key in players_of(planned.record)}
    return bool(theirs) and 2 * len(theirs & people) > min(len(theirs), len(people))
