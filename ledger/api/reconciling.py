"""Comparing with a list kept elsewhere."""

from collections.abc import Mapping

from ledger import results
from ledger.api.arguments import NOTHING, Input, Number, given_file, reading_options
from ledger.api.base import LedgerBase
from ledger.errors import Refused
from ledger.views.lookup import (
    Day,
    choose_pool,
    read_day,
)
from projections.core.exact import number
from projections.core.messages import Message


class ReconcilingMethods(LedgerBase):
    def reconcile(
        self,
        file: Input,
        *,
        pool: str | None = None,
        as_of: Day | None = None,
        tolerance: Number = 0,
        headers: Mapping[str, str] = NOTHING,
        date_order: str | None = None,
        encoding: str | None = None,
    ) -> results.Reconciliation:
        """Compare with a list kept elsewhere. `as_of` dates the figures that have no date."""
        from ledger.importing.reading import Remembered, read
        from ledger.importing.request import ImportRequest
        from ledger.queries import reconciling

        try:
            allowed = abs(number(str(tolerance)))
        except ValueError:
            raise Refused(
                Message(
                    "bad-tolerance",
                    'The tolerance "{text}" must be a number.',
                    text=str(tolerance),
                    field="tolerance",
                )
            ) from None
        options = reading_options(None, date_order, encoding, headers, {})
        request = ImportRequest(options, pool=pool)
        files = read([given_file(file)], request, self._read(Remembered.of))
        readings = [one.reading for one in files]
        return self._read(
            lambda v: reconciling.reconcile(
                v, choose_pool(v.pools, pool), readings, read_day(as_of), allowed
            )
        )
