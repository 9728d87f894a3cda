"""The result of a game in its usual spellings."""

import re
from decimal import Decimal
from typing import NamedTuple

from ledger.readers.parsing.cells import BadCell, normalize_word, quoted
from ledger.readers.parsing.dates import looks_like_date, month_named
from projections.core.history import BYE, FORFEIT, PLAYED, UNFINISHED, UNRATED


class GameResult(NamedTuple):
    score1: str
    score2: str
    status: str = PLAYED
    one_sided: bool = False  # only the first player's outcome was written: "1", "won"


_WIN, _LOSS = GameResult("1", "0", one_sided=True), GameResult("0", "1", one_sided=True)
_DRAW = GameResult("0.5", "0.5")
_BYES = "bye nobody noopponent volno volnylos exempt exempte frirunde oversitter spielfrei"
_FORFEITS = "f ff k kont kontumace kontumacne forf forfeit forfait wo walkover def default"
_UNFINISHED = "unfinished adjourned abandoned nedohrano inachevee ajournee avbrutt"
_WORDS = {
    word: result
    for words, result in (
        ("= d t x draw drawn tie remis remiza nul nulle matchnul egalite uavgjort", _DRAW),
        ("w win won vyhra victoire gagne seier", _WIN),
        ("l loss lost prohra defaite perdu tap", _LOSS),
        (_BYES, GameResult("1", "0", BYE)),
        (_FORFEITS, GameResult("0", "0", FORFEIT)),
        (f"* {_UNFINISHED}", GameResult("", "", UNFINISHED)),
    )
    for word in words.split()
}
_SIGNS = {
    spelling: result
    for spellings, result in (
        ("+/- +:- +- +--", GameResult("1", "0", FORFEIT)),
        ("-/+ -:+ -+ --+", GameResult("0", "1", FORFEIT)),
        ("-/- ---", GameResult("0", "0", FORFEIT)),
        ("=-= =:= =/=", _DRAW),
    )
    for spelling in spellings.split()
}
_STATUSES = {
    word: status
    for words, status in (
        ("played rated finished completed confirmed done ok joue odehrano spilt", PLAYED),
        (_BYES, BYE),
        (_FORFEITS, FORFEIT),
        (_UNFINISHED, UNFINISHED),
        ("unrated notrated", UNRATED),
    )
    for word in words.split()
}
_YES = {"yes", "y", "true", "1", "x", "ano", "pravda", "oui", "vrai", "ja", "sann"}
_NO = {"no", "n", "false", "0", "ne", "nepravda", "non", "faux", "nei", "usann"}

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
_SCORE = r"-?(?:1[/⁄]2|[0-9]{0,3}½|[0-9]{1,4}(?:[.,][0-9]{1,6})?|[.,]5)"
_PAIR = re.compile(rf"({_SCORE})([fk]?)(?:[-:àx]|to)({_SCORE})(\D*)")
_NOT_YET = re.compile(r"-{0,2}|-?:-?|\?+|\?[-:]\?|vs?\.?|tb[ad]|n/a")


def is_bye(name: str) -> bool:
    """Whether this stands where the opponent of a bye would."""
    return len(name) < 20 and normalize_word(name) in _BYES.split()


def read_result(
    result: str = "", score1: str = "", score2: str = "", status: str = "", played: str = ""
) -> GameResult | None:
    """What a row's cells say together; None for a fixture. Raises BadCell."""
    stated = _status(status)
    written, scored = _one_cell(result), _two_cells(score1, score2)
    if written and scored and not _agree(written, scored):
        message = (
            f"result {quoted(result)} contradicts the scores {quoted(score1)} and "
            f"{quoted(score2)}: correct one, or empty it"
        )
        raise BadCell("result", message)
    found = scored or written
    if found is None:
        return GameResult("", "", stated) if stated in (BYE, FORFEIT, UNFINISHED) else None
    stated = stated or found.status or (written.status if written else PLAYED)
    if not _was_played(played) and stated == PLAYED:
        stated = FORFEIT
    if stated == UNFINISHED or found.status == UNFINISHED:
        return GameResult("", "", UNFINISHED)
    return found._replace(status=stated)


def read_score(text: str) -> str:
    """One side's score as a plain decimal. Raises BadCell."""
    compact = _compact(text)
    if not re.fullmatch(_SCORE, compact):
        raise _bad("score", text, "write a number, such as 2 or 0.5")
    value = Decimal(re.sub("½|1[/⁄]2", ".5", compact).replace(",", "."))
    return f"{value.normalize():f}" if value else "0"


def _compact(text: str) -> str:
    return "".join(text.translate(_DASHES).lower().split())


def _one_cell(text: str) -> GameResult | None:
    compact = _compact(text)
    if _NOT_YET.fullmatch(compact):
        return None
    if compact in _SIGNS:
        return _SIGNS[compact]
    if normalize_word(compact) in _WORDS:
        return _WORDS[normalize_word(compact)]
    if re.fullmatch(_SCORE, compact):
        lone = {"1": _WIN, "0": _LOSS, "0.5": _DRAW}.get(read_score(compact))
        if lone:
            return lone
    pair = _PAIR.fullmatch(compact)
    if pair and not _is_time(compact):
        mark = normalize_word(pair[4]) or pair[2]
        if not mark or mark in _FORFEITS.split():
            return GameResult(read_score(pair[1]), read_score(pair[3]), FORFEIT if mark else PLAYED)
    raise _bad("result", text, "write both scores, as in 1-0, ½-½ or 3-1, or +/- for a forfeit")


def _two_cells(score1: str, score2: str) -> GameResult | None:
    first, second = _compact(score1), _compact(score2)
    absent = [bool(_NOT_YET.fullmatch(score)) for score in (first, second)]
    if all(absent):
        return None
    if first == second == "*":
        return GameResult("", "", UNFINISHED)
    if f"{first}/{second}" in _SIGNS:
        return _SIGNS[f"{first}/{second}"]
    # One score is enough for a bye, so it is for the caller to refuse it in a game.
    return GameResult(
        "" if absent[0] else read_score(score1), "" if absent[1] else read_score(score2)
    )


def _agree(written: GameResult, scored: GameResult) -> bool:
    if written.status != PLAYED or scored.status != PLAYED:
        return not (written.score1 and scored.score1) or _lead(written) * _lead(scored) >= 0
    if written.one_sided or written == _DRAW:
        return _lead(written) == _lead(scored)
    return written[:2] == scored[:2]


def _lead(result: GameResult) -> int:
    return int(Decimal(result.score1 or 0).compare(Decimal(result.score2 or 0)))


def _status(text: str) -> str:
    if text and normalize_word(text) not in _STATUSES:
        message = (
            f"status {quoted(text)} is not bye, forfeit, unfinished or unrated: empty it for a "
            'played game, or pass --map "status=ignore" if the column means something else'
        )
        raise BadCell("result", message)
    return _STATUSES.get(normalize_word(text), PLAYED)


def _was_played(text: str) -> bool:
    if text and normalize_word(text) not in _YES | _NO:
        message = (
            f"played {quoted(text)} is not yes or no: correct it, "
            'or pass --map "played=ignore" if the column means something else'
        )
        raise BadCell("result", message)
    return normalize_word(text) not in _NO


def _is_time(compact: str) -> bool:
    return bool(re.fullmatch(r"\d\d?:0\d(:00)?([ap]m)?|\d\d?:\d\d:00([ap]m)?", compact))


def _is_date(text: str) -> bool:
    """A whole date, or what a spreadsheet shows for a day and month: 02-Jan, 2.1., janv.-00."""
    words = re.findall(r"[^\W\d_]+", text)
    day_and_month = len(words) == 1 and month_named(words[0]) and re.search(r"\d", text)
    return bool(day_and_month or re.fullmatch(r"\d\d?\. ?\d\d?\.", text)) or looks_like_date(text)


def _bad(column: str, text: str, way_out: str) -> BadCell:
    made = "time" if _is_time(_compact(text)) else "date" if _is_date(text) else ""
    if made:
        message = (
            f"{column} {quoted(text)}: a spreadsheet has made a {made} of the score; "
            "format the column as text and type the score again"
        )
        return BadCell("result", message)
    return BadCell("result", f"{column} {quoted(text)} is not understood: {way_out}")
