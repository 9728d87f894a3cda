"""Which encoding a file is in."""

import codecs
import re

from ledger.readers.parsing.cells import quoted
from ledger.readers.parsing.code_pages import choose_code_page
from ledger.readers.records import Notice, Unreadable

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARED = re.compile(rb"<(?:\?xml|meta)[^>]{0,200}?(?:encoding|charset)=[\"']?([\w-]+)", re.I)
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19]")
_GARBLED = re.compile("[ÂÃÄÅâ][^\x00-\x7f]")  # how Latin letters and punctuation begin
_CHUNK = 1 << 20


def find_encoding(data: bytes, wanted: str = "") -> tuple[str, list[Notice]]:
    """An encoding that decodes all of `data`, and any doubt about it.

    Unicode shows itself, so it wins over `wanted`: one --encoding then serves a mixed folder.
    """
    wanted = _known(wanted) if wanted else ""
    if wide := _wide_encoding(data):
        return _checked(data, wide), []
    controls = len(_CONTROL.findall(data, 0, 4096))
    if data.startswith(b"%PDF") or controls > 2 + min(len(data), 4096) // 50:
        message = "this is not text, a workbook, zip or gzip: save the results as one of those"
        raise Unreadable(message)
    if data.isascii() or _first_fault(data, "utf-8") is None:
        return "utf-8", []
    if wanted:
        return _checked(data, wanted), []
    if data.startswith(codecs.BOM_UTF8) or _partly_utf8(data):
        return _checked(data, "utf-8"), []
    if declared := _declared(data):
        return declared, []
    encoding, doubt = choose_code_page(data)
    return _checked(data, encoding), doubt


def codec(encoding: str) -> str:
    """The codec that reads an encoding and drops its byte order mark."""
    return "utf-8-sig" if encoding == "utf-8" else encoding


def mend_double_encoding(text: str) -> str:
    """Undo UTF-8 that was read as Windows-1252 and saved again: "Ã©" is é."""
    if not _GARBLED.search(text):
        return text
    try:
        # Windows passes the five bytes that its code page lacks through as they are.
        return b"".join(c.encode("latin-1" if c < "\u0100" else "cp1252") for c in text).decode()
    except UnicodeError:
        return text


def _known(name: str) -> str:
    try:
        "a".encode(name)
        found = codecs.lookup(name).name
    except (LookupError, ValueError):
        message = f"--encoding {quoted(name)} is not known: try utf-8, windows-1250 or windows-1252"
        raise Unreadable(message, cause="encoding") from None
    return re.sub(r"^cp(125\d)$", r"windows-\1", found).removesuffix("-sig")


def _wide_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, Latin text in UTF-16 has a zero in every other byte.
    even, odd, half = data[0:400:2].count(0), data[1:400:2].count(0), min(len(data), 400) / 4
    if odd > half > even * 4:
        return "utf-16-le"
    return "utf-16-be" if even > half > odd * 4 else ""


def _declared(data: bytes) -> str:
    """What XML or HTML says of itself. Latin-1 is claimed by default, so it says nothing."""
    match = _DECLARED.search(data, 0, 2048)
    name = match[1].decode().lower() if match else ""
    if not re.fullmatch(r"windows-125\d|iso-8859-(2|15)", name) or _first_fault(data, name):
        return ""
    return name


def _partly_utf8(data: bytes) -> bool:
    """Whether whole lines are UTF-8 with accents, which a code page would turn to nonsense."""
    lines = [line for line in data[: 8 * _CHUNK].splitlines() if not line.isascii()]
    sound = sum("\ufffd" not in line.decode(errors="replace") for line in lines)
    return sound * 10 > len(lines)


def _first_fault(data: bytes, encoding: str) -> int | None:
    """The line of the first byte that does not decode. In pieces, to hold no second copy."""
    decoder = codecs.getincrementaldecoder(encoding)()
    for start in range(0, len(data), _CHUNK):
        try:
            decoder.decode(data[start : start + _CHUNK], start + _CHUNK >= len(data))
        except UnicodeError as error:
            return data.count(b"\n", 0, start + getattr(error, "start", 0)) + 1
    return None


def _checked(data: bytes, encoding: str) -> str:
    if line := _first_fault(data, encoding):
        message = (
            f"this line is not {encoding} text, so the file is damaged or mixes encodings: "
            "retype the line, or name the file's encoding with --encoding"
        )
        raise Unreadable(message, line, "encoding")
    return encoding
