"""The NAF's Elo as a rating system: games one at a time, and a rating for each roster."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import ClassVar, NamedTuple

from projections.core import (
    NOBODY,
    NOT_RATED,
    RATEABLE,
    RATED,
    REASONS,
    SEED,
    START,
    Account,
    Book,
    Check,
    ClauseLine,
    Directive,
    Event,
    Game,
    GameSystem,
    Message,
    Parameter,
    Phrase,
    RuleViolation,
    StoredStep,
    TextTable,
    Working,
    bloodbowl,
    check_field,
    games_of_day,
    say,
    score_of,
    whole,
    yes_no,
)
from projections.naf import formulas
from projections.naf.formulas import Details
from projections.naf.rules import (
    OWN_ROSTER,
    PARAMETERS,
    Rules,
    read_rules,
    roster_key,
    roster_parameter,
)
from projections.naf.working import game_working

_TEAM_RATING = whole(-(10**9), 10**9)
_CHECKS: dict[str, Check] = {
    "team_rating1": _TEAM_RATING,
    "team_rating2": _TEAM_RATING,
    "entrants": whole(1, 100_000),
    "major": yes_no,
    "importance": bloodbowl.check_importance,
    "variant": bloodbowl.check_variant,
}
_ROSTERS, _LATEST = "rosters", "latest"


class RosterRating(NamedTuple):
    """A coach's rating with one roster."""

    roster: str  # as it was first written for them
    rating: int
    games: int
    last: str


def _rating_with(account: Account, roster: str) -> RosterRating | None:
    kept = account.extra.get(_ROSTERS, {}).get(roster_key(roster))
    return RosterRating(*kept) if kept else None


def _keep(account: Account, own: RosterRating) -> None:
    key = roster_key(own.roster)
    account.extra.setdefault(_ROSTERS, {})[key] = list(own)
    account.extra[_LATEST], account.rating = key, own.rating


def _rosters(game: Game) -> tuple[str, str]:
    details = Details(*game.details)
    return details.roster1, details.roster2


def _why_unrated(status: str, details: Details) -> Phrase | None:
    if status not in RATEABLE:
        return REASONS[status]
    if details.variant == "yes" or details.importance == "online":
        return say("only the standard tabletop game counts")
    return None if details.roster1 and details.roster2 else say("a roster is not known")


def _check_roster(roster: str, rules: Rules) -> None:
    if roster_key(roster) not in rules.rosters:
        raise bloodbowl.unknown_roster(roster, rules.rosters.values(), f"{OWN_ROSTER}{roster}=yes")


class Naf(GameSystem[Rules]):
    """A step's facts are its roster, and for a game the opponent's rating and the `EventSize`."""

    name = "naf"
    title = "The NAF's Elo for Blood Bowl, with a rating for each roster"
    editions: ClassVar[Mapping[str, Sequence[Parameter]]] = {"2018": PARAMETERS}
    places = shown_places = 2
    issuer = "naf"
    track_column = "roster"
    game_fields = Details._fields
    seed_fields = ("roster",)
    word_fields: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "roster": ("roster1", "roster2"),
        "variant": ("variant",),
    }
    getting_started = Message(
        "getting-started", "A game is rated only if it gives both rosters, as roster1 and roster2."
    )

    def rules(self, values: Mapping[str, str]) -> Rules:
        return read_rules(values)

    def parameter(self, key: str, edition: str) -> Parameter:
        if key.casefold().startswith(OWN_ROSTER):
            return roster_parameter(key[len(OWN_ROSTER) :])
        return super().parameter(key, edition)

    def meanings(self, kind: str, rules: Rules) -> Mapping[str, str]:
        return bloodbowl.meanings(kind, rules.rosters.values(), ())

    def check_detail(self, field: str, value: str) -> str:
        return check_field(field, value, _CHECKS[field]) if value and field in _CHECKS else value

    def check_game(
        self, score1: str, score2: str, status: str, details: tuple[str, ...], rules: Rules
    ) -> str:
        if score1.startswith("-") or score2.startswith("-"):
            template = "score {score1} to {score2}: touchdowns are counted from 0"
            raise RuleViolation("result", Message("result", template, score1=score1, score2=score2))
        stated = Details(*details)
        if not _why_unrated(status, stated):
            _check_roster(stated.roster1, rules)
            _check_roster(stated.roster2, rules)
        return status

    def check_directive(self, kind: str, fields: Mapping[str, str], rules: Rules) -> dict[str, str]:
        stored = super().check_directive(kind, fields, rules)
        if "roster" not in stored:
            text = (
                "a coach has a rating for each roster: give the seed its roster, as in roster=Orc"
            )
            raise RuleViolation("roster", Message("roster", text, field="roster"))
        _check_roster(stored["roster"], rules)
        return stored

    def apply_directive(self, book: Book, directive: Directive, rules: Rules) -> None:
        account, roster = book[directive.player], directive.fields["roster"]
        rating, had = self.units(directive.fields["rating"]), _rating_with(account, roster)
        own = had._replace(rating=rating) if had else RosterRating(roster, rating, 0, "")
        before = had.rating if had else None
        account.steps.append((directive.date, SEED, 0, directive.id, before, rating, [own.roster]))
        _keep(account, own)

    def why_unrated(self, game: Game, rules: Rules) -> Phrase | None:
        return _why_unrated(game.status, Details(*game.details))

    def rate(self, book: Book, date: str, events: Sequence[Event], rules: Rules) -> None:
        sizes = formulas.sizes_on(date, events)
        for event, game in games_of_day(date, events):
            details = Details(*game.details)
            if reason := _why_unrated(game.status, details):
                book.unrated[event.id, reason.template] += 1
                for coach in {game.player1, game.player2} - {NOBODY}:
                    self._pass_over(book[coach], event, game)
                continue
            first, second = book[game.player1], book[game.player2]
            one = self._entered(first, details.roster1, event, game, rules)
            two = self._entered(second, details.roster2, event, game, rules)
            size = formulas.size_for(details, sizes[event.id])
            k, score = size.k(rules), score_of(game)
            gap = formulas.gap(two.rating - one.rating, details.team_deficit, rules)
            if book.forecasts is not None:
                book.forecasts.append((game, formulas.expected(gap)))
            sides = (first, one, two, score, gap), (second, two, one, 1 - score, -gap)
            for account, own, other, scored, behind in sides:
                after = own.rating + formulas.gain(k, scored, formulas.expected(behind))
                facts = own.roster, other.rating, *size
                account.steps.append((date, RATED, event.id, game.id, own.rating, after, facts))
                _keep(account, RosterRating(own.roster, after, own.games + 1, date))
                account.games += 1
                account.last = date

    def _pass_over(self, account: Account, event: Event, game: Game) -> None:
        """The step goes with the roster last played, whose rating the whole account has."""
        now, roster = account.rating, self.columns(account)["roster"] or ""
        account.steps.append((game.date, NOT_RATED, event.id, game.id, now, now, [roster]))

    def _entered(
        self, account: Account, roster: str, event: Event, game: Game, rules: Rules
    ) -> RosterRating:
        if own := _rating_with(account, roster):
            return own
        account.steps.append((game.date, START, event.id, game.id, None, rules.start, [roster]))
        return RosterRating(roster, rules.start, 0, "")

    def tracks(self, account: Account) -> Mapping[str, Account]:
        found = {}
        for key, kept in account.extra.get(_ROSTERS, {}).items():
            own = RosterRating(*kept)
            found[key] = Account(
                own.rating, own.games, own.last, {_ROSTERS: {key: kept}, _LATEST: key}
            )
        return found or {"": account}

    def track_of(self, step: StoredStep) -> str:
        roster, *_ = step.facts
        return roster_key(roster)

    def track_key(self, name: str) -> str:
        return roster_key(name)

    def columns(self, account: Account) -> dict[str, Decimal | str | None]:
        latest = _rating_with(account, account.extra.get(_LATEST, ""))
        return {"roster": latest.roster if latest else None}

    def working(self, player: int, step: StoredStep, event: Event | None, rules: Rules) -> Working:
        (roster, *_), rating = step.facts, self.shown(step.after or 0)
        if step.kind == SEED:
            return Working(
                roster, [ClauseLine("seed", say("seeded at {rating}", rating=rating))], ()
            )
        if step.kind == START:
            text = say("a coach starts at {rating} with each roster", rating=rating)
            return Working([roster, say("start")], [ClauseLine("start", text)], ())
        return super().working(player, step, event, rules)

    def explain(self, player: int, step: StoredStep, event: Event, rules: Rules) -> Working:
        return game_working(player, step, event, rules)

    def outlook(self, account: Account, rules: Rules) -> Sequence[ClauseLine]:
        rosters = [RosterRating(*kept) for kept in account.extra.get(_ROSTERS, {}).values()]
        if len(rosters) < 2:
            return ()
        rosters.sort(key=lambda one: -one.rating)
        ratings = ", ".join(f"{one.roster} {self.shown(one.rating)}" for one in rosters)
        return [ClauseLine("", say("with each roster: {ratings}", ratings=ratings))]

    def sheets(self, event: Event, rules: Rules) -> Sequence[TextTable]:
        return bloodbowl.event_sheets(event, _rosters)
