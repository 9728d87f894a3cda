"""The stored form of a league's own words."""

from ledger.store.facts import Fact, FreeText, Frozen


class WordDefined(Fact):
    """What a word of the files means in a pool. It replaces what the word meant before."""

    NAME = "word.defined.1"
    pool: str
    word: FreeText
    meaning: dict[str, str]  # by kind, such as roster or status


class WordedGame(Frozen):
    """What a game's row said, before its words were translated."""

    game: int
    words: dict[str, FreeText] = {}  # by field; with none, the row has only known words now
    outcome: tuple[str, str, str] = ("", "", "")  # the two scores and the status


class WordsMet(Fact):
    """Games whose rows hold a league's own word, or an unknown one. A meaning corrects them."""

    NAME = "words.met.1"
    pool: str
    games: tuple[WordedGame, ...]
