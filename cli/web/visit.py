"""One request, once it has passed the gate: who asks, in which language, and for what."""

import hmac
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from starlette.requests import Request

from cli.web import limits
from cli.web.calls import Call, Progress
from cli.web.limits import RateLimit
from cli.web.memo import RecentResults
from cli.web.settings import ServerSettings, is_loopback
from cli.web.values import Values, cleaned
from cli.web.words import ScreenWords
from ledger import Ledger, Unavailable
from ledger.results import Page, PoolInfo, User

T = TypeVar("T")

_KEPT = 200


class Worker:
    """What one process shares between its requests. Nothing is lost if it is forgotten."""

    def __init__(self, settings: ServerSettings) -> None:
        self.settings = settings
        self.failed_sign_ins = RateLimit(limits.FAILED_SIGN_INS)
        self.player_forms = RateLimit(limits.PLAYER_FORMS)
        self.uploads = RateLimit(limits.UPLOADS)
        self.confirmations = RecentResults(_KEPT)
        self._reads = (0.0, 0), RecentResults(_KEPT)

    def reads_at(self, position: int) -> RecentResults:
        """Return what was read at a position. It lasts a minute, since pages know today's date."""
        stamp, (latest, reads) = (time.monotonic() // 60, position), self._reads
        if stamp != latest:
            reads = RecentResults(_KEPT)
        if stamp > latest:  # a request that a write has overtaken must not displace newer reads
            self._reads = stamp, reads
        return reads


@dataclass
class Visit:
    request: Request
    worker: Worker
    words: ScreenWords
    user: User | None = None
    session: str = field(default="", repr=False)
    values: Values = field(default_factory=Values)  # the address's, and over them the form's
    progress: Progress = lambda task, done, total: None

    @property
    def is_officer(self) -> bool:
        return self.user is not None and self.user.role == "officer"

    @property
    def player(self) -> str:
        """The id of the player who is signed in, or ""."""
        return (self.user and self.user.player) or ""

    @property
    def is_post(self) -> bool:
        return self.request.method == "POST"

    @property
    def client(self) -> str:
        return self.request.client.host if self.request.client else ""

    @property
    def origin(self) -> str:
        """The start of the links that others are given."""
        settings, url = self.worker.settings, self.request.base_url
        on_network = settings.network_url if is_loopback(url.hostname or "") else ""
        return settings.public_url or on_network or str(url).rstrip("/")

    @property
    def form_token(self) -> str:
        """What a form must carry. Only a page that was served to this session can know it."""
        return hmac.new(self.session.encode(), b"form", "sha256").hexdigest()

    @property
    def cookie_name(self) -> str:
        """Browsers share a host's cookies between its ports, and each port has its own ledger."""
        settings = self.worker.settings
        return "__Host-ratings" if settings.is_secure else f"ratings-{settings.port}"

    def part(self, name: str) -> str:
        """Return a part of the address, such as the id in /officer/records/{id}."""
        return cleaned(self.request.path_params[name])

    @property
    def _opening(self) -> dict[str, Any]:
        settings = self.worker.settings
        return {"db": settings.db, "wait": settings.wait, "by": self.user and self.user.author}

    @property
    def ledger(self) -> Ledger:
        """The ledger, with whoever signed in as the author of its writes."""
        return Ledger(**self._opening)

    def run(self, call: Call, *, slow: bool = False) -> Any:
        return call.run_apart(self._opening, self.progress) if slow else call.run(self.ledger)

    @cached_property
    def position(self) -> int:
        """Where the ledger stood when this was first asked; 0 if there is none yet."""
        try:
            return self.ledger.position()
        except Unavailable as error:
            if error.code != "no-ledger":
                raise
            return 0

    def forget_position(self) -> None:
        """Let the reads that follow a write see it."""
        vars(self).pop("position", None)

    def remembered(self, key: Hashable, read: Callable[[], T]) -> T:
        """Return what a read gives, without repeating it while the ledger stands still."""
        return self.worker.reads_at(self.position).get(key, read)

    def page(self, address: str) -> Page | None:
        """Return the public page at an address, as it is now."""
        language = self.words.language
        return self.remembered(
            ("page", address, language), lambda: self.ledger.page(address, language=language)
        )

    @property
    def pools(self) -> list[PoolInfo]:
        if not self.position:
            return []
        return [pool for pool in self.remembered("pools", self.ledger.pools) if not pool.lacks]

    def pools_taking(self, what: str) -> list[PoolInfo]:
        """Return the pools that take "games", or a kind of directive such as "seed"."""
        return [pool for pool in self.pools if what in pool.takes]

    @property
    def to_decide(self) -> int:
        """How many reports and disputes wait for an officer."""
        reports = self.remembered("open reports", self.ledger.reports)
        return sum(one.status != "waiting" for one in reports)

    def authenticate(self, secret: str) -> None:
        with suppress(Unavailable):  # whatever is asked for next tells of it
            self.user = self.ledger.authenticate(secret)
        self.session = secret if self.user else ""
