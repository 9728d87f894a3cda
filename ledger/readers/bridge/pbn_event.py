"""What a PBN file says of its event as a whole: name, day, kind, session and federation."""

import datetime as dt
import re
from dataclasses import dataclass

from ledger.readers.bridge.events import event_name, imp_method
from ledger.readers.bridge.pbn_text import Pbn
from ledger.readers.parsing.cells import BadCell, quoted
from ledger.readers.parsing.dates import Dates
from ledger.readers.records import EventRecord, Notice, Reading, Unreadable
from ledger.readers.source import Source
from projections.core.messages import Message

_FEDERATIONS = {
    "nbf": r"norge|norway|norsk|nbf",
    "sbl": r"sbl|finland|suomi|suomen",
    "sbf": r"sverige|sveriges|sweden|svensk",
    "dbf": r"danmark|danmarks|denmark|dbf",
    "bsi": r"ísland|iceland|bsí",
    "ffb": r"france|française|ffb",
}
_ORDINARY = 1  # Ruter's category of a club evening
UNKNOWN_ISSUER = "pbn"


@dataclass(frozen=True)
class PbnEvent:
    event: EventRecord
    issuer: str
    running: bool  # the totals include earlier sessions
    unit: int  # our matchpoints for one of the file's


def describe_event(pbn: Pbn, source: Source, reading: Reading) -> PbnEvent:
    session = _count(pbn.meta["crsession"])
    so_far, own = _count(pbn.meta["boardcount"]), _count(pbn.meta["boardcountsession"])
    running = session > 1 or 0 < own < so_far
    running = running or any(row.cells["sessionrank"] for row in pbn.totals)
    name = event_name(source, pbn.tags["event"] or pbn.meta["contestname"])
    if session and not re.search(rf"[^\W\d]\W*{session}\)?$", name):
        name = f"{name} - Session {session}"
    elif running and not session and 0 < own < so_far:
        name = f"{name} - Boards {so_far - own + 1}-{so_far}"
    if running:
        message = Message(
            "running-totals",
            "the totals include earlier sessions: only this session's own result is read",
        )
        reading.notices.append(Notice(0, message))
    method = (pbn.tags["scoring"] or pbn.meta["scoringtype"]).lower()
    date = _date(pbn, source, reading, session)
    event = EventRecord(name, date=date, details=_kind(pbn, method), line=pbn.line)
    issuer, category = _issuer(pbn, reading), _count(pbn.meta["crcategoryid"])
    if issuer == "nbf" and category > _ORDINARY:  # each federation has categories of its own
        event.details["category"] = str(category)
    return PbnEvent(event, issuer, running, 2 if "mp2" in method else 1)


def _count(text: str) -> int:
    return int(text) if re.fullmatch(r"[0-9]{1,6}", text) else 0


def _kind(pbn: Pbn, method: str) -> dict[str, str]:
    columns = {column for row in (*pbn.totals[:1], *pbn.scores[:1]) for column in row.cells}
    if columns & {"teamid", "teamid_home"} and "pairid" not in columns:
        return {"form": "teams", "scoring": "vp" if "totalscorevp" in columns else "imps"}
    details = {"form": "individual" if columns & {"playerid", "playerid_north"} else "pairs"}
    if re.match(r"mp|matchpoints", method) or (not method and columns & {"totalscoremp", "mp_ns"}):
        details["scoring"] = "matchpoints"
    elif re.search(r"imp|butler|cross|bastille|cavendish", method) or "totalscoreimp" in columns:
        details["scoring"] = imp_method(method)
    elif method:
        message = Message(
            "scoring-unknown",
            "scoring {method} is not read: only matchpoints and IMPs are; write the places in a "
            "standings file",
            method=quoted(method),
        )
        raise Unreadable(message, pbn.line, "scoring")
    if pbn.meta["barometer"].upper() == "Y":
        details["movement"] = "barometer"
    return details


def _date(pbn: Pbn, source: Source, reading: Reading, session: int) -> str:
    """Every session's file bears the first and last day of the whole event, and not its own."""
    stated = [pbn.tags["date"], pbn.tags["eventdate"], pbn.meta["contestdate"][:10]]
    whole = [date for date in stated if date and "?" not in date] or [""]
    dates = Dates(whole, source.options)
    try:
        days = sorted(dates.read(date, pbn.line).date for date in whole)
    except BadCell as fault:
        raise Unreadable(fault.message, pbn.line, fault.cause) from None
    reading.notices += dates.notices
    first, last = dt.date.fromisoformat(days[0]), dt.date.fromisoformat(days[-1])
    sessions = _count(pbn.meta["crsessioncount"])
    if first == last or not session or session >= sessions > 0:
        return days[-1]
    if session == 1:
        return days[0]
    if source.options.date:
        return source.options.date
    regular = sessions and (last - first).days in [gap * (sessions - 1) for gap in (1, 7, 14)]
    day = first + (last - first) * (session - 1) / (sessions - 1) if regular else last
    message = Message(
        "session-date-assumed",
        "the file says only that session {session} was between {first} and {last}: it is dated "
        "{day}; if that is wrong, pass {option:date}",
        session=session,
        first=first,
        last=last,
        day=day,
    )
    reading.notices.append(Notice(pbn.line, message))
    return day.isoformat()


def _issuer(pbn: Pbn, reading: Reading) -> str:
    """Each federation numbers its own members, and the program or the site tells which it is."""
    for text in (
        pbn.meta["generator"],
        pbn.tags["application"],
        pbn.tags["site"],
        pbn.meta["arranger"],
    ):
        for issuer, words in _FEDERATIONS.items():
            if re.search(rf"\b(?:{words})\b", text, re.IGNORECASE):
                return issuer
    if any(column.startswith("memberid") for row in pbn.totals[:1] for column in row.cells):
        message = Message(
            "issuer-unknown",
            "the file names no federation, so its member numbers are kept as {issuer}:…; if they "
            'are Norwegian, add "Norge" to its Site tag',
            issuer=UNKNOWN_ISSUER,
        )
        reading.notices.append(Notice(pbn.line, message))
    return UNKNOWN_ISSUER
