"""A league's own words, and what a row says once they are translated into the rules' words."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from ledger.readers.parsing.cells import normalize_word
from ledger.readers.parsing.game_results import STATUS_MARKS, GameResult
from ledger.store.facts_words import WordDefined, WordedGame, WordsMet
from ledger.views.view import Pool, View
from projections.core.history import BYE, END_OF_TIME, FORFEIT, PLAYED, UNFINISHED, UNRATED
from projections.core.messages import Message
from projections.core.system import RuleViolation

RESULT, STATUS = "result", "status"
"""The kinds of word that every system has. A reader gives an unknown one as a game's detail."""

Outcome = tuple[str, str, str]
"""The two scores and the status."""


class UnknownWord(NamedTuple):
    kind: str
    text: str


class Translation(NamedTuple):
    details: dict[str, str]  # "" where a word is unknown
    outcome: Outcome
    unknown: list[UnknownWord]
    words: set[str]  # the keys of all that are not the rules' own


def definitions(view: View, pool: str) -> dict[str, tuple[int, WordDefined]]:
    """Return each of a pool's words by its key, with the decision that defined it."""
    facts = view.facts_in_force(WordDefined.NAME, WordDefined)
    return {normalize_word(one.word): (e.decision, one) for e, one in facts if one.pool == pool}


def worded_games(view: View, pool: str) -> dict[int, WordedGame]:
    """Return the games that hold a league's word or an unknown one, by their numbers."""
    facts = (one for _, one in view.facts_in_force(WordsMet.NAME, WordsMet) if one.pool == pool)
    latest = {game.game: game for one in facts for game in one.games}
    return {number: game for number, game in latest.items() if game.words}


class Dictionary:
    """Translates the words of one pool's games."""

    def __init__(self, view: View | None, pool: Pool) -> None:
        self.pool, self._system = pool, pool.system
        self._rules = pool.timeline.rules(END_OF_TIME)
        defined = definitions(view, pool.name) if view else {}
        self._league = {key: one.meaning for key, (_, one) in defined.items()}
        self.kinds = {
            field: kind for kind, fields in pool.system.word_fields.items() for field in fields
        } | {RESULT: RESULT, STATUS: STATUS}
        """The kind of word that each field takes."""

    @cached_property
    def built_in(self) -> dict[str, dict[str, str]]:
        """For each kind, the rules' own words by key, with their meanings."""
        found = {}
        for kind in self._system.word_fields:
            meanings = self._system.meanings(kind, self._rules)
            own_names = {value: value for value in meanings.values()}
            found[kind] = {
                normalize_word(word): one for word, one in {**own_names, **meanings}.items()
            }
        return found

    def meaning_in_rules(self, field: str, text: str) -> str | None:
        """Return what the rules take a word for; None if they do not know it."""
        if field in (RESULT, STATUS):
            return None
        try:
            checked = self._system.check_detail(field, text)
        except RuleViolation:
            return None
        known = self.built_in[self.kinds[field]]
        return known.get(normalize_word(checked)) if known else checked

    def is_plain(self, field: str, text: str) -> bool:
        """Whether a detail is for the rules to take or refuse as it stands."""
        if field not in self.kinds:
            return True
        if self.kinds[field] in self._league.get(normalize_word(text), ()):
            return False
        return self.meaning_in_rules(field, text) is not None or not (
            normalize_word(text) in self._league or any(map(str.isalpha, text))
        )

    def translate(self, words: Mapping[str, str], outcome: Outcome) -> Translation:
        """Return what a row's words mean, with a harmless stand-in for an unknown one.

        Raises RuleViolation.
        """
        details = {field: text for field, text in words.items() if field not in (RESULT, STATUS)}
        unknown, keys = [], set()
        told: dict[str, str] = {}
        for field, text in words.items():
            if self.is_plain(field, text):
                continue
            meaning = self._meaning(field, text)
            if meaning is None and self._rules_take(words, outcome):
                continue
            keys.add(normalize_word(text))
            if field in details:
                details[field] = ""
            if meaning is None:
                unknown.append(UnknownWord(self.kinds[field], text))
            else:
                told |= self._placed(field, meaning)
        details |= {field: told.pop(field) for field in told.keys() - {RESULT, STATUS}}
        sided = [field for field in details if self._is_sided(field)]
        if any(not details[field] and not self._has_other(details, field) for field in sided):
            details |= dict.fromkeys(sided, "")  # the sides are compared, so it is both or neither
        if any(word.kind in (RESULT, STATUS) for word in unknown):
            told[STATUS] = UNRATED
        return Translation(details, _outcome(outcome, told), unknown, keys)

    def typed(self, fields: Mapping[str, str]) -> dict[str, str]:
        """Return typed fields with the league's words translated. Others stay as they are."""
        found = dict(fields)
        for field, text in fields.items():
            meaning = self._league.get(normalize_word(text))
            if (
                meaning
                and not self.is_plain(field, text)
                and (told := self._placed(field, meaning))
            ):
                found |= {field: ""} | told
        return found

    def _meaning(self, field: str, text: str) -> Mapping[str, str] | None:
        meaning = self._league.get(normalize_word(text), {})
        if not meaning and text.casefold() in STATUS_MARKS:  # "Amical" as an importance
            meaning = {STATUS: STATUS_MARKS[text.casefold()]}
        return meaning if self._placed(field, meaning) else None

    def _placed(self, field: str, meaning: Mapping[str, str]) -> dict[str, str]:
        """Return the fields that a meaning fills, when its word stands in this one."""
        side = field[-1] if self._is_sided(field) else ""
        return {
            name: meaning[kind]
            for name, kind in self.kinds.items()
            if kind in meaning and (not self._is_sided(name) or name[-1] == side)
        }

    def _is_sided(self, field: str) -> bool:
        return len(self._system.word_fields.get(self.kinds.get(field, ""), ())) > 1

    def _has_other(self, details: Mapping[str, str], field: str) -> bool:
        return any(
            v for name, v in details.items() if self._is_sided(name) and name[-1] == field[-1]
        )

    def _rules_take(self, words: Mapping[str, str], outcome: Outcome) -> bool:
        """Whether the rules need not know a word, as a roster's name beside its tier."""
        system = self._system
        try:
            stated = (system.check_detail(name, words.get(name, "")) for name in system.game_fields)
            system.check_game(*outcome, tuple(stated), self._rules)
        except RuleViolation:
            return False
        return words.keys().isdisjoint((RESULT, STATUS))


def _outcome(read: Outcome, told: Mapping[str, str]) -> Outcome:
    """Return a game's scores and status, from those that were read and those that words tell."""
    score1, score2, status = read
    if RESULT in told:
        first, second = told[RESULT].split("-")
        if not (score1 and score2):
            score1, score2, status = first, second, PLAYED if status == UNFINISHED else status
        elif GameResult(first, second).lead() != GameResult(score1, score2).lead():
            message = Message(
                "word-contradicts-scores",
                "its result means {result}, which contradicts the scores {scores}: correct one",
                result=told[RESULT],
                scores=f"{score1}-{score2}",
            )
            raise RuleViolation(RESULT, message)
    status = status if status == BYE else told.get(STATUS) or status
    if status == UNFINISHED or (status not in (BYE, FORFEIT) and not (score1 and score2)):
        return "", "", UNFINISHED
    return score1, score2, status
