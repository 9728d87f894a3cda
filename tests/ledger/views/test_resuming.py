"""Rating again from a month on gives what a full replay gives, for all that the rules remember.

Seasons, parent events, provisional games and classes are beyond the plain model, so here seeded
decisions fall on the examples, and `verify` compares the outcome with a rebuild.
"""

import random
from contextlib import suppress

import pytest

from ledger import Refused
from tests.support import EXAMPLES

FILES = {
    "5elo": ["chess/players.csv", "chess/spring.csv", "formats/summer.trf", "formats/october.pgn"],
    "tbn": ["bloodbowl/league.csv", "formats/naf-matches.csv", "formats/naf-report.xml"],
    "nbf": ["bridge/autumn.csv", "bridge/evening.csv", "bridge/tables"],
}
FIELDS = [
    *({"result": result} for result in ("1-0", "0-1", "+/-")),
    *({field: "2"} for field in ("place", "round", "halves", "vp_home")),
    {"score": "A+/A-"},
    {"group": "B"},
]


def decide(ledger, pool, chance):
    event = chance.choice(ledger.events())
    record = chance.choice(ledger.show(event.id).records).id
    one, two = (row.id for row in chance.sample(ledger.ranking(pool=pool), 2))
    day, why = chance.choice(ledger.events()).date, {"reason": "x"}
    return chance.choice(
        [
            *[lambda: ledger.correct(record, chance.choice(FIELDS), **why)] * 4,
            lambda: ledger.correct(record, {"player1": one}, **why),
            lambda: ledger.correct(record, {"event": chance.choice(ledger.events()).id}, **why),
            lambda: ledger.correct(event.id, {"date": day}, **why),
            lambda: ledger.void(record, **why),
            lambda: ledger.void(event.id, **why),
            lambda: ledger.revert(chance.choice(ledger.log()[1:] or [event]).id, **why),
            lambda: ledger.merge(one, two),
            lambda: ledger.split(one, games=[event.id], name="Namesake"),
            lambda: ledger.a2(day, shift=chance.choice([None, 8]), pool=pool),
            lambda: ledger.seed(one, chance.choice([50, 1500]), date=day, pool=pool),
            lambda: ledger.grant(one, 5, kind="national", date=day, opening=True, pool=pool),
        ]
    )()


def simulate(ledger, system, seed, decisions):
    ledger.import_files(*(EXAMPLES / file for file in FILES[system]), system=system)
    chance = random.Random(seed)
    taken = 0
    for _ in range(decisions):
        if len(ledger.events()) < 2:
            break
        with suppress(Refused):
            for change in decide(ledger, system, chance).changes[:2]:
                if change.after is not None:  # a merged player's id leads to the other
                    assert ledger.explain(change.id, pool=change.pool).rating == change.after
            ledger.verify()
            taken += 1
    assert taken >= decisions // 4
    for event in ledger.events():
        assert ledger.show(event.id).sheets


@pytest.mark.parametrize("system", FILES)
def test_any_decisions_leave_what_a_rebuild_gives(local, system):
    simulate(local, system, seed=1, decisions=40)


def test_an_a2_after_a_checkpoint_is_stored_as_a_rebuild_stores_it(local):
    local.import_files(EXAMPLES / "chess/players.csv", EXAMPLES / "chess/spring.csv")
    local.a2("2024-05-03", shift=8)
    assert local.verify().players == 10
