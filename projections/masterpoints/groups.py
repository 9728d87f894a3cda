"""Groups by strength, and the factors on their numbers of entries (§3)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from projections.core.exact import plain
from projections.core.words import ClauseLine, Text, say
from projections.masterpoints.edition import GROUP_FACTORS
from projections.masterpoints.rules import Rules
from projections.masterpoints.standings import Entrant

ONE = Fraction(1)
MOST_LEVELS = max(GROUP_FACTORS)


class Group(NamedTuple):
    """One ranking. Groups with the same letter, and a Mitchell's directions, are equally strong."""

    name: str
    entries: int
    level: int  # 0 for the strongest
    levels: int
    factor: Fraction


def letter(group: str) -> str:
    """Return a group's strength: B for "B1 NS", and "" for a direction alone."""
    return "" if group[:2] in ("NS", "EW") else group[:1]


def read_groups(
    entries: Sequence[Entrant], details: Mapping[str, str], rules: Rules
) -> dict[str, Group]:
    """Each group, by the name that its entries give it."""
    sizes = Counter(entry.group for entry in entries if entry.counts)
    whole = details.get("group", "")
    if len(sizes) == 1:
        sizes = Counter({name: max(n, int(details.get("entries", 0))) for name, n in sizes.items()})
    names = {
        name: name if letter(name) or not letter(whole) else f"{whole} {name}".strip()
        for name in dict.fromkeys(entry.group for entry in entries)
    }
    letters = sorted({letter(name) for name in names.values()} - {""})
    if letters and ("groups" in details or letter(whole) or letters[0] != "A"):
        # Some of the groups are recorded elsewhere, so only the alphabet tells the order.
        level_of = {each: ord(each) - ord("A") for each in letters}
        levels = max(int(details.get("groups", 2)), level_of[letters[-1]] + 1)
    else:
        level_of, levels = {each: level for level, each in enumerate(letters)}, len(letters)
    groups = {}
    for key, name in names.items():
        level = level_of.get(letter(name))
        if level is None or levels < 2:
            groups[key] = Group(name, sizes[key], 0, 1, ONE)
        else:
            factors = rules.numbers(f"groups.{min(levels, MOST_LEVELS)}")
            groups[key] = Group(name, sizes[key], level, levels, factors[: level + 1][-1])
    return groups


def assumptions(groups: Mapping[str, Group], details: Mapping[str, str]) -> list[Text]:
    """What had to be assumed to find the factors."""
    levels = max((group.levels for group in groups.values()), default=1)
    if levels < 2:
        return []
    found: list[Text] = []
    present = {group.level for group in groups.values() if group.levels > 1}
    if len(present) < levels and "groups" not in details:
        found.append(
            say(
                "the factor assumes {count} groups by strength in all; if not, state groups=N",
                count=levels,
            )
        )
    if levels > MOST_LEVELS:
        found.append(
            say(
                "§3 has factors for {count} groups; the weaker ones take the last of them",
                count=MOST_LEVELS,
            )
        )
    if any(group.levels == 1 for group in groups.values()):
        found.append(say("some entries have no group by strength, and are awarded with no factor"))
    return found


def adjusted_entries(group: Group, championship: Fraction = ONE) -> tuple[int, ClauseLine]:
    """The number with which a group goes into a table, rounded up once, at the end."""
    text: Text = say("{count} entries", count=group.entries)
    if group.name:
        text = say("{count} entries in group {group}", count=group.entries, group=group.name)
    if group.factor == championship == 1:
        return group.entries, ClauseLine("§3", text)
    terms: list[Text] = []
    if group.factor != 1:
        terms.append(say("× {factor} for the group's strength", factor=plain(group.factor)))
    if championship != 1:
        terms.append(say("× {factor} for a district championship", factor=plain(championship)))
    exact = group.entries * group.factor * championship
    text = say(
        "{entries} {factors} = {exact}, counted as {count}",
        entries=text,
        factors=terms,
        exact=plain(exact),
        count=ceil(exact),
    )
    return ceil(exact), ClauseLine("§3", text)
