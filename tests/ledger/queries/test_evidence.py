"""Every figure leads back to its row, wherever that has moved."""

import pytest

from ledger import Refused
from tests.support import EXAMPLES, write

HEADER = "date,event,player1,player2,result"
FIRST, SECOND, THIRD = (
    "2024-03-01,League,Al,Bo,2-1",
    "2024-03-02,League,Cy,Di,0-0",
    "2024-03-03,League,Al,Cy,1-3",
)


def import_sheet(ledger, *rows, **options):
    sheet = write("sheet.csv", "\n".join([HEADER, *rows]))
    return ledger.import_files(sheet, system="tbn", **options)


def test_a_citation_follows_its_row_and_never_points_at_another(local):
    def cited():
        return [step.source for step in local.explain("Al").steps if step.kind == "match"]

    import_sheet(local, FIRST, SECOND, THIRD)
    assert cited() == ["sheet.csv:2", "sheet.csv:4"]
    import_sheet(local, THIRD, SECOND, FIRST)
    assert cited() == [game.source for game in local.games(player="Al")]
    assert cited() == ["sheet.csv:4", "sheet.csv:2"]
    import_sheet(local, SECOND, "2024-03-09,League,Bo,Di,1-0", FIRST)
    assert cited() == ["sheet.csv:4", "sheet.csv:2 (in d2)"]
    assert [local.show_record(game).latest for game in ("g1", "g3")] == ["sheet.csv:4", None]


def test_a_record_shows_its_first_row_and_each_later_change(local, shell):
    import_sheet(local, FIRST, SECOND, THIRD)
    edited = FIRST.replace("2-1", "2-2")
    import_sheet(local, SECOND, edited, THIRD, update=True, reason="sheet was mended")
    local.void("g1", reason="never played")
    shown = local.show_record("g1")
    assert (shown.original, shown.stands, shown.decision) == (FIRST, False, "d1")
    assert [(one.line, one.text) for one in shown.versions] == [(2, FIRST), (3, edited)]
    assert [one.reason for one in shown.corrections] == ["sheet was mended", "never played"]
    assert local.show_record("g1", known_at="d1").record.score2 == 1
    assert shell.json("show g1")["original"] == FIRST
    assert all(text in shell("show g1").out for text in (HEADER, FIRST, edited, "never played"))


def test_a_typed_game_and_a_bridge_row(local):
    typed = local.record("Al", "Bo", "1-0", system="tbn", new=True)
    assert (local.show_record(typed.game).original, local.show_record("g1").stands) == (None, True)
    local.import_files(EXAMPLES / "bridge/autumn.csv")
    lines = (EXAMPLES / "bridge/autumn.csv").read_text("utf-8").splitlines()
    assert local.show_record("r2").original == lines[2]
    with pytest.raises(Refused, match="no g9"):
        local.show_record("g9")
