"""What the columns of a games file are called, mainly in English, Czech, French and Norwegian."""

from collections.abc import Sequence, Set
from functools import cache

from ledger.readers.parsing.cells import normalize_word
from ledger.readers.parsing.headers import LargeVocabulary
from projections.core.messages import fragment


def _words(text: str) -> tuple[str, ...]:
    """Return the words of a list as headers are compared."""
    return tuple(map(normalize_word, text.split(", "))) if text else ()


WHITE = _words("white, bílý, bílé, bílého, blancs, blanc, hvit, weiß, blancas, wit")
BLACK = _words("black, černý, černé, černého, noirs, noir, svart, sort, schwarz, negras, zwart")
HOME = _words("home, domácí, domácích, domicile, hjemme, heim, local")
AWAY = _words("away, hosté, host, hostů, extérieur, visiteur, borte, gast, visitante, visitor")
OPPONENT = _words("opponent, opp, soupeř, soupeře, adversaire, adverse, motstander")
_WINNER = _words("winner, winning, vítěz, vainqueur, gagnant, vinner, sieger, won by")
LOSER = _words("loser, losing, poražený, perdant, vaincu, taper, verlierer")

_FOR_EACH_SIDE = {
    "player": "player, coach, name, hráč, trenér, kouč, jméno, joueur, entraîneur, nom, spiller, "
    "trener, navn, spieler",
    "surname": "surname, last name, příjmení, nom de famille, etternavn",
    "given_name": "given name, first name, křestní jméno, prénom, fornavn",
    "id": "id, player id, coach id, fide id, fide, naf, naf id, naf number",
    "score": "score, td, tds, touchdowns, goals, skóre, buts, mål",
    "rating": "rating, elo, rtg",
    "minutes": "minutes, min, minuty, minut, minutter",
    "roster": "roster, race, rasa, rase",
    "tier": "tier, tiers",
    "team_rating": "team rating, tr",
    "before": "rating before, elo before, tbn before, before, old rating, old elo, tbn avant, "
    "ancien tbn, avant, elo před, před, rating før, før, tbn",
    "after": "rating after, elo after, tbn after, after, new rating, new elo, tbn après, "
    "nouveau tbn, après, elo po, nové elo, rating etter, ny rating, etter",
    "change": "rating change, elo change, change, rating diff, delta, variation, změna, endring",
}
_FOR_THE_GAME = {
    "date": "datum, dato, game date, match date, played on, date played, date du match, "
    "date de la partie, fecha, datetime, day, den, jour, dag",
    "timestamp": "horodateur, časová značka, tidsmerke, zeitstempel",  # a form's own column
    "time": "start time, čas, heure, tid, klokkeslett, kl",
    "event": "event name, tournament, tournament name, turnaj, akce, soutěž, tournoi, événement, "
    "compétition, turnering, arrangement, turnier, torneo",
    "event_id": "tournament id",
    "round": "rd, rnd, kolo, ronde, tour, journée, runde, ronda",
    "stage": "phase, étape, fáze, fase",
    "result": "výsledek, résultat, resultat, ergebnis, resultado, res, score, skóre, outcome, "
    "w/l, w/d/l, w/l/d",
    "status": "statut, stav",
    "played": "",
    "rated": "is rated, ranked, counts, homologué, classé, hodnoceno, ratet",
    "unrated": "not rated, non-rated, unranked, friendly, casual, amical, match amical, přátelský",
    "draw": "drawn, tie, remíza, nul, match nul, remis",
    "colour": "color, barva, couleur, farge",
    "kind": "druh",
    "single_block": "",
    "speed": "",
    "entrants": "",
    "major": "",
    "importance": "importance du match, match importance, důležitost, viktighet",
    "variant": "varianta, variante, type de blood bowl",
    "exchange": "points exchanged, exchanged, points exchange, points échangés, pts échangés, "
    "échange, rating change, elo change, change, delta, změna, endring",
    "gap": "écart, écart tbn, écart de tbn, écart e, rating gap, rozdíl",
    # The ledger's own export has these.
    "id": "",
    "source": "",
    "pool": "",
    "set_aside": "",
    "ledger_id1": "",
    "ledger_id2": "",
}

DETAILS = (
    *("kind", "rating1", "rating2", "minutes1", "minutes2", "single_block"),
    *("roster1", "roster2", "tier1", "tier2", "importance", "variant", "stage"),
    *("speed", "team_rating1", "team_rating2", "entrants", "major"),
)
FIGURES = ("exchange", "gap", "before1", "before2", "after1", "after2", "change1", "change2")
"""A sheet's own working, which is compared with ours and never rated."""


def _vocabulary(first: Sequence[str], second: Sequence[str]) -> LargeVocabulary:
    """Return the headers of a table whose two sides go by these words."""
    words = LargeVocabulary({column: _words(names) for column, names in _FOR_THE_GAME.items()})
    for number, marks, sides in ("1", ("a", "one"), first), ("2", ("b", "two"), second):
        numbered = [who + mark for who in ("", "player", "coach") for mark in (number, *marks)]
        for column, names in _FOR_EACH_SIDE.items():
            words[column + number] = tuple(
                spelling
                for name in _words(names)
                for whose in (*numbered, *sides, *(f"player{side}" for side in sides[:1]))
                for spelling in (name + whose, whose + name)
            )
        words[f"player{number}"] += tuple(sides)
    return words


GAME_COLUMNS = _vocabulary(WHITE + HOME, BLACK + AWAY + OPPONENT)
GAME_COLUMNS["player1"] += _words("player, coach, hráč, joueur, spiller")
GAME_COLUMNS["score1"] += _words("td for, tds for, goals for, td pour, td marqués")
GAME_COLUMNS["score2"] += _words("td against, tds against, goals against, td contre, td encaissés")
for _column, _colours in ("score1", WHITE), ("score2", BLACK):
    GAME_COLUMNS[_column] += tuple(
        colour + word for colour in _colours for word in ("points", "pts", "result")
    )
GAME_COLUMNS["winner"] = _WINNER
GAME_COLUMNS["own_roster"] = _words(_FOR_EACH_SIDE["roster"])


@cache
def winner_columns() -> LargeVocabulary:
    """Return the headers of a table that names winner and loser, and so needs no result."""
    return _vocabulary(_WINNER, LOSER)


def lacking(columns: Set[str]) -> list[str]:
    """Return what these columns lack to be a games file, apart from a date."""
    needs = {
        "player1": bool(columns & {"player1", "surname1", "id1"}),
        "player2": bool(columns & {"player2", "surname2", "id2"}),
        fragment("result (or score1 and score2)"): bool(columns & {"result", "winner"})
        or {"score1", "score2"} <= columns,
    }
    return [need for need, met in needs.items() if not met]
