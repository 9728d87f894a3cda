"""Files in, records with their source lines out. No format is loaded until one is needed."""

from ledger.readers.files import read_files
from ledger.readers.registry import readers

__all__ = ["read_files", "readers"]
