"""Elo's rules: after each game, K times the surprise changes hands."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import ClassVar, NamedTuple

from projections.core import (
    ELO_SCALE,
    RATED,
    ClauseLine,
    Game,
    GameByGame,
    Parameter,
    decimal,
    fixed,
    plain,
    say,
    score_of,
    signed,
)

UNIT = 10**6
"""Ratings are counted in millionths."""

PARAMETERS = (
    Parameter("start", "1500", "start", "a new player's rating", decimal(0, 10_000)),
    Parameter("k", "32", "K", "the most that one game can move", decimal(0, 1000)),
    Parameter("scale", "400", "E", "the lead that makes the odds ten to one", decimal(1, 10_000)),
)


class Rules(NamedTuple):
    """The parameters of one date, in millionths."""

    start: int
    k: int
    scale: int


class Elo(GameByGame[Rules]):
    name = "elo"
    title = "Elo, game by game"
    editions: ClassVar[Mapping[str, Sequence[Parameter]]] = {"1": PARAMETERS}
    places = 6
    shown_places = 2
    rating_scale = ELO_SCALE
    zero_sum = (RATED,)
    game_fields = ("stage",)

    def rules(self, values: Mapping[str, str]) -> Rules:
        return Rules(*(self.units(values[key]) for key in Rules._fields))

    def start(self, rules: Rules) -> int:
        return rules.start

    def expected(self, game: Game, own: int, other: int, rules: Rules) -> float:
        odds: float = 10 ** min((other - own) / rules.scale, 300)  # a float ends at 10 ** 308
        return 1 / (1 + odds)

    def changes(self, game: Game, own: int, other: int, rules: Rules) -> tuple[int, int]:
        gain = round(rules.k * (score_of(game) - self.expected(game, own, other, rules)))
        return gain, -gain

    def lines(self, game: Game, own: int, other: int, rules: Rules) -> Sequence[ClauseLine]:
        expected = fixed(self.expected(game, own, other, rules), 8)
        gain, _ = self.changes(game, own, other, rules)
        lead = f"({self.shown(other)} − {self.shown(own)}) / {self.shown(rules.scale)}"
        change = f"{self.shown(rules.k)} × ({plain(score_of(game))} − {expected})"
        return [
            ClauseLine(
                "E", say("expected score: {formula}", formula=f"1 / (1 + 10^({lead})) = {expected}")
            ),
            ClauseLine(
                "K",
                say(
                    "change, K × (score − expected): {formula}",
                    formula=f"{change} = {signed(Fraction(gain, UNIT))}",
                ),
            ),
        ]
