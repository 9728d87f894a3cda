"""The reference pages cover everything that is public, and nothing public goes away."""

import dataclasses
import re

import pytest

import ledger
from projections.systems import SYSTEMS
from projections.tbn.rosters import ROSTERS
from tests.docs import surface
from tests.docs.manual import DOCS, code_in, commands, flags, runnable, table_rows

COMMANDS = DOCS / "commands.md"
API = DOCS / "python-api.md"
REFERENCE = [row for page in (DOCS / "reference").glob("*.md") for row in table_rows(page)]
RULE_PAGES = {
    "nbf": ["masterpoint-parameters.md", "matchpoints.md"],
}
EVERYWHERE = {"--format", "--dry-run", "--expect", "--by", "--reason"}


def flags_in(text):
    return set(re.findall(r"--[a-z][a-z-]*", text))


def test_nothing_public_was_removed_or_renamed():
    promised = surface.promised()
    assert "ratings list --as-of" in promised
    assert sorted(promised - surface.surface()) == []


def test_each_command_is_documented_with_its_options():
    synopses = {
        re.match(r"`((?:[a-z0-9 ]|\b-)+)", row[0])[1].strip(): flags_in(row[0])
        for row in REFERENCE
        if re.match(r"`[a-z][a-z0-9-]*[ `]", row[0])
    }
    documented = {name: synopses.get(name) for name in runnable()}
    assert documented == {name: flags(one) - EVERYWHERE for name, one in runnable().items()}


def test_the_options_of_the_whole_program_are_documented():
    assert (flags(commands()[""]) | EVERYWHERE) - flags_in(COMMANDS.read_text("utf-8")) == set()


def test_each_json_field_is_documented():
    rows = {row[0]: row[1] for row in REFERENCE}

    def documented(name):
        inherited = re.match(r"those of (\w+)", rows.get(name, ""))
        return {*code_in(rows.get(name, "")), *(documented(inherited[1]) if inherited else ())}

    actual = {
        kind.__name__: {one.name.removesuffix("_") for one in dataclasses.fields(kind)}
        - {"columns"}
        for kind in surface.result_types()
    }
    assert {name: documented(name) for name in actual} == actual


def test_each_method_is_documented_with_its_arguments():
    calls = (re.fullmatch(r"`([a-z0-9_]+)\((.*)\)`( †)?", row[0]) for row in REFERENCE)
    documented = {
        call[1]: {
            *re.findall(r"\w+", call[2]),
            *(("reason", "dry_run", "expect") if call[3] else ()),
        }
        for call in calls
        if call
    }
    methods = surface.methods().items()
    assert documented == {name: {a.name for a in surface.arguments(one)} for name, one in methods}


def test_the_constructor_and_the_errors_are_documented():
    named = {code.removeprefix("ledger.") for row in table_rows(API) for code in code_in(row[0])}
    public = {*ledger.__all__, *(one.name for one in surface.arguments(ledger.Ledger))}
    assert public - named == set()


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_rule_parameter_is_documented_with_its_default(system):
    rows = (
        row
        for page in RULE_PAGES.get(system, [f"{system}.md"])
        for row in table_rows(DOCS / "rules" / page)
    )
    documented = {(row[0].strip("`"), row[1].strip("`")) for row in rows}
    defaults = {(key, one.default) for key, one in surface.parameters(system).items()}
    assert sorted(defaults - documented) == []


def test_each_roster_is_documented_with_its_tiers():
    rows = table_rows(DOCS / "rules" / "tbn.md")
    documented = {tuple(cell.removesuffix(" \\*") for cell in row) for row in rows}
    assert {(one.name, *map(str, one.tiers.values())) for one in ROSTERS} - documented == set()
