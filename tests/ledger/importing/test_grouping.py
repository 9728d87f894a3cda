"""Files that look alike and hold other games, and files that look unlike and hold the same."""

import random
from itertools import permutations
from typing import NamedTuple

import pytest

from ledger import Ledger

NAMES = [
    *("Alder, Asta", "Bramble, Bent", "Clover, Cleo", "Dogwood, Dag"),
    *("Elder, Edda", "Fennel, Finn", "Gale, Gro", "Heather, Hans"),
]
WEEKS = [f"2024-{day}" for day in ("01-05", "01-12", "01-19", "01-26", "02-02", "02-09", "02-16")]
RESULTS = {2: "1-0", 1: "1/2-1/2", 0: "0-1"}
POINTS = "0½1"


class Played(NamedTuple):
    round: int
    white: int
    black: int
    halves: int  # White's


def round_robin(seed, size=8):
    chance, seats, games = random.Random(seed), list(range(size)), []
    for number in range(1, size):
        pairs = ((seats[board], seats[-1 - board]) for board in range(size // 2))
        games += [Played(number, *pair, chance.randrange(3)) for pair in pairs]
        seats.insert(1, seats.pop())
    return games


GAMES = round_robin(1)


def pgn(games, title="Cup", days=WEEKS[:1] * 7, names=NAMES, rounds=True):
    return "".join(
        f'[Event "{title}"]\n[Date "{days[one.round - 1].replace("-", ".")}"]\n'
        f'[Round "{one.round if rounds else "?"}"]\n[White "{names[one.white]}"]\n'
        f'[Black "{names[one.black]}"]\n[Result "{RESULTS[one.halves]}"]\n\n'
        f"{RESULTS[one.halves]}\n\n"
        for one in games
    )


def sheet(games, title="Cup", days=WEEKS[:1] * 7):
    rows = (
        f"{days[one.round - 1]};{title};{NAMES[one.white]};{NAMES[one.black]};{RESULTS[one.halves]}"
        for one in games
    )
    return "\n".join(["Date;Event;White;Black;Result", *rows])


def table(games, title, date, names, columns, cell):
    rows = {player: {} for one in games for player in (one.white, one.black)}
    for one in games:
        rows[one.white].update([cell(one.round, one.black, "w", one.halves)])
        rows[one.black].update([cell(one.round, one.white, "b", 2 - one.halves)])
    lines = [title, f"Date: {date}", ";".join(["No", "Name", *columns])]
    for player, own in sorted(rows.items()):
        cells = (own.get(number, "X") for number in range(1, len(columns) + 1))
        lines.append(";".join([str(player + 1), names[player], *cells]))
    return "\n".join(lines)


def swiss(games, title="Cup", date=WEEKS[0], names=NAMES):
    def cell(number, other, colour, halves):
        return number, f"{other + 1}{colour}{POINTS[halves]}"

    return table(games, title, date, names, [f"{n + 1}.Rd" for n in range(games[-1].round)], cell)


def grid(games, title="Cup", date=WEEKS[0]):
    def cell(_number, other, _colour, halves):
        return other + 1, POINTS[halves]

    size = 1 + max(max(one.white, one.black) for one in games)
    return table(games, title, date, NAMES, [str(n + 1) for n in range(size)], cell)


def trf(games, last):
    lines = ["012 Cup", f"042 {WEEKS[0]}", f"052 {last}"]
    for player, name in enumerate(NAMES):
        own = [
            (one.black, "w", one.halves)
            if one.white == player
            else (one.white, "b", 2 - one.halves)
            for one in games
            if player in (one.white, one.black)
        ]
        points = sum(halves for *_, halves in own) / 2
        results = "".join(f"  {other + 1:4} {side} {'0=1'[halves]}" for other, side, halves in own)
        lines.append(f"001 {player + 1:4}      {name:66}{points:4} {player + 1:4}{results}")
    return "\n".join(lines)


@pytest.fixture
def ledgers(tmp_path):
    """Give the ledger of one import of some texts, and of an import each, in every order."""

    def filled(*texts):
        files = [(f"{number}.txt", text.encode()) for number, text in enumerate(texts)]
        ways = [[files], *([[file] for file in order] for order in permutations(files))]
        for number, imports in enumerate(ways):
            ledger = Ledger(tmp_path / f"{number}.db")
            for some in imports:
                assert not ledger.import_files(*some, system="elo").differences
            yield ledger

    return filled


def counted(ledger):
    return [game for game in ledger.games() if not game.set_aside]


def repair(ledger, file):
    ledger.check(output=file)
    ledger.apply(file)


@pytest.mark.parametrize(
    "texts",
    [
        (swiss(GAMES[:20], date=WEEKS[4]), swiss(GAMES, date=WEEKS[-1])),
        (trf(GAMES[:20], WEEKS[4]), trf(GAMES, WEEKS[-1])),
    ],
    ids=["crosstable", "trf"],
)
def test_an_interim_table_is_a_part_of_the_final_one(ledgers, texts):
    for ledger in ledgers(*texts):
        assert [game.date for game in counted(ledger)] == [WEEKS[4]] * 20 + [WEEKS[-1]] * 8
        assert (len(ledger.events()), ledger.check()) == (1, [])


@pytest.mark.parametrize(
    "texts",
    [
        (pgn(GAMES, days=WEEKS), swiss(GAMES, date=WEEKS[-1])),
        (pgn(GAMES, days=WEEKS), trf(GAMES, WEEKS[-1])),
        (sheet(GAMES, days=WEEKS), grid(GAMES, date=f"{WEEKS[0]} to {WEEKS[-1]}")),
        (sheet(GAMES, days=WEEKS), grid(GAMES, date=WEEKS[-1])),
    ],
    ids=["crosstable", "trf", "no rounds", "no first day"],
)
def test_each_games_own_date_beats_that_of_the_whole_event(ledgers, texts):
    for ledger in ledgers(*texts):
        assert sorted(game.date for game in counted(ledger)) == sorted(WEEKS * 4)
        assert ledger.check() == []


def test_another_weeks_tournament_of_one_title_and_pairings_is_another(ledgers):
    for ledger in ledgers(swiss(GAMES), swiss(round_robin(2)[:20], date=WEEKS[2])):
        assert (len(counted(ledger)), len(ledger.events()), ledger.check()) == (48, 2, [])


@pytest.mark.parametrize("write", [sheet, grid, lambda games: pgn(games, rounds=False)])
def test_the_second_cycle_of_an_evening_is_no_copy_of_the_first(ledgers, write):
    returns = [one._replace(white=one.black, black=one.white) for one in round_robin(2)]
    for ledger in ledgers(write(GAMES), write(returns)):
        assert (len(counted(ledger)), ledger.check()) == (56, [])


def changed(games, count):
    return [one._replace(halves=(one.halves + 1) % 3) for one in games[:count]] + games[count:]


@pytest.mark.parametrize("write", [pgn, swiss])
def test_nights_whose_results_are_nearly_the_same_are_no_parts_of_each_other(ledgers, write):
    later = changed(GAMES[:16], 1)
    shorter = pgn(later, days=WEEKS[1:2] * 7) if write is pgn else swiss(later, date=WEEKS[1])
    for ledger in ledgers(write(GAMES), shorter):
        assert (len(counted(ledger)), ledger.check()) == (44, [])


def test_games_that_half_agree_in_the_same_colours_are_asked_about(ledgers):
    for ledger in ledgers(sheet(GAMES), sheet(changed(GAMES, 14))):
        (finding,) = ledger.check()
        assert (len(counted(ledger)), finding.kind, len(finding.set_aside)) == (28, "double", 28)
        assert ("14 of its 28" in finding.text, finding.repair) == (True, [])


def test_a_short_interim_table_is_asked_about_and_then_joined(ledgers, folder):
    texts = swiss(GAMES[:12], date=WEEKS[2]), swiss(GAMES, date=WEEKS[-1])
    for number, ledger in enumerate(ledgers(*texts)):
        assert len(counted(ledger)) == 28
        repair(ledger, folder / f"repairs{number}.txt")
        assert (len(ledger.games()), len(ledger.events()), ledger.check()) == (28, 1, [])


@pytest.mark.parametrize("other", ["Asta", "Alder, Astri"])
def test_one_game_does_not_show_two_names_to_be_one_person(ledgers, other):
    for ledger in ledgers(pgn(GAMES[:1]), pgn(GAMES[:1], names=with_name(other))):
        assert len(ledger.games()) == 2


@pytest.mark.parametrize("size", [3, 6, 28])
def test_a_renamed_file_with_a_few_corrections_is_the_same_file(local, size):
    local.import_files(("old.csv", sheet(GAMES[:size]).encode()), system="elo")
    mended = sheet(changed(GAMES[:size], 2))
    report = local.import_files(("new.csv", mended.encode()), system="elo")
    assert (report.added, len(report.differences)) == (0, 2)


def test_a_match_saved_a_game_to_a_file_loses_none(ledgers):
    first, second = Played(1, 0, 1, 2), Played(1, 1, 0, 0)
    third = pgn([first], rounds=False).replace("\n\n1-0", "\n\n1. d4 1-0")
    for ledger in ledgers(pgn([first], rounds=False), pgn([second], rounds=False), third):
        assert (len(ledger.games()), len(counted(ledger))) == (3, 2)
        assert [finding.kind for finding in ledger.check()] == ["double"]


def test_collections_that_overlap_by_a_game_raise_no_doubt(ledgers):
    texts = (pgn(GAMES[at : at + 5], days=WEEKS, rounds=False) for at in (0, 4))
    for ledger in ledgers(*texts):
        assert (len(counted(ledger)), ledger.check()) == (9, [])


def test_the_repair_of_a_likely_double_leaves_no_game_twice(ledgers, folder):
    texts = pgn(GAMES), swiss(changed(GAMES, 3), title="Club Cup")
    for number, ledger in enumerate(ledgers(*texts)):
        repair(ledger, folder / f"repairs{number}.txt")
        assert (len(ledger.games()), ledger.check()) == (28, [])


def test_a_final_that_repeats_its_preliminary_is_asked_about(ledgers):
    finalists = [one for one in GAMES if max(one.white, one.black) < 3]
    for ledger in ledgers(grid(GAMES, "Preliminary"), grid(finalists, "Final")):
        assert (len(ledger.games()), len(counted(ledger))) == (31, 28)


def test_unedited_repairs_keep_the_result_that_most_files_have(local, folder):
    texts = pgn(changed(GAMES, 1)), swiss(GAMES), trf(GAMES, WEEKS[0])
    local.import_files(*((f"{n}.txt", text.encode()) for n, text in enumerate(texts)), system="elo")
    (finding,) = local.check(output="repairs.txt")
    assert f"\n  # {finding.repair[0]}\n" in (folder / "repairs.txt").read_text("utf-8")


def test_first_names_are_lined_up_with_whole_names(ledgers):
    first_names = [name.partition(", ")[2] for name in NAMES]
    for ledger in ledgers(pgn(GAMES), swiss(GAMES, names=first_names)):
        assert (len(counted(ledger)), {one.name for one in ledger.ranking()}) == (28, set(NAMES))


def with_name(name):
    return [name, *NAMES[1:]]


def games_by_name(ledger):
    return {one.name: one.games for one in ledger.ranking() if one.name not in NAMES}


def import_tournament(ledger, seed, *, written, cut=""):
    games, title, day = round_robin(seed), f"Open {seed}", WEEKS[2 * seed]
    files = [(f"{seed}.pgn", pgn(games, title, [day] * 7, with_name(written)).encode())]
    if cut:
        files.append((f"{seed}.txt", swiss(games, title, day, with_name(cut)).encode()))
    return ledger.import_files(*files, system="elo")


def test_two_names_that_are_cut_alike_stay_two_people(local):
    cut = "Featherstonehaugh, M"
    import_tournament(local, 1, written=f"{cut}ara", cut=cut)
    report = import_tournament(local, 2, written=f"{cut}ilo", cut=cut)
    assert (games_by_name(local), report.findings) == ({f"{cut}ara": 7, f"{cut}ilo": 7}, [])


def test_a_whole_name_is_not_taken_for_anothers_cut_one(local):
    short = "Featherstonehaugh, Jo"
    import_tournament(local, 1, written=short)
    import_tournament(local, 2, written=f"{short}hanna", cut=short)
    assert games_by_name(local) == {short: 7, f"{short}hanna": 7}


def test_a_name_that_a_reader_numbered_gives_way_to_the_plain_one(ledgers):
    name = "Featherstonehaugh, Jo"
    for ledger in ledgers(
        pgn(GAMES, names=with_name(name)), swiss(GAMES, names=with_name(f"{name} (1)"))
    ):
        assert games_by_name(ledger) == {name: 7}


def test_an_erased_side_comes_back_erased_under_another_files_name(local):
    local.import_files(("a.csv", sheet(GAMES).encode()), system="elo")
    local.erase(NAMES[0])
    local.revert("d1", reason="too early")
    local.import_files(("b.csv", sheet(GAMES).encode()), system="elo")
    assert (len(counted(local)), len(local.ranking())) == (28, 8)
    assert NAMES[0] not in {one.name for one in local.players()}


def test_a_restored_export_knows_the_games_of_an_erased_title(local, folder):
    file = ("a.csv", sheet(GAMES[:2], "Alder Memorial").encode())
    local.import_files(file, system="elo")
    local.erase(NAMES[0])
    local.export("all.jsonl")
    restored = Ledger(folder / "restored.db")
    restored.restore("all.jsonl")
    grown = ("a.csv", sheet(GAMES[:3], "Alder Memorial").encode())
    reports = [restored.import_files(one, update=True) for one in (file, grown)]
    assert [(one.added, one.known, one.differences) for one in reports] == [(0, 2, []), (1, 2, [])]
    assert b"Alder" not in (folder / "restored.db").read_bytes()
