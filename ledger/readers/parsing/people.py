"""Read names and ids as tables write them."""

import html
import re

from ledger.readers.parsing.cells import BadCell, formula_fault, normalize_word, quoted
from ledger.readers.records import Person
from projections.core.messages import Message

_ISSUERS = ("fide", "naf", "nbf")
_NO_ID = re.compile(r"(\w+:\s*)?(0*|[-–?]+|null|none|nan|#?n/a)", re.IGNORECASE)
_DIGITS = re.compile(r"(\d+|\d{1,3}(?:[\s,.']\d{3})+)(?:[.,]0)?")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)
_STYLED = re.compile(
    r"<(b|i|u|a|em|strong|span|font|small)(?:\s[^<>]{0,300})?>([^<>]*)</\1>", re.IGNORECASE
)
_BOLD = re.compile(r"\*\*([^*]{1,200})\*\*")  # as in a chat or a forum
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{2,8};")


def person(name: str, number: str = "", issuer: str = "", club: str = "") -> Person | None:
    """Return who this is; None when there is neither a name nor an id. Raises BadCell."""
    if fault := formula_fault("name", name):
        raise BadCell("player", fault)
    found = Person(plain_text(name), read_id(number, issuer), plain_text(club))
    return found if found.name or found.id else None


def whole_name(given: str, name: str, surname: str) -> str:
    """Join the columns of a name.

    Czech "Jméno" beside a surname is the given name; French "Nom" beside one is the surname.
    """
    if (given and surname) or (surname and surname in name.replace(",", " ").split()):
        return name or f"{given} {surname}"
    return f"{given} {name} {surname}"


def plain_text(text: str) -> str:
    """Remove extra spaces, and the styling that comes along when a web page is copied.

    Only a tag of styling that is also closed goes: "<Grumf>" may be what a coach is called.
    """
    if "<" in text:
        text = _LINE_BREAK.sub(" ", text)
        for _ in range(3):  # as in a link that is bold and coloured
            text = _STYLED.sub(r"\2", text)
    if "**" in text:
        text = _BOLD.sub(r"\1", text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return " ".join(text.split())


def read_id(text: str, issuer: str = "") -> str:
    """Return an id in one spelling: naf:9524 for "NAF: 9 524". A guest's 0 is no id."""
    if not text or _NO_ID.fullmatch(text):
        return ""
    own_issuer, _, number = (part.strip() for part in text.rpartition(":"))
    if _ROUNDED.fullmatch(number):
        message = Message(
            "id-rounded",
            "a spreadsheet has rounded the id {text}: type it again as text",
            text=quoted(text),
        )
        raise BadCell("player", message)
    if digits := _DIGITS.fullmatch(number):
        number = re.sub(r"\D", "", digits[1]).lstrip("0")
    issuer = own_issuer.lower() or issuer
    return f"{issuer}:{number}" if issuer and number else number


def issuer_named(header: str) -> str:
    """Return whose ids a column holds, when its header says so: "FIDE ID"."""
    word = normalize_word(header).replace("spillernr", "nbf")
    return next((issuer for issuer in _ISSUERS if issuer in word), "")
