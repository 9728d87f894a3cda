"""What must hold for any history, however it has been corrected."""

import datetime as dt
import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from projections.core.book import Book
from projections.core.timeline import play
from projections.masterpoints.awards import Payout
from projections.masterpoints.contest import Contest, PriorEvents
from projections.masterpoints.edition import PARAMETERS
from projections.masterpoints.fields import TABLES
from projections.masterpoints.points import KINDS
from tests.projections.masterpoints.federation import NBF, ROOT, Federation, ranked

one_of = st.sampled_from
LABEL, YES, GROUP = one_of("1234"), one_of(["yes", "no"]), one_of(["A", "B", "B1", "NS", "A EW"])
PHASE, PLAYERS = (
    one_of(["qualifying", "semifinal", "final"]),
    st.lists(one_of("abcdefg"), max_size=5),
)


def fields(required=None, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


ENTRY = fields(
    {"entry": LABEL},
    place=LABEL,
    group=GROUP,
    tiebreak=LABEL,
    team=one_of("xy"),
    national_place=LABEL,
    qualifying_place=LABEL,
    emp=LABEL,
    represents_norway=YES,
)
MATCH = fields(
    {"match": LABEL, "home": LABEL, "away": LABEL, "imps_home": st.integers(0, 40)},
    imps_away=st.integers(0, 40),
    winner=LABEL,
    round=LABEL,
    stage=LABEL,
    phase=PHASE,
    consolation=YES,
)
LINEUP = fields({"match": LABEL, "entry": LABEL}, halves=one_of([0, 0.67, 1]))
ROWS = st.builds(
    lambda *kinds: [row for rows in kinds for row in rows],
    st.lists(st.tuples(st.just("entry"), PLAYERS, ENTRY), max_size=5),
    st.lists(st.tuples(st.just("match"), st.just([]), MATCH), max_size=4),
    st.lists(st.tuples(st.just("lineup"), PLAYERS, LINEUP), max_size=3),
)
COMMON = fields(
    {"table": one_of(list(TABLES)), "entries": one_of([3, 40, 200]), "division": LABEL},
    boards=one_of([12, 27, 90]),
    match_boards=one_of([4, 7, 21]),
    level=one_of(KINDS),
    championship=YES,
    national_entries=st.just(90),
)
OWN = fields(
    {"date": one_of(["2016-10-01", "2016-10-02", "2016-10-03"]), "name": one_of("PQR")},
    parent=one_of("PQ"),
    phase=PHASE,
    group=GROUP,
)


@settings(max_examples=150)
@given(COMMON, st.lists(st.tuples(ROWS, OWN), min_size=1, max_size=4))
def test_any_history_is_rated_and_each_step_is_explained_from_its_own_facts(common, events):
    federation = Federation()
    for rows, own in events:
        federation.add(rows, **common, **own)
    federation.rate().findings()
    rules, by_id = federation.timeline.rules(""), {event.id: event for event in federation.events}
    for name, key in federation.people.items():
        steps = federation.steps[key]
        assert sorted(s.event for s in steps) == [n for n, e in by_id.items() if key in e.players()]
        assert [step.before for step in steps] == [None, *(step.after for step in steps[:-1])]
        assert all(step.after >= (step.before or 0) for step in steps)
        assert all(working.lines for working in federation.workings(name))
        assert federation.explain(name)
        for step in steps:
            again = Payout(Contest(by_id[step.event], rules, PriorEvents.restored(step.facts)))
            earned = {kind: step.facts[kind] for kind in KINDS if kind in step.facts}
            assert again.payments[key].totals() == earned
    for event in federation.events:
        assert all(len(r) == len(t.header) for t in NBF.sheets(event, rules) for r in t.rows)


def test_the_shared_state_stays_small_when_parents_never_come():
    federation = Federation()
    for week in range(2000):
        date = (dt.date(1990, 1, 1) + dt.timedelta(weeks=week)).isoformat()
        federation.add(ranked(4), date, boards=24, parent=f"Series {week // 4}")
        federation.add(ranked(1), date, boards=24, parent="Always", championship="yes", table="E2")
    book = Book()
    play(book, federation.timeline, federation.events, [])
    assert len(json.dumps(book.shared)) < 3000


CHECKS = [
    *NBF.event_fields.values(),
    *(check for kind in NBF.row_fields.values() for check in kind.values()),
    *{parameter.check for parameter in PARAMETERS},
]


@given(st.text("0123456789 ,./-–AaBNSyes", max_size=10) | one_of(["krets", "2016-10-01", "3-2-1"]))
def test_a_check_gives_a_spelling_that_it_keeps(text):
    for check in CHECKS:
        stored = None
        with suppress(ValueError):
            stored = check(text)
        assert stored is None or check(stored) == stored


def test_the_manual_names_every_parameter_and_field():
    rules = (ROOT / "docs/rules/masterpoint-parameters.md").read_text("utf-8")
    assert [p.key for p in PARAMETERS if f"| `{p.key}` | {p.default} |" not in rules] == []
    page = (ROOT / "docs/formats/event-file.md").read_text("utf-8")
    names = {*NBF.event_fields, *TABLES}
    names.update(*(NBF.row_fields[kind] for kind in ("entry", "match", "lineup")))
    assert sorted(name for name in names if f"`{name}`" not in page) == []
