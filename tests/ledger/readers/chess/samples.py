from ledger.readers.records import Options, Reading, Unreadable
from ledger.readers.source import Source
from tests.support import ROOT

EXAMPLES = ROOT / "examples"


def sample(name):
    return (EXAMPLES / "formats" / name).read_text(encoding="utf-8")


def read(module, text, **options):
    source = Source("2024/club night.txt", text.encode(), Options(**options))
    assert module.recognise(source)
    try:
        return module.read(source)
    except Unreadable as fault:
        return Reading(problems=[fault.problem])


def games(reading):
    return [game for event in reading.events for game in event.games]


def brief(reading):
    """Each game as "round surname surname score status"."""
    return [
        " ".join(
            [
                str(game.round),
                *(who.name.split(",")[0] for who in (game.player1, game.player2) if who),
                f"{game.score1}-{game.score2}",
                game.status,
            ]
        ).strip()
        for game in games(reading)
    ]


def said(reading):
    return [f"{each.line}: {each.message}" for each in (*reading.problems, *reading.notices)]


SWISS = [
    "1 Horáková Šimek 1-0",
    "1 Lindqvist Brož 0.5-0.5",
    "1 Pešková 1-0 bye",
    "2 Brož Horáková 0-1",
    "2 Pešková Lindqvist 1-0",
    "2 Šimek 1-0 bye",
    "3 Horáková Pešková 0.5-0.5",
    "3 Šimek Brož 1-0 forfeit",
    "3 Lindqvist 1-0 bye",
]
