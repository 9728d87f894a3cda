"""The working and the parameters' meanings in the languages of the regulations."""

import tomllib
from collections.abc import Iterator, Mapping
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
    found = dict(_filled(catalogue.pop("patterns")))
    for section in catalogue.values():
        found.update(section)
    return MappingProxyType(found)


def _filled(patterns: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Meanings that differ only by a name which is the same in every language."""
    from projections.five_elo.rules import CLASSES
    from projections.masterpoints.edition import TITLES
    from projections.tbn.rules import HANDICAPS

    names = {
        "{class}": list(CLASSES),
        "{tier}": [str(tier) for tier in HANDICAPS],
        "{title}": [title for title, _, _ in TITLES.values()],
    }
    for english, text in patterns.items():
        (gap,) = (gap for gap in names if gap in english)
        for name in names[gap]:
            yield english.replace(gap, name), text.replace(gap, name)
