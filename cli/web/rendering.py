"""The application's templates, in the frame of the public pages."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from starlette.responses import HTMLResponse, RedirectResponse, Response

from cli.web import naming, report_cards, sentences
from cli.web.visit import Visit
from cli.web.words import LANGUAGE_NAMES, PACKAGE, words_in
from ledger import LedgerError
from ledger.formatting import figure, signed
from ledger.results import Page

HEAD = '<link rel="stylesheet" href="/app.css">\n<script src="/app.js" defer></script>'
_TEXT = re.compile(r"(?s)<textarea.*?</textarea>|<[^>]*>|([^<]+)")
"""In HTML, what is only read, and never sent back."""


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
        named=_with_visit(naming.named),
        typed_player=_with_visit(naming.typed_player),
        seen_report=_with_visit(report_cards.seen_report),
        seen_record=_with_visit(report_cards.seen_record),
        pool_title=_with_visit(naming.pool_title),
        system_title=_with_visit(naming.system_title),
        pool_label=naming.pool_label,
        figure=figure,
        signed=signed,
        message=words.message,
        linked=_linked,
        cited=_with_visit(sentences.cited),
        repair_subjects=_with_visit(sentences.repair_subjects),
        label=words.label,
        term=words.term,
        known=words.known,
        score=naming.score,
        sentence=lambda text: text[:1].upper() + text[1:],
        finding_kind=words.finding_kind,
        repair=words.repair,
    )
    return templates


def _with_visit(function: Callable[[Visit, Any], object]) -> Callable[..., object]:
    """Return a filter that is given the visit. A macro that uses it is imported `with context`."""
    return pass_context(lambda context, value: function(context["visit"], value))


@pass_context
def _linked(context: Context, text: str) -> str:
    return sentences.sentence(context["visit"], text, context.get("preview"))


def address(path: str, **values: object) -> str:
    """Return a path with those of the values that are given as its query."""
    query = urlencode({name: value for name, value in values.items() if value})
    path, mark, fragment = path.partition("#")
    joint = "&" if "?" in path else "?"
    return path + (joint + query if query else "") + mark + fragment


def fragment(visit: Visit, template: str, /, **values: object) -> str:
    found = _templates(visit.words.language).get_template(f"{template}.html")
    html = found.render(values, visit=visit)
    if "(erased " in html:
        return _TEXT.sub(lambda part: visit.words.stand_ins(part[0]) if part[1] else part[0], html)
    return html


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
    html = _frame(visit, visit.words.stand_ins(title), menu).filled(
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
