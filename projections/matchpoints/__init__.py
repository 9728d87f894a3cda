"""Matchpoints: from the travellers of a bridge event to its ranking."""

from projections.matchpoints.boards import Board, Scored
from projections.matchpoints.checks import check
from projections.matchpoints.fields import ENTRY_FIELDS, EVENT_FIELDS, RESULT_FIELDS
from projections.matchpoints.mitchell import l_rule
from projections.matchpoints.places import Placed, places
from projections.matchpoints.ranking import Scoring, Standing, score_event
from projections.matchpoints.rules import PARAMETERS, Rules, read_rules
from projections.matchpoints.sheets import sheets

__all__ = [
    "ENTRY_FIELDS",
    "EVENT_FIELDS",
    "PARAMETERS",
    "RESULT_FIELDS",
    "Board",
    "Placed",
    "Rules",
    "Scored",
    "Scoring",
    "Standing",
    "check",
    "l_rule",
    "places",
    "read_rules",
    "score_event",
    "sheets",
]
