"""Who a bridge file means by a name and a member number."""

import re
from functools import lru_cache

from ledger.readers.parsing.cells import normalize_word
from ledger.readers.parsing.people import plain_text
from ledger.readers.records import Person

_PLACEHOLDERS = frozenset(
    (
        *("director", "directorplaying", "playingdirector", "guest", "visitor", "unknown", "nn"),
        *("phantom", "missing", "bye", "sitout", "gjest", "ukjent", "blindpar", "frirunde"),
        *("gast", "invite", "inconnu", "relais", "fantome"),
    )
)
_AND = re.compile(r"&|\s(?:and|og|och|et|und|a)\s")
_SEPARATOR = re.compile(rf"(?:^|\s)[-–—](?:\s|$)|\s\+\s|[/;\n]|{_AND.pattern}")
_SURNAME = re.compile(r"(?: (?:van|von|de[nrl]?|d[aiu]|l[ae]|af|te[nr]))* \S+$")
_THOUSANDS = re.compile(r"(?<=[0-9])[\s,.'](?=[0-9]{3}(?![0-9]))")
_MEMBER = re.compile(r"(?:([A-Za-z]+) ?: ?)?((?=.*[0-9])\w[\w-]*?)(?:[.,]0+)?")


def is_placeholder(name: str) -> bool:
    """Whether the name fills a seat for someone unknown: "Guest 2", "DIRECTOR"."""
    return normalize_word(name).rstrip("0123456789") in _PLACEHOLDERS


@lru_cache(maxsize=1024)  # a traveller names a pair on every one of its lines
def person(name: str, number: str = "", issuer: str = "", club: str = "") -> Person | None:
    """Return who sits in a seat, or None for a placeholder or a number in place of a name."""
    name = plain_text(name).strip("-– ")
    if is_placeholder(name) or (name and not any(map(str.isalpha, name))):
        return None
    member = _member(number, issuer)
    return Person(name, member, club) if name or member else None


def _member(number: str, issuer: str) -> str:
    """Return a lasting member id, or "" for 0 and for a number lent to a guest (+51)."""
    number = _THOUSANDS.sub("", number.strip())
    match = _MEMBER.fullmatch(number) if len(number) < 100 else None
    if not match or not (digits := match[2].lstrip("0")):
        return ""
    issuer = match[1].lower() if match[1] else issuer
    return f"{issuer}:{digits}" if issuer else digits


def known_people(*people: Person | None) -> tuple[Person, ...]:
    """Leave out the seats that name nobody."""
    return tuple(each for each in people if each)


def split_names(names: str) -> list[str]:
    """The names in one cell. "David & Hilda Thorne" share their surname."""
    names = "\n".join(map(plain_text, re.split(r"(?i)\n|<br ?/?>", names)))
    parts = [part.strip() for part in _SEPARATOR.split(names)]
    if len(parts) != 2 or not _AND.search(names):
        return parts
    first, second = parts
    if is_placeholder(first) or is_placeholder(second):
        return parts
    if "," in first and second and " " not in second:
        return [first, f"{first.partition(',')[0]}, {second}"]
    if first and " " not in first and "," not in second and (surname := _SURNAME.search(second)):
        return [first + surname[0], second]
    return parts


def split_pair(names: str) -> tuple[list[str], bool]:
    """The one or two names in "A - B", and whether a dash within a name left it in doubt."""
    parts = split_names(names)
    if len(parts) <= 2:
        return parts, False
    # The second name starts at the last part that has a forename and a surname.
    cut = max((at for at in range(1, len(parts)) if " " in parts[at]), default=len(parts) - 1)
    return [" - ".join(parts[:cut]), " - ".join(parts[cut:])], True
