"""Norwegian master points as a rating system: the rating is the master-point total."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, ClassVar

from projections import matchpoints
from projections.core.book import Account, Book, StoredStep
from projections.core.history import Directive, Event, Row
from projections.core.messages import Message
from projections.core.parameters import Parameter, or_none
from projections.core.system import (
    EventProblem,
    Honour,
    RuleViolation,
    System,
    Working,
)
from projections.core.words import ClauseLine, Text, TextTable, Who, say
from projections.masterpoints import balances, fields, tables, titles, values
from projections.masterpoints.awards import Payout
from projections.masterpoints.balances import GRANT
from projections.masterpoints.carry import Parents, name_key
from projections.masterpoints.checks import check
from projections.masterpoints.contest import Contest, PriorEvents, category_key, classify
from projections.masterpoints.later_editions import EDITIONS, FIRST, outdated, what_it_lacks
from projections.masterpoints.points import (
    KINDS,
    PLACES,
    TOTAL,
    as_decimal,
    points_phrase,
    points_text,
    units,
)
from projections.masterpoints.rules import Rules
from projections.masterpoints.seasons import SeasonChampionships, second_harvest
from projections.masterpoints.sheets import coupon_sheets, team_sheets, unpaid_sheets

AWARD, OPENING = "award", "opening"
BELOW_MINIMUM = say("below a table's minimum").template
UNAPPROVED = say("waiting for the federation's approval").template
_CATEGORY = or_none(fields.word(*KINDS, *fields.TABLES))


class Nbf(System[Rules]):
    name = "nbf"
    title = "NBF master points"
    version = 2
    editions: ClassVar = EDITIONS
    default_edition = FIRST
    places = PLACES
    shown_places = 2
    origin = 0
    issuer = "nbf"
    honour = "title"
    event_fields = fields.EVENT_FIELDS
    row_fields = fields.ROW_FIELDS
    supplementary_fields = fields.SUPPLEMENTARY
    directives = (GRANT,)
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
        """Return a listed parameter, a table's row such as `B.row.12`, or `category.3`."""
        if category := re.fullmatch(r"category\.(\w{1,20})", key.casefold()):
            meaning = "The table or level of the events that Ruter files under this category"
            return Parameter(category_key(category[1]), "none", "Ruter", meaning, _CATEGORY)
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

    def edition_parameter(self, edition: str) -> Parameter:
        parameter = super().edition_parameter(edition)
        return parameter._replace(meaning=what_it_lacks(edition) or parameter.meaning)

    def check_event(self, event: Event, rules: Rules) -> Sequence[EventProblem]:
        return check(event, rules)

    def check_directive(self, kind: str, fields: Mapping[str, str], rules: Rules) -> dict[str, str]:
        return balances.checked_directive(kind, fields)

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
            season = SeasonChampionships(book.shared, event, classify(event, rules)[2], rules)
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
            balances.note_won(account, earned, event.date)
            _credit(account, earned, step, rules)
        for what in sorted(contest.claims):
            if what == fields.HARVEST:
                contest.warnings += filter(None, [second_harvest(book.shared, event, rules)])
            elif season:
                season.take(what)
        contest.warnings += filter(None, [outdated(event.date, rules)])
        if parts and not (parent or contest.finished):
            parents.keep(event.name, payout.carry())  # the final list is still to come
        if parent:
            carry = payout.carry()
            parents.keep(parent, past.earlier + carry if past.earlier else carry)
        book.warnings += ((event.id, text) for text in contest.warnings)
        if payout.unrated:
            reason = UNAPPROVED if contest.awaits_approval else BELOW_MINIMUM
            book.unrated[event.id, reason] += payout.unrated
        event.memo.clear()  # a replay holds many events, and has no further use for their boards

    def apply_directive(self, book: Book, directive: Directive, rules: Rules) -> None:
        account, given = book[directive.player], directive.fields
        kind, points = given.get("kind", TOTAL), given.get("points") or given["rating"]
        step = StoredStep(directive.date, GRANT, 0, directive.id, None, None, {})
        if kind != TOTAL and "opening" not in given:
            earned = {kind: units(Fraction(points))}
            balances.note_won(account, earned, directive.date)
        else:
            earned, facts = balances.open_balance(account, kind, points, rules)
            step = step._replace(kind=OPENING, facts=facts)
            if replaced := balances.replaced_points(facts, played_for=True):
                text = say(
                    "the opening balance of {player} on {date} replaces {points}",
                    player=Who(directive.player),
                    date=directive.date,
                    points=replaced,
                )
                book.warnings.append((0, text))
        _credit(account, earned, step, rules)

    def working(self, player: int, step: StoredStep, event: Event | None, rules: Rules) -> Working:
        earned = {kind: step.facts[kind] for kind in KINDS if kind in step.facts}
        records: Sequence[int] = [step.record]
        lines: list[ClauseLine] = []
        if step.kind == OPENING:
            lines.append(balances.balance_line(step.facts))
        elif event is None:
            granted: list[Text] = [points_phrase(kind, count) for kind, count in earned.items()]
            lines.append(ClauseLine("§4", say("Granted: {award}", award=granted)))
        else:
            payout = _payout(event, step, rules)
            payment = payout.payments[player]
            for award in payment.awards:
                # A reason that stops both matches and places is given once.
                lines += (each for each in award.lines if award.units or each not in lines)
            records = payout.ranked_by or list(dict.fromkeys([step.record, *payment.records]))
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
        return Working("", lines, records)

    def sheets(self, event: Event, rules: Rules) -> Sequence[TextTable]:
        if classify(event, rules)[2] == fields.TEAMS:
            return team_sheets(Contest(event, rules, PriorEvents()))
        return matchpoints.sheets(event, rules.scoring)

    def scorecards(self, event: Event, rules: Rules) -> Mapping[int, TextTable]:
        return matchpoints.scorecards(event, rules.scoring)

    def award_sheets(
        self, event: Event, steps: Sequence[tuple[int, StoredStep]], rules: Rules
    ) -> Sequence[TextTable]:
        earning = ((player, step) for player, step in steps if step.after != (step.before or 0))
        coupons = coupon_sheets(
            (player, _payout(event, step, rules).payments[player]) for player, step in earning
        )
        return [*coupons, *(unpaid_sheets(_payout(event, steps[0][1], rules)) if steps else ())]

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
    if min(earned.values(), default=0) < 0:
        titles.demote(account, rules)
    if reached := titles.promote(account, rules, step.date, step.event, step.kind != OPENING):
        facts["titles"] = reached
    account.steps.append(step._replace(before=before, after=account.rating))


def _payout(event: Event, step: StoredStep, rules: Rules) -> Payout:
    """The event's payout as this step saw it. Players with the same past share one."""
    past = {key: step.facts[key] for key in PriorEvents._fields if key in step.facts}
    key = (rules, repr(past))
    if key not in event.memo:
        event.memo[key] = Payout(Contest(event, rules, PriorEvents.restored(past)))
    payout: Payout = event.memo[key]
    return payout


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
