"""Tables and tie-breaks against the standings that pairing programs printed for real events."""

import html
import re
from decimal import Decimal

import pytest
from python_calamine import CalamineWorkbook


def cells(path):
    if path.suffix == ".xlsx":
        sheet = CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False)
        return [[str(cell).strip() for cell in row] for row in sheet.to_python()]
    return [
        [
            " ".join(html.unescape(re.sub("(?s)<.*?>", "", cell)).split())
            for cell in re.findall("(?s)<t[dh].*?</t[dh]>", row)
        ]
        for row in re.findall("(?s)<tr.*?</tr>", path.read_text("utf-8", "replace"))
    ]


BERLIN = {"Punkte": "points", "SoBerg": "sonneborn_berger"}
ROUND_ROBIN = {"Pts.": "points", "TB2": "wins", "TB3": "sonneborn_berger"}
VEGA = {"Pts": "points", "BH": "buchholz", "BH-C1": "buchholz_cut", "SB": "sonneborn_berger"}


@pytest.mark.parametrize(
    ("file", "columns"),
    [
        *((f"chess/crosstable/berlin-blitz-2026-0{n}.html", BERLIN) for n in (1, 5, 7)),
        ("chess/crosstable/chessresults-roundrobin-2026.xlsx", ROUND_ROBIN),
        # Swiss events, with byes, forfeits and players who leave.
        ("club/wwwBlitz22024/standings.html", {k: v for k, v in VEGA.items() if k != "SB"}),
        ("club/www2024HBCCPresidentCupJuniorsBlitz2024/standings.html", VEGA),
        ("club/www2025HobsonsBayFebruaryBlitz/standings.html", VEGA),
        ("club/www2025HobsonsBayAprilBlitz/standings.html", VEGA),
    ],
)
def test_the_table_has_the_printed_figures_in_the_printed_order(corpus, local, file, columns):
    printed, is_swiss = corpus / file, file.startswith("club")
    games = printed.with_name("crosstable.html") if is_swiss else printed
    local.import_files(games, system="5elo", date="2026-01-01")
    _, *tiebreaks = names = list(columns.values())
    fields = {"kind": "swiss" if is_swiss else "league", "tiebreaks": ", ".join(tiebreaks)}
    local.add_competition("Printed", fields)
    local.include_events("Printed", "e1")

    rows = [[cell for cell in row if cell] for row in cells(printed)]
    header = next(row for row in rows if columns.keys() <= set(row))
    ends = [header.index(title) - len(header) for title in columns]
    body = [row for row in rows if row and re.fullmatch("[0-9.]+", row[0])]
    if "Rk." in header:
        body.sort(key=lambda row: Decimal(row[header.index("Rk.") - len(header)]))
    table = [{"points": row.points, **row.columns} for row in local.competition_table("Printed")]
    assert len(body) >= 6
    assert [[row[name] for name in names] for row in table] == [
        [Decimal(row[end]) for end in ends] for row in body
    ]
