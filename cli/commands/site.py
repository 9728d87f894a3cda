"""Pages for players."""

from pathlib import Path
from typing import Annotated

import typer

from cli import options as o
from cli import output
from cli.options import Style, example, ledger, text_option
from ledger.formatting import counted

app = typer.Typer()


@app.command(epilog=example("site public", 'site public --language cs --title "Lipová Lhota"'))
def site(
    folder: Annotated[Path, typer.Argument(readable=False, help="Where the pages go.")],
    language: Annotated[
        str, typer.Option(metavar="en|cs|fr|nb", help="The language of the pages.")
    ] = "en",
    title: Annotated[o.Text, text_option("The name at the top of each page.", "TEXT")] = None,
    pool: Annotated[o.Text, text_option("Only this pool. Default: all.", "NAME")] = None,
    style: o.Format = Style.table,
) -> None:
    """Write static pages for players: rankings, each rating's working, events and corrections."""
    built = ledger().site(folder, language=language, title=title, pool=pool)
    text = (
        f"The site has {counted(built.files, 'file')}: {built.written:,} written, "
        f"{len(built.removed):,} removed. Open {built.index}, or upload the folder."
    )
    output.emit(built, style, lambda: text)
