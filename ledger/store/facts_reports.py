"""The stored form of what players report and dispute, and of what becomes of it."""

from ledger.store.facts import Fact, Fields, FreeText


class ResultReported(Fact):
    """It moves no rating. If it comes to count, a game is recorded as any other is."""

    NAME = "result.reported.1"
    report: int
    pool: str
    player: int
    opponent: int
    fields: Fields  # as for a typed game in which `player` is the first
    competition: FreeText = ""
    again: bool = False  # it is said to be another game than any that is like it
    note: FreeText = ""


class RecordDisputed(Fact):
    NAME = "record.disputed.1"
    report: int
    pool: str
    player: int
    record: str  # as shown: g12, r3
    date: str
    note: FreeText


class ReportAnswered(Fact):
    NAME = "report.answered.1"
    report: int
    action: str  # confirm, contest, withdraw, accept or decline
    player: int = 0  # 0 is an officer
    fields: Fields = {}  # what they state otherwise or besides, from the reporter's side
    game: int = 0  # that the result counts as from now on
    note: FreeText = ""


class ReportingSet(Fact):
    NAME = "reporting.set.1"
    pool: str
    counts: str
