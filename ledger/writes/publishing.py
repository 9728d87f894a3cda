"""Fixing a list as published."""

from decimal import Decimal

from sqlalchemy import func, select

from ledger.command import Command
from ledger.errors import Refused
from ledger.queries.publications import published_lists
from ledger.queries.ranking import ranking
from ledger.results import Published
from ledger.store.facts import ListPublished, PublishedRow
from ledger.text.names import tidy, title_key
from ledger.text.wording import counted
from ledger.views import tables
from ledger.views.view import Pool, View


def _last_day(view: View, pool: Pool) -> str:
    events, links = tables.events.c, tables.links.c
    played = select(func.max(events.last)).where(events.pool == pool.name, events.size > 0)
    ordered = select(func.max(links.date)).where(
        links.subject == f"orders:{pool.name}", links.decision.not_in(view.reverted)
    )
    return max(view.sql.scalar(played) or "", view.sql.scalar(ordered) or "")


def publish(command: Command, pool: Pool, name: str, as_of: str, active_since: str) -> Published:
    view, name = command.view, tidy(name)
    if not name or any(
        title_key(one.name) == title_key(name) for _, one in published_lists(view, pool)
    ):
        raise Refused(f'A list needs a name of its own, and "{name}" is taken or empty.')
    rows = tuple(
        PublishedRow(
            player=int(row.id[1:]),
            rank=row.rank,
            rating=None if row.rating is None else str(row.rating),
            games=row.games,
            last=row.last_played or "",
            numbers={k: str(v) for k, v in row.columns.items() if isinstance(v, Decimal)},
            words={k: v for k, v in row.columns.items() if not isinstance(v, Decimal)},
        )
        for row in ranking(view, pool, as_of, active_since=active_since)
    )
    head, as_of = command.head.hash, as_of or _last_day(view, pool)
    command.add(
        ListPublished(
            pool=pool.name, name=name, as_of=as_of, active_since=active_since, head=head, rows=rows
        )
    )
    summary = (
        f'Published "{name}": {counted(len(rows), "player")}, as of {as_of or "the start"}. '
        f"Print this hash with it: {head}"
    )
    return Published(**vars(command.close("publish", summary, name)), name=name, head=head)
