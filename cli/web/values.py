"""What a browser sent: the texts of a form or of an address, and uploaded files."""

import re
from collections.abc import Iterable, Sequence

from ledger import Refused
from ledger.formatting import Message

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
_CHOSEN_PLAYER = re.compile(r".*\((p[0-9]{1,15})\)")
WAS = "was:"
"""Before a field's name, the value that the form first showed in it."""


def cleaned(text: str) -> str:
    return _CONTROLS.sub("", text).strip()


class Values:
    """Texts by name. One that was not sent is ""."""

    def __init__(
        self, pairs: Iterable[tuple[str, str]] = (), files: Sequence[tuple[str, bytes]] = ()
    ) -> None:
        self.files = files
        self._texts: dict[str, list[str]] = {}
        for name, text in pairs:
            self._texts.setdefault(cleaned(name), []).append(cleaned(text))

    def __contains__(self, name: str) -> bool:
        return name in self._texts

    def __getitem__(self, name: str) -> str:
        return self._texts.get(name, [""])[-1]

    def get(self, name: str, unsent: str) -> str:
        return self._texts.get(name, [unsent])[-1]

    def optional(self, name: str) -> str | None:
        return self[name] or None

    def ticked(self, name: str) -> bool:
        return self[name] == "yes"

    def all(self, name: str) -> list[str]:
        return [text for text in self._texts.get(name, ()) if text]

    def lines(self, name: str) -> list[str]:
        return [line.strip() for line in self[name].splitlines() if line.strip()]

    def under(self, prefix: str) -> dict[str, str]:
        """Return the texts whose names start so, by the rest of their names."""
        names = (name for name in self._texts if name.startswith(prefix))
        return {name.removeprefix(prefix): self[name] for name in names}

    def filled(self, names: Iterable[str]) -> dict[str, str]:
        return {name: self[name] for name in names if self[name]}

    def changed(self, names: Iterable[str]) -> dict[str, str]:
        """Return what was typed over a form's first values, which may be out of date by now."""
        sent = (name for name in names if name in self)
        return {name: self[name] for name in sent if self[name] != self[WAS + name]}

    def player(self, name: str) -> str:
        """Return a player as `Ledger` takes one. Completion writes a namesake as "Name (p7)"."""
        chosen = _CHOSEN_PLAYER.fullmatch(self[name])
        return chosen[1] if chosen else self[name]

    def pairs(self, name: str) -> dict[str, str]:
        """Return the lines of a field that holds NAME=VALUE on each."""
        parts = [line.partition("=") for line in self.lines(name)]
        for key, sign, _ in parts:
            if not sign:
                template = '"{text}" needs a = between the name and the value.'
                raise Refused(Message("no-pair", template, text=key, field=name))
        return {key.strip(): value.strip() for key, _, value in parts}

    def whole_number(self, name: str) -> int | None:
        if not (text := self[name].replace("−", "-")):
            return None
        if not re.fullmatch(r"[+-]?[0-9]{1,15}", text):
            template = '"{text}" is not a whole number.'
            raise Refused(Message("no-number", template, text=self[name], field=name))
        return int(text)
