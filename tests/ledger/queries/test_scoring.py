import csv
import subprocess
import sys
from collections import defaultdict
from decimal import Decimal

import pytest

from ledger.errors import Refused
from ledger.queries.scoring import score_file
from ledger.readers.files import read_files
from ledger.readers.records import Options
from tests.support import ROOT

CASES = ROOT / "tests" / "cases"
EVENING = ROOT / "examples/bridge/evening.csv"


def table(path):
    with path.open(encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


def score(tmp_path, text, rules=None, **options):
    (tmp_path / "night.csv").write_text(text, encoding="utf-8")
    return score_file(tmp_path / "night.csv", Options(**options), rules or {})


def test_the_worked_travellers():
    ranking = score_file(CASES / "bridge/travellers.csv", Options()).ranking
    assert [(each.entry, str(each.points), str(each.percent)) for each in ranking] == [
        tuple(row.values()) for row in table(CASES / "bridge/travellers-expected.csv")
    ]


def test_900_and_940_are_scores_and_955_is_a_code():
    [board] = score_file(CASES / "input/real-900.csv", Options()).boards
    assert [str(each.ns_points) for each in board.results] == [
        "3.0000",
        "5.6667",
        "3.0000",
        "0.3333",
    ]


def test_a_board_with_one_result_is_an_average_with_a_warning():
    report = score_file(CASES / "input/one-result.csv", Options())
    [lone] = report.boards[1].results
    assert (lone.ns_points, lone.ew_points) == (1, 1)
    assert report.warnings == [
        "one-result.csv:4  board 2 has one result with nothing to compare: it scores an average"
    ]


def test_names_are_in_the_ranking_and_the_sheets():
    report = score_file(EVENING, Options())
    assert (report.ranking[0].names, report.ranking[0].group) == (
        ["Åse Blåmyr", "Kåre Havsøy"],
        "NS",
    )
    assert "Åse Blåmyr, Kåre Havsøy" in report.sheets[0].rows[0]
    joined = score_file(EVENING, Options(fields={"winners": "1"})).ranking
    assert [each.rank for each in joined] == list(range(1, 11))


def test_an_ambiguous_date_is_no_obstacle_and_one_event_of_several_can_be_chosen(tmp_path):
    text = "date,board,ns,ew,score\n01/02/2024,1,1,2,50\n01/02/2024,1,3,4,90\n"
    assert score(tmp_path, text).ranking[0].entry == "2"
    text += "08/02/2024,7,1,2,50\n"
    with pytest.raises(Refused, match="holds 2 events"):
        score(tmp_path, text)
    assert score(tmp_path, text, date="2024-02-08").boards[0].board == 7


def test_a_pair_twice_on_a_board_is_refused_with_its_line(tmp_path):
    with pytest.raises(Refused) as refusal:
        score(tmp_path, "board,ns,ew,score\n1,1,2,50\n1,3,1,90\n")
    assert [str(each) for each in refusal.value.problems] == [
        "night.csv:3  board 1 names number 1 twice: correct one of the two"
    ]


@pytest.mark.parametrize(
    ("rules", "words"),
    [({"equalize_tops": "no"}, "Did you mean equalise_tops"), ({"fouled_minimum": "x"}, "must be")],
)
def test_a_wrong_rule_is_refused(rules, words):
    with pytest.raises(Refused, match=words):
        score_file(EVENING, Options(), rules)


def test_a_score_that_no_contract_gives_is_left_out_and_named(tmp_path):
    (tmp_path / "t.csv").write_text("board,ns,ew,score\n1,1,2,4200\n1,3,4,420\n1,5,6,170\n")
    scored = score_file(tmp_path / "t.csv", Options())
    assert [(each.ns, each.ns_points) for each in scored.boards[0].results] == [("3", 2), ("5", 0)]
    assert any("no contract gives 4200; it is left out" in each for each in scored.warnings)


def test_scoring_loads_no_database_library():
    script = (
        "import sys; from ledger.queries.scoring import Options, score_file;"
        "score_file(sys.argv[1], Options());"
        "print({'sqlalchemy', 'eventsourcing'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script, EVENING]).strip() == b"set()"


def test_real_files_give_their_printed_percentages(corpus):
    printed = defaultdict(dict)
    for row in table(corpus / "bridge/expected.csv"):
        if row["reproduced"] == "yes" and row["percent"]:
            printed[row["file"]][row["entry"]] = Decimal(row["percent"])
    assert len(printed) > 50
    for file, percents in printed.items():
        ours = {
            each.entry: each.percent
            for each in score_file(corpus / "bridge" / file, Options()).ranking
        }
        # Half of the last printed digit; a whole one where the file itself does not add up.
        within = Decimal("0.005" if len(percents) == len(ours) else "0.01")
        assert [entry for entry in percents if abs(ours[entry] - percents[entry]) > within] == [], (
            file
        )


@pytest.mark.parametrize(
    ("file", "factor"),
    [
        ("finnish/butler.pbn", Decimal(28) / 24),  # a bye gets the pair's own average
        ("finnish/liigaButler1b.pbn", Decimal(1) / 16),  # IMPs a board
        ("usebio/butler_mitchell.xml", 1),
        ("usebio/cross_imp_howell.xml", 1),
        ("ruter/bridgekam_2015-09-03", None),  # not divided by the comparisons, which vary
    ],
)
def test_real_imp_pairs_give_their_printed_places_and_totals(corpus, file, factor):
    printed = {r["entry"]: r for r in table(corpus / "bridge/expected.csv") if r["file"] == file}
    scored = score_file(corpus / "bridge" / file, Options())
    assert scored.boards
    assert {each.entry: each.rank for each in scored.ranking} == {
        entry: int(row["rank"]) for entry, row in printed.items()
    }
    for each in scored.ranking if factor else ():
        assert abs(each.points * factor - Decimal(printed[each.entry]["score"])) <= Decimal("0.05")


def test_every_real_file_is_read_whole_or_refused(corpus):
    refused, categories = set(), []
    for row in table(corpus / "bridge/files.csv"):
        [reading] = read_files([corpus / "bridge" / row["file"]], Options())
        if reading.problems:
            refused.add((row["file"], reading.problems[0].cause))
            continue
        [event] = reading.events
        entries = [each for each in event.rows if each.kind == "entry"]
        assert event.details["form"] == row["form"]
        assert len(entries) == int(row["entries"]) or "no totals" in row["remarks"]
        categories += event.details.get("category", "")
        assert reading.doubts == [], row["file"]
        issuers = {person.id[:3] for each in entries for person in each.players if person.id}
        assert (issuers == {"nbf"}) == row["file"].startswith("ruter")
    assert "".join(sorted(categories)) == "233333477777"
    assert refused == {("usebio/notsupported.xml", "form")}


def test_a_second_session_gives_its_own_printed_result(corpus):
    report = score_file(corpus / "bridge/finnish/sm2.pbn", Options())
    assert len(report.boards) == 39
    assert [warning.split("  ")[1] for warning in report.warnings if "read as" not in warning] == [
        "the totals include earlier sessions: only this session's own result is read"
    ]
