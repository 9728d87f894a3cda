"""Fetching a source's link. A link is a secret: no message quotes it."""

import re
import time
from collections.abc import Iterable
from pathlib import PurePath
from urllib.parse import urlsplit

from ledger.errors import Refused
from ledger.readers.records import Unreadable
from projections.core.messages import Message

SECONDS = 60
SIZE = 50_000_000

_SHEET = re.compile(
    r"https://docs\.google\.com/spreadsheets(?:/u/[0-9]+)?/d/(e/)?([\w-]{10,})(/.*|[?#].*)?"
)
_WEB = re.compile(r"https?:[/\\]", re.IGNORECASE)
_TAB = re.compile(r"[?#&]gid=([0-9]+)")
_WORKBOOK = re.compile(r"[?&](?:format|output)=(xlsx|ods)\b")
_PAGE = re.compile(rb"\s*(\xef\xbb\xbf)?\s*<(!doctype html|html)", re.IGNORECASE)


def is_link(place: str) -> bool:
    return bool(re.match(r"[a-z][a-z0-9+.-]+://", place, re.IGNORECASE))


def refuse_links(files: Iterable[object]) -> None:
    """Refuse a link that is given as a file. As a path it has lost one of its slashes."""
    if any(isinstance(one, str | PurePath) and _WEB.match(str(one)) for one in files):
        template = "A link is not imported, but followed: see {action:add_source}."
        raise Refused(Message("link-as-file", template))


def host_of(link: str) -> str:
    """The host of a web address, or "" if it is none."""
    try:
        parts = urlsplit(link)
        usable = parts.scheme in ("http", "https") and parts.port != 0
        return (parts.hostname or "") if usable else ""
    except ValueError:  # such as a port out of range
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
    if export and _PAGE.match(data):
        raise _fault(sign_in_page())
    return bytes(data)


def _fault(message: Message) -> Unreadable:
    return Unreadable(message, cause="link")


def sign_in_page() -> Message:
    return Message(
        "link-sign-in",
        "the link leads to a sign-in page or another page without results: "
        "share the sheet with anyone who has the link",
    )


def _refusal(status: int, host: str) -> Message:
    if status in (401, 403):
        return sign_in_page()
    if status >= 500 or status == 429:
        down = "{host} is down or busy (status {status}): try again later"
        return Message("link-down", down, host=host, status=status)
    gone = "{host} has no such file or tab (status {status}): mend it with {action:add_source}"
    return Message("link-gone", gone, host=host, status=status)
