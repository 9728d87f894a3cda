"""The how-to's package, really installed, and a ledger on a machine that lacks it."""

import subprocess
import sys
from decimal import Decimal
from importlib.util import find_spec
from pathlib import Path

import pytest

from ledger import Ledger, Unavailable
from projections import systems
from projections.elo import Elo
from tests.docs.manual import DOCS, blocks
from tests.projections.playing import GAME, import_rows
from tests.support import EXAMPLES, lacking, listed

LADDER = EXAMPLES / "ladder"
HOW_TO = DOCS / "how-to" / "own-system.md"


def forget():
    """Make this process look for systems anew, as the next one would."""
    systems.plug_ins.cache_clear()
    systems.system_named.cache_clear()
    sys.modules.pop("club_ladder", None)


@pytest.fixture(scope="module")
def site_packages(tmp_path_factory):
    if not find_spec("hatchling"):
        lacking("hatchling, to build the example package")
    target = tmp_path_factory.mktemp("site-packages")
    install = ["install", "--quiet", "--no-index", "--no-deps", "--no-build-isolation"]
    subprocess.run([sys.executable, "-m", "pip", *install, "--target", target, LADDER], check=True)
    return str(target)


@pytest.fixture
def installed(site_packages, monkeypatch):
    """Called with whether the package is to be there. It is at first."""
    path = list(sys.path)

    def set_to(there):
        monkeypatch.setattr(sys, "path", [site_packages] * there + path)
        forget()

    set_to(True)
    yield set_to
    set_to(False)


def test_the_how_to_shows_the_package_in_under_80_lines_and_it_conforms():
    (_, code), (_, test) = blocks(HOW_TO, "python")
    ((_, project),) = blocks(HOW_TO, "toml")
    assert code == (LADDER / "club_ladder" / "__init__.py").read_text("utf-8")
    assert project == (LADDER / "pyproject.toml").read_text("utf-8")
    assert len((code + project).splitlines()) < 80
    exec(code + test, {"__name__": __name__})


def test_an_installed_system_gets_the_rest_for_nothing(installed, shell, local):
    assert shell.json("systems")[-1]["package"] == "club-ladder"
    shell("import --system ladder", LADDER / "games.csv")
    # 200 ± 20 + 1, then a challenge: 20 % of 221 is 44.
    assert listed(local) == {"Ole Moe": 226, "Ida Lind": 178}
    assert "§2  staked 36 against 44" in shell('explain "Ole Moe"').out
    local.publish("March")
    assert local.correct("g2", {"challenge": "no"}, reason="friendly", dry_run=True).changes
    local.set_rules({"bonus": 5}, from_date="2025-03-10", reason="vote")
    assert local.published("March")[0].revised_rating == 230
    assert listed(local, known_at="d1")["Ole Moe"] == 226
    assert local.evaluate().scores[0].brier == Decimal("0.276113")  # (0.5² + (221/402)²) / 2
    shell("site pages")
    assert any("staked 36" in page.read_text("utf-8") for page in Path("pages").rglob("*.html"))
    assert local.verify().games == 2


def test_without_its_package_one_pool_waits_and_the_rest_works(installed, shell, local):
    local.import_files(LADDER / "games.csv", system="ladder")
    local.correct("g2", {"challenge": "no"}, reason="friendly")
    local.add_pool("trial", system="elo", games_of="ladder")
    import_rows(local, "tbn", GAME, "2025-01-05,Ida Lind,Bo,1-0")
    before = listed(local, pool="ladder")

    installed(False)
    assert listed(local, pool="tbn") == {"Ida Lind": 41, "Bo": 39}
    for pool in ("ladder", "trial"):
        with pytest.raises(Unavailable, match="install the package club-ladder"):
            local.ranking(pool=pool)
    assert "club-ladder" in shell("pools").err
    assert "club-ladder" in shell.refused("correct g1 result=0-1 --reason x")
    local.record("Ida Lind", "Bo", "0-0", pool="tbn")
    for command in ("verify", "check", "log", "site pages", "backup copy.db", "export all.jsonl"):
        shell(command)
    shell("--db restored.db restore all.jsonl")

    installed(True)
    for ledger in (local, Ledger("copy.db"), Ledger("restored.db")):
        assert listed(ledger, pool="ladder") == before


class Bare(Elo):
    name = "bare"
    game_fields = ()


@pytest.fixture
def offered(monkeypatch):
    targets = {
        "bare": f"{__name__}:Bare",
        "misnamed": "projections.elo:Elo",
        "gone": "nowhere:Class",
    }
    found = {name: systems.PlugIn(target, "club-rules") for name, target in targets.items()}
    monkeypatch.setattr(systems, "plug_ins", lambda: found)
    yield
    systems.system_named.cache_clear()


def test_a_system_without_game_fields_has_games(offered, local):
    import_rows(local, "bare", GAME, "2025-01-05,Ada,Bo,1-0")
    local.record("Ada", "Bo", "0-1")
    assert len(local.games()) == local.evaluate().games == 2


def test_a_system_that_does_not_load_names_its_package_and_stops_no_other(offered, shell):
    listing = shell("systems")
    assert listing.err.count("reinstall the package club-rules") == 2
    assert "club-rules" in shell.refused("pool add new --system gone")
    shell("import", EXAMPLES / "bloodbowl" / "league.csv")
