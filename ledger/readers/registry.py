"""Find the readers: the modules that define `READER`, and what other packages add."""

from functools import cache
from importlib import import_module

from ledger.errors import Refused
from ledger.readers import bloodbowl, bridge, chess, tables
from ledger.readers.reader import Reader
from projections.core.messages import Message

ENTRY_POINTS = "ratings_ledger.readers"


def readers() -> list[Reader]:
    """Return the readers, plug-ins first, so that one can take a dialect of a built-in format.

    Raises Refused for a plug-in that does not load: without it, its files could be misread.
    """
    return [*_plug_ins(), *_built_in()]


@cache
def _built_in() -> tuple[Reader, ...]:
    from pkgutil import iter_modules

    modules = (
        import_module(f"{package.__name__}.{module.name}")
        for package in (bloodbowl, bridge, chess, tables)
        for module in iter_modules(package.__path__)
    )
    found = (module.READER for module in modules if hasattr(module, "READER"))
    return tuple(sorted(found, key=lambda reader: reader.name))


def _plug_ins() -> list[Reader]:
    from importlib.metadata import entry_points

    found = []
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name):
        package = entry.dist.name if entry.dist else entry.module
        advice = Message(
            "mend-plug-in", "Mend, upgrade or uninstall the package {package}.", package=package
        )
        plug_in = f'"{entry.name}" ({entry.value})'
        try:
            reader = entry.load()
        except Exception as error:
            message = Message(
                "plug-in-not-loaded",
                "The reader plug-in {plug_in} does not load: {error}.",
                plug_in=plug_in,
                error=repr(error),
            )
            raise Refused(message, advice=advice) from error
        if not isinstance(reader, Reader):
            message = Message(
                "plug-in-not-reader",
                "The reader plug-in {plug_in} is not a Reader.",
                plug_in=plug_in,
            )
            raise Refused(message, advice=advice)
        found.append(reader)
    return found
