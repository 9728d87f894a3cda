"""A player's three sums, and the ladder of titles (§5)."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from projections.core.book import Account
from projections.core.exact import plain
from projections.core.system import Honour
from projections.core.words import ClauseLine, say
from projections.masterpoints.edition import TITLES
from projections.masterpoints.points import (
    DECIMALS,
    KINDS,
    NATIONAL,
    PLACES,
    TOTAL,
    points_text,
    units,
)
from projections.masterpoints.rules import Rules, cached_per_rules

_FINER: int = 10 ** (PLACES - DECIMALS)


class TitleLimit(NamedTuple):
    """What a title needs."""

    name: str
    total: int  # in the units of a rating
    national: int


@cached_per_rules
def ladder(rules: Rules) -> list[TitleLimit]:
    return [
        TitleLimit(
            name,
            units(rules.number(f"title.{key}")) * _FINER,
            units(rules.number(f"title.{key}.national")),
        )
        for key, (name, _, _) in TITLES.items()
    ]


@cached_per_rules
def worth(rules: Rules) -> dict[str, int]:
    """§2: what a unit of each kind adds to the total."""
    return {kind: int(rules.number(f"worth.{kind}") * _FINER) for kind in KINDS} | {TOTAL: _FINER}


def master_points(counts: Mapping[str, int], rules: Rules) -> int:
    each = worth(rules)
    return sum(counts.get(kind, 0) * each[kind] for kind in KINDS)


def total_text(total: int) -> str:
    return plain(Fraction(total, 10**PLACES), PLACES)


def _meets(account: Account, title: TitleLimit) -> bool:
    return (account.rating or 0) >= title.total and account.extra.get(NATIONAL, 0) >= title.national


def promote(account: Account, rules: Rules, date: str, event: int, owed: bool) -> list[str]:
    """Give the titles now reached. Each needs those below it."""
    held = account.extra.get("titles", ())
    reached = []
    for title in ladder(rules)[len(held) :]:
        if not _meets(account, title):
            break
        reached.append(title.name)
    if reached:
        account.extra["titles"] = [*held, *([name, date, event, owed] for name in reached)]
    return reached


def demote(account: Account, rules: Rules) -> None:
    """Take back the titles that the points no longer bear, after a lower opening balance."""
    for index, title in enumerate(ladder(rules)[: len(account.extra.get("titles", ()))]):
        if not _meets(account, title):
            account.extra["titles"] = account.extra["titles"][:index]
            return


def held(account: Account) -> list[Honour]:
    return [Honour(*title) for title in account.extra.get("titles", ())]


def outlook(account: Account, rules: Rules) -> list[ClauseLine]:
    higher = ladder(rules)[len(account.extra.get("titles", ())) :]
    if not higher:
        return [
            ClauseLine("§5", say("{title} is the highest title.", title=ladder(rules)[-1].name))
        ]
    title, lines = higher[0], []
    if (lacking := title.total - (account.rating or 0)) > 0:
        text = say(
            "{title} needs {needed} master points: {lacking} more.",
            title=title.name,
            needed=total_text(title.total),
            lacking=total_text(lacking),
        )
        lines.append(ClauseLine("§5", text))
    if (lacking := title.national - account.extra.get(NATIONAL, 0)) > 0:
        text = say(
            "{title} needs {needed} national points (FP): {lacking} more.",
            title=title.name,
            needed=points_text(title.national),
            lacking=points_text(lacking),
        )
        lines.append(ClauseLine("§5", text))
    return lines or [ClauseLine("§5", say("{title} comes with the next event.", title=title.name))]
