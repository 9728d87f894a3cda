"""What an event and its rows may state. The names are stored, and so never change."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from projections import matchpoints
from projections.core.messages import fragment
from projections.core.parameters import Check, Choice, choice, decimal, whole, yes_no
from projections.masterpoints.edition import BONUS_SCALES
from projections.masterpoints.points import CLUB, DISTRICT, KINDS, NATIONAL
from projections.masterpoints.tables import MOST_ENTRIES
from projections.masterpoints.values import day

PAIRS, INDIVIDUAL, TEAMS = FORMS = ("pairs", "individual", "teams")
HARVEST = "poenghost"
"""Poenghøsten: a club evening that is played for district points."""
KNOCKOUT = ("last-16", "quarterfinal", "semifinal", "final")


class TableUse(NamedTuple):
    """The levels and forms of play that a table is for. The first of each is assumed."""

    levels: tuple[str, ...]
    forms: tuple[str, ...]


TABLES = {
    **dict.fromkeys(("A1", "A2"), TableUse((CLUB, DISTRICT), (TEAMS,))),
    "B": TableUse((CLUB,), (PAIRS,)),
    "C": TableUse((CLUB,), (INDIVIDUAL,)),
    **dict.fromkeys(("D1", "D3", "D4", "D5", "D6", "D7"), TableUse((DISTRICT,), (TEAMS,))),
    **dict.fromkeys(("E1", "E2"), TableUse((DISTRICT,), (PAIRS,))),
    **dict.fromkeys(("F1", "F2"), TableUse((DISTRICT,), (INDIVIDUAL,))),
    **dict.fromkeys(("H", "H-formula"), TableUse((NATIONAL,), FORMS)),
    **dict.fromkeys(("H-nordic", "I", "J", "N", "O"), TableUse((NATIONAL,), (TEAMS,))),
    **dict.fromkeys("KLM", TableUse((NATIONAL,), (PAIRS,))),
    **dict.fromkeys(("P1", "P2"), TableUse(KINDS, (PAIRS,))),
    HARVEST: TableUse((CLUB, DISTRICT), (PAIRS,)),
    "auto": TableUse(KINDS, FORMS),
}
CLASSES = ("open", "women", "veterans", "juniors", "mixed", "company", "strength")
CLASSES_BY_AGE = ("u25", "u20", "u15", "girls")

_IN_NORWEGIAN = {
    "klubb": CLUB,
    "krets": DISTRICT,
    "forbund": NATIONAL,
    "åpen": "open",
    "damer": "women",
    "veteran": "veterans",
    "junior": "juniors",
    "mix": "mixed",
    "bedrift": "company",
    "jenter": "girls",
    "serie": "series",
    "monrad": "swiss",
    **dict.fromkeys(("poenghøsten", "poenghøst", "poenghosten", "poenghoesten"), HARVEST),
}


def word(*words: str) -> Check:
    """One of these words, or the regulation's own for it."""
    return Choice(words, _IN_NORWEGIAN)


def name(text: str) -> str:
    if not text.strip():
        raise ValueError(fragment("must be a name"))
    return " ".join(text.split())


def counts(text: str) -> str:
    parts = re.split(r"[\s,–-]+", text.strip())
    if len(parts) > 20 or not all(re.fullmatch(r"[1-9][0-9]{0,3}", part) for part in parts):
        raise ValueError(fragment('must be the number of teams in each stage, such as "16 8 4"'))
    return " ".join(parts)


def seats(text: str) -> str:
    """Which of an entry's players are meant, counted from 1."""
    parts = re.split(r"[\s,]+", text.strip().casefold())
    if parts != ["none"] and not all(re.fullmatch(r"[1-9][0-9]{0,5}", part) for part in parts):
        raise ValueError(
            fragment('must be the players by their order, such as 2 or "1 2", or none')
        )
    return " ".join(parts)


def category(text: str) -> str:
    """The kind of report that a director chose in Ruter."""
    if not re.fullmatch(r"\w{1,20}", text.strip()):
        raise ValueError(fragment("must be a number such as 3"))
    return text.strip().casefold()


_label = matchpoints.ENTRY_FIELDS["entry"]
_place = matchpoints.ENTRY_FIELDS["place"]
_entries = whole(1, MOST_ENTRIES)
_boards = whole(1, 9999)
_round = whole(1, 9999)
_stage = whole(1, 20)
_phase = choice("qualifying", "heat", *KNOCKOUT)

EVENT_FIELDS: Mapping[str, Check] = {
    **matchpoints.EVENT_FIELDS,
    "level": word(*KINDS),
    "table": word(*TABLES),
    "category": category,
    "boards": _boards,
    "entries": _entries,
    "group": matchpoints.ENTRY_FIELDS["group"],
    "groups": whole(1, 26),
    "novices": yes_no,
    "course": yes_no,
    "handicap": yes_no,
    "championship": yes_no,
    "district": name,
    "class": word(*CLASSES, *CLASSES_BY_AGE),
    "selected_clubs": yes_no,
    "approval": choice(*BONUS_SCALES, "none"),
    "dispensation": yes_no,
    "parent": name,
    "phase": _phase,
    "finished": yes_no,
    "ended": yes_no,
    "evenings": whole(1, 999),
    "competition": word("series", "swiss", "cup"),
    "match_boards": _boards,
    "stage": _stage,
    "stage_teams": counts,
    "consolation": yes_no,
    "repechage": yes_no,
    "division": whole(1, 4),
    "total_entries": _entries,
    "total_boards": _boards,
    "national_entries": _entries,
    "rounds": _round,
    "rounds_planned": _round,
    "host_entries": whole(0, MOST_ENTRIES),
}

ROW_FIELDS: Mapping[str, Mapping[str, Check]] = {
    "entry": {
        **matchpoints.ENTRY_FIELDS,
        "team": name,
        "tiebreak": matchpoints.ENTRY_FIELDS["points"],
        "scratch_place": _place,
        "handicap_place": _place,
        "guests": seats,
        "qualifying_place": _place,
        "national_place": _place,
        "emp": decimal(0, 10_000),
        "represents_norway": yes_no,
    },
    "result": matchpoints.RESULT_FIELDS,
    "match": {
        "match": _label,
        "round": _round,
        "date": day,
        "home": _label,
        "away": _label,
        "boards": _boards,
        "imps_home": decimal(-9999, 9999),
        "imps_away": decimal(-9999, 9999),
        "vp_home": decimal(-99, 99),
        "vp_away": decimal(-99, 99),
        "winner": _label,
        "stage": _stage,
        "consolation": yes_no,
        "phase": _phase,
    },
    "lineup": {"match": _label, "entry": _label, "halves": decimal(0, 2)},
}

SUPPLEMENTARY = frozenset(("contract", "declarer", "tricks", "guests", "handicap_place"))

ROW_KEYS = {
    "entry": ("entry",),
    "result": ("board", "ns", "ew", "north", "south", "east", "west"),
    "match": ("match",),
    "lineup": ("match", "entry"),
}
