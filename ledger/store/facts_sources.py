"""What imports note of their sources, so that a later import can go on from there."""

from ledger.store.facts import Fact, FreeText, Frozen, Spans

Pairs = tuple[tuple[FreeText, FreeText], ...]


class GuessesNoted(Fact):
    """What a file did not state as such, and a better source may replace.

    The key "name" has the ids of events. "date", "details", "results" and "sides" have games'.
    """

    NAME = "guesses.noted.1"
    guessed: dict[str, Spans] = {}
    stated: dict[str, Spans] = {}  # guessed before, and now known
    combined: Spans = ()  # games that were put together from several files


class PlayersListed(Fact):
    """Whom a players file held, in its order. It tells an erased person's line without her name."""

    NAME = "players.listed.1"
    source: FreeText
    players: tuple[int, ...]


class SourceSettings(Frozen):
    name: FreeText
    pool: str
    headers: Pairs = ()  # their header, and ours
    fields: Pairs = ()
    date_order: str = ""
    columns: Pairs = ()  # each header, and what it was taken for
    asked: tuple[str, ...] = ()  # the open findings that it is no longer read in this way
    changed_columns: Pairs = ()  # these two hold once one of those findings is answered
    changed_date_order: str = ""


class SourcesRemembered(Fact):
    """How these sources are read from now on."""

    NAME = "sources.remembered.1"
    sources: tuple[SourceSettings, ...]


class SourceAdded(Fact):
    """A file, folder or link to follow. It replaces an earlier source of its name.

    A link is a secret, and is kept apart under the source's number.
    """

    NAME = "source.added.1"
    source: int
    name: FreeText
    kind: str  # file, folder, sheet or link
    path: FreeText = ""
    pool: str = ""
    headers: Pairs = ()
    fields: Pairs = ()
    date: str = ""
    date_order: str = ""
    encoding: str = ""
    include: tuple[FreeText, ...] = ()
    exclude: tuple[FreeText, ...] = ()
    speed: str = ""
    skip_bad: bool = False


class SourceRemoved(Fact):
    """A source is no longer followed, and how it was read is forgotten. Its records stay."""

    NAME = "source.removed.1"
    name: FreeText
