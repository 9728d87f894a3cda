"""Leagues, cups and series: their entrants, events and tables."""

from ledger.errors import Refused
from ledger.text.names import tidy, title_key
from ledger.views.competitions import Competition, competitions_of
from ledger.views.lookup import choose_pool
from ledger.views.view import View
from projections.core.messages import Message
from projections.core.parameters import suggest


def find_competition(view: View, text: str, pool: str | None = None) -> Competition:
    """Return the one competition with this name, or an id such as c3. Raises Refused."""
    pools = [choose_pool(view.pools, pool).name] if pool else view.pools
    known = [one for one in competitions_of(view).by_id.values() if one.pool in pools]
    found = [one for one in known if title_key(one.name) == title_key(text)]
    found = found or [one for one in known if f"c{one.id}" == title_key(text)]
    if len(found) > 1:
        names = ", ".join(one.pool for one in found)
        raise Refused(
            Message("which-pool", "Say which pool, with {option:pool}: {pools}.", pools=names)
        )
    if not found:
        raise Refused(
            Message(
                "no-such-competition",
                'There is no competition "{text}".{near} {action:competitions} lists them, and '
                "{action:add_competition} adds one.",
                text=tidy(text),
                near=suggest(text, (one.name for one in known)),
                field="competition",
            )
        )
    return found[0]
