"""A message of the ledger as HTML, with a name, and for an officer a link, in place of each id."""

import re
import shlex
from collections import Counter
from contextlib import suppress
from itertools import takewhile
from urllib.parse import urlencode

from markupsafe import Markup

from cli.web.naming import game_title, name_of
from cli.web.report_cards import seen_record
from cli.web.visit import Visit
from cli.web.words import ScreenWords, advised_rule
from ledger import Refused
from ledger.formatting import Message, Wording
from ledger.results import Finding, GameInfo, Imported, Written

_MARK = "\ue000{id}\ue001{name}\ue002"
"""How an id stands in a sentence until that is escaped: between characters of private use.

A rule that it advises stands so too, as s0, s1…
"""
_MARKED = re.compile("\ue000([degpqrs][0-9]+)\ue001([^\ue002]*)\ue002")

_NUMBER_GAP = re.compile(r"(?<![\w{])[degpqr]\{\w+\}")
_ID_AFTER_NAME = re.compile(r'(?<=["“»”]) \(p\{\w+\}\)')
_IDS = re.compile(r"[degpqr][0-9]+(?: \([0-9-]{10}\))?(?:, [degpqr][0-9]+(?: \([0-9-]{10}\))?)*")
_ID = re.compile(r"[degpqr][0-9]+")
_PERSON = re.compile(r"(.+) \((p[0-9]+)(?:, (.+))?\)")
_EVENT = re.compile(r"(e[0-9]+) \((.+)\)")
_SIDE_FIELD = re.compile(r"(?:player|roster|score)[12]")
_NEEDED_COLUMNS = ("board", "boards", "ew", "ns", "place", "score")
_TYPED_IN = re.compile(r"command (d[0-9]+)")
_POOL = re.compile(r"\bpool(?=s?\b)(?![^{]*\})")

_TYPED = ("text", "name", "value", "file", "key", "word", "title", "written", "pool")
"""The gaps that hold what somebody wrote, which may look like an id."""
_STEPS_NAMED = 3
_SCREENS = {
    "d": "/officer/decisions#{}",
    "p": "/officer/players/{}",
    "q": "/officer/reports",
    **dict.fromkeys("egr", "/officer/records/{}"),
}


class _Marking(Wording):
    """Words a message as the screens do, and marks its ids."""

    def __init__(self, words: ScreenWords) -> None:
        self._words = words
        self.rules: dict[str, dict[str, str]] = {}  # those that it advises, by their marks

    def option(self, name: str, value: str) -> str:
        return self._words.option(name, _MARKED.sub(r"\1", value))

    def action(self, name: str, arguments: str) -> str:
        arguments = _MARKED.sub(r"\1", arguments)
        said = self._words.action(name, arguments)
        if name != "set_rules" or not (rule := advised_rule(arguments)):
            return said
        self.rules[id := f"s{len(self.rules)}"] = rule
        return _MARK.format(id=id, name=said)

    def template(self, message: Message) -> str:
        if message.code == "no-such-pool" and message.field == "system":
            _ = self._words
            return _("Choose the rating system for these results.")
        template = _POOL.sub("rating list", self._words.template(message))
        template = _ID_AFTER_NAME.sub("", template)
        template = template.replace("{place}  ", "{place}: ").replace("add {option", "use {option")
        if template.startswith("{field} ") and str(message.values["field"]).isidentifier():
            template = template.replace("{field}", self._words.label(message.field or ""), 1)
        return _NUMBER_GAP.sub(lambda id: _MARK.format(id=id[0], name=""), template)

    def value(self, gap: str, value: object) -> object:
        if not isinstance(value, str) or gap in _TYPED:
            return self._words.value(gap, value)
        if _IDS.fullmatch(value):
            return _ID.sub(lambda id: _MARK.format(id=id[0], name=""), value)
        if event := _EVENT.fullmatch(value):
            return _MARK.format(id=event[1], name=event[2])
        if person := _PERSON.fullmatch(value):
            marked = _MARK.format(id=person[2], name=person[1])
            return f"{marked} ({person[3]})" if person[3] else marked
        if typed := _TYPED_IN.fullmatch(value):
            return _MARK.format(id=typed[1], name="")
        is_needed = gap in ("needs", "one", "other") and value in _NEEDED_COLUMNS
        if is_needed or _SIDE_FIELD.fullmatch(value):
            return self._words.option(value, "")
        return self._words.value(gap, value)


def sentence(visit: Visit, text: str, preview: Written | None = None) -> Markup:
    """Return a message in the visitor's language. A preview's may cite what is not stored yet."""
    if not isinstance(text, Message):
        return Markup.escape(text)
    worded = text.worded(marking := _Marking(visit.words))
    bearers = Counter(name for _, name in set(_MARKED.findall(worded)))
    first, *rest = _MARKED.split(worded)
    html = Markup.escape(first)
    for id, name, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        if id in marking.rules and not visit.is_officer:
            html += name + after
        elif id in marking.rules:
            pool = _pool_of(visit, marking.rules[id]["key"], rest[::3], preview)
            html += _advice(visit, name, {"pool": pool, **marking.rules[id]}) + after
        else:
            told_apart = f"{name} ({id})" if name and bearers[name] > 1 else name
            html += _mention(visit, id, told_apart, preview) + after
    return html


def cited(visit: Visit, source: str) -> str:
    """Return where a record came from: a file and line, or the decision that it was typed in."""
    typed = _TYPED_IN.fullmatch(source)
    return _stored_name(visit, typed[1]) if typed else source


def repair_subjects(visit: Visit, finding: Finding) -> list[str]:
    """Return what each step of a repair is done to, and what it sets; none if any has no name."""
    _, said = visit.words, []
    called = dict(_MARKED.findall(finding.text.worded(_Marking(_))))
    for step in finding.repair[:_STEPS_NAMED]:
        verb, *words = shlex.split(step, comments=True)
        ids = list(takewhile(_ID.fullmatch, words))
        names = [called.get(id) or _stored_name(visit, id) for id in ids[:_STEPS_NAMED]]
        if not (names and all(names)):
            return []
        joint = " → " if verb in ("merge", "join") else ", "
        subject = joint.join(names + ["…"] * bool(ids[_STEPS_NAMED:]))
        pairs = (word.rpartition("=") for word in words[len(ids) :])
        values = [f"{_.label(field)}: {value}" if field else value for field, _is, value in pairs]
        said.append(" · ".join([subject, *values]))
    return said + ["…"] * bool(finding.repair[_STEPS_NAMED:])


def _pool_of(visit: Visit, key: str, ids: list[str], preview: Written | None) -> str:
    """Return the pool whose rule a sentence with these ids advises, or "" if that is not clear."""
    pools: set[str | None] = set()
    if isinstance(preview, Imported):
        pools = {one.pool for one in preview.tournaments if one.id in ids}
    if not pools and visit.position:
        pools = {
            one.pool for one in visit.remembered("events", visit.ledger.events) if one.id in ids
        }
    if not pools and isinstance(preview, Imported):
        pools = {file.pool for file in preview.files} - {None}
    if not pools and "." in key:
        family = key.partition(".")[0] + "."
        for pool in visit.pools:
            (unlisted,) = visit.ledger.form("rule", pool=pool.name).fields
            pools |= {pool.name for one in unlisted.choices if one.startswith(family)}
    return (pools.pop() or "") if len(pools) == 1 else visit.values["pool"]


def _advice(visit: Visit, label: str, rule: dict[str, str]) -> Markup:
    """Return a link to the form that changes a rule, filled in."""
    query = urlencode({name: value for name, value in rule.items() if value or name == "value"})
    return _link(f"/officer/rule?{query}", label)


def _link(href: str, label: str) -> Markup:
    """In another tab, since the form beside it holds files and answers."""
    return Markup('<a href="{}" target="_blank">{}</a>').format(href, label)


def _mention(visit: Visit, id: str, name: str, preview: Written | None) -> Markup:
    _, stored = visit.words, _stored_name(visit, id)
    if isinstance(preview, Imported) and not (name or stored):
        name = next((f"{one.name}, {one.last}" for one in preview.tournaments if one.id == id), "")
    if preview and not (name or stored) and id[0] in "egr":
        return Markup.escape(f"[{_('new event') if id[0] == 'e' else _('new result')}]")
    label = name or stored or id
    if id[0] != "p" and label != id:
        label = _("“{text}”", text=label)
    if not (stored and visit.is_officer):
        return Markup.escape(label)
    return _link(_SCREENS[id[0]].format(id), label)


def _stored_name(visit: Visit, id: str) -> str:
    """Return what an id stands for, or "". A player is told only of their own games and reports."""
    if visit.is_officer:
        return name_of(visit, id) if visit.position else ""
    if visit.player and id[0] == "g":
        with suppress(Refused):
            game = seen_record(visit, id).record
            if isinstance(game, GameInfo) and visit.player in (game.ledger_id1, game.ledger_id2):
                return game_title(game)
    if visit.player and id[0] == "q":
        for one in visit.ledger.reports(seen_by=visit.player, closed=True):
            if one.id == id:
                kind = visit.words.term(
                    "dispute" if one.kind == "dispute" else "report", "decision"
                )
                return f"{kind}, {one.history[0].recorded_at[:10]}"
    return ""
