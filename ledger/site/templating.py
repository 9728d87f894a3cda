"""The templates, with the filters that need no ledger."""

from collections.abc import Mapping
from functools import cache
from types import CodeType

from jinja2 import BytecodeCache, Environment, PackageLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup

from ledger.site import figures
from ledger.site.terms import PACKAGE, TERMS
from ledger.site.words import Words
from ledger.text import numbers


class _Compiled(BytecodeCache):
    """Spares each request to a server the compiling of the templates."""

    def __init__(self) -> None:
        self._code: dict[str, CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get(bucket.key)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.code


@cache
def _compiled(language: str) -> _Compiled:
    """Each language has its own, since compiling applies a filter to a constant at once."""
    return _Compiled()


def _slot(name: str) -> Markup:
    """Mark a place that `Page.filled` fills. Escaping keeps any other comment out of a page."""
    return Markup("<!--slot {}-->").format(name)


def environment(words: Words, title: str, served: bool, **values: object) -> Environment:
    """Return the templates of one site. A served page has slots, and leaves its policy to HTTP."""
    _ = words.gettext
    templates = Environment(
        loader=PackageLoader(PACKAGE),
        bytecode_cache=_compiled(words.language),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters.update(
        figure=numbers.figure,
        exact=numbers.exact,
        fine=numbers.fine,
        trend=numbers.trend,
        signed=figures.signed,
        amount=figures.amount,
        as_listed=figures.as_listed,
        term=words.term,
        clause=cache(words.clause),
    )
    templates.tests.update(worded=TERMS["decision"].__contains__)
    common: Mapping[str, object] = {
        "_": _,
        "language": words.language,
        "title": title or _("Ratings"),
        "served": served,
        "slot": _slot if served else lambda name: "",
        "zip": zip,
    }
    templates.globals.update(common, **values)
    return templates
