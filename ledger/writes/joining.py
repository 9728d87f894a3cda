"""Making two events one."""

from ledger.command import Command, Staged
from ledger.errors import Refused
from ledger.queries.joins import JoinPlan, plan_join, result_for_kept
from ledger.store.facts import Amendment
from ledger.text.names import title_key
from ledger.text.wording import counted, result_of
from ledger.views.amendments import AmendedEvent, players_of, through_merges
from ledger.views.lookup import find_event
from ledger.views.people import PlayerNames
from ledger.writes.targets import amend, find_target, records_in, warn_of_outcome
from ledger.writes.voiding import void_records
from projections.core.history import Game
from projections.core.messages import Message, fragment, listing

_SHOWN = 3


def join(command: Command, event_text: str, keep_text: str) -> Staged:
    """Move an event's games to another. Those that it holds already are voided instead."""
    view = command.view
    event, keep = (
        find_target(view, f"e{find_event(view, text)}").home for text in (event_text, keep_text)
    )
    _refuse_unless_joinable(event, keep)
    stored = {
        game.id: (home, game)
        for number in (event.id, keep.id)
        for home, game in records_in(view, number)
        if isinstance(game, Game)
    }
    games, kept = (
        [through_merges(g, view.merged) for h, g in stored.values() if h.holder(g.id) == one.id]
        for one in (event, keep)
    )
    names = PlayerNames(view, (key for game in (*games, *kept) for key in players_of(game)))
    same_title = title_key(event.name) == title_key(keep.name)
    plan = plan_join(games, kept, names.__getitem__, same_title=same_title)

    void_records(command, [stored[pair.ours.id] for pair in plan.copies])
    amendments = [
        Amendment(record=pair.theirs.id, fields=result_for_kept(pair)) for pair in plan.completed
    ]
    for game in plan.moved:
        seats = zip(players_of(game), players_of(stored[game.id][1]), strict=True)
        reseated = {n: key for n, (key, was) in enumerate(seats, 1) if key != view.root(was)}
        amendments.append(Amendment(record=game.id, players=reseated, move_to=keep.id))
    amend(command, ((stored[one.record][0], one) for one in amendments), plan.players)
    _warn(command, plan, names)
    warn_of_outcome(command, keep.pool, keep.id, ())
    done = [
        f"{counted(len(plan.moved), 'game')} moved" if plan.moved else "",
        f"{counted(len(plan.copies), 'copy', 'copies')} voided" if plan.copies else "",
        f"{counted(len(plan.completed), 'result')} filled in" if plan.completed else "",
    ]
    summary = f"Joined e{event.id} to e{keep.id}: {', '.join(filter(None, done))}."
    return Staged("join", summary, f"e{event.id} into e{keep.id}")


def _refuse_unless_joinable(event: AmendedEvent, keep: AmendedEvent) -> None:
    ids = {"event": f"e{event.id}", "keep": f"e{keep.id}"}
    if event.id == keep.id:
        raise Refused(Message("same-event", "Both are {keep}: name two events.", **ids))
    if event.pool.name != keep.pool.name:
        raise Refused(
            Message(
                "other-pool",
                "{event} and {keep} are in different pools: name two events of one pool.",
                **ids,
            )
        )
    if event.rows or keep.rows:
        raise Refused(
            Message(
                "not-games",
                "Only events of games can be joined: places in two fields do not add up. If "
                "{event} is a copy of {keep}, {action:void {event}} withdraws it.",
                **ids,
            )
        )


def _warn(command: Command, plan: JoinPlan, names: PlayerNames) -> None:
    for pair in plan.contradicted:
        command.warnings.append(
            Message(
                "results-differ",
                "g{kept} stays {result}, though its copy g{copy} said {other}.",
                kept=pair.theirs.id,
                result=result_of(pair.theirs.score1, pair.theirs.score2, pair.theirs.status),
                copy=pair.ours.id,
                other=result_of(**result_for_kept(pair)),
            )
        )
    pairs = [
        fragment("{one} for {other}", one=names[key], other=names[other])
        for key, other in sorted(plan.players.items())
    ]
    if pairs:
        command.warnings.append(
            Message(
                "lined-up",
                "By their games, it took {pairs}. If they are one person, {action:merge} says so.",
                pairs=listing(pairs if len(pairs) <= _SHOWN else [*pairs[:_SHOWN], "…"], "; "),
            )
        )
