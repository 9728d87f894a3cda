"""The fields that a front end is told of are those that the writes take."""

import pytest

from ledger import Ledger, Refused
from tests.support import EXAMPLES


def fields_of(form):
    return {one.name: one for one in form.fields}


@pytest.mark.parametrize(
    ("files", "ids"),
    [
        (["chess/players.csv", "chess/spring.csv"], ["g4", "e1"]),
        (["bloodbowl/league.csv"], ["g1", "e1"]),
        (["bridge/evening.csv"], ["r1", "r50", "e1"]),
    ],
)
def test_a_form_sent_back_unchanged_corrects_nothing(local, files, ids):
    assert local.import_files(*(EXAMPLES / file for file in files)).position == local.position()
    for id_ in ids:
        values = {one.name: one.value for one in local.form(id_).fields if one.value}
        with pytest.raises(Refused, match="nothing to correct"):
            local.correct(id_, values, reason="x")


def test_choices_come_from_the_rules(local):
    local.add_player("Al", system="5elo")
    local.add_player("Bo", system="tbn")
    chess, league = (fields_of(local.form("game", pool=pool)) for pool in ("5elo", "tbn"))
    assert (chess["result"].choices, league["result"].choices) == (("1-0", "½-½", "0-1"), ())
    assert "Wood Elf" in league["roster2"].choices
    assert "roster1" in fields_of(local.form("columns", pool="tbn"))
    assert "roster1" not in fields_of(local.form("columns", pool="5elo"))


def test_columns_need_no_ledger(folder):
    assert {"player1", "board", "rating"} <= fields_of(Ledger("none.db").form("columns")).keys()
