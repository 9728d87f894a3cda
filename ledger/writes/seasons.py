"""Setting what shapes a pool's lists: its settings, and who is in which category."""

from collections.abc import Mapping, Sequence

from ledger.command import Command, Staged
from ledger.errors import Refused
from ledger.queries.categories import categories, find_category
from ledger.queries.pool_settings import CHECKS
from ledger.store.facts_seasons import CategorySet, PoolSettingsSet
from ledger.text.names import tidy, title_key
from ledger.text.wording import counted
from ledger.views.activity import DEFAULTS, settings_of
from ledger.views.lookup import choose_pool, find_key
from ledger.views.people import PlayerNames
from ledger.writes.fields import normalize_fields, only_known
from projections.core.messages import Message
from projections.core.system import check_field

_NAMES_SHOWN = 20


def set_pool(command: Command, given: Mapping[str, object], pool_name: str | None = None) -> Staged:
    """Change a pool's settings."""
    view, fields = command.view, normalize_fields(given)
    pool = choose_pool(view.pools, pool_name)
    only_known(fields, CHECKS, "A pool")
    held = settings_of(view, pool)
    stated = {k: check_field(k, v or DEFAULTS[k], CHECKS[k]) for k, v in fields.items()}
    if not (changed := {key: value for key, value in stated.items() if value != held[key]}):
        raise Refused(
            Message("no-change", "{id} already says that: nothing to correct.", id=pool.name)
        )
    command.add(PoolSettingsSet(pool=pool.name, values=changed))
    said = ", ".join(f"{key}={value}" for key, value in changed.items())
    return Staged("pool", f"Set {said} for {pool.name}.", said, events=())


def _named(command: Command, players: set[int]) -> str:
    names = PlayerNames(command.view, players)
    shown = sorted((names[player] for player in players), key=str.casefold)[:_NAMES_SHOWN]
    rest = len(players) - len(shown)
    return "; ".join(shown) + (f" and {rest:,} more" if rest else "")


def set_category(
    command: Command, name: str, players: Sequence[str], start: str, end: str, *, member: bool
) -> Staged:
    """Put players into a category from one day to another, or take them out for that time."""
    view, name = command.view, tidy(name)
    if not name or not players:
        text = "Give a category's name, and at least one player."
        raise Refused(Message("no-category", text, field="category"))
    if start and end and start > end:
        text = "The period would end on {until}, before it starts on {since}."
        raise Refused(Message("bad-dates", text, since=start, until=end, field="until"))
    held = categories(view).get(title_key(name)) if member else find_category(view, name)
    keys = tuple(dict.fromkeys(find_key(view, player) for player in players))
    name, before = held.name if held else name, held.spells if held else {}
    command.add(CategorySet(category=name, players=keys, start=start, end=end, member=member))
    command.flush()
    after = find_category(view, name).spells
    changed = {root for root in map(view.root, keys) if after[root] != before.get(root, [])}
    if not changed:
        raise Refused(Message("no-change", "{id} already says that: nothing to correct.", id=name))
    when = "".join([f" from {start}" if start else "", f" until {end}" if end else ""])
    did = f"Put {counted(len(changed), 'player')} into" if member else "Took out of"
    new = "" if held else "the new category "
    summary = f'{did} {new}"{name}"{when}: {_named(command, changed)}.'
    return Staged("category", summary, " ".join(f"p{key}" for key in keys[:5]), events=())
