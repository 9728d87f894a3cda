"""Who belonged to which club, and who is still owed a pin."""

from collections import defaultdict
from collections.abc import Iterable

from ledger.results import Title
from ledger.store.facts_awards import PinsHandedOver
from ledger.store.personal import Note
from ledger.text.names import tidy
from ledger.views.club_history import ClubHistory
from ledger.views.invariants import last_possible_day
from ledger.views.people import notes_in_force
from ledger.views.view import Pool, View


def club_histories(view: View, players: Iterable[int]) -> dict[int, ClubHistory]:
    """Each player's clubs through time, with the dated ones of those merged into them."""
    wanted = set(players)
    notes: dict[int, list[Note]] = defaultdict(list)
    merged = {key for key, root in view.merged.items() if root in wanted}
    for key, note in notes_in_force(view, wanted | merged):
        if key in wanted:
            notes[key].append(note)
        else:  # a duplicate's undated club counts only where nothing else is known
            notes[view.root(key)].insert(0, Note(clubs={"": note.club or ""} if note.club else {}))
            notes[view.root(key)].append(Note(clubs=note.clubs))
    return {player: ClubHistory(notes[player]) for player in wanted}


def clubs_on(view: View, players: Iterable[int], day: str) -> dict[int, str]:
    return {player: clubs.on(day) for player, clubs in club_histories(view, players).items()}


def club_notes(view: View, sightings: Iterable[tuple[int, str, str]]) -> dict[int, Note]:
    """The notes for each (player, day, club) that a file shows, unless that day has its club."""
    seen: dict[int, dict[str, str]] = defaultdict(dict)
    last_day = last_possible_day()
    for player, date, club in sightings:
        if "" < date <= last_day and tidy(club) and player not in view.erased:
            seen[player][date] = tidy(club)
    histories = club_histories(view, map(view.root, seen))
    notes = {}
    for player, clubs in seen.items():
        known = histories[view.root(player)].noted
        if new := {date: club for date, club in sorted(clubs.items()) if date not in known}:
            notes[player] = Note(clubs=new)
    return notes


def still_owed(view: View, pool: Pool, titles: Iterable[Title], until: str) -> list[Title]:
    """The titles whose pins had not been handed over by a day."""
    handed_over = {
        (f"p{view.root(fact.player)}", title)
        for _, fact in view.facts_in_force(PinsHandedOver.NAME, PinsHandedOver)
        if fact.pool == pool.name and fact.date <= until
        for title in fact.titles
    }
    return [one for one in titles if (one.id, one.title) not in handed_over]
