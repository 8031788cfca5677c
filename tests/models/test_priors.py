from datetime import date, timedelta

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.utils.estimator_checks import check_estimator

from lettersgda.models.priors import ChangingPriors


@pytest.mark.parametrize("slopes", [[0.03, -0.03], [0.03, 0, -0.03]])
def test_recovers_and_extrapolates_a_trend(slopes, rng):
    def truth(times):
        return softmax(np.outer(np.subtract(times, 50), slopes), axis=1)

    times = rng.uniform(0, 100, 20_000)
    labels = (rng.random((len(times), 1)) > truth(times).cumsum(axis=1)).sum(axis=1)
    model = ChangingPriors().fit(times + 1e9, labels)
    assert model.predict_proba(np.array([0, 60, 130]) + 1e9) == pytest.approx(truth([0, 60, 130]), abs=0.015)


def test_without_a_trend_it_is_the_weighted_frequency():
    times, labels = [0, 1, 2], list("ABB")
    assert ChangingPriors(trend=False).fit(times, labels).priors_ == pytest.approx([1 / 3, 2 / 3])
    assert ChangingPriors(1, trend=False).fit(times, labels).predict_proba([9])[0] == pytest.approx(
        [1 / 7, 6 / 7]
    )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("half_life", [None, 1, 1e-6])
@pytest.mark.parametrize(
    ("times", "labels"), [([1, 2, 3, 4], "AABB"), ([5, 5], "AB"), ([1, 2], "AA"), ([3], "A")]
)
def test_is_always_a_distribution(times, labels, half_life):
    priors = ChangingPriors(half_life).fit(times, list(labels)).predict_proba([-1e12, 0, 1e12])
    assert (priors >= 0).all()
    assert priors.sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("form", [lambda day: day, str, np.datetime64])
def test_dates_count_in_days(form):
    dates = [form(date(2030, 2, 26) + timedelta(day)) for day in range(7)]
    expected = ChangingPriors(2).fit(range(6), list("AABABB")).predict_proba([6])
    assert ChangingPriors(2).fit(dates[:6], list("AABABB")).predict_proba(dates[6:]) == pytest.approx(
        expected
    )


@pytest.mark.parametrize(("times", "cause"), [([[1, 2], [3, 4]], "one time"), (["1", "2"], "all dates")])
def test_bad_times_are_explained(times, cause):
    with pytest.raises(ValueError, match=cause):
        ChangingPriors().fit(times, ["A", "B"])


def test_is_a_scikit_learn_estimator():
    # scikit-learn's other checks feed tables of features, and the tags say that this takes a list of times.
    with pytest.warns(match="Can't test estimator"):
        assert [result["status"] for result in check_estimator(ChangingPriors())] == ["passed"]
