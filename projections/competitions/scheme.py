"""How a competition is scored: its fields as an officer types them, and as they are used."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from projections.competitions.stages import plain_words
from projections.core.exact import plain
from projections.core.messages import fragment
from projections.core.parameters import Check, choice, decimal, whole

LEAGUE, SWISS, CUP, SERIES = "league", "swiss", "cup", "series"

HEAD_TO_HEAD = "head_to_head"
TIE_BREAKS = (
    HEAD_TO_HEAD,
    "difference",
    "scored",
    "wins",
    "buchholz",
    "buchholz_cut",
    "sonneborn_berger",
)

check_points = decimal(-10_000, 10_000, places=2)


def _descending(text: str, complaint: str) -> list[Fraction]:
    """Read "3-1-0". A figure below 0 keeps its sign, as in "3-1--1"."""
    try:
        found = [Fraction(check_points(part)) for part in re.split(r"(?<=[\d½]) *[-–/] *", text)]
    except ValueError:
        raise ValueError(complaint) from None
    if found != sorted(found, reverse=True):
        raise ValueError(complaint)
    return found


def _scale(text: str) -> str:
    complaint = fragment("must give the points for a win, a draw and a loss, such as 3-1-0")
    if len(found := _descending(text, complaint)) != 3:
        raise ValueError(complaint)
    return "-".join(map(plain, found))


def _places(text: str) -> str:
    return "-".join(
        map(plain, _descending(text, fragment("must give points by place, such as 10-8-6-5")))
    )


def _tie_breaks(text: str) -> str:
    names = [plain_words(part).replace(" ", "_") for part in re.split("[,;]", text)]
    if names != ["none"] and not set(names) <= set(TIE_BREAKS):
        raise ValueError(
            fragment(
                "must be none, or a list with commas out of {names}", names=", ".join(TIE_BREAKS)
            )
        )
    return ", ".join(dict.fromkeys(names))


FIELDS: Mapping[str, Check] = {
    "kind": choice(LEAGUE, SWISS, CUP, SERIES),
    "points": _scale,
    "tiebreaks": _tie_breaks,
    "meetings": whole(1, 100),
    "bye": check_points,
    "forfeit": check_points,
    "concession": check_points,
    "best": whole(1, 1000),
    "score": choice("points", "percent"),
    "places": _places,
}


@dataclass(frozen=True)
class Scheme:
    """A competition's way of scoring."""

    kind: str = LEAGUE
    points: tuple[Fraction, ...] = (Fraction(1), Fraction(1, 2), Fraction(0))  # win, draw, loss
    tiebreaks: tuple[str, ...] = ()
    meetings: int = 1  # how often each two entrants of a league's group meet
    bye: Fraction | None = None  # None: as its recorded result
    forfeit: Fraction | None = None  # for the one who forfeits; None: as a loss
    concession: Fraction | None = None
    stages: tuple[str, ...] = ()  # the knock-out stages, in order
    best: int | None = None  # so many evenings of a series count
    score: str = "points"
    places: tuple[Fraction, ...] = ()  # an evening's points by place, in place of its score

    @classmethod
    def of(cls, fields: Mapping[str, str]) -> "Scheme":
        """Read checked fields."""

        def figure(name: str) -> Fraction | None:
            return Fraction(fields[name]) if name in fields else None

        def figures(name: str) -> tuple[Fraction, ...]:
            return tuple(_descending(fields[name], name)) if name in fields else ()

        def names(name: str) -> tuple[str, ...]:
            return tuple(filter(None, map(str.strip, fields.get(name, "").split(","))))

        return cls(
            kind=fields.get("kind", LEAGUE),
            points=figures("points") or cls.points,
            tiebreaks=tuple(name for name in names("tiebreaks") if name in TIE_BREAKS),
            meetings=int(fields.get("meetings", 1)),
            bye=figure("bye"),
            forfeit=figure("forfeit"),
            concession=figure("concession"),
            stages=names("stages"),
            best=int(fields["best"]) if "best" in fields else None,
            score=fields.get("score", "points"),
            places=figures("places"),
        )
