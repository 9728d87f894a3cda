"""Storing the people whom an import's records name, and what it learnt of them."""

from dataclasses import replace

from ledger.command import Command
from ledger.importing.directory import Directory
from ledger.store.facts import PlayersMerged
from ledger.store.personal import Note


class Admissions:
    """Gives strangers their lasting keys. Nobody is stored who is not admitted."""

    def __init__(self, command: Command, directory: Directory) -> None:
        self._command, self._directory = command, directory
        self.root = directory.root
        self.keys: dict[int, int] = {}
        """The lasting key of each key that was admitted."""
        self.new: list[int] = []  # the strangers among them

    def admit(self, key: int) -> int:
        """Return the lasting key of someone who is in a record that will be stored."""
        if key not in self.keys:
            if key < 0 and key in self._directory.same:
                self.keys[key] = self.admit(self._directory.same[key])
            elif key < 0:
                self.keys[key] = self._command.number("p")
                self.new.append(key)
            else:
                self.keys[key] = key
        return self.keys[key]

    def stored_as(self, key: int) -> int | None:
        """Return someone's lasting key, unless they are a stranger who was not admitted."""
        return key if key > 0 else self.keys.get(key)

    def store(self) -> None:
        """A new person's name outlives a revert, since later records may name them. Ids, clubs and
        other spellings go with the import, but for an id that alone tells who someone is."""
        directory = self._directory
        for gone, keep in directory.same.items():
            if gone > 0:
                self._command.add(PlayersMerged(duplicate=gone, keep=self.admit(keep)))
            elif keep > 0:
                self.admit(keep)
        lasting: dict[int, Note] = {}
        revocable: dict[int, Note] = {}
        for key, stored_as in self.keys.items():
            if note := directory.learnt.get(key):
                if key < 0:
                    by_id = not note.name or directory.has_namesake(key)
                    lasting[stored_as] = Note(name=note.name, ids=note.ids if by_id else [])
                    if not (note.ids or note.aliases or note.club):
                        continue
                    note = replace(note, name=None, ids=[] if by_id else note.ids)
                if note != Note():
                    revocable[stored_as] = note
        self._command.note(lasting, lasting=True)
        self._command.note(revocable, lasting=False)
