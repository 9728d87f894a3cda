"""The names that a league gave in its rules, as in `importance.Gala`.

Games are rated by them, so an erasure leaves them as they are, and only the site hides them.
"""

from collections.abc import Iterable

from ledger.readers.parsing.cells import normalize_word
from ledger.store.chain import ChainEntry
from ledger.store.facts import RulesSet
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
