"""The rules as dated data."""

from pathlib import Path
from typing import Annotated

import typer

from cli import layout, output, terminal, writes
from cli import options as o
from cli.options import Style, example, ledger, pairs, text_option

app = typer.Typer(help="Show, set, save and load the rules' parameters.", no_args_is_help=True)

From = Annotated[o.Text, text_option("The first day. Default: from the start.", "DATE", "--from")]


@app.command(epilog=example("rules show --pool tbn"))
def show(
    pool: o.Pool = None,
    as_of: o.AsOf = None,
    known_at: o.KnownAt = None,
    style: o.Format = Style.table,
) -> None:
    """Show each parameter with its clause and its history."""
    rules = ledger().rules(pool=pool, as_of=as_of, known_at=known_at)

    def human() -> str:
        values = ([rule.key, rule.value, rule.clause, rule.meaning] for rule in rules)
        changes = [
            [
                one.from_ or "the start",
                rule.key,
                one.value,
                rule.default,
                one.decision,
                one.by,
                one.reason,
            ]
            for rule in rules
            for one in rule.history
        ]
        changes.sort(key=lambda row: (row[0] != "the start", row[0]))
        text = layout.table(["Key", "Value", "Clause", "Meaning"], values)
        header = ["From", "Key", "Value", "Default", "Decision", "By", "Reason"]
        return f"{text}\n\nChanges\n{layout.table(header, changes, '  ')}" if changes else text

    output.emit(rules, style, human)


@app.command(
    "set",
    epilog=example('rules set k_tournament=12 --from 2024-04-01 --pool 5elo --reason "committee"'),
)
def set_(
    values: Annotated[list[str], typer.Argument(metavar="KEY=VALUE")],
    reason: o.Reason,
    from_date: From = None,
    pool: o.Pool = None,
    system: o.System = None,
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Change parameters from a date on. Ratings before it stay as they were."""
    written = ledger(by).set_rules(
        pairs(values, "KEY=VALUE"),
        reason=reason,
        from_date=from_date,
        pool=pool,
        system=system,
        dry_run=dry_run,
        expect=expect,
    )
    writes.report(written, style)


@app.command(epilog=example("rules save league.toml --pool tbn"))
def save(file: Path, pool: o.Pool = None) -> None:
    """Write a pool's rules, with their dated changes, as TOML."""
    ledger().save_rules(file, pool=pool)
    terminal.err(f"Wrote {file}.")


@app.command(epilog=example('rules load examples/bloodbowl/rules.toml --reason "league meeting"'))
def load(
    file: Annotated[Path, typer.Argument(readable=False)],
    reason: o.Reason,
    from_date: From = None,
    pool: o.Pool = None,
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Set whatever a TOML rule set says that the pool's rules do not already."""
    written = ledger(by).load_rules(
        file, reason=reason, from_date=from_date, pool=pool, dry_run=dry_run, expect=expect
    )
    writes.report(written, style)
