"""The stored form of what a bridge club has sent to its federation, and handed to its members."""

from ledger.store.facts import Fact, FreeText, Frozen


class ReportedAward(Frozen):
    event: int
    date: str
    player: int
    points: tuple[str, ...]  # club, district and national; negative where it took some back


class AwardsReported(Fact):
    """A return as it was sent: its period's awards, and the differences for earlier periods."""

    NAME = "awards.reported.1"
    pool: str
    since: str  # "" for the beginning
    until: str
    club: FreeText = ""  # if it held only one club's members
    awards: tuple[ReportedAward, ...]


class PinsHandedOver(Fact):
    NAME = "pins.handed-over.1"
    pool: str
    date: str
    player: int
    titles: tuple[str, ...]
