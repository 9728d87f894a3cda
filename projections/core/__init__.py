"""The public rule API: what a rating system is given, and what it gives back.

A `System` reads `Event`s of `Game`s or `Row`s, a day at a time, and the officer's `Directive`s. It
keeps an `Account` for each player in a `Book`, and adds a `StoredStep` for every move. From a step
and its event it can make the `Working` again, as `ClauseLine`s of sentences made with `say`.

`GameByGame` is the short way to a system that rates one game at a time, and `GameSystem` to any
other for two players. The names here are kept from release to release; the modules are not.
"""

from projections.core.book import NOT_RATED, SEED, START, Account, Book, StoredStep
from projections.core.chess import check_outside_rating, check_score
from projections.core.exact import divide, fixed, plain, signed
from projections.core.game_by_game import GameByGame
from projections.core.game_system import RATED, GameSystem
from projections.core.games import game_in, games_of_day, met, score_of, seen_by
from projections.core.history import NOBODY, RATEABLE, Directive, Event, Game, Row
from projections.core.messages import Message
from projections.core.parameters import (
    Check,
    Parameter,
    choice,
    decimal,
    iso_date,
    or_none,
    rounded,
    whole,
    yes_no,
)
from projections.core.periods import DAY, MONTH, WEEK, Period, days_after, period_of
from projections.core.system import (
    ELO_SCALE,
    EntryProgress,
    EventProblem,
    Honour,
    RuleViolation,
    System,
    Working,
    check_field,
)
from projections.core.unplayed import REASONS, not_rated
from projections.core.words import ClauseLine, Phrase, Text, TextTable, Who, say

__all__ = [
    "DAY",
    "ELO_SCALE",
    "MONTH",
    "NOBODY",
    "NOT_RATED",
    "RATEABLE",
    "RATED",
    "REASONS",
    "SEED",
    "START",
    "WEEK",
    "Account",
    "Book",
    "Check",
    "ClauseLine",
    "Directive",
    "EntryProgress",
    "Event",
    "EventProblem",
    "Game",
    "GameByGame",
    "GameSystem",
    "Honour",
    "Message",
    "Parameter",
    "Period",
    "Phrase",
    "Row",
    "RuleViolation",
    "StoredStep",
    "System",
    "Text",
    "TextTable",
    "Who",
    "Working",
    "check_field",
    "check_outside_rating",
    "check_score",
    "choice",
    "days_after",
    "decimal",
    "divide",
    "fixed",
    "game_in",
    "games_of_day",
    "iso_date",
    "met",
    "not_rated",
    "or_none",
    "period_of",
    "plain",
    "rounded",
    "say",
    "score_of",
    "seen_by",
    "signed",
    "whole",
    "yes_no",
]
