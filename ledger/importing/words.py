"""Translate a league's own words in the games of a file, and ask about the unknown ones."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from hashlib import sha256
from itertools import chain
from operator import attrgetter

from ledger.command import Command
from ledger.errors import cite
from ledger.importing.plan import FileOutcome, PlannedRecord, PoolPlan
from ledger.readers.parsing.cells import normalize_word, quoted
from ledger.readers.records import GameRecord, Problem, Reading
from ledger.results import Finding
from ledger.store.facts_findings import FindingsAnswered
from ledger.store.facts_words import WordedGame, WordsMet
from ledger.views.erased import erased_texts
from ledger.views.findings import finding, step
from ledger.views.view import Pool, View
from ledger.views.words import RESULT, STATUS, Dictionary, UnknownWord, worded_games
from projections.core.messages import Message, fragment
from projections.core.system import RuleViolation

WordsByFile = dict[FileOutcome, dict[int, WordedGame]]

UNKNOWN_WORD = "unknown-word"
_NO_WORDS = WordedGame(game=0)
_TYPO = 85
"""How alike, in per cent, a known word must be to be offered: a wrong guess is a wrong rating."""
_CHOICES = {
    RESULT: fragment("1-0, ½-½, 0-1 or another score"),
    STATUS: fragment("played, concession, forfeit, unfinished or unrated"),
}


def translate(reading: Reading, view: View | None, pool: Pool) -> dict[int, WordedGame]:
    """Put a reading's games in the rules' words. Return by line those that had other words."""
    if not any(event.games for event in reading.events):
        return {}
    dictionary = Dictionary(view, pool)
    games = list(chain.from_iterable(event.games for event in reading.events))
    stated = set(chain.from_iterable(map(attrgetter("details"), games)))
    if not (foreign := {pair for pair in stated if not dictionary.is_plain(*pair)}):
        return {}
    results = Counter(normalize_word(dict(game.details).get(RESULT, "")) for game in games)
    said: dict[int, WordedGame] = {}
    as_erased = erased_texts(view) if view and view.erased else str
    reading.erased |= {text: one for _, text in foreign if (one := as_erased(text)) != text}
    events = []
    for event in reading.events:
        kept = []
        for game in event.games:
            try:
                if foreign.isdisjoint(game.details):
                    kept.append(game)
                else:  # a word that named an erased person is known by its stand-in
                    own = ((f, reading.erased.get(t, t)) for f, t in game.details)
                    worded = game._replace(details=tuple(own))
                    kept.append(_translated(worded, dictionary, results, said))
            except RuleViolation as error:
                reading.problems.append(Problem(game.line, error.cause, error.message))
        events += [replace(event, games=kept)] if kept or event.rows else []
    reading.events = events
    return said


def _translated(
    game: GameRecord, dictionary: Dictionary, results: Counter[str], said: dict[int, WordedGame]
) -> GameRecord:
    words = {field: text for field, text in game.details if field in dictionary.kinds}
    outcome = game.score1, game.score2, game.status
    found = dictionary.translate(words, outcome)
    for kind, text in found.unknown:
        if kind == RESULT and results[normalize_word(text)] == 1 and not game.score1:
            raise RuleViolation(RESULT, _no_result(text))  # once only, it is likelier a slip
    if found.words:
        said[game.line] = WordedGame(game=0, words=words, outcome=outcome)
    others = {field: text for field, text in game.details if field not in words}
    score1, score2, status = found.outcome
    details = tuple(pair for pair in (others | found.details).items() if pair[1])
    return game._replace(score1=score1, score2=score2, status=status, details=details)


def _no_result(text: str) -> Message:
    return Message(
        "unknown-result",
        "result {text} is not understood: write both scores, as in 1-0, ½-½ or 3-1, or +/- for a "
        "forfeit; or say what the word means, as in {action:word {text} result=1-0}",
        text=quoted(text),
    )


def keep(command: Command, plan: PoolPlan, words: WordsByFile) -> None:
    """Note the words of the games that were just stored or updated, and ask about unknown ones."""
    before = worded_games(command.view, plan.pool.name)
    if not before and not any(map(words.get, plan.files)):
        return
    differing = {change.amendment.record for change in plan.changes if not change.applied}
    changed, sources = [], {}
    for planned in plan.records():
        if planned.id not in differing and (row := _own_row(planned)):
            file, line = row
            said = words[file].get(line, _NO_WORDS).model_copy(update={"game": planned.id})
            if (said.words or planned.id in before) and said != before.get(planned.id):
                changed.append(said)
            if said.words:
                sources[planned.id] = cite(file.reading.file, line)
    if changed:
        command.add(WordsMet(pool=plan.pool.name, games=tuple(changed)))
        command.flush()
        ask(command, plan.pool, [one.game for one in changed], sources)


def _own_row(planned: PlannedRecord) -> tuple[FileOutcome, int] | None:
    """Return the file and line that a game is taken from, and not just mentioned in."""
    if planned.origin or not planned.stored:
        file, record = next(planned.sightings())
        return file, record.line
    source = planned.stored.recording.source
    own = (m for m in planned.mentions if m.revises or planned.added or source in m.file.names)
    found = next((one for one in own if not (one.turned or one.file.superseded)), None)
    return (found.file, found.record.line) if found and planned.stands else None


def waiting_games(view: View, pool: Pool) -> dict[str, set[int]]:
    """Return the games that each unanswered finding of an unknown word sets aside."""
    return {
        one.id: set(chain.from_iterable(one.set_aside.values()))
        for one in view.unanswered.values()
        if one.kind == UNKNOWN_WORD and one.pool == pool.name
    }


def ask(command: Command, pool: Pool, games: Iterable[int], sources: Mapping[int, str]) -> None:
    """Leave one finding for each word that is unknown in these games, or in those that wait."""
    view = command.view
    dictionary, worded = Dictionary(view, pool), worded_games(view, pool.name)
    waiting = waiting_games(view, pool)
    by_word: dict[str, set[int]] = defaultdict(set)
    spelt: dict[str, UnknownWord] = {}
    for number in sorted(worded.keys() & {*games, *chain.from_iterable(waiting.values())}):
        for word in dictionary.translate(worded[number].words, worded[number].outcome).unknown:
            key = _digest(pool.name, word.kind, normalize_word(word.text))[:6]
            by_word[key].add(number)
            spelt.setdefault(key, word)
    # A finding's id starts with its word's key.
    standing = {
        id_[1:7]: id_ for id_, numbers in waiting.items() if numbers == by_word.get(id_[1:7])
    }
    if outdated := sorted(waiting.keys() - standing.values()):
        command.add(FindingsAnswered(findings=tuple(outdated)))
        command.findings[:] = (one for one in command.findings if one.id not in outdated)
    earlier = {id_[1:7]: view.unanswered[id_].sources.splitlines() for id_ in outdated}
    found = []
    for key in sorted(by_word.keys() - standing.keys(), key=lambda key: min(by_word[key])):
        numbers = sorted(by_word[key])
        cited = [sources[number] for number in numbers if number in sources] or earlier.get(key, [])
        id_ = f"f{key}{_digest(command.decision, numbers)[:5]}"
        found.append(replace(_finding(dictionary, spelt[key], numbers, cited), id=id_))
    command.raise_findings(found)
    command.flush()


def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()


def _finding(
    dictionary: Dictionary, word: UnknownWord, games: Collection[int], sources: Iterable[str]
) -> Finding:
    known = dictionary.built_in.get(word.kind, {})
    meaning = _nearest(normalize_word(word.text), known)
    names = list(dict.fromkeys(known.values()))
    choices = _CHOICES.get(word.kind) or (", ".join(names) if len(names) < 10 else "")
    pool = {"pool": dictionary.pool.name}
    message = Message(
        UNKNOWN_WORD,
        "The {kind} {text} is not known{times}. Say what it means{choices}: "
        "{action:word {text} {meaning}}.",
        kind=word.kind,
        text=quoted(word.text),
        times=fragment(", and stands in {count:,} games", count=len(games))
        if len(games) > 1
        else "",
        choices=fragment(" ({choices})", choices=choices) if choices else "",
        meaning=step(f"{word.kind}={meaning or 'NAME'}"),
    )
    ids = [f"g{number}" for number in games]
    repair = step("word", word.text, **{word.kind: meaning or "?"}, **pool)
    return finding(UNKNOWN_WORD, message, ids, repair=[repair], sources=sources, set_aside=ids)


def _nearest(key: str, known: Mapping[str, str]) -> str:
    """Return the one meaning that a word may be a slip for, or ""."""
    from rapidfuzz import fuzz

    near = {meaning for word, meaning in known.items() if fuzz.ratio(key, word) >= _TYPO}
    return near.pop() if len(near) == 1 else ""
