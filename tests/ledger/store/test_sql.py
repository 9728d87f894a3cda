import pytest

from ledger.store.sql import insert
from ledger.store.sqlite import connect
from ledger.views.tables import names


@pytest.mark.parametrize("count", [0, 1, 199, 200, 201, 1000, 1234])
def test_every_row_is_inserted_however_they_fall_into_statements(count):
    rows = [(f"name {number}", number) for number in range(count)]
    with connect("file::memory:") as sql:
        names.create(sql)
        insert(sql, names, rows)
        assert sql.execute(names.select().order_by(names.c.player)).all() == rows
