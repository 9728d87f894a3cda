"""The application's templates, in the frame of the public pages."""

from contextlib import suppress
from functools import cache
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.responses import HTMLResponse, RedirectResponse, Response

from cli.web.visit import Visit
from cli.web.words import LANGUAGE_NAMES, PACKAGE, words_in
from ledger import LedgerError
from ledger.formatting import exact, figure, signed
from ledger.results import Page

HEAD = '<link rel="stylesheet" href="/app.css">\n<script src="/app.js" defer></script>'


@cache
def _templates(language: str) -> Environment:
    words = words_in(language)
    templates = Environment(
        loader=PackageLoader(PACKAGE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(_=words, address=address, languages=LANGUAGE_NAMES)
    templates.filters.update(
        figure=figure,
        signed=signed,
        message=words.message,
        label=words.label,
        term=words.term,
        known=words.known,
        score=lambda points: exact(points).replace("0.5", "½") if points < 1 else exact(points),
        sentence=lambda text: text[:1].upper() + text[1:],
        finding_kind=words.finding_kind,
        repair=words.repair,
    )
    return templates


def address(path: str, **values: object) -> str:
    """Return a path with those of the values that are given as its query."""
    query = urlencode({name: value for name, value in values.items() if value})
    path, mark, fragment = path.partition("#")
    joint = "&" if "?" in path else "?"
    return path + (joint + query if query else "") + mark + fragment


def fragment(visit: Visit, template: str, /, **values: object) -> str:
    found = _templates(visit.words.language).get_template(f"{template}.html")
    return found.render(values, visit=visit)


def render(
    visit: Visit,
    template: str,
    title: str,
    /,
    *,
    status: int = 200,
    menu: bool = True,
    **values: object,
) -> Response:
    """Return one of the application's own screens."""
    main = fragment(visit, template, title=title, **values)
    html = _frame(visit, title, menu).filled(
        head=HEAD, navigation=fragment(visit, "navigation"), main=main
    )
    return HTMLResponse(html, status)


def _frame(visit: Visit, title: str, menu: bool) -> Page:
    ledger, language = visit.ledger, visit.words.language
    with suppress(LedgerError):  # an error page needs a frame too
        if menu and visit.position:
            key = "frame", title, language
            return visit.remembered(key, lambda: ledger.frame(title, language=language))
    return ledger.frame(title, language=language, menu=False)


def redirect(place: str) -> Response:
    return RedirectResponse(place, 303)
