"""Master points of the Norwegian Bridge Federation, by its regulation of 2015 and later changes.

An event is read into a `Contest`: its level, its field and its length. `club`, `district`,
`national` and `championships` then say what each table gives: a `Scale` of awards by place, and a
`Stake` for each team match. `awards` hands these to the players, with the lines that explain them.
What a later event depends on is kept in the book's shared state, by `carry` and `seasons`.
`ending` tells whether a series is over, and `balances` takes the points that come from elsewhere.
"""

from projections.masterpoints.calculator import scale
from projections.masterpoints.rules import Rules
from projections.masterpoints.system import Nbf

__all__ = ["Nbf", "Rules", "scale"]
