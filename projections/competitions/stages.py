"""The names of a cup's stages, in English, Czech, French and Norwegian."""

import re
import unicodedata

FINAL, THIRD_PLACE = 2, 3
"""A stage is known by how many are left in it; the match for third place comes before the final."""

_KNOCKOUT = {
    FINAL: r"(grande? |la |the )?finale?n?",
    THIRD_PLACE: r"petite finale|bronze ?finale?|bronsefinale|(match |zapas )?(for |pour la |o )?"
    r"(third|3rd|3e|3eme|troisieme|3|treti) (place|misto|plass)( match| play ?off)?",
    4: r"(semi|demi|demie)s? ?(finale?[sr]?)?|1/2( de)?( finale?s?)?",
    8: r"(quarter|quart|kvart|ctvrt)s? ?(de )?(finale?[sr]?)?|1/4( de)?( finale?s?)?",
    16: r"(huitiemes?|1/8e?)|(huitieme|8e|8eme|1/8e?|osmi|attedels)s? ?(de )?finale?[sr]?|"
    r"(round of|last) 16",
    32: r"(seiziemes?|1/16e?)|(seizieme|16e|16eme|1/16e?|sestnacti)s? ?(de )?finale?[sr]?|"
    r"(round of|last) 32",
    64: r"(32e|32eme|1/32e?)s? ?(de )?finale?s?|(round of|last) 64",
}
_GROUP = re.compile(r"\b(group|groupe|poule|pool|skupin|gruppe|pulje|league|regul|swiss)")


def plain_words(text: str) -> str:
    """Return a stage's name without capitals, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[\w/]+", bare))


def knockout_order(text: str) -> int | None:
    """Return a number that rises towards the final, or None unless this is a knock-out stage."""
    words = plain_words(text)
    return next((-left for left, name in _KNOCKOUT.items() if re.fullmatch(name, words)), None)


def is_group_stage(text: str) -> bool:
    """Tell whether a stage's name says that it is played for a table."""
    return bool(_GROUP.search(plain_words(text)))
