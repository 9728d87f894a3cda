"""Read translations from gettext catalogues.

A package keeps its own in `locale/<code>.po`, a plug-in too. `projections.catalogues` updates them.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.resources import files
from pkgutil import iter_modules
from types import MappingProxyType
from typing import NamedTuple

import projections
from projections.systems import all_systems, system_named

LANGUAGES = ("en", "cs", "fr", "nb")


class _Catalogue(NamedTuple):
    texts: Mapping[str, str]
    plurals: Mapping[str, Sequence[str]]
    plural_rule: Callable[[int], int]


@cache
def _read(package: str, code: str) -> _Catalogue:
    if code not in LANGUAGES:
        raise ValueError(f'There is no language "{code}". Choose from {", ".join(LANGUAGES)}.')
    path = files(package) / "locale" / f"{code}.po"
    if not path.is_file():
        return _Catalogue({}, {}, bool)
    from gettext import c2py

    from babel.messages.pofile import read_po  # slow to import, and English needs none

    with path.open("rb") as file:
        entries = read_po(file)
    texts: dict[str, str] = {}
    forms: dict[str, Sequence[str]] = {}
    for one in entries:
        if one.id and one.string and all(one.string) and not one.fuzzy:
            if one.pluralizable:
                forms.update(dict.fromkeys(one.id, one.string))
            else:
                texts[str(one.id)] = str(one.string)
    return _Catalogue(MappingProxyType(texts), MappingProxyType(forms), c2py(entries.plural_expr))


def catalogue(package: str, code: str) -> Mapping[str, str]:
    """Return one package's translations, by their English text. Unfinished ones are left out."""
    return _read(package, code).texts


def plurals(package: str, code: str) -> Mapping[str, Sequence[str]]:
    """Return the forms of each text that has a plural, by its English singular and plural."""
    return _read(package, code).plurals


def plural_form(package: str, code: str, count: int) -> int:
    """Return which of those forms goes with a number, by the rule in the catalogue's header."""
    return _read(package, code).plural_rule(count)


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
