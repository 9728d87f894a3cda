"""The working for a player's milestones: entering the list, and earning a class."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, floor

from projections.core.book import SEED, StoredStep
from projections.core.exact import fixed, plain
from projections.core.words import ClauseLine, Text, Who, say
from projections.five_elo.classes import Attempt, within_reach
from projections.five_elo.entry import BY_DEFAULT, FROM_OUTSIDE, GamesSoFar
from projections.five_elo.formulas import performance
from projections.five_elo.games import WIN
from projections.five_elo.rules import CLASSES, Rules
from projections.five_elo.step_facts import StepFacts


def _cut(value: Fraction) -> str:
    """Write two decimals, never rounded up: what misses a level must not seem to reach it."""
    return plain(Fraction(floor(value * 100), 100))


def _performance(games: int, opposition: int, tenths: int, rules: Rules) -> str:
    mean, points = plain(Fraction(opposition, games), 2), plain(Fraction(tenths, WIN))
    value = Fraction(*performance(games, opposition, tenths, rules))
    return f"{mean} + {rules.scale} × ({points} / {games} − 0.5) = {_cut(value)}"


def _so_far(progress: GamesSoFar, rules: Rules) -> ClauseLine:
    text = say(
        "so far against rated players: games {games} of {games_needed}, "
        "different opponents {opponents} of {opponents_needed}, points {points}",
        games=progress.games,
        games_needed=rules.entry_games,
        opponents=progress.opponents,
        opponents_needed=rules.entry_opponents,
        points=plain(Fraction(progress.tenths, WIN)),
    )
    return ClauseLine("A3", text)


def _lopsided(progress: GamesSoFar, rules: Rules) -> Iterator[ClauseLine]:
    needed = ceil(progress.most_games / rules.entry_share)
    if progress.lopsided(rules) and needed > rules.entry_games:
        text = say(
            "{count} of the games were against {opponent}, and at most {percent} % may be; "
            "games still needed against others: {missing}",
            count=progress.most_games,
            opponent=Who(progress.most_met),
            percent=plain(100 * rules.entry_share),
            missing=needed - progress.games,
        )
        yield ClauseLine("A3", text)


def entry_lines(progress: GamesSoFar, rules: Rules) -> Iterator[ClauseLine]:
    """Yield how far a newcomer has come, and their first rating once they have one."""
    yield _so_far(progress, rules)
    rating = progress.rating(rules)
    if rating is None:
        yield from _lopsided(progress, rules)
        yield ClauseLine(
            "A3", say("these games count towards a first rating and move nobody else's")
        )
    else:
        text = say(
            "first rating, from the mean opponent and the score: {formula}, rounded to {rating}",
            formula=_performance(progress.games, progress.opposition, progress.tenths, rules),
            rating=rating,
        )
        yield ClauseLine("A3", text)


def outlook(progress: GamesSoFar, rules: Rules) -> Iterator[ClauseLine]:
    """Yield what a provisional player still needs."""
    yield _so_far(progress, rules)
    games = max(rules.entry_games - progress.games, 0)
    opponents = max(rules.entry_opponents - progress.opponents, 0)
    if games or opponents:
        text = say(
            "still needed for a rating: games {games}, new opponents {opponents}",
            games=max(games, opponents),
            opponents=opponents,
        )
        yield ClauseLine("A3", text)
    yield from _lopsided(progress, rules)
    if progress.games:
        estimate = progress.estimate(rules)
        yield ClauseLine("A3", say("the games so far point to {rating}", rating=estimate))
    yield ClauseLine("A1", say("the officer can also seed the player with an estimate"))


def why_listed(steps: Sequence[StoredStep], rules: Rules) -> Text:
    """Return how a player with these steps came onto the list, or what keeps them off it."""
    if first := next((step for step in steps if step.after is not None), None):
        if first.kind != SEED:
            return say(
                "entered on {date}, with enough games against rated players (A3)", date=first.date
            )
        if first.facts == FROM_OUTSIDE:
            return say("seeded by an outside rating")
        return say("seeded by default") if first.facts == BY_DEFAULT else say("seeded")
    notes = [StepFacts(*step.facts).notes for step in steps]
    progress = next((one["progress"] for one in reversed(notes) if "progress" in one), ())
    so_far = say(
        "games against rated players {games} of {needed}, "
        "different opponents {opponents} of {opponents_needed}",
        games=GamesSoFar(*progress).games,
        needed=rules.entry_games,
        opponents=GamesSoFar(*progress).opponents,
        opponents_needed=rules.entry_opponents,
    )
    if any("outside" in one for one in notes):
        return say(
            "after the pool's first A2 an outside rating does not seed; {so_far}", so_far=so_far
        )
    return say("no seed; {so_far}", so_far=so_far)


def _shortfall(condition: str, attempt: Attempt, level: int, rules: Rules) -> ClauseLine:
    mean = Fraction(attempt.opposition, attempt.games)
    performed = _performance(attempt.games, attempt.opposition, attempt.tenths, rules)
    found: dict[str, tuple[str, Text, Text, int]] = {
        "players": ("S1", say("players with rated games"), attempt.players, rules.class_players),
        "games": ("S1", say("rated games"), attempt.games, rules.class_games),
        "opponents": ("S1", say("mean opponent"), _cut(mean), level - rules.class_opponent_gap),
        "rating": ("S2", say("new rating"), attempt.rating, level),
        "performance": ("S2", say("performance"), performed, level),
    }
    clause, what, value, needed = found[condition]
    text = say(
        "class {name} missed on one condition, {condition}: {value}, needed {needed}",
        name=CLASSES[rules.class_levels.index(level)],
        condition=what,
        value=value,
        needed=needed,
    )
    return ClauseLine(clause, text)


def class_lines(attempt: Attempt, rules: Rules) -> Iterator[ClauseLine]:
    """Yield how a class was earned, or the one condition on which it was missed."""
    earned = attempt.earned(rules)
    if earned is not None:
        level = rules.class_levels[earned]
        text = say(
            "players {players} (needed {players_needed}), rated games {games} (needed "
            "{games_needed}), mean opponent {mean} (needed {mean_needed})",
            players=attempt.players,
            players_needed=rules.class_players,
            games=attempt.games,
            games_needed=rules.class_games,
            mean=fixed(Fraction(attempt.opposition, attempt.games), 1),
            mean_needed=level - rules.class_opponent_gap,
        )
        yield ClauseLine("S1", text)
        text = say(
            "class {name} earned: the new rating {rating} and the performance {performance} "
            "both reach {level}",
            name=CLASSES[earned],
            rating=attempt.rating,
            performance=_performance(attempt.games, attempt.opposition, attempt.tenths, rules),
            level=level,
        )
        yield ClauseLine("S2", text)
    best = attempt.held if earned is None else earned
    for index in range(len(CLASSES) - 1, best, -1):
        lacks = attempt.lacks(index, rules)
        if len(lacks) == 1 and within_reach(index, attempt.rating, rules):
            yield _shortfall(lacks[0], attempt, rules.class_levels[index], rules)
            break
