"""An event-sourced ratings ledger. The public API is what this module and `ledger.results` name."""

from typing import TYPE_CHECKING

from ledger.errors import BadRow, Damaged, LedgerError, Refused, Unavailable

if TYPE_CHECKING:
    from ledger.api import Ledger
else:

    def __getattr__(name: str) -> object:
        # The database libraries take most of a second to load, and `--help` needs none of them.
        if name == "Ledger":
            from ledger.api import Ledger

            return Ledger
        raise AttributeError(f"module 'ledger' has no attribute {name!r}")


__all__ = ["BadRow", "Damaged", "Ledger", "LedgerError", "Refused", "Unavailable"]
