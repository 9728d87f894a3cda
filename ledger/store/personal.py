"""Names, ids and clubs: kept beside the chain, vouched for by it, and erasable."""

import json
import secrets
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from ledger.store.texts import salted_digest


@dataclass
class Note:
    """What one command says of one person. A new name leaves the old one as an alias."""

    name: str | None = None
    club: str | None = None
    aliases: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    dropped_ids: list[str] = field(default_factory=list)
    clubs: dict[str, str] = field(default_factory=dict)  # their club on each of these days
    initials: bool | None = None  # whether the site shows them by their initials


_NOTE = msgspec.json.Decoder(Note)
_written = json.JSONEncoder(ensure_ascii=False).encode


class PersonalRow(NamedTuple):
    player: int
    position: int
    salt: str
    details: str

    @classmethod
    def of(cls, player: int, position: int, note: Note) -> "PersonalRow":
        said = {key: value for key, value in vars(note).items() if value not in (None, [], {})}
        return cls(player, position, secrets.token_hex(16), _written(said))

    def digest(self) -> str:
        return salted_digest(self.salt, self.details)

    def note(self) -> Note:
        return _NOTE.decode(self.details)
