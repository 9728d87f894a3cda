"""The stored form of competitions: leagues, cups and series."""

from ledger.store.facts import Fact, FreeText


class CompetitionSet(Fact):
    """The first with a competition's number adds it; later ones change what they state."""

    NAME = "competition.set.1"
    pool: str
    competition: int
    first: bool = False
    fields: dict[str, str] = {}  # "" takes a field away
    texts: dict[str, FreeText] = {}  # the fields that are names: its own, its events', its stages'


class EventsPlaced(Fact):
    """These events belong to a competition, or to none (0), whatever they are called."""

    NAME = "competition.events.placed.1"
    competition: int
    events: tuple[int, ...]


class EntrySet(Fact):
    """Enters a player, or changes what it states of their entry."""

    NAME = "competition.entry.set.1"
    competition: int
    player: int
    fields: dict[str, str] = {}
    texts: dict[str, FreeText] = {}  # the names of a team and a group


class PointsAdjusted(Fact):
    """Bonus points in a competition's table, or below 0 a penalty. Its decision says why."""

    NAME = "competition.points.adjusted.1"
    competition: int
    player: int
    points: str
    date: str
