"""Read translations from gettext catalogues.

A package keeps its own in `locale/<code>.po`, a plug-in too. `projections.catalogues` updates them.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.resources import files
from pkgutil import iter_modules
from types import MappingProxyType
from typing import Any

import projections
from projections.systems import all_systems, system_named

LANGUAGES = ("en", "cs", "fr", "nb")


@cache
def _entries(package: str, code: str) -> list[tuple[Any, Any]]:
    """Return each finished entry's English and translation. Those of a plural are sequences."""
    if code not in LANGUAGES:
        raise ValueError(f'There is no language "{code}". Choose from {", ".join(LANGUAGES)}.')
    path = files(package) / "locale" / f"{code}.po"
    if not path.is_file():
        return []
    from babel.messages.pofile import read_po  # slow to import, and English needs none

    with path.open("rb") as file:
        entries = read_po(file)
    finished = (one for one in entries if one.id and one.string and all(one.string))
    return [(one.id, one.string) for one in finished if not one.fuzzy]


@cache
def catalogue(package: str, code: str) -> Mapping[str, str]:
    """Return one package's translations, by their English text. Unfinished ones are left out."""
    entries = _entries(package, code)
    return MappingProxyType({text: own for text, own in entries if isinstance(text, str)})


@cache
def plurals(package: str, code: str) -> Mapping[str, Sequence[str]]:
    """Return the forms of each text that has a plural, by its English singular and plural."""
    entries = [one for one in _entries(package, code) if not isinstance(one[0], str)]
    return MappingProxyType({text: forms for english, forms in entries for text in english})


@cache
def plural_rule(code: str) -> Callable[[int], int]:
    """Return the function that says which of a language's forms goes with a number."""
    from gettext import c2py

    from babel.messages.plurals import get_plural

    return c2py(get_plural(code).plural_expr)


@cache
def translations(code: str, system: str | None = None) -> Mapping[str, str]:
    """Return the rules' translations, for `words.render`.

    With a system's name, its own catalogue wins where two packages translate one text.
    """
    packages = [
        f"projections.{module.name}"
        for module in iter_modules(projections.__path__)
        if module.ispkg
    ]
    if code == "en":
        return MappingProxyType({})
    packages += map(package_of, [system_named(system)] if system else all_systems())
    return MappingProxyType(
        {text: own for package in packages for text, own in catalogue(package, code).items()}
    )


def package_of(system: object) -> str:
    """Return the name of the package that defines a system."""
    module = type(system).__module__
    return import_module(module).__package__ or module
