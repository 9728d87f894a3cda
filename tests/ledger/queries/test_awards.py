"""The return to the federation, pins, and members' clubs through time."""

import datetime

import pytest

from ledger.errors import Refused
from tests.support import write

PAIRS = [
    ("Eli Li", 1, "Pål Bø", 2),
    ("Gro Ek", 3, "Jon Aas", ""),
    ("A a", 5, "B b", 6),
    ("C c", 7, "D d", 8),
]


def evening(ledger, date):
    rows = "".join(
        f"{date},Mandag,24,{place},{','.join(map(str, pair))}\n"
        for place, pair in enumerate(PAIRS, 1)
    )
    ledger.import_files(
        write(f"{date}.csv", "date,event,boards,place,player1,id1,player2,id2\n" + rows)
    )


@pytest.fixture
def club(local):
    for date in ("2016-10-03", "2017-01-09"):
        evening(local, date)
    return local


def brief(rows):
    return [(row.name, row.date, row.club_points, row.correction) for row in rows]


def test_the_return_is_by_member_and_event_and_names_who_has_no_number(club, shell):
    club.grant("Eli Li", 5, kind="district", date="2016-11-01")
    first, *others = shell.json("awards --since 2016-07-01 --until 2016-12-31")
    assert first == {
        **{"date": "2016-10-03", "event": "Mandag", "event_id": "e1", "id": "p1", "ids": ["nbf:1"]},
        **{"number": "1", "name": "Eli Li", "club": None, "correction": False},
        **{"club_points": 8, "district_points": 0, "national_points": 0},
    }
    assert [row["name"] for row in others] == ["Gro Ek", "Jon Aas", "Pål Bø"]
    assert "no member number: Jon Aas (p4)." in shell("awards").err
    assert len(shell("awards --format csv").out.splitlines()) == 1 + 8


def test_after_a_correction_the_next_return_gives_the_differences(club):
    club.awards_reported(until="2016-12-31")
    assert (club.awards(until="2016-12-31"), len(club.awards(whole=True))) == ([], 8)
    club.correct("r2", {"place": "1"}, reason="a tie")
    evening(club, "2016-12-05")  # it came in late
    rows = [row for row in brief(club.awards(since="2017-01-01")) if row[0] == "Gro Ek"]
    assert rows == [
        ("Gro Ek", "2016-10-03", 3, True),
        ("Gro Ek", "2016-12-05", 5, True),
        ("Gro Ek", "2017-01-09", 5, False),
    ]
    sent = club.awards_reported(since="2017-01-01")
    assert ("4 awards and 6 corrections" in sent.summary, club.awards()) == (True, [])
    with pytest.raises(Refused, match="not reported already"):
        club.awards_reported()
    club.revert(sent.id, reason="never sent")
    assert len(club.awards(since="2017-01-01")) == 10


def test_a_voided_event_is_taken_back_and_a_moved_one_is_not_reported_twice(club):
    club.awards_reported()
    club.correct("e2", {"date": "2017-01-16"}, reason="a week out")
    assert club.awards() == []
    club.void("e1", reason="never played")
    assert brief(club.awards(since="2018-01-01"))[0] == ("Eli Li", "2016-10-03", -8, True)


def test_a_period_must_not_end_before_it_starts(club):
    with pytest.raises(Refused, match="before it starts"):
        club.awards(since="2017-01-01", until="2016-01-01")


def test_a_club_reports_those_who_were_its_members_on_the_day(club):
    club.edit_player("Eli Li", club="Tindvåg BK")
    moved = club.member("Eli Li", "Havsøy BK", since="2017-01-01")
    found = [[row.date for row in club.awards(club=name)] for name in ("tindvåg bk", "Havsøy BK")]
    assert found == [["2016-10-03"], ["2017-01-09"]]
    assert club.ranking()[0].club == "Havsøy BK"
    club.edit_player("Eli Li", club="Havsøy Bridgeklubb")  # a correction, and no move
    assert [row.club for row in club.awards()[:2]] == ["Tindvåg BK", "Havsøy Bridgeklubb"]
    club.revert(moved.id, reason="she stayed")
    with pytest.raises(Refused, match="Did you mean Havsøy Bridgeklubb"):
        club.awards(club="Havsøy BK")


def test_titles_shows_the_pins_that_are_still_owed(club):
    club.grant("Eli Li", 15, kind="national", date="2017-02-01")
    handed = club.pin("Eli Li", title="kløvermester", date="2017-03-01")
    assert [one.title for one in club.titles()] == ["Rutermester"]
    assert len(club.titles(as_of="2017-02-15")) == len(club.titles(handed_over=True)) == 2
    with pytest.raises(Refused, match="Owed: Rutermester"):
        club.pin("Eli Li", title="Kløvermester")
    club.revert(handed.id, reason="lost in the post")
    club.pin("Eli Li")
    assert club.titles() == []


def test_a_pin_cannot_be_handed_over_in_the_future(club):
    club.grant("Eli Li", 3, kind="national", date="2016-11-01")
    with pytest.raises(Refused, match="in the future"):
        club.pin("Eli Li", date=datetime.date.today() + datetime.timedelta(days=9))


def test_show_gives_the_coupons(club):
    sheet = club.show("e1").sheets[-1]
    assert (sheet.title, list(sheet.rows[0])) == (
        "Coupons",
        ["Eli Li", "B", "Place", "8 club points"],
    )


def test_a_ruter_category_is_one_finding_until_it_is_mapped(local):
    names = [
        ("Eli", "Li"),
        ("Gro", "Ek"),
        ("Jon", "Aas"),
        ("Liv", "Os"),
        ("Kai", "Ur"),
        ("Oda", "Ry"),
        ("Per", "Vik"),
        ("Unn", "Moe"),
    ]
    for month in (6, 8):
        order = names if month == 6 else names[::-1]
        rows = "".join(f'{n} {n} "{a} {b} - Tor {a}sen" 24\n' for n, (a, b) in enumerate(order, 1))
        head = '% <META name=CRCategoryID content="3">\n'
        head += f'[Event "Sommer"]\n[Site "Norge"]\n[Date "2017.0{month}.05"]\n'
        done = local.import_files(
            write(f"{month}.pbn", f'{head}[TotalScoreTable "Rank;PairId;Names;NrBoards"]\n{rows}')
        )
        assert [one.kind for one in done.findings] == ["category"]
    [finding] = local.check()
    assert (list(finding.records), "2 events under category 3" in finding.text) == (
        ["e1", "e2"],
        True,
    )
    local.set_rules({"category.3": "E2"}, reason="summer bridge")
    assert (local.check(), local.ranking()[0].columns["district_points"]) == ([], 1)


def test_a_score_that_no_contract_gives_waits_for_its_repair(local):
    text = "board,ns,ew,score,contract,declarer,tricks\n1,1,2,4200,4S,N,10\n1,3,4,450,,,\n"
    local.import_files(write("t.csv", text), date="2017-01-09")
    [finding] = local.check()
    assert (list(finding.set_aside), list(finding.repair)) == (["r5"], ["correct r5 score=420"])


def test_the_list_of_a_club_follows_its_members_moves_in_the_files(local):
    def pbn(date, club):
        rows = "".join(f'{n} {n} "A {c} - B {c}" 24 "{club}"\n' for n, c in enumerate("abcd", 1))
        tags = f'[Event "Mandag"]\n[Date "{date}"]\n'
        return write(
            f"{date}.pbn", f'{tags}[TotalScoreTable "Rank;PairId;Names;NrBoards;Club"]\n{rows}'
        )

    for date, name in (("2017.01.09", "Havsøy BK"), ("2016.10.03", "Tindvåg BK")):
        local.import_files(pbn(date, name))
    assert len(local.ranking(club="Havsøy BK")) == 8
    assert len(local.ranking(club="Tindvåg BK", as_of="2016-12-31")) == 8
    with pytest.raises(Refused, match="Nobody on the list"):
        local.ranking(club="Tindvåg BK")


def test_the_return_of_one_club_leaves_the_others_unreported(club):
    club.member("Eli Li", "Nord BK", since="2016-01-01")
    club.member("Gro Ek", "Sør BK", since="2016-01-01")
    club.awards_reported(club="nord bk", until="2016-12-31")
    evening(club, "2016-12-05")  # it came in late
    assert brief(club.awards(club="Sør BK", since="2017-01-01")) == [
        ("Gro Ek", "2017-01-09", 5, False)
    ]
    assert brief(club.awards(club="Nord BK", since="2017-01-01")) == [
        ("Eli Li", "2016-12-05", 8, True),
        ("Eli Li", "2017-01-09", 8, False),
    ]


def test_an_event_that_misses_a_condition_says_how_its_approval_is_recorded(shell):
    rows = "".join(f"2016-10-08,Åpen,48,{n},Aud {'X' * n}li,Bo {'Y' * n}by\n" for n in range(1, 21))
    file = write("open.csv", "date,event,boards,place,player1,player2\n" + rows)
    done = shell("import --set level=national --set host_entries=6", file)
    assert "20  waiting for the federation's approval" in done.out
    assert "§3.3.4: 6 of 20 entries are from the host club, more than 1/4" in done.err
    assert "No national points until" in shell("show e1").out
    assert shell.json("awards") == []
    shell(done.err.split("`ratings ")[1].partition("`")[0])
    assert str(max(row["national_points"] for row in shell.json("awards"))) == "4.4"
