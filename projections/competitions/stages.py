"""The names of a cup's stages, in English, Czech, French and Norwegian."""

import re
import unicodedata
from functools import lru_cache

FINAL, THIRD_PLACE = 2, 3
"""A stage is known by how many are left in it; the match for third place comes before the final."""

_KNOCKOUT = {
    FINAL: r"(grande? |la |the )?finale?[ns]?",
    THIRD_PLACE: r"petite finale|(bronze|bronse) ?finale?|o bronz|"
    r"((match|zapas|kamp|finale?) )?(for |pour la |om? )?"
    r"(third|3rd|3e|3eme|troisieme|3|3/4|treti|tredje) ?(place|misto|plass)( play ?off| final)?",
    4: r"sf|(semi|demi|demie)s? ?(finale?[sr]?)?|1/2( de)?( finale?s?)?",
    8: r"qf|(quarter|quart|kvart|ctvrt)s? ?(de )?(finale?[sr]?)?|1/4( de)?( finale?s?)?",
    16: r"(huitiemes?|1/8e?)|(huitieme|8e|8eme|1/8e?|osmi|attedels)s? ?(de )?finale?[sr]?|"
    r"(round of|last) 16",
    32: r"(seiziemes?|1/16e?)|(seizieme|16e|16eme|1/16e?|sestnacti)s? ?(de )?finale?[sr]?|"
    r"(round of|last) 32",
    64: r"(32e|32eme|1/32e?)s? ?(de )?finale?s?|(round of|last) 64",
}
_GROUP = re.compile(r"\b(group|groupe|poule|pool|skupin|gruppe|pulje|league|regul|swiss)")
_PLAY_OFFS = r"play ?offs?|knock ?out|barrages?|baraz|sluttspill|phases? finales?"
_PLAY_OFF = re.compile(
    rf"\b({_PLAY_OFFS}|repechages?|predkolo|kvalik|"
    r"(semi|demi|quarter|kvart|ctvrt|consolation) ?finale?[sn]?)\b"
)
_NO_TIES = re.compile(r"finale? (4|8|16|[a-h])|quarter [1-4]|\w+ quarter")
"""Names of groups and of periods, which only look like those of numbered ties."""

_ORDINAL = r"[1-4](st|nd|rd|th|e|er|ere|re|eme)?|first|second|premiere?|seconde|deuxieme|prvni|"
_ORDINAL += r"druh[ye]|første|andre"
_GAME = r"leg|game|match|manche|partie|zapas|utkani|partii?|kamp|oppgjør"
_LEG = (
    rf"({_ORDINAL}) ({_GAME})|({_GAME}) [0-9]|(match )?(aller|retour|d appui)|return( leg| match)?|"
    r"replay|decider|belle|odveta|retur(kamp|oppgjør)?|omkamp|omspill"
)
_NUMBER = r"(n |no |nr |c )?[0-9]{1,2}|[a-h]|i{1,3}|iv"
_BEFORE = re.compile(rf"(({_PLAY_OFFS}) )?(({_LEG}|{_ORDINAL}) )?")
_AFTER = re.compile(rf"(({_LEG}|{_NUMBER}|{_GAME}) ){{0,3}}")
_ONE_LEG = re.compile(rf"(({_LEG}) )?")
_WORD = re.compile(r"[0-9/]+[^\W\d]*|[^\W\d]+")
_MOST_WORDS = 10


def plain_words(text: str) -> str:
    """Return a stage's name without capitals, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[\w/]+", bare))


def _cores(text: str, before: re.Pattern[str], after: re.Pattern[str]) -> list[str]:
    """Return what can be left of a name without such words around it, longest first."""
    text = unicodedata.normalize("NFC", text)
    found = list(_WORD.finditer(text))
    words = [plain_words(word[0].replace("º", "o")) + " " for word in found]
    places = range(len(words) if len(words) <= _MOST_WORDS else 0)
    starts = [at for at in places if before.fullmatch("".join(words[:at]))]
    ends = [at for at in places if after.fullmatch("".join(words[at + 1 :]))]
    cores = [text[found[i].start() : found[j].end()] for i in starts for j in ends if i <= j]
    return sorted(cores, key=len, reverse=True) or [text]


@lru_cache(maxsize=1024)
def _known(text: str) -> tuple[str, int] | None:
    """Return a usual stage's name as it is written in a text, and how many are left in it."""
    for core in () if _NO_TIES.fullmatch(plain_words(text)) else _cores(text, _BEFORE, _AFTER):
        for left, name in _KNOCKOUT.items():
            if re.fullmatch(name, plain_words(core)):
                return core, left
    return None


def knockout_order(text: str) -> int | None:
    """Return a number that rises towards the final, or None unless this is a usual stage."""
    known = _known(text)
    return -known[1] if known else None


@lru_cache(maxsize=1024)
def without_leg(text: str) -> str:
    """Return "Barrage 2" for "Barrage 2, retour", and "" for a leg alone."""
    if _ONE_LEG.fullmatch(plain_words(text) + " "):
        return ""
    return _cores(text, _ONE_LEG, _ONE_LEG)[-1]


@lru_cache(maxsize=1024)
def stage_name(text: str) -> str:
    """Return a stage's name without the number of the tie or the leg."""
    if _NO_TIES.fullmatch(plain_words(text)):
        return text
    known = _known(text)
    return known[0] if known else _cores(without_leg(text), _ONE_LEG, _AFTER)[-1]


def is_play_off(text: str) -> bool:
    """Tell whether a stage's name says that it is a knock-out, even if not how far on."""
    words = plain_words(text)
    for_a_table = _GROUP.search(words.replace("league", ""))
    return bool(_known(text) or (_PLAY_OFF.search(words) and not for_a_table))


def is_group_stage(text: str) -> bool:
    """Tell whether a stage's name says that it is played for a table."""
    return bool(_GROUP.search(plain_words(text)))
