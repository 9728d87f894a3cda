"""When a new release rated the ledger differently, and who moved."""

from ledger.store.reratings import Rerating, load_reratings
from ledger.views.view import View

__all__ = ["Rerating", "reratings"]


def reratings(view: View, after: int = 0) -> list[Rerating]:
    """Those since the ledger reached a position, oldest first.

    A past state is always worked out by today's release, so no comparison of states shows them.
    """
    return [one for one in load_reratings(view.stream.sql) if one.position >= after]
