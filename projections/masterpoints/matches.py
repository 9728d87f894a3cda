"""Team matches as played: who won, and who sat for how long."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from typing import NamedTuple

from projections.core.exact import fixed, plain
from projections.core.history import Event, Row
from projections.core.words import Text, say
from projections.masterpoints.carry import Attendance, name_key
from projections.masterpoints.rules import Rules, cached_per_rules
from projections.masterpoints.series import PRECISE, approximate, drop_guard_digits, rounded

HALVES = 2
SEATS = 4
ALL_VP = 20


class MatchTeam(NamedTuple):
    """One of the two teams in a match."""

    label: str
    team: Row | None  # None when its entry was voided
    vp: Fraction | None
    players: Mapping[int, Fraction]  # the half-matches of each
    lineups: Sequence[Row]

    @property
    def name(self) -> str:
        return team_name(self.team) if self.team else self.label


class TeamMatch(NamedTuple):
    row: Row
    sides: tuple[MatchTeam, MatchTeam]
    boards: int  # 0 when not known
    round: int  # 0 when not known
    date: str
    stage: int
    consolation: bool
    phase: str

    @property
    def label(self) -> str:
        return self.row.fields.get("match", "")


def team_name(entry: Row) -> str:
    return entry.fields.get("team") or entry.fields.get("entry", "")


def team_keys(entries: Sequence[Row]) -> dict[str, str]:
    """What each entry is known by from one evening to the next: its name, if that is its own."""
    names = {row.fields.get("entry", ""): name_key(team_name(row)) for row in entries}
    uses = Counter(names.values())
    return {label: key if uses[key] == 1 else f"{key}/{label}" for label, key in names.items()}


@cached_per_rules
def victory_points(rules: Rules, margin: Fraction, boards: int) -> Fraction:
    """The WBF's continuous scale, for the side that is `margin` IMPs ahead."""
    with localcontext(PRECISE):
        tau = (Decimal(5).sqrt() - 1) / 2
        blitz = approximate(rules.number("blitz_imps")) * Decimal(boards).sqrt()
        lead = min(approximate(abs(margin)) / blitz, Decimal(1))
        winner = rounded(drop_guard_digits(10 + 10 * (1 - tau ** (3 * lead)) / (1 - tau**3)), 2)
    return winner if margin >= 0 else ALL_VP - winner


def _both(fields: Mapping[str, str], score: str) -> tuple[Fraction, Fraction] | None:
    if f"{score}_home" in fields and f"{score}_away" in fields:
        return Fraction(fields[f"{score}_home"]), Fraction(fields[f"{score}_away"])
    return None


def has_result(fields: Mapping[str, str]) -> bool:
    named = "winner" in fields and fields["winner"] in (fields.get("home"), fields.get("away"))
    return bool(named or _both(fields, "vp") or _both(fields, "imps"))


def squad(entry: Row) -> dict[int, Fraction]:
    """Share a team's seats equally among its members, for a match with no line-up."""
    each = Fraction(HALVES * SEATS, max(SEATS, len(entry.players)))
    return dict.fromkeys(entry.players, each)


def _sat(team: Row | None, lineups: Sequence[Row]) -> dict[int, Fraction]:
    if not lineups:
        return squad(team) if team else {}
    halves: dict[int, Fraction] = defaultdict(Fraction)
    for row in lineups:
        for player in set(row.players):
            halves[player] += Fraction(row.fields.get("halves", str(HALVES)))
    return {player: min(count, Fraction(HALVES)) for player, count in halves.items() if count}


def read_matches(event: Event, rules: Rules) -> list[TeamMatch]:
    """The matches that have a result. Of two with one label, the first stands."""
    teams: dict[str, Row] = {}
    rows: dict[str, Row] = {}
    lineups: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in event.rows:
        if row.kind == "entry":
            teams.setdefault(row.fields.get("entry", ""), row)
        elif row.kind == "lineup":
            lineups[row.fields.get("match", ""), row.fields.get("entry", "")].append(row)
        elif row.kind == "match":
            rows.setdefault(row.fields.get("match") or f" {row.id}", row)
    matches = []
    for label, row in rows.items():
        stated = {**event.details, **row.fields}
        labels = stated.get("home", ""), stated.get("away", "")
        if not all(labels) or labels[0] == labels[1] or not has_result(row.fields):
            continue
        boards = int(row.fields.get("boards") or stated.get("match_boards", "0"))
        vp, imps = _both(row.fields, "vp"), _both(row.fields, "imps")
        if vp is None and imps and boards:
            at_home = victory_points(rules, imps[0] - imps[1], boards)
            vp = at_home, ALL_VP - at_home
        home, away = (
            MatchTeam(
                side,
                teams.get(side),
                vp[index] if vp else None,
                _sat(teams.get(side), lineups[label, side]),
                lineups[label, side],
            )
            for index, side in enumerate(labels)
        )
        matches.append(
            TeamMatch(
                row,
                (home, away),
                boards,
                int(stated.get("round", 0)),
                stated.get("date", event.date),
                int(stated.get("stage", 1)),
                stated.get("consolation") == "yes",
                stated.get("phase", ""),
            )
        )
    return matches


def home_part(match: TeamMatch, knockout: bool, rules: Rules) -> Fraction | None:
    """The home team's part of the stake; None when the result does not settle it."""
    home, away = match.sides
    winner, imps = match.row.fields.get("winner"), _both(match.row.fields, "imps")
    if winner in (home.label, away.label):
        return Fraction(winner == home.label)
    vp = None if home.vp is None or away.vp is None else (home.vp, away.vp)
    if knockout:
        totals = imps or vp
        return Fraction(totals[0] > totals[1]) if totals and totals[0] != totals[1] else None
    if vp is None:
        return None
    close = rules.number("draw_above") < min(vp) and max(vp) < rules.number("draw_below")
    return Fraction(1, 2) if close or vp[0] == vp[1] else Fraction(vp[0] > vp[1])


def score_text(match: TeamMatch, index: int) -> Text:
    """The result as one side sees it."""
    own, other = match.sides[index], match.sides[1 - index]
    parts: list[Text] = []
    if imps := _both(match.row.fields, "imps"):
        parts.append(f"{plain(imps[index])}–{plain(imps[1 - index])} IMP")
    if own.vp is not None and other.vp is not None:
        parts.append(f"{fixed(own.vp, 2)}–{fixed(other.vp, 2)} VP")
    return parts or say("no score")


def attendance(matches: Sequence[TeamMatch], keys: Mapping[str, str]) -> dict[str, Attendance]:
    """Add up how much each team played, and against whom."""
    teams: dict[str, Attendance] = defaultdict(Attendance)
    for match in matches:
        imps = _both(match.row.fields, "imps")
        for index, (own, other) in enumerate((match.sides, match.sides[::-1])):
            if own.team:
                met = {keys[other.label]} if other.team else set()
                played = Attendance(HALVES, match.boards, met, dict(own.players))
                if imps:
                    played.imps = (imps[index], imps[1 - index], Fraction(HALVES))
                teams[keys[own.label]] += played
    return dict(teams)
