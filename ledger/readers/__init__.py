"""Files in, records with their source lines out.

Commands that read no file import this package for its records, so the rest loads on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ledger.readers.files import read_files
    from ledger.readers.registry import readers
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(name)
        module = "files" if name == "read_files" else "registry"
        return getattr(import_module(f"{__name__}.{module}"), name)


__all__ = ["read_files", "readers"]
