import ast
from importlib.resources import files

import pytest

from projections import core
from projections.conformance import Nonconforming, check_system
from projections.core import ClauseLine, bloodbowl, score_of
from projections.elo import Elo
from projections.systems import SYSTEMS, system_named

CHESS = [{"rating": rating} for rating in ("1450", "1800", "2390", "2660")]
ROSTERS = [
    {"roster1": "Orcs", "roster2": "Sylvains", "team_rating1": "110", "team_rating2": "125"},
    {"roster1": "Wood Elf", "roster2": "Goblin", "importance": "cup"},
    {"roster1": "Orc", "roster2": "Orc", "variant": "Sevens"},
]
CASES = [
    ("5elo", {"seeds": CHESS}),
    ("tbn", {"details": ROSTERS, "seeds": [{"rating": "99.5"}, {"rating": "40"}]}),
    ("elo", {"seeds": CHESS}),
    ("glicko2", {"seeds": [*CHESS, {"rating": "1500", "deviation": "80"}]}),
    ("glicko2", {"seeds": CHESS, "rules": {"period": "week"}}),
    ("glicko2", {"rules": {"period": "day"}}),
    ("fide", {"seeds": [*CHESS, {"rating": "2000", "k": "40", "junior_until": "2024"}]}),
    ("fide", {"details": [{"rating1": "1900"}, {}, {}, {}, {"speed": "blitz"}]}),
    ("naf", {"details": ROSTERS, "seeds": [{"rating": "170", "roster": "Orc"}]}),
]


@pytest.mark.parametrize(("name", "options"), CASES)
def test_a_built_in_system_conforms(name, options):
    check_system(system_named(name), **options)


def test_every_built_in_system_of_games_is_among_them():
    assert {name for name, _ in CASES} == {n for n in SYSTEMS if system_named(n).rates_games}


@pytest.mark.parametrize("name", ["elo", "glicko2", "fide", "naf"])
def test_a_system_uses_the_public_api_and_nothing_else(name):
    public = {
        "projections.core": {*core.__all__, "bloodbowl"},
        "projections.core.bloodbowl": set(bloodbowl.__all__),
    }
    used = [
        (getattr(node, "module", alias.name), alias.name)
        for path in files(f"projections.{name}").glob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    ]
    ours = [(module, one) for module, one in used if module.startswith(("projections", "ledger"))]
    outside = [pair for pair in ours if not pair[0].startswith(f"projections.{name}")]
    assert outside
    assert [(module, one) for module, one in outside if one not in public.get(module, ())] == []


class Remembers(Elo):
    played = 0

    def changes(self, game, own, other, rules):
        self.played += 1
        return self.played, -self.played


class Inflates(Elo):
    def changes(self, game, own, other, rules):
        return super().changes(game, own, other, rules)[0], 0


class Misexplains(Elo):
    def lines(self, game, own, other, rules):
        return super().lines(game, own, other, rules._replace(k=rules.k // 2))


class Skips(Elo):
    def rate(self, book, date, events, rules):
        super().rate(book, date, events, rules)
        for account in book.values():
            if account.steps and account.steps[-1][0] == date and account.rating:
                account.rating += 1


class Silent(Elo):
    def rate(self, book, date, events, rules):
        super().rate(book, date, [event for event in events if event.id != 2], rules)


class Peeks(Elo):
    def rate(self, book, date, events, rules):
        super().rate(book, date, events, rules)
        book.forecasts[:] = [(game, score_of(game)) for game, _ in book.forecasts]


class Hoards(Elo):
    def rate(self, book, date, events, rules):
        super().rate(book, date, events, rules)
        for account in book.values():
            account.extra["line"] = {ClauseLine}


@pytest.mark.parametrize(
    ("system", "message"),
    [
        (Remembers, "Resuming gives"),
        (Inflates, "change the total"),
        (Misexplains, "gives neither its rating"),
        (Skips, "do not chain"),
        (Silent, "has no step for event 2"),
        (Peeks, "depends on its own result"),
        (Hoards, "plain JSON"),
    ],
)
def test_a_broken_promise_is_named(system, message):
    with pytest.raises(Nonconforming, match=message):
        check_system(system())


def test_a_season_that_moves_nobody_proves_nothing():
    with pytest.raises(Nonconforming, match="No game moved"):
        check_system(system_named("fide"))
