"""Read the translations of the rules' sentences, from gettext catalogues.

A package keeps its own in `locale/<code>.po`, a plug-in too. `projections.catalogues` updates them.
"""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.resources import files
from pkgutil import iter_modules
from types import MappingProxyType

import projections
from projections.systems import all_systems, system_named

LANGUAGES = ("en", "cs", "fr", "nb")


@cache
def catalogue(package: str, code: str) -> Mapping[str, str]:
    """Return one package's translations, by their English text. Unfinished ones are left out."""
    if code not in LANGUAGES:
        raise ValueError(f'There is no language "{code}". Choose from {", ".join(LANGUAGES)}.')
    path = files(package) / "locale" / f"{code}.po"
    if not path.is_file():
        return MappingProxyType({})
    from babel.messages.pofile import read_po  # slow to import, and English needs none

    with path.open("rb") as file:
        entries = read_po(file)
    return MappingProxyType(
        {str(one.id): str(one.string) for one in entries if one.id and one.string and not one.fuzzy}
    )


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
