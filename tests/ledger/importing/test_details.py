"""What a game states besides its result."""

import pytest

from ledger import Refused

PGN = '[Event "Cup"]\n[Date "2024.03.01"]\n[White "Eva"]\n[Black "Ota"]\n[Result "1-0"]\n{}\n1-0\n'


def test_thousands_of_different_ratings_are_each_checked_and_kept(local, tmp_path):
    pairs = [(str(1000 + n % 1000), str(1000 + n // 7)) for n in range(4500)]
    rows = [f"2024-03-01,Cup,Eva,Ota,1-0,{one},{two}" for one, two in [*pairs, ("9999", "1000")]]
    file = tmp_path / "cup.csv"
    file.write_text("\n".join(["date,event,player1,player2,result,rating1,rating2", *rows]))
    [problem] = local.import_files(file, system="5elo", skip_bad=True).problems
    assert (problem.line, problem.cause) == (4502, "rating1")
    assert [(game.columns["rating1"], game.columns["rating2"]) for game in local.games()] == pairs


def test_set_fills_in_only_what_a_game_does_not_state(local, tmp_path):
    file = tmp_path / "cup.pgn"
    file.write_text(PGN.format('[WhiteElo "1850"]\n'))
    with pytest.raises(Refused) as refusal:
        local.import_files(file, fields={"rating2": "strong"})
    assert [problem.cause for problem in refusal.value.problems] == ["rating2"]
    local.import_files(file, fields={"rating1": "1400", "rating2": "1500"})
    [game] = local.games()
    assert (game.columns["rating1"], game.columns["rating2"]) == ("1850", "1500")
