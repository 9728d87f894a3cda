"""Which line of a players file is an erased person's, though her name is not kept.

It is a stranger's line whose name has her hash. Where the ledger lacks that, it is one that stands
where hers stood, or that gives her figures.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from ledger.importing.plan import FileOutcome
from ledger.readers.records import Notice, PlayerRecord
from ledger.views.erased import ErasedNames
from projections.core.history import NOBODY, Directive
from projections.core.messages import Message


class Listed(NamedTuple):
    """A good line of a players file."""

    record: PlayerRecord
    key: int
    directives: Sequence[Directive]


def find_erased(
    file: FileOutcome,
    lines: Sequence[Listed],
    given: Sequence[Directive],
    listed: Mapping[str, Sequence[int]],
    erased: Collection[int],
    names: ErasedNames,
) -> dict[int, int]:
    """Return the erased person whom each such line is taken for."""
    found: dict[int, int] = {}
    keys = [line.key for line in lines]
    for index, (record, key, _) in enumerate(lines):
        if key < 0 and (player := names.player(record.person.name)):
            keys[index] = found[record.line] = player
    unmarked = set(erased) - names.marked
    for before in _earlier_versions(file, keys, given, listed, erased) if unmarked else ():
        for place, player in enumerate(before):
            if player in unmarked and player not in found.values():
                figures = [_figures(one) for one in given if one.player == player]
                for index in _candidates(lines, keys, figures, _around(before, place)):
                    keys[index] = found[lines[index].record.line] = player
    for line, player in found.items():
        message = Message(
            "stays-erased",
            "this line is taken for p{player}, who was erased, and is left out: delete it, "
            "or if it is someone else's, add them with {action:add_player}",
            player=player,
        )
        file.reading.notices.append(Notice(line, message))
    return found


def _figures(directive: Directive) -> object:
    return directive.kind, directive.date, dict(directive.fields)


def _around(keys: Sequence[int], place: int) -> tuple[int, int]:
    before = keys[place - 1] if place else NOBODY
    return before, keys[place + 1] if place + 1 < len(keys) else NOBODY


def _earlier_versions(
    file: FileOutcome,
    keys: Sequence[int],
    given: Sequence[Directive],
    listed: Mapping[str, Sequence[int]],
    erased: Collection[int],
) -> Iterator[Sequence[int]]:
    """The lists that this one goes on from: of its name, or with most of their people."""
    by_file: dict[str, dict[int, None]] = {}
    for one in sorted(given, key=lambda one: one.line):  # all there is of an older ledger's lists
        if one.file and one.file not in listed:
            by_file.setdefault(one.file, {})[one.player] = None
    present = set(keys)
    for source, players in {**by_file, **listed}.items():
        others = [player for player in players if player not in erased]
        shared = len(present.intersection(others))
        if source in (*file.names, file.reading.file):
            if shared or (not others and len(keys) > len(players)):
                yield list(players)
        elif shared > max(1, len(others) // 2):
            yield list(players)


def _candidates(
    lines: Sequence[Listed], keys: Sequence[int], figures: Sequence[object], around: tuple[int, int]
) -> list[int]:
    """The place of her line, or of both lines that it may be."""
    scores = {}
    for index, line in enumerate(lines):
        if keys[index] < 0:
            after, before = (a == b for a, b in zip(_around(keys, index), around, strict=True))
            same = all(_figures(one) in figures for one in line.directives)
            same = same and bool(line.directives) == bool(figures)
            if (same and (figures or after or before)) or (after and before):
                # Newcomers are mostly added at the end, so being last says little.
                scores[index] = same, after + (before if around[1] else before / 2)
    return [index for index, score in scores.items() if score == max(scores.values())][:2]
