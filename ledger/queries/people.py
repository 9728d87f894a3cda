"""Listing people with their ids, clubs and spellings."""

from ledger.results import Player
from ledger.views.lookup import candidates, find_player
from ledger.views.people import identities, merged_identities
from ledger.views.view import View


def players(view: View, text: str | None) -> list[Player]:
    """Return everybody, or the players who go by this name or id."""
    if text:
        keys = {view.root(key) for key in candidates(view, text)} or {find_player(view, text)}
    else:
        keys = identities(view).keys() - view.merged.keys()
    return [
        Player(
            id=f"p{key}",
            name=one.shown,
            ids=one.ids,
            club=one.club or None,
            aliases=one.aliases,
            merged=[f"p{member}" for member in view.group(key)[1:]],
            initials=one.initials,
        )
        for key, one in sorted(merged_identities(view, keys).items())
    ]
