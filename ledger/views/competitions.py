"""The competitions in force, which events belong to them, and what their games take from them.

A game is stored with only what it states. What it leaves blank is filled in each time that its
event is loaded, so that a corrected entry or competition rates its games again.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import lru_cache

from sqlalchemy import select

from ledger.store.facts import Fact
from ledger.store.facts_competitions import CompetitionSet, EntrySet, EventsPlaced
from ledger.text.likeness import normalize
from ledger.text.names import title_key
from ledger.views import tables
from ledger.views.amendments import in_order
from ledger.views.view import Pool, View
from projections.competitions import scheme
from projections.core.history import END_OF_TIME, Event, Game

Entries = dict[int, dict[str, str]]
"""Each entrant's fields, by player."""

TEAM_FIELDS = ("roster", "tier")
"""What a player brings to every game, and the rules compare with the opponent's."""


@lru_cache(maxsize=4096)
def loose_key(name: str) -> str:
    """Return what a name is known by, whatever its case, accents and punctuation."""
    return normalize(name.replace(",", " ")) or title_key(name)


@dataclass
class Competition:
    """A league, cup or series, with the fields that are in force."""

    id: int
    pool: str
    fields: dict[str, str] = field(default_factory=dict)
    titles: set[str] = field(default_factory=set)
    """The keys of the names that its events go by. A former name stays, since files keep it."""

    @property
    def name(self) -> str:
        return self.fields["name"]

    def spans(self, first: str, last: str) -> bool:
        """Tell whether any of the days from `first` to `last` is within its dates."""
        return first <= self.fields.get("end", END_OF_TIME) and last >= self.fields.get("start", "")

    def day_nearest(self, day: str) -> str:
        """Return a day if it is within its dates, or else its first or last."""
        return min(max(day, self.fields.get("start", "")), self.fields.get("end", END_OF_TIME))


class Competitions:
    """A ledger's competitions at one position. Entries are loaded when they are asked for."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._entries: dict[int, Entries] = {}
        self.by_id: dict[int, Competition] = {}
        for _, fact in view.facts_in_force(CompetitionSet.NAME, CompetitionSet):
            if fact.first:
                self.by_id[fact.competition] = Competition(fact.competition, fact.pool)
            if one := self.by_id.get(fact.competition):
                one.fields = _stated(one.fields, fact)
                one.titles.add(loose_key(one.name))
        self._by_title: dict[tuple[str, str], list[Competition]] = {}
        for one in self.by_id.values():
            one.titles.add(loose_key(one.fields.get("event", one.name)))
            for title in one.titles:
                self._by_title.setdefault((one.pool, title), []).append(one)
        placings = view.facts_in_force(EventsPlaced.NAME, EventsPlaced) if self.by_id else ()
        self.placed = {
            event: fact.competition
            for _, fact in placings
            if not fact.competition or fact.competition in self.by_id
            for event in fact.events
        }

    def titled(self, pool: str, name: str) -> Sequence[Competition]:
        """Return those whose events go by this name, the one that bears it now last."""
        found = self._by_title.get((pool, loose_key(name)), ())
        return sorted(found, key=lambda one: loose_key(one.name) == loose_key(name))

    def owner(self, pool: str, event: int, name: str, day: str) -> Competition | None:
        """Return the competition of an event whose play is all on one day."""
        return self.by_id.get(self.by_day(pool, event, name, [day])[day])

    def by_day(self, pool: str, event: int, name: str, days: Collection[str]) -> dict[str, int]:
        """Return the number of the competition that each of an event's days belongs to, or 0.

        A day that is within no competition's dates stays with the one before: it was postponed.
        """
        if event in self.placed:
            return dict.fromkeys(days, self.placed[event])
        titled, found, latest = self.titled(pool, name), {}, 0
        for day in sorted(days):
            holding = (one.id for one in reversed(titled) if one.spans(day, day))
            found[day] = latest = next(holding, latest)
        return found

    def is_other_season(
        self, pool: str, event: int, name: str, days: Set[str], more: Set[str]
    ) -> bool:
        """Tell whether games on `more` days are of another season than an event's own."""
        seasons = self.by_day(pool, 0, name, days | more)
        held = {seasons[day] for day in days}
        if self.placed.get(event) in {one.id for one in self.titled(pool, name)}:
            held, seasons = {0, self.placed[event]}, self.by_day(pool, 0, name, more)
        return held.isdisjoint(seasons[day] for day in more)

    def entries(self, competition: int) -> Entries:
        """Return a competition's entries, in order of entering.

        Where two entrants were merged, what the entry of the one who was kept states holds.
        """
        if competition not in self._entries:
            root = self._view.root
            facts = [fact for _, fact in self._view.facts_in_force(f"c{competition}", EntrySet)]
            found: Entries = {root(fact.player): {} for fact in facts}
            for fact in sorted(facts, key=lambda fact: fact.player == root(fact.player)):
                found[root(fact.player)] = _stated(found[root(fact.player)], fact)
            self._entries[competition] = found
        return self._entries[competition]


def _stated(fields: Mapping[str, str], fact: CompetitionSet | EntrySet) -> dict[str, str]:
    return {key: value for key, value in {**fields, **fact.fields, **fact.texts}.items() if value}


def competitions_of(view: View) -> Competitions:
    """Return the competitions in force, loading them once for each position."""
    if Competitions not in view.memo:
        view.memo[Competitions] = Competitions(view)
    found: Competitions = view.memo[Competitions]
    return found


def _owners_by_day(view: View, pool: Pool, event: Event) -> dict[str, int]:
    """In bridge, `parent` names the competition too."""
    known, days = competitions_of(view), event.days or [event.date]
    if parent := event.details.get("parent"):
        found = known.by_day(pool.name, event.id, parent, days)
        if any(found.values()):
            return found
    return known.by_day(pool.name, event.id, event.name, days)


def competition_of(view: View, pool: Pool, event: Event, day: str = "") -> Competition | None:
    """Return the competition that an event belongs to on one of its days, or else on its last."""
    known = competitions_of(view).by_id
    return known.get(_owners_by_day(view, pool, event).get(day or event.date, 0)) if known else None


def shares(view: View, pool: Pool, event: Event) -> dict[int, Event]:
    """Return the part of an event that each competition has, by number. Under 0 is the rest."""
    owners = _owners_by_day(view, pool, event)
    if len(numbers := dict.fromkeys(owners.values())) == 1:
        return dict.fromkeys(numbers, event)
    return {n: in_order(event, [g for g in event.games if owners[g.date] == n]) for n in numbers}


def side_fields(pool: Pool) -> list[str]:
    """Return what a game states once for each player: "roster", for `roster1` and `roster2`."""
    return [name[:-1] for name in pool.system.game_fields if name.endswith("1")]


def shared_fields(pool: Pool) -> list[str]:
    """Return what a game states for both players, and a whole event can have in common."""
    return [n for n in pool.system.game_fields if not n.endswith(("1", "2")) and n != "stage"]


def competition_fields(pool: Pool) -> list[str]:
    """Return those of them that a competition can state. Its `kind` is not a chess game's."""
    return [name for name in shared_fields(pool) if name not in scheme.FIELDS]


def stated_in(pool: Pool, game: Game, name: str) -> str:
    """Return a field of a game, or "" if the pool's games have none of that name."""
    fields = pool.system.game_fields
    return game.details[fields.index(name)] if name in fields else ""


def are_cup_games(pool: Pool, games: Iterable[Game]) -> bool:
    """Tell whether there are games, and all have the importance of a cup."""
    return {stated_in(pool, game, "importance") for game in games} == {scheme.CUP}


def has_teams(pool: Pool, game: Game) -> bool:
    """Tell whether a game gives a roster or a tier."""
    return any(stated_in(pool, game, name + seat) for name in TEAM_FIELDS for seat in "12")


def entered_with_team(entries: Entries) -> set[int]:
    """Return the players whose entry gives a roster or a tier."""
    return {player for player, entry in entries.items() if entry.keys() & set(TEAM_FIELDS)}


def filled_in(pool: Pool, game: Game, shared: Mapping[str, str], entries: Entries) -> Game:
    """Return a game with its blanks filled from fields that games share, and from entries.

    A player who is stated to differ from their entry, by another roster, takes nothing from it.
    Nor does either, if that would leave only one of them with a roster.
    """
    stated = dict(zip(pool.system.game_fields, game.details, strict=True))
    details = dict(stated)
    for seat, player in (("1", game.player1), ("2", game.player2)):
        entry = {name + seat: value for name, value in entries.get(player, {}).items()}
        own = {name: value for name, value in entry.items() if name in details}
        if all(details[name] in ("", value) for name, value in own.items()):
            details |= own
    one, two = (any(details.get(name + seat) for name in TEAM_FIELDS) for seat in "12")
    if one != two:
        details = stated
    return game._replace(details=tuple(v or shared.get(name, "") for name, v in details.items()))


def _shared(pool: Pool, competition: Competition) -> dict[str, str]:
    return {name: competition.fields.get(name, "") for name in competition_fields(pool)}


def with_defaults(view: View, pool: Pool, event: Event) -> Event:
    """Return an event whose games have taken what they leave blank from its competition."""
    known = competitions_of(view)
    owners = _owners_by_day(view, pool, event) if known.by_id and event.games else {}
    given = {n: (_shared(pool, known.by_id[n]), known.entries(n)) for n in {*owners.values()} - {0}}
    if not given:
        return event
    games = [
        filled_in(pool, game, *given[number]) if (number := owners[game.date]) else game
        for game in event.games
    ]
    return in_order(event, games)


def as_rated(view: View, pool: Pool, event: int, name: str, game: Game) -> Game:
    """Return a game as it would be rated in an event. Number 0 is a new event."""
    known = competitions_of(view)
    competition = known.owner(pool.name, event, name, game.date)
    if not competition:
        return game
    entries = known.entries(competition.id)
    own = {key: entries.get(view.root(key), {}) for key in (game.player1, game.player2)}
    return filled_in(pool, game, _shared(pool, competition), own)


def events_affected(view: View, facts: Iterable[Fact], regrouped: Collection[int]) -> set[int]:
    """Return the events whose games may be rated otherwise, now that these facts came or went.

    `regrouped` are the keys that were merged or set apart: their entries go with them.
    """
    events: set[int] = set()
    changed: set[int] = set()
    for fact in facts:
        if isinstance(fact, EventsPlaced):
            events.update(fact.events)
        elif isinstance(fact, CompetitionSet) or (isinstance(fact, EntrySet) and fact.fields):
            changed.add(fact.competition)
    for number in competitions_of(view).by_id if regrouped else ():
        if any(one.player in regrouped for _, one in view.facts_for(f"c{number}", EntrySet)):
            changed.add(number)
    return events | _ever_within(view, changed) if changed else events


def _ever_within(view: View, competitions: Collection[int]) -> set[int]:
    """Return the events of games that any fact, reverted or not, could put into these."""
    titles = {
        (fact.pool, loose_key(fact.texts[name]))
        for _, fact in view.facts_for(CompetitionSet.NAME, CompetitionSet)
        if fact.competition in competitions and view.pools[fact.pool].system.rates_games
        for name in ("name", "event")
        if fact.texts.get(name)
    }
    table = tables.events.c
    named = view.sql.execute(select(table.id, table.pool, table.name).where(table.name != ""))
    found = {number for number, pool, name in named if (pool, loose_key(name)) in titles}
    for _, fact in view.facts_for(EventsPlaced.NAME, EventsPlaced):
        if fact.competition in competitions:
            found.update(fact.events)
    return found
