"""The fields of a bridge event, its entries and its board results, each with its check."""

import re
from collections.abc import Mapping
from functools import lru_cache

from projections.core.exact import number, plain
from projections.core.messages import fragment
from projections.core.parameters import Check, choice, whole, yes_no
from projections.matchpoints import contracts, scores

NS = "NS"
EW = "EW"
MATCHPOINTS, BUTLER, CROSS_IMPS = COMPUTED = ("matchpoints", "butler", "cross-imps")
SEATS = ("north", "south", "east", "west")

_DIRECTIONS = {"NS": NS, "SJ": NS, "EW": EW, "EO": EW, "ØV": EW, "ÖV": EW, "OV": EW, "VZ": EW}
_GROUP = re.compile(rf"([A-Z][0-9]?)??({'|'.join(_DIRECTIONS)})?")
_PLACE = re.compile(r"[=T]?([0-9]{1,6})(?:[.,]0*|=|ST|ND|RD|TH|ER|E|\.?[-–/][0-9]{1,6}\.?)?")


def label(text: str) -> str:
    """What an entry is called on the travellers."""
    word = " ".join(text.split())
    if not 0 < len(word) <= 80:
        raise ValueError(fragment("must be a number or a short label"))
    return (word.lstrip("0") or "0") if word.isascii() and word.isdigit() else word


def place(text: str) -> str:
    """A place; of a shared one ("2=", "2-3"), the highest."""
    match = _PLACE.fullmatch("".join(text.split()).upper())
    if not match or not int(match[1]):
        raise ValueError(fragment("must be a place such as 1, 2= or 2-3"))
    return str(int(match[1]))


def group(text: str) -> str:
    """A group by strength, a direction, or both: "A", "B1", "NS", "A EW"."""
    match = _GROUP.fullmatch(re.sub(r"[\s/–-]", "", text.upper()))
    if not match or not match[0]:
        raise ValueError(fragment("must be a group such as A, B1, NS or EW"))
    return f"{match[1] or ''} {_DIRECTIONS.get(match[2], '')}".strip()


def amount(text: str) -> str:
    """A total or percentage, to four decimals: a spreadsheet may hold many more."""
    short = re.sub(r"(?<=[.,][0-9]{8})[0-9]+", "", text.strip().removesuffix("%"))
    value = number(short)
    if abs(value) > 10**9:
        raise ValueError(fragment("must be a number of at most nine digits"))
    return plain(value, 4)


EVENT_FIELDS: Mapping[str, Check] = {
    "form": choice("pairs", "individual", "teams"),
    "scoring": choice(*COMPUTED, "imps", "vp"),
    "sections": choice("together", "apart"),
    "movement": choice("mitchell", "howell", "barometer", "other"),
    "winners": whole(1, 2),
    "ranking": choice("published", "recomputed"),
}

ENTRY_FIELDS: Mapping[str, Check] = {
    "entry": label,
    "place": place,
    "group": group,
    "points": amount,
    "percent": amount,
    "adjustment": amount,
}

RESULT_FIELDS: Mapping[str, Check] = {
    "board": whole(1, 9999),
    "round": whole(1, 9999),
    **dict.fromkeys(("ns", "ew", *SEATS), label),
    "score": scores.score,
    "adjusted": scores.adjusted,
    "fouled": yes_no,
    "contract": contracts.contract,
    "declarer": contracts.declarer,
    "tricks": whole(0, 13),
}


def sides(fields: Mapping[str, str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The entries that a result credits in each direction: a pair, two individuals, or nobody."""
    if "ns" in fields and "ew" in fields:
        return (fields["ns"],), (fields["ew"],)
    return (
        tuple(fields[seat] for seat in ("ns", "north", "south") if seat in fields),
        tuple(fields[seat] for seat in ("ew", "east", "west") if seat in fields),
    )


@lru_cache(maxsize=4096)
def by_number(entry: str) -> tuple[int, str]:
    """A sort key that puts entry 2 before entry 10."""
    digits = re.search(r"[0-9]{1,9}", entry)
    return (int(digits[0]) if digits else 0), entry


def scoring_method(details: Mapping[str, str]) -> str:
    """How an event's boards are scored: one of COMPUTED, or "" if only its file can rank it."""
    method = details.get("scoring", MATCHPOINTS)
    return method if method in COMPUTED and details.get("form") != "teams" else ""
