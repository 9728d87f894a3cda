"""Say what a word of a league's files means, and correct the games that it stands in."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from ledger.command import Command, Staged
from ledger.errors import Refused, at
from ledger.importing.plain_words import games_with
from ledger.importing.words import ask, waiting_games
from ledger.readers.parsing.cells import BadCell, normalize_word
from ledger.readers.parsing.game_results import read_result, status_named
from ledger.store.facts import Amendment, RecordsAmended
from ledger.store.facts_words import WordDefined, WordedGame, WordsMet
from ledger.text.names import tidy
from ledger.text.wording import RESULT_FIELDS, counted
from ledger.views.amendments import AmendedEvent, amended, fields_of
from ledger.views.history import event_names, first_events_of, load_amended, load_event
from ledger.views.view import Pool, View
from ledger.views.words import RESULT, STATUS, Dictionary, definitions, worded_games
from ledger.writes.fields import normalize_fields, only_known
from ledger.writes.placing import checked
from projections.core.history import BYE, Game
from projections.core.messages import Message, there_are
from projections.core.parameters import suggest
from projections.core.system import RuleViolation


def define(command: Command, pool: Pool, word: str, given: Mapping[str, object]) -> Staged:
    """Give a word its meaning in a pool, in place of any that it had."""
    command.flush()
    word, view = tidy(word), command.view
    before = Dictionary(view, pool)
    meaning = _checked_meaning(before, word, normalize_fields(given))
    said = ", ".join(f"{kind}={value or 'played'}" for kind, value in meaning.items())
    known = definitions(view, pool.name).get(normalize_word(word))
    # Games wait for a known word if an earlier decision on it was reverted.
    if known and known[1].meaning == meaning and not _is_waited_for(view, pool, word):
        return Staged("word", f'"{word}" means {said} already.', said, events=())
    command.add(WordDefined(pool=pool.name, word=word, meaning=meaning))
    if plain := games_with(view, before, word):
        command.add(WordsMet(pool=pool.name, games=tuple(plain)))
    command.flush()
    count = _follow_meanings(command, pool, before)[normalize_word(word)]
    effect = f" It stands in {counted(count, 'game')} so far." if count else ""
    return Staged("word", f'"{word}" means {said} in the pool {pool.name}.{effect}', said)


def settle(command: Command, pool: Pool) -> None:
    """Let the games count that waited for a word which a change of the rules has made known."""
    if waiting_games(command.view, pool):  # `pool` still has the rules as they were
        command.flush()
        _follow_meanings(command, command.view.pools[pool.name], Dictionary(command.view, pool))


def _is_waited_for(view: View, pool: Pool, word: str) -> bool:
    waiting = set().union(*waiting_games(view, pool).values())
    worded = worded_games(view, pool.name) if waiting else {}
    said = {text for game in waiting & worded.keys() for text in worded[game].words.values()}
    return normalize_word(word) in map(normalize_word, said)


def _checked_meaning(dictionary: Dictionary, word: str, given: dict[str, str]) -> dict[str, str]:
    system = dictionary.pool.system
    if not system.rates_games:
        template = "A {system} pool has no games, and so no words of its own."
        raise Refused(Message("no-words", template, system=system.name))
    if not any(map(str.isalnum, word)) or not given:
        template = 'Give a word and its meaning, as in {action:word Sylvains "roster=Wood Elf"}.'
        raise Refused(Message("no-meaning", template))
    only_known(given, [*system.word_fields, STATUS, RESULT], "A word")
    meaning = {}
    for kind, text in given.items():
        if kind in system.word_fields:
            meaning[kind] = _rules_word(dictionary, kind, text)
    if given.keys() & {RESULT, STATUS}:
        meaning |= _outcome_meant(word, given.get(RESULT), given.get(STATUS))
    return meaning


def _rules_word(dictionary: Dictionary, kind: str, text: str) -> str:
    field = dictionary.pool.system.word_fields[kind][0]
    if text and (found := dictionary.meaning_in_rules(field, text)):
        return found
    names = list(dict.fromkeys(dictionary.built_in[kind].values()))
    message = Message(
        "unknown-meaning",
        'The rules know no {field} "{text}".{near}',
        field=kind,
        text=text,
        near=suggest(text, names, 80) or there_are(names),
    )
    raise Refused(message)


def _outcome_meant(word: str, result: str | None, status: str | None) -> dict[str, str]:
    """Return a result and a status as they are stored with a word."""
    if (result is not None and _reads(word)) or (result is None and status_named(word) is not None):
        template = '"{word}" has a meaning in every file, which a pool cannot change.'
        raise Refused(Message("built-in-word", template, word=word))
    meaning = {}
    if status is not None:
        named = status_named(status)
        if named is None or named == BYE:
            template = "A status is played, concession, forfeit, unfinished or unrated."
            raise Refused(Message("unknown-meaning", template, field=STATUS))
        meaning[STATUS] = named
    if result is not None:
        found = read_result(result) if _reads(result) else None
        if (
            not (found and found.score1 and found.status != BYE)
            or "-" in found.score1 + found.score2
        ):
            template = "A result is both scores, as in 1-0, ½-½ or 3-1, or +/- for a forfeit."
            raise Refused(Message("unknown-meaning", template, field=RESULT))
        meaning[RESULT] = f"{found.score1}-{found.score2}"
        meaning |= {STATUS: found.status} if found.status else {}
    return meaning


def _reads(result: str) -> bool:
    try:
        return read_result(result) is not None
    except BadCell:
        return False


def _follow_meanings(command: Command, pool: Pool, before: Dictionary) -> Counter[str]:
    """Correct the games whose words now mean something else. Return each word's number of games."""
    view = command.view
    now, worded = Dictionary(view, pool), worded_games(view, pool.name)
    waiting = set().union(*waiting_games(view, pool).values())
    counts: Counter[str] = Counter()
    for home, games in _by_home(view, worded):
        amendments = []
        for game in games:
            try:
                said = worded[game.id]
                old, new = (_fields(one, said) for one in (before, now))
                stored = fields_of(game, pool.system.game_fields)
                if game.id in waiting:  # a revert may have taken back what an earlier meaning gave
                    old = {field: text for field, text in old.items() if stored[field]}
                if fields := _changes(stored, old, new):
                    amendments.append(_amendment(view, home, game, fields))
                counts.update(now.translate(said.words, said.outcome).words)
            except RuleViolation as error:
                standing = load_event(view, home.holder(game.id)).games
                if any(one.id == game.id for one in standing):
                    advice = "{message}. Correct or void that game first."
                    raise Refused(at(f"g{game.id}", error.message).within(advice)) from None
        if amendments:
            command.add(
                RecordsAmended(
                    pool=pool.name, event=home.id, amendments=tuple(amendments), imported=True
                )
            )
    ask(command, pool, (), {})
    return counts


def _by_home(view: View, numbers: Collection[int]) -> Iterator[tuple[AmendedEvent, list[Game]]]:
    for event in sorted(set(first_events_of(view, "g", sorted(numbers)).values())):
        home = load_amended(view, event)
        games = (one for one in home.records if isinstance(one, Game) and one.id in numbers)
        yield home, [game for game in games if game.id not in home.voided]


def _fields(dictionary: Dictionary, said: WordedGame) -> dict[str, str]:
    """Return the fields that a row's words give, as they are stored."""
    found, system = dictionary.translate(said.words, said.outcome), dictionary.pool.system
    details = {field: system.check_detail(field, text) for field, text in found.details.items()}
    return details | dict(zip(("score1", "score2", "status"), found.outcome, strict=True))


def _changes(
    stored: Mapping[str, str], old: Mapping[str, str], new: Mapping[str, str]
) -> dict[str, str]:
    """Return what changes with the meanings. What an officer has corrected stays."""
    changed = {
        field: new.get(field, "")
        for field in {**old, **new}
        if stored[field] == old.get(field, "") != new.get(field, "")
    }
    if changed.keys().isdisjoint(RESULT_FIELDS):
        return changed
    return {field: stored[field] for field in RESULT_FIELDS} | changed


def _amendment(view: View, home: AmendedEvent, game: Game, fields: dict[str, str]) -> Amendment:
    holder, system = home.holder(game.id), home.pool.system
    new = amended(game, Amendment(record=game.id, fields=fields), system.game_fields)
    status = checked(
        view, view.pools[home.pool.name], holder, event_names(view, [holder])[holder], new
    ).status
    return Amendment(
        record=game.id, fields=fields | ({"status": status} if "status" in fields else {})
    )
