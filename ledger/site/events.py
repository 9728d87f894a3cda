"""What an event's page says."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from ledger import results
from ledger.queries import browsing
from ledger.site.figures import amount, as_listed
from ledger.site.people import People, key_of, keys_in
from ledger.site.pools import PoolPages
from ledger.site.sheets import Cell, Column, ShownSheet, lay_out
from ledger.text import numbers
from ledger.views.changes import decimal
from ledger.views.people import PlayerNames
from projections.core.book import Account, StoredStep
from projections.core.history import Event


class PlayerChange(NamedTuple):
    """Before + change + elsewhere = after."""

    change: results.Change
    elsewhere: Decimal  # what other events did between this one's first step and its last
    honours: Sequence[str]

    @property
    def adds_up(self) -> bool:
        """Whether it also does once each figure is rounded."""
        one = self.change
        total = sum(map(as_listed, (one.before, one.change, self.elsewhere)))
        return one.before is None or one.change is None or total == as_listed(one.after)


class EventPage(NamedTuple):
    sheets: Sequence[ShownSheet]
    travellers: Sequence[ShownSheet]
    changes: Sequence[PlayerChange]


class _PublicNames(PlayerNames):
    def __init__(self, people: People) -> None:
        self._people = people

    def __missing__(self, player: int) -> str:
        return self._people.name(player)


def event_page(pages: PoolPages, event: Event, people: People) -> EventPage:
    pool, steps = pages.pool, pages.history.event_steps(event)
    people.load(event.players())
    tables = pool.system.sheets(event, pool.timeline.rules(event.date)) if event.records else ()
    sheets = [lay_out(pages, table) for table in tables]
    if pages.piles_up:
        earned = _earned(pages, steps)
        sheets = [
            _with_awards(pages, sheet, earned) if sheet.english.startswith("Ranking") else sheet
            for sheet in sheets
        ]
    accounts = pages.history.accounts(event.players()) if pool.system.honour else {}
    changes = [
        PlayerChange(
            one,
            _elsewhere(one),
            [
                honour.name
                for honour in pool.system.honours(accounts.get(key_of(one.id), Account()))
                if honour.event == event.id
            ],
        )
        for one in browsing.event_changes(pool, steps, _PublicNames(people))
    ]
    return EventPage(
        [sheet for sheet in sheets if not _is_traveller(sheet)],
        list(filter(_is_traveller, sheets)),
        changes,
    )


def _is_traveller(sheet: ShownSheet) -> bool:
    return sheet.english.startswith("Board {board}")


def _elsewhere(one: results.Change) -> Decimal:
    if one.before is None or one.after is None or one.change is None:
        return Decimal()
    return one.after - one.before - one.change


def _earned(pages: PoolPages, steps: Sequence[tuple[int, StoredStep]]) -> dict[int, Account]:
    """Return an account for each player, with only what these steps earned."""
    own: dict[int, list[StoredStep]] = defaultdict(list)
    for player, step in steps:
        own[player].append(step)
    earned = {key: pages.pool.system.earned(Account(), taken) for key, taken in own.items()}
    return {key: account for key, account in earned.items() if account}


def _with_awards(
    pages: PoolPages, ranking: ShownSheet, earned: Mapping[int, Account]
) -> ShownSheet:
    """Add a column for each kind of point that was awarded, and one for their worth together."""
    _, pool = pages.words.gettext, pages.pool
    named = next((column for column in ranking.columns if column.style == "who"), None)
    if not named:
        return ranking
    players = (keys_in(cell.text + cell.under) for cell in named.cells)
    entries = [[earned[key] for key in keys if key in earned] for keys in players]

    def column(heading: str, style: str, awards: Sequence[Sequence[str]]) -> Column:
        """Give an entry's award once, or each player's where they differ."""
        texts = [" / ".join(award[:1] if len(set(award)) == 1 else award) for award in awards]
        return Column(
            "", heading, style, [Cell(text if text.strip("0.") else "") for text in texts]
        )

    def points(account: Account, kind: str) -> str:
        value = pool.system.columns(account)[kind]
        return amount(value) if isinstance(value, Decimal) else ""

    kinds = [
        column(
            pages.words.term(kind, "column"),
            "n wide",
            [[points(account, kind) for account in entry] for entry in entries],
        )
        for kind in pool.system.columns(Account())
    ]
    totals = [[numbers.figure(decimal(pool, one.rating)) for one in entry] for entry in entries]
    kinds.append(column(_("Master points"), "n award", totals))
    awarded = [one for one in kinds if any(cell.text for cell in one.cells)]
    return ranking._replace(columns=[*ranking.columns, *awarded])
