"""The names that a league gave in its rules, as in `importance.Gala`, and where facts hold them.

They stand in the chain itself, in the rule's key and in each game, and so can only be withheld.
"""

from collections.abc import Iterable, Iterator

from ledger.readers.parsing.cells import normalize_word
from ledger.store.chain import ChainEntry
from ledger.store.facts import RulesSet
from ledger.store.facts_erasure import JsonPath
from ledger.views.pools import Pool
from projections.core.history import END_OF_TIME
from projections.core.timeline import Timeline


def own_names(entries: Iterable[ChainEntry], pools: Iterable[Pool]) -> set[str]:
    """The names in the keys of rules, but for those that the systems know by themselves."""
    built_in: set[str] = set()
    worded = set()
    for pool in (pool for pool in pools if pool.system.word_fields):
        worded.add(pool.name)
        rules = Timeline(pool.system, pool.edition, ()).rules(END_OF_TIME)
        for kind in pool.system.word_fields:
            built_in.update(map(normalize_word, pool.system.meanings(kind, rules)))
    facts = (entry.fact for entry in entries)
    keys = (key for f in facts if isinstance(f, RulesSet) and f.pool in worded for key in f.values)
    names = {key.partition(".")[2] for key in keys} - {""}
    return {name for name in names if normalize_word(name) not in built_in}


def word_fields(pools: Iterable[Pool]) -> set[str]:
    """The fields whose value may be such a name."""
    kinds = (kind for pool in pools for kind in pool.system.word_fields.items())
    return {field for kind, fields in kinds for field in (kind, *fields)}


def placed_names(entry: ChainEntry, fields: set[str]) -> Iterator[tuple[JsonPath, str]]:
    """Each name in the key of a rule or in one of these fields, with its place in the body."""

    def walk(value: object, path: JsonPath, wanted: bool) -> Iterator[tuple[JsonPath, str]]:
        if isinstance(value, str) and wanted:
            yield path, value
        elif isinstance(value, dict):
            for key, item in value.items():
                yield from walk(item, (*path, key), key in fields)
        elif isinstance(value, list) and value and (wanted or isinstance(value[0], dict)):
            for at, item in enumerate(value):
                yield from walk(item, (*path, at), wanted)

    if isinstance(entry.fact, RulesSet):
        return ((("values", at), key.partition(".")[2]) for at, key in enumerate(entry.fact.values))
    body = entry.fact.model_dump(mode="json", exclude_defaults=True, context=lambda _: None)
    return walk(body, (), wanted=False)
