"""5ELO, the Czech rating for club blitz.

A day's games fall into groups, each a tournament or a match. A group is rated on its last day, in
blocks, from each player's points against a norm. Players enter by a seed or by their first games,
earn classes in tournaments, and are all shifted alike by an A2. Clause names are the regulation's.
"""

from projections.five_elo.system import FiveElo

__all__ = ["FiveElo"]
