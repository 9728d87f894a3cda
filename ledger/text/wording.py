"""Records and changes in a few words, for reports and messages."""

from collections.abc import Callable, Mapping

from ledger.results import Sheet
from projections.core.history import Game, Row
from projections.core.messages import Message, fragment, listing, translatable
from projections.core.words import TextTable

RESULT_FIELDS = ("score1", "score2", "status")


def counted(count: int, noun: str, plural: str = "") -> str:
    """A number with its noun, which must be a literal: "1 game", "1,200 games"."""
    one, many = count_templates(noun, plural)
    return Message("count", one if count == 1 else many, count=count)


def count_templates(noun: str, plural: str = "") -> tuple[str, str]:
    """The singular and the plural, as a catalogue holds them."""
    return "{count:,} " + noun, "{count:,} " + (plural or noun + "s")


def result_of(score1: str, score2: str, status: str) -> str:
    """A game's result as people write it: "½-½", "1-0 (forfeit)"."""
    score = f"{score1}-{score2}".replace("0.5", "½") if score1 else ""
    return " ".join(filter(None, [score, status and f"({status})"]))


def describe(record: Game | Row, name: Callable[[int], str]) -> str:
    """A record in one line."""
    if isinstance(record, Game):
        sides = " – ".join(name(key) for key in (record.player1, record.player2) if key)
        return f"{record.date} {sides} {result_of(record.score1, record.score2, record.status)}"
    parts = [fragment("{field} {value}", field=f, value=v) for f, v in record.fields.items()][:5]
    names = " – ".join(map(name, record.players))
    return listing([names, *parts])


def with_result(fields: Mapping[str, str]) -> dict[str, str]:
    """Scores and status, which change together, as the one field that officers know."""
    shown = dict(fields)
    if "score1" in shown:
        shown["result"] = result_of(shown.pop("score1"), shown.pop("score2"), shown.pop("status"))
    return shown


def describe_change(before: Mapping[str, str], after: Mapping[str, str]) -> str:
    """The fields that a correction changes, each with its old and new value."""
    was, nothing = with_result(before), fragment("(none)")
    return listing(
        fragment(
            "{field} {before} → {after}",
            field=field,
            before=was.get(field) or nothing,
            after=value or nothing,
        )
        for field, value in with_result(after).items()
    )


def render_sheet(table: TextTable, name: Callable[[int], str]) -> Sheet:
    """A table of the rules' in words, with its people named."""
    return Sheet(
        title=translatable(table.title, name),
        header=[translatable(cell, name) for cell in table.header],
        rows=[[translatable(cell, name) for cell in row] for row in table.rows],
        notes=[translatable(note, name) for note in table.notes],
    )
