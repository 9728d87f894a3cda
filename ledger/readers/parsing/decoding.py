"""Turn a file's bytes into text: chardet says which encoding they are in, unless that is stated."""

import codecs
import re
from itertools import islice

from ledger.readers.parsing.cells import listed, quoted
from ledger.readers.records import Notice, Unreadable
from projections.core.messages import Message

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = (*(f"cp{number}" for number in range(1250, 1259)), "cp874", "cp932")
_DECLARED_ISO = re.compile(rb"(?:encoding|charset)=[\"']?(iso-8859-(?:[2-9]|1[3-6]))\b", re.I)
_DECLARED_PBN = re.compile(rb'% PBN.{0,2000}?content="(?:Ruter|Magic Contest)', re.DOTALL)
"""These programs keep to PBN's own encoding."""
_GARBLED = re.compile("[ÂÃÄÅâ][^\x00-\x7f]")  # how Latin letters and punctuation begin
_UTF8_LINE = re.compile(
    rb"^[^\n\x80-\xff]*+(?:(?:[\xc3-\xc5]|\xe2\x80)[\x80-\xbf][^\n\x80-\xff]*+)++$", re.MULTILINE
)
_ACCENTED_WORD = re.compile(r"\b[a-zA-Z]*+[^\x00-\x7f\s½–—]\w*")
_CHUNK = 1 << 20


def find_encoding(data: bytes, stated: str = "") -> tuple[str, list[Notice]]:
    """Return an encoding that decodes all of `data`, with a notice if it is a guess.

    `stated` is for a file that is not Unicode, so that one option serves a mixed folder.
    Raises Unreadable.
    """
    import chardet

    stated = stated and _usual_name(stated)
    detected = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=_UNICODE + _CODE_PAGES,
        compat_names=False,
    )["encoding"]
    if detected is None:
        message = Message(
            "not-text",
            "this is not text, a workbook, zip or gzip: save the results as one of those",
        )
        raise Unreadable(message)
    if detected in _UNICODE:
        return _checked(data, "utf-8" if detected == "ascii" else _usual_name(detected)), []
    if declared := _DECLARED_ISO.search(data, 0, 2048):  # by XML or HTML, of itself
        stated = stated or declared[1].decode().lower()
    elif _DECLARED_PBN.match(data):
        stated = stated or "windows-1252"
    if stated:
        return _checked(data, stated), []
    # Any code page would make nonsense of the lines that another program added in UTF-8.
    encoding = _checked(data, "utf-8" if _UTF8_LINE.search(data) else _usual_name(detected))
    return encoding, _words_as_read(data, encoding)


def codec(encoding: str) -> str:
    """Return the codec that reads an encoding and drops its byte order mark."""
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


def _usual_name(name: str) -> str:
    try:
        "a".encode(name)
        found = codecs.lookup(name).name
    except (LookupError, ValueError):
        message = Message(
            "unknown-encoding",
            "{option:encoding} {name} is not known: try utf-8, windows-1250 or windows-1252",
            name=quoted(name),
        )
        raise Unreadable(message, cause="encoding") from None
    return re.sub(r"^cp(125\d)$", r"windows-\1", found).removesuffix("-sig")


def _words_as_read(data: bytes, encoding: str) -> list[Notice]:
    """Show a few accented words, names first: a person sees at once whether they are right."""
    first = re.search(rb"[\x80-\xff]", data)
    start = data.rfind(b"\n", 0, first.start()) + 1 if first else 0
    text = data[start : start + _CHUNK].decode(encoding, errors="ignore")
    words = dict.fromkeys(word[0] for word in islice(_ACCENTED_WORD.finditer(text), 200))
    # The first line with an accent is often the header, and the last ones hold names.
    shown = sorted(words, key=str.istitle)[-4:]
    if not shown:
        return []
    message = Message(
        "encoding-guessed",
        "read as {encoding}, which gives {words}; if that is misspelt, name the file's encoding "
        "with {option:encoding}, such as windows-1250, windows-1252 or mac-roman",
        encoding=encoding,
        words=listed(shown),
    )
    return [Notice(0, message)]


def _checked(data: bytes, encoding: str) -> str:
    """Return the encoding if it decodes the data. Goes piece by piece, to hold no second copy."""
    decoder = codecs.getincrementaldecoder(encoding)()
    for start in range(0, len(data), _CHUNK):
        try:
            decoder.decode(data[start : start + _CHUNK], start + _CHUNK >= len(data))
        except UnicodeError as error:
            message = Message(
                "mixed-encodings",
                "this line is not {encoding} text, so the file is damaged or mixes encodings: "
                "retype the line, or name the file's encoding with {option:encoding}",
                encoding=encoding,
            )
            line = data.count(b"\n", 0, start + getattr(error, "start", 0)) + 1
            raise Unreadable(message, line, "encoding") from None
    return encoding
