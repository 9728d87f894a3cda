"""What a front end of one's own needs, and the command line does not."""

from ledger import results
from ledger.api.base import LedgerBase


class FormMethods(LedgerBase):
    def position(self) -> int:
        """Where the ledger stands. While that is the same, so is every rating."""
        return self._read(lambda view: view.position)

    def form(self, subject: str, *, pool: str | None = None) -> results.Form:
        """The fields that `correct` takes for an id, or those of a kind of write."""
        from ledger.writes import forms

        if subject == "columns" and not pool:  # there may be no ledger yet
            blank = [results.FormField(name=n, value="", choices=()) for n in forms.columns()]
            return results.Form(pool=None, fields=blank)
        return self._read(lambda view: forms.form(view, subject, pool))
