"""The two tables of 8.1. Shares of the points are in hundredths."""

from bisect import bisect_left

# fmt: off
_LARGEST_DIFFERENCES = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328,
    344, 357, 374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)
_DP = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322,
    336, 351, 366, 383, 401, 422, 444, 470, 501, 538, 589, 677, 800,
)
# fmt: on


def expected(lead: int) -> int:
    """8.1.2: return the share that is expected of a player with this lead."""
    over_half = bisect_left(_LARGEST_DIFFERENCES, abs(lead))
    return 50 + over_half if lead > 0 else 50 - over_half


def dp(share: int) -> int:
    """8.1.1: return the lead that this share of the points shows."""
    return _DP[share - 50] if share >= 50 else -_DP[50 - share]
