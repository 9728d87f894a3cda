"""People in a page.

Sentences and cells are made as plain text with a token for each person, and so are escaped whole.
The finished page then has its tokens exchanged for links. A token is fenced by a lone surrogate,
which no stored text can hold, so that no name or reason can forge one.
"""

from collections.abc import Collection, Mapping

from markupsafe import escape

from ledger.views.people import Identity

_FENCE = "\ud800"


def key_of(player_id: str) -> int:
    return int(player_id[1:])


def token(key: int) -> str:
    return f"{_FENCE}{key}{_FENCE}" if key else ""


def names_anybody(text: str) -> bool:
    return _FENCE in text


class People:
    """Everybody's name. `erased` is what stands for a name that is gone, with a gap for the id."""

    def __init__(self, found: Mapping[int, Identity], paged: Collection[int], erased: str) -> None:
        self.found, self.paged = found, paged
        self.names = {
            key: erased.format(id=f"p{key}") if one.erased else one.shown
            for key, one in found.items()
        }
        self._html = {
            str(key): f'<a href="../players/p{key}.html">{escape(name)}</a>'
            if key in paged
            else f"<i>{escape(name)}</i>"
            for key, name in self.names.items()
        }

    def plain(self, text: str) -> str:
        """With names, for where a link cannot go."""
        parts = text.split(_FENCE)
        parts[1::2] = (self.names[int(key)] for key in parts[1::2])
        return "".join(parts)

    def linked(self, page: str, root: str) -> str:
        """`root` is the way from the page to the top of the site."""
        parts = page.split(_FENCE)
        links = [self._html[key] for key in parts[1::2]]
        parts[1::2] = links if root else [one.replace('href="../', 'href="', 1) for one in links]
        return "".join(parts)
