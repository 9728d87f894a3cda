"""What an event and its rows may state. The names are stored, and so never change."""

import re
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from projections import matchpoints
from projections.core.parameters import Check, choice, decimal, whole, yes_no
from projections.masterpoints.edition import BONUS_SCALES
from projections.masterpoints.points import CLUB, DISTRICT, KINDS, NATIONAL
from projections.masterpoints.tables import MOST_ENTRIES

PAIRS, INDIVIDUAL, TEAMS = FORMS = ("pairs", "individual", "teams")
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
}


def word(*words: str) -> Check:
    """One of these words, or the regulation's own for it."""
    check = choice(*words)
    return lambda text: check(_IN_NORWEGIAN.get(text.strip().casefold(), text))


def name(text: str) -> str:
    if not text.strip():
        raise ValueError("must be a name")
    return " ".join(text.split())


def day(text: str) -> str:
    try:
        if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text.strip()):
            return date.fromisoformat(text.strip()).isoformat()
    except ValueError:
        pass
    raise ValueError("must be a date such as 2024-03-31")


def counts(text: str) -> str:
    parts = re.split(r"[\s,–-]+", text.strip())
    if len(parts) > 20 or not all(re.fullmatch(r"[1-9][0-9]{0,3}", part) for part in parts):
        raise ValueError('must be the number of teams in each stage, such as "16 8 4"')
    return " ".join(parts)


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
    "table": choice(*TABLES),
    "boards": _boards,
    "entries": _entries,
    "group": matchpoints.ENTRY_FIELDS["group"],
    "groups": whole(1, 26),
    "novices": yes_no,
    "handicap": yes_no,
    "championship": yes_no,
    "district": name,
    "class": word(*CLASSES, *CLASSES_BY_AGE),
    "selected_clubs": yes_no,
    "approval": choice(*BONUS_SCALES, "none"),
    "parent": name,
    "phase": _phase,
    "finished": yes_no,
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

ROW_KEYS = {
    "entry": ("entry",),
    "result": ("board", "ns", "ew", "north", "south", "east", "west"),
    "match": ("match",),
    "lineup": ("match", "entry"),
}
