"""Find a table's header, wherever it stands and whatever it calls the columns."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property, lru_cache
from operator import itemgetter

from ledger.readers.parsing.cells import header_word, listed
from ledger.readers.parsing.table import Table, is_total
from ledger.readers.source import Source

__all__ = [
    "LargeVocabulary",
    "Table",
    "Vocabulary",
    "candidates",
    "find_table",
    "is_total",
    "listed",
    "match_columns",
]

Vocabulary = Mapping[str, Iterable[str]]
"""Our name of each column, and what else it is called. Case, accents and spacing do not count."""

_Meaning = tuple[int, str]
"""A rank, and our name of the column. Where two headers mean one column, the lower rank wins."""

_NO_MEANING = (0, "")
_MAPPED = -1  # what the officer says outranks every synonym


class LargeVocabulary(dict[str, tuple[str, ...]]):
    """A vocabulary whose synonyms are given as they are compared, and are indexed only once."""

    @cached_property
    def meanings(self) -> Mapping[str, _Meaning]:
        found = {word: (n, ours) for ours, words in self.items() for n, word in enumerate(words, 1)}
        return found | {header_word(ours): (0, ours) for ours in self}


def find_table(
    source: Source, vocabulary: Vocabulary, fits: Callable[[Set[str]], bool]
) -> Table | None:
    """Return the table under the first row whose columns, by our names, `fits` accepts. Quick."""
    return next(
        (table for table in candidates(source, vocabulary) if fits(set(table.columns))), None
    )


def candidates(source: Source, vocabulary: Vocabulary) -> Iterator[Table]:
    """Yield each of the first rows that names any of our columns, taken as a header."""
    if source.is_markup:
        return
    meanings, mapped = _meanings(vocabulary), _mapped(source)
    for (line, header), words in zip(source.top, source.top_words, strict=True):
        if not (meanings.keys().isdisjoint(words) and mapped.keys().isdisjoint(words)):
            table = Table(source, line, header, {})
            table.columns = _columns(words, meanings, mapped, lambda _column, _at: True)
            if table.columns:
                yield table


def match_columns(
    table: Table, vocabulary: Vocabulary, values_fit: Callable[[str, int], bool]
) -> dict[str, int]:
    """Return where each of our columns stands, passing over a header that its values belie.

    `values_fit(column, position)` is not asked about a header that the officer has mapped.
    """
    words = list(map(header_word, table.header))
    return _columns(words, _meanings(vocabulary), _mapped(table.source), values_fit)


def _meanings(vocabulary: Vocabulary) -> Mapping[str, _Meaning]:
    if isinstance(vocabulary, LargeVocabulary):
        return vocabulary.meanings
    return _index(tuple((column, tuple(words)) for column, words in vocabulary.items()))


@lru_cache(maxsize=64)
def _index(vocabulary: tuple[tuple[str, tuple[str, ...]], ...]) -> Mapping[str, _Meaning]:
    return {
        header_word(word): (rank, column)
        for column, synonyms in vocabulary
        for rank, word in enumerate((column, *synonyms))
    }


def _mapped(source: Source) -> dict[str, str]:
    headers = source.options.headers
    return {header_word(theirs): header_word(ours) for theirs, ours in headers.items()}


def _columns(
    words: Sequence[str],
    meanings: Mapping[str, _Meaning],
    mapped: Mapping[str, str],
    values_fit: Callable[[str, int], bool],
) -> dict[str, int]:
    times = Counter(words)
    claims, for_each_side = [], set()
    for at, word in enumerate(words):
        meant = mapped.get(word, word)
        if times[word] == 2 and f"{meant}1" in meanings and f"{meant}2" in meanings:
            # "Coach, Roster, Coach, Roster": once for each side.
            for_each_side.add(at)
            meant += "1" if words.index(word) == at else "2"
        rank, column = meanings.get(meant, _NO_MEANING)
        if word and column and (word in mapped or values_fit(column, at)):
            claims.append((_MAPPED if word in mapped else rank, at, column))
    columns = {column: at for _, at, column in sorted(claims, reverse=True)}
    if columns.get("player1", 0) > columns.get("player2", len(words)):
        # "Away, Roster, Home, Roster": a repeated header belongs to the side that it stands beside.
        other_side = str.maketrans("12", "21")
        columns = {
            column.translate(other_side) if at in for_each_side else column: at
            for column, at in columns.items()
        }
    return dict(sorted(columns.items(), key=itemgetter(1)))
