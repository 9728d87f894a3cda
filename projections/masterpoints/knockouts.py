"""The places that a cup's matches settle, where no list is recorded."""

from collections import Counter
from collections.abc import Sequence

from projections.core.words import ClauseLine, say
from projections.masterpoints.matches import Match, home_part
from projections.masterpoints.rules import Rules
from projections.masterpoints.standings import Entrant


def place_by_knockout(entries: Sequence[Entrant], matches: Sequence[Match], rules: Rules) -> None:
    """Place the teams by how long they lasted, once one alone is unbeaten.

    Those that went out in one round share a place, unless the two of them then met for it.
    """
    results = []
    for match in sorted(matches, key=lambda match: (match.round, match.date)):
        if match.consolation:
            continue
        if (part := home_part(match, True, rules)) is None:
            return
        home, away = (side.label for side in match.sides)
        results.append((match.round, home, away) if part else (match.round, away, home))
    lasted: dict[str, float] = {}
    depth: Counter[str] = Counter()
    for round_, winner, loser in results:
        if winner in lasted and lasted[winner] == lasted.get(loser):
            lasted[winner] += 0.5  # the match for third place
        else:
            lasted.pop(winner, None)  # back through a repechage
            depth[winner] = depth[loser] = round_ or max(depth[winner], depth[loser]) + 1
            lasted[loser] = depth[loser]
    by_label = {entry.row.fields.get("entry", ""): entry for entry in entries}
    if len(by_label.keys() - lasted.keys()) != 1:
        return
    order = sorted(lasted.values(), reverse=True)
    first_at = {stay: place for place, stay in reversed(list(enumerate(order, 2)))}
    for label, entry in by_label.items():
        entry.place = first_at[lasted[label]] if label in lasted else 1
        text = say("The matches of the cup give place {place}.", place=entry.place)
        entry.lines = (ClauseLine("", text),)
