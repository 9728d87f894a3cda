import pytest

from ledger.readers.chess import pgn
from tests.ledger.readers.chess.samples import brief, games, read, said, sample

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
LONG = " ".join(f"{move}. Nf3 Nf6" for move in range(1, 12))


def game(moves="1. e4 1-0", **tags):
    usual = {"Event": "Blitz", "Date": "2024.03.01", "White": "A", "Black": "B", "Result": "1-0"}
    lines = [f'[{tag} "{value}"]\n' for tag, value in (usual | tags).items() if value is not None]
    return "".join(lines) + (f"\n{moves}\n\n" if moves else "\n")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\n\n", " "])
def test_the_sample_reads_however_its_lines_end(line_end):
    reading = read(pgn, sample("october.pgn").replace("\n", line_end))
    assert (len(reading.events), len(games(reading)), said(reading)) == (1, 6, [])
    assert brief(reading)[:3] == [
        "1 Horáková Brož 1-0",
        "1 Šimek 1-0 bye",
        "2 Šimek Horáková 0.5-0.5",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (game("*"), "0 A B 1-0"),
        (game(Event=r"The [\"Big\"] Cup"), "0 A B 1-0"),
        (game("1. e4 1/2-0", Result="1/2-0"), "0 A B 0.5-0 unrated"),
        (game(Result=None), "0 A B 1-0"),
        (game("*", Result="*"), "0 A B - unfinished"),
        (game("", Result="-/+"), "0 A B 0-1 forfeit"),
        (game("", Result="0-0"), "0 A B 0-0 forfeit"),
        (game("1-0", Termination="Forfeit"), "0 A B 1-0 forfeit"),
        (game("1-0", Termination="Time forfeit"), "0 A B 1-0"),
        (game("0-1", White="bye", Result="0-1", Round="3.2"), "3 B 1-0 bye"),
        (game("1. e4 {not\n[%clk 0:01:00] 0-1\n\n} (1. d4 0-1) 0-0 ; 0-1\n1-0"), "0 A B 1-0"),
        (game(White=r"A \"the rook\""), '0 A "the rook" B 1-0'),
    ],
)
def test_a_game(text, expected):
    reading = read(pgn, text)
    assert (brief(reading), said(reading)) == ([expected], [])


@pytest.mark.parametrize("between", ["\n", ""])
def test_games_without_moves_stay_apart(between):
    text = between.join(game("", Round=n).rstrip() + "\n" for n in (1, 2, 3))
    assert brief(read(pgn, text)) == ["1 A B 1-0", "2 A B 1-0", "3 A B 1-0"]


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        (game("1. e4 0-1"), 'Result is "1-0", but the moves end "0-1"'),
        (game().replace("[Black", '[White "C"]\n[Black'), 'given twice, as "A" and "C"'),
        (game("1. e4 1-0\n\n1. d4 0-1"), 'end twice, with "1-0" and "0-1"'),
        (game(Date="2024.??.??"), "is not a whole date"),
        (game(Date="2024.02.30"), "does not exist"),
        (game(White="?"), 'White "?" names no player'),
        (game("", Result="2 points"), '"2 points"'),
        (game().replace('"Blitz"]', '"Blitz'), "on line 1 is not a tag"),
    ],
)
def test_a_bad_game_is_quoted_and_spoils_no_other(text, quote):
    reading = read(pgn, text + game(White="Z"))
    [problem] = reading.problems
    assert (problem.line, brief(reading)) == (1, ["0 Z B 1-0"])
    assert quote in problem.message


@pytest.mark.parametrize(
    ("text", "count", "notice"),
    [
        (game() * 2, 2, None),
        (game(Round="1.1") + game(Round="1.2"), 2, None),
        (game("1-0", Termination="abandoned"), 1, "is a forfeit"),
        (game(Result="*"), 1, 'Result is "*", but the moves end "1-0"'),
        (game("1. e4 {oops 1-0") + game(), 2, "no closing result"),
        (game(TimeControl="180+2") + game(TimeControl="3 min + 2 sec"), 2, None),
        (game(TimeControl="180+2") + game(TimeControl="300"), 2, "mixed"),
        (game(TimeControl="40/7200:3600"), 1, "not blitz"),
        (game(Variant="From Position", FEN=f"{START} w KQkq - 0 1"), 1, None),
        (game(WhiteBerserk="true", BlackBerserk="true"), 1, None),
    ],
)
def test_what_the_officer_is_told(text, count, notice):
    reading = read(pgn, text)
    assert len(games(reading)) == count
    assert notice in said(reading)[0] if notice else not said(reading)


@pytest.mark.parametrize(
    ("tags", "kind"),
    [
        ({"Variant": "Crazyhouse"}, "variant"),
        ({"FEN": START.replace("Q", "1") + " w KQkq - 0 1"}, "variant"),
        ({"Event": "Casual Blitz game"}, "casual-game"),
        ({"BlackBerserk": "true"}, "berserk"),
    ],
)
def test_games_that_may_not_count_are_set_aside_together(tags, kind):
    reading = read(pgn, game(White="X") + game(White="Y", **tags) + game(White="Z", **tags))
    [doubt] = reading.doubts
    assert (doubt.kind, doubt.sets_aside, doubt.correction) == (kind, True, {"status": "unrated"})
    assert [g.player1.name for g in games(reading) if g.line in doubt.lines] == ["Y", "Z"]


@pytest.mark.parametrize(
    "text",
    [
        game(Round=1) * 2,
        game(f"{LONG} 1-0") + game(f"{LONG.replace('. ', '.')} $1 {{good}} 1-0", Annotator="C"),
    ],
)
def test_a_repeated_game_is_set_aside_to_be_withdrawn(text):
    reading = read(pgn, text)
    [doubt] = reading.doubts
    assert (doubt.lines, doubt.sets_aside, doubt.void) == ((games(reading)[1].line,), True, True)


def test_the_events_first_day_dates_a_game_that_has_no_date():
    [event] = read(pgn, game(Date="2024.??.??", EventDate="2024.03.08")).events
    assert event.games[0].date == "2024-03-08"
    assert event.guessed == {"date"}
    assert read(pgn, game(Date="2023.??.??", EventDate="2024.03.08")).problems


@pytest.mark.parametrize(
    ("first_day", "guessed"), [("2024.03.01", set()), ("2024.02.29", {"date"})]
)
def test_vega_dates_a_game_by_the_day_of_the_file(first_day, guessed):
    assert read(pgn, game(EventDate=first_day, SourceDate="")).events[0].guessed == guessed


@pytest.mark.parametrize(
    ("controls", "speed"),
    [
        (["180+2", "600"], "blitz"),
        (["600+5", "?"], "rapid"),
        (["90+30"], "classical"),
        (["300", "900"], ""),
    ],
)
def test_an_event_has_the_speed_that_its_games_agree_on(controls, speed):
    assert read(pgn, "".join(game(TimeControl=each) for each in controls)).events[0].speed == speed


def test_a_game_keeps_its_tags():
    text = game(Site="Oakton")
    reading = read(pgn, text)
    assert reading.original(1) == text.partition("\n\n")[0]


def test_a_game_of_absurd_length_is_refused():
    [problem] = read(pgn, game() + '[White "A"]\n' + '[Note "x"]\n' * 1001).problems
    assert problem.cause == "limit"


def test_dates_and_times():
    text = game(Date="2023.??.??") + game(Date=None, UTCDate="2024.01.05", UTCTime="19:16:04")
    moments = [(each.date, each.time) for each in games(read(pgn, text, date="2023-06-01"))]
    assert moments == [("2023-06-01", ""), ("2024-01-05", "19:16:04")]


@pytest.mark.parametrize("name", [None, "?", "Rated Blitz game", "Live Chess", "Round 1: A - B"])
def test_a_placeholder_is_no_event(name):
    assert read(pgn, game(Event=name)).events[0].name == ""
    assert read(pgn, game(Event=name), fields={"event": "Cup"}).events[0].name == "Cup"


@pytest.mark.parametrize(("second_round", "events"), [(2, 1), (1, 2), ("?", 2)])
def test_days_are_one_event_only_when_rounds_go_up(second_round, events):
    text = game(Round=1) + game(Round=second_round, Date="2024.03.08")
    assert len(read(pgn, text).events) == events


def test_set_gives_every_game_a_field():
    [only] = games(read(pgn, game(WhiteElo="0", BlackElo="1500"), fields={"kind": "tournament"}))
    assert only.details == (("rating2", "1500"), ("kind", "tournament"))


def with_tags(tags, moves):
    tags = {"Date": "2025.01.02", "White": "Al", "Black": "Bo", "Result": "1-0", **tags}
    written = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    return read(pgn, f"{written}\n{moves} 1-0")


@pytest.mark.parametrize(
    ("tags", "moves", "status"),
    [
        ({}, "{Black did not show up}", "forfeit"),
        ({}, "{default}", "forfeit"),
        ({"Termination": "Al won - game abandoned"}, "", "forfeit"),
        ({}, "{Black forfeits on time}", ""),
        ({}, "{nearly a forfeit} 1. e4 e5", ""),
    ],
)
def test_a_game_with_no_moves_may_say_that_it_was_not_played(tags, moves, status):
    assert games(with_tags(tags, moves))[0].status == status


@pytest.mark.parametrize(
    "tags",
    [
        {"Event": "Friday Blitz (unrated)"},
        {"Event": "Casual Blitz tournament"},
        {"Mode": "Casual"},
        {"WhiteTimeControl": "60", "BlackTimeControl": "300"},
    ],
)
def test_other_marks_set_a_game_aside(tags):
    assert [doubt.sets_aside for doubt in with_tags(tags, "1. e4").doubts] == [True]
