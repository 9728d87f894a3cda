"""The English for the ledger's stored words, by what they are the word for."""

import re
from collections.abc import Mapping

from projections.languages import catalogue

PACKAGE = "ledger.site"

_DECISIONS = {
    "import": "Import",
    "record": "Game recorded",
    "correct": "Correction",
    "void": "Result voided",
    "revert": "Decision reverted",
    "rules": "Rule change",
    "seed": "Rating set",
    "grant": "Points granted",
    "a2": "A2 correction",
    "publish": "List published",
    "add": "Player added",
    "edit": "Player’s details changed",
    "rename": "Player renamed",
    "alias": "Spelling added",
    "merge": "Players merged",
    "unmerge": "Merge undone",
    "split": "Namesakes told apart",
    "erase": "Name erased",
    "join": "Events joined",
    "apply": "Repairs made",
    "pool": "List set up",
    "competition": "Competition set up",
    "enter": "Player entered",
    "bonus": "Bonus points",
    "penalty": "Penalty points",
    "category": "Category changed",
    "word": "Word defined",
}

_STEPS = {
    "seed": "Rating set",
    "a2": "A2 correction",
    "start": "Start",
    "game": "Game",
    "rated": "Game",
    "match": "Match",
    "tournament": "Tournament",
    "unrated": "Not rated",
    "award": "Award",
    "grant": "Points granted",
    "opening": "Opening balance",
}

_COLUMNS = {
    "class": "Class",
    "title": "Title",
    "club_points": "Club points",
    "district_points": "District points",
    "national_points": "National points",
    "roster": "Roster",
    "deviation": "Deviation",
    "volatility": "Volatility",
    "head_to_head": "Head to head",
    "difference": "Difference",
    "scored": "Scored",
    "wins": "Won",
    "buchholz": "Buchholz",
    "buchholz_cut": "Buchholz, cut",
    "sonneborn_berger": "Sonneborn-Berger",
}

_FIELDS = {
    **{word: word for word in ("result", "date", "time", "round", "name", "event", "player")},
    **{word: word for word in ("roster", "tier", "minutes", "rating", "importance", "variant")},
    **{word: word for word in ("score", "place", "board", "boards", "level", "form", "movement")},
    **{word: word for word in ("table", "group", "groups", "championship", "scoring", "ranking")},
    **{word: word for word in ("winners", "entries", "novices", "handicap", "district", "class")},
    **{word: word for word in ("approval", "phase", "finished", "evenings", "competition")},
    **{word: word for word in ("stage", "consolation", "repechage", "division", "rounds")},
    **{word: word for word in ("points", "adjustment", "team", "match", "winner", "halves")},
    **{word: word for word in ("contract", "declarer", "tricks")},
    **{word: word.capitalize() for word in ("north", "south", "east", "west")},
    **{word: word for word in ("category", "course", "dispensation", "sections", "guests")},
    "ended": "finished",
    "handicap_place": "place with handicap",
    "team_rating": "team rating",
    "entrants": "entries",
    "major": "major tournament",
    "speed": "speed of play",
    "kind": "kind of contest",
    "single_block": "rated as one block",
    "parent": "part of",
    "selected_clubs": "for selected clubs",
    "match_boards": "boards in a match",
    "stage_teams": "teams in each stage",
    "total_entries": "entries in all",
    "total_boards": "boards in all",
    "national_entries": "entries nationwide",
    "rounds_planned": "rounds planned",
    "host_entries": "the host’s entries",
    "entry": "number",
    "percent": "percentage",
    "tiebreak": "tie-break",
    "scratch_place": "place without handicap",
    "qualifying_place": "place in the qualifying",
    "national_place": "place nationwide",
    "emp": "European master points",
    "represents_norway": "represents Norway",
    "ns": "North-South",
    "ew": "East-West",
    "lead": "opening lead",
    "adjusted": "adjusted score",
    "fouled": "fouled board",
    "home": "home team",
    "away": "away team",
    "imps_home": "home team’s IMPs",
    "imps_away": "away team’s IMPs",
    "vp_home": "home team’s VP",
    "vp_away": "away team’s VP",
}

_VALUES = {
    **{word: word for word in ("yes", "no", "none", "other", "bye", "forfeit", "unfinished")},
    **{word: word for word in ("set aside", "tournament", "match", "restore", "deduct")},
    **{word: word for word in ("league", "open", "online", "cup", "playoff", "classic", "variant")},
    **{word: word for word in ("club", "district", "national", "pairs", "teams", "individual")},
    **{word: word for word in ("matchpoints", "barometer", "published", "recomputed", "series")},
    **{word: word for word in ("women", "veterans", "juniors", "mixed", "company", "girls")},
    **{word: word for word in ("qualifying", "heat", "final", "highest", "lowest", "lower")},
    **{word: word for word in ("blitz", "rapid", "classical", "concession")},
    **{word: word for word in ("small", "medium", "large", "day", "week", "month")},
    **{word: word.capitalize() for word in ("mitchell", "howell", "swiss")},
    **{f"u{age}": f"U{age}" for age in (15, 20, 25)},
    "true": "yes",
    "false": "no",
    **{word: word for word in ("together", "apart")},
    "butler": "Butler",
    "cross-imps": "cross-IMPs",
    "poenghost": "Poenghøsten",
    "H-formula": "H, by formula",
    "H-nordic": "H, Nordic",
    "standard": "classical",
    "rated": "counted",
    "unfit": "not rated",
    "unrated": "not rated",
    "same player": "not rated",
    "imps": "IMPs",
    "vp": "victory points",
    "auto": "automatic",
    "strength": "by strength",
    "last-16": "last 16",
    "quarterfinal": "quarter-final",
    "semifinal": "semi-final",
}

_CLAUSES = {
    word: word
    for word in ("bounds", "period", "seed", "start", "step", "rapid", "short", "long", "Law")
}

TERMS: Mapping[str, Mapping[str, str]] = {
    "decision": _DECISIONS,
    "step": _STEPS,
    "column": _COLUMNS,
    "field": _FIELDS,
    "value": _VALUES,
    "clause": _CLAUSES,
}


STAND_IN = re.compile(r"\(erased ([pt][0-9]+)\)")
"""What the ledger gives in place of an erased name or text."""
_ERASED = "(erased {id})"


def term(word: str, group: str = "value", language: str = "en") -> str:
    """Return a stored word as the pages say it. One that its group lacks is shown as stored.

    The groups are "value", "field", "decision", "step", "column" and "clause".
    """
    if english := TERMS[group].get(word):
        return catalogue(PACKAGE, language).get(english, english)
    if erased := STAND_IN.fullmatch(word):
        return catalogue(PACKAGE, language).get(_ERASED, _ERASED).format(id=erased[1])
    return word if group == "value" else word.replace("_", " ")
