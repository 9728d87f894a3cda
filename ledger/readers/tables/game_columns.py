"""What the columns of a games file are called, in English, Czech, French and Norwegian."""

from collections.abc import Set

from ledger.readers.parsing.headers import Vocabulary

CHESS_SIDES = (
    ["white", "bílý", "bílé", "bílého", "blancs", "blanc", "hvit"],
    ["black", "černý", "černé", "černého", "noirs", "noir", "svart", "sort"],
)
_OTHER_SIDES = (
    ["home", "domácí", "domácích", "domicile", "hjemme"],
    ["away", "hosté", "host", "hostů", "extérieur", "visiteur", "borte"],
)
_FOR_EACH_SIDE = {
    "player": "player, coach, name, hráč, trenér, kouč, jméno, joueur, entraîneur, nom, spiller, "
    "trener, navn",
    "id": "id, player id, coach id, fide id, fide, naf, naf id, naf number",
    "score": "score, td, tds, touchdowns, goals, skóre, buts, mål",
    "rating": "rating, elo, rtg",
    "minutes": "minutes, min, minuty, minut, minutter",
    "roster": "roster, race, rasa, rase",
    "tier": "tier",
}
_FOR_THE_GAME = {
    "date": "datum, dato, game date, match date, played on, date played, date du match, datetime, "
    "timestamp, day, den, jour, dag",
    "time": "start time, čas, heure, tid, klokkeslett, kl",
    "event": "event name, tournament, tournament name, turnaj, akce, soutěž, tournoi, événement, "
    "compétition, turnering, arrangement",
    "event_id": "tournament id",
    "round": "rd, rnd, kolo, ronde, tour, journée, runde",
    "result": "výsledek, résultat, resultat, res, score, skóre, outcome",
    "status": "",
    "played": "",
    "kind": "druh",
    "single_block": "",
    "importance": "důležitost, viktighet",
    "variant": "varianta, variante",
    # The ledger's own export has these, and they say nothing of the game.
    "id": "",
    "source": "",
    "pool": "",
}

DETAILS = (
    *("kind", "rating1", "rating2", "minutes1", "minutes2", "single_block"),
    *("roster1", "roster2", "tier1", "tier2", "importance", "variant"),
)


def _vocabulary() -> Vocabulary:
    words = {column: names.split(", ") if names else [] for column, names in _FOR_THE_GAME.items()}
    for at, marks in enumerate((["1", "a", "one"], ["2", "b", "two"])):
        sides = CHESS_SIDES[at] + _OTHER_SIDES[at]
        for column, names in _FOR_EACH_SIDE.items():
            words[f"{column}{at + 1}"] = [
                spelling
                for name in names.split(", ")
                for side in marks + sides
                for spelling in (f"{name} {side}", f"{side} {name}", f"player {side} {name}")
            ]
        words[f"player{at + 1}"] += sides
    words["player1"] += ["player", "coach", "hráč", "joueur", "spiller"]
    words["player2"] += ["opponent", "soupeř", "adversaire", "motstander"]
    return words


GAME_COLUMNS = _vocabulary()


def lacking(columns: Set[str]) -> list[str]:
    """What these columns lack to be a games file. The date is not counted: --date can give it."""
    needs = {
        "player1": "player1" in columns or "id1" in columns,
        "player2": "player2" in columns or "id2" in columns,
        "result (or score1 and score2)": "result" in columns or {"score1", "score2"} <= columns,
    }
    return [need for need, met in needs.items() if not met]
