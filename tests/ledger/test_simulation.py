"""Any mix of decisions leaves the ledger equal to a plain model, and its past unchanged."""

import tempfile
from datetime import date
from fractions import Fraction
from functools import partial
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from ledger import Ledger, Refused
from tests.model import SEED, Model

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
SCORES = {"tbn": [(0, 0), (1, 0), (0, 3), (2, 0)], "5elo": [(1, 0), (0, 1), (0.5, 0.5)]}
POOLS = [*SCORES, "nbf"]

days = st.sampled_from(["2023-12-31", "2024-01-01", "2024-01-20", "2024-02-10", "2024-04-05"])
pools = st.sampled_from(list(SCORES))
pairings = st.lists(st.sampled_from(NAMES), min_size=2, max_size=2, unique=True)
picks = st.integers(0, 1000)


def pick(items, number):
    return items[number % len(items)]


def near(day, other):
    return abs(date.fromisoformat(day) - date.fromisoformat(other)).days <= 7


class Simulation(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.ledger, self.model = Ledger(Path(self.folder.name, "ratings.db")), Model()
        self.past = {}
        self.ids = {}  # by name
        self.erased = set()
        self.imports = {}  # by decision: file and pool
        self.ever = []  # the pool, day and players of everything that was played
        self.published = {}  # by decision: name, pool and figures

    def figures(self, pool, **when):
        rows = self.ledger.ranking(pool=pool, **when)
        if pool == "nbf":
            points = {row.id: row.columns["club_points"] for row in rows}
            return {id_: one for id_, one in points.items() if one and id_ in self.ids.values()}
        return {row.id: Fraction(row.rating) for row in rows if row.rating is not None}

    def decide(self, written, *parts):
        self.model.decisions[written.id] = parts
        self.past[written.position] = [self.figures(pool) for pool in POOLS]

    def attempt(self, write, *parts):
        """A write is refused if, and only if, the model finds its outcome impossible."""
        if Model(self.model.decisions | {"next": parts}).impossible():
            with pytest.raises(Refused):
                write()
        else:
            self.decide(write(), *parts)

    def standing_games(self):
        return [game for pool in SCORES for game in self.model.games(pool)]

    def stands(self, decision):
        return decision not in self.model.standing("revert")

    def usable(self, *names):
        """Whether these are different people, and none of them was erased."""
        people = {self.model.who(name) for name in names}
        return len(people) == len(names) and self.erased.isdisjoint({*names, *people})

    @initialize(first=st.lists(st.tuples(pairings, picks), min_size=3, max_size=5), day=days)
    def start(self, first, day):
        self.ledger.set_rules({"start": 40}, system="tbn", reason="x")
        self.ledger.set_rules({"default_seed": SEED, "a2_threshold": 5}, system="5elo", reason="x")
        self.ledger.add_player("Partner A", system="nbf")
        self.ids = {name: self.ledger.add_player(name).player for name in NAMES}
        for pool in SCORES:
            self.import_tournament(pool, day, first)
        cup = self.ledger.add_competition("Cup", {"importance": "cup"}, pool="tbn")
        self.decide(cup, ("cup", "Cup"))
        self.move_event(0)
        for number, name in enumerate(NAMES[:4]):
            self.enter(name, 1 + number % 2)

    def import_file(self, pool, rows, count):
        file = Path(self.folder.name, f"{len(self.imports)}.csv")
        file.write_text("\n".join(rows))
        written = self.ledger.import_files(file, pool=pool)
        assert (written.added, written.set_aside) == (count, 0)
        self.imports[written.id] = file, pool
        return written

    @rule(pool=pools, day=days, games=st.lists(st.tuples(pairings, picks), min_size=1, max_size=5))
    def import_tournament(self, pool, day, games):
        # The same meetings within a week might rightly be taken for the same tournament.
        who = self.model.who
        met = [set(map(who, two)) for its, on, two in self.ever if its == pool and near(day, on)]
        fresh = (g for g in games if self.usable(*g[0]) and set(map(who, g[0])) not in met)
        if games := [(pair, pick(SCORES[pool], number)) for pair, number in fresh]:
            name = f"Open {len(self.imports)}"
            rows = (f"{day},{name},{a},{b},{x},{y}" for (a, b), (x, y) in games)
            header = "date,event,player1,player2,score1,score2"
            written = self.import_file(pool, [header, *rows], len(games))
            batch = [
                self.game(pool, row.id, row.event_id, day, *game, named=True)
                for row, game in zip(self.ledger.games(pool=pool, event=name), games, strict=True)
            ]
            self.decide(written, ("games", batch))

    @rule(day=days, pair=pairings)
    def import_bridge_evening(self, day, pair):
        if self.usable(*pair) and not any(p == "nbf" and near(day, on) for p, on, _ in self.ever):
            self.ever.append(("nbf", day, pair))
            rows = [
                f"{day},Evening {len(self.imports)},24,{place},{name},Partner {'ABCD'[place - 1]}"
                for place, name in enumerate([*pair, "Gunn", "Hege"], 1)
            ]
            header = "date,event,boards,place,player1,player2"
            self.decide(self.import_file("nbf", [header, *rows], 4), ("evening", pair))

    @rule(which=picks)
    def import_again(self, which):
        if standing := [file for number, file in self.imports.items() if self.stands(number)]:
            file, pool = pick(standing, which)
            again = self.ledger.import_files(file, pool=pool, dry_run=True)
            assert (again.added, again.new_players, again.changes) == (0, [], [])

    def game(self, pool, number, event, day, pair, score, named):
        self.ever.append((pool, day, pair))
        ids = {"id": int(number[1:]), "event": -(10**6) + int(event[1:])}
        return (
            ids
            | {"pool": pool, "date": day, "named": named, "score": score}
            | {"one": pair[0], "two": pair[1]}
        )

    @rule(pool=pools, day=days, pair=pairings, number=picks)
    def record_late_result(self, pool, day, pair, number):
        if self.usable(*pair):
            score = pick(SCORES[pool], number)
            result = "{}-{}".format(*score)
            written = self.ledger.record(*pair, result, {"date": day}, pool=pool, again=True)
            game = self.game(pool, written.game, written.event_id, day, pair, score, named=False)
            self.decide(written, ("games", [game]))

    @precondition(standing_games)
    @rule(which=picks, number=picks, day=days, name=st.sampled_from(NAMES), part=st.integers(0, 2))
    def correct(self, which, number, day, name, part):
        game = pick(self.standing_games(), which)
        score = pick(SCORES[game["pool"]], number)
        typed, fields = [
            ({"result": "{}-{}".format(*score)}, {"score": score}),
            ({"date": day}, {"date": day}),
            ({"player1": name}, {"one": name}),
        ][part]
        new = game | fields
        if new != game and self.usable(name) and self.model.who(name) == name:
            self.ever.append((new["pool"], new["date"], (new["one"], new["two"])))
            write = partial(self.ledger.correct, f"g{game['id']}", typed, reason="x")
            self.attempt(write, ("correct", (game["id"], fields)))

    @precondition(standing_games)
    @rule(which=picks, whole=st.booleans())
    def void(self, which, whole):
        game = pick(self.standing_games(), which)
        target = f"e{game['event'] + 10**6}" if whole else f"g{game['id']}"
        self.decide(
            self.ledger.void(target, reason="x"), ("void", game["event" if whole else "id"])
        )

    @precondition(standing_games)
    @rule(which=picks, day=days, value=st.integers(1, 30))
    def apply_two_steps(self, which, day, value):
        game = pick(self.standing_games(), which)
        steps = f"void g{game['id']}\nrules set k_match={value} from={day} pool=5elo"
        written = self.ledger.apply(("steps.txt", steps.encode()))
        self.decide(written, ("void", game["id"]), ("rule", ("k_match", day, value)))

    @rule(which=picks)
    def revert(self, which):
        target = pick(list(filter(self.stands, self.model.decisions)), which)
        write = partial(self.ledger.revert, target, reason="x")
        if self.model.decisions[target][0][0] == "erase":
            with pytest.raises(Refused, match="erasure"):
                write()
        else:
            self.attempt(write, ("revert", target))

    @rule(pair=pairings)
    def merge(self, pair):
        if self.usable(*pair):
            people = tuple(map(self.model.who, pair))
            voids = [("void", number) for number in self.model.copies(*people)]
            write = partial(self.ledger.merge, *pair, void_copies=True)
            self.attempt(write, ("merge", people), *voids)

    @precondition(standing_games)
    @rule(which=picks)
    def split(self, which):
        game, name = pick(self.standing_games(), which), f"Namesake {len(self.ids)}"
        if game["two"] in NAMES and self.usable(game["two"]):
            written = self.ledger.split(game["two"], games=[f"g{game['id']}"], name=name)
            self.ids[name] = written.player
            self.decide(written, ("correct", (game["id"], {"two": name})))

    @precondition(lambda self: not self.erased)
    @rule(name=st.sampled_from(NAMES))
    def erase(self, name):
        self.erased = {one for one in NAMES if self.model.who(one) == self.model.who(name)}
        self.decide(self.ledger.erase(name), ("erase", name))
        assert self.erased.isdisjoint(player.name for player in self.ledger.players())

    @rule(pool=pools)
    def publish(self, pool):
        if figures := self.figures(pool):
            name = f"List {len(self.published)}"
            written = self.ledger.publish(name, pool=pool, as_of="2024-12-31")
            self.published[written.id] = name, pool, figures
            self.decide(written, ("publish", name))

    @rule(
        key=st.sampled_from(["big_win", "k_match", "k_tournament"]),
        day=days,
        value=st.integers(1, 30),
    )
    def change_rule(self, key, day, value):
        pool, value = ("tbn", value % 3 + 1) if key == "big_win" else ("5elo", value)
        written = self.ledger.set_rules({key: value}, from_date=day, pool=pool, reason="x")
        self.decide(written, ("rule", (key, day, value)))

    @rule(name=st.sampled_from(NAMES), day=days, rating=st.integers(1200, 2200))
    def seed(self, name, day, rating):
        if self.usable(name):
            written = self.ledger.seed(name, rating, date=day, pool="5elo")
            self.decide(written, ("seed", (name, day, rating)))

    @rule(day=days, shift=st.sampled_from([None, None, 8, -3]))
    def a2(self, day, shift):
        self.decide(self.ledger.a2(day, shift=shift, again=True), ("a2", (day, shift)))

    def has_cup(self):
        return self.model.standing("cup")

    @precondition(has_cup)
    @rule(name=st.sampled_from(NAMES), tier=st.integers(1, 2))
    def enter(self, name, tier):
        if self.usable(name) and self.model.cup()[1].get(self.model.who(name)) != tier:
            self.decide(self.ledger.enter("Cup", name, {"tier": tier}), ("entry", (name, tier)))

    @precondition(has_cup)
    @rule()
    def change_importance(self):
        other = "league" if self.model.cup()[0] == "cup" else "cup"
        written = self.ledger.edit_competition("Cup", {"importance": other})
        self.decide(written, ("importance", other))

    @precondition(lambda self: self.has_cup() and self.model.games("tbn"))
    @rule(which=picks)
    def move_event(self, which):
        game = pick(self.model.games("tbn"), which)
        into = game not in self.model.cup()[2]
        write = self.ledger.include_events if into else self.ledger.exclude_events
        self.decide(write("Cup", f"e{game['event'] + 10**6}"), ("place", (game["event"], into)))

    @precondition(has_cup)
    @rule(name=st.sampled_from(NAMES), points=st.sampled_from([-2, 1]))
    def adjust_points(self, name, points):
        if self.usable(name) and self.model.who(name) in self.model.cup()[1]:
            written = self.ledger.adjust_points("Cup", name, points, reason="x")
            self.decide(written, ("bonus", (name, points)))

    @rule(name=st.sampled_from(NAMES))
    def change_category(self, name):
        if self.usable(name):
            joins = self.model.who(name) not in self.model.juniors()
            write = self.ledger.add_to_category if joins else self.ledger.remove_from_category
            self.decide(write("junior", name), ("junior", (name, joins)))

    @invariant()
    def the_cup_and_the_juniors_equal_the_model(self):
        juniors = {self.ids[name] for name in self.model.juniors()}
        assert {one.id for one in self.ledger.categories()} == juniors
        if self.has_cup():
            found = {row.id: row.points for row in self.ledger.competition_table("Cup")}
            assert found == {self.ids[name]: one for name, one in self.model.cup_points().items()}

    @invariant()
    def equals_the_model(self):
        found = self.past[max(self.past)]
        expected = [self.model.tbn(), self.model.five_elo(), self.model.bridge()]
        assert found == [{self.ids[name]: one for name, one in its.items()} for its in expected]
        assert sum(found[0].values()) == 40 * len(found[0])

    @invariant()
    def nothing_is_impossible(self):
        assert [one.text for one in self.ledger.check() if one.kind == "impossible"] == []

    def teardown(self):
        with self.folder:
            if self.past:
                self.ledger.verify()
            for position, lists in self.past.items():
                assert [self.figures(pool, known_at=position) for pool in POOLS] == lists
            for name, pool, figures in (v for d, v in self.published.items() if self.stands(d)):
                rows = self.ledger.published(name, pool=pool)
                assert {row.id: row.rating for row in rows if row.rating is not None} == figures


TestSimulation = Simulation.TestCase
TestSimulation.settings = settings(
    max_examples=9,
    stateful_step_count=25,
    phases=[Phase.generate],  # shrinking a failure takes longer than ten minutes
)


@settings(max_examples=10)
@given(
    pool=pools,
    files=st.lists(
        st.lists(st.tuples(pairings, picks), min_size=1, max_size=14), min_size=2, max_size=4
    ),
    data=st.data(),
)
def test_files_of_different_days_give_the_same_list_in_any_order(pool, files, data):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{month}.csv") for month in range(len(files))]
        for month, (path, games) in enumerate(zip(paths, files, strict=True), 1):
            rows = [
                "2024-{:02}-01,Club night,{},{},{},{}".format(month, *pair, *pick(SCORES[pool], n))
                for pair, n in games
            ]
            path.write_text("\n".join(["date,event,player1,player2,score1,score2", *rows]))
        lists = []
        for name, order in (("a", paths), ("b", data.draw(st.permutations(paths)))):
            ledger = Ledger(Path(folder, f"{name}.db"))
            start = {"default_seed": SEED} if pool == "5elo" else {"start": SEED, "ceiling": 9000}
            ledger.set_rules(start, system=pool, reason="x")
            for path in order:
                ledger.import_files(path)
            lists.append([(row.name, row.rating, row.games) for row in ledger.ranking()])
        assert lists[0] == lists[1]
        assert sum(rating for _, rating, _ in lists[0]) == SEED * len(lists[0])
        assert ledger.replay().changes == []
