"""A base for rules that rate games between two players."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import ClassVar, TypeVar

from projections.core.book import NOT_RATED, SEED, START, Book, StoredStep
from projections.core.exact import plain
from projections.core.games import game_in
from projections.core.history import NOBODY, RATEABLE, Directive, Event, Game
from projections.core.messages import Message
from projections.core.parameters import Check, rounded
from projections.core.results_sheet import results_sheets
from projections.core.system import RuleViolation, System, Working, check_field
from projections.core.unplayed import REASONS, not_rated
from projections.core.words import ClauseLine, Phrase, Text, TextTable, say

R = TypeVar("R")

RATED = "rated"
"""The kind of step that games make."""


class GameSystem(System[R]):
    """Takes any score and seeds, and explains seeds, starts and games that are not rated.

    A subclass gives `rate`, which calls `passes_over` for each game, and `explain`.
    """

    seed_checks: ClassVar[Mapping[str, Check]] = {}
    """The checks of `rating`, and of `seed_fields`. A field with none is stored as it is."""

    def shown(self, units: int) -> str:
        """Write a stored rating as a decimal."""
        return plain(Fraction(units, 10**self.places), self.places)

    def units(self, text: str) -> int:
        """Read a checked decimal as a stored rating."""
        return int(Fraction(text) * 10**self.places)

    def check_game(
        self, score1: str, score2: str, status: str, details: tuple[str, ...], rules: R
    ) -> str:
        return status

    def check_directive(self, kind: str, fields: Mapping[str, str], rules: R) -> dict[str, str]:
        if kind != SEED:
            template = "A {system} pool takes no {kind}; a player can be seeded."
            raise RuleViolation(
                "order", Message("directive", template, system=self.name, kind=kind)
            )
        checks = {"rating": rounded(0, 10_000, self.places), **self.seed_checks}
        stated = ["rating", *filter(fields.get, self.seed_fields)]
        return {one: check_field(one, fields.get(one, ""), checks.get(one, str)) for one in stated}

    def apply_directive(self, book: Book, directive: Directive, rules: R) -> None:
        account, rating = book[directive.player], self.units(directive.fields["rating"])
        stated = {key: value for key, value in directive.fields.items() if key != "rating"}
        account.steps.append(
            (directive.date, SEED, 0, directive.id, account.rating, rating, stated)
        )
        account.rating = rating

    def stated(self, field: str, value: str) -> Text:
        """Return the words for what a seed states besides its rating."""
        return f"{field} = {value}"

    def why_unrated(self, game: Game, rules: R) -> Phrase | None:
        """Return why a game is not rated, or None if it is."""
        return None if game.status in RATEABLE else REASONS[game.status]

    def passes_over(self, book: Book, event: Event, game: Game, rules: R) -> bool:
        """Return whether a game is not rated. If so, its players get a step that says why."""
        reason = self.why_unrated(game, rules)
        if reason is None:
            return False
        book.unrated[event.id, reason.template] += 1
        for player in {game.player1, game.player2} - {NOBODY}:
            now = book[player].rating
            book[player].steps.append((game.date, NOT_RATED, event.id, game.id, now, now, None))
        return True

    def working(self, player: int, step: StoredStep, event: Event | None, rules: R) -> Working:
        rating = self.shown(step.after or 0)
        if step.kind == START:
            line = ClauseLine("start", say("a new player starts at {rating}", rating=rating))
            return Working(say("start"), [line], ())
        if event is None:
            lines = [ClauseLine("seed", say("seeded at {rating}", rating=rating))]
            lines += [ClauseLine("seed", self.stated(*field)) for field in step.facts.items()]
            return Working(say("seed"), lines, ())
        if step.kind == NOT_RATED:
            game = game_in(event, step.record)
            line = not_rated(player, game, self.why_unrated(game, rules) or "")
            return Working(say("not rated"), [line], (game.id,))
        return self.explain(player, step, event, rules)

    @abstractmethod
    def explain(self, player: int, step: StoredStep, event: Event, rules: R) -> Working:
        """Explain a step of the system's own kinds, by the code that made it."""

    def sheets(self, event: Event, rules: R) -> Sequence[TextTable]:
        return results_sheets(event)
