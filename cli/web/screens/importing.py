"""Importing files. The browser keeps them, and sends them again with each step of the review."""

from collections.abc import Sequence
from dataclasses import replace

from cli.web.calls import Call, call
from cli.web.choosing import is_large, pool_choices
from cli.web.forms import FormInput, WriteForm
from cli.web.review import page_after_import, reading_fields, reading_options, review_values
from cli.web.values import Values
from cli.web.visit import Visit
from cli.web.words import ScreenWords
from cli.web.writing import write
from ledger import Ledger, Refused
from ledger.formatting import Message

_LARGE = 200_000
"""More bytes than this take long enough to run apart."""


@write("/officer/import", uploads=True)
def import_files(visit: Visit) -> WriteForm:
    """Import files, a folder or a zip."""
    _, is_first = visit.words, not visit.pools
    fields = [
        *([] if is_first else [_pool_field(visit)]),
        replace(system_field(_, _("As the files say")), folded=not is_first),
        FormInput("speed", "select", choices=_speeds(_), narrow=True, folded=True),
        FormInput(
            "include", "lines", hint=_("A pattern on each line, such as *.pgn."), folded=True
        ),
        FormInput("exclude", "lines", folded=True),
        FormInput("source", folded=True),
        *reading_fields(_),
    ]
    return WriteForm(
        _("Your first rating list") if is_first else _("Import"),
        fields,
        _import,
        "/officer",
        about=_("Bring the results as you have them. Nothing is stored until you have seen it."),
        confirm=_("Store"),
        slow=is_large(visit) or _are_large(visit.values.files),
        template="import",
        shown={
            "is_first": is_first,
            "formats": Ledger.formats(),
            **review_values(visit),
        },
        then=lambda done: page_after_import(visit, done),
    )


def _are_large(files: Sequence[tuple[str, bytes]]) -> bool:
    is_packed = any(name.lower().endswith((".zip", ".gz")) for name, _ in files)
    return is_packed or sum(len(content) for _, content in files) > _LARGE


def system_field(_: ScreenWords, unsaid: str = "") -> FormInput:
    """Return the choice of a rating system. With `unsaid`, the label of choosing none."""
    systems = [(one.name, _.known(one.title)) for one in Ledger.systems() if not one.problem]
    choices = [("", unsaid), *systems] if unsaid else systems
    return FormInput("system", "radios", choices=choices, required=not unsaid)


def _pool_field(visit: Visit) -> FormInput:
    _, pools = visit.words, pool_choices(visit.pools)
    return FormInput("pool", "select", choices=[("", _("As the files say")), *pools], narrow=True)


def _speeds(_: ScreenWords) -> list[tuple[str, str]]:
    return [("", ""), *((speed, _.term(speed)) for speed in ("blitz", "rapid", "classical"))]


def _import(values: Values) -> Call:
    if not values.files:
        raise Refused(Message("no-files", "Choose the files first."))
    return call(
        "import_files",
        *values.files,
        **reading_options(values),
        **{name: values.optional(name) for name in ("pool", "system", "speed", "source")},
        include=values.lines("include"),
        exclude=values.lines("exclude"),
    )
