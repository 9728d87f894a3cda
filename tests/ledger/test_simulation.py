"""Any mix of decisions leaves the ledger equal to a plain model, and its past unchanged."""

import tempfile
from fractions import Fraction
from pathlib import Path

from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from ledger import Ledger, Refused
from tests.model import SEED, Model

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
SCORES = {"tbn": [(0, 0), (1, 0), (0, 3), (2, 0)], "5elo": [(1, 0), (0, 1), (0.5, 0.5)]}

days = st.sampled_from(["2023-12-31", "2024-01-01", "2024-01-20", "2024-02-10", "2024-04-05"])
pools = st.sampled_from(list(SCORES))
pairings = st.lists(st.sampled_from(NAMES), min_size=2, max_size=2, unique=True)
picks = st.integers(0, 1000)


def pick(items, number):
    return items[number % len(items)]


class Simulation(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.ledger, self.model = Ledger(Path(self.folder.name, "ratings.db")), Model()
        self.past = {}
        self.files = 0

    def decide(self, written, kind, what):
        self.model.decisions[written.id] = (kind, what)
        self.past[written.position] = [self.ledger.ranking(pool=pool) for pool in SCORES]

    def standing_games(self):
        return [game for pool in SCORES for game in self.model.games(pool)]

    @initialize(first=st.lists(st.tuples(pairings, picks), min_size=3, max_size=5), day=days)
    def start(self, first, day):
        self.ledger.set_rules({"start": 40}, system="tbn", reason="x")
        self.ledger.set_rules({"default_seed": SEED, "a2_threshold": 5}, system="5elo", reason="x")
        for name in NAMES:
            self.ledger.add_player(name)
        for pool in SCORES:
            self.import_tournament(pool, day, first)

    @rule(pool=pools, day=days, games=st.lists(st.tuples(pairings, picks), min_size=1, max_size=5))
    def import_tournament(self, pool, day, games):
        who = self.model.who
        games = [(pair, pick(SCORES[pool], n)) for pair, n in games if len(set(map(who, pair))) > 1]
        # The same results on the same day would rightly be taken for the same tournament.
        if not games or any(g["date"] == day and g["named"] for g in self.model.games(pool)):
            return
        self.files += 1
        file = Path(self.folder.name, f"{self.files}.csv")
        rows = (f"{day},Open {self.files},{a},{b},{x},{y}" for (a, b), (x, y) in games)
        file.write_text("\n".join(["date,event,player1,player2,score1,score2", *rows]))
        if self.ledger.import_files(file, pool=pool, dry_run=True).added == len(games):
            written = self.ledger.import_files(file, pool=pool)
            stored = self.ledger.games(pool=pool, event=f"Open {self.files}")
            batch = [
                self.game(pool, row.id, row.event_id, day, *game, named=True)
                for row, game in zip(stored, games, strict=True)
            ]
            self.decide(written, "games", batch)

    def game(self, pool, number, event, day, pair, score, named):
        ids = {"id": int(number[1:]), "event": -(10**6) + int(event[1:])}
        return (
            ids
            | {"pool": pool, "date": day, "named": named, "score": score}
            | {"one": pair[0], "two": pair[1]}
        )

    @rule(pool=pools, day=days, pair=pairings, number=picks)
    def record_late_result(self, pool, day, pair, number):
        if len(set(map(self.model.who, pair))) > 1:
            score = pick(SCORES[pool], number)
            written = self.ledger.record(*pair, "{}-{}".format(*score), {"date": day}, pool=pool)
            game = self.game(pool, written.game, written.event_id, day, pair, score, named=False)
            self.decide(written, "games", [game])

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
        if (
            new != game
            and self.model.who(new["one"]) != new["two"]
            and self.model.who(new["one"]) == new["one"]
        ):
            written = self.ledger.correct(f"g{game['id']}", typed, reason="x")
            self.decide(written, "correct", (game["id"], fields))

    @precondition(standing_games)
    @rule(which=picks, whole=st.booleans())
    def void(self, which, whole):
        game = pick(self.standing_games(), which)
        target = f"e{game['event'] + 10**6}" if whole else f"g{game['id']}"
        self.decide(self.ledger.void(target, reason="x"), "void", game["event" if whole else "id"])

    @rule(which=picks)
    def revert(self, which):
        reverted = set(self.model.standing("revert"))
        target = pick([number for number in self.model.decisions if number not in reverted], which)
        try:
            written = self.ledger.revert(target, reason="x")
        except Refused as refusal:
            if "played each other" not in str(refusal):
                raise
        else:
            self.decide(written, "revert", target)

    @rule(pair=pairings)
    def merge(self, pair):
        duplicate, keep = map(self.model.who, pair)
        met = any({g["one"], g["two"]} == {duplicate, keep} for g in self.standing_games())
        try:
            written = self.ledger.merge(*pair)
        except Refused:
            assert met or duplicate == keep
        else:
            assert not met
            self.decide(written, "merge", (duplicate, keep))

    @rule(
        key=st.sampled_from(["big_win", "k_match", "k_tournament"]),
        day=days,
        value=st.integers(1, 30),
    )
    def change_rule(self, key, day, value):
        pool, value = ("tbn", value % 3 + 1) if key == "big_win" else ("5elo", value)
        written = self.ledger.set_rules({key: value}, from_date=day, pool=pool, reason="x")
        self.decide(written, "rule", (key, day, value))

    @rule(name=st.sampled_from(NAMES), day=days, rating=st.integers(1200, 2200))
    def seed(self, name, day, rating):
        written = self.ledger.seed(name, rating, date=day, pool="5elo")
        self.decide(written, "seed", (name, day, rating))

    @rule(day=days, shift=st.sampled_from([None, None, 8, -3]))
    def a2(self, day, shift):
        self.decide(self.ledger.a2(day, shift=shift), "a2", (day, shift))

    @invariant()
    def equals_the_model(self):
        lists = self.past[max(self.past)]
        found = [
            {r.name: Fraction(r.rating) for r in rows if r.rating is not None} for rows in lists
        ]
        assert found == [self.model.tbn(), self.model.five_elo()]
        assert sum(found[0].values()) == 40 * len(found[0])

    def teardown(self):
        with self.folder:
            if self.past:
                self.ledger.verify()
            for position, lists in self.past.items():
                assert [self.ledger.ranking(pool=p, known_at=position) for p in SCORES] == lists


TestSimulation = Simulation.TestCase
TestSimulation.settings = settings(
    max_examples=12,
    stateful_step_count=22,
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
