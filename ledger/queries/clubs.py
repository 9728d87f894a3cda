"""Who belongs to a club."""

from collections.abc import Collection

from ledger.errors import Refused
from ledger.queries.members import clubs_on
from ledger.text.names import title_key
from ledger.views.view import View
from projections.core.history import END_OF_TIME
from projections.core.messages import Message
from projections.core.parameters import suggest


def of_club(view: View, players: Collection[int], club: str, day: str = "") -> set[int]:
    """Return those of these players who are of a club on a day. Raises Refused if none is."""
    clubs = clubs_on(view, players, day or END_OF_TIME)
    found = {player for player, name in clubs.items() if title_key(name) == title_key(club)}
    if not found:
        raise Refused(
            Message(
                "unknown-club",
                'Nobody on the list is of the club "{club}".{near}',
                club=club,
                near=suggest(club, set(clubs.values())),
                field="club",
            )
        )
    return found
