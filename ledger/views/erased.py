"""Knowing an erased text or name again, so that importing its file does not bring it back.

Each leaves a salted hash among the secrets. That can confirm a guess of the whole text, and so
stays out of exports.
"""

from collections.abc import Callable, Iterable, Mapping
from secrets import token_hex

from ledger.store.secrets import Secrets
from ledger.store.texts import holds_stand_in, salted_digest, stand_in
from ledger.text.composed import heads
from ledger.text.names import name_key, title_key
from ledger.views.view import View

_KIND = "erased text"
_NAMES = "erased name"
_SALT = "salt"


def remember_erased(view: View, numbers: Mapping[str, int]) -> None:
    """Note the number of the stand-in of each of these texts."""
    marks = Secrets(view.stream, _KIND)
    marks.put(_SALT, salt := marks.get(_SALT) or token_hex(16))
    for text, number in numbers.items():
        marks.put(salted_digest(salt, title_key(text)), str(number))


def erased_numbers(view: View) -> Callable[[str], int]:
    """A function from a text to the number of its stand-in, or to 0 if it was never erased."""
    marks = Secrets(view.stream, _KIND).all()
    if not marks:
        return lambda _: 0
    return lambda text: int(marks.get(salted_digest(marks[_SALT], title_key(text)), 0))


def erased_texts(view: View) -> Callable[[str], str]:
    """A function that gives a text as it is, or its stand-in if it was erased.

    Another file of an erased folder, or session of an erased event, keeps only its own part.
    """
    number_of = erased_numbers(view)

    def as_erased(text: str) -> str:
        for head, end in [(text, len(text)), *heads(text)]:
            if number := number_of(head):
                return stand_in(number) + text[end:]
        return text

    return as_erased


class LostTexts:
    """The stored texts that were erased, wholly or in part, and that no hash tells again."""

    def __init__(self, view: View | None) -> None:
        marks = Secrets(view.stream, _KIND).all() if view and view.erased else {}
        self._marked = {stand_in(int(number)) for key, number in marks.items() if key != _SALT}

    def __contains__(self, text: str) -> bool:
        return holds_stand_in(text) and text not in self._marked


class ErasedNames:
    """Tells the names of erased people in a list of players. With no view, there are none."""

    def __init__(self, view: View | None) -> None:
        marks = Secrets(view.stream, _NAMES).all() if view and view.erased else {}
        self._salt = marks.pop(_SALT, "")
        self._players = {one: int(key) for key, digests in marks.items() for one in digests.split()}
        self.marked = set(map(int, marks))
        """Not those whom version 1 erased, nor any in a ledger that came from an export."""

    def player(self, name: str) -> int:
        """The erased person who had this name, or 0."""
        return self._players.get(salted_digest(self._salt, name_key(name)), 0) if self._salt else 0


def remember_names(view: View, names: Mapping[int, Iterable[str]]) -> None:
    """Note the names of each of these people, who are being erased."""
    marks = Secrets(view.stream, _NAMES)
    marks.put(_SALT, salt := marks.get(_SALT) or token_hex(16))
    for player, own in names.items():
        if digests := sorted({salted_digest(salt, name_key(name)) for name in own}):
            marks.put(str(player), " ".join(digests))
