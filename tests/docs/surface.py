"""What scripts may depend on, one promise a line.

`python -m tests.docs.surface` adds the new ones to surface.txt, and never takes one away.
"""

import dataclasses
import inspect
from pathlib import Path

import ledger
from ledger import formatting, results
from ledger.readers import reader, records
from ledger.readers.source import Source
from projections.systems import SYSTEMS, system_named
from tests.docs.manual import commands, flags

PROMISED = Path(__file__).with_name("surface.txt")
OF_A_SOURCE = ("name", "data", "text", "rows", "head", "top", "options")


def methods():
    names = (name for name in dir(ledger.Ledger) if not name.startswith("_"))
    return {name: getattr(ledger.Ledger, name) for name in names}


def arguments(function):
    return [one for one in inspect.signature(function).parameters.values() if one.name != "self"]


def result_types():
    found = (one for one in vars(results).values() if inspect.isclass(one))
    return [one for one in found if issubclass(one, results.Result) and one is not results.Result]


def parameters(system):
    """Those of every edition, each with its default in the first edition that has it."""
    editions = reversed(system_named(system).editions.values())
    return {parameter.key: parameter for edition in editions for parameter in edition}


def _of_call(name, function):
    yield name
    for place, one in enumerate(arguments(function), 1):
        yield f"{name}({one.name})"
        if one.kind is not one.KEYWORD_ONLY:
            yield f"{name}({one.name}) is argument {place}"
        if one.default is not one.empty:
            yield f"{name}({one.name}) is optional"


def _of_commands():
    for name, command in commands().items():
        words = f"ratings {name}".strip()
        yield words
        yield from (f"{words} {flag}" for flag in flags(command))
        taken = (one for one in command.params if one.param_type_name == "argument")
        yield from (f"{words} argument {place}" for place, _ in enumerate(taken, 1))


def _of_library():
    yield from (f"ledger.{name}" for name in ledger.__all__ if hasattr(ledger, name))
    for name in ("Ledger", "Refused", "Damaged", "BadRow"):
        yield from _of_call(name, getattr(ledger, name))
    for name, method in methods().items():
        yield from _of_call(f"Ledger.{name}", method)
    yield from _of_call("results.as_data", results.as_data)
    for kind in result_types():
        yield from (f"results.{kind.__name__}.{one.name}" for one in dataclasses.fields(kind))
    yield from (f"formatting.{name}" for name in formatting.__all__)
    source = Source("games.csv", b"date")
    yield from (f"readers.Source.{name}" for name in OF_A_SOURCE if hasattr(source, name))
    for module in (reader, records):
        for name, kind in inspect.getmembers(module, inspect.isclass):
            if kind.__module__ == module.__name__:
                yield from _of_call(f"readers.{name}", kind)


def surface():
    rules = (f"rule {system} {key}" for system in SYSTEMS for key in parameters(system))
    return {*_of_commands(), *_of_library(), *rules}


def promised():
    return set(PROMISED.read_text("utf-8").splitlines())


if __name__ == "__main__":
    PROMISED.write_text("\n".join(sorted(promised() | surface())) + "\n", "utf-8")
