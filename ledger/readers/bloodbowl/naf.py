"""What the NAF's formats share: coaches, rosters and variants."""

import re
from collections.abc import Mapping

from ledger.readers.parsing.cells import BadCell, clean, normalize_word
from ledger.readers.parsing.decoding import mend_double_encoding
from ledger.readers.parsing.people import person
from ledger.readers.records import Notice, Person, Reading
from projections.core.messages import Message

SYSTEM = "tbn"

_STANDARD_GAME = ("", "bloodbowl", "bb", "classic", "online")


def text(raw: str) -> str:
    # Mended first: the second half of a garbled "à" is a space that cleaning would take.
    return " ".join(clean(mend_double_encoding(raw)).split())


def coach(name: str, number: str = "") -> Person:
    """Return who this is. NULL is the name of a coach whose account is gone. Raises BadCell."""
    name = text(name)
    found = person("" if name == "NULL" else name, clean(number), "naf")
    if found is None:
        raise BadCell("player", Message("blank-player", "a coach is blank: fill in the name"))
    return found


def details(
    roster1: str, roster2: str, variant: str, given: Mapping[str, str]
) -> tuple[tuple[str, str], ...]:
    """Return a game's details. `variant` is the NAF's, or ""; `given` is what the officer says."""
    form = normalize_word(variant)
    found = {"importance": "open", **given}
    if form == "online":
        found["importance"] = "online"
    if form:
        # An edition of the standard game is written with its year: "BB 2020".
        found["variant"] = "no" if form.rstrip("0123456789") in _STANDARD_GAME else "yes"
    # Tiers are compared, so one roster is of no use without the other.
    if is_roster(roster1) and is_roster(roster2):
        found |= {"roster1": text(roster1), "roster2": text(roster2)}
    fields = ("roster1", "roster2", "tier1", "tier2", "importance", "variant", "entrants", "major")
    return tuple((field, found[field]) for field in fields if found.get(field))


def team_ratings(first: str, second: str) -> tuple[tuple[str, str], ...]:
    """Return the team ratings as details. Only their difference counts, so equal ones give none."""
    first, second = first.strip(), second.strip()
    if first == second or not all(re.fullmatch(r"-?[0-9]{1,9}", one) for one in (first, second)):
        return ()
    return ("team_rating1", first), ("team_rating2", second)


def is_roster(name: str) -> bool:
    return normalize_word(name) not in ("", "unknown", "null")


def note_missing_rosters(reading: Reading) -> None:
    lines = [
        game.line
        for event in reading.events
        for game in event.games
        if game.details[0][0] not in ("roster1", "tier1")
    ]
    if lines:
        message = Message(
            "no-rosters",
            "a roster is unknown here; such games ({count}) are rated without tiers",
            count=len(lines),
        )
        reading.notices.append(Notice(min(lines), message))
