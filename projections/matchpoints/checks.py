"""What can be wrong with a bridge event as a whole.

A problem is an error only where it would falsify the ranking that decides.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, pairwise
from operator import add

from projections.core.history import Event, Row
from projections.core.system import EventProblem
from projections.core.words import Text, say
from projections.matchpoints.fields import scoring_method, sides
from projections.matchpoints.mitchell import off_movement
from projections.matchpoints.places import Placing, boards_decide, published
from projections.matchpoints.ranking import EntryScore, score_event
from projections.matchpoints.rules import Rules
from projections.matchpoints.scores import NONE, impossible_scores, marks, score_in_force
from projections.matchpoints.seating import (
    AtTable,
    ranked_directions,
    rows_of,
    sections,
    undeclared,
)

PRINTED_WITHIN = Fraction(5, 100)
"""Programs round as they add up, so a printed percentage may be this far from the exact one."""


def check(event: Event, rules: Rules) -> list[EventProblem]:
    entries, results = rows_of(event, "entry"), rows_of(event, "result")
    deciding = boards_decide(event)
    scores = [score_in_force(row.fields) for row in results]
    tables = [add(*sides(row.fields)) for row in results]
    problems = [*_labels(entries), *_lines(results, scores, tables, deciding)]
    problems += _corrected_scores(results, scores, "result" in event.revised)
    if not deciding:
        problems += _places(published(event))
    if results:
        problems += _attendance(entries, results, tables)
        problems += _movement(event, entries, results)
        problems += _choice_of_ranking(event, entries, deciding)
    if results and scoring_method(event.details):
        problems += _sections(event, tables) if deciding else ()
        problems += _travellers(results, scores, rules)
        problems += _differences(event, rules, deciding)
    return problems


def _warning(record: int, cause: str, text: Text) -> EventProblem:
    return EventProblem(record, cause, text, error=False)


def _labels(entries: Sequence[Row]) -> Iterator[EventProblem]:
    seen = set()
    for row in entries:
        entry = row.fields.get("entry")
        if entry and entry in seen:
            text = say("two entries have the number {entry}: give each its own", entry=entry)
            yield EventProblem(row.id, "entry", text)
        seen.add(entry)


def _lines(
    results: Sequence[Row], scores: Sequence[str], tables: Sequence[AtTable], deciding: bool
) -> Iterator[EventProblem]:
    seen: set[tuple[str, str]] = set()
    for row, score, table in zip(results, scores, tables, strict=True):
        board = row.fields.get("board", "")
        if not (board and score and table):
            text = say("a result needs a board, who played it and a score: supply them, or void it")
            yield EventProblem(row.id, "result", text)
            continue
        for entry in table:
            if (board, entry) in seen:
                text = say(
                    "board {board} names number {entry} twice: correct one of the two",
                    board=board,
                    entry=entry,
                )
                yield EventProblem(row.id, "pair", text, error=deciding)
            seen.add((board, entry))
        if "score" in row.fields and row.fields.get("adjusted", NONE) != NONE:
            text = say(
                "board {board}: {adjusted} counts in place of {score}; adjusted=none withdraws it",
                board=board,
                adjusted=score,
                score=row.fields["score"],
            )
            yield _warning(row.id, "score", text)


def _corrected_scores(
    results: Sequence[Row], scores: Sequence[str], revised: bool
) -> Iterator[EventProblem]:
    """Warn of an impossible score that was typed or assigned. One in a file is set aside."""
    for row, score in zip(results, scores, strict=True):
        if "/" in score or (score and revised):
            for real in impossible_scores(score):
                text = say(
                    "board {board}: no bridge deal gives {score}; it is ranked as written",
                    board=row.fields.get("board", "?"),
                    score=real,
                )
                yield _warning(row.id, "score", text)


def _travellers(
    results: Sequence[Row], scores: Sequence[str], rules: Rules
) -> Iterator[EventProblem]:
    travellers: dict[str, list[Row]] = defaultdict(list)
    for row, score in zip(results, scores, strict=True):
        if score and marks(score).ns_score is not None:
            travellers[row.fields.get("board", "")].append(row)
    for board, real in travellers.items():
        fouled = [row for row in real if row.fields.get("fouled") == "yes"]
        if len(real) - len(fouled) == 1:
            [lone] = (row for row in real if row.fields.get("fouled") != "yes")
            text = say(
                "board {board} has one result with nothing to compare: it scores an average",
                board=board,
            )
            yield _warning(lone.id, "board", text)
        if 0 < len(fouled) < rules.fouled_minimum:
            text = say(
                "board {board}: fewer than {minimum} results are fouled, so they get average plus",
                board=board,
                minimum=rules.fouled_minimum,
            )
            yield _warning(fouled[0].id, "fouled", text)


def _attendance(
    entries: Sequence[Row], results: Sequence[Row], tables: Sequence[AtTable]
) -> Iterator[EventProblem]:
    played = Counter(chain.from_iterable(tables))
    unknown = played.keys() - {row.fields.get("entry", "") for row in entries}
    first: dict[str, Row] = {}
    for row, table in zip(results, tables, strict=True) if unknown else ():
        first |= {entry: row for entry in table if entry in unknown and entry not in first}
    most = max(played.values(), default=0)
    for row in entries:
        entry = row.fields.get("entry", "")
        if not played[entry]:
            text = say("number {entry} has no result on any board", entry=entry or "?")
            yield _warning(row.id, "entry", text)
        elif 3 * played[entry] < most:
            text = say(
                "number {entry} is on only {played} of {most} boards, and is ranked on those",
                entry=entry,
                played=played[entry],
                most=most,
            )
            yield _warning(row.id, "entry", text)
    for entry, row in first.items():
        text = say(
            "board {board} names number {entry}, which is not among the entries and is not ranked",
            board=row.fields.get("board", "?"),
            entry=entry,
        )
        yield _warning(row.id, "pair", text)


def _places(placed: Sequence[Placing]) -> Iterator[EventProblem]:
    """Warn where a place is not one more than the number of entries ahead: 1, 2, 2, 4."""
    by_group: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for each in placed:
        if each.place is not None:
            by_group[each.group].append((each.place, each.row.id))
    for group in by_group.values():
        before = None
        for ahead, (place, record) in enumerate(sorted(group)):
            if place not in (before, ahead + 1):
                text = say(
                    "the places do not add up: place {place} comes where {due} is due",
                    place=place,
                    due=ahead + 1,
                )
                yield _warning(record, "place", text)
                break
            before = place


def _movement(
    event: Event, entries: Sequence[Row], results: Sequence[Row]
) -> Iterator[EventProblem]:
    if undeclared(event, entries) and ranked_directions(event, entries):
        text = say(
            "no pair changed direction, so North-South and East-West are ranked apart;"
            " winners=1 gives one ranking"
        )
        yield _warning(0, "movement", text)
    if event.details.get("movement") != "mitchell":
        return
    off = off_movement(event)
    if len(off) > max(4, len(results) // 4):
        text = say(
            "{count} of {results} results do not follow the L rule; for a relay or another"
            " movement with two rankings, state movement=other and winners=2",
            count=len(off),
            results=len(results),
        )
        yield _warning(0, "movement", text)
        return
    for row in off:
        text = say(
            "board {board}: {ns} against {ew} breaks the Mitchell; check the pair numbers",
            board=row.fields["board"],
            ns=row.fields["ns"],
            ew=row.fields["ew"],
        )
        yield _warning(row.id, "movement", text)


def _sections(event: Event, tables: Sequence[AtTable]) -> Iterator[EventProblem]:
    found = [] if "sections" in event.details else sections(tables)
    # After one round every table stands alone, and that is no sign of anything.
    table = 4 if event.details.get("form") == "individual" else 2
    if len(found := [section for section in found if len(section) > table]) > 1:
        text = say(
            "numbers {first} never meet numbers {second}, and all are scored as one field;"
            " sections=apart scores and ranks each by itself, sections=together says that it is"
            " one",
            first=_span(found[0]),
            second=[_span(section) for section in found[1:]],
        )
        yield _warning(0, "sections", text)


def _span(entries: Sequence[str]) -> Text:
    numbers = [int(entry) for entry in entries if entry.isdecimal()]
    if len(numbers) == len(entries) == max(numbers, default=0) - min(numbers, default=0) + 1:
        return f"{entries[0]}-{entries[-1]}"
    return " ".join(entries[:12]) + (" …" if len(entries) > 12 else "")


def _choice_of_ranking(
    event: Event, entries: Sequence[Row], deciding: bool
) -> Iterator[EventProblem]:
    if scoring_method(event.details):
        if "result" in event.revised and not deciding:
            text = say("a board was corrected, but ranking=published keeps the published places")
            yield _warning(0, "ranking", text)
    elif not any("place" in row.fields for row in entries):
        text = say(
            "the boards cannot rank this event: state scoring=butler or scoring=cross-imps, or"
            " give each entry its place"
        )
        yield _warning(0, "ranking", text)
    elif "result" in event.revised or event.details.get("ranking") == "recomputed":
        text = say(
            "the event keeps its published ranking, whatever its boards say: state"
            " scoring=butler or scoring=cross-imps, or correct the places of its entries"
        )
        yield _warning(0, "ranking", text)


def _differences(event: Event, rules: Rules, deciding: bool) -> Iterator[EventProblem]:
    if not any("place" in row.fields for row in rows_of(event, "entry")):
        return
    printed = {id(each.row): each for each in published(event) if each.place is not None}
    scores = score_event(event, rules)
    ranking = [each for each in scores.ranking if id(each.row) in printed]
    if scores.by_imps and not deciding and _in_order_of_totals(ranking, printed):
        return
    sharing = Counter((each.group, each.rank) for each in ranking)
    differing: list[Text] = [
        each.entry
        for each in ranking
        if _differs(each, printed[id(each.row)], sharing[each.group, each.rank])
    ]
    if differing and deciding:
        text = say(
            "the boards now decide, and differ from the published ranking for number {entries}",
            entries=differing,
        )
        yield _warning(0, "ranking", text)
    elif differing:
        text = say(
            "the published ranking decides, but the boards give another place or percentage for"
            " number {entries}; ranking=recomputed lets the boards decide",
            entries=differing,
        )
        yield _warning(0, "ranking", text)


def _in_order_of_totals(ranking: Sequence[EntryScore], printed: Mapping[int, Placing]) -> bool:
    """Whether the printed list goes by total IMPs, as some programs' do in spite of a sit-out."""
    listed = sorted((each.group, printed[id(each.row)].place, -each.points) for each in ranking)
    return all(one[0] != other[0] or one[2] <= other[2] for one, other in pairwise(listed))


def _differs(standing: EntryScore, printed: Placing, sharing: int) -> bool:
    """Whether the boards contradict the printed list. A tie that it broke is no difference."""
    if standing.rank is None:
        return True
    if printed.place not in range(standing.rank, standing.rank + sharing):
        return True
    if printed.percent is None or standing.percent is None:
        return False
    return abs(printed.percent - standing.percent) > PRINTED_WITHIN
