"""What is left in public of the officer's own texts: titles, file names, reasons, corrections."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import PureWindowsPath

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ledger.queries.decisions import decisions
from ledger.results import Correction, Decision
from ledger.site.people import People, key_of, keys_in
from ledger.store.facts import DecisionMade, FilesImported, RecordsAmended, TournamentRecorded
from ledger.text.likeness import normalize
from ledger.text.names import federation_id, id_key
from ledger.views.competitions import competitions_of
from ledger.views.people import players_known_as
from ledger.views.update import decision_entries
from ledger.views.view import View
from projections.core.words import OfRecords, Phrase, Text

WITHHELD = "…"

_WORD = re.compile(r"[^\W\d_]+")
_NUMBER = re.compile(r"[0-9]{3,}")
_FEDERATION_ID = re.compile(
    r"\b([a-z][\w-]*)(?:: ?|(?:[ -]id)? ?#?(?<![a-z])(?=[0-9]{3}))(\w+)\b(?!:)", re.I
)
_FOLDERS = re.compile(r"""(?<![^\s("'])(?:[A-Za-z]:[\\/]|\\\\|~?/)(?:[^\s\\/][^\\/]{0,60}[\\/])+""")
_PLAYER_ID = re.compile(r"\bp([0-9]+)\b")
_READABLE = re.compile(
    r'(>|(?:title|label|content|data-also|data-under)=")((?<=>)[^<]+|(?<=")[^"]+)'
)
_WORD_OF_PAGE = re.compile(r"(?<!&)(?<![^\W\d_])[^\W\d_]+")
_TITLED = ("import", "publish", "rules")
"""The decisions whose subject is the officer's text. That of the others is ids or a date."""
_DISTINCTIVE = 5
"""A part of a name with so many letters is known inflected, misspelt or inside a longer word."""


def players_in(decision: Decision) -> list[int]:
    """Return the people whom a decision's subject names."""
    ids = "" if decision.type in _TITLED else decision.subject or ""
    return [int(key) for key in _PLAYER_ID.findall(ids)]


class NameMask:
    """Cuts each part of some people's names down to its initial, wherever it stands in a text."""

    def __init__(self, spellings: Iterable[str]) -> None:
        parts = {part for name in spellings for part in _WORD.findall(normalize(name))}
        self._parts = {part for part in parts if len(part) > 1}
        self._long = [part for part in parts if len(part) > _DISTINCTIVE]
        self._stems = [part[:-1] for part in self._long]
        # Other scripts than the Latin may put no space between words.
        self._stems += [p for p in self._parts if len(p) == _DISTINCTIVE or not p.isascii()]
        self._judged: dict[str, bool] = {}

    def __bool__(self) -> bool:
        return bool(self._parts)

    def __call__(self, text: str) -> str:
        return _WORD.sub(self._masked, text) if self else text

    def _masked(self, match: re.Match[str]) -> str:
        word = match[0]
        if word not in self._judged:
            self._judged[word] = self._is_name(normalize(word))
        if not self._judged[word]:
            return word
        return word[0] if match.string.startswith(".", match.end()) else f"{word[0]}."

    def _is_name(self, word: str) -> bool:
        if word in self._parts or any(stem in word for stem in self._stems):
            return True
        return bool(process.extractOne(word, self._long, scorer=OSA.distance, score_cutoff=1))


class Privacy:
    """Every text of the officer's passes through one of these methods on its way to a page."""

    def __init__(self, view: View, pools: Collection[str], people: People, show_ids: bool) -> None:
        self._view, self._pools, self._people, self._show_ids = view, set(pools), people, show_ids
        self.hosts = {view.pools[name].home.name: name for name in reversed(list(pools))}
        """By the pool that stores some games, the first of the site's pools that rates them."""
        self._whole_ledger = len(pools) == len(view.pools)
        concealed = people.by_initials.values()
        self._mask = NameMask(name for one in concealed for name in one.spellings)
        self._member_numbers = {id.partition(":")[2] for one in concealed for id in one.ids}
        self._pools_by_decision: dict[int, set[str]] = {}
        self._held: dict[str, bool] = {}  # whether what looks like a federation id is somebody's
        self._rule_words = {word for one in view.stream.erasures for word in one.rule_words}

    def without_erased(self, text: str) -> str:
        """Return a text without the words by which the name of a rule names an erased person."""

        def public(word: re.Match[str]) -> str:
            return WITHHELD if normalize(word[0]) in self._rule_words else word[0]

        return _WORD_OF_PAGE.sub(public, text) if self._rule_words else text

    def page(self, html: str) -> str:
        """Do the same to all that can be read on a page, before players' names are put in."""
        if not self._rule_words:
            return html
        return _READABLE.sub(lambda found: found[1] + self.without_erased(found[2]), html)

    def text(self, text: str | None) -> str:
        """Return a title or value without the names of those who are shown by initials."""
        return self._mask(text or "")

    def prose(self, text: str) -> str:
        """Do the same to a finished sentence, in which a nameless player stands by their id."""
        for key, person in self._people.by_initials.items():
            text = text.replace(person.shown, self._people.name(key))
        return self._mask(_FEDERATION_ID.sub(self._id, text))

    def sentence(self, text: Text) -> Text:
        """Do the same to the values in a sentence of the rules, and leave the rules' own words."""
        if not self._mask:
            return text
        if isinstance(text, Phrase):
            return text._replace(values={k: self.sentence(v) for k, v in text.values.items()})
        if isinstance(text, OfRecords):
            return text._replace(text=self.sentence(text.text))
        if isinstance(text, list):
            return [self.sentence(part) for part in text]
        return self._mask(text) if isinstance(text, str) else text

    def file(self, source: str) -> str:
        """Return a file's name, with its line if it has one, and without its folders."""
        return self._without_people(PureWindowsPath(source).name)

    def reason(self, decision: str, reason: str | None) -> str:
        """Return a decision's reason, unless it may be about a pool that the site leaves out."""
        if not reason or not (self._whole_ledger or self._pools_of(decision) <= self._pools):
            return ""
        return self._without_people(_FEDERATION_ID.sub(self._id, _FOLDERS.sub("", reason)))

    def shows(self, decision: str) -> bool:
        """Return whether a decision bears on one of the site's pools."""
        return self._whole_ledger or not self._pools_of(decision).isdisjoint(self._pools)

    def corrections(self, of_record: Sequence[Correction]) -> list[Correction]:
        """Return one record's corrections. Where a concealed player has held a seat, nobody else
        who held it is named: that is most often the same person, misspelt."""
        concealed = self._people.is_concealed
        seats = {
            field
            for one in of_record
            for field, value in (*one.before.items(), *one.after.items())
            if field.startswith("player") and any(map(concealed, keys_in(value)))
        }

        def public(values: Mapping[str, str]) -> dict[str, str]:
            return {
                field: WITHHELD
                if field in seats and not all(map(concealed, keys_in(value)))
                else self.text(value)
                for field, value in values.items()
            }

        return [
            replace(one, before=public(one.before), after=public(one.after)) for one in of_record
        ]

    def _without_people(self, text: str) -> str:
        def number(match: re.Match[str]) -> str:
            return WITHHELD if match[0].lstrip("0") in self._member_numbers else match[0]

        return self._mask(_NUMBER.sub(number, text) if self._member_numbers else text)

    def _id(self, match: re.Match[str]) -> str:
        if self._show_ids:
            return match[0]
        if match[0] not in self._held:
            key = id_key(federation_id(f"{match[1]}:{match[2]}", ""))
            self._held[match[0]] = bool(players_known_as(self._view, [key]))
        return WITHHELD if self._held[match[0]] else match[0]

    @cached_property
    def _decisions(self) -> dict[int, Decision]:
        return decisions(self._view)

    def _pools_of(self, decision: str) -> set[str]:
        """Return the pools that a decision changed, or else those of the people it is about."""
        number = key_of(decision)
        if number not in self._pools_by_decision:
            pools: set[str] = set()
            for entry in decision_entries(self._view, [number]):
                fact = entry.fact
                if isinstance(fact, DecisionMade) and fact.undoes:
                    pools |= self._pools_of(f"d{fact.undoes}")
                parts = fact.files if isinstance(fact, FilesImported) else [fact]
                named = {pool for part in parts if (pool := getattr(part, "pool", ""))}
                if isinstance(fact, TournamentRecorded | RecordsAmended):
                    named = {self.hosts.get(pool, pool) for pool in named}
                if number_of := getattr(fact, "competition", 0):
                    known = competitions_of(self._view).by_id.get(number_of)
                    named |= {known.pool} if known else set()
                pools |= named
            about = players_in(self._decisions[number])
            pools = pools or {pool for key in about for pool in self._people.pools_of(key)}
            self._pools_by_decision[number] = pools
        return self._pools_by_decision[number]
