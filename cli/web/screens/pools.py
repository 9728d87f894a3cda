"""Pools, their rules and settings, and publishing their lists."""

import datetime

from starlette.exceptions import HTTPException

from cli.web.calls import call
from cli.web.choosing import chosen_pool, is_large, pool_choices, pool_links, pool_page
from cli.web.forms import FormInput, WriteForm, ledger_field
from cli.web.naming import pool_label, pool_title
from cli.web.screens.importing import system_field
from cli.web.visit import Visit
from cli.web.writing import write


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
    """Change a parameter of the rules, from a day or from the start."""
    _, pool = visit.words, chosen_pool(visit)
    rules = {one.key: one for one in visit.ledger.rules(pool=pool.name)}
    if (key := visit.values["key"]) and key not in rules:
        raise HTTPException(404)
    about, value = pool_label(pool), FormInput("value", label=_("New value"), required=True)
    choices = [
        (one.key, f"{_.known(one.meaning)} ({one.key} = {one.value})") for one in rules.values()
    ]
    fields = [FormInput("key", "select", label=_("Rule"), choices=choices), value]
    if rule := rules.get(visit.request.query_params.get("key", "")):
        about = " · ".join(filter(None, [about, rule.clause, _.known(rule.meaning)]))
        usual = _("The standard for {key} is {value}.", key=key, value=rule.default)
        fields = [
            FormInput("value", value=rule.value, label=_("New value"), hint=usual, required=True)
        ]
    since = _("Leave it empty to rate all past games again.")
    return WriteForm(
        _("Change a rule"),
        [*fields, FormInput("from_date", "date", str(datetime.date.today()), hint=since)],
        lambda values: call(
            "set_rules", {key: values["value"]}, from_date=values["from_date"], pool=pool.name
        ),
        pool_page(visit, pool.name, "rules"),
        about=about,
        edits=bool(rule),
        confirm=_("Store"),
        reason="needed",
        slow=is_large(visit),
    )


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
    hints = {"active_months": _("A number, or “none” to keep everybody on the list.")}
    return WriteForm(
        _("Settings"),
        [FormInput(k, value=v, hint=hints.get(k, ""), required=True) for k, v in settings.items()],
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
