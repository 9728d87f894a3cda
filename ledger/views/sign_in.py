"""Links, sessions and tokens: random secrets, of which only a hash is kept, outside the chain.

Each belongs to a grant of access, which is a fact. A secret holds while its row is there, it has
not expired, and its grant is in the chain and not reverted.
"""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from secrets import token_urlsafe
from typing import NamedTuple

import msgspec

from ledger.results import Access, User
from ledger.store.chain import ChainEntry
from ledger.store.facts_access import AccessGranted
from ledger.store.secrets import Secrets
from ledger.text.names import title_key
from ledger.views.lookup import timestamp
from ledger.views.people import PlayerNames
from ledger.views.view import View
from projections.core.history import END_OF_TIME

OFFICER, PLAYER = ROLES = ("officer", "player")
LINK, SESSION, TOKEN = "link", "session", "token"


class _Row(msgspec.Struct):
    kind: str
    position: int  # of its grant
    hash: str  # of that too, since a position is given out again if a ledger loses its end
    expires: str


class Grant(NamedTuple):
    entry: ChainEntry
    fact: AccessGranted


def _digest(secret: str) -> str:
    """A secret is 256 random bits, so it needs neither a salt nor a slow hash."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def expiry(life: timedelta) -> str:
    return timestamp(datetime.now(UTC) + life)


class SignIns:
    """All the secrets with which someone can sign in."""

    def __init__(self, view: View) -> None:
        self._view, self._secrets = view, Secrets(view.stream, "sign-in")
        self._now = expiry(timedelta())

    def issue(self, kind: str, grant: ChainEntry, expires: str = END_OF_TIME) -> str:
        """Make a secret. This is the only time that it is known."""
        secret = token_urlsafe(32)
        while secret.startswith("-"):  # which a command would take for an option
            secret = token_urlsafe(32)
        row = _Row(kind, grant.position, grant.hash, expires)
        self._secrets.put(_digest(secret), msgspec.json.encode(row).decode())
        return secret

    def grant_of(self, secret: str, *kinds: str) -> Grant | None:
        """The grant to which a secret of one of these kinds belongs, if it holds."""
        stored = self._secrets.get(_digest(secret))
        row = msgspec.json.decode(stored, type=_Row) if stored else None
        return self._grant(row) if row and row.kind in kinds else None

    def end(self, secret: str) -> None:
        self._secrets.drop([_digest(secret)])

    def end_all(self, is_meant: Callable[[AccessGranted], bool]) -> list[int]:
        """End the secrets of some grants, reverted or not. Returns the grants' positions."""
        grants = self._view.facts_for(AccessGranted.NAME, AccessGranted)
        meant = {entry.position for entry, fact in grants if is_meant(fact)}
        ended = {key: row.position for key, row in self._rows() if row.position in meant}
        self._secrets.drop(ended)
        return sorted(set(ended.values()))

    def drop_expired(self) -> None:
        self._secrets.drop([key for key, row in self._rows() if row.expires <= self._now])

    def holding(self) -> Iterator[tuple[str, Grant]]:
        """The kind and grant of each secret that holds, oldest grant first."""
        rows = sorted((row for _, row in self._rows()), key=lambda row: row.position)
        self._view.stream.entries(r.position for r in rows if r.position <= self._view.position)
        return ((row.kind, grant) for row in rows if (grant := self._grant(row)))

    def _rows(self) -> Iterator[tuple[str, _Row]]:
        stored = self._secrets.all().items()
        return ((key, msgspec.json.decode(value, type=_Row)) for key, value in stored)

    def _grant(self, row: _Row) -> Grant | None:
        if row.expires <= self._now or row.position > self._view.position:
            return None
        (entry,) = self._view.stream.entries([row.position])
        stands = entry.hash == row.hash and entry.decision not in self._view.reverted
        return (
            Grant(entry, entry.fact) if stands and isinstance(entry.fact, AccessGranted) else None
        )


def user_of(view: View, grant: AccessGranted, names: PlayerNames | None = None) -> User:
    if grant.role == OFFICER:
        return User(name=grant.name, role=OFFICER, player=None, author=grant.name)
    key = view.root(grant.player)
    name = (PlayerNames(view) if names is None else names)[key]
    return User(name=name, role=grant.role, player=f"p{key}", author=f"p{key}")


def authenticate(view: View, secret: str) -> User | None:
    """Whose session or token this is."""
    grant = SignIns(view).grant_of(secret, SESSION, TOKEN)
    return grant and user_of(view, grant.fact)


def list_access(view: View) -> list[Access]:
    """Everybody who holds a link, a session or a token: officers first, then by name."""
    holding = list(SignIns(view).holding())
    names = PlayerNames(view, (view.root(grant.fact.player) for _, grant in holding))
    found: dict[tuple[str, str], tuple[User, str, list[str]]] = {}
    for kind, (entry, fact) in holding:
        user = user_of(view, fact, names)
        key = user.role, title_key(user.author)
        found.setdefault(key, (user, entry.recorded_at, []))[2].append(kind)
    listed = [
        Access(
            name=u.name, role=u.role, player=u.player, since=since, sessions=kinds.count(SESSION)
        )
        for u, since, kinds in found.values()
    ]
    return sorted(listed, key=lambda one: (one.role, title_key(one.name)))
