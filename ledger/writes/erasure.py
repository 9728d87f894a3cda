"""Erasing a person: their details go, and their games count as before."""

from sqlalchemy import select

from ledger.command import Command
from ledger.errors import Refused
from ledger.results import Written
from ledger.store import schema
from ledger.store.facts import PlayersErased
from ledger.store.sql import delete_in
from ledger.text.names import title_key
from ledger.views import tables
from ledger.views.lookup import find_player


def erase(command: Command, text: str) -> Written:
    view = command.view
    keys = view.group(find_player(view, text))
    notes = [row.note() for row in view.stream.personal(keys)]
    spellings = {title_key(name) for note in notes for name in (note.name, *note.aliases) if name}
    if any(spelling in title_key(command.reason) for spelling in spellings if len(spelling) > 3):
        raise Refused("The reason is kept for ever: write it without the person's name.")
    _warn_of_free_text(command, spellings)
    delete_in(view.sql, schema.personal.c.player, keys)
    command.add(PlayersErased(players=tuple(keys)))
    ids = ", ".join(f"p{key}" for key in keys)
    summary = f"Erased the names, ids and club of {ids}. Their games count as before."
    return command.close("erase", summary, ids)


def _warn_of_free_text(command: Command, spellings: set[str]) -> None:
    events, made = tables.events.c, tables.decisions.c
    texts = {
        "e": select(events.id, events.name),
        "d": select(made.id, made.reason + " " + made.subject + " " + made.author),
    }
    naming = [
        f"{letter}{number}"
        for letter, query in texts.items()
        for number, text in command.view.sql.execute(query)
        if any(spelling in title_key(text) for spelling in spellings if len(spelling) > 3)
    ]
    if naming:
        command.warnings.append(
            f"The name also stands in free text, which erasing cannot reach: {', '.join(naming)}."
        )
