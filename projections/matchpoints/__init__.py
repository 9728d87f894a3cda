"""Matchpoints: from the travellers of a bridge event to its ranking.

An event holds *entries* (pairs or individuals) and *results* (one for each time that a board was
played). `boards` compares the results on each traveller, by matchpoints or `imps`; `ranking` adds
up each entry's boards, and `places` chooses between that ranking and the one that a file printed.
This is no rating system: master points are given for the places that come out of it.
"""

from projections.matchpoints.boards import Board, ScoredLine
from projections.matchpoints.checks import check
from projections.matchpoints.fields import ENTRY_FIELDS, EVENT_FIELDS, RESULT_FIELDS
from projections.matchpoints.mitchell import l_rule
from projections.matchpoints.places import Placing, places
from projections.matchpoints.ranking import EntryScore, EventScores, score_event
from projections.matchpoints.rules import PARAMETERS, Rules, read_rules
from projections.matchpoints.scorecards import scorecards
from projections.matchpoints.sheets import sheets

__all__ = [
    "ENTRY_FIELDS",
    "EVENT_FIELDS",
    "PARAMETERS",
    "RESULT_FIELDS",
    "Board",
    "EntryScore",
    "EventScores",
    "Placing",
    "Rules",
    "ScoredLine",
    "check",
    "l_rule",
    "places",
    "read_rules",
    "score_event",
    "scorecards",
    "sheets",
]
