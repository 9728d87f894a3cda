"""Pools, their rules and settings, and publishing their lists."""

import datetime
from collections.abc import Iterable
from dataclasses import replace

from starlette.exceptions import HTTPException

from cli.web.calls import call
from cli.web.choosing import chosen_pool, is_large, pool_choices, pool_links, pool_page
from cli.web.forms import FormInput, WriteForm, ledger_field
from cli.web.naming import pool_label, pool_title
from cli.web.screens.importing import system_field
from cli.web.values import Values
from cli.web.visit import Visit
from cli.web.writing import write
from ledger import Refused
from ledger.formatting import Message
from ledger.results import Rule


@write("/officer/add-pool")
def add_pool(visit: Visit) -> WriteForm:
    """Start a rating list."""
    _, homes = visit.words, pool_choices(visit.pools_taking("games"))
    second = _("For a second list of the same games, by other rules.")
    borrowed = FormInput("games_of", "select", hint=second, choices=[("", ""), *homes], folded=True)
    return WriteForm(
        _("Start a rating list"),
        [
            FormInput("name", hint=_("Such as Blitz, or League."), required=True),
            system_field(_),
            *([borrowed] if homes else ()),
        ],
        lambda values: call(
            "add_pool",
            values["name"],
            system=values["system"],
            games_of=values.optional("games_of"),
        ),
        "/officer",
        slow=bool(visit.values["games_of"]) and is_large(visit),
    )


@write("/officer/rule")
def change_rule(visit: Visit) -> WriteForm:
    """Change a parameter of the rules, from the start or from a day."""
    _, asked = visit.words, visit.request.query_params
    if "value" in asked and visit.values["pool"] not in ("", *(one.name for one in visit.pools)):
        wait = _(
            "This rating list is not stored yet. Store its results, then load this page again."
        )
        raise HTTPException(409, wait)
    pool = chosen_pool(visit)
    rules = {one.key: one for one in visit.ledger.rules(pool=pool.name)}
    about, value = pool_label(pool), FormInput("value", label=_("New value"), required=True)
    if rule := rules.get(asked.get("key", "")):
        about = " · ".join(filter(None, [about, rule.clause, _.known(rule.meaning)]))
        usual = _("The standard for {key} is {value}.", key=rule.key, value=rule.default)
        fields = [replace(value, value=rule.value, hint=usual)]
    elif asked.get("key"):
        fields = [FormInput("key", label=_("Rule"), required=True), value]
    else:
        fields = [*_rule_choice(visit, pool.name, rules.values()), value]
    since = _("Leave it empty to rate all past games again.")
    return WriteForm(
        _("Change a rule"),
        [*fields, FormInput("from_date", "date", hint=since)],
        lambda values: call(
            "set_rules",
            {_chosen_key(values): values["value"]},
            from_date=values["from_date"],
            pool=pool.name,
        ),
        pool_page(visit, pool.name, "rules"),
        about=about,
        jumps=[] if "pool" in asked else [pool_links(visit, kept=asked)],
        edits=bool(rule),
        confirm=_("Store"),
        reason="needed",
        slow=is_large(visit),
    )


def _rule_choice(visit: Visit, pool: str, rules: Iterable[Rule]) -> list[FormInput]:
    """Return the list of rules, and a field for those that are listed only once they are set."""
    _, (unlisted,) = visit.words, visit.ledger.form("rule", pool=pool).fields
    choices = [(one.key, f"{_.known(one.meaning)} ({one.key} = {one.value})") for one in rules]
    listed = FormInput("key", "select", label=_("Rule"), choices=[("", ""), *choices])
    if not unlisted.choices:
        return [listed]
    hint = _("Such as {examples}.", examples=", ".join(unlisted.choices))
    return [listed, FormInput("other", label=_("Or a rule that is not listed"), hint=hint)]


def _chosen_key(values: Values) -> str:
    if bool(values["key"]) == bool(values["other"]):
        raise Refused(Message("no-choice", "Choose one of these.", field="key"))
    return values["key"] or values["other"]


@write("/officer/a2")
def order_a2(visit: Visit) -> WriteForm:
    """Order 5ELO's correction of the whole list."""
    _, pool = visit.words, chosen_pool(visit, "a2").name
    return WriteForm(
        _("Order an A2"),
        [
            FormInput("date", "date", str(datetime.date.today()), required=True, narrow=True),
            FormInput(
                "shift", "text", hint=_("Leave it empty to have it worked out."), narrow=True
            ),
            FormInput("again", "tick", folded=True),
        ],
        lambda values: call(
            "a2",
            values["date"],
            shift=values.whole_number("shift"),
            again=values.ticked("again"),
            pool=pool,
        ),
        pool_page(visit, pool),
        about=_("The correction that keeps the whole list from drifting."),
        jumps=[pool_links(visit, "a2")],
    )


@write("/officer/publish")
def publish(visit: Visit) -> WriteForm:
    """Fix a list as published."""
    _, pool = visit.words, chosen_pool(visit).name
    return WriteForm(
        _("Publish a list"),
        [
            FormInput("name", hint=_("Such as Autumn 2024."), required=True),
            FormInput("as_of", "date", str(datetime.date.today()), narrow=True),
            FormInput("active_since", "date", folded=True),
        ],
        lambda values: call(
            "publish",
            values["name"],
            pool=pool,
            as_of=values["as_of"],
            active_since=values["active_since"],
        ),
        pool_page(visit, pool, "lists"),
        about=_("It is kept as it goes out. Later corrections are shown beside it."),
        jumps=[pool_links(visit)],
        then=lambda done: f"/lists/{done.id}.html",
    )


@write("/officer/pool-settings")
def pool_settings(visit: Visit) -> WriteForm:
    """Say how long a player stays on a list, and when its season starts."""
    _, pool = visit.words, chosen_pool(visit).name
    settings = visit.ledger.pool_settings(pool=pool)
    months, for_ever = settings["active_months"], _("Leave it empty to keep everybody on the list.")
    return WriteForm(
        _("Settings"),
        [
            FormInput("active_months", value="" if months == "none" else months, hint=for_ever),
            FormInput("season_start", value=settings["season_start"], required=True),
        ],
        lambda values: call("set_pool", values.changed(settings), pool=pool),
        "/officer",
        about=pool_title(visit, pool),
        jumps=[pool_links(visit)],
        edits=True,
        confirm=_("Store"),
    )


@write("/officer/word")
def define_word(visit: Visit) -> WriteForm:
    """Say what a word of the files means."""
    _, pool = visit.words, chosen_pool(visit, "games").name
    meanings = [ledger_field(_, one) for one in visit.ledger.form("word", pool=pool).fields]
    return WriteForm(
        _("Define a word"),
        [FormInput("word", label=_("The word in your files"), required=True), *meanings],
        lambda values: call(
            "word", values["word"], values.filled(one.name for one in meanings), pool=pool
        ),
        "/officer",
        about=_("Fill in what it means. That holds for past games too."),
        jumps=[pool_links(visit, "games")],
    )
