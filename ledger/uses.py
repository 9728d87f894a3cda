"""The module behind each of the facade's methods. It is loaded on first use, for a quick start."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ledger import (
        browsing,
        comparing,
        copies,
        corrections,
        decisions,
        duplicates,
        evaluating,
        explaining,
        health,
        identity,
        listing,
        orders,
        publishing,
        reconciling,
        recording,
        rule_sets,
        scoring,
    )
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"ledger.{name}")


__all__ = [
    "browsing",
    "comparing",
    "copies",
    "corrections",
    "decisions",
    "duplicates",
    "evaluating",
    "explaining",
    "health",
    "identity",
    "listing",
    "orders",
    "publishing",
    "reconciling",
    "recording",
    "rule_sets",
    "scoring",
]
