"""The A2 correction: ordering it, explaining it, and what it would do today."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from projections.core.book import Book, StoredStep
from projections.core.exact import divide, signed
from projections.core.history import Directive
from projections.core.words import ClauseLine, Text, TextTable, Who, say
from projections.five_elo.entry import BASELINE, FIRST_A2
from projections.five_elo.games import A2
from projections.five_elo.rules import Rules

_NAMED = 5
"""How many outliers each player's working names."""


class Drift(NamedTuple):
    """How far a rated player stands from their baseline."""

    player: int
    rating: int
    baseline: int

    @property
    def drift(self) -> int:
        return self.rating - self.baseline

    def is_outlier(self, rules: Rules) -> bool:
        return abs(self.drift) > rules.a2_threshold


class Survey(NamedTuple):
    """The sums from which the shift is worked out."""

    rated: int
    outliers: int
    drift: int  # of the outliers together

    def quotient(self, rules: Rules) -> tuple[int, int]:
        """Return the shift before rounding, as numerator and denominator."""
        return self.drift if rules.a2_direction == "restore" else -self.drift, self.rated

    def shift(self, rules: Rules) -> int:
        return divide(*self.quotient(rules)) if self.rated else 0


def _survey(book: Book, rules: Rules) -> tuple[list[Drift], list[Drift], Survey]:
    """Return everyone rated; the outliers, furthest first; and their sums."""
    rated = [
        Drift(player, account.rating, account.extra[BASELINE])
        for player, account in book.accounts.items()
        if account.rating is not None
    ]
    outliers = [each for each in rated if each.is_outlier(rules)]
    outliers.sort(key=lambda each: (-abs(each.drift), each.player))
    return rated, outliers, Survey(len(rated), len(outliers), sum(each.drift for each in outliers))


def correct(book: Book, directive: Directive, rules: Rules) -> None:
    """Carry out an A2: move every rating by the shift."""
    book.shared.setdefault(FIRST_A2, directive.date)
    rated, outliers, survey = _survey(book, rules)
    by_hand = "shift" in directive.fields
    shift = int(directive.fields["shift"]) if by_hand else survey.shift(rules)
    if not (rated and shift):
        book.warnings.append((0, _nothing_to_do(directive, survey, rules)))
        if by_hand or not outliers:
            return
    named = [tuple(each) for each in outliers[:_NAMED]]
    for each in rated:
        account, after = book[each.player], each.rating + shift
        facts = None if by_hand else (each.baseline, tuple(survey), named)
        account.steps.append(
            StoredStep(directive.date, A2, 0, directive.id, each.rating, after, facts)
        )
        account.rating = after
        if by_hand:
            account.extra[BASELINE] += shift
        elif each.is_outlier(rules):
            account.extra[BASELINE] = after


def _nothing_to_do(directive: Directive, survey: Survey, rules: Rules) -> Text:
    if not survey.rated:
        return say("The A2 of {date} moves nobody: nobody has a rating.", date=directive.date)
    if survey.outliers or "shift" in directive.fields:
        return say("The A2 of {date} moves nobody: its shift comes to 0.", date=directive.date)
    return say(
        "The A2 of {date} moves nobody: no player is more than {threshold} from their baseline.",
        date=directive.date,
        threshold=rules.a2_threshold,
    )


def _arithmetic(survey: Survey, rules: Rules) -> Text:
    drift, rated = survey.quotient(rules)
    return say(
        "shift: {drift} / {rated} rated players = {exact}, rounded to {shift}",
        drift=signed(drift),
        rated=rated,
        exact=signed(Fraction(drift, rated), 3),
        shift=signed(survey.shift(rules)),
    )


def working(player: int, step: StoredStep, rules: Rules) -> list[ClauseLine]:
    """Return how an A2 moved one player."""
    assert step.before is not None
    assert step.after is not None
    if step.facts is None:
        text = say(
            "the officer moved every rating and every baseline by {shift}",
            shift=signed(step.after - step.before),
        )
        return [ClauseLine("A2", text)]
    baseline, sums, named = step.facts
    survey = Survey(*sums)
    texts: list[Text] = [
        say(
            "outliers, more than {threshold} from their baseline: {count}, together {drift}",
            threshold=rules.a2_threshold,
            count=survey.outliers,
            drift=signed(survey.drift),
        )
    ]
    texts += [
        say(
            "{player} stands at {rating} from a baseline of {baseline}: {drift}",
            player=Who(each.player),
            rating=each.rating,
            baseline=each.baseline,
            drift=signed(each.drift),
        )
        for each in map(Drift._make, named)
    ]
    if survey.outliers > len(named):
        texts.append(say("further outliers: {count}", count=survey.outliers - len(named)))
    if rules.a2_direction != "restore":
        texts.append(say("the pool's rules reverse the sign"))
    texts.append(_arithmetic(survey, rules))
    texts.append(say("every rated player moves by the shift, so all differences stay"))
    if Drift(player, step.before, baseline).is_outlier(rules):
        texts.append(say("the baseline moves from {old} to {new}", old=baseline, new=step.after))
    else:
        texts.append(say("the baseline stays at {baseline}", baseline=baseline))
    return [ClauseLine("A2", text) for text in texts]


def _outliers_table(title: Text, outliers: Sequence[Drift], notes: Sequence[Text]) -> TextTable:
    header = [say("Player"), say("Rating"), say("Baseline"), say("Difference")]
    rows: list[list[Text]] = [
        [Who(each.player), each.rating, each.baseline, signed(each.drift)] for each in outliers
    ]
    return TextTable(title, header, rows, notes)


def preview(book: Book, directive: Directive, rules: Rules) -> Sequence[TextTable]:
    """Return an A2's outliers, their baselines and its shift, from the book just before it."""
    rated, outliers, survey = _survey(book, rules)
    if not rated:
        return ()
    notes = [_arithmetic(survey, rules)]
    if "shift" in directive.fields:
        shift = signed(int(directive.fields["shift"]))
        notes.append(say("The officer's shift of {shift} takes its place.", shift=shift))
    if FIRST_A2 not in book.shared:
        notes.append(say("After the first A2, outside ratings no longer seed newcomers."))
    title = say(
        "The A2 of {date}. Outliers: more than {threshold} from their baseline",
        date=directive.date,
        threshold=rules.a2_threshold,
    )
    return [_outliers_table(title, outliers, notes)]


def diagnosis(book: Book, rules: Rules) -> Sequence[TextTable]:
    """Return what an A2 would do today."""
    rated, outliers, survey = _survey(book, rules)
    if not rated:
        return ()
    notes: list[Text] = [_arithmetic(survey, rules)] if outliers else []
    if shift := survey.shift(rules):
        notes.append(say("An A2 today would move every rating by {shift}.", shift=signed(shift)))
    else:
        notes.append(say("An A2 today would move nobody."))
    if FIRST_A2 not in book.shared:
        notes.append(say("After the first A2, outside ratings no longer seed newcomers."))
    title = say("Outliers: more than {threshold} from their baseline", threshold=rules.a2_threshold)
    return [_outliers_table(title, outliers, notes)]
