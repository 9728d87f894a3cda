"""The texts that readers make of other texts, which an erasure must follow."""

import re

NAME_IN_A_LABEL = 30
"""A match with no label of its own gets one from so many letters of each team's name."""

_JOINT = re.compile(r"/|\[| - (?:Session|Section|Boards) ")


def heads(text: str) -> list[tuple[str, int]]:
    """Each folder, workbook or title that a text starts with, the longest first.

    It comes with the joint that follows it, and with its length without that.
    """
    return [(text[: joint.end()], joint.start()) for joint in _JOINT.finditer(text)][::-1]
