"""The columns of a travellers file, and how to tell those with like headers apart."""

import re
from collections.abc import Sequence, Set

from ledger.readers.bridge.events import EVENT_COLUMNS
from ledger.readers.parsing.cells import normalize_word
from ledger.readers.parsing.headers import Table, candidates, match_columns
from ledger.readers.source import Source
from projections.matchpoints.fields import SEATS

_NS = ("ns", "north-south", "nord-syd", "nord-sør", "nord-sud", "sj")
_EW = ("ew", "east-west", "øv", "øst-vest", "eo", "est-ouest", "vz")
_SCORE = ("score", "result", "resultat", "marque", "výsledek", "zápis", "poeng", "points")
_PLUS = ("+", "plus", "pluss")
_MINUS = ("-", "−", "–", "minus", "moins")
_SIGNED = re.compile(r".*[^-+−–]\s*\(?([-+−–])\)?")
_TRICKS = re.compile(r"=|[-+−–]? ?(?:1[0-3]|[0-9])|[-–—]")
_SMALL = re.compile(r"[-+]?[0-9]{1,2}(?:[.,][0-9]+)?")
_OUTCOMES = ("result", "resultat", "res", "vysledek")


def _with(sides: Sequence[str], words: Sequence[str]) -> tuple[str, ...]:
    return tuple(
        name for side in sides for word in words for name in (f"{side} {word}", f"{word} {side}")
    )


COLUMNS = {
    **EVENT_COLUMNS,
    "board": ("board number", "board no", "deal", "spill", "spillnr", "donne", "étui", "rozdání"),
    "round": ("runde", "tour", "ronde", "kolo"),
    "ns": (*_NS, *_with(_NS, ("pair", "par", "paire"))),
    "ew": (*_EW, *_with(_EW, ("pair", "par", "paire"))),
    "score": _SCORE[:-2],
    "ns_score": (*_with(_NS, _SCORE), *_PLUS, *_with((*_NS, *_SCORE), _PLUS[1:])),
    "ew_score": _with(_EW, _SCORE),
    "minus": (*_MINUS, *_with((*_NS, *_SCORE), _MINUS[3:])),
    "contract": ("kontrakt", "contrat", "závazek", "bid", "melding"),
    "declarer": (
        "by",
        "played by",
        "decl",
        "dec",
        "spillefører",
        "fører",
        "déclarant",
        "hlavní hráč",
    ),
    "tricks": ("stikk", "levées", "zdvihy"),
    "adjusted": ("artificial", "justert", "marque artificielle", "ajustée"),
    "fouled": ("altérée", "faussée", "feillagt"),
    "north": ("nord", "sever"),
    "south": ("syd", "sør", "sud", "jih"),
    "east": ("øst", "est", "východ"),
    "west": ("vest", "ouest", "západ"),
    **{f"{seat}_id": (f"id {seat}",) for seat in SEATS},
    "ns_adjustment": (),
    "ew_adjustment": (),
    "start": ("start table", "starting table", "first table", "startbord", "table de départ"),
    "tables": ("antall bord",),
}


def lacking(has: Set[str]) -> list[str]:
    """The columns that a table with these still needs to be travellers."""
    needs = [] if "board" in has else ["board"]
    if not (set(SEATS) <= has or {"round", "start"} <= has):
        needs += (side for side in ("ns", "ew") if side not in has)
    if not {"score", "ns_score", "ew_score", "contract"} & has:
        needs.append("score")
    return needs


def travellers_table(source: Source) -> Table | None:
    """The first table of the source that holds travellers, with its score columns settled."""
    for table in candidates(source, COLUMNS):
        if "board" in table.columns:
            _settle_score_columns(table)
            if not lacking(table.columns.keys()):
                _drop_matchpoints(table)
                return table
    return None


def _settle_score_columns(table: Table) -> None:
    """Tell "NS +" and "NS -" from "NS", and a "Result" of tricks from one of scores."""
    signs = {
        "ns_score" if sign[1] == "+" else "minus": at
        for at, title in enumerate(table.header)
        if (sign := _SIGNED.fullmatch(title[:100])) and not table.is_mapped(at)
    }
    if len(signs) == 2:
        table.columns = (
            match_columns(table, COLUMNS, lambda _, at: at not in signs.values()) | signs
        )
    columns = table.columns
    if "contract" in columns and "tricks" not in columns:
        for at, title in enumerate(table.header):
            values = table.first_values(at) if normalize_word(title) in _OUTCOMES else []
            if values and all(map(_TRICKS.fullmatch, values)) and not table.is_mapped(at):
                table.columns = {name: n for name, n in columns.items() if n != at} | {"tricks": at}


def _drop_matchpoints(table: Table) -> None:
    """Leave out matchpoints that stand beside the scores under a like header: "NS points"."""
    if "score" in table.columns or "contract" in table.columns:
        for side in ("ns_score", "ew_score"):
            values = table.first_values(table.columns[side]) if side in table.columns else []
            if 2 * sum(bool(_SMALL.fullmatch(value)) for value in values) > len(values):
                del table.columns[side]
