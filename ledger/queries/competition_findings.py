"""Games that seem to lack what their competition or their cup would give them."""

from collections import defaultdict
from collections.abc import Iterator

from ledger.queries.checks.pool_copy import PoolCopy, source_of
from ledger.results import Finding
from ledger.text.titles import a_typo_apart
from ledger.text.wording import counted
from ledger.views.competitions import (
    are_cup_games,
    competition_of,
    competitions_of,
    entered_with_team,
    has_teams,
    shares,
    stated_in,
)
from ledger.views.findings import finding, step
from projections.competitions.scheme import CUP
from projections.core.history import RATEABLE, Game
from projections.core.messages import Message


def named_almost(copy: PoolCopy) -> Iterator[Finding]:
    """Events that are in no competition, and a typo from the name of one that was going on."""
    known = competitions_of(copy.view)
    own = [one for one in known.by_id.values() if one.pool == copy.pool.name]
    for event in copy.asked if own else ():
        if not event.records or event.id in known.placed:
            continue
        if not event.name or competition_of(copy.view, copy.pool, event):
            continue
        for one in own:
            if one.spans(event.date, event.date) and any(
                a_typo_apart(event.name, title) for title in one.titles
            ):
                text = Message(
                    "almost-a-competition",
                    '{event} is named almost as "{name}", and is no part of it.',
                    event=copy.title(event),
                    name=one.name,
                )
                repair = [step("competition", "include", f"c{one.id}", f"e{event.id}")]
                sources = [source_of(event.records[0])]
                yield finding("competition", text, [f"e{event.id}"], repair=repair, sources=sources)
                break


def without_roster(copy: PoolCopy) -> Iterator[Finding]:
    """Players whose games have no rosters, since they alone have none in their entry."""
    known = competitions_of(copy.view)
    lacking: dict[tuple[int, int], list[Game]] = defaultdict(list)
    for event in copy.asked if known.by_id else ():
        for number, part in shares(copy.view, copy.pool, event).items():
            with_team = entered_with_team(known.entries(number)) if number else set()
            for game in part.games if with_team else ():
                if game.status in RATEABLE and not has_teams(copy.pool, game):
                    for player in {game.player1, game.player2} - with_team:
                        lacking[number, player].append(game)
    for (number, player), games in lacking.items():
        text = Message(
            "no-roster-entered",
            '{player} has no roster in "{name}", which leaves {games} rated without rosters: '
            "see {action:enter}.",
            player=copy.name(player),
            name=known.by_id[number].name,
            games=counted(len(games), "game"),
        )
        yield finding("competition", text, [f"p{player}"], sources=[source_of(games[0])])


def added_to_a_cup(copy: PoolCopy) -> Iterator[Finding]:
    """A file's games that state no importance, in an event whose other games are a cup's."""
    for event in copy.asked if "importance" in copy.pool.system.game_fields else ():
        if len(files := set(copy.columns(event).file if event.games else ())) < 2:
            continue
        stating = {game.file for game in event.games if stated_in(copy.pool, game, "importance")}
        if files != stating and are_cup_games(
            copy.pool, (game for game in event.games if game.file in stating)
        ):
            games = [game for game in event.games if game.file not in stating]
            text = Message(
                "added-to-a-cup",
                "{event} is a cup, but holds {games} with no importance.",
                event=copy.title(event),
                games=counted(len(games), "game"),
            )
            ids = [f"g{game.id}" for game in games]
            repair = [step("correct", *ids, importance=CUP)]
            doubt = finding("competition", text, ids, repair=repair, sources=[source_of(games[0])])
            yield copy.setting_aside(doubt, games)
