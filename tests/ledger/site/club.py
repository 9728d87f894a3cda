"""A ledger with all three games and every kind of decision, and a reader for its pages."""

import re
from decimal import Decimal
from html.parser import HTMLParser

from ledger import Ledger
from tests.support import EXAMPLES

HOSTILE_NAME = '<img src=x onerror=alert(1)> "O\'Hara" & {{ 7*7 }} {id} </title></a>'
HOSTILE_REASON = "</q><script>alert(2)</script> <!-- {% raw %} &amp;"
HOSTILE_EVENT = '"><svg onload=alert(3)> Cup'
HOSTILE_POOL = "../<b>night</b>"
HOSTILE_TITLE = "</title><script>alert(4)</script>"


def chess(ledger):
    ledger.import_files(
        EXAMPLES / "chess/players.csv", EXAMPLES / "chess/spring.csv", system="5elo"
    )
    return ledger


def everything(db):
    ledger = chess(Ledger(db, by="<u>officer</u>"))
    ledger.import_files(EXAMPLES / "bloodbowl/league.csv", system="tbn", pool=HOSTILE_POOL)
    bridge = EXAMPLES / "bridge"
    ledger.import_files(bridge / "autumn.csv", bridge / "evening.csv", system="nbf")
    ledger.import_files(bridge / "tables/A2.toml", pool="nbf")
    ledger.publish("<i>Easter</i>", pool="5elo", as_of="2024-03-31")
    ledger.publish("Autumn", pool="nbf", as_of="2024-10-01")
    ledger.correct("g31", {"result": "½-½"}, reason=HOSTILE_REASON)
    ledger.correct("e4", {"name": HOSTILE_EVENT}, reason="misnamed")
    ledger.void("g159", reason="played twice")
    ledger.revert(ledger.void("g2", reason="a slip").id, reason="it was played")
    ledger.void("e3", reason="no arbiter")
    ledger.a2("2024-05-03", shift=8, reason="agreed by the committee")
    ledger.set_rules({"k_match": 6}, pool="5elo", from_date="2024-06-01", reason="annual meeting")
    ledger.grant("Åse Blåmyr", 290, kind="club", date="2024-10-10")
    ledger.grant("Jana Veselá", 12, kind="club", date="2024-10-10")
    ledger.rename("Petr Malý", HOSTILE_NAME)
    ledger.merge("Côme Aubépine", "Radim Beneš")
    ledger.erase("Věra Žáková")
    return ledger


class Page(HTMLParser):
    """What a page says, and its tables by their label."""

    def __init__(self, path):
        super().__init__()
        self.source = path.read_text("utf-8")
        self.elements, self.tables, self._texts = [], {}, []
        self._table = self._cell = None
        self.feed(self.source)
        self.text = " ".join("".join(self._texts).split())
        self.ids = [attributes["id"] for _, attributes in self.elements if "id" in attributes]

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.elements.append((tag, attributes))
        if attributes.get("role") == "region":
            self._table = self.tables.setdefault(attributes["aria-label"], [])
        elif tag == "tr" and self._table is not None:
            self._table.append([])
        elif tag in ("td", "th") and self._table:
            self._cell = self._table[-1]
            self._cell.append("")

    def handle_endtag(self, tag):
        if tag == "table":
            self._table = self._cell = None

    def handle_data(self, data):
        self._texts.append(data)
        if self._cell:
            self._cell[-1] += data

    def cells(self, label):
        return [[cell.strip() for cell in row] for row in self.tables[label]]

    def rows(self, label):
        header, *rows = self.cells(label)
        return [dict(zip(header, row, strict=True)) for row in rows]

    def classed(self, tag, name):
        return [a for each, a in self.elements if each == tag and a.get("class") == name]


def number(text):
    return Decimal(text) if re.fullmatch(r"[-+]?[0-9.]+", text) else None


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }
