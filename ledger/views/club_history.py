"""Which club a player belonged to on a day."""

from collections.abc import Iterable

from ledger.store.personal import Note
from ledger.text.names import title_key
from projections.core.history import END_OF_TIME


class ClubHistory:
    """A club holds from a day on which it is noted until another is.

    A club noted with no date corrects the latest one, also where later files still name the old.
    """

    def __init__(self, notes: Iterable[Note]) -> None:
        self.noted: dict[str, str] = {}
        self._corrected: dict[str, str] = {}
        for note in notes:
            if note.club is not None and any(self.noted):
                self._corrected[title_key(self.noted[max(self.noted)])] = note.club
            elif note.club is not None:
                self.noted[""] = note.club
            self.noted |= note.clubs

    def on(self, day: str = END_OF_TIME) -> str:
        """The club on that day; "" for none, or before any is known."""
        known = [date for date in self.noted if date <= day]
        if not known:
            return ""
        club = self.noted[max(known)]
        return self._corrected.get(title_key(club), club)
