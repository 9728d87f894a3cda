"""Figures that others have published, through the public API. docs/evidence.md gives the counts."""

import csv
import gzip
from collections import defaultdict
from decimal import Decimal
from hashlib import sha256

from tests.support import listed, write


def rows(corpus, name):
    path = corpus / "oracles" / name
    with (gzip.open if name.endswith(".gz") else open)(path, "rt", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_nafs_ratings(local, corpus):
    imported = local.import_files(corpus / "oracles/naf-games.csv.gz", system="naf")
    assert (imported.added, imported.set_aside) == (186_653, 0)
    ours = {(row.name, row.columns["roster"]): row.rating for row in local.ranking()}
    theirs = {(row["name"], row["roster"]): row for row in rows(corpus, "naf-ratings.csv.gz")}
    assert [key for key, row in theirs.items() if ours[key] != Decimal(row["by_the_rule"])] == []
    apart = [abs(ours[key] - Decimal(row["official"])) for key, row in theirs.items()]
    within = [sum(one <= Decimal(limit) for one in apart) for limit in ("0", "0.05", "0.5")]
    assert (len(apart), within) == (31_424, [21_130, 28_766, 30_436])


def test_the_nafs_glicko_list(local, corpus):
    local.set_rules({"tau": "0.2"}, system="glicko2", reason="the NAF's")
    local.import_files(*(corpus / f"oracles/glicko-{name}.csv.gz" for name in ("starts", "games")))
    ours = {row.name: (row.rating, row.columns["deviation"]) for row in local.ranking()}
    apart = [
        max(abs(rating - Decimal(row["rating"])), abs(deviation - Decimal(row["deviation"])))
        for row in rows(corpus, "glicko-ratings.csv.gz")
        for rating, deviation in [ours[row["name"]]]
    ]
    assert (len(apart), sum(one <= Decimal("0.025") for one in apart)) == (31_848, 31_829)


def somebody(*key):
    """A name that is like no other."""
    letters = "".join(chr(ord("a") + byte % 26) for byte in sha256(repr(key).encode()).digest())
    return f"{letters[:7]} {letters[7:16]}".title()


def import_events(ledger, events):
    """Each event is (player, first day, last day, games), and a game is "rating:score…"."""
    seeds, games = ["name,rating"], ["date,event,round,player1,player2,result"]
    for number, (player, first, last, played) in enumerate(events):
        for round_, game in enumerate(played, 1):
            rating, score, *_ = game.split(":")
            opponent, result = somebody(number, round_), f"{float(score):g}-{1 - float(score):g}"
            seeds.append(f"{opponent},{rating}")
            date = first if round_ == 1 else last
            games.append(f"{date},{somebody(number)} Open,{round_},{player},{opponent},{result}")
    files = write("opponents.csv", "\n".join(seeds)), write("games.csv", "\n".join(games))
    assert ledger.import_files(*files, system="fide").set_aside == 0


def test_fides_own_working(local, corpus):
    cases = defaultdict(list)
    for row in rows(corpus, "fide-calculations.csv"):
        cases[somebody("case", row["case"])].append(row)
    seeds, events = {}, []
    for player, own in cases.items():
        month = own[-1]["start"][:7]
        for row in own:
            seeds[player, row["start"][:7]] = row["rating"], row["list_k"]
            events.append((player, row["start"], f"{month}-28", row["games"].split()))
    lines = [f"{name},{month}-01,{rating},{k}" for (name, month), (rating, k) in seeds.items()]
    local.import_files(write("seeds.csv", "\n".join(["name,date,rating,k", *lines])), system="fide")
    import_events(local, events)

    games, off = 0, []
    for player, own in cases.items():
        told = local.explain(player)
        steps = [step for step in told.steps if step.kind == "rated"]
        for row, step in zip(own, steps, strict=True):
            ours = [
                Decimal(line.text.split()[-1]) for line in step.working if line.clause == "8.3.1"
            ]
            assert ours == [Decimal(game.split(":")[2]) for game in row["games"].split()]
            assert int(row["k"]) * sum(ours) == Decimal(row["change"])
            games += len(ours)
        assert f"so far: {own[0]['k']} × " in steps[-1].working[-1].text
        change = told.rating - int(own[-1]["rating"])
        off.append(abs(int(own[0]["list_before"]) + change - int(own[0]["list_after"])))
    assert (games, sorted(off)) == (79, [0, 0, 0, 1, 1])


def test_vegas_changes(local, corpus):
    """Vega does not print K, so the same games are rated with each of the three."""
    printed = {somebody("vega", n): row for n, row in enumerate(rows(corpus, "fide-vega.csv"))}
    day = "2025-06-14"
    import_events(local, [(name, day, day, row["games"].split()) for name, row in printed.items()])
    seeds = [f"{name},{row['rating']}" for name, row in printed.items()]
    local.import_files(write("seeds.csv", "\n".join(["name,rating", *seeds])))
    changes = defaultdict(set)
    for k in (10, 20, 40):
        ratings = listed(local, proposal={"k": k, "k_top": k})
        for name, row in printed.items():
            changes[name].add(ratings[name] - int(row["rating"]))

    def agrees(name, row):
        if row["change"]:
            return Decimal(row["change"]) in changes[name]
        lines = local.explain(name).steps[-1].working
        (ours,) = (line.text.split()[-1] for line in lines if line.clause == "8.3.2")
        return Decimal(ours) == Decimal(row["score_less_expected"])

    assert len(printed) == 765
    assert [row for name, row in printed.items() if not agrees(name, row)] == []
