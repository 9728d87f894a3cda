"""5ELO, the Czech rating for club blitz."""

from projections.five_elo.system import FiveElo

__all__ = ["FiveElo"]
