"""The browser application."""

import re
import sys
from contextlib import suppress
from typing import Annotated

import typer

from cli import options as o
from cli import terminal
from cli.options import example, ledger, text_option
from ledger import Unavailable
from ledger.formatting import LANGUAGES

app = typer.Typer()

_ORIGIN = re.compile(r"(https?)://([a-z0-9._-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?")


@app.command(epilog=example("serve", "serve --public-url https://ratings.example.org --no-browser"))
def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65_535, metavar="N", help="0 takes any free one.")
    ] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 is every network.")
    ] = "127.0.0.1",
    public_url: Annotated[o.Text, text_option("The address that players use.", "URL")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open one.")] = False,
    language: Annotated[
        o.Text, text_option("For those who choose none. Default: their browser's.", "en|cs|fr|nb")
    ] = None,
    workers: Annotated[
        int, typer.Option(min=1, max=64, metavar="N", help="How many processes answer.")
    ] = 1,
    by: o.By = None,
) -> None:
    """Run the list from a browser, and show it to the players.

    It opens your browser, signed in as an officer. Ctrl-C stops it.
    """
    import webbrowser

    from cli.web import server
    from cli.web.settings import ServerSettings

    if language and language not in LANGUAGES:
        raise typer.BadParameter(f"--language is one of {', '.join(LANGUAGES)}.")
    asked = ServerSettings(
        o.settings.db, o.settings.wait, host, port, _origin(public_url or ""), language or ""
    )
    settings = server.with_network_url(server.with_free_port(asked))
    url = settings.public_url or settings.local_url
    at_terminal = sys.stdout.isatty()  # anything else may be a log, which must hold no link
    link = ledger(by).own_link(public_url=url) if at_terminal or not no_browser else ""
    try:
        ledger().position()
    except Unavailable as error:
        if error.code != "no-ledger":
            raise

    def started() -> None:
        terminal.out(f"Serving at {settings.local_url}/ until Ctrl-C.")
        if settings.network_url:
            terminal.out(f"Others on this network reach it at {settings.network_url}/")
        if at_terminal:
            terminal.out(f"This link signs you in, once, within 15 minutes:\n  {link}")
        if (no_browser or not webbrowser.open(f"{link}#now")) and not at_terminal:
            flag = "" if url == ServerSettings("").local_url else f" --public-url {url}"
            terminal.out(
                f"For a link that signs you in: ratings access add NAME --role officer{flag}"
            )

    with suppress(KeyboardInterrupt):
        server.run(settings, workers, started)


def _origin(url: str) -> str:
    """Return a public address as a browser writes it in the header Origin."""
    if not url:
        return ""
    if not (parts := _ORIGIN.fullmatch(url.strip().lower())):
        raise typer.BadParameter("--public-url is like https://ratings.example.org, with no path.")
    scheme, host, port = parts.groups()
    is_usual = port in (None, {"http": "80", "https": "443"}[scheme])
    return f"{scheme}://{host}" if is_usual else f"{scheme}://{host}:{port}"
