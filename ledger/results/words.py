"""A league's own words: what these methods return."""

from ledger.results.base import Result

__all__ = ["Word"]


class Word(Result):
    word: str
    pool: str
    field: str
    meaning: str
    decision: str
