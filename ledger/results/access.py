"""Who may sign in: what these methods return."""

from ledger.results.base import Result
from ledger.results.correcting import Written

__all__ = ["Access", "Invitation", "SignedIn", "User"]


class Invitation(Written):
    """Shown once: only hashes are kept. A dry run has neither link nor token."""

    link: str | None
    token: str | None
    expires: str  # the link does


class User(Result):
    name: str
    role: str
    player: str | None
    author: str  # the `by` of their decisions


class Access(Result):
    name: str
    role: str
    player: str | None
    since: str
    sessions: int


class SignedIn(Result):
    session: str
    expires: str
    user: User
