from dataclasses import FrozenInstanceError, replace

import pytest

from ledger.results import FormatInfo


def test_results_are_frozen_values():
    one, same = FormatInfo(name="pgn", description="x"), FormatInfo(description="x", name="pgn")
    assert len({one, same, replace(one, name="trf")}) == 2
    assert one != ("pgn", "x")
    assert repr(same) == "FormatInfo(name='pgn', description='x')"
    with pytest.raises(FrozenInstanceError):
        one.name = "trf"
