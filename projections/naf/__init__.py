"""The NAF's Elo for Blood Bowl, as its site computed it in January 2018.

A coach has one rating for each roster. The names of rosters and variants are those of `tbn`.
"""

from projections.naf.system import Naf

__all__ = ["Naf"]
