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
from cli.web.memo import Memo
from cli.web.settings import Settings
from cli.web.values import Values, cleaned
from cli.web.words import Words
from ledger import Ledger, Unavailable
from ledger.results import PoolInfo, User

T = TypeVar("T")

_KEPT = 200


class Worker:
    """What one process shares between its requests. Nothing is lost if it is forgotten."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.failed_sign_ins = RateLimit(limits.FAILED_SIGN_INS)
        self.player_forms = RateLimit(limits.PLAYER_FORMS)
        self.uploads = RateLimit(limits.UPLOADS)
        self.confirmations = Memo(_KEPT)
        self._reads: tuple[object, Memo] = None, Memo(_KEPT)

    def reads_at(self, position: int) -> Memo:
        """Return what was read at a position. It lasts a minute, since pages know today's date."""
        stamp, reads = (position, time.time() // 60), self._reads
        if reads[0] != stamp:
            self._reads = reads = stamp, Memo(_KEPT)
        return reads[1]


@dataclass
class Visit:
    request: Request
    worker: Worker
    words: Words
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
        return self.worker.settings.public_url or str(self.request.base_url).rstrip("/")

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

    def remembered(self, key: Hashable, read: Callable[[], T]) -> T:
        """Return what a read gives, without repeating it while the ledger stands still."""
        return self.worker.reads_at(self.position).get(key, read)

    @property
    def pools(self) -> list[PoolInfo]:
        if not self.position:
            return []
        return [pool for pool in self.remembered("pools", self.ledger.pools) if not pool.lacks]

    def pools_taking(self, what: str) -> list[PoolInfo]:
        """Return the pools that take "games", or a kind of directive such as "seed"."""
        return [pool for pool in self.pools if what in pool.takes]

    def authenticate(self, secret: str) -> None:
        with suppress(Unavailable):  # whatever is asked for next tells of it
            self.user = self.ledger.authenticate(secret)
        self.session = secret if self.user else ""
