"""What the server was started with."""

import ipaddress
import json
import os
from dataclasses import asdict, dataclass
from typing import Self

_VARIABLE = "RATINGS_SERVER"
LOOPBACK = ("127.0.0.1", "localhost", "::1")


@dataclass(frozen=True)
class ServerSettings:
    db: str
    wait: float = 600
    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str = ""  # a scheme and a host, with no path
    language: str = ""  # for those who have chosen none; "" follows their browser
    network_url: str = ""  # where others reach it, if it listens on every network and can tell

    @property
    def is_secure(self) -> bool:
        return self.public_url.startswith("https://")

    @property
    def local_url(self) -> str:
        """The address at which this machine reaches the server."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    def hand_to_workers(self) -> None:
        os.environ[_VARIABLE] = json.dumps(asdict(self))

    @classmethod
    def of_worker(cls) -> Self:
        return cls(**json.loads(os.environ[_VARIABLE]))


def is_loopback(host: str) -> bool:
    """Whether only this machine can reach a host."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
