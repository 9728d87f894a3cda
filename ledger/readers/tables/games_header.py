"""Find the header of a games file, and settle what each column is by its title and its values."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import zip_longest

from ledger.readers.parsing.cells import BadCell, header_word, listed, normalize_word, quoted
from ledger.readers.parsing.dates import looks_like_date, read_time
from ledger.readers.parsing.game_results import status_named, yes_or_no
from ledger.readers.parsing.headers import Table, Vocabulary, candidates, match_columns
from ledger.readers.records import Notice, Reading
from ledger.readers.source import Source
from ledger.readers.tables.game_columns import (
    GAME_COLUMNS,
    LOSER,
    OPPONENT,
    WHITE,
    lacking,
    winner_columns,
)
from ledger.readers.tables.name_cells import is_roster, take_from_names
from ledger.readers.tables.score_columns import take_scores
from projections.core.messages import Message

_PLACES = {"place", "rank", "pos", "plass", "plassering", "poradi", "rang"}
_NEEDED = ("date", "player1", "player2", "result", "score1", "score2", "winner")
"""A bad value in one of these is a bad row, unless another column can be it."""
_FIRST_HOUR = 8  # a smaller bare number is no time of day, but minutes or casualties
_RATING = re.compile(r"[12]\d{3}|1?\d\d[.,]\d+")
_SAYS_ID = re.compile(r"id|number|nr")


def headers(source: Source) -> Iterator[tuple[Table, Vocabulary]]:
    """Yield each of the first rows that names the columns of a games file."""
    if source.is_markup:
        return
    for first_row in candidates(source, GAME_COLUMNS):
        table = _with_second_row(first_row)
        if not lacking(set(table.columns)):
            yield table, GAME_COLUMNS
    if any(word.startswith(LOSER) for words in source.top_words for word in words):
        for table in candidates(source, winner_columns()):
            if {"player1", "player2"} <= table.columns.keys():
                yield table, winner_columns()


def _with_second_row(table: Table) -> Table:
    """Join a header of two rows: "White" over "Name" and "Elo", and "Black" over the same."""
    below = next((cells for line, cells in table.source.top if line == table.line + 1), [])
    words, meanings = list(map(header_word, below)), GAME_COLUMNS.meanings
    of_sides = {word for word in words if words.count(word) == 2 and f"{word}1" in meanings}
    if len(of_sides - {"", *map(header_word, table.header)}) < 2:
        return table
    header, side = [], ""
    for upper, lower in zip_longest(table.header, below, fillvalue=""):
        side = upper or side
        if (word := header_word(lower)) not in of_sides - {""}:
            header.append(lower or upper)
        else:
            header.append(side if meanings[f"{word}1"][1] == "player1" else f"{side} {lower}")
    joined = Table(table.source, table.line + 1, header, {})
    joined.columns = match_columns(joined, GAME_COLUMNS, lambda _column, _at: True)
    return table if lacking(set(joined.columns)) else joined


def is_games_table(table: Table) -> bool:
    """Bridge pairs have two players and a score too, but also a numbered place."""
    places = [at for at, title in enumerate(table.header) if normalize_word(title) in _PLACES]
    first = next(iter(table.first_rows()), [])
    is_ranked = any(re.match(r"=?\d", first[at]) for at in places if at < len(first))
    return not is_ranked and not table.is_prose()


def settle_columns(table: Table, vocabulary: Vocabulary, reading: Reading) -> None:
    """Take from the table each column that its values belie, and add those that they name."""
    by_title = table.columns
    columns = match_columns(table, vocabulary, partial(_values_fit, table))
    kept = {name: at for name, at in by_title.items() if name in _NEEDED}
    if not lacking(set(columns)):
        kept = {name: at for name, at in kept.items() if name in ("date", "player1", "player2")}
    table.columns = kept | columns
    _take_alternatives(table, by_title)
    for name, at in by_title.items():
        is_lost = at not in table.columns.values() and name not in table.columns
        if is_lost and not _values_fit(table, name, at):
            reading.notices.append(Notice(table.line, _belied(table, name, at)))
    reading.notices += [*take_scores(table), *take_from_names(table)]
    _take_by_values(table, reading)


def _take_alternatives(table: Table, by_title: dict[str, int]) -> None:
    """Let a column stand in for one that the table lacks."""
    columns = table.columns
    if "date" not in columns:
        if "timestamp" in columns:
            columns["date"] = columns.pop("timestamp")
        elif "played" in by_title and table.mostly(looks_like_date, by_title["played"]):
            columns["date"] = by_title["played"]
    if "own_roster" in columns and "roster1" not in columns and faces_opponent(table):
        columns["roster1"] = columns["own_roster"]
    columns.pop("own_roster", None)
    if not faces_opponent(table):
        columns.pop("colour", None)


def faces_opponent(table: Table) -> bool:
    """Whether each row is one player's view of a game: "Player, Opponent, Result"."""
    return any(word in header_word(table.title("player2")) for word in OPPONENT)


def _values_fit(table: Table, column: str, at: int) -> bool:
    kind = column.rstrip("12")
    if kind == "id" and column != "id":
        return holds_ids(table, at)
    return kind not in _FITS or not table.first_values(at) or table.mostly(_FITS[kind], at)


def holds_ids(table: Table, at: int) -> bool:
    """Whether a column such as "FIDE" holds ids, and not ratings, which two players can share."""
    title = header_word(table.header[at])
    says_id = _SAYS_ID.search(title.replace("fide", ""))
    values = [value for value in table.first_values(at) if value.strip("0-")]
    is_naf = "naf" in title and all(map(str.isdecimal, values))
    return bool(says_id) or is_naf or not values or not all(map(_RATING.fullmatch, values))


def _is_time(text: str) -> bool:
    try:
        return int(text) >= _FIRST_HOUR if text.isdecimal() else bool(read_time(text))
    except (BadCell, ValueError):
        return ":" in text  # a slip, which makes a bad row


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _has_digits(text: str) -> bool:
    return any(map(str.isdigit, text))


def _is_switch(text: str) -> bool:
    return yes_or_no(text) is not None or status_named(text) is not None


_FITS: dict[str, Callable[[str], object]] = {
    "date": looks_like_date,
    "timestamp": looks_like_date,
    "time": _is_time,
    "player": _has_letters,
    "score": lambda text: _has_digits(text) or len(text) == 1,
    "played": lambda text: not looks_like_date(text),
    "rated": lambda text: not _has_digits(text) or _is_switch(text),
    "unrated": lambda text: not _has_digits(text) or _is_switch(text),
    "draw": lambda text: yes_or_no(text) is not None,
    "stage": lambda text: not text.isdecimal(),
}


def _belied(table: Table, column: str, at: int) -> Message:
    return Message(
        "column-belied",
        "the column {title} is not taken for {column}, since it holds {values}",
        title=quoted(table.header[at]),
        column=column,
        values=listed(list(dict.fromkeys(table.first_values(at)))[:3]),
    )


def _take_by_values(table: Table, reading: Reading) -> None:
    """Take columns with unknown titles that hold Blood Bowl's words, which would change ratings."""
    unused = [at for at in table.unused_positions() if not table.is_mapped(at)]
    worded = [at for at in unused if table.mostly(_has_letters, at)]
    found: dict[str, int] = {}
    if worded and not any(map(table.has, ("roster1", "roster2", "tier1", "tier2"))):
        rosters = [at for at in worded if table.mostly(is_roster, at)]
        if len(rosters) == 2:
            is_turned = table.columns.get("player1", 0) > table.columns.get("player2", len(unused))
            found = dict(
                zip(("roster1", "roster2"), sorted(rosters, reverse=is_turned), strict=True)
            )
    if worded and not table.has("importance") and (found or not _is_chess(table)):
        named = [at for at in worded if table.mostly(_is_importance, at)]
        found |= {"importance": named[0]} if len(named) == 1 else {}
    if worded and not table.has("variant") and (found or not _is_chess(table)):
        named = [at for at in worded if at not in found.values() and _holds_variants(table, at)]
        found |= {"variant": named[0]} if len(named) == 1 else {}
    table.columns |= found
    for column, at in found.items():
        message = Message(
            "column-by-values",
            "the column {title} is taken for {column}, by its values; "
            "if that is wrong, pass {option:headers {header}=ignore}",
            title=quoted(table.header[at]),
            header=table.header[at],
            column=column,
        )
        reading.notices.append(Notice(table.line, message))


def _is_importance(text: str) -> object:
    from projections.core import bloodbowl

    return bloodbowl.built_in_importance(text)


def _holds_variants(table: Table, at: int) -> bool:
    """Whether a column names Sevens or its like, and otherwise mostly the classic game."""
    from projections.core import bloodbowl

    def meaning(text: str) -> str:
        try:
            return "" if yes_or_no(text) is not None else bloodbowl.check_variant(text)
        except ValueError:
            return ""

    return "yes" in map(meaning, table.first_values(at)) and table.mostly(meaning, at)


def _is_chess(table: Table) -> bool:
    white = header_word(table.title("player1")) in WHITE
    return white or bool(table.columns.keys() & {"minutes1", "minutes2", "single_block"})


def system_of(table: Table) -> str:
    """Return the rating system that the columns imply, or ""."""
    chess = _is_chess(table)
    blood_bowl = bool(table.columns.keys() & {"roster1", "roster2", "tier1", "tier2"})
    return "" if chess == blood_bowl else "5elo" if chess else "tbn"
