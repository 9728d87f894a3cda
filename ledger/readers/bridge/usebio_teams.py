"""The teams, matches and line-ups of a USEBIO event."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction

from ledger.readers.bridge.events import checked_fields, checked_value
from ledger.readers.bridge.usebio_elements import as_written, participants, players_of
from ledger.readers.parsing.cells import BadCell
from ledger.readers.parsing.markup import Element
from ledger.readers.records import Person, Reading, RowRecord
from projections.core.exact import plain

_ALL_VP = 20
_Pairs = Mapping[str, tuple[Person, ...]]


def team_details(event: Element, kind: str) -> dict[str, str]:
    """What a team event says of itself. Its `scoring` is that of a match's two scores."""
    by_board, by_match = (event.text_of(f"{each}_scoring_method") for each in ("board", "match"))
    by_imps = "IMP" in (by_match or event.text_of("scoring_method") or by_board).upper()
    details = {"form": "teams", "scoring": "imps" if by_imps else "vp"}
    if kind in ("POINT_A_BOARD", "PAB_TEAMS") or (by_board and "IMP" not in by_board.upper()):
        details["scoring"] = "matchpoints"
    return details | ({"competition": "swiss"} if kind == "SWISS_TEAMS" else {})


def read_teams(
    part: Element, details: Mapping[str, str], issuer: str, reading: Reading
) -> list[RowRecord]:
    rows: list[RowRecord] = []
    squads: dict[str, _Pairs] = {}
    for team in participants(part, "team"):
        try:
            rows.append(_team(team, issuer))
        except BadCell as fault:
            reading.problems.append(fault.at(team.line))
            continue
        reading.originals[team.line] = as_written(team)
        if len(rows[-1].players) > 4:
            squads[rows[-1].fields["entry"]] = {
                pair.text_of("pair_number"): players_of(pair.findall("player"), issuer)
                for pair in team.findall("pair")
            }
    seen = set()
    labels: Counter[str] = Counter()
    for match in part.iter("match") if rows else ():
        try:
            fields = _match(match, details["scoring"])
        except BadCell as fault:
            reading.problems.append(fault.at(match.line))
            continue
        # Some programs list a match once for each of its teams.
        teams = frozenset((fields.get("home"), fields.get("away")))
        key = teams, fields.get("round"), match.text_of("start_board_number")
        if fields and key not in seen:
            seen.add(key)
            labels[label := fields["match"]] += 1
            fields["match"] += f"/{labels[label]}" if labels[label] > 1 else ""
            reading.originals[match.line] = as_written(match)
            rows += [RowRecord(match.line, "match", (), fields), *_line_ups(match, fields, squads)]
    return rows


def _team(team: Element, issuer: str) -> RowRecord:
    number = (
        team.attributes.get("team_id") or team.text_of("team_id") or team.text_of("team_number")
    )
    fields = checked_fields(
        team=team.attributes.get("team_name") or team.text_of("team_name"),
        place=team.text_of("place").lstrip("0"),
        points=team.text_of("total_score"),
    )
    entry = checked_value("entry", number, "TEAM_ID")
    players = players_of(team.iter("player"), issuer)
    return RowRecord(team.line, "entry", players, {"entry": entry, **fields})


def _match(match: Element, scoring: str) -> dict[str, str]:
    """A match's fields; none for a bye, or while it has no result."""
    teams = [match.text_of(tag) for tag in ("team", "opposing_team")]
    scores = [match.text_of(tag) for tag in ("team_score", "opposing_team_score")]
    if not all(scores) or any(team in ("", "0") for team in teams):
        return {}
    home, away = (checked_value("entry", team, "TEAM") for team in teams)
    ours, theirs = (Fraction(checked_value("points", score, "TEAM_SCORE")) for score in scores)
    fields = checked_fields(round=match.text_of("round_number"), home=home, away=away)
    label = f"{fields.get('round', '')}:{home}-{away}".lstrip(":")
    if boards := _boards(match):
        fields["boards"] = str(boards)
    if scoring == "imps":
        if ours == -theirs:  # the margin, from each side
            ours, theirs = max(ours, Fraction()), max(theirs, Fraction())
        return {"match": label, **fields, "imps_home": plain(ours), "imps_away": plain(theirs)}
    if ours + theirs > (0 if scoring == "matchpoints" else _ALL_VP):
        # Boards won, or another scale of VP: each team gets its share of 20.
        ours, theirs = (_ALL_VP * each / (ours + theirs) for each in (ours, theirs))
    return {"match": label, **fields, "vp_home": plain(ours, 2), "vp_away": plain(theirs, 2)}


def _boards(match: Element) -> int:
    first, last = (match.text_of(f"{end}_board_number") for end in ("start", "end"))
    if listed := len(match.findall("board")):
        return listed
    if first and last:
        return max(0, int(checked_value("board", last)) - int(checked_value("board", first)) + 1)
    return 0


def _line_ups(
    match: Element, fields: Mapping[str, str], squads: Mapping[str, _Pairs]
) -> Iterator[RowRecord]:
    """Who sat for a team of more than four, by the pairs on the match's travellers."""
    lines = list(match.iter("traveller_line"))
    sat = Counter(line.text_of(f"{side}_pair_number") for line in lines for side in ("ns", "ew"))
    for entry in (fields["home"], fields["away"]):
        halves: dict[Person, Fraction] = defaultdict(Fraction)
        for pair, players in squads.get(entry, {}).items():
            for player in players if pair and sat[pair] else ():
                halves[player] += Fraction(4 * sat[pair], len(lines))  # two lines to a board
        by_halves = defaultdict(list)
        for player, count in halves.items():
            by_halves[plain(min(count, Fraction(2)), 4)].append(player)
        for played, who in by_halves.items():
            own = {"match": fields["match"], "entry": entry, "halves": played}
            yield RowRecord(match.line, "lineup", tuple(who), own)
