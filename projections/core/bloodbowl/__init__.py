"""What any rules for Blood Bowl need: rosters, a match's words, and an event's tables.

It is part of the public rule API, and apart from the rest because other games have no use for it.
"""

from projections.core.bloodbowl.rosters import ALIASES, SPELLINGS, normalize, unknown_roster
from projections.core.bloodbowl.sheets import event_sheets
from projections.core.bloodbowl.words import (
    built_in_importance,
    check_importance,
    check_tier,
    check_variant,
    meanings,
)

__all__ = [
    "ALIASES",
    "SPELLINGS",
    "built_in_importance",
    "check_importance",
    "check_tier",
    "check_variant",
    "event_sheets",
    "meanings",
    "normalize",
    "unknown_roster",
]
