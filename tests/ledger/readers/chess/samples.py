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
    """Problems, notices and doubts, each as "line: message"."""
    undated = [event.date_problem for event in reading.events if event.date_problem]
    told = [(each.line, each.message) for each in (*reading.problems, *undated, *reading.notices)]
    told += [(min(doubt.lines, default=0), doubt.message) for doubt in reading.doubts]
    return [f"{line}: {message}" for line, message in told]


def html(rows):
    return "<table>" + "".join("\n<tr><td>" + "<td>".join(row) for row in rows) + "</table>"


def vega_page(content, dates="05/11/2024 - 05/11/2024"):
    return (
        '<!DOCTYPE html><html><head><meta name="author" content="www.vegachess.com">'
        "<title>Oak Blitz 2 2024</title></head><body><nav><a>Round 7</a></nav>"
        f"<h5>Oakton (AUS)</h5><h5>{dates}</h5>\n{content}</body></html>"
    )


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
