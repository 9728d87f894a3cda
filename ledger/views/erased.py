"""Knowing an erased text again, so that importing its file once more does not bring it back.

Each leaves a salted hash among the secrets. That can confirm a guess of the whole text, and so
stays out of exports.
"""

from collections.abc import Callable, Mapping
from secrets import token_hex

from ledger.store.secrets import Secrets
from ledger.store.texts import salted_digest, stand_in
from ledger.text.names import title_key
from ledger.views.view import View

_KIND = "erased text"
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
    """A function that gives a text as it is, or its stand-in if it was erased."""
    number_of = erased_numbers(view)
    return lambda text: stand_in(number) if (number := number_of(text)) else text
