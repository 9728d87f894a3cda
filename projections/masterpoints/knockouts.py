"""The places that a cup's matches settle, where no list is recorded."""

from collections import Counter
from collections.abc import Sequence

from projections.core.words import ClauseLine, say
from projections.masterpoints.matches import TeamMatch, home_part
from projections.masterpoints.rules import Rules
from projections.masterpoints.standings import Entrant


def place_by_knockout(
    entries: Sequence[Entrant],
    matches: Sequence[TeamMatch],
    rules: Rules,
    size: int,
    unlisted: bool,
) -> None:
    """Place the teams by how long they lasted, once one alone is unbeaten.

    Those that went out in one round share a place, unless the two of them then met for it. Where
    some of the `size` teams are `unlisted` or have no match, only a final settles places.
    """
    results = []
    for match in sorted(matches, key=lambda match: (match.round, match.date)):
        if match.consolation:
            continue
        if (part := home_part(match, True, rules)) is None:
            return
        home, away = (side.label for side in match.sides)
        results.append((match, home, away) if part else (match, away, home))
    lasted: dict[str, float] = {}
    depth: Counter[str] = Counter()
    for match, winner, loser in results:
        if winner in lasted and lasted[winner] == lasted.get(loser):
            lasted[winner] += 0.5  # the match for third place
        else:
            lasted.pop(winner, None)  # back through a repechage
            depth[winner] = depth[loser] = match.round or max(depth[winner], depth[loser]) + 1
            lasted[loser] = depth[loser]
    by_label = {entry.row.fields.get("entry", ""): entry for entry in entries}
    places: dict[str, int] = {}
    if len(by_label.keys() - lasted.keys()) == 1 and not unlisted:
        order = sorted(lasted.values(), reverse=True)
        first_at = {stay: place for place, stay in reversed(list(enumerate(order, 2)))}
        places = {label: first_at[lasted[label]] if label in lasted else 1 for label in by_label}
    elif len({winner for _, winner, _ in results} - lasted.keys()) == 1:
        last, winner, loser = next(each for each in reversed(results) if each[1] not in lasted)
        if last.phase == "final" or last.round >= (size - 1).bit_length():
            places = {winner: 1, loser: 2}
    for label in places.keys() & by_label.keys():
        text = say("The matches of the cup give place {place}.", place=places[label])
        by_label[label].place, by_label[label].lines = places[label], (ClauseLine("", text),)
