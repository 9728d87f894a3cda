"""Saying who is who: names, ids, merges, splits and erasure."""

from collections.abc import Sequence

from ledger.command import Command
from ledger.errors import Refused
from ledger.queries.duplicates import meetings
from ledger.results import PlayerAdded, Written
from ledger.store.facts import Amendment, PlayersMerged
from ledger.store.personal import Note
from ledger.text.names import federation_id, id_key, issuer_of, name_key, tidy
from ledger.text.wording import counted
from ledger.views.amendments import players_of
from ledger.views.lookup import candidates, find_key, find_player, parse_id
from ledger.views.people import Identity, identities, merged_identities, players_known_as
from ledger.views.view import View
from ledger.writes.adjustments import give
from ledger.writes.corrections import amend, find_target, records_in


def _living(view: View, text: str) -> Identity:
    key = find_player(view, text)
    if key in view.erased:
        raise Refused(f"p{key} was erased: nothing more can be recorded of them.")
    return merged_identities(view, [key])[key]


def _name(text: str) -> str:
    if not tidy(text) or parse_id(text):
        raise Refused(f'"{tidy(text)}" cannot be a name.')
    return tidy(text)


def _others(view: View, key: str, player: int = 0) -> list[Identity]:
    """Who else goes by this name key or id key."""
    roots = {view.root(holder) for holder in players_known_as(view, [key]).get(key, ())} - {player}
    return [one for _, one in sorted(merged_identities(view, roots).items())]


def _ids(command: Command, texts: Sequence[str]) -> list[str]:
    issuers = {pool.system.issuer for pool in command.pools.values()}
    issuer = issuers.pop() if len(issuers) == 1 else ""
    found = [federation_id(text, issuer) for text in texts]
    for text, identifier in zip(texts, found, strict=True):
        if not issuer_of(identifier):
            raise Refused(f'"{text}" is not an id: write it with its issuer, as in fide:1503014.')
    return found


def _free_ids(command: Command, texts: Sequence[str], player: int = 0) -> list[str]:
    found = _ids(command, texts)
    for identifier in found:
        for other in _others(command.view, id_key(identifier), player):
            raise Refused(
                f"{identifier} belongs to {other}: merge the two, or take it away with "
                "`ratings player edit --drop-id`."
            )
    return found


def _warn_of_namesakes(command: Command, name: str, player: int) -> None:
    for other in _others(command.view, name_key(name), player):
        command.warnings.append(
            f"{other} has the same name: from now on a file must give an id to tell them apart."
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
    name = _name(name)
    seeded = rating is not None
    pool = command.pool(pool_name, system, needs="seed") if seeded or system else None
    own = _free_ids(command, ids)
    for other in _others(command.view, name_key(name)):
        if not namesake and set(map(issuer_of, own)).isdisjoint(map(issuer_of, other.ids)):
            raise Refused(f"There is already {other}. For another person, add --namesake.")
    key = command.number("p")
    _warn_of_namesakes(command, name, key)
    command.note({key: Note(name=name, ids=own, club=tidy(club or "") or None)}, lasting=True)
    if pool and rating is not None:
        give(command, pool, "seed", date, key, {"rating": rating})
    written = command.close("add", f"Added {name} as p{key}.", f"p{key}")
    return PlayerAdded(**vars(written), player=f"p{key}")


def edit(
    command: Command, text: str, ids: Sequence[str], drop_ids: Sequence[str], club: str | None
) -> Written:
    """A new id replaces the player's old one from the same issuer."""
    view = command.view
    person = _living(view, text)
    added, dropped = _free_ids(command, ids, person.player), _ids(command, drop_ids)
    if not added and not dropped and club is None:
        raise Refused("Say what to change: --id, --drop-id or --club.")
    for identifier in set(dropped) - set(person.ids):
        raise Refused(f"{person} has no id {identifier}.")
    dropped += [i for i in person.ids if issuer_of(i) in map(issuer_of, added) and i not in added]
    club = None if club is None else tidy(club)
    notes = {key: Note(dropped_ids=dropped, club=club) for key in view.group(person.player)}
    notes[person.player].ids = added
    command.note(notes, lasting=False)
    return command.close("edit", f"Edited {person.shown}.", f"p{person.player}")


def rename(command: Command, text: str, name: str) -> Written:
    person, name = _living(command.view, text), _name(name)
    _warn_of_namesakes(command, name, person.player)
    command.note({person.player: Note(name=name)}, lasting=False)
    summary = f"{person.shown} is now {name}; files with the old name still find them."
    return command.close("rename", summary, f"p{person.player}")


def alias(command: Command, text: str, name: str) -> Written:
    person, name = _living(command.view, text), _name(name)
    for other in _others(command.view, name_key(name), person.player):
        raise Refused(f"That is the name of {other}: if they are one, use `ratings player merge`.")
    command.note({person.player: Note(aliases=[name])}, lasting=False)
    return command.close("alias", f'"{name}" now means {person.shown}.', f"p{person.player}")


def merge(command: Command, duplicate_text: str, keep_text: str) -> Written:
    duplicate, keep = _living(command.view, duplicate_text), _living(command.view, keep_text)
    if duplicate.player == keep.player:
        raise Refused(f"Both are already {keep}.")
    if met := meetings(command.view, duplicate.player, keep.player):
        listed = ", ".join(met[:10] + ["…"] * (len(met) > 10))
        raise Refused(
            f"{duplicate} and {keep} have met, so they are two people: {listed}. "
            "If those records are wrong, correct or void them first."
        )
    if set(map(issuer_of, duplicate.ids)) & set(map(issuer_of, keep.ids)):
        command.warnings.append("The two have different ids from one issuer.")
    command.add(PlayersMerged(duplicate=duplicate.player, keep=keep.player))
    subject = f"p{duplicate.player} into p{keep.player}"
    return command.close("merge", f"Merged {duplicate} into {keep}.", subject)


def unmerge(command: Command, text: str) -> Written:
    view = command.view
    keys = candidates(view, text) or [find_key(view, text)]
    merges = [
        (e, m) for e, m in view.facts_in_force("merges", PlayersMerged) if m.duplicate in keys
    ]
    if len({merged.duplicate for _, merged in merges}) != 1:
        group = {member for key in keys for member in view.group(view.root(key))[1:]}
        listed = "; ".join(str(one) for _, one in sorted(identities(view, group).items()))
        way = f"Give the id of the one to set apart: {listed}." if listed else "Nothing to undo."
        raise Refused(f'"{text}" is not one merged duplicate. {way}')
    entry, merged = merges[-1]
    person = identities(view, [merged.duplicate])[merged.duplicate]
    subject = f"p{merged.duplicate} from p{merged.keep}"
    return command.close("unmerge", f"{person} stands apart again.", subject, undoes=entry.decision)


def split(command: Command, text: str, ids: Sequence[str], name: str) -> PlayerAdded:
    view = command.view
    person, name = _living(view, text), _name(name)
    if not ids:
        raise Refused("Say which games, entries or events are the other person's, with --games.")
    key, amendments, losers = command.number("p"), {}, set()
    for target in (find_target(view, one) for one in ids):
        records = (
            [(target.home, target.record)] if target.record else records_in(view, target.holder)
        )
        theirs = [
            (home, record, seat, player)
            for home, record in records
            for seat, player in enumerate(players_of(record), 1)
            if view.root(player) == person.player
        ]
        if not theirs:
            raise Refused(f"{person} is not in {target.id}.")
        for home, record, seat, player in theirs:
            amendments[home.id, record.id] = home, Amendment(record=record.id, players={seat: key})
            losers.add(player)
    _warn_of_namesakes(command, name, key)
    command.note({key: Note(name=name)}, lasting=True)
    amend(command, amendments.values(), losers)
    summary = f"Gave {counted(len(amendments), 'record')} of {person} to {name} (p{key})."
    written = command.close("split", summary, f"p{key} from p{person.player}")
    return PlayerAdded(**vars(written), player=f"p{key}")
