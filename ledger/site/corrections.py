"""Records and their corrections in a reader's terms: the day, the round, the players or board."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ledger import results
from ledger.site.people import key_of, token
from ledger.site.pools import PoolPages
from ledger.site.privacy import WITHHELD
from ledger.site.words import Words
from ledger.text.wording import result_of
from ledger.views.amendments import AmendedEvent, Record, through_merges
from ledger.views.history import first_event_of, load_amended
from projections.core.history import Event, Game, Row

_MOST_PLACES = 3
_SIDED = re.compile(r"(.+?)([0-9]+)")
_SIDES = (("ns", "north", "south", "home"), ("ew", "east", "west", "away"))


class RecordPlace(NamedTuple):
    """Where a record stands. `text` has a token for each person."""

    id: str
    event: Event
    text: str


class FieldChange(NamedTuple):
    field: str
    old: str
    new: str


class GroupedCorrection(NamedTuple):
    """What one decision did to some records, all in the same way."""

    correction: results.Correction
    places: Sequence[RecordPlace]
    more: int  # the places left out
    changes: Sequence[FieldChange]
    voided: bool


class Corrections:
    """Puts one pool's records and corrections into words."""

    def __init__(self, pages: PoolPages, words: Words) -> None:
        self._pages, self._words = pages, words
        self._homes: dict[int, AmendedEvent] = {}
        self._entries: dict[int, dict[str, Row]] = {}

    def amendments(self, corrections: Iterable[results.Correction]) -> list[GroupedCorrection]:
        alike: dict[object, list[results.Correction]] = defaultdict(list)
        for one in corrections:
            was = () if _voids(one) else one.before.items()
            alike[one.id, *was, *one.after.items()].append(one)
        return [self._amendment(same) for same in alike.values()]

    def place(self, record_id: str, with_result: bool = False) -> RecordPlace:
        """Describe a game, a row or an event, such as "g12", whether it stands or not."""
        pages, letter, number = self._pages, record_id[0], key_of(record_id)
        if letter == "e":
            event = pages.history.event(number)
            return RecordPlace(record_id, event, event.date)
        home = self._home(first_event_of(pages.view, letter, number) or 0)
        event, record = pages.history.event(home.holder(number)), home.record(number)
        own = pages.explainer.corrections[event.id].get(number, ())
        if any(WITHHELD in one.after.values() for one in own):  # it would tell who is concealed
            return RecordPlace(record_id, event, event.date)
        return RecordPlace(record_id, event, self.describe(event, record, with_result))

    def describe(self, event: Event, record: Record, with_result: bool) -> str:
        _, merged = self._words.gettext, self._pages.view.merged
        if isinstance(record, Game):
            game = through_merges(record, merged)
            day, round_, board = game.date, game.round, ""
            who = " – ".join(token(key) for key in (game.player1, game.player2) if key)
            result = self._words.value("result", result_of(game.score1, game.score2, game.status))
        else:
            fields = record.fields
            day, round_ = fields.get("date", event.date), int(fields.get("round", 0))
            board, result = fields.get("board", ""), fields.get("score", "")
            who = self._people(record) or self._sides(event, fields)
        parts = (
            day,
            _("round {number}").format(number=round_) if round_ else "",
            _("board {number}").format(number=board) if board else "",
            who,
            result if with_result else "",
        )
        return " · ".join(filter(None, parts))

    def _amendment(self, same: Sequence[results.Correction]) -> GroupedCorrection:
        one = same[0]
        changes = [
            FieldChange(self._field(field), *(self._value(field, v) for v in (old, new)))
            for field, new in one.after.items()
            if field != "counts" and (old := one.before[field]) is not None
        ]
        places = [self.place(each.record, not changes) for each in same[:_MOST_PLACES]]
        return GroupedCorrection(one, places, len(same) - len(places), changes, _voids(one))

    def _field(self, field: str) -> str:
        """Return "roster 1" for roster1. Which player changed shows from the names."""
        sided = _SIDED.fullmatch(field)
        word = self._words.term(sided[1] if sided else field, "field")
        return f"{word} {sided[2]}" if sided and sided[1] != "player" else word

    def _value(self, field: str, value: str) -> str:
        if field == "event":
            return self._pages.event_name(self._pages.history.event(key_of(value)).name)
        return self._words.value(field, value) or "–"

    def _home(self, event: int) -> AmendedEvent:
        if event not in self._homes:
            self._homes[event] = load_amended(self._pages.view, event)
        return self._homes[event]

    def _people(self, row: Row) -> str:
        return " & ".join(token(self._pages.view.root(key)) for key in row.players)

    def _sides(self, event: Event, fields: Mapping[str, str]) -> str:
        """Name the entries that met on a board or in a match."""
        if event.id not in self._entries:
            rows = (one for one in (*event.set_aside, *event.rows) if isinstance(one, Row))
            self._entries[event.id] = {
                row.fields.get("entry", ""): row
                for row in rows
                if row.kind == self._pages.pool.system.counted_row
            }

        def name(label: str) -> str:
            entry, public = self._entries[event.id].get(label), self._pages.privacy.text
            if not entry:
                return public(label)
            return public(entry.fields.get("team")) or self._people(entry)

        sides = (" & ".join(name(fields[key]) for key in keys if key in fields) for keys in _SIDES)
        return " – ".join(filter(None, sides))


def corrected_results(corrections: Iterable[results.Correction]) -> set[int]:
    """Return the records that were changed in more than when, or in which event, they were."""
    return {
        key_of(one.record)
        for one in corrections
        if one.record[0] != "e" and one.after.keys() - {"date", "time", "event"}
    }


def _voids(correction: results.Correction) -> bool:
    return correction.after.get("counts") == "void"
