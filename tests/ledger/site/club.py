"""A ledger with all three games and every kind of decision, and a reader for its pages."""

import base64
import re
import zlib
from decimal import Decimal
from html import unescape
from html.parser import HTMLParser
from urllib.parse import urlsplit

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


def league_and_more(db):
    """Competitions of each kind, a category, and the systems that have columns of their own."""
    ledger = chess(Ledger(db))
    ledger.import_files(EXAMPLES / "bloodbowl/league.csv", system="tbn")
    ledger.import_files(
        EXAMPLES / "bridge/autumn.csv", EXAMPLES / "bridge/evening.csv", system="nbf"
    )
    ledger.add_competition("Ligue des Marais", {"meetings": 2}, pool="tbn")
    ledger.enter("Ligue des Marais", "Inès Fougère", {"team": "Les Fougères"})
    ledger.enter("Ligue des Marais", "Théo Genêt", {})
    ledger.adjust_points("Ligue des Marais", "Théo Genêt", -2, reason="pozdě")
    ledger.add_competition("Trophée", {"kind": "cup"}, pool="tbn")
    for one, two, result, stage in (
        ("Inès Fougère", "Théo Genêt", "2-1", "Semi-final"),
        ("Léa Mélèze", "Gaël Bruyère", "0-1", "Semi-final"),
        ("Inès Fougère", "Gaël Bruyère", "0-3", "Final"),
    ):
        fields = {"competition": "Trophée", "stage": stage, "date": "2024-10-05"}
        ledger.record(
            one, two, result, fields | {"roster1": "Orc", "roster2": "Skaven"}, pool="tbn"
        )
    ledger.add_competition("Mandagsbridge", {"best": 3, "places": "10-8-6-5"}, pool="nbf")
    for month, roster, result in ((3, "Orc", "1-0"), (4, "Dwarf", "0-1"), (5, "Orc", "1-0")):
        day = {"date": f"2024-0{month}-01"}
        ledger.record("Jana Veselá", "Ota Král", result, day, system="glicko2")
        rosters = {"roster1": roster, "roster2": "Wood Elf"}
        ledger.record("Inès Fougère", "Théo Genêt", result, day | rosters, system="naf")
    ledger.add_to_category("Junioři", "Ota Král", "Jana Veselá")
    return ledger


class Page(HTMLParser):
    """What a page says, and its tables by their label."""

    def __init__(self, page):
        super().__init__()
        self.source = page if isinstance(page, str) else page.read_text("utf-8")
        self.elements, self.tables, self._texts, self._titles = [], {}, [], []
        self._table = self._cell = None
        self.feed(self.source)
        self.text = " ".join("".join(self._texts).split())
        self.ids = [attributes["id"] for _, attributes in self.elements if "id" in attributes]

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.elements.append((tag, attributes))
        if tag in ("td", "th", "dt", "dd", "p", "li", "small", "summary", "div", "code"):
            self._texts.append(" ")
        if attributes.get("role") == "region":
            self._table = self.tables.setdefault(attributes["aria-label"], [])
        elif tag == "tr" and self._table is not None:
            self._table.append([])
            if attributes.get("class") in ("caption", "when"):
                self._titles.append(self._table[-1])
        elif tag == "small" and self._cell:
            self._cell[-1] += " "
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
        rows = (row for row in self.tables[label] if not any(row is one for one in self._titles))
        return [[cell.strip() for cell in row] for row in rows]

    def rows(self, label):
        header, *rows = self.cells(label)
        return [dict(zip(header, row, strict=True)) for row in rows]

    @property
    def outside_working(self):
        """What it says before any step is opened, without the hashes at its foot."""
        html = re.sub(
            r"<div><dl>.*?</details>|<code>.*?</code>",
            "",
            self.source,
            flags=re.DOTALL,
        )
        return unescape(re.sub(r"<[^>]*>", " ", html))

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


def published_text(folder):
    """All that the site's files hold, with the packed parts unpacked."""
    text = b"".join(contents(folder).values()).decode()
    return re.sub(r'unpack\("(.*?)"\)', lambda part: unpacked(part[1]), text)


def unpacked(letters):
    return zlib.decompress(base64.b64decode(letters)).decode()


def built(ledger, folder):
    """Build the site, and return its address."""
    ledger.site("site")
    return f"{(folder / 'site').as_uri()}/"


def served(ledger, address, **options):
    """One page, made alone."""
    return Page(ledger.page(address, **options).filled())


def broken_links(site):
    pages = {path.resolve(): Page(path) for path in site.rglob("*.html")}
    found = []
    for path, page in pages.items():
        assert len(set(page.ids)) == len(page.ids), path
        for address in (a.get("href") or a.get("src") for _, a in page.elements):
            if address and not address.startswith("data:"):
                url = urlsplit(address)
                target = (path.parent / url.path).resolve() if url.path else path
                inside = not url.netloc and target.is_relative_to(site.resolve())
                if not (inside and target.is_file()) or (
                    url.fragment and url.fragment not in pages[target].ids
                ):
                    found.append((path.name, address))
    return found
