import pytest

from ledger.readers.parsing.cells import BadCell
from ledger.readers.parsing.dates import Dates, read_time
from ledger.readers.records import Options, Unreadable


def read(*column, **options):
    dates = Dates(column, Options(**options))
    return [dates.read(cell).date for cell in column]


@pytest.mark.parametrize(
    "text",
    [
        *("2024-03-13", "2024/3/13", "2024.03.13", "20240313", "45364", "13. 3. 2024", "13.3.24"),
        *("13/03/2024", "3/13/2024", "13-Mar-24", "March 13th, 2024", "Wed, 13 Mar 2024"),
        *("13. března 2024", "st 13. III. 2024", "mercredi 13 mars 2024", "onsdag 13. mars 2024"),
    ],
)
def test_usual_spellings(text):
    assert read(text) == ["2024-03-13"]


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("1er août 2024", "2024-08-01"),
        ("mar. 2 juil. 2024", "2024-07-02"),
        ("2. června 2024", "2024-06-02"),
        ("2. července 2024", "2024-07-02"),
        ("24. des. 1999", "1999-12-24"),
        ("31/12/99", "1999-12-31"),
    ],
)
def test_months_that_are_easily_confused(text, date):
    assert read(text) == [date]


@pytest.mark.parametrize(
    "text",
    ["2024-03-13T18:00:00Z", "2024-03-13 18:00:00+01:00", "3/13/2024 6:00 PM", "45364.75"],
)
def test_a_time_in_the_date(text):
    assert Dates([], Options()).read(text) == ("2024-03-13", "18:00:00")


@pytest.mark.parametrize("text", ["18:00", "18.00", "18h", "18h00", "6 pm", "0.75"])
def test_a_time_alone(text):
    assert read_time(text) == "18:00:00"


def test_the_whole_column_settles_the_order():
    assert read("03/04/2024", "13/04/2024")[0] == "2024-04-03"
    assert read("03/04/2024", "04/13/2024")[0] == "2024-03-04"
    assert read("03/04/2024", date_order="mdy") == ["2024-03-04"]
    assert read("24-03-04", date_order="ymd") == ["2024-03-04"]
    assert read("04/04/2024") == ["2024-04-04"]


def test_two_digit_years_between_slashes_come_last():
    assert read("13/03/24", "01/04/24") == ["2024-03-13", "2024-04-01"]


@pytest.mark.parametrize(
    "column", [["03/04/2024", "2024-04-13"], ["13/04/2024", "04/13/2024"], ["24-03-13"]]
)
def test_an_unsettled_order_refuses_the_file(column):
    with pytest.raises(Unreadable, match="date_order"):
        read(*column)


def test_dots_mean_day_first_and_that_is_said():
    dates = Dates(["3.4.2024"], Options())
    assert dates.read("3.4.2024").date == "2024-04-03"
    assert dates.notices[0].message.field == "date_order"


@pytest.mark.parametrize("text", ["", "2024", "2024-03", "2024.??.??", "March 2024", "13.3."])
def test_a_partial_date_needs_the_option(text):
    assert read(text, date="2024-03-31") == ["2024-03-31"]
    with pytest.raises(BadCell, match=r"pass `date`$"):
        read(text)


@pytest.mark.parametrize(
    "text", ["31.4.24", "31-04-24", "2023-02-29", "soon", "2024-03-13 25:00", "1.1.202"]
)
def test_the_option_does_not_cover_a_wrong_date(text):
    with pytest.raises(BadCell):
        read(text, date="2024-03-31")
