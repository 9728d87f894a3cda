"""The elements that USEBIO's pairs and teams events have in common."""

from collections.abc import Iterable

from ledger.readers.bridge.people import known_people, person
from ledger.readers.parsing.markup import Element
from ledger.readers.records import Person

_SHOWN = {
    *("pair_number", "player_number", "direction", "place", "total_score", "percentage"),
    *("player_name", "national_id_number", "ns_pair_number", "ew_pair_number"),
    *("contract", "played_by", "lead", "tricks", "score"),
    *("round_number", "team", "opposing_team", "team_score", "opposing_team_score"),
}
"""What an original row keeps. A PLAYER may also hold an address."""


def participants(part: Element, tag: str) -> list[Element]:
    """The pairs, players or teams of an event or section."""
    listed = part.find("participants") or next(part.iter("participants"), None)
    return listed.findall(tag) if listed else []


def players_of(players: Iterable[Element], issuer: str) -> tuple[Person, ...]:
    """The people in these PLAYER elements, each once."""
    people = (
        person(each.text_of("player_name"), each.text_of("national_id_number"), issuer)
        for each in players
    )
    return tuple(dict.fromkeys(known_people(*people)))


def as_written(element: Element) -> str:
    """An entry's, result's or match's values, as its original row."""
    values = [f"{name.upper()}={value}" for name, value in element.attributes.items() if value]
    for child in element.children:
        if child.tag in ("pair", "player"):
            values.append(as_written(child))
        elif child.tag in _SHOWN and child.text:
            values.append(f"{child.tag.upper()}={child.text}")
    return "; ".join(values)
