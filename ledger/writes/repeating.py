"""A typed record that repeats a stored one: it is set aside, unless it is meant again."""

from collections.abc import Iterable
from dataclasses import replace

from ledger.command import Command
from ledger.results import Finding
from ledger.store.facts_findings import FindingsAnswered


def ask_about_repeat(command: Command, doubts: Iterable[Finding], own: str, again: bool) -> None:
    """Take up the doubt about the record `own`, if there is one. `again` is its answer."""
    for doubt in (one for one in doubts if one.records[-1] == own):
        if again:
            command.add(FindingsAnswered(findings=(doubt.id,)))
        else:
            command.raise_findings([replace(doubt, set_aside=[own])])
