"""Rating again from a month on gives what a full replay gives, for all that the rules remember.

Seasons, parent events, provisional games and classes are beyond the plain model, so here seeded
decisions fall on the examples, and `verify` compares the outcome with a rebuild.
"""

import random
from collections import Counter

import pytest

from ledger import Refused
from tests.ledger.views.decisions import FILES, decide
from tests.support import EXAMPLES

DIRECTIVE = {"5elo": "a2", "tbn": "seed", "nbf": "grant"}


@pytest.mark.parametrize("system", FILES)
def test_any_decisions_leave_what_a_rebuild_gives(local, system):
    local.import_files(*(EXAMPLES / file for file in FILES[system]), system=system)
    chance, moving = random.Random(1), Counter()
    # A decision that moves nobody shows little, so each kind must have moved somebody.
    wanted = {"correct", "void", "revert", "merge", DIRECTIVE[system]}
    for turn in range(150):
        try:
            changes = decide(local, system, chance).changes
        except Refused:  # only a decision may be refused, never a check of its outcome
            continue
        local.verify()
        for change in changes[:2]:
            if change.after is not None:  # a merged player's id leads to the other
                assert local.explain(change.id, pool=change.pool).rating == change.after
        moving[local.log()[-1].type] += bool(changes)
        if wanted <= set(+moving) and turn >= 20:
            break
    assert wanted <= set(+moving)
    for event in local.events():
        assert local.show(event.id).sheets


def test_an_a2_after_a_checkpoint_is_stored_as_a_rebuild_stores_it(local):
    local.import_files(EXAMPLES / "chess/players.csv", EXAMPLES / "chess/spring.csv")
    local.a2("2024-05-03", shift=8)
    assert local.verify().players == 10
