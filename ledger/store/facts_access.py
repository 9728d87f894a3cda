"""The stored form of who was let sign in. What they sign in with is among the secrets."""

from ledger.store.facts import Fact, FreeText


class AccessGranted(Fact):
    NAME = "access.granted.1"
    role: str
    player: int = 0
    name: FreeText = ""  # an officer's


class AccessRevoked(Fact):
    NAME = "access.revoked.1"
    grants: tuple[int, ...]  # their positions
