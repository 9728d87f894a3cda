"""Findings: doubts that are put to the officer, each with its repair if it has one.

Most are worked out from the ledger whenever it is checked. One that only a file could show, or
that sets records aside, is stored. Either kind is closed by an answer, which is a fact.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from hashlib import sha256

from sqlalchemy import select

from ledger.results import Finding
from ledger.store.facts_findings import RaisedFinding, RecordsByEvent, Sentence
from ledger.store.texts import is_erased
from ledger.views import tables
from ledger.views.history import first_events_of, is_open, load_event
from ledger.views.lookup import parse_id
from ledger.views.view import View
from projections.core.messages import Message


def step(verb: str, *arguments: str, **fields: str) -> str:
    """One line of a repair, such as `correct g12 result=0-1`."""
    words = [verb, *arguments, *(f"{field}={value}" for field, value in fields.items())]
    return " ".join(word if re.fullmatch(r"[\w=:.,½-]+", word) else _quoted(word) for word in words)


def _quoted(word: str) -> str:
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'


def finding(
    kind: str,
    text: Message,
    records: Iterable[str],
    *,
    repair: Iterable[str] = (),
    sources: Iterable[str] = (),
    set_aside: Iterable[str] = (),
) -> Finding:
    """A finding whose id is the same whenever the same doubt is met about the same records."""
    aside, cited = list(dict.fromkeys(set_aside)), list(dict.fromkeys(sources))
    about = list(dict.fromkeys([*records, *aside]))
    essence = [kind, text.code, *(sorted(about) or [*cited, text])]
    return Finding(
        id="f" + sha256("\n".join(essence).encode()).hexdigest()[:11],
        kind=kind,
        text=text,
        records=about,
        repair=list(repair),
        sources=cited,
        set_aside=aside,
    )


def stored_findings(view: View, pool: str | None = None) -> list[Finding]:
    """The stored findings that still wait for an answer, in order of raising."""
    return [
        _from_stored(raised)
        for raised in view.unanswered.values()
        if (not pool or raised.pool in (pool, "")) and is_open(view, raised)
    ]


def _from_stored(raised: RaisedFinding) -> Finding:
    aside = {f"o{number}" for number in raised.directives}
    aside |= {f"{x}{n}" for numbers in raised.set_aside.values() for n in numbers for x in "gr"}
    return Finding(
        id=raised.id,
        kind=raised.kind,
        text=_message(raised.text),
        records=list(raised.records),
        repair=_lines(raised.repair),
        sources=_lines(raised.sources),
        set_aside=[record for record in raised.records if record in aside],
    )


def _lines(text: str) -> list[str]:
    return [] if is_erased(text) else text.splitlines()


def _message(sentences: Iterable[Sentence]) -> Message:
    made: list[Message] = []
    for one in sentences:
        parts = {gap: made[place] for gap, place in one.parts.items()}
        numbers = {gap: Decimal(number) for gap, number in one.numbers.items()}
        made.append(Message(one.code, one.template, **one.texts, **numbers, **parts))
    return made[-1]


def _sentences(message: Message, earlier: tuple[Sentence, ...] = ()) -> tuple[Sentence, ...]:
    texts, numbers, parts = {}, {}, {}
    for gap, value in message.values.items():
        if isinstance(value, Message):
            earlier = _sentences(value, earlier)
            parts[gap] = len(earlier) - 1
        elif type(value) in (int, float, Decimal):
            numbers[gap] = str(value)
        else:
            texts[gap] = str(value)
    code, template = message.code, message.template
    return *earlier, Sentence(
        code=code, template=template, texts=texts, numbers=numbers, parts=parts
    )


def to_stored(view: View, one: Finding) -> RaisedFinding:
    """The stored form of a finding. The view must hold its records."""
    aside = set(one.set_aside)
    for event in _numbers(one.set_aside, "e"):
        whole = load_event(view, event)
        letter = "g" if whole.games else "r"
        aside.update(f"{letter}{record.id}" for record in (*whole.records, *whole.set_aside))
    records = list(dict.fromkeys([*one.records, *sorted(aside, key=lambda id_: int(id_[1:]))]))
    set_aside = _by_event(view, [record for record in aside if not record.startswith("e")])
    others = _by_event(view, [record for record in records if record not in aside])
    pool, directives = _directives(view, set(_numbers(aside, "o")))
    for event in [*set_aside, *others][:1]:
        pool = (
            view.sql.scalar(select(tables.events.c.pool).where(tables.events.c.id == event)) or ""
        )
    return RaisedFinding(
        id=one.id,
        kind=one.kind,
        pool=pool,
        records=tuple(records),
        set_aside=set_aside,
        others=others,
        directives=directives,
        text=_sentences(one.text),
        sources="\n".join(one.sources),
        repair="\n".join(one.repair),
    )


def _numbers(ids: Iterable[str], letter: str) -> list[int]:
    return sorted(own[1] for own in map(parse_id, ids) if own and own[0] == letter)


def _by_event(view: View, ids: Sequence[str]) -> RecordsByEvent:
    found: dict[int, list[int]] = defaultdict(list)
    for event in _numbers(ids, "e"):
        found[event].append(0)
    for letter in "gr":
        for number, event in first_events_of(view, letter, _numbers(ids, letter)).items():
            found[event].append(number)
    return {event: tuple(numbers) for event, numbers in found.items()}


def _directives(view: View, numbers: set[int]) -> tuple[str, dict[int, str]]:
    """The pool of these directives, and the date of each."""
    for pool in view.pools if numbers else ():
        given = view.directives(pool, with_set_aside=True)
        if dates := {one.id: one.date for one in given if one.id in numbers}:
            return pool, dates
    return "", {}
