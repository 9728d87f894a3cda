"""The read models' tables."""

from sqlalchemy import Column, Index, LargeBinary, MetaData, Table

from ledger.store.schema import NUMBER, TEXT

LAYOUT = 4
"""Raised when these tables, or what goes into them, change: ledgers then rebuild."""

metadata = MetaData()


def _text(name: str, key: bool = False) -> Column[str]:
    return Column(name, TEXT, primary_key=key)


def _number(name: str, key: bool = False) -> Column[int]:
    return Column(name, NUMBER, primary_key=key, autoincrement=False)


stamp = Table("view_seal", metadata, _text("versions"), _text("fingerprint"))

decisions = Table(
    "view_decisions",
    metadata,
    _number("id", key=True),
    _number("position"),  # of its last event
    _text("recorded_at"),
    _text("type"),
    _text("author"),
    _text("reason"),
    _text("subject"),
    _text("hash"),
    _number("undoes"),
    Index("view_decisions_undoes", "undoes"),
)

links = Table(
    "view_links",  # which stored events bear on a subject
    metadata,
    _text("subject", key=True),
    _text("date", key=True),
    _number("position", key=True),
    _number("decision"),
)

spans = Table(
    "view_spans",  # where each run of game or row ids was first stored
    metadata,
    _text("letter", key=True),
    _number("first", key=True),
    _number("last"),
    _number("event"),
    _number("decision"),
    _text("pool"),
    _text("source"),
    _text("format"),
)

events = Table(
    "view_events",
    metadata,
    _number("id", key=True),
    _text("pool"),
    _text("name"),
    _text("first"),
    _text("last"),
    _number("size"),  # games or entries that stand; 0 when the event does not
    _text("earliest"),  # these two span every date that it has ever had
    _text("latest"),
    Index("view_events_by_date", "pool", "last"),
)

people = Table(
    "view_people",
    metadata,
    _number("player", key=True),
    _text("name"),
    _text("club"),
    _text("ids"),  # one to a line, as are aliases
    _text("aliases"),
    _number("initials"),  # 1 if public pages show only those
)

names = Table("view_names", metadata, _text("key", key=True), _number("player", key=True))

accounts = Table(
    "view_accounts",  # by player: their steps in one month, and their account after them
    metadata,
    _text("pool", key=True),
    _number("page", key=True),
    _text("month", key=True),
    Column("accounts", LargeBinary),
    Column("steps", LargeBinary),
    Index("view_accounts_by_month", "pool", "month"),
)

standings = Table(
    "view_standings",  # each player's latest account
    metadata,
    _text("pool", key=True),
    _number("player", key=True),
    _number("rating"),
    _number("games"),
    _text("last"),
    Column("extra", LargeBinary),
)

tracks = Table(
    "view_tracks",  # where a player can have several ratings: the latest of each, to rank them by
    metadata,
    _text("pool", key=True),
    _number("player", key=True),
    _text("key", key=True),
    _text("name"),
    _number("rating"),
    _text("last"),
)
