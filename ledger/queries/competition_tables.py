"""A competition's table, bracket and games to come, with the working of every figure."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from sqlalchemy import select

from ledger import results
from ledger.queries.competitions import described, events_in, members
from ledger.queries.decisions import decisions
from ledger.store.facts_competitions import PointsAdjusted
from ledger.text.wording import counted
from ledger.views import tables
from ledger.views.competitions import Competition, competitions_of, loose_key, shares, stated_in
from ledger.views.history import load_events
from ledger.views.people import PlayerNames
from ledger.views.view import View
from projections import matchpoints
from projections.competitions import series
from projections.competitions.bracket import CupTie, bracket, is_knockout, level_final, progress
from projections.competitions.results import DRAWN, LOST, WON, GameSide, Record
from projections.competitions.scheme import LEAGUE, SERIES, Scheme
from projections.competitions.table import TableLine, still_to_meet, table
from projections.competitions.tie_breaks import Term, total
from projections.core.exact import plain
from projections.core.history import END_OF_TIME, SET_ASIDE, Event, Game
from projections.core.messages import Message


def report(view: View, number: int, as_of: str = "") -> results.CompetitionReport:
    """Return all about one competition, as it stood at the end of a day."""
    return _Report(view, competitions_of(view).by_id[number], as_of or END_OF_TIME).whole()


def _decimal(value: Fraction) -> Decimal:
    return Decimal(plain(value))


def _id(player: int) -> str | None:
    return f"p{player}" if player else None


class _Report:
    def __init__(self, view: View, competition: Competition, as_of: str) -> None:
        self.view, self.competition, self.as_of = view, competition, as_of
        self.pool, self.scheme = view.pools[competition.pool], Scheme.of(competition.fields)
        self.numbers = members(view, self.pool)[competition.id]
        self.events = events_in(view, competition, self.numbers)
        self.games = [game for event in self.events for game in event.games if game.date <= as_of]
        self.games.sort(key=lambda game: (game.date, game.time))
        self.entries = competitions_of(view).entries(competition.id)
        self.adjustments = self._adjustments()
        self.names = PlayerNames(view, set(self.entries).union(*(e.players() for e in self.events)))
        spelt: dict[str, str] = {}
        self.groups = {
            player: spelt.setdefault(loose_key(group := entry.get("group", "")), group)
            for player, entry in self.entries.items()
        }
        self.bonuses = {
            player: Fraction(sum(one.points for one in own))
            for player, own in self.adjustments.items()
        }
        self.entry_columns = dict.fromkeys(
            n for e in self.entries.values() for n in e if n != "group"
        )
        self.warnings: list[str] = []

    def whole(self) -> results.CompetitionReport:
        ties: list[CupTie] = []
        to_play = []
        if self.scheme.kind == SERIES:
            rows = list(self._series_rows())
        else:
            for_table, ties = self._split()
            # With no other games, the table is that of the cup: who came furthest is first.
            reached = {} if for_table else progress(ties)
            places = table(for_table or self.games, self.scheme, self.groups, self.bonuses, reached)
            if final := level_final(ties):
                self.warnings.append(self._undecided(final))
                for place in places if reached else ():
                    if place.record.player in (final.player1, final.player2):
                        place.rank = 1  # no tie-break makes a champion
            rows = [self._league_row(place) for place in places]
            if not ties and (self.scheme.kind == LEAGUE or any(self.groups.values())):
                to_play = self._to_play(for_table, places)
        rows.sort(key=lambda row: (row.group or "", row.rank, row.name.casefold()))
        return results.CompetitionReport(
            **vars(described(self.view, self.competition, self.numbers)),
            tiebreaks=[] if self.scheme.kind == SERIES else self.scheme.tiebreaks,
            table=rows,
            bracket=[self._tie(tie) for tie in ties],
            to_play=to_play,
            warnings=[*self.warnings, *self._left_out()],
        )

    def _undecided(self, tie: CupTie) -> Message:
        return Message(
            "level-final",
            "{one} and {two} are level in the last tie. If kicks or a toss settled it, record that "
            "as another game of its stage, 1-0 with status=unrated.",
            one=self.names[tie.player1],
            two=self.names[tie.player2],
        )

    def _adjustments(self) -> dict[int, list[results.Adjustment]]:
        given = self.view.facts_in_force(f"c{self.competition.id}", PointsAdjusted)
        made = decisions(self.view, (entry.decision for entry, _ in given))
        found = defaultdict(list)
        for entry, fact in given:
            if fact.date <= self.as_of:
                by, points = made[entry.decision], Decimal(fact.points)
                found[self.view.root(fact.player)].append(
                    results.Adjustment(
                        id=by.id, date=fact.date, by=by.by, reason=by.reason, points=points
                    )
                )
        return dict(found)

    def _left_out(self) -> Iterator[Message]:
        """Yield a warning for each kind of record that an officer may miss in the table."""
        if waiting := sum(game.status == SET_ASIDE for game in self.games):
            yield Message(
                "games-set-aside",
                "{games} set aside, and not in the table: see {action:check}.",
                games=counted(waiting, "game is", "games are"),
            )
        known, events, pool = competitions_of(self.view), tables.events.c, self.pool.name
        query = select(tables.events).where(events.pool == pool, events.size > 0)
        doubtful = [
            row.id
            for row in self.view.sql.execute(query.order_by(events.last))
            if row.id not in known.placed
            and loose_key(row.name) in self.competition.titles
            and not known.owner(pool, row.id, row.name, row.first)
            and (row.id in self.numbers or loose_key(row.name) == loose_key(self.competition.name))
        ]
        loaded = load_events(self.view, doubtful)
        if outside := [f"e{one.id}" for one in loaded if 0 in shares(self.view, self.pool, one)]:
            yield Message(
                "events-outside",
                "Left out, for being outside the competition's dates: {events} of its name, the "
                "last being {last}. {action:include_events} takes one in.",
                events=counted(len(outside), "event"),
                last=outside[-1],
            )

    def _split(self) -> tuple[list[Game], list[CupTie]]:
        """Return the games that are played for a table, and the ties of the others."""
        stages = [stated_in(self.pool, game, "stage") for game in self.games]
        any_named = any(stages) or any(self.groups.values())
        knockout = {s: is_knockout(s, self.scheme, any_named=any_named) for s in set(stages)}
        staged = list(zip(stages, self.games, strict=True))
        ties = bracket([pair for pair in staged if knockout[pair[0]]], self.scheme)
        return [game for stage, game in staged if not knockout[stage]], ties

    def _to_play(self, games: Sequence[Game], places: Sequence[TableLine]) -> list[results.Meeting]:
        """Where nobody was entered, all who have played are to meet."""
        groups = self.groups or {place.record.player: "" for place in places}
        staying = {
            player: group
            for player, group in groups.items()
            if self.entries.get(player, {}).get("withdrawn") != "yes"
        }
        return [
            results.Meeting(
                group=group or None,
                id1=f"p{one}",
                name1=self.names[one],
                id2=f"p{two}",
                name2=self.names[two],
                games=left,
            )
            for group, one, two, left in still_to_meet(games, self.scheme, staying)
        ]

    def _row(self, rank: int, group: str, record: Record) -> results.TableWorking:
        player, games = record.player, record.games
        entry = self.entries.get(player, {})
        return results.TableWorking(
            rank=rank,
            id=f"p{player}",
            name=self.names[player],
            group=group or None,
            played=len(games),
            won=record.count(WON),
            drawn=record.count(DRAWN),
            lost=record.count(LOST),
            scored=_decimal(sum((one.scored for one in games), Fraction())),
            conceded=_decimal(sum((one.conceded for one in games), Fraction())),
            bonus=_decimal(record.bonus),
            points=_decimal(record.points),
            columns={name: entry.get(name) for name in self.entry_columns},
            results=[self._result(one) for one in record.results],
            adjustments=self.adjustments.get(player, []),
            terms={},
        )

    def _league_row(self, place: TableLine) -> results.TableWorking:
        row, terms = self._row(place.rank, place.group, place.record), place.tie_breaks
        figures: dict[str, Decimal | str | None] = {
            name: _decimal(total(terms[name])) if name in terms else None
            for name in self.scheme.tiebreaks
            if name != "scored"
        }
        used = [name for name in self.scheme.tiebreaks if name in terms]
        working = {name: [self._term(term) for term in terms[name]] for name in used}
        return replace(row, columns=figures | dict(row.columns), terms=working)

    def _result(self, result: GameSide) -> results.TableResult:
        return results.TableResult(
            record=f"g{result.game.id}",
            date=result.game.date,
            opponent_id=_id(result.opponent),
            opponent=self.names[result.opponent] or None,
            status=result.game.status or None,
            scored=_decimal(result.scored),
            conceded=_decimal(result.conceded),
            place=None,
            points=_decimal(result.points),
            counted=True,
        )

    def _term(self, term: Term) -> results.TieBreakTerm:
        return results.TieBreakTerm(
            opponent_id=_id(term.opponent),
            opponent=self.names[term.opponent] or None,
            value=_decimal(term.value),
            weight=None if term.weight is None else _decimal(term.weight),
            counted=term.counts,
        )

    def _tie(self, tie: CupTie) -> results.Tie:
        return results.Tie(
            depth=tie.depth,
            stage=tie.stage or None,
            id1=f"p{tie.player1}",
            name1=self.names[tie.player1],
            id2=_id(tie.player2),
            name2=self.names[tie.player2] or None,
            score1=_decimal(tie.score1),
            score2=_decimal(tie.score2),
            winner=_id(tie.winner),
            games=[f"g{game.id}" for game in tie.games],
        )

    def _series_rows(self) -> Iterator[results.TableWorking]:
        evenings = {event.id: event for event in self.events if event.date <= self.as_of}
        if any("parent" in event.details for event in self.events):
            titles = self.competition.titles  # the event that they are part of is their own sum
            evenings = {
                number: event
                for number, event in evenings.items()
                if "parent" in event.details or loose_key(event.name) not in titles
            }
        finishes: list[series.Finish] = []
        played: dict[int, list[GameSide]] = defaultdict(list)
        for event in evenings.values():
            places = table(event.games, self.scheme)
            finishes += series.finishes(event.id, places, self.scheme)
            finishes += self._bridge_finishes(event) if event.rows else ()
            for place in places:
                played[place.record.player] += place.record.results
        for line in series.totals(finishes, self.scheme, self.groups, self.bonuses):
            yield self._series_row(line, played[line.player], evenings)

    def _series_row(
        self, line: series.Total, games: list[GameSide], events: Mapping[int, Event]
    ) -> results.TableWorking:
        row = self._row(line.rank, line.group, Record(line.player, games, line.bonus))
        if not self.pool.system.rates_games:
            row = replace(row, played=len(line.evenings), won=None, drawn=None, lost=None)
        return replace(
            row,
            scored=None,
            conceded=None,
            points=_decimal(line.points),
            columns={"evenings": Decimal(len(line.evenings)), **row.columns},
            results=[
                results.TableResult(
                    record=f"e{finish.event}",
                    date=events[finish.event].date,
                    opponent_id=None,
                    opponent=None,
                    status=None,
                    scored=None,
                    conceded=None,
                    place=finish.place,
                    points=_decimal(worth),
                    counted=counts,
                )
                for finish, worth, counts in line.evenings
            ],
        )

    def _bridge_finishes(self, event: Event) -> Iterator[series.Finish]:
        placings = matchpoints.places(event, self.pool.timeline.rules(event.date).scoring)
        sharing = Counter((one.group, one.place) for one in placings)
        needed = "place" if self.scheme.places else self.scheme.score
        lacking, seen = 0, set()
        for row, group, place, percent, _ in placings:
            points = Fraction(row.fields["points"]) if "points" in row.fields else None
            lacking += {"place": place, "percent": percent, "points": points}[needed] is None
            figures = sharing[group, place], points or Fraction(), percent or Fraction()
            for player in row.players:
                if player not in seen:
                    seen.add(player)
                    yield series.Finish(event.id, player, place, *figures)
        if lacking:
            self.warnings.append(
                Message(
                    "no-evening-score",
                    "e{event} gives no {figure} for {entries}, so that evening brings them 0. "
                    "{action:edit_competition} sets what an evening brings: score or places.",
                    event=event.id,
                    figure=needed,
                    entries=counted(lacking, "entry", "entries"),
                )
            )
