"""Sources to follow: what these methods return."""

from collections.abc import Mapping

from ledger.results.base import Result

__all__ = ["SourceInfo"]


class SourceInfo(Result):
    name: str
    pool: str | None
    kind: str | None  # file, folder, sheet or link; None for one that was only imported
    place: str | None  # its path, or of a link only the host
    options: Mapping[str, object]
