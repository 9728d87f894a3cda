"""The working and the parameters' meanings in the languages of the regulations."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from types import MappingProxyType

LANGUAGES = ("en", "cs", "fr", "nb")


@cache
def translations(code: str) -> Mapping[str, str]:
    """English text → its translation, for `words.render`. English itself needs none."""
    if code not in LANGUAGES:
        raise ValueError(f'There is no language "{code}". Choose from {", ".join(LANGUAGES)}.')
    if code == "en":
        return MappingProxyType({})
    catalogue = tomllib.loads((files(__name__) / f"{code}.toml").read_text("utf-8"))
    return MappingProxyType(
        {english: text for section in catalogue.values() for english, text in section.items()}
    )
