"""Saying who is who: adding people, and their names, ids and clubs."""

from collections.abc import Sequence

from ledger.command import Command, Staged
from ledger.errors import Refused
from ledger.results import PlayerAdded
from ledger.store.personal import Note
from ledger.text.names import federation_id, id_key, is_placeholder_id, issuer_of, name_key, tidy
from ledger.views.lookup import find_player
from ledger.views.people import Identity, merged_identities, players_known_as
from ledger.views.view import View
from ledger.writes.adjustments import add_directive
from ledger.writes.fields import checked_name
from projections.core.messages import Message


def living_player(view: View, text: str) -> Identity:
    """Find a player who has not been erased."""
    key = find_player(view, text)
    if key in view.erased:
        raise Refused(
            Message(
                "erased", "p{player} was erased: nothing more can be recorded of them.", player=key
            )
        )
    return merged_identities(view, [key])[key]


def _others(view: View, key: str, player: int = 0) -> list[Identity]:
    """Who else goes by this name key or id key."""
    roots = {view.root(holder) for holder in players_known_as(view, [key]).get(key, ())} - {player}
    return [one for _, one in sorted(merged_identities(view, roots).items())]


def _ids(command: Command, texts: Sequence[str]) -> list[str]:
    issuers = {pool.home.system.issuer for pool in command.pools.values()}
    issuer = issuers.pop() if len(issuers) == 1 else ""
    found = [federation_id(text, issuer) for text in texts]
    for text, identifier in zip(texts, found, strict=True):
        if is_placeholder_id(text):
            raise Refused(
                Message(
                    "placeholder-id",
                    '"{text}" is a placeholder, which files give to anyone who has no number: '
                    "give the player's own, or none.",
                    text=text,
                    field="ids",
                )
            )
        if not issuer_of(identifier):
            raise Refused(
                Message(
                    "not-an-id",
                    '"{text}" is not an id: write it with its issuer, as in fide:1503014.',
                    text=text,
                    field="ids",
                )
            )
    return found


def _free_ids(command: Command, texts: Sequence[str], player: int = 0) -> list[str]:
    found = _ids(command, texts)
    for identifier in found:
        for other in _others(command.view, id_key(identifier), player):
            raise Refused(
                Message(
                    "id-taken",
                    "{id} belongs to {other}: merge the two, or take it away with "
                    "{action:edit_player {option:drop_ids}}.",
                    id=identifier,
                    other=str(other),
                    field="ids",
                )
            )
    return found


def warn_of_namesakes(command: Command, name: str, player: int) -> None:
    for other in _others(command.view, name_key(name), player):
        command.warnings.append(
            Message(
                "namesake",
                "{other} has the same name: from now on a file must give an id to tell them apart.",
                other=str(other),
            )
        )


def add(
    command: Command,
    name: str,
    ids: Sequence[str],
    club: str | None,
    rating: str | None,
    date: str,
    pool_name: str | None,
    system: str | None,
    namesake: bool,
) -> PlayerAdded:
    """Add a person, seeded if there is a rating. Only the name outlives a revert."""
    name = checked_name(name)
    seeded = rating is not None
    pool = command.pool(pool_name, system, needs="seed") if seeded or system else None
    own = _free_ids(command, ids)
    for other in _others(command.view, name_key(name)):
        if not namesake and set(map(issuer_of, own)).isdisjoint(map(issuer_of, other.ids)):
            raise Refused(
                Message(
                    "name-taken",
                    "There is already {other}. For another person, add {option:namesake}.",
                    other=str(other),
                )
            )
    key = command.number("p")
    warn_of_namesakes(command, name, key)
    command.note({key: Note(name=name)}, lasting=True)
    if own or club:
        command.note({key: Note(ids=own, club=tidy(club or "") or None)}, lasting=False)
    if pool and rating is not None:
        add_directive(command, pool, "seed", date, key, {"rating": rating})
    written = command.close("add", f"Added {name} as p{key}.", f"p{key}")
    return PlayerAdded(**vars(written), player=f"p{key}")


def edit(
    command: Command,
    text: str,
    ids: Sequence[str],
    drop_ids: Sequence[str],
    club: str | None,
    initials: bool | None = None,
) -> Staged:
    """Change ids and club. A new id replaces the player's old one from the same issuer."""
    view = command.view
    person = living_player(view, text)
    added, dropped = _free_ids(command, ids, person.player), _ids(command, drop_ids)
    if not added and not dropped and club is None and initials is None:
        raise Refused(
            Message(
                "no-change",
                "Say what to change: {option:ids}, {option:drop_ids}, {option:club} or "
                "{option:initials}.",
            )
        )
    for identifier in set(dropped) - set(person.ids):
        raise Refused(
            Message(
                "no-such-id",
                "{person} has no id {id}.",
                person=str(person),
                id=identifier,
                field="drop_ids",
            )
        )
    dropped += [i for i in person.ids if issuer_of(i) in map(issuer_of, added) and i not in added]
    club = None if club is None else tidy(club)
    notes = {
        key: Note(dropped_ids=dropped, club=club, initials=initials)
        for key in view.group(person.player)
    }
    notes[person.player].ids = added
    command.note(notes, lasting=False)
    return Staged("edit", f"Edited {person.shown}.", f"p{person.player}")


def rename(command: Command, text: str, name: str) -> Staged:
    """Give a player a new name. The old one stays as an alias."""
    person, name = living_player(command.view, text), checked_name(name)
    warn_of_namesakes(command, name, person.player)
    command.note({person.player: Note(name=name)}, lasting=False)
    summary = f"{person.shown} is now {name}; files with the old name still find them."
    return Staged("rename", summary, f"p{person.player}")


def alias(command: Command, text: str, name: str) -> Staged:
    """Add a spelling by which files may name a player."""
    person, name = living_player(command.view, text), checked_name(name)
    for other in _others(command.view, name_key(name), person.player):
        raise Refused(
            Message(
                "name-taken",
                "That is the name of {other}: if they are one, use {action:merge}.",
                other=str(other),
                field="name",
            )
        )
    command.note({person.player: Note(aliases=[name])}, lasting=False)
    return Staged("alias", f'"{name}" now means {person.shown}.', f"p{person.player}")
