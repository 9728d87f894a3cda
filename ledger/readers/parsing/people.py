"""Names and ids as tables write them."""

import re

from ledger.readers.parsing.cells import BadCell, normalize_word, quoted
from ledger.readers.records import Person

_ISSUERS = ("fide", "naf", "nbf")
_NO_ID = re.compile(r"(\w+:\s*)?(0*|[-–?]+|null|none|#?n/a)", re.IGNORECASE)
_DIGITS = re.compile(r"(\d+|\d{1,3}(?:[\s,.']\d{3})+)(?:[.,]0)?")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)
_ERRORS = re.compile(r"#(N/A|NULL!|REF!|VALUE!|NAME\?|DIV/0!)")


def person(name: str, number: str = "", issuer: str = "", club: str = "") -> Person | None:
    """None when there is neither a name nor an id. Raises BadCell."""
    if _ERRORS.fullmatch(name):
        raise BadCell("player", f"{quoted(name)} is a formula's error, not a name: mend the cell")
    found = Person(" ".join(name.split()), read_id(number, issuer), " ".join(club.split()))
    return found if found.name or found.id else None


def read_id(text: str, issuer: str = "") -> str:
    """An id in one spelling: naf:9524 for "NAF: 9 524". Programs write 0 for a guest: no id."""
    if _NO_ID.fullmatch(text):
        return ""
    own_issuer, _, number = (part.strip() for part in text.rpartition(":"))
    if _ROUNDED.fullmatch(number):
        message = f"a spreadsheet has rounded the id {quoted(text)}: type it again as text"
        raise BadCell("player", message)
    if digits := _DIGITS.fullmatch(number):
        number = re.sub(r"\D", "", digits[1]).lstrip("0")
    issuer = own_issuer.lower() or issuer
    return f"{issuer}:{number}" if issuer and number else number


def issuer_named(header: str) -> str:
    """Whose ids a column holds, when its header says so: "FIDE ID"."""
    return next((issuer for issuer in _ISSUERS if issuer in normalize_word(header)), "")
