"""Fixing a list as published, and the settings of the site."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from sqlalchemy import func, select

from ledger.command import Command, Staged
from ledger.errors import Refused
from ledger.queries.ranking import ranking
from ledger.queries.site_settings import SiteSettings, site_settings
from ledger.results import Published
from ledger.store.facts import ListPublished, PublishedRow
from ledger.store.facts_site import SiteSet
from ledger.text.names import tidy, title_key
from ledger.text.wording import counted
from ledger.views import tables
from ledger.views.activity import active_from, latest_result_day
from ledger.views.lookup import today
from ledger.views.view import Pool, View
from ledger.writes.fields import normalize_fields, only_known
from projections.core.messages import Message
from projections.core.parameters import yes_no
from projections.core.system import RuleViolation, check_field


def _last_day(view: View, pool: Pool) -> str:
    links = tables.links.c
    ordered = select(func.max(links.date)).where(
        links.subject.in_([f"orders:{name}" for name in pool.directive_sources]),
        links.decision.not_in(view.reverted),
    )
    return max(latest_result_day(view, pool), view.sql.scalar(ordered) or "")


def publish(command: Command, pool: Pool, name: str, as_of: str, active_since: str) -> Published:
    """Fix the ranking as a published list. Its decision's hash covers it, and is printed."""
    view, name = command.view, tidy(name)
    if not name or view.facts_for(f"list:{pool.name}:{title_key(name)}", ListPublished):
        raise Refused(
            Message(
                "name-taken",
                'A list needs a name of its own, and "{name}" is taken or empty.',
                name=name,
                field="name",
            )
        )
    if as_of > today():
        raise Refused(
            Message(
                "future-date",
                "A list cannot be dated after today: give {option:as_of {today}} or earlier.",
                today=today(),
            )
        )
    last_day = pool.timeline.period(_last_day(view, pool)).last
    if not as_of and last_day > today():
        as_of = today()
    active_since = active_since or active_from(view, pool, as_of)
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
    as_of = pool.timeline.list_day(as_of or last_day)
    command.add(
        ListPublished(
            pool=pool.name, name=name, as_of=as_of, active_since=active_since, head="", rows=rows
        )
    )
    written = command.close("publish", "", name)
    head = view.stream.head().hash
    summary = (
        f'Published "{name}": {counted(len(rows), "player")}, as of {as_of or "the start"}. '
        f"Print this hash with it: {head}"
    )
    return Published(**vars(replace(written, summary=summary)), name=name, head=head)


def set_site(command: Command, given: Mapping[str, object]) -> Staged:
    """Change the settings that are given. An empty title is the standard one."""
    fields = {name.replace("-", "_"): text for name, text in normalize_fields(given).items()}
    only_known(fields, SiteSettings._fields, "The site")
    if not fields:
        raise Refused(Message("nothing-to-change", "Nothing was changed."))
    try:
        switches = {
            name: check_field(name, text or "no", yes_no) == "yes"
            for name, text in fields.items()
            if name != "title"
        }
    except RuleViolation as error:
        raise Refused(error.message.within("{message}.")) from None
    change = SiteSet(title=fields.get("title"), **switches)
    now = site_settings(command.view).changed(change).as_text()
    command.add(change)
    said = ", ".join(f"{name}={now[name]}" for name in fields)
    return Staged("site", f"The site now has {said}.")
