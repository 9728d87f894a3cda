"""Fetching a source's link. A link is a secret: no message quotes it."""

import re
import time
from urllib.parse import urlsplit

from ledger.readers.records import Unreadable
from projections.core.messages import Message

SECONDS = 60
SIZE = 50_000_000

_SHEET = re.compile(
    r"https://docs\.google\.com/spreadsheets(?:/u/[0-9]+)?/d/(e/)?([\w-]{10,})(/.*|[?#].*)?"
)
_TAB = re.compile(r"[?#&]gid=([0-9]+)")
_WORKBOOK = re.compile(r"[?&](?:format|output)=(xlsx|ods)\b")
_PAGE = re.compile(rb"\s*(\xef\xbb\xbf)?\s*<(!doctype html|html)", re.IGNORECASE)
_PASSWORD = re.compile(rb"""type\s*=\s*["']?password""", re.IGNORECASE)


def is_link(place: str) -> bool:
    return bool(re.match(r"[a-z][a-z0-9+.-]+://", place, re.IGNORECASE))


def host_of(link: str) -> str:
    """The host of a web address, or "" if it is none."""
    try:
        parts = urlsplit(link)
        return (parts.hostname or "") if parts.scheme in ("http", "https") else ""
    except ValueError:
        return ""


def sheet_export(link: str) -> str | None:
    """The address at which Google gives a sheet that is shared or published, if it is one.

    That is the link's tab as CSV, or with none the first tab: the others often hold rankings.
    """
    if not (sheet := _SHEET.fullmatch(link)):
        return None
    published, key, rest = sheet[1], sheet[2], sheet[3] or ""
    form = workbook[1] if (workbook := _WORKBOOK.search(rest)) else "csv"
    tab = f"&gid={found[1]}" if (found := _TAB.search(rest)) else ""
    path = f"e/{key}/pub?output={form}" if published else f"{key}/export?format={form}"
    single = "&single=true" if published and tab else ""
    return f"https://docs.google.com/spreadsheets/d/{path}{tab}{single}"


def fetch(link: str) -> bytes:
    """Return what a link holds. Raises Unreadable, with the cause."""
    import httpx  # slow to load, and only this needs it

    export, host = sheet_export(link), host_of(link)
    deadline, data = time.monotonic() + SECONDS, bytearray()
    slow = Message(
        "link-slow",
        "{host} took more than {seconds} seconds: try again later",
        host=host,
        seconds=SECONDS,
    )
    try:
        with httpx.stream("GET", export or link, follow_redirects=True, timeout=SECONDS) as reply:
            if not reply.is_success:
                raise _fault(_refusal(reply.status_code, host))
            for chunk in reply.iter_bytes():
                data += chunk
                if time.monotonic() > deadline:
                    raise _fault(slow)
                if len(data) > SIZE:
                    large = "the link gives more than {size} MB: save it, and import the file"
                    raise _fault(Message("link-large", large, size=SIZE // 1_000_000))
    except httpx.TimeoutException:
        raise _fault(slow) from None
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        down = "{host} cannot be reached, or broke off ({error}): try again later"
        raise _fault(Message("link-down", down, host=host, error=type(error).__name__)) from None
    if not data.strip():
        raise _fault(
            Message("link-empty", "{host} gave an empty reply: try again later", host=host)
        )
    is_page = _PAGE.match(data) or (
        "html" in reply.headers.get("content-type", "") and data.lstrip().startswith(b"<")
    )
    if is_page and (export or _PASSWORD.search(data) or b"<table" not in data.lower()):
        raise _fault(_sign_in())
    return bytes(data)


def _fault(message: Message) -> Unreadable:
    return Unreadable(message, cause="link")


def _sign_in() -> Message:
    return Message(
        "link-sign-in",
        "the link leads to a sign-in page or another page without results: "
        "share the sheet with anyone who has the link",
    )


def _refusal(status: int, host: str) -> Message:
    if status in (401, 403):
        return _sign_in()
    if status >= 500 or status == 429:
        down = "{host} is down or busy (status {status}): try again later"
        return Message("link-down", down, host=host, status=status)
    gone = "{host} has no such file or tab (status {status}): mend it with {action:add_source}"
    return Message("link-gone", gone, host=host, status=status)
