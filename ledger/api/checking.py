"""Finding faults in what is stored, and repairing them."""

from pathlib import Path

from ledger import results
from ledger.api.arguments import File, Input, pool_if_named, text_of
from ledger.api.base import LedgerBase
from ledger.command import Intent
from ledger.views.people import PlayerNames
from ledger.views.view import View
from projections.core.messages import PYTHON, Wording


class CheckingMethods(LedgerBase):
    def check(
        self, *, pool: str | None = None, output: File | None = None, wording: Wording = PYTHON
    ) -> list[results.Finding]:
        """What cannot be right, or probably is not. `output` gets the repairs, for `apply`."""
        from ledger.admin.files import write_output
        from ledger.queries import checking
        from ledger.writes.repair_file import repair_file

        def work(view: View) -> tuple[list[results.Finding], str]:
            found = checking.check(view, pool_if_named(view, pool))
            head, name = view.stream.head().hash, PlayerNames(view).__getitem__
            return found, repair_file(found, head, name, wording) if output else ""

        findings, text = self._read(work)
        if output:
            write_output(Path(output), text.encode())
        return findings

    def apply(
        self, file: Input, *, reason: str = "", dry_run: bool = False, expect: int | None = None
    ) -> results.Written:
        """Take the steps in a file of repairs, as one decision."""
        from ledger.writes import applying
        from ledger.writes.repair_file import read_steps

        name, text = text_of(file)
        steps = list(read_steps(name, text))
        return self._decide(
            lambda c: applying.apply(c, name, steps), Intent(reason, dry_run, expect)
        )

    def join(
        self,
        event: str,
        keep: str,
        *,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Make two events one. Games that both hold are kept once."""
        from ledger.writes import joining

        return self._decide(lambda c: joining.join(c, event, keep), Intent(reason, dry_run, expect))
