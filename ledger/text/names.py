"""When two spellings are one name, and what an id looks like."""

import re
import unicodedata

ID_PREFIX = "\t"

_ID = re.compile(r"(?:([a-z][a-z0-9_-]*)\s*:\s*)?([^\s:]+)")
_PLACEHOLDER = re.compile(r"0*|9{4,}|[-?+]+|null|none|n/?a")


def tidy(text: str) -> str:
    """Make one line of composed text, without control characters or stray spaces."""
    text = " ".join(text.split())
    if not text.isprintable():
        text = "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cs"))
        text = text.replace("\u200b", "").replace("\ufeff", "").strip()
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def title_key(name: str) -> str:
    """The key of an event's or pool's name, whatever its case and spacing."""
    return tidy(name).casefold()


def name_key(name: str) -> str:
    """The key of a person's name, whatever its case and spacing: "Novák, Jan" is "Jan Novák"."""
    key = title_key(name)
    if key.count(",") == 1:
        surname, given = key.split(",")
        key = f"{given.strip()} {surname.strip()}".strip() or key
    return key


def _as_id(text: str) -> re.Match[str] | None:
    return _ID.fullmatch("".join(tidy(text).casefold().split()))


def federation_id(text: str, issuer: str) -> str:
    """An id as "issuer:number", or "" for a placeholder, which is nobody's."""
    match = _as_id(text)
    if not match or _PLACEHOLDER.fullmatch(match[2]):
        return ""
    number = match[2].lstrip("0") if match[2].isdecimal() else match[2]
    return f"{match[1] or issuer}:{number}"


def is_placeholder_id(text: str) -> bool:
    """Whether a text is what files give to anyone who has no id, such as 0 or nbf:99999."""
    match = _as_id(text)
    return bool(match and _PLACEHOLDER.fullmatch(match[2]))


def is_federation_id(text: str) -> bool:
    """Whether a text is an issuer with a number, as no name is."""
    return bool(re.fullmatch(r"[a-z]+ ?: ?[0-9]+", title_key(text)))


def issuer_of(identifier: str) -> str:
    return identifier.partition(":")[0]


def id_key(identifier: str) -> str:
    """The key of an id in the index of names. No name's key holds a tab."""
    return ID_PREFIX + identifier


def id_of_key(key: str) -> str:
    return key.removeprefix(ID_PREFIX)
