"""A whole ledger as JSON Lines. Hashed text goes out as strings, so that nothing respells it."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from ledger.admin.contents import Contents
from ledger.admin.files import refusal
from ledger.errors import Refused, Unavailable
from ledger.store.chain import START, ChainLink
from ledger.store.facts import FORMAT
from ledger.store.personal import PersonalRow
from ledger.store.reratings import Rerating
from ledger.store.texts import TextRow
from projections.core.messages import Message, fragment

_KIND = "ratings-ledger"
FIRST_BYTES = f'{{"export": "{_KIND}"'.encode()

_EVENT = {
    "position": int,
    "type": str,
    "decision": int,
    "recorded_at": str,
    "hash": str,
    "body": str,
}
_PERSONAL = {"player": int, "position": int, "salt": str, "details": str}
_TEXT: dict[str, type] = dict.fromkeys(TextRow._fields, str)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def export_lines(contents: Contents) -> Iterator[str]:
    """Everything but the secrets."""

    def lines() -> Iterator[dict[str, Any]]:
        yield {"export": _KIND, "format": FORMAT if contents.reratings else contents.format}
        for link in contents.links:
            yield dict(zip(_EVENT, (*link[:-1], link.body.decode()), strict=True))
        yield from (row._asdict() for row in contents.personal)
        yield from ({"text": row._asdict()} for row in contents.texts)
        yield from ({"originals": row._asdict()} for row in contents.originals)
        yield from ({"rerating": msgspec.to_builtins(one)} for one in contents.reratings)
        yield _end(contents)

    return (json.dumps(line, ensure_ascii=False) + "\n" for line in lines())


def _end(contents: Contents) -> dict[str, Any]:
    head = contents.links[-1] if contents.links else START
    return {"end": head.position, "hash": head.hash}


def last_hash(path: Path) -> str | None:
    """The head hash that an export ends with, if it is not cut short."""
    with path.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 200))
        found = re.search(rb'\{"end": [0-9]+, "hash": "([0-9a-f]{64})"\}\s*$', file.read())
    return found[1].decode() if found else None


def read_export(path: Path) -> Contents:
    """What the lines say. Whether they form a chain shows when they are stored."""
    contents, number, ended = Contents(0), 0, False

    def unfit(what: str) -> Refused:
        template = "Nothing was restored: {file}:{line} {what}."
        return refusal("bad-export", template, path, line=number, what=what)

    try:
        with path.open("rb") as file:
            for number, text in enumerate(file, 1):
                line = json.loads(text.decode("utf-8-sig")) if text.strip() else None
                if number == 1:
                    header = _shaped(line, {"export": str, "format": int})
                    if not header or header[0] != _KIND:
                        raise unfit(fragment("is not the start of an export or a backup"))
                    contents.format = _known_format(header[1], path)
                elif not text.strip():
                    continue
                elif not ended and line == _end(contents):
                    ended = True
                elif ended or not _take(line, contents):
                    raise unfit(fragment("is damaged, or lines before it are missing"))
    except OSError as error:
        template = "{file} cannot be read: {cause}."
        raise refusal("unreadable", template, path, cause=error.strerror) from None
    except (ValueError, RecursionError, msgspec.ValidationError):
        raise unfit(fragment("is not a line of an export")) from None
    if not number:
        raise refusal("bad-export", "Nothing was restored: {file} is empty.", path)
    if not ended:
        raise unfit(fragment("is the last line, and the file is cut short"))
    return contents


def _known_format(number: int, path: Path) -> int:
    if number > FORMAT:
        template = "{file} is from a newer version: upgrade the program."
        raise Unavailable(Message("newer-format", template, file=str(path)))
    return number


def _take(line: Any, contents: Contents) -> bool:
    """Add a line to the contents, if it is of any known shape."""
    inner = line if isinstance(line, dict) and len(line) == 1 and contents.format > 1 else {}
    if event := _shaped(line, _EVENT):
        contents.links.append(ChainLink._make([*event[:-1], event[-1].encode()]))
    elif row := _shaped(line, _PERSONAL):
        contents.personal.append(PersonalRow(*row))
    elif row := _shaped(inner.get("text"), _TEXT):
        contents.texts.append(TextRow(*row))
    elif row := _shaped(inner.get("originals"), _TEXT):
        contents.originals.append(TextRow(*row))
    elif "rerating" in inner:
        contents.reratings.append(msgspec.convert(inner["rerating"], Rerating, str_keys=True))
    else:
        return False
    return True


def _storable(value: int | str) -> bool:
    return 0 < value < 2**63 if isinstance(value, int) else not _UNSTORABLE.search(value)


def _shaped(line: Any, shape: dict[str, type]) -> list[Any] | None:
    """The line's values, if it has just these keys with values of these types."""
    fits = isinstance(line, dict) and line.keys() == shape.keys()
    if fits and all(
        type(line[key]) is kind and _storable(line[key]) for key, kind in shape.items()
    ):
        return [line[key] for key in shape]
    return None
