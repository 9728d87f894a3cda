"""Starting the server: its port, its workers, and the officer's first page."""

import socket
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from urllib.parse import urlsplit

import uvicorn

from cli.web.settings import ServerSettings, is_loopback
from ledger import Unavailable
from ledger.formatting import Message

_SECONDS_TO_FINISH = 10


def with_free_port(settings: ServerSettings) -> ServerSettings:
    """Make sure that the port can be listened on. Port 0 becomes any free one."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        with socket.create_server((settings.host, settings.port), family=family) as trial:
            return replace(settings, port=trial.getsockname()[1])
    except (OSError, UnicodeError, TypeError) as error:
        template = (
            "Port {port} of {host} cannot be used ({why}). If the server runs already, open "
            "{url}; or else choose another {option:port} or {option:host}."
        )
        why = str(getattr(error, "strerror", error)).partition(" (while")[0]
        place = {"port": settings.port, "host": settings.host, "url": settings.local_url}
        raise Unavailable(Message("no-port", template, why=why, **place)) from None


def with_network_url(settings: ServerSettings) -> ServerSettings:
    """Find the address that invitations start with, when it listens on every network."""
    if settings.host != "0.0.0.0" or settings.public_url:
        return settings
    try:
        address = socket.gethostbyname(socket.gethostname())
    except OSError:
        return settings
    url = "" if is_loopback(address) else f"http://{address}:{settings.port}"
    return replace(settings, network_url=url)


def run(settings: ServerSettings, workers: int, started: Callable[[], None]) -> None:
    """Serve until stopped. `started` is called once the port answers."""

    def tell_when_listening() -> None:
        place = urlsplit(settings.local_url).hostname, settings.port
        while True:
            try:
                socket.create_connection(place).close()
            except OSError:
                time.sleep(0.05)
            else:
                return started()

    settings.hand_to_workers()
    threading.Thread(target=tell_when_listening, daemon=True).start()
    uvicorn.run(
        "cli.web.app:create_worker",
        factory=True,
        host=settings.host,
        port=settings.port,
        workers=workers,
        access_log=False,  # an address may hold an invitation's secret
        log_level="warning",
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
