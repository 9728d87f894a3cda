"""An event rated from its stored columns is the event that folding gives."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger import Ledger
from ledger.views.history import entries_by_event, event_in_force, load_amended, load_event
from projections.core.columns import GameColumns

GAMES = st.lists(
    st.tuples(
        st.sampled_from(["2024-03-30", "2024-03-31", "2024-04-01"]),
        st.sampled_from(["", "1", "2", "10"]),
        st.sampled_from(["", "09:30"]),
        st.sampled_from(["Eva,Ota,1-0", "Ota,Ida,½-½", "Ida,bye,1-0", "Eva,Ida,+/-"]),
        st.sampled_from(["", "1850"]),
    ),
    min_size=1,
    max_size=7,
)


def imported(folder, games):
    rows = [f"Cup,x,{','.join(game)}" for game in games]
    header = "event,event_id,date,round,time,player1,player2,result,rating1"
    (folder / "cup.csv").write_text("\n".join([header, *rows]), "utf-8")
    ledger = Ledger(folder / "ledger.db")
    ledger.import_files(folder / "cup.csv", system="5elo")
    return ledger


def loaded_and_folded(ledger):
    def both(view):
        entries = entries_by_event(view, [1])[1]
        return load_event(view, 1), event_in_force(view, load_amended(view, 1, entries), entries)

    return ledger._session.read(both)


def plain(event):
    days = [(date, list(games)) for date, games in event.days.items()]
    return event.id, event.name, event.date, list(event.games), days, event.details


@settings(max_examples=60, deadline=None)
@given(GAMES, st.booleans())
def test_any_order_of_days_and_rounds(tmp_path_factory, games, in_order):
    if in_order:
        games.sort(key=lambda game: (game[0], int(game[1] or 0)))
    loaded, folded = loaded_and_folded(imported(tmp_path_factory.mktemp("cup"), games))
    assert plain(loaded) == plain(folded)
    assert isinstance(loaded.games, GameColumns) or not in_order or loaded.set_aside


@pytest.mark.parametrize(("duplicate", "by_column"), [("Ota", False), ("Stranger", True)])
def test_a_merge_is_followed_where_it_reaches(tmp_path, duplicate, by_column):
    ledger = imported(tmp_path, [("2024-03-30", "1", "", "Eva,Ota,1-0", "")])
    for name in ("Stranger", "Kept"):
        ledger.add_player(name)
    ledger.merge(duplicate, "Kept")
    loaded, folded = loaded_and_folded(ledger)
    assert plain(loaded) == plain(folded)
    assert isinstance(loaded.games, GameColumns) == by_column
