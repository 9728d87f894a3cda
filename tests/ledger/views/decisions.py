"""Seeded decisions of many kinds, which fall on the examples."""

FILES = {
    "5elo": ["chess/players.csv", "chess/spring.csv", "formats/summer.trf", "formats/october.pgn"],
    "tbn": ["bloodbowl/league.csv", "formats/naf-matches.csv", "formats/naf-report.xml"],
    "nbf": ["bridge/autumn.csv", "bridge/evening.csv", "bridge/tables"],
}
FIELDS = [
    *({"result": result} for result in ("1-0", "0-1", "+/-")),
    *({field: "2"} for field in ("place", "round", "halves", "vp_home")),
    {"score": "A+/A-"},
    {"group": "B"},
]


def decide(ledger, pool, chance):
    event = chance.choice(ledger.events())
    record = chance.choice(ledger.show(event.id).records).id
    one, two = (row.id for row in chance.sample(ledger.ranking(pool=pool), 2))
    day, why = chance.choice(ledger.events()).date, {"reason": "x"}
    return chance.choice(
        [
            *[lambda: ledger.correct(record, chance.choice(FIELDS), **why)] * 4,
            lambda: ledger.correct(record, {"player1": one}, **why),
            lambda: ledger.correct(record, {"event": chance.choice(ledger.events()).id}, **why),
            lambda: ledger.correct(event.id, {"date": day}, **why),
            lambda: ledger.void(record, **why),
            *[lambda: ledger.void(event.id, **why)] * (len(ledger.events()) > 3),
            *[lambda: ledger.revert(chance.choice(ledger.log()[1:][-3:] or [event]).id, **why)] * 2,
            lambda: ledger.merge(one, two),
            lambda: ledger.split(one, games=[event.id], name="Namesake"),
            lambda: ledger.a2(day, shift=chance.choice([None, 8]), pool=pool),
            lambda: ledger.seed(one, chance.choice([50, 1500]), date=day, pool=pool),
            lambda: ledger.grant(one, 5, kind="national", date=day, opening=True, pool=pool),
        ]
    )()
