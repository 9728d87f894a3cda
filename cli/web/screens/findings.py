"""Findings, each with its repair to accept or decline."""

from cli.findings import by_kind
from cli.web.answers import MOST_SHOWN, meanings, repairs_from
from cli.web.calls import Call, call
from cli.web.choosing import is_large
from cli.web.forms import WriteForm
from cli.web.values import Values
from cli.web.visit import Visit
from cli.web.writing import write
from ledger import Refused
from ledger.formatting import Message
from ledger.results import Finding


@write("/officer/findings")
def findings(visit: Visit) -> WriteForm:
    """What cannot be right, or probably is not."""
    _, slow = visit.words, is_large(visit)
    found: list[Finding] = visit.remembered("check", lambda: visit.run(call("check"), slow=slow))

    def answer(values: Values) -> Call:
        if not (repairs := repairs_from(values)):
            raise Refused(Message("no-answer", "Answer at least one finding first."))
        return call("apply", repairs)

    return WriteForm(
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
