"""Norwegian master points as a rating system: the rating is the master-point total."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, ClassVar

from projections import matchpoints
from projections.core.book import Account, Book, StoredStep
from projections.core.history import Directive, Event, Row
from projections.core.messages import Message
from projections.core.parameters import Parameter, decimal, suggest, yes_no
from projections.core.system import (
    EventProblem,
    Honour,
    RuleViolation,
    System,
    Working,
    check_field,
)
from projections.core.words import ClauseLine, Text, TextTable, say
from projections.masterpoints import edition, fields, tables, titles, values
from projections.masterpoints.awards import Payout
from projections.masterpoints.carry import Parents, name_key
from projections.masterpoints.checks import check
from projections.masterpoints.contest import Contest, PriorEvents, classify
from projections.masterpoints.points import (
    KINDS,
    PLACES,
    as_decimal,
    points_phrase,
    points_text,
    units,
)
from projections.masterpoints.rules import Rules
from projections.masterpoints.seasons import Season
from projections.masterpoints.sheets import team_sheets

EDITION = "2015"
AWARD, GRANT, OPENING = "award", "grant", "opening"
BELOW_MINIMUM = say("below a table's minimum").template

_GRANT_FIELDS = {
    "kind": fields.word(*KINDS),
    "points": decimal(0, 1_000_000, places=4),
    "opening": yes_no,
}


class Nbf(System[Rules]):
    name = "nbf"
    title = "NBF master points"
    version = 1
    editions: ClassVar = {EDITION: (*edition.PARAMETERS, *matchpoints.PARAMETERS)}
    places = PLACES
    shown_places = 2
    origin = 0
    issuer = "nbf"
    honour = "title"
    event_fields = fields.EVENT_FIELDS
    row_fields = fields.ROW_FIELDS
    directives = ("grant",)
    counted_row = "entry"

    def rules(self, values: Mapping[str, str]) -> Rules:
        rules = Rules(values)
        if rules.whole("A1.short_evenings") > rules.whole("A1.long_evenings"):
            raise RuleViolation(
                "rule",
                Message("rules-conflict", "A1.short_evenings must not be above A1.long_evenings"),
            )
        return rules

    def parameter(self, key: str, edition: str) -> Parameter:
        """Return a listed parameter, or the one that holds a table's row, such as `B.row.12`."""
        if named := tables.row_named(key):
            table, entries = named
            defaults = Rules({each.key: each.default for each in self.editions[edition]})
            default = (
                " ".join(map(points_text, tables.table_row(defaults, table, entries).awards)) or "0"
            )
            meaning = "The awards in the row for this many entries"
            return Parameter(tables.row_key(table, entries), default, table, meaning, values.awards)
        try:
            return super().parameter(key, edition)
        except RuleViolation as error:
            if key[-1:].isdigit():
                raise RuleViolation(
                    "rule",
                    error.message.within("{message} A row of a table is named like B.row.12."),
                ) from None
            raise

    def check_event(self, event: Event, rules: Rules) -> Sequence[EventProblem]:
        return check(event, rules)

    def check_directive(self, kind: str, fields: Mapping[str, str], rules: Rules) -> dict[str, str]:
        if kind == "seed":
            raise RuleViolation(
                "directive",
                Message(
                    "not-seeded",
                    "master points are not seeded: record an opening balance with {action:grant "
                    "PLAYER POINTS} and {option:opening}, or in the club_points, district_points "
                    "and national_points of a players file",
                ),
            )
        if kind != GRANT:
            raise RuleViolation(
                "directive",
                Message(
                    "unknown-directive",
                    'master points have no "{kind}": the A2 correction belongs to 5elo. For the '
                    "team table A2, state table=A2 on the event; to add points, use "
                    "{action:grant}",
                    kind=kind,
                ),
            )
        for field in fields.keys() - _GRANT_FIELDS.keys():
            raise RuleViolation(
                "directive",
                Message(
                    "unknown-grant-field",
                    'a grant has no "{field}".{near}',
                    field=field,
                    near=suggest(field, _GRANT_FIELDS),
                ),
            )
        given = {"kind": "", "points": ""} | {key: text for key, text in fields.items() if text}
        stored = {key: check_field(key, value, _GRANT_FIELDS[key]) for key, value in given.items()}
        if stored.get("opening") == "no":
            del stored["opening"]
        if stored["points"] == "0" and "opening" not in stored:
            raise RuleViolation(
                "points",
                Message("empty-grant", "a grant must be above 0 points; to undo one, revert it"),
            )
        return stored

    def row_key(self, row: Row) -> tuple[str, ...]:
        return tuple(row.fields.get(field, "") for field in fields.ROW_KEYS.get(row.kind, ()))

    def rate(self, book: Book, date: str, events: Sequence[Event], rules: Rules) -> None:
        for event in _parts_first(events):
            self._rate(book, event, rules)

    def _rate(self, book: Book, event: Event, rules: Rules) -> None:
        parents = Parents(book.shared, event.date, rules.whole("parent_days"))
        parts = parents.carried(event.name)
        parents.close(event.name)
        parent = event.details.get("parent")
        season = None
        if event.details.get("championship") == "yes":
            season = Season(book.shared, event, classify(event)[2], rules)
        past = PriorEvents(season.taken() if season else {}, parts, parents.carried(parent or ""))
        contest = Contest(event, rules, past)
        payout = Payout(contest)
        for player, payment in payout.payments.items():
            account, earned = book[player], payment.totals()
            account.games += 1
            account.last = event.date
            step = StoredStep(
                event.date, AWARD, event.id, payment.row.id, None, None, past.saved(player)
            )
            _credit(account, earned, step, rules)
        for what in sorted(contest.claims):
            if season:
                season.take(what)
        if parent:
            carry = payout.carry()
            parents.keep(parent, past.earlier + carry if past.earlier else carry)
        book.warnings += ((event.id, text) for text in contest.warnings)
        if payout.unrated:
            book.unrated[event.id, BELOW_MINIMUM] += payout.unrated

    def apply_directive(self, book: Book, directive: Directive, rules: Rules) -> None:
        account, kind = book[directive.player], directive.fields["kind"]
        count, opening = units(Fraction(directive.fields["points"])), "opening" in directive.fields
        facts = {"replaced": account.extra.get(kind, 0)} if opening else {}
        step = StoredStep(
            directive.date, OPENING if opening else GRANT, 0, directive.id, None, None, facts
        )
        _credit(account, {kind: count - facts.get("replaced", 0)}, step, rules)

    def working(self, player: int, step: StoredStep, event: Event | None, rules: Rules) -> Working:
        earned = {kind: step.facts[kind] for kind in KINDS if kind in step.facts}
        records = [step.record]
        if event is None:
            lines = [_granted(step, kind, count) for kind, count in earned.items()]
        else:
            contest = Contest(event, rules, PriorEvents.restored(step.facts))
            payment = Payout(contest).payments[player]
            lines = []
            for award in payment.awards:
                # A reason that stops both matches and places is given once.
                lines += (each for each in award.lines if award.units or each not in lines)
            records += payment.records
            if any(entry.lines for entry in contest.entries):
                records += (row.id for row in event.rows if row.kind in ("result", "match"))
        if step.kind != OPENING and earned:
            awards: list[Text] = [points_phrase(kind, count) for kind, count in earned.items()]
            total = titles.total_text(titles.master_points(earned, rules))
            lines.append(
                ClauseLine(
                    "§2", say("{awards} = {total} master points", awards=awards, total=total)
                )
            )
        for title in step.facts.get("titles", ()):
            lines.append(ClauseLine("§5", say("New title: {title}", title=title)))
        return Working("", lines, list(dict.fromkeys(records)))

    def sheets(self, event: Event, rules: Rules) -> Sequence[TextTable]:
        if classify(event)[2] == fields.TEAMS:
            return team_sheets(Contest(event, rules, PriorEvents()))
        return matchpoints.sheets(event, rules.scoring)

    def columns(self, account: Account) -> dict[str, Decimal | str | None]:
        held = titles.held(account)
        sums = {f"{kind}_points": as_decimal(account.extra.get(kind, 0)) for kind in KINDS}
        return {**sums, "title": held[-1].name if held else None}

    def honours(self, account: Account) -> Sequence[Honour]:
        return titles.held(account)

    def outlook(self, account: Account, rules: Rules) -> Sequence[ClauseLine]:
        return titles.outlook(account, rules)

    def earned(self, account: Account, steps: Sequence[StoredStep]) -> Account:
        """Return what these steps earned: no opening balance, but every title held."""
        steps = [step for step in steps if step.kind != OPENING]
        extra: dict[str, Any] = {kind: sum(s.facts.get(kind, 0) for s in steps) for kind in KINDS}
        played = [step.date for step in steps if step.kind == AWARD]
        total = sum((step.after or 0) - (step.before or 0) for step in steps)
        return Account(total, len(played), max(played, default=""), account.extra | extra)


def _credit(account: Account, earned: Mapping[str, int], step: StoredStep, rules: Rules) -> None:
    """Add the points, give the titles that they bring, and record the step with both."""
    before, extra, facts = account.rating, account.extra, step.facts
    account.rating = before or 0
    for kind, count in earned.items():
        facts[kind] = count
        extra[kind] = extra.get(kind, 0) + count
        account.rating += count * titles.worth(rules)[kind]
        if count < 0:
            titles.demote(account, rules)
    if reached := titles.promote(account, rules, step.date, step.event, step.kind != OPENING):
        facts["titles"] = reached
    account.steps.append(step._replace(before=before, after=account.rating))


def _granted(step: StoredStep, kind: str, count: int) -> ClauseLine:
    if step.kind == GRANT:
        return ClauseLine("§4", say("Granted: {award}", award=points_phrase(kind, count)))
    replaced = step.facts["replaced"]
    balance = points_phrase(kind, count + replaced)
    if not replaced:
        return ClauseLine("§4", say("Opening balance: {award}", award=balance))
    text = say(
        "Opening balance: {award}, in place of the {before} on record",
        award=balance,
        before=points_text(replaced),
    )
    return ClauseLine("§4", text)


def _parts_first(events: Sequence[Event]) -> Sequence[Event]:
    """Order a day's events as recorded, but a parent after its parts."""
    parent_of = {
        name_key(event.name): name_key(event.details["parent"])
        for event in events
        if "parent" in event.details
    }
    if not parent_of:
        return events
    height: dict[str, int] = {}
    for name in parent_of:
        seen = [name]
        while (name := parent_of.get(name, name)) not in seen:
            height[name] = max(height.get(name, 0), len(seen))
            seen.append(name)
    return sorted(events, key=lambda event: height.get(name_key(event.name), 0))
