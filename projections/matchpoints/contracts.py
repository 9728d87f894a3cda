"""Contracts, and what they score (Law 77).

A contract is stored as level, strain and risk: `4S`, `3NTX`, `6HXX`, or `pass`.
"""

import re
from collections.abc import Mapping
from functools import cache
from itertools import product

from projections.core.messages import fragment

PASSED = "pass"
_PASSED = {"PASS", "PASSE", "PASSED", "PASSEDOUT", "ALLPASS", "PAS", "P", "AP"}

_STRAINS = {
    "C": "C ♣ ♧ CLUBS KL KLØVER",
    "D": "D ♦ ♢ DIAMONDS R RU RUTER",
    "H": "H ♥ ♡ HEARTS HJ HJERTER",
    "S": "S ♠ ♤ SPADES SP SPAR",
    "NT": "NT N G GR GRAND SA BT UT",
}
_STRAIN_OF = {word: strain for strain, words in _STRAINS.items() for word in words.split()}
_RISKS = {"": "", "X": "X", "*": "X", "D": "X", "DBL": "X", "XX": "XX", "**": "XX", "RDBL": "XX"}
_CONTRACT = re.compile(
    rf"([1-7])({'|'.join(sorted(_STRAIN_OF, key=len, reverse=True))})(XX?|\*\*?|R?DBL|D)?"
)
_SEATS = {
    "N": "N NORTH NORD SEVER",
    "S": "S SOUTH SYD SØR SUD J JIH",
    "E": "E EAST EST Ø ØST VÝCHOD",
    "W": "W WEST V VEST O OUEST Z ZÁPAD",
}
_SEAT_OF = {word: seat for seat, words in _SEATS.items() for word in words.split()}
_VULNERABLE = ("", "NS", "EW", "NSEW")
BOOK = 6


def is_passed(word: str) -> bool:
    return "".join(word.upper().split()) in _PASSED


def contract(text: str) -> str:
    """A contract in its stored spelling."""
    if is_passed(text):
        return PASSED
    match = _CONTRACT.fullmatch(re.sub(r"[\s\ufe0e\ufe0f]", "", text.upper()))
    if not match:
        raise ValueError(fragment("must be a contract such as 4S, 3NT, 2HX or pass"))
    return match[1] + _STRAIN_OF[match[2]] + _RISKS[match[3] or ""]


def declarer(text: str) -> str:
    try:
        return _SEAT_OF[text.strip().upper()]
    except KeyError:
        raise ValueError(fragment("must be N, S, E or W")) from None


def vulnerable(board: int, seat: str) -> bool:
    """Whether a seat is vulnerable, as the boards are marked (Law 2)."""
    return seat in _VULNERABLE[(board - 1 + (board - 1) // 4) % 4]


def score_of(result: Mapping[str, str], is_vulnerable: bool | None = None) -> int | None:
    """North-South's score for a result's contract, at its board's vulnerability unless told.

    None if the contract, the declarer or the tricks are not known.
    """
    if result.get("contract") == PASSED:
        return 0
    if not {"contract", "declarer", "tricks"} <= result.keys():
        return None
    seat = result["declarer"]
    if is_vulnerable is None:
        is_vulnerable = vulnerable(int(result["board"]), seat)
    own = declarer_score(result["contract"], int(result["tricks"]), is_vulnerable)
    return own if seat in "NS" else -own


def declarer_score(bid: str, tricks: int, is_vulnerable: bool) -> int:
    level, strain, doubling = int(bid[0]), bid[1:].rstrip("X"), 1 << bid.count("X")
    over = tricks - BOOK - level
    if over < 0:
        return -_penalty(-over, doubling, is_vulnerable)
    trick = 20 if strain in ("C", "D") else 30
    made = (level * trick + (10 if strain == "NT" else 0)) * doubling
    game = (500 if is_vulnerable else 300) if made >= 100 else 50
    slam = {6: (500, 750), 7: (1000, 1500)}.get(level, (0, 0))[is_vulnerable]
    insult = 0 if doubling == 1 else 25 * doubling
    overtrick = trick if doubling == 1 else (100 if is_vulnerable else 50) * doubling
    return made + game + slam + insult + over * overtrick


def _penalty(down: int, doubling: int, is_vulnerable: bool) -> int:
    if doubling == 1:
        return down * (100 if is_vulnerable else 50)
    doubled = 300 * down - 100 if is_vulnerable else 200 * down - 100 + 100 * max(0, down - 3)
    return doubled * doubling // 2


@cache
def possible_scores() -> frozenset[int]:
    """Every score that a deal can give to one side, at either vulnerability."""
    bids = map("".join, product("1234567", ("C", "S", "NT"), ("", "X", "XX")))
    outcomes = product(bids, range(14), (False, True))
    return frozenset({0, *(abs(declarer_score(*outcome)) for outcome in outcomes)})


def described(bid: str, seat: str, tricks: str) -> str:
    """A contract as a scorecard shows it: "4S N +1"."""
    if bid == PASSED or not (bid and tricks):
        return f"{bid} {seat}".strip()
    over = int(tricks) - BOOK - int(bid[0])
    return " ".join(filter(None, [bid, seat, f"{over:+}" if over else "="]))
