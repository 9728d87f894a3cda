"""How a step of play was reached, so that a player can check it with a pencil."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from projections.core.book import StoredStep
from projections.core.exact import fixed, nearest, plain, signed
from projections.core.history import PLAYED, Event, Game
from projections.core.system import Working
from projections.core.unplayed import not_rated
from projections.core.words import ClauseLine, Text, Who, say
from projections.five_elo import formulas, milestones
from projections.five_elo.classes import Attempt
from projections.five_elo.entry import BY_DEFAULT, FROM_OUTSIDE, GamesSoFar
from projections.five_elo.games import MATCH, TOURNAMENT, WIN, has_handicap, side_of, status_of
from projections.five_elo.rules import Rules
from projections.five_elo.step_facts import Notes, StepFacts

_RESULTS = {WIN: say("win"), WIN // 2: say("draw"), 0: say("loss")}
_LAST = {
    "points": say("fewest points"),
    "rating": say("fewest points, then the lower rating"),
    "appearance": say("fewest points, then the lower rating, then the later first game"),
}


def _points(tenths: int) -> str:
    return plain(Fraction(tenths, WIN))


def _in_round(game: Game, text: Text) -> Text:
    return say("round {round}, {game}", round=game.round, game=text) if game.round else text


def seed_working(step: StoredStep) -> Working:
    """Return where a seed came from."""
    rating = step.after or 0
    if step.facts == FROM_OUTSIDE:
        text = say("seeded at {rating}, the outside rating in the result file", rating=rating)
    elif step.facts == BY_DEFAULT:
        text = say("seeded at {rating}, the pool's start for anyone unseeded", rating=rating)
    elif step.before is None:
        text = say("seeded at {rating}", rating=rating)
    else:
        text = say("seeded at {rating} in place of {before}", rating=rating, before=step.before)
    records = (step.record,) if step.event else ()
    return Working(say("seed"), [ClauseLine("A1", text)], records)


def play_working(player: int, step: StoredStep, event: Event, rules: Rules) -> Working:
    """Return how a player's games in one block or event were rated."""
    facts = StepFacts(*step.facts)
    notes = facts.notes
    idle = dict(notes.get("idle", ()))
    wanted = {*facts.games, *idle}
    by_id = {game.id: game for game in event.games if game.id in wanted}
    by_id.update({game.id: game for game in map(Game._make, notes.get("elsewhere", ()))})
    games = [by_id[game] for game in facts.games]

    lines = list(_games(player, games, facts.opponents))
    lines += _handicaps(player, games, facts.opponents, step.before, rules)
    if step.kind in (TOURNAMENT, MATCH):
        lines += _arithmetic(step, facts, formulas.points(player, games), rules)
        lines += _beyond_the_scale(player, step.before or 0, games, facts.opponents, rules)
        lines += _rules_in_force(step.kind, notes, rules)
    if "attempt" in notes:
        lines += milestones.class_lines(Attempt(*notes["attempt"]), rules)
    if "progress" in notes:
        lines += milestones.entry_lines(GamesSoFar(*notes["progress"]), rules)
    if "outside" in notes:
        text = say(
            "the outside rating {rating} is not used, since the pool has had its first A2",
            rating=notes["outside"],
        )
        lines.append(ClauseLine("A3", text))
    lines += [_not_counted(player, by_id[game], count, rules) for game, count in idle.items()]
    return Working(_title(step.kind, notes), lines, [*facts.games, *idle])


def _title(kind: str, notes: Notes) -> Text:
    if "block" in notes:
        block, blocks = notes["block"]
        return say("block {block} of {blocks}", block=block, blocks=blocks)
    titles: Mapping[str, Text] = {
        MATCH: say("match"),
        "provisional": say("provisional"),
        "entry": say("enters the list"),
        "unrated": say("not rated"),
    }
    return titles.get(kind, "")


def _games(player: int, games: Sequence[Game], opponents: Sequence[int]) -> Iterator[ClauseLine]:
    for game, rating in zip(games, opponents, strict=True):
        side = side_of(player, game)
        text = say(
            "against {opponent} ({rating}): {result}",
            opponent=Who(side.opponent),
            rating=rating,
            result=_RESULTS[side.tenths],
        )
        yield ClauseLine("", _in_round(game, text))


def _handicaps(
    player: int, games: Sequence[Game], opponents: Sequence[int], rating: int | None, rules: Rules
) -> Iterator[ClauseLine]:
    met = dict(zip((side_of(player, game).opponent for game in games), opponents, strict=True))
    for each in formulas.handicaps(player, games):
        t, u = each.minutes, each.opponent_minutes
        own = f"√({u}/{t}) × {_points(each.scored)}"
        other = f"√({t}/{u}) × {_points(each.games * WIN - each.scored)}"
        text = say(
            "against {opponent}, {minutes} : {opponent_minutes} minutes, {scored} of {games} "
            "counts {counted}, from {formula}",
            opponent=Who(each.opponent),
            minutes=t,
            opponent_minutes=u,
            scored=_points(each.scored),
            games=each.games,
            counted=_points(each.counted),
            formula=f"{own} + ({each.games} − ({own} + {other})) / 2",
        )
        yield ClauseLine("UH1", text)
        if rating is not None:
            lead = (rating - met[each.opponent]) * (1 if each.gives_time() else -1)
            if lead < rules.handicap_gap:
                text = say(
                    "the shorter clock led by {lead}, not the {gap} required; "
                    "the points are converted all the same",
                    lead=lead,
                    gap=rules.handicap_gap,
                )
                yield ClauseLine("UH2", text)


def _places(norm: Fraction, points: Fraction, k: Fraction) -> int:
    """Return the fewest decimals with which the printed figures round as the exact ones do."""
    gain = k * (points - norm)
    for places in range(2, 7):
        printed = k * (points - Fraction(fixed(norm, places))), Fraction(fixed(gain, places - 1))
        if all(nearest(each) == nearest(gain) for each in printed):
            break
    return places


def _arithmetic(
    step: StoredStep, facts: StepFacts, tenths: int, rules: Rules
) -> Iterator[ClauseLine]:
    assert step.before is not None
    assert step.after is not None
    rating, opponents, unit = step.before, facts.opponents, 2 * rules.scale
    k = rules.k_tournament if step.kind == TOURNAMENT else rules.k_match
    norm = Fraction(formulas.norm(rating, opponents, rules), unit)
    gain = Fraction(*formulas.gain(rating, opponents, tenths, k, rules))
    places = _places(norm, Fraction(tenths, WIN), k)
    if rules.clamp_norm and any(2 * abs(rating - other) > rules.scale for other in opponents):
        shares = (Fraction(formulas.norm(rating, [other], rules), unit) for other in opponents)
        text = say(
            "norm, each game held within 0 and 1: {shares} = {norm}",
            shares=" + ".join(plain(share, places + 1) for share in shares),
            norm=fixed(norm, places),
        )
    else:
        mean = fixed(Fraction(sum(opponents), len(opponents)), places - 1)
        text = say(
            "norm, from the games and the mean opponent: {formula} = {norm}",
            formula=f"{len(opponents)} × (0.5 + ({rating} − {mean}) / {rules.scale})",
            norm=fixed(norm, places),
        )
    yield ClauseLine("U3", text)
    text = say(
        "change, K × (points − norm): {formula} = {exact}, rounded to {change}",
        formula=f"{plain(k)} × ({_points(tenths)} − {fixed(norm, places)})",
        exact=signed(gain, places - 1),
        change=signed(nearest(gain)),
    )
    yield ClauseLine("U2", text)
    if "last" in facts.notes:
        change = step.after - step.before
        if change == nearest(gain):
            text = say(
                "the last player ({why}) balances the others' {others}, which is also {change}",
                why=_LAST[facts.notes["last"]],
                others=signed(-change),
                change=signed(change),
            )
        else:
            text = say(
                "the last player ({why}) balances the others' {others}, so that the total "
                "never moves: {change} in place of {own}",
                why=_LAST[facts.notes["last"]],
                others=signed(-change),
                change=signed(change),
                own=signed(nearest(gain)),
            )
        yield ClauseLine("U1", text)


def _beyond_the_scale(
    player: int, rating: int, games: Sequence[Game], opponents: Sequence[int], rules: Rules
) -> Iterator[ClauseLine]:
    if rules.clamp_norm:
        return
    leads = {
        side_of(player, game).opponent: rating - other
        for game, other in zip(games, opponents, strict=True)
        if 2 * abs(rating - other) > rules.scale and not has_handicap(game)
    }
    for opponent, lead in leads.items():
        percent = plain(100 * formulas.expectation(lead, rules), 1)
        if lead > 0:
            text = say(
                "a lead of {lead} over {opponent} makes the norm {percent} %, so even a win "
                "costs points; from a lead of {gap}, UH2 offers a time handicap",
                lead=lead,
                opponent=Who(opponent),
                percent=percent,
                gap=rules.handicap_gap,
            )
        else:
            text = say(
                "{opponent} leads by {lead}, which makes the norm {percent} %, so even a loss "
                "gains points",
                lead=-lead,
                opponent=Who(opponent),
                percent=percent,
            )
        yield ClauseLine("U3", text)


def _rules_in_force(kind: str, notes: Notes, rules: Rules) -> Iterator[ClauseLine]:
    if kind == TOURNAMENT:
        clause, k, limit = "U5", rules.k_tournament, rules.tournament_block
    else:
        clause, k, limit = "U4", rules.k_match, rules.match_block
    if "block" in notes:
        text = say(
            "at most {limit} games count at once; each block starts from the ratings that the "
            "one before left",
            limit=limit,
        )
        yield ClauseLine(clause, text)
    if "single_block" in notes:
        yield ClauseLine(clause, say("as an exception, the whole tournament counts as one block"))
    values: list[Text] = [f"K = {plain(k)}", say("scale {scale}", scale=rules.scale)]
    if rules.clamp_norm:
        values.append(say("each game's norm is held within 0 and 1"))
    yield ClauseLine("", say("rules in force: {values}", values=values))


def _not_counted(player: int, game: Game, opponent_games: int, rules: Rules) -> ClauseLine:
    status = status_of(game)
    if status != PLAYED:
        return ClauseLine("", _in_round(game, not_rated(player, game._replace(status=status)).text))
    text = say(
        "not rated: against {opponent}, who had no rating yet ({games} of {needed} games)",
        opponent=Who(side_of(player, game).opponent),
        games=opponent_games,
        needed=rules.entry_games,
    )
    return ClauseLine("", _in_round(game, text))
