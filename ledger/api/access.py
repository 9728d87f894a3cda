"""Who may sign in."""

from ledger import results
from ledger.api.base import LedgerBase
from ledger.command import Intent
from ledger.views import sign_in

_THIS_MACHINE = "http://127.0.0.1:8000"


class AccessMethods(LedgerBase):
    def add_access(
        self,
        name: str,
        *,
        role: str,
        public_url: str = _THIS_MACHINE,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Invitation:
        """Let an officer or a player sign in: a link that works once, and a token for scripts."""
        from ledger.writes import access

        return self._write(
            lambda command: access.add_access(command, name, role, public_url),
            Intent(reason, dry_run, expect),
            create=True,
        )

    def own_link(self, *, public_url: str = _THIS_MACHINE) -> str:
        """A short-lived link that signs this ledger's author in as an officer."""
        from ledger.writes import access

        return self._write(lambda c: access.own_link(c, public_url), Intent(), create=True)

    def access(self) -> list[results.Access]:
        """Everybody who can sign in."""
        return self._read(sign_in.list_access)

    def revoke_access(
        self,
        name: str,
        *,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """End someone's links, sessions and tokens at once. This cannot be reverted."""
        from ledger.writes import access

        return self._decide(
            lambda c: access.revoke_access(c, name), Intent(reason, dry_run, expect)
        )

    def invited(self, code: str) -> results.User:
        """Whom the code at the end of a link would sign in. It is not used up."""
        from ledger.writes import access

        return self._read(lambda view: sign_in.user_of(view, access.grant_of_link(view, code).fact))

    def sign_in(self, code: str) -> results.SignedIn:
        """Use up the code at the end of a link, and start a session."""
        from ledger.writes import access

        self._read(lambda view: access.grant_of_link(view, code))  # a wrong one takes no lock
        return self._write(lambda command: access.sign_in(command.view, code), Intent())

    def authenticate(self, secret: str) -> results.User | None:
        """Whose session or token this is, if it holds."""
        return self._read(lambda view: sign_in.authenticate(view, secret))

    def sign_out(self, session: str) -> None:
        """End one session."""
        from ledger.writes import access

        if self.authenticate(session):
            self._write(lambda command: access.sign_out(command.view, session), Intent())
