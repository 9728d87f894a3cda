"""Telling Windows-1250 from Windows-1252 by how names are spelled.

The two differ in a few letters: one byte is ř or ø, another č or è. Statistical detectors need
more text than a short list of names holds, so each letter is judged by its neighbours instead.
"""

import re

from ledger.readers.parsing.cells import quoted
from ledger.readers.records import Notice

CENTRAL, WESTERN = "windows-1250", "windows-1252"

_VOWEL = "[aeiouyáéíóúýěů]"
_CONSONANT = "[bcdfghjklmnpqrstvwxzçčďňřšťž]"

# For each code page: (weight, spelling). A match is evidence that the word was read rightly.
_SPELLINGS = {
    CENTRAL: (
        (3, r"ř[aáiíěů]|[aeiouyáéíýů]ř|[kptvdbh]ře(?!n\b|d\b|\b)|\bře|řsk"),
        (3, rf"č{_VOWEL}|[aáeoíyýě]č|\bč|š[čť]|[ln]čk|ičk|ič\b|uč[kn]|[rl]č\b"),
        (3, r"[bdfmnptv]ě(?!\b)|ů[a-zčřšž]"),
        (1, r"[bdfmnptv]ě\b|ů\b|ď[aáou]|ď\b|ň[aáouk]|[aeiouáůíý]ň|ę[bcdgk]|[aeiouy]ć\b|oń"),
        (3, r"[ťľ]|[a-z]ł|ł[a-z]|[ią]ć|ń(?:sk|cz|\b)|[a-z][ąźż]|ś[cklmnw]|[aeiouy]ś\b|\bż"),
        (2, r"[ýšž]|ov[aá]\b|[áí][kčř]\b|[őű]"),
    ),
    WESTERN: (
        (6, r"\bøi[vsne]|[hjlnrs]øi(?![bc])|è[glmnrstvz]es?\b"),
        (3, rf"(?:\b|{_CONSONANT})ø(?:{_CONSONANT}|y|\b|e[nd]?\b)"),
        (3, rf"(?:{_CONSONANT}|[glr]i)è(?:{_CONSONANT}{{1,3}}(?:e|[aioy]|\b))|\bève"),
        (
            3,
            rf"å|æ[a-z]|à|[aoeu]ï(?:{_CONSONANT}|e\b)|ê(?:[lmnptv]|ch)|œ[uil]|ñ[aeiouáéó]|ão|õe|[a-z]û[a-z]",
        ),
        (1, rf"{_CONSONANT}[òìèù]\b|où|[çëî]|ée\b"),
    ),
}
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_SAMPLE = 4_000_000
_CLEAR_LEAD = 3


def choose_code_page(data: bytes) -> tuple[str, list[Notice]]:
    """The likelier code page, with a notice when the other one is nearly as likely."""
    accented = [line for line in data.splitlines() if not line.isascii()]
    found = dict.fromkeys(_WORD.findall(b" ".join(accented)[:_SAMPLE]))
    words = [word for word in found if not word.isascii()][:5000]
    scores = {page: sum(_score(word, page) for word in words) for page in (WESTERN, CENTRAL)}
    best, other = sorted(scores, key=lambda page: -scores[page])
    differing = [word for word in words if _read(word, best) != _read(word, other)]
    if not differing or scores[best] - scores[other] >= _CLEAR_LEAD:
        return best, []
    word = differing[0]
    message = (
        f"read as {best}, which gives {quoted(_read(word, best))}; "
        f"if that should be {quoted(_read(word, other))}, pass --encoding {other}"
    )
    return best, [Notice(data.count(b"\n", 0, data.find(word)) + 1, message)]


def _read(word: bytes, page: str) -> str:
    return word.decode(page, errors="replace")


def _score(word: bytes, page: str) -> int:
    text = _read(word, page).lower()
    if "\ufffd" in text:
        return -100
    if page == WESTERN and re.fullmatch("[½¼¾]", text):
        return _CLEAR_LEAD
    return sum(weight for weight, spelling in _SPELLINGS[page] if re.search(spelling, text))
