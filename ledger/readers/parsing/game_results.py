"""Read the result of a game in its usual spellings."""

import re
from decimal import Decimal
from typing import NamedTuple

from ledger.readers.parsing.cells import BadCell, normalize_word, quoted
from ledger.readers.parsing.dates import looks_like_date, month_named
from projections.core.history import BYE, CONCESSION, FORFEIT, PLAYED, RATEABLE, UNFINISHED, UNRATED
from projections.core.messages import Message, fragment


class GameResult(NamedTuple):
    score1: str
    score2: str
    status: str = PLAYED
    one_sided: bool = False  # only the first player's outcome was written: "1", "won"

    def lead(self) -> int:
        """Return 1 if the first player scored more, -1 if the second did, and else 0."""
        return int(Decimal(self.score1 or 0).compare(Decimal(self.score2 or 0)))

    def turned(self) -> "GameResult":
        """Return the same result as the other player sees it."""
        return self._replace(score1=self.score2, score2=self.score1)


_WIN, _LOSS = GameResult("1", "0", one_sided=True), GameResult("0", "1", one_sided=True)
_DRAW = GameResult("0.5", "0.5")
_BYES = (
    "bye halfpointbye fullpointbye zeropointbye nobody noopponent notpaired unpaired "
    "volno volnylos nenasazen exempt exempte nonapparie frirunde oversitter "
    "spielfrei freilos nichtausgelost sinemparejar descansa"
)
_FORFEITS = (
    "kont kontumace kontumacne forf forfeit forfeited forfait wo walkover default defaulted "
    "noshow kampflos"
)
_FORFEIT_MARKS = f"f ff k def {_FORFEITS}"
_UNFINISHED = "unfinished adjourned abandoned nedohrano inachevee ajournee avbrutt"
_UNRATED = (
    "unrated notrated nonrated unranked casual friendly exhibition void annulled cancelled "
    "canceled amical amicale nonhomologue annule annulee pratelsky pratelska pratelak nehodnoceno "
    "anulovano uratet vennskapskamp treningskamp annullert"
)
_CONCESSIONS = "conceded concede concedes concession conc concedee vzdano"
_PLAYED = (
    "played rated finished completed confirmed done ok joue odehrano spilt "
    "resigned resignation mate checkmate stalemate agreed time ontime timeout"
)
_DUMMY_OPPONENTS = frozenset(f"{_BYES} {_FORFEITS} absent dummy".split()) - {"wo", "kont"}
_WORDS = {
    word: result
    for words, result in (
        ("= d t x draw drawn tie remis remiza nul nulle matchnul egalite uavgjort", _DRAW),
        ("w win won vyhra victoire gagne seier", _WIN),
        ("l loss lost prohra defaite perdu tap", _LOSS),
        (_BYES, GameResult("1", "0", BYE)),
        (_FORFEIT_MARKS, GameResult("0", "0", FORFEIT)),
        (f"* {_UNFINISHED}", GameResult("", "", UNFINISHED)),
    )
    for word in words.split()
}
_SIGNS = {
    spelling: result
    for spellings, result in (
        ("+/- +:- +- +-- x-f", GameResult("1", "0", FORFEIT)),
        ("-/+ -:+ -+ --+ f-x", GameResult("0", "1", FORFEIT)),
        ("-/- --- f-f", GameResult("0", "0", FORFEIT)),
        ("=-= =:= =/=", _DRAW),
    )
    for spelling in spellings.split()
}
_STATUSES = {
    word: status
    for words, status in (
        (_PLAYED, PLAYED),
        (_CONCESSIONS, CONCESSION),
        (_BYES, BYE),
        (_FORFEIT_MARKS, FORFEIT),
        (_UNFINISHED, UNFINISHED),
        (_UNRATED, UNRATED),
    )
    for word in words.split()
}
# Beside a score, X is a win by forfeit and Z a draw that was not played.
_MARKS = {**_STATUSES, "": PLAYED, "x": FORFEIT, "z": FORFEIT}
STATUS_MARKS = {
    **dict.fromkeys(("not rated", "non homologué", "annulé", "přátelský", "přátelák"), UNRATED),
    **dict.fromkeys(("non-rated", "non rated", "not graded", "ungraded", "non classé"), UNRATED),
    **dict.fromkeys(("match amical", "friendly game", "casual game"), UNRATED),
    **dict.fromkeys(_UNRATED.split(), UNRATED),
    **dict.fromkeys((*_FORFEITS.split(), "w.o.", "w/o", "no show", "no-show"), FORFEIT),
}
"""The words, as written in lower case, that mean a status in whatever column they stand."""
del STATUS_MARKS["default"]
_YES = {"yes", "y", "true", "1", "x", "✓", "✔", "ano", "pravda", "oui", "vrai", "ja", "sann"}
_NO = {"no", "n", "false", "0", "ne", "nepravda", "non", "faux", "nei", "usann"}

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
_SCORE = r"-?(?:1[/⁄]2|[0-9]{0,3}½|[0-9]{1,4}(?:[.,][0-9]{1,6})?|[.,]5)"
_PAIR = re.compile(
    rf"(?P<first>{_SCORE})(?P<first_mark>[fk]|[xz](?=[-:]))?(?:[-:àx]|to)"
    rf"(?P<second>{_SCORE})(?P<mark>\D*)"
)
_NOT_YET = re.compile(r"-{0,2}|-?:-?|\?+|\?[-:]\?|vs?\.?|tb[ad]|n/a")
_PENALTIES = {("0.5", "0"), ("0", "0.5")}
"""What an arbiter may award. The scores do not add up to a game, so no rating can use them."""
_HALF = r"(?:½|1/2|0?[.,]5)"
_RESULT_IN_TEXT = re.compile(
    rf"(?<![\w:./+-])(?:\d ?[-–:] ?\d|{_HALF} ?[-–:] ?{_HALF})(?![\w:/-]|[.]\d)"
)


def is_bye(name: str) -> bool:
    """Whether this stands where an opponent would, and means that there was none: "Bye 2"."""
    return len(name) < 30 and normalize_word(name).strip("0123456789½⁄") in _DUMMY_OPPONENTS


def holds_result(text: str) -> bool:
    """Whether a cell or line has two small scores in it, as in "Eva - Ota 1-0"."""
    return _RESULT_IN_TEXT.search(text) is not None


def status_named(word: str) -> str | None:
    """Return the status that a word stands for, or None. That of a played game is ""."""
    return _STATUSES.get(normalize_word(word))


def yes_or_no(word: str) -> bool | None:
    """Return what a word of a yes-or-no column says; None for any other word."""
    word = normalize_word(word)
    return word in _YES if word in _YES | _NO else None


def read_result(
    result: str = "", score1: str = "", score2: str = "", status: str = "", played: str = ""
) -> GameResult | None:
    """Return what a row's cells say together; None for a fixture. Raises BadCell."""
    if _is_concession(result):
        result, status = "", status or result
    stated = _status(status)
    written, scored = _one_cell(result), _two_cells(score1, score2)
    if written and scored and not _agree(written, scored):
        message = Message(
            "result-contradicts-scores",
            "result {result} contradicts the scores {first} and {second}: correct one, or empty it",
            result=quoted(result),
            first=quoted(score1),
            second=quoted(score2),
        )
        raise BadCell("result", message)
    found = scored or written
    if found is None:
        if _is_concession(status):
            message = Message(
                "concession-without-score",
                "a concession counts at its recorded score, and there is none: write it, as in 2-0",
            )
            raise BadCell("result", message)
        return GameResult("", "", stated) if stated in (BYE, FORFEIT, UNFINISHED) else None
    stated = stated or found.status or (written.status if written else PLAYED)
    if not _was_played(played) and stated in RATEABLE:
        stated = FORFEIT
    if stated == UNFINISHED or found.status == UNFINISHED:
        return GameResult("", "", UNFINISHED)
    if stated == PLAYED and (found.score1, found.score2) in _PENALTIES:
        stated = UNRATED
    return found._replace(status=stated)


def read_score(text: str) -> str:
    """Return one side's score as a plain decimal. Raises BadCell."""
    compact = _compact(text)
    if not re.fullmatch(_SCORE, compact):
        raise _not_understood("score", text, fragment("write a number, such as 2 or 0.5"))
    value = Decimal(re.sub("½|1[/⁄]2", ".5", compact).replace(",", "."))
    return f"{value.normalize():f}" if value else "0"


def _compact(text: str) -> str:
    return "".join(text.translate(_DASHES).lower().split())


def _is_concession(text: str) -> bool:
    return status_named(text) == CONCESSION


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
    if pair and not _is_time(compact) and (mark := normalize_word(pair["mark"])) in _MARKS:
        status = FORFEIT if pair["first_mark"] else _MARKS[mark]
        return GameResult(read_score(pair["first"]), read_score(pair["second"]), status)
    way_out = fragment("write both scores, as in 1-0, ½-½ or 3-1, or +/- for a forfeit")
    raise _not_understood("result", text, way_out)


def _two_cells(score1: str, score2: str) -> GameResult | None:
    first, second = _compact(score1), _compact(score2)
    absent = [bool(_NOT_YET.fullmatch(score)) for score in (first, second)]
    if all(absent):
        return None
    if first == second == "*":
        return GameResult("", "", UNFINISHED)
    if f"{first}/{second}" in _SIGNS:
        return _SIGNS[f"{first}/{second}"]
    if all(re.fullmatch(rf"{_SCORE}[fkxz]", score) for score in (first, second)):
        return _one_cell(f"{first}-{second}")
    # One score is enough for a bye, so it is for the caller to refuse it in a game.
    return GameResult(
        "" if absent[0] else read_score(score1), "" if absent[1] else read_score(score2)
    )


def _agree(written: GameResult, scored: GameResult) -> bool:
    if written.status not in RATEABLE or scored.status not in RATEABLE:
        return not (written.score1 and scored.score1) or written.lead() * scored.lead() >= 0
    if written.one_sided or written == _DRAW:
        return written.lead() == scored.lead()
    return (written.score1, written.score2) == (scored.score1, scored.score2)


def _status(text: str) -> str:
    status = status_named(text) if text else PLAYED
    if status is None:
        message = Message(
            "unknown-status",
            "status {text} is not bye, forfeit, unfinished or unrated: empty it for a played game, "
            "or pass {option:headers status=ignore} if the column means something else",
            text=quoted(text),
        )
        raise BadCell("result", message)
    return status


def _was_played(text: str) -> bool:
    played = yes_or_no(text) if text else True
    if played is None:
        message = Message(
            "unknown-played",
            "played {text} is not yes or no: correct it, "
            "or pass {option:headers played=ignore} if the column means something else",
            text=quoted(text),
        )
        raise BadCell("result", message)
    return played


def _is_time(compact: str) -> bool:
    return bool(re.fullmatch(r"\d\d?:0\d(:00)?([ap]m)?|\d\d?:\d\d:00([ap]m)?", compact))


def _is_date(text: str) -> bool:
    """Whether this is a date, or how a spreadsheet shows a day and month: 02-Jan, 2.1."""
    words = re.findall(r"[^\W\d_]+", text)
    day_and_month = len(words) == 1 and month_named(words[0]) and re.search(r"\d", text)
    return bool(day_and_month or re.fullmatch(r"\d\d?\. ?\d\d?\.", text)) or looks_like_date(text)


def _not_understood(column: str, text: str, way_out: str) -> BadCell:
    made = "time" if _is_time(_compact(text)) else "date" if _is_date(text) else ""
    if made:
        message = Message(
            "score-became-date",
            "{column} {text}: a spreadsheet has made a {made} of the score; "
            "format the column as text and type the score again",
            column=column,
            text=quoted(text),
            made=fragment("time") if made == "time" else fragment("date"),
        )
    else:
        message = Message(
            "unknown-result",
            "{column} {text} is not understood: {way_out}",
            column=column,
            text=quoted(text),
            way_out=way_out,
        )
    return BadCell("result", message)
