"""The table of routes. Each says who may use it, and `gate` holds it to that."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from starlette.responses import Response

from cli.web.visit import Visit

Screen = Callable[[Visit], Response]


class Audience(StrEnum):
    ANYBODY = "anybody"
    SIGNED_IN = "signed in"
    PLAYER = "player"
    OFFICER = "officer"


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    who: Audience
    screen: Screen
    summary: str
    uploads: bool = False
    described: Mapping[str, Any] = field(default_factory=dict)  # more of its OpenAPI operation

    @property
    def is_api(self) -> bool:
        """Whether it is for scripts, which give a token and get JSON. Cookies do not count."""
        return self.path.startswith("/api/")


ROUTES: list[Route] = []


def route(method: str, path: str, who: Audience, **described: Any) -> Callable[[Screen], Screen]:
    """Register a screen. The first line of its docstring describes it in the API's document."""

    def register(screen: Screen) -> Screen:
        ROUTES.append(Route(method, path, who, screen, summary_of(screen), described=described))
        return screen

    return register


def summary_of(function: object) -> str:
    return (function.__doc__ or "").partition("\n")[0]
