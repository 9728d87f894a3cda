"""Findings, each with its repair to accept or decline."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from cli.web.calls import Call, call
from cli.web.forms import Form
from cli.web.values import Values
from cli.web.visit import Visit
from cli.web.writing import write
from ledger import Refused
from ledger.formatting import Message
from ledger.results import Finding

MOST_SHOWN = 200
_LARGE = 20_000
"""With more games than this, checking takes long enough to run apart."""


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


def by_kind(findings: Iterable[Finding]) -> dict[str, list[Finding]]:
    kinds: dict[str, list[Finding]] = {}
    for one in findings:
        kinds.setdefault(one.kind, []).append(one)
    return kinds


def meanings(visit: Visit) -> Mapping[str, Sequence[str]]:
    """Return what an unknown word may mean, by its field."""

    def read() -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for pool in visit.pools_taking("games"):
            for field in visit.ledger.form("word", pool=pool.name).fields:
                found[field.name] = sorted({*found.get(field.name, ()), *field.choices})
        return found

    return visit.remembered("meanings", read)


@write("/officer/findings")
def findings(visit: Visit) -> Form:
    """What cannot be right, or probably is not."""
    _, slow = visit.words, sum(pool.games for pool in visit.pools) > _LARGE
    found: list[Finding] = visit.remembered("check", lambda: visit.run(call("check"), slow=slow))

    def answer(values: Values) -> Call:
        if not (repairs := repairs_from(values)):
            raise Refused(Message("no-answer", "Answer at least one finding first."))
        return call("apply", repairs)

    return Form(
        _("Findings"),
        [],
        answer,
        "/officer/findings",
        about=_("What cannot be right, or probably is not. An answer is never asked for again."),
        confirm=_("Store the answers"),
        slow=slow,
        template="findings",
        shown={
            "kinds": by_kind(found[:MOST_SHOWN]),
            "unshown": len(found[MOST_SHOWN:]),
            "meanings": meanings(visit),
        },
    )
