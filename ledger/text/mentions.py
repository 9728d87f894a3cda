"""Whether a free text names a certain person."""

import re
from collections.abc import Container, Iterable, Sequence

from ledger.text.inflections import declined, forms, spelt_out
from ledger.text.likeness import normalize
from ledger.text.names import tidy

_DISTINCTIVE = 6
"""A surname of so many letters is taken for the person's inside a longer word too: "ivexmoor"."""

_LETTERS = re.compile(r"[^\W\d_]+")
_YEAR = re.compile(r"(19|20)[0-9]{2}")

Words = list[str]


def words_of(text: str) -> Words:
    """The words of a text without case or accents. Digits next to letters are a word apart."""
    return re.findall(r"\d+|[^\d ]+", normalize(text.replace(",", " ")))


def _spellings(texts: Iterable[str], taken: Container[str] = ()) -> list[Words]:
    """The words of each text, and again as they are spelt out where that differs.

    No word is respelt from or into one that is `taken`.
    """

    def respelt(word: re.Match[str]) -> str:
        other = spelt_out(word[0])
        return word[0] if normalize(word[0]) in taken or normalize(other) in taken else other

    both = (
        dict.fromkeys([text, text if text.isascii() else _LETTERS.sub(respelt, tidy(text))])
        for text in texts
    )
    return [words for pair in both for words in map(words_of, pair) if words]


def _is_inflected(name: Words, words: Sequence[str]) -> bool:
    """Whether the words are a whole name in another case: "Jana Nováka", "Per Moes"."""
    return len(words) == len(name) and (
        all(word in declined(own) for word, own in zip(words, name, strict=True))
        or list(words) == [*name[:-1], f"{name[-1]}s"]
    )


def _find(phrase: Words, words: Sequence[str]) -> list[int]:
    """Where the phrase's words stand together, in any order."""
    size, wanted = len(phrase), sorted(phrase)
    starts = (at for at, word in enumerate(words) if word in phrase)
    return [at for at in starts if sorted(words[at : at + size]) == wanted]


class Mentions:
    """Finds a person by a whole name, the surname, a name that only they bear, or an id.

    The whole name of one of the `others` is no mention, though it has the same surname. A word that
    may be theirs, but as well another's or no name at all, is only `doubtful`.
    """

    def __init__(self, names: Iterable[str], ids: Iterable[str], others: Iterable[str]) -> None:
        names, others = list(names), list(others)
        written = [set(words_of(name)) for name in names]
        # Mø is not Moe, nor Aas Ås, where another player is so called.
        self._taken = {word for name in others for word in words_of(name)}.difference(*written)
        self._names = _spellings(names, self._taken)
        self._ids = [tuple(map(words_of, one.split(":", 1))) for one in ids]
        own = {word for name in self._names for word in name}
        spelt = [[w for w in name if len(w) > 2 and not w.isdecimal()] for name in self._names]
        # "Home 1" and "Jo Li" are known only whole.
        spelt = [long for long, name in zip(spelt, self._names, strict=True) if name[-1] in long]
        surnames = {long[-1] for long in spelt}
        self._parts = {name for name in surnames if len(name) >= _DISTINCTIVE}
        self._parts |= {"".join(name) for name in spelt if len(name) > 1}
        long_words = {word for long in spelt for word in long}
        respelt = {word for name in _spellings(names) for word in name} - own
        self._forms = long_words.union(respelt, *map(forms, long_words))
        near = own | self._forms
        self._others = [
            words
            for both in (_spellings([name]) for name in others)
            if any(near.intersection(words) or self._has_part(words) for words in both)
            for words in both
            if not any(set(words) <= name for name in written)
        ]
        shared = {word for name in self._others for word in name}
        self._single = surnames | {word for word in long_words - shared if len(word) > 3}
        self._unshared = long_words.union(*map(forms, surnames)) - shared

    def by_name(self, text: str) -> bool:
        spellings = _spellings([text], self._taken)
        return any(self._has_name(w) and self._has_name(self._without_others(w)) for w in spellings)

    def doubtful(self, text: str) -> list[str]:
        """The words, as written, that are a part of their name or another form of one."""
        if all(map(self._forms.isdisjoint, _spellings([text]))):
            return []
        left = self._without_others(words_of(text))
        return [
            word
            for word in _LETTERS.findall(text)
            if normalize(word) in left and not all(map(self._forms.isdisjoint, _spellings([word])))
        ]

    def _without_others(self, words: Words) -> Words:
        words = list(words)
        for other in self._others:
            for at in _find(other, words):
                words[at : at + len(other)] = [""] * len(other)
        return words

    def by_short_name(self, text: str) -> bool:
        """For a text that is known to be about them. In any other, "Jan" may be a month."""
        return not self._unshared.isdisjoint(words_of(text))

    def by_id(self, text: str) -> bool:
        """A short number, or one like a year, is an id only where the text says so."""
        words = words_of(text) if self._ids else []
        return any(
            _find(number, words)
            and (
                (len(whole := "".join(number)) > 3 and not _YEAR.fullmatch(whole))
                or not {*issuer, "id"}.isdisjoint(words)
            )
            for issuer, number in self._ids
        )

    def has_whole_name(self, text: str) -> bool:
        return any(_find(name, words_of(text)) for name in self._names)

    def __call__(self, text: str) -> bool:
        return self.by_name(text) or self.by_id(text)

    def _has_name(self, words: Words) -> bool:
        return (
            not self._single.isdisjoint(words)
            or self._has_part(words)
            or any(_find(name, words) or words == name[:1] for name in self._names)
            or (not self._forms.isdisjoint(words) and self._has_inflected(words))
        )

    def _has_inflected(self, words: Words) -> bool:
        whole = (name for name in self._names if len(name) > 1)
        return any(
            _is_inflected(order, words[at : at + len(name)])
            for name in whole
            for order in (name, [*name[1:], name[0]], [name[-1], *name[:-1]])
            for at in range(len(words))
        )

    def _has_part(self, words: Words) -> bool:
        return any(part in word for part in self._parts for word in words)
