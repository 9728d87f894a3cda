"""Links, sessions and tokens."""

from datetime import timedelta
from pathlib import Path

import pytest

from ledger import Ledger, Refused
from ledger.writes import access
from tests.faults.forging import links, store, unguard
from tests.faults.rig import contents


def code_of(link):
    return link.rpartition("/sign-in/")[2]


def test_a_link_works_once_and_no_secret_is_kept_or_given_out(db, filled, ratings):
    added = ratings.json("access add 'Åse Siv' --role player --public-url https://club.example/r/")
    assert added["link"].startswith("https://club.example/r/sign-in/")
    code = code_of(added["link"])
    assert filled.authenticate(code) is None
    signed = filled.sign_in(code)
    assert (signed.user.name, signed.user.role, signed.user.author) == ("Åse Siv", "player", "p3")
    for wrong in (code, added["token"], signed.session, "", "\udcff"):
        with pytest.raises(Refused, match="has been used"):
            filled.sign_in(wrong)
    assert filled.authenticate(signed.session) == filled.authenticate(added["token"]) == signed.user
    assert [(one.name, one.sessions) for one in filled.access()] == [("Åse Siv", 1)]
    filled.export("out.jsonl")
    seen = repr(contents(db)) + Path("out.jsonl").read_text("utf-8") + ratings("log").out
    assert not any(secret in seen for secret in (code, added["token"], signed.session))
    Ledger("new.db").restore("out.jsonl")
    assert Ledger("new.db").authenticate(signed.session) is None
    filled.sign_out(added["token"])
    filled.sign_out(signed.session)
    assert filled.authenticate(signed.session) is None
    assert filled.authenticate(added["token"])


@pytest.mark.parametrize("life", ["LINK_LIFE", "SESSION_LIFE"])
def test_links_and_sessions_expire(local, monkeypatch, life):
    monkeypatch.setattr(access, life, timedelta(seconds=-1))
    code = code_of(local.add_access("Eva", role="officer").link)
    if life == "LINK_LIFE":
        with pytest.raises(Refused, match="expired"):
            local.sign_in(code)
    else:
        assert local.authenticate(local.sign_in(code).session) is None


@pytest.mark.parametrize("line", ["access revoke 'åse siv'", "player erase p3"])
def test_all_of_a_persons_secrets_end_at_once(file, local, shell, line):
    first, second, other = (local.add_access(key, role="player") for key in ("p3", "p3", "p1"))
    session = local.sign_in(code_of(first.link)).session
    shell(line)
    assert not any(map(local.authenticate, (first.token, second.token, session)))
    with pytest.raises(Refused):
        local.sign_in(code_of(second.link))
    assert [one.player for one in local.access()] == [local.authenticate(other.token).player]
    shell.refused("revert d5 --reason slip")


def test_a_dry_run_a_revert_or_a_lost_end_gives_no_access(file, local):
    assert local.add_access("Eva", role="officer", dry_run=True).token is None
    assert local.access() == []
    chain, player = links(file), local.add_access("p1", role="player")
    local.revert(player.id, reason="a slip")
    assert local.authenticate(player.token) is None
    unguard(file)
    store(file, chain)
    local.replay()
    assert local.add_access("Eva", role="officer").position == player.position
    assert local.authenticate(player.token) is None


def test_the_owners_link_starts_a_ledger_and_is_one_decision(local):
    sessions = [local.sign_in(code_of(local.own_link())) for _ in range(2)]
    assert {(one.user.role, one.user.author) for one in sessions} == {("officer", "officer")}
    assert local.verify().decisions == 1
    local.revoke_access("Officer")
    assert local.authenticate(sessions[0].session) is None
    assert local.sign_in(code_of(local.own_link())).user.name == "officer"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("add p1 --role officer", "is no id"),
        ("add Nobody --role player", "There is no player"),
        ("add Eva --role officer --public-url club.example", "--public-url is the address"),
        ("revoke p1", "has no access"),
    ],
)
def test_what_is_refused(file, shell, local, line, message):
    assert message in shell.refused(f"access {line}")
    assert local.access() == []


def test_a_link_tells_whom_it_is_for_and_the_list_gives_days(file, local, shell):
    code = code_of(local.add_access("Ota", role="officer").link)
    assert local.invited(code) == local.sign_in(code).user
    with pytest.raises(Refused, match="has been used"):
        local.invited(code)
    assert shell("access list").out.split()[-2:] == [local.access()[0].since[:10], "1"]
