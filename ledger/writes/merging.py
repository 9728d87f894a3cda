"""Making two players one, and one player two."""

from collections.abc import Sequence

from ledger.command import Command, Staged
from ledger.errors import Refused
from ledger.queries.decisions import decisions
from ledger.queries.duplicates import copies_between, ids_differ, meetings
from ledger.results import PlayerAdded, Written
from ledger.store.facts import Amendment, PlayersMerged
from ledger.store.facts_findings import MergeWithdrawn
from ledger.store.personal import Note
from ledger.text.wording import counted
from ledger.views.amendments import players_of
from ledger.views.findings import finding, step
from ledger.views.lookup import candidates, find_key, find_player
from ledger.views.people import identities
from ledger.writes.fields import checked_name
from ledger.writes.players import (
    living_player,
    warn_of_namesakes,
)
from ledger.writes.targets import amend, find_target, records_in
from ledger.writes.voiding import void_many
from projections.core.messages import Message, fragment, listing


def merge(command: Command, duplicate_text: str, keep_text: str) -> Staged:
    """Count two players as one, unless some record shows them to be two."""
    duplicate, keep = (
        living_player(command.view, duplicate_text),
        living_player(command.view, keep_text),
    )
    if duplicate.player == keep.player:
        raise Refused(Message("already-merged", "Both are already {person}.", person=str(keep)))
    if met := meetings(command.view, duplicate.player, keep.player):
        raise Refused(
            Message(
                "have-met",
                "{duplicate} and {keep} have met, so they are two people: {records}. "
                "If those records are wrong, correct or void them first.",
                duplicate=str(duplicate),
                keep=str(keep),
                records=listing(met if len(met) <= 10 else [*met[:10], "…"]),
            )
        )
    if ids_differ(duplicate, keep):
        command.warnings.append(
            Message("ids-differ", "The two have different ids from one issuer.")
        )
    command.add(PlayersMerged(duplicate=duplicate.player, keep=keep.player))
    subject = f"p{duplicate.player} into p{keep.player}"
    return Staged("merge", f"Merged {duplicate} into {keep}.", subject)


def merge_with_copies(command: Command, duplicate: str, keep: str, void_copies: bool) -> Staged:
    """Merge two players. Games that both held are voided once, or else set aside."""
    view = command.view
    copies = copies_between(view, find_player(view, duplicate), find_player(view, keep))
    staged = merge(command, duplicate, keep)
    ids = [f"g{copy.id}" for copy, _ in copies]
    if ids and void_copies:
        void_many(command, *ids)
        return staged._replace(
            summary=f"{staged.summary} Voided {counted(len(ids), 'copy', 'copies')}."
        )
    if ids:
        text = Message(
            "merged-copies",
            "The two held copies of {games}, with the same day, opponent and result. Those are set "
            "aside; {option:void_copies} voids them with the merge.",
            games=counted(len(ids), "game"),
        )
        twins = [f"g{twin.id}" for _, twin in copies]
        command.raise_findings(
            [finding("double", text, twins, repair=[step("void", *ids)], set_aside=ids)]
        )
    return staged


def withdraw_merge(command: Command, text: str) -> tuple[Staged, int]:
    """Gather the undoing of a duplicate's merge. Returns the decision that made it too."""
    view = command.view
    keys = candidates(view, text) or [find_key(view, text)]
    merges = [(entry, merge) for entry, merge in view.merges if merge.duplicate in keys]
    if len({merged.duplicate for _, merged in merges}) != 1:
        group = {member for key in keys for member in view.group(view.root(key))[1:]}
        listed = "; ".join(str(one) for _, one in sorted(identities(view, group).items()))
        way = (
            fragment("Give the id of the one to set apart: {people}.", people=listed)
            if listed
            else fragment("Nothing to undo.")
        )
        raise Refused(
            Message("not-merged", '"{text}" is not one merged duplicate. {way}', text=text, way=way)
        )
    entry, merged = merges[-1]
    person = identities(view, [merged.duplicate])[merged.duplicate]
    command.add(MergeWithdrawn(position=entry.position))
    subject = f"p{merged.duplicate} from p{merged.keep}"
    return Staged("unmerge", f"{person} stands apart again.", subject), entry.decision


def unmerge(command: Command, text: str) -> Written:
    """Undo the merge of a duplicate: its whole decision, unless that did other things too."""
    staged, decision = withdraw_merge(command, text)
    alone = decisions(command.view, [decision])[decision].type == "merge"
    return command.close(*staged, undoes=decision if alone else None)


def split(command: Command, text: str, ids: Sequence[str], name: str) -> PlayerAdded:
    """Give some of a player's records to a new person, as a decision of its own."""
    staged, key = give_to_new_person(command, text, ids, name)
    return PlayerAdded(**vars(command.close(*staged)), player=f"p{key}")


def give_to_new_person(
    command: Command, text: str, ids: Sequence[str], name: str
) -> tuple[Staged, int]:
    """Give some of a player's records to a new person."""
    view = command.view
    person, name = living_player(view, text), checked_name(name)
    if not ids:
        raise Refused(
            Message(
                "no-games",
                "Say which games, entries or events are the other person's, with {option:games}.",
            )
        )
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
            raise Refused(
                Message(
                    "not-in-record",
                    "{person} is not in {id}.",
                    person=str(person),
                    id=target.id,
                    field="games",
                )
            )
        for home, record, seat, player in theirs:
            amendments[home.id, record.id] = home, Amendment(record=record.id, players={seat: key})
            losers.add(player)
    warn_of_namesakes(command, name, key)
    command.note({key: Note(name=name)}, lasting=False)  # or a revert would leave a namesake
    amend(command, amendments.values(), losers)
    summary = f"Gave {counted(len(amendments), 'record')} of {person} to {name} (p{key})."
    return Staged("split", summary, f"p{key} from p{person.player}"), key
