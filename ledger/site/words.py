"""The pages' own words. The rules' sentences are translated in `projections.languages`."""

import tomllib
from importlib.resources import files
from typing import Any

from ledger.errors import Refused
from projections.languages import LANGUAGES


def language_code(text: str) -> str:
    code = text.strip().casefold()
    code = "nb" if code == "no" else code
    if code not in LANGUAGES:
        raise Refused(f'The site comes in {", ".join(LANGUAGES)} (or no), not in "{text}".')
    return code


def words_in(code: str) -> dict[str, Any]:
    return tomllib.loads((files("ledger.site") / "languages" / f"{code}.toml").read_text("utf-8"))
