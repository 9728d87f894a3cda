from fractions import Fraction

import pytest

from projections.core.forecasts import WHOLE, ForecastTally, forecast, noise, outcome


def tally(*games):
    """From (day, expected, scored), in per cent."""
    made = ForecastTally()
    for day, expected, scored in games:
        made.add(str(day), expected * WHOLE // 100, scored * WHOLE // 100)
    return made


@pytest.mark.parametrize(("expected", "held"), [("1.2", WHOLE), ("-0.2", 0), ("1/4", WHOLE // 4)])
def test_a_forecast_is_held_between_a_loss_and_a_win(expected, held):
    assert forecast(Fraction(expected)) == held


@pytest.mark.parametrize(
    ("score", "halves"), [("10-9", 2), ("1-0", 2), ("0.5-0.5", 1), ("0-0", 1), ("1-4", 0)]
)
def test_the_margin_does_not_count(score, halves):
    assert outcome(*score.split("-")) == halves * WHOLE // 2


def test_brier_score_and_winners_called():
    made = tally((1, 80, 100), (1, 30, 100), (1, 50, 0), (1, 10, 0), (1, 70, 50))
    assert made.brier() == Fraction(4 + 49 + 25 + 1 + 4, 500)
    assert made.called() == Fraction("2.5") / 4


def test_draws_alone_call_no_winner():
    assert tally((1, 70, 50)).called() is None


def test_calibration_is_from_the_favourites_side():
    made = tally((1, 70, 100), (1, 26, 50), (1, 50, 100), (1, 100, 0), (1, 75, 100))
    assert [tuple(map(float, band)) for band in made.calibration()] == [
        (0.5, 0.55, 1, 0.5, 0.5),
        (0.7, 0.75, 2, 0.72, 0.75),
        (0.75, 0.8, 1, 0.75, 1),
        (0.95, 1, 1, 1, 0),
    ]


def cards(results, times=1):
    days = list(enumerate(results)) * times
    return [tally(*((day, expected, scored) for day, scored in days)) for expected in (100, 50)]


def test_noise_is_students_interval_of_the_daily_differences():
    # Four days of −0.25 and one of +0.75: the mean is −0.05, and its standard error 0.2.
    assert noise(*cards([100, 100, 100, 100, 0])) == Fraction("2.78") * Fraction("0.2")


def test_repeating_a_days_games_adds_no_certainty():
    assert noise(*cards([100, 100, 100, 100, 0], times=50)) == Fraction("0.556")


def test_four_days_are_too_few():
    assert noise(*cards([100, 100, 100, 0])) is None
