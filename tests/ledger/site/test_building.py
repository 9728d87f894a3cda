"""From build to build: links stay, erased names go, and other people's files are left alone."""

import shutil
from pathlib import Path

import pytest

from ledger import Refused, Unavailable
from ledger.site.folder import MANIFEST
from tests.ledger.site.club import Page, broken_links, chess, contents, published_text
from tests.support import EXAMPLES, write

SITE = Path("site")


@pytest.fixture
def built(local):
    chess(local).site(SITE)
    return local


def test_no_link_is_broken_and_no_path_holds_a_name(club):
    assert broken_links(club.site) == []
    stems = {path.stem.strip("pde").lstrip("0123456789") for path in club.site.rglob("*.html")}
    assert stems == {"", "index", "-events", "-lists", "-rules", "-season"}


def test_no_link_is_broken_among_competitions_and_further_lists(league):
    assert broken_links(league.site) == []


def test_the_command_on_each_database(ratings):
    ratings("import", EXAMPLES / "bloodbowl/league.csv")
    built = ratings.json("site pages/new")
    site = Path("pages/new")
    assert built["hash"] == ratings.json("verify")["hash"]
    assert built["files"] == built["written"] == len(contents(site)) - 1
    assert {*(site / MANIFEST).read_text().splitlines()[1:], MANIFEST} == contents(site).keys()
    assert Page(Path(built["index"])).rows("Ranking")[0]["Name"] == "Inès Fougère"
    assert broken_links(site) == []
    assert "0 written, 0 removed" in ratings("site pages/new").out


def test_a_ledger_that_does_not_exist_makes_no_folder(shell):
    assert "ratings.db" in shell.refused("site pages")
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("manifest", ["kept", "lost", "emptied"])
def test_an_erased_player_is_gone_after_the_next_build(built, manifest):
    built.add_player("J. Veselá", ids=["fide:990001"])
    built.merge("J. Veselá", "p1")
    built.publish("Spring")
    built.void("g4", reason="not played")
    built.site(SITE)
    assert "Veselá" in Page(SITE / "players/p1.html").text
    if manifest == "lost":
        (SITE / MANIFEST).unlink()
    elif manifest == "emptied":
        write(SITE / MANIFEST, (SITE / MANIFEST).read_text().splitlines()[0] + "\n")
    built.erase("p1")
    assert built.site(SITE).removed == ["players/p1.html", "players/p11.html"]
    whole = published_text(SITE)
    assert [trace for trace in ("Veselá", "990001", "p1.html", "p11.html") if trace in whole] == []
    assert "(erased p1)" in Page(SITE / "index.html").text
    assert broken_links(SITE) == []


def test_links_outlive_merges_voids_and_reverts(built):
    league = built.import_files(EXAMPLES / "bloodbowl/league.csv")
    built.revert(built.publish("Too soon", pool="tbn").id, reason="too soon")
    built.site(SITE)
    before = contents(SITE).keys()
    built.merge("p3", "p12")
    built.void("e2", reason="no arbiter")
    built.revert(league.id, reason="the wrong file")
    assert built.site(SITE).removed == []
    assert contents(SITE).keys() == before
    assert ("meta", {"http-equiv": "refresh", "content": "0; url=p12.html"}) in Page(
        SITE / "players/p3.html"
    ).elements
    assert "no longer counts" in Page(SITE / "events/e7.html").text
    assert "no arbiter" in Page(SITE / "events/e2.html").text
    assert "no arbiter" in Page(SITE / "players/p1.html").text
    assert "Fougère" not in Page(SITE / "players/p11.html").text
    assert "This list was withdrawn" in Page(SITE / "lists/d3.html").text
    assert broken_links(SITE) == []


def test_one_pool_s_site_keeps_its_addresses_and_tells_nothing_of_the_others(club, folder):
    club.ledger.site(SITE, pool="nbf")
    assert contents(SITE).keys() < contents(club.site).keys()
    whole = published_text(SITE)
    assert [w for w in ("Dvořáková", "Fougère", "no arbiter", "a slip") if w in whole] == []
    assert "Points granted" in Page(SITE / "log/index.html").text
    assert broken_links(SITE) == []


def test_a_ledger_without_results(local):
    local.add_player("Ida Lind")
    local.site(SITE)
    assert "Nobody is on the list" in Page(SITE / "index.html").text
    local.set_rules({"start": 50}, system="tbn", reason="our own")
    local.publish("Empty")
    local.site(SITE)
    assert "Nobody is on the list" in Page(SITE / "index.html").text
    assert broken_links(SITE) == []


def test_other_files_stay_whatever_the_manifest_says(built):
    for name in ("outside.html", "site/CNAME", "site/about.html", "site/players/p99.html"):
        write(name, "mine")
    shutil.copy(SITE / "players/p2.html", SITE / "players/p98.html")
    shutil.copytree(SITE / "players", SITE / "last-year")
    (SITE / "players/p97.html").symlink_to(Path("outside.html").resolve())
    before = contents(Path())
    with (SITE / MANIFEST).open("a") as manifest:
        manifest.write(f"../outside.html\n{Path('outside.html').resolve()}\n../ratings.db\n")
        manifest.writelines(f"{name}\n" for name in contents(SITE))
    assert built.site(SITE).removed == []
    assert contents(Path()) == before


@pytest.mark.parametrize("name", ["index.html", "players/p3.html", "players", MANIFEST])
@pytest.mark.parametrize("kind", ["file", "link", "dangling link"])
def test_a_file_in_the_way_stops_the_build_before_it_writes(local, name, kind):
    chess(local)
    write("elsewhere/notes.txt", "mine")
    (SITE / name).parent.mkdir(parents=True, exist_ok=True)
    if kind == "file":
        write(SITE / name, "mine")
    else:
        target = "elsewhere" if name == "players" else "elsewhere/notes.txt"
        (SITE / name).symlink_to(Path(target if kind == "link" else "nowhere").resolve())
    before = contents(Path())
    with pytest.raises(Refused, match=f"needs {name} in site"):
        local.site(SITE)
    assert contents(Path()) == before


def test_the_files_of_the_first_release_are_still_replaced_and_removed(built):
    fresh = contents(SITE)
    for name, data in fresh.items():
        (SITE / name).write_bytes(data.replace(b"by ratings-ledger,", b"by `ratings site`,", 1))
    stamp = "<!-- Written by `ratings site`, which will replace or remove it: players/p99.html -->"
    write(SITE / "players/p99.html", f"{stamp}\r\nIda Lind")
    again = built.site(SITE)
    assert (again.written, again.removed) == (again.files, ["players/p99.html"])
    assert contents(SITE) == fresh


@pytest.mark.parametrize("name", [".", ".."])
def test_the_folder_that_holds_the_ledger_is_no_place_for_the_site(shell, name):
    shell("record Ana Ben 1-0 --system elo --new")
    assert "holds the ledger" in shell.refused(f"site {name}")
    assert not Path(name, "index.html").exists()


def test_a_file_is_no_folder(local):
    with pytest.raises(Refused, match="is a file"):
        chess(local).site("ratings.db")


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_the_next_build_clears_up_after_one_that_was_cut_off(local, monkeypatch, fault):
    chess(local)
    replace = Path.replace

    def dying(draft, target):
        if target.name == "p5.html":
            raise fault
        return replace(draft, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", dying)
        patch.setattr(Path, "unlink", lambda *_, **__: None)  # a killed process tidies nothing
        with pytest.raises((KeyboardInterrupt, Unavailable)):
            local.site(SITE)
    assert len(list(SITE.glob(".*.new"))) == 1
    local.erase("p1")
    local.erase("p5")
    assert local.site(SITE).removed == ["players/p1.html"]
    local.site("fresh")
    assert contents(SITE) == contents(Path("fresh"))
