"""What can stand in the score column of a traveller.

A real score is stored as North-South's signed number. Anything else is stored as two marks,
North-South's and East-West's: a percentage (`50`), `A+`, `A-`, or a real score assigned to that
side alone, always with its sign (`+420`).
"""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from projections.core.exact import number, plain
from projections.core.messages import Message, fragment
from projections.matchpoints.contracts import is_passed, possible_scores

PLUS = "A+"
MINUS = "A-"
NONE = "none"
"""In `adjusted`: the adjustment is withdrawn, and the score counts again."""

CODES = {"944": "40/40", "955": "50/50", "966": "60/60", "965": "60/50", "964": "60/40"}
ADJUSTED_CODES = {"900": "A+/A+", "940": "40/A+"}
"""Also real bridge scores, so codes only where a score cannot stand."""

HIGHEST = 7600
_REAL = re.compile(r"[+-]?[0-9]{1,9}(?:[.,]0+)?")
_MINUS = re.compile(r"\(([0-9.,]+)\)|([0-9.,]+)-")  # as accountants write it
_THOUSANDS = re.compile(r"(?<=^[1-7])[.,](?=[0-9]{3}$)|(?<=^[+-][1-7])[.,](?=[0-9]{3}$)")
_AVERAGE = re.compile(r"(?:A|AV|AVE|AVG|M)([+=-]?)")
_PACKED = re.compile(r"A([0-9]{2})([0-9]{2})")
_DASHED = re.compile(r"([0-9]{1,3}%?|[A-Z]{1,3}[+=-]?)-([0-9]{1,3}%?|[A-Z]{1,3}[+=-]?)")
_ARTIFICIAL = fragment("an artificial score such as 50/50, 60/40, A+/A- or 955")
_NO_SCORE = fragment("must be a bridge score such as 420 or -50, or {other}", other=_ARTIFICIAL)
_NOT_ARTIFICIAL = fragment("must be {score}", score=_ARTIFICIAL)


class Marks(NamedTuple):
    """A result as it is ranked. A side with no artificial mark earns what its score does."""

    ns_score: int | None  # what North-South are compared on; None when both marks are artificial
    ew_score: int | None  # what East-West are compared on, from their own side
    ns_mark: str = ""
    ew_mark: str = ""


def score(text: str) -> str:
    """A real score, or an artificial one in its place."""
    word = _compact(text)
    if is_passed(word):
        return "0"
    if minus := _MINUS.fullmatch(word):
        word = f"-{minus[1] or minus[2]}"
    word = _THOUSANDS.sub("", word)
    if not _REAL.fullmatch(word):
        return _split(word, _NO_SCORE)
    real = int(number(word))
    if str(real) in CODES:
        return CODES[str(real)]
    if real % 10 or abs(real) > HIGHEST:
        raise ValueError(
            fragment(
                "must be a bridge score (a multiple of 10, at most {most}) or {other}",
                most=HIGHEST,
                other=_ARTIFICIAL,
            )
        )
    return str(real)


def adjusted(text: str) -> str:
    """An artificial score, where 900 and 940 are codes too."""
    word = _compact(text)
    if word == NONE.upper():
        return NONE
    return CODES.get(word) or ADJUSTED_CODES.get(word) or _split(word, _NOT_ARTIFICIAL)


def _compact(text: str) -> str:
    return "".join(text.split()).upper().replace("−", "-").replace("–", "-")


def _split(word: str, complaint: str) -> str:
    if match := _PACKED.fullmatch(word) or _DASHED.fullmatch(word):
        sides = list(match.groups())
    else:
        sides = [word, word] if _AVERAGE.fullmatch(word) else word.split("/")
    try:
        ns, ew = map(_mark, sides)
    except ValueError:
        raise ValueError(complaint) from None
    if ns[0] in "+-" and ew[0] in "+-" and int(ns) == -int(ew):
        return str(int(ns))
    return f"{ns}/{ew}"


def _mark(word: str) -> str:
    if average := _AVERAGE.fullmatch(word):
        return {"+": PLUS, "-": MINUS}.get(average[1], "50")
    value = number(word.removesuffix("%"))
    if word[0] in "+-" and value % 10 == 0 and abs(value) <= HIGHEST and word[-1] != "%":
        return f"{int(value):+}"
    if word[0] not in "+-" and value <= 100:
        return plain(value, 2)
    raise ValueError(word)


def score_in_force(fields: Mapping[str, str]) -> str:
    """The score of a result that counts: an adjustment stands over the table's score."""
    adjustment = fields.get("adjusted", NONE)
    return fields.get("score", "") if adjustment == NONE else adjustment


@lru_cache(maxsize=4096)
def marks(stored: str) -> Marks:
    """Read a stored score. A score assigned to one side is compared in both directions."""
    if "/" not in stored:
        return Marks(int(stored), -int(stored))
    ns, ew = stored.split("/")
    match ns[0] in "+-", ew[0] in "+-":
        case True, True:
            return Marks(int(ns), int(ew))
        case True, False:
            return Marks(int(ns), -int(ns), ew_mark=ew)
        case False, True:
            return Marks(-int(ew), int(ew), ns_mark=ns)
    return Marks(None, None, ns, ew)


def share(mark: str, own: Fraction | None, plus: Fraction, minus: Fraction) -> Fraction:
    """The part of the top that a mark gives to someone who has `own` on their real results."""
    if mark == PLUS:
        return plus if own is None else max(plus, own)
    if mark == MINUS:
        return minus if own is None else min(minus, own)
    return Fraction(mark) / 100


@lru_cache(maxsize=4096)
def impossible_scores(stored: str) -> list[int]:
    """The real scores in a stored one that no deal gives, without their signs."""
    read = marks(stored)
    return sorted({abs(read.ns_score or 0), abs(read.ew_score or 0)} - possible_scores())


def impossible_result(fields: Mapping[str, str]) -> Message | None:
    """Say so if a result's score is one that no contract gives, and no director assigned."""
    score = score_in_force(fields)
    if not score or "/" in score or not impossible_scores(score):
        return None
    return Message(
        "impossible-score",
        "board {board}: no contract gives {score}",
        board=fields.get("board", "?"),
        score=score,
    )
