"""The part of an erasure that clears free text."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from ledger.command import Command
from ledger.results import DoubtfulWord
from ledger.store import schema
from ledger.store.chain import ChainEntry
from ledger.store.facts import DecisionMade, TournamentRecorded
from ledger.store.facts_erasure import JsonPath, TextsErased, WithheldText
from ledger.store.facts_findings import FindingsRaised
from ledger.store.sql import delete_in
from ledger.store.texts import REFERENCE, free_texts, is_erased, placed_texts, stand_in, value_at
from ledger.text.composed import NAME_IN_A_LABEL, heads
from ledger.text.likeness import normalize
from ledger.text.mentions import Mentions, words_of
from ledger.text.names import title_key
from ledger.views.erased import erased_numbers, remember_erased
from ledger.writes.rule_names import own_names


@dataclass
class FoundText:
    """One text, whatever its case and spacing, and everywhere that it stands."""

    text: str
    number: int  # of its stand-in
    places: dict[str, None] = field(default_factory=dict)  # in words, in order
    in_files: set[str] = field(default_factory=set)  # the ways in which an import may meet it again
    digests: set[str] = field(default_factory=set)
    withheld: list[WithheldText] = field(default_factory=list)


class TextErasure:
    """The texts that one erasure clears."""

    def __init__(
        self, command: Command, mentions: Mentions, is_kept: Callable[[str], bool]
    ) -> None:
        self._command, self._view = command, command.view
        self._mentions, self._is_kept = mentions, is_kept
        self._names_them = cache(lambda t: not is_erased(t) and mentions(t) and not is_kept(t))
        self._earlier_number = erased_numbers(command.view)
        self.found: dict[str, FoundText] = {}
        self.in_rules: list[str] = []  # the names in the keys of rules that name them
        self._staying: set[str] = set()

    def find(
        self, entries: Sequence[ChainEntry], own: Collection[int], about_them: Collection[int]
    ) -> None:
        """Gather the texts that name them, and the notes of their `own` facts, by position.

        In the note or reason of a fact that is `about_them`, a short given name is enough.
        """
        names = own_names(entries, self._view.pools.values())
        self.in_rules = sorted(filter(self._names_them, names))
        wanted = {}
        for entry in entries:
            held = free_texts(entry.fact)
            texts = set(filter(self._names_them, held))
            texts.update(_labels_made_of(entry, self._names_them))
            note = getattr(entry.fact, "note", "") if entry.position in own else ""
            if note and not is_erased(note):
                texts.add(note)
            if entry.position in about_them:
                said = (getattr(entry.fact, field, "") for field in ("note", "reason"))
                texts.update(filter(self._speaks_of_them, said))
            self._staying |= held - texts
            if texts:
                wanted[entry.position] = entry, texts
        for link in sorted(self._view.stream.links_at(wanted)):
            (entry, texts), body = wanted[link.position], json.loads(link.body)
            for path, text in placed_texts(entry.fact):
                if text in texts:
                    self._note(entry, path, text, value_at(body, path))

    def doubtful(self) -> list[DoubtfulWord]:
        """The words of the texts that stay which may yet name them."""
        spelt: dict[str, str] = {}
        texts = defaultdict(list)
        for text in sorted(self._staying):
            words = {normalize(word): word for word in self._mentions.doubtful(text)}
            for key, word in words.items() if words and not self._is_kept(text) else ():
                texts[spelt.setdefault(key, word)].append(text)
        return [DoubtfulWord(word=word, texts=own) for word, own in texts.items()]

    def _speaks_of_them(self, sentence: str) -> bool:
        if is_erased(sentence) or self._is_kept(sentence):
            return False
        return self._names_them(sentence) or self._mentions.by_short_name(sentence)

    def _note(self, entry: ChainEntry, path: JsonPath, text: str, stored: object) -> None:
        key = title_key(text)
        if key not in self.found:
            number = self._earlier_number(text) or self._command.number("t")
            self.found[key] = FoundText(text, number)
        found = self.found[key]
        found.places[_place(entry, path)] = None
        if not isinstance(entry.fact, DecisionMade | FindingsRaised) and path != ("note",):
            found.in_files.update([text, *self._heads(text, path)])
        if isinstance(stored, dict):
            found.digests.add(stored[REFERENCE])
        else:
            withheld = WithheldText(position=entry.position, path=path, number=found.number)
            found.withheld.append(withheld)

    def _heads(self, text: str, path: JsonPath) -> Iterator[str]:
        """The folder, workbook or title that names them, and that other texts will be made of."""
        for head, end in heads(text):
            is_joint = head[-1] == " " or path[-1] in ("file", "source")
            shared = (title_key(one).startswith(title_key(head)) for one in self._staying)
            if is_joint and self._names_them(text[:end]) and not any(shared):
                yield head

    def cleared(self, text: str) -> str:
        """A text of the erasure's own, as it may be stored."""
        return stand_in(self._command.number("t")) if self._speaks_of_them(text) else text

    def fact(self, originals: dict[str, str]) -> TextsErased:
        found = self.found.values()
        return TextsErased(
            texts={digest: one.number for one in found for digest in sorted(one.digests)},
            withheld=tuple(withheld for one in found for withheld in one.withheld),
            originals=originals,
            rule_words=tuple(sorted({w for name in self.in_rules for w in self._own_words(name)})),
        )

    def _own_words(self, name: str) -> list[str]:
        """The words by which a rule's name names them."""
        words = words_of(name)
        own = {*filter(self._mentions, words), *map(normalize, self._mentions.doubtful(name))}
        return sorted(own) or words

    def delete(self) -> None:
        """Once the decision is stored, remove the texts themselves."""
        found = self.found.values()
        delete_in(self._view.sql, schema.texts.c.digest, (d for one in found for d in one.digests))
        remember_erased(self._view, {text: one.number for one in found for text in one.in_files})


def _labels_made_of(entry: ChainEntry, names_them: Callable[[str], bool]) -> Iterator[str]:
    """The labels of matches that hold the name of such a team, if only a part of it."""
    for rows in entry.fact.rows if isinstance(entry.fact, TournamentRecorded) else ():
        for side in ("home", "away"):
            teams = zip(rows.fields.get("match", ()), rows.fields.get(side, ()), strict=False)
            for label, team in teams:
                if team and names_them(team) and team[:NAME_IN_A_LABEL].strip() in label:
                    yield label


def _place(entry: ChainEntry, path: JsonPath) -> str:
    """Where a text stands, as "name of e3" or "reason of d7"."""
    name = next(step for step in reversed(path) if isinstance(step, str))
    if isinstance(entry.fact, TournamentRecorded) and name not in ("file", "source"):
        return f"{name} of e{entry.fact.event}"
    if isinstance(entry.fact, FindingsRaised):
        return f"finding of d{entry.decision}"
    if isinstance(entry.fact, DecisionMade):
        return f"{'author' if name == 'by' else name} of d{entry.decision}"
    return f"{name} in d{entry.decision}"
