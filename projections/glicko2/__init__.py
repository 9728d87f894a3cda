"""Mark Glickman's Glicko-2: a rating with a deviation and a volatility, rated by the period.

All games of a period are rated from the figures at its start. So an account keeps those figures and
two sums, and each day's step gives what the period would come to if it ended there. The last such
step is the period's result, and nothing has to close it.
"""

from projections.glicko2.system import Glicko2

__all__ = ["Glicko2"]
