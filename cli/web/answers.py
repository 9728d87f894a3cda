"""The officer's answers to findings, from a form to a file of repairs."""

from collections.abc import Iterator, Mapping, Sequence

from cli.web.values import Values
from cli.web.visit import Visit

MOST_SHOWN = 200


def repairs_from(values: Values) -> tuple[str, bytes] | None:
    """Return the officer's answers as a file of repairs, or None if there are none."""
    text = "\n".join(_steps(values))
    return ("the answers", text.encode()) if text else None


def _steps(values: Values) -> Iterator[str]:
    for id, answer in sorted(values.under("answer:").items()):
        if answer == "leave":
            yield from (f"finding {id}", "leave")
        elif answer == "repair":
            meaning = values[f"meaning:{id}"].replace("\\", "\\\\").replace('"', '\\"')
            yield f"finding {id}"
            yield from (step.replace("=?", f"={meaning}") for step in values.lines(f"steps:{id}"))


def meanings(visit: Visit) -> Mapping[str, Sequence[str]]:
    """Return what an unknown word may mean, by its field."""

    def read() -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for pool in visit.pools_taking("games"):
            for field in visit.ledger.form("word", pool=pool.name).fields:
                found[field.name] = sorted({*found.get(field.name, ()), *field.choices})
        return found

    return visit.remembered("meanings", read)
