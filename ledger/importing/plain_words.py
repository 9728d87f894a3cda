"""The games that hold a word which the rules took as it stood, so that no import noted it.

Some such words are stored in the rules' own spelling. Only the kept row tells what it said.
"""

import csv
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from ledger.importing.existing import ExistingRecords
from ledger.readers.parsing.cells import clean, normalize_word
from ledger.readers.parsing.delimited import find_delimiter
from ledger.store.facts_sources import SourcesRemembered
from ledger.store.facts_words import WordedGame
from ledger.views.amendments import fields_of
from ledger.views.history import events_between, first_events_of, load_events
from ledger.views.originals import Original, originals_of
from ledger.views.view import Pool, View
from ledger.views.words import Dictionary, worded_games
from projections.core.history import Game
from projections.core.system import RuleViolation


def games_with(view: View, dictionary: Dictionary, word: str) -> list[WordedGame]:
    """Return what their rows said, as an import notes it for a league's own word."""
    pool, key = dictionary.pool, normalize_word(word)
    numbers = _may_hold(view, dictionary, word) - worded_games(view, pool.name).keys()
    homes = set(first_events_of(view, "g", sorted(numbers)).values())
    rows = originals_of(view, (f"g{number}" for number in numbers))
    columns, found = _columns(view, pool), []
    for event in ExistingRecords(view, pool).events(sorted(homes)):
        for game in (record.supplied for record in event.records if record.id in numbers):
            assert isinstance(game, Game)
            row = next((one for one in reversed(rows.get(f"g{game.id}", [])) if one.text), None)
            words = _words(dictionary, game, list(_cells(row, columns[row.source])) if row else [])
            if key in map(normalize_word, words.values()):
                outcome = game.score1, game.score2, game.status
                found.append(WordedGame(game=game.id, words=words, outcome=outcome))
    return found


def _as_stored(pool: Pool, field: str, text: str) -> str:
    with suppress(RuleViolation):
        return normalize_word(pool.system.check_detail(field, text))
    return ""


def _may_hold(view: View, dictionary: Dictionary, word: str) -> set[int]:
    """Return the games that have a field as this word would be stored in it."""
    pool, normalized = dictionary.pool, cache(normalize_word)
    sought = [
        (place, stored)
        for place, field in enumerate(pool.system.game_fields)
        if field in dictionary.kinds and (stored := _as_stored(pool, field, word))
    ]
    events = [number for *_, number in events_between(view, pool)] if sought else []
    return {
        game.id
        for event in load_events(view, events)
        for game in event.games
        if any(normalized(game.details[place]) == stored for place, stored in sought)
    }


def _columns(view: View, pool: Pool) -> dict[str, set[tuple[str, str]]]:
    """Return by source each header with each field that it was ever taken for."""
    found: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for _, fact in view.facts_for(SourcesRemembered.NAME, SourcesRemembered):
        for one in (one for one in fact.sources if one.pool == pool.name):
            found[one.name].update(one.columns, one.changed_columns)
    return found


def _cells(row: Original, columns: set[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Yield the cells of a row, each with the field of its column."""
    lines = csv.reader([row.header, row.text], delimiter=find_delimiter(row.header))
    with suppress(csv.Error):
        cells = dict(zip(*(map(clean, line) for line in lines), strict=False))
        yield from ((field, cells[header]) for header, field in sorted(columns) if header in cells)


def _words(dictionary: Dictionary, game: Game, cells: list[tuple[str, str]]) -> dict[str, str]:
    """Return each field that takes words as its cell had it, or else as it is stored."""
    pool, kinds, words = dictionary.pool, dictionary.kinds, {}
    stored = fields_of(game, pool.system.game_fields)
    for field in pool.system.game_fields:
        if field in kinds and (value := stored[field]):
            own = (text for name, text in cells if name == field and text)
            said = (text for text in own if _as_stored(pool, field, text) == normalize_word(value))
            words[field] = next(said, value)
    return words
