"""Master points of the Norwegian Bridge Federation, by its regulation of 2015."""

from projections.masterpoints.calculator import scale
from projections.masterpoints.rules import Rules
from projections.masterpoints.system import Nbf

__all__ = ["Nbf", "Rules", "scale"]
