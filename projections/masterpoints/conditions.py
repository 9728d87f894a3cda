"""The conditions of §3.3.4 to §3.3.6, which a national event meets or has waived."""

from collections.abc import Iterator, Mapping

from projections.core.exact import plain
from projections.core.words import Text, say
from projections.masterpoints.rules import Rules


def unmet(details: Mapping[str, str], size: int, rules: Rules) -> Iterator[Text]:
    """The conditions that the event misses. Each withholds its national points."""
    if int(details.get("host_entries", 0)) > size * rules.number("FP.host_part"):
        yield say(
            "§3.3.4: {hosts} of {count} entries are from the host club, more than {part}",
            hosts=details["host_entries"],
            count=size,
            part=str(rules.number("FP.host_part")),
        )
    rounds, planned = int(details.get("rounds", 0)), int(details.get("rounds_planned", 0))
    excused = size > rules.whole("stopped.pairs") and rounds >= rules.whole("stopped.rounds")
    if 0 < rounds < planned * rules.number("stopped.part") and not excused:
        yield say(
            "§3.3.6: the event stopped after {rounds} of {planned} rounds, before {part} of them",
            rounds=rounds,
            planned=planned,
            part=str(rules.number("stopped.part")),
        )


def swiss_advice(rounds: int, size: int, rules: Rules) -> Iterator[Text]:
    """§3.3.5 says only what a Swiss of pairs should have, and so withholds nothing."""
    by_part = rules.number("swiss.min_part") * size, rules.number("swiss.max_part") * size
    fewest, most = (
        min(max(count, rules.number("swiss.min_rounds")), rules.number("swiss.max_rounds"))
        for count in by_part
    )
    if rounds and not fewest <= rounds <= most:
        yield say(
            "§3.3.5: a Swiss of {count} pairs should have from {fewest} to {most} rounds, "
            "not {rounds}",
            count=size,
            fewest=plain(fewest),
            most=plain(most),
            rounds=rounds,
        )
