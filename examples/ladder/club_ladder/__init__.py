"""A club's ladder: both players stake some of their points, and the winner takes the pot."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import ClassVar, NamedTuple

from projections import core
from projections.core import ClauseLine, Game, Parameter, say, whole

PARAMETERS = (
    Parameter("start", "200", "§1", "a new player's points", whole(1, 10_000)),
    Parameter("stake", "10", "§2", "the per cent of their points that each stakes", whole(1, 50)),
    Parameter("bonus", "1", "§3", "points for turning up", whole(0, 100)),
)


class Rules(NamedTuple):
    start: int
    stake: int
    bonus: int


class Ladder(core.GameByGame[Rules]):
    name = "ladder"
    title = "The club ladder"
    editions: ClassVar = {"2025": PARAMETERS}
    places = shown_places = 0
    game_fields = ("challenge",)

    def rules(self, values: Mapping[str, str]) -> Rules:
        return Rules(int(values["start"]), int(values["stake"]), int(values["bonus"]))

    def check_detail(self, field: str, value: str) -> str:
        return value and core.check_field(field, value, core.yes_no)

    def start(self, rules: Rules) -> int:
        return rules.start

    def stake(self, game: Game, points: int, rules: Rules) -> int:
        """§2: a challenge doubles the stakes."""
        (challenge,) = game.details
        return points * rules.stake * (2 if challenge == "yes" else 1) // 100

    def expected(self, game: Game, own: int, other: int, rules: Rules) -> Fraction:
        return Fraction(own, own + other) if own + other else Fraction(1, 2)

    def changes(self, game: Game, own: int, other: int, rules: Rules) -> tuple[int, int]:
        mine, theirs = self.stake(game, own, rules), self.stake(game, other, rules)
        taken = {1: theirs, 0.5: 0, 0: -mine}[core.score_of(game)]
        return taken + rules.bonus, rules.bonus - taken

    def lines(self, game: Game, own: int, other: int, rules: Rules) -> Sequence[ClauseLine]:
        mine, theirs = self.stake(game, own, rules), self.stake(game, other, rules)
        gain, _ = self.changes(game, own, other, rules)
        return [
            ClauseLine("§2", say("staked {mine} against {theirs}", mine=mine, theirs=theirs)),
            ClauseLine("§3", say("with {bonus} for playing: {gain}", bonus=rules.bonus, gain=gain)),
        ]
