"""What a 5ELO game, event and directive may state."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from projections.core.book import SEED
from projections.core.chess import check_outside_rating, check_score
from projections.core.columns import GameColumns
from projections.core.exact import plain
from projections.core.history import PLAYED, Event, Game
from projections.core.messages import Message, fragment
from projections.core.parameters import Check, whole, yes_no
from projections.core.system import EventProblem, RuleViolation, check_field
from projections.core.words import say
from projections.five_elo.games import (
    A2,
    FIELDS,
    KIND,
    MATCH,
    MINUTES1,
    MINUTES2,
    SINGLE_BLOCK,
    TOURNAMENT,
    clocks,
    has_handicap,
)
from projections.five_elo.groups import group_of
from projections.five_elo.rules import MINUTES, RATING, Rules

KINDS = {
    **dict.fromkeys((TOURNAMENT, "turnaj", "tournoi", "turnering"), TOURNAMENT),
    **dict.fromkeys((MATCH, "zápas", "zapas", "utkání", "utkani", "duel", "kamp"), MATCH),
}


def _kind(text: str) -> str:
    if text.casefold() not in KINDS:
        raise ValueError(fragment("must be tournament or match"))
    return KINDS[text.casefold()]


_CHECKS: dict[str, Check] = {
    "kind": _kind,
    "rating1": check_outside_rating,
    "rating2": check_outside_rating,
    "minutes1": MINUTES,
    "minutes2": MINUTES,
    "single_block": yes_no,
}


def check_detail(field: str, value: str) -> str:
    """Return a game's field in its stored spelling. Raises RuleViolation."""
    value = value.strip()
    return check_field(field, value, _CHECKS[field]) if value and field in _CHECKS else value


def check_game(score1: str, score2: str, status: str, details: tuple[str, ...]) -> str:
    """Return a game's status as it is to be stored. Raises RuleViolation."""
    status = check_score(score1, score2, status)
    if (not details[MINUTES1]) != (not details[MINUTES2]) and status == PLAYED:
        raise RuleViolation(
            "clock",
            Message("clock", "only one clock is given: give minutes1 and minutes2, or neither"),
        )
    return status


def _contradictions(event: Event, field: int) -> Iterator[EventProblem]:
    stating = [game for game in event.games if game.details[field]]
    for game in stating:
        if game.details[field] != stating[0].details[field]:
            text = say(
                '{field} is "{value}" here but "{first}" earlier in the event: '
                "state one value for the whole event",
                field=FIELDS[field],
                value=game.details[field],
                first=stating[0].details[field],
            )
            yield EventProblem(game.id, FIELDS[field], text)


def _bad_clocks(games: list[Game], rules: Rules) -> Iterator[EventProblem]:
    """UH2: yield the handicaps that a tournament does not allow."""
    for game in games:
        shorter, longer = sorted(map(Fraction, clocks(game)))
        if (
            shorter + longer != rules.handicap_total
            or shorter < rules.handicap_shortest
            or shorter % rules.handicap_step
        ):
            text = say(
                "clocks {minutes1} : {minutes2}: in a tournament unequal clocks add up to {total} "
                "minutes, are at least {shortest} and go in steps of {step} (UH2)",
                minutes1=game.details[MINUTES1],
                minutes2=game.details[MINUTES2],
                total=plain(rules.handicap_total),
                shortest=plain(rules.handicap_shortest),
                step=plain(rules.handicap_step),
            )
            yield EventProblem(game.id, "clock", text)


def check_event(event: Event, rules: Rules) -> list[EventProblem]:
    """Return what contradicts itself or the regulation in an event as a whole."""
    stated = set(zip(*GameColumns.of(event.games).details, strict=True)) if event.games else set()
    if not any(d[KIND] or d[SINGLE_BLOCK] or d[MINUTES1] != d[MINUTES2] for d in stated):
        return []
    timed = [game for game in event.games if game.status == PLAYED and has_handicap(game)]
    if not event.name:
        return list(
            _bad_clocks([game for game in timed if game.details[KIND] == TOURNAMENT], rules)
        )
    problems = [*_contradictions(event, KIND), *_contradictions(event, SINGLE_BLOCK)]
    group = group_of(event.id, "", event.games)
    if group.kind == TOURNAMENT:
        return [*problems, *_bad_clocks(timed, rules)]
    if len(group.players) > 2:
        text = say(
            "this match has {count} players: it is rated as one event, with the K of a match",
            count=len(group.players),
        )
        problems.append(EventProblem(0, "kind", text, error=False))
    if any(details[SINGLE_BLOCK] == "yes" for details in stated):
        text = say("single_block has no effect in a match: U5 allows it only for tournaments")
        problems.append(EventProblem(0, "single_block", text, error=False))
    return problems


def check_directive(kind: str, fields: Mapping[str, str]) -> dict[str, str]:
    """Return a seed's or an A2's fields as they are to be stored. Raises RuleViolation."""
    if kind == SEED:
        return {"rating": check_field("rating", fields.get("rating", ""), RATING)}
    if kind == A2:
        shift = fields.get("shift", "")
        return {"shift": check_field("shift", shift, whole(-4000, 4000))} if shift else {}
    template = "A 5elo pool takes no {kind}; it takes seeds and A2 corrections."
    raise RuleViolation("order", Message("directive", template, kind=kind))
