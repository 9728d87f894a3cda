"""Who is in which category, such as junior or veteran, and when."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.errors import Refused
from ledger.results import CategoryMember
from ledger.store.facts_seasons import CategorySet
from ledger.text.names import title_key
from ledger.views.people import PlayerNames
from ledger.views.view import View
from projections.core.history import END_OF_TIME
from projections.core.messages import Message
from projections.core.parameters import suggest
from projections.core.periods import days_after


class Spell(NamedTuple):
    """A player's time in a category."""

    first: str
    last: str


class Category(NamedTuple):
    name: str
    spells: dict[int, list[Spell]]

    def members(self, day: str) -> set[int]:
        """Return those who are in it on a day."""
        return {p for p, own in self.spells.items() if any(s.first <= day <= s.last for s in own)}


def categories(view: View) -> dict[str, Category]:
    """Return the categories by the keys of their names. A later decision overrides an earlier."""
    found: dict[str, Category] = {}
    for _, fact in view.facts_in_force(CategorySet.NAME, CategorySet):
        spells = found.setdefault(title_key(fact.category), Category(fact.category, {})).spells
        stated = Spell(fact.start, fact.end or END_OF_TIME)
        for player in map(view.root, fact.players):
            own = list(_outside(spells.get(player, ()), stated))
            spells[player] = sorted([*own, stated]) if fact.member else own
    return found


def _outside(spells: Iterable[Spell], cut: Spell) -> Iterator[Spell]:
    for first, last in spells:
        if first < cut.first:
            yield Spell(first, min(last, days_after(cut.first, -1)))
        if last > cut.last:
            yield Spell(max(first, days_after(cut.last, 1)), last)


def find_category(view: View, name: str) -> Category:
    """Return the category of this name. Raises Refused."""
    known = categories(view)
    if title_key(name) not in known:
        raise Refused(
            Message(
                "no-such-category",
                'There is no category "{name}".{near} {action:add_to_category} starts one.',
                name=name,
                near=suggest(name, (one.name for one in known.values())),
                field="category",
            )
        )
    return known[title_key(name)]


def category_members(view: View, name: str | None) -> list[CategoryMember]:
    """List each player's time in one category, or in all."""
    chosen = [find_category(view, name)] if name else list(categories(view).values())
    names = PlayerNames(view, (player for one in chosen for player in one.spells))
    found = [
        CategoryMember(
            category=one.name,
            id=f"p{player}",
            name=names[player],
            start=first or None,
            end=None if last == END_OF_TIME else last,
        )
        for one in chosen
        for player, spells in one.spells.items()
        for first, last in spells
    ]
    return sorted(found, key=lambda one: (one.category.casefold(), one.name.casefold()))
