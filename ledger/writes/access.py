"""Letting someone sign in, and ending that."""

import re
from datetime import timedelta

from ledger.command import Command, Staged
from ledger.errors import Refused
from ledger.results import Invitation, SignedIn
from ledger.store.chain import ChainEntry
from ledger.store.facts_access import AccessGranted, AccessRevoked
from ledger.text.names import tidy, title_key
from ledger.views.lookup import candidates, find_player, parse_id
from ledger.views.sign_in import (
    LINK,
    OFFICER,
    PLAYER,
    ROLES,
    SESSION,
    TOKEN,
    Grant,
    SignIns,
    expiry,
    user_of,
)
from ledger.views.view import View
from projections.core.messages import Message, fragment

LINK_LIFE = timedelta(days=7)
OWN_LINK_LIFE = timedelta(minutes=15)
SESSION_LIFE = timedelta(days=180)

_LONGEST_NAME = 100
_ADDRESS = re.compile(r"https?://[^\s/?#@]+(/[^\s?#]*)?", re.IGNORECASE)


def _link(public_url: str, code: str) -> str:
    if not _ADDRESS.fullmatch(public_url):
        raise Refused(
            Message(
                "bad-url",
                "{option:public_url} is the address at which people reach the server, such as "
                "https://ratings.example.org.",
            )
        )
    return f"{public_url.rstrip('/')}/sign-in/{code}"


def _grant_for(view: View, name: str, role: str) -> AccessGranted:
    if role not in ROLES:
        raise Refused(Message("bad-role", "{option:role} is officer or player."))
    if role == PLAYER:
        if (key := find_player(view, name)) in view.erased:
            raise Refused(Message("is-erased", "p{key} was erased.", key=key, field="name"))
        return AccessGranted(role=PLAYER, player=key)
    name = tidy(name)
    if not 0 < len(name) <= _LONGEST_NAME or parse_id(name):
        raise Refused(
            Message(
                "bad-name",
                "An officer needs a name of at most {most} characters that is no id: it is the "
                "author of their decisions.",
                most=_LONGEST_NAME,
                field="name",
            )
        )
    return AccessGranted(role=OFFICER, name=name)


def _store(command: Command, grant: AccessGranted) -> ChainEntry:
    position = command.add(grant).position
    command.flush()
    return command.view.stream.entries([position])[0]


def _subject(grant: AccessGranted) -> str:
    return grant.name or f"p{grant.player}"


def add_access(command: Command, name: str, role: str, public_url: str) -> Invitation:
    """Give someone a new link and token. Those that they have go on working."""
    view, grant = command.view, _grant_for(command.view, name, role.casefold())
    entry, sign_ins, expires = _store(command, grant), SignIns(view), expiry(LINK_LIFE)
    link = _link(public_url, sign_ins.issue(LINK, entry, expires))
    token = sign_ins.issue(TOKEN, entry)
    summary = Message(
        "access-added",
        "{name} may sign in as {role}.",
        name=user_of(view, grant).name,
        role=fragment("an officer") if grant.role == OFFICER else fragment("a player"),
    )
    written = command.close("access", summary, _subject(grant))
    shown = not command.dry_run
    return Invitation(
        **vars(written),
        link=link if shown else None,
        token=token if shown else None,
        expires=expires,
    )


def own_link(command: Command, public_url: str) -> str:
    """A link for the command's author, as an officer. Only their first is a decision."""
    view, grant = command.view, _grant_for(command.view, command.by, OFFICER)
    earlier = [
        e for e, fact in view.facts_in_force(AccessGranted.NAME, AccessGranted) if fact == grant
    ]
    revoked = {at for _, f in view.facts_for(AccessRevoked.NAME, AccessRevoked) for at in f.grants}
    entry = next((one for one in earlier if one.position not in revoked), None)
    if entry is None:
        entry = _store(command, grant)
        command.close("access", "", _subject(grant))
    return _link(public_url, SignIns(view).issue(LINK, entry, expiry(OWN_LINK_LIFE)))


def revoke_access(command: Command, name: str) -> Staged:
    """End all that an officer or a player of this name signs in with."""
    view = command.view
    key = find_player(view, name) if candidates(view, name) else None

    def is_meant(grant: AccessGranted) -> bool:
        if grant.role == OFFICER:
            return title_key(grant.name) == title_key(name)
        return view.root(grant.player) == key

    if not (positions := SignIns(view).end_all(is_meant)):
        raise Refused(
            Message(
                "no-access",
                '"{name}" has no access: {action:access} lists those who have.',
                name=tidy(name),
                field="name",
            )
        )
    command.add(AccessRevoked(grants=tuple(positions)))
    grant = view.stream.entries(positions)[0].fact
    assert isinstance(grant, AccessGranted)
    summary = Message(
        "access-revoked", "{name} can no longer sign in.", name=user_of(view, grant).name
    )
    return Staged("revoke", summary, _subject(grant))


def grant_of_link(view: View, code: str) -> Grant:
    if grant := SignIns(view).grant_of(code, LINK):
        return grant
    raise Refused(
        Message("bad-link", "This link has been used or has expired: ask an officer for a new one.")
    )


def sign_in(view: View, code: str) -> SignedIn:
    """Use a link up, and start a session. It is no decision."""
    grant, sign_ins, expires = grant_of_link(view, code), SignIns(view), expiry(SESSION_LIFE)
    sign_ins.end(code)
    sign_ins.drop_expired()
    session = sign_ins.issue(SESSION, grant.entry, expires)
    return SignedIn(session=session, expires=expires, user=user_of(view, grant.fact))


def sign_out(view: View, session: str) -> None:
    if SignIns(view).grant_of(session, SESSION):
        SignIns(view).end(session)
