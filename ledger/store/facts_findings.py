"""The stored form of findings and their answers."""

from ledger.store.facts import Fact, FreeText, Frozen

RecordsByEvent = dict[int, tuple[int, ...]]
"""Games or rows, under the event in which each was first stored. Record 0 is the event itself."""


class Sentence(Frozen):
    """A message: its template, and what fills the gaps."""

    code: str
    template: str
    texts: dict[str, FreeText] = {}
    numbers: dict[str, str] = {}  # decimals
    parts: dict[str, int] = {}  # earlier sentences, by their place


class RaisedFinding(Frozen):
    id: str
    kind: str
    pool: str = ""
    records: tuple[str, ...] = ()  # as shown: g12, e3, p7
    set_aside: RecordsByEvent = {}
    others: RecordsByEvent = {}  # the rest of `records`; the finding lapses once none stands
    directives: dict[int, str] = {}  # those set aside, each with its date
    text: tuple[Sentence, ...]  # the last is the whole, and the others are its parts
    sources: FreeText = ""  # one to a line, as are the steps of the repair
    repair: FreeText = ""


class FindingsRaised(Fact):
    """Doubts that cannot be worked out again from the ledger, or that set records aside."""

    NAME = "findings.raised.1"
    findings: tuple[RaisedFinding, ...]


class FindingsAnswered(Fact):
    """These are not raised again, and what they set aside counts."""

    NAME = "findings.answered.1"
    findings: tuple[str, ...]


class DirectivesVoided(Fact):
    NAME = "directives.voided.1"
    pool: str
    directives: dict[int, str]  # each with its date


class MergeWithdrawn(Fact):
    """Undoes one merge of a decision that may have made many."""

    NAME = "merge.withdrawn.1"
    position: int  # of the merge
