"""TBN, the Blood Bowl coach ranking."""

from projections.tbn.system import Tbn

__all__ = ["Tbn"]
