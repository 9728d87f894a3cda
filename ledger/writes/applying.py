"""Carrying out a file of steps as one decision."""

import inspect
from collections import Counter
from collections.abc import Callable, Sequence

from sqlalchemy import select

from ledger.command import Command, Staged
from ledger.errors import BadRow, Refused
from ledger.store.facts_findings import FindingsAnswered
from ledger.text.wording import counted
from ledger.views import tables
from ledger.views.findings import stored_findings
from ledger.writes.repair_file import LEAVE, RepairStep
from ledger.writes.steps import STEPS
from projections.core.messages import Message, there_are
from projections.core.parameters import suggest
from projections.core.system import RuleViolation

_NOTHING_STORED = Message("bad-repairs", "Nothing was stored: a step cannot be taken.")
_ADVICE = Message("mend-step", "Change or delete it, and apply the file again.")


def apply(command: Command, file: str, lines: Sequence[RepairStep | BadRow]) -> Staged:
    """Take the steps of a file as a decision of their own."""
    taken, answered = _take(command, file, lines, lambda id_: id_ not in command.view.answered)
    if not answered and not taken:
        raise Refused(
            Message("no-steps", "{file} has no step that is still to be taken.", file=file)
        )
    return Staged("apply", _summary(taken, answered), counted(taken.total(), "step"))


def answer(file: str, lines: Sequence[RepairStep | BadRow], command: Command) -> None:
    """Take the steps of a file within another decision, for the findings that it has raised."""
    raised = {one.id for one in command.findings}
    _take(command, file, lines, raised.__contains__)


def _take(
    command: Command,
    file: str,
    lines: Sequence[RepairStep | BadRow],
    is_asked: Callable[[str], bool],
) -> tuple[Counter[str], dict[str, bool]]:
    """Take each step in turn. A finding with a step under it, or `leave`, is answered.

    Returns the steps by verb, and for each finding answered whether it was left as it is.
    """
    if problems := [problem for line in lines if (problem := _problem(file, line))]:
        raise Refused(_NOTHING_STORED, problems, _ADVICE)
    answered: dict[str, bool] = {}
    taken: Counter[str] = Counter()
    finding = ""
    for step in (line for line in lines if isinstance(line, RepairStep)):
        try:
            if step.verb == "ledger":
                _refuse_unless_this_ledger(command, *step.arguments)
            elif step.verb == "finding":
                finding = step.arguments[0]
            elif not finding or is_asked(finding):
                answered |= {finding: step.verb == LEAVE} if finding else {}
                if step.verb != LEAVE:
                    command.reason = command.reason or f"the steps in {file}"
                    STEPS[step.verb](command, *step.arguments, **step.fields)
                    command.flush()
                    taken[step.verb] += 1
        except (Refused, RuleViolation) as error:
            problem = BadRow(file, step.line, error.message.code, error.message)
            raise Refused(_NOTHING_STORED, [problem], _ADVICE) from None
    lapsed = command.view.unanswered.keys() - {one.id for one in stored_findings(command.view)}
    if answered:
        command.add(FindingsAnswered(findings=tuple(answered)))
    command.answered += (one for one in command.findings if one.id in answered)
    closed = lapsed | answered.keys()
    command.findings[:] = [one for one in command.findings if one.id not in closed]
    # The file's own steps do what some warnings advise.
    kept = (one for one in command.warnings if getattr(one, "code", "") not in _SUPERSEDED)
    command.warnings[:] = dict.fromkeys(kept)
    return taken, answered


_SUPERSEDED = ("lined-up", "still-set-aside")


def _problem(file: str, step: RepairStep | BadRow) -> BadRow | None:
    if isinstance(step, BadRow):
        return step
    marks = {"ledger": 1, "finding": 1, LEAVE: 0}
    if step.verb not in STEPS and step.verb not in marks:
        known = [*STEPS, LEAVE]
        text = Message(
            "no-such-step",
            'there is no step "{verb}".{near}',
            verb=step.verb,
            near=suggest(step.verb, known) or there_are(known),
        )
        return BadRow(file, step.line, "step", text)
    try:
        if step.verb in STEPS:
            inspect.signature(STEPS[step.verb]).bind(None, *step.arguments, **step.fields)
        elif len(step.arguments) != marks[step.verb] or step.fields:
            raise TypeError
    except TypeError:
        shape = inspect.getdoc(STEPS[step.verb]) if step.verb in STEPS else ""
        shape = shape or f"`{step.verb}{' ID' * marks[step.verb]}`"
        text = Message("bad-step", "write it as {shape}", shape=shape)
        return BadRow(file, step.line, "step", text)
    return None


def _refuse_unless_this_ledger(command: Command, head: str) -> None:
    """In another ledger, the same ids are other games and people."""
    hashes = tables.decisions.c.hash
    if not command.view.sql.scalar(select(hashes).where(hashes.startswith(head, autoescape=True))):
        raise Refused(
            Message(
                "other-ledger",
                "these repairs were written for another ledger: {action:check {option:output}} "
                "writes this one's",
            )
        )


def _summary(taken: Counter[str], answered: dict[str, bool]) -> str:
    kinds = ", ".join(f"{count:,} {verb}" for verb, count in taken.items())
    left = sum(answered.values())
    said = [
        f"Took {counted(taken.total(), 'step')} ({kinds})." if taken else "",
        f"Repaired {counted(len(answered) - left, 'finding')}." if len(answered) > left else "",
        f"Left {counted(left, 'finding')} as it is." if left else "",
    ]
    return " ".join(filter(None, said))
