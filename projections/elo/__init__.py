"""Plain Elo, game by game, for any game that a higher score wins."""

from projections.elo.system import Elo

__all__ = ["Elo"]
