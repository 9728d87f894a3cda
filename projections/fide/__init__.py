"""FIDE's Rating Regulations (B.02) of 1 March 2024, as amended on 1 October 2025.

A list comes out each month. An event is rated on its last day, from the list of its first, and its
step gives what the month would come to if it ended there. A club's list by these rules is not a
FIDE rating.
"""

from projections.fide.system import Fide

__all__ = ["Fide"]
