import numpy as np
import pytest
from scipy.stats import norm
from sklearn.utils.estimator_checks import check_estimator

import lettersgda as lg
from lettersgda.io.experts import example_experts
from lettersgda.models.experts import ExpertClassifier, ExpertTable

WEIGHTS = {"a": 3, "b": 1, "c": 2, "d": 5}
WORKED = {"a": [0.5], "b": [0.5, 0.7], "c": [0.9], "d": []}
TABLE = ExpertTable(
    WEIGHTS, {("A", "x"): WORKED, ("A", "y"): {"a": [1]}, ("B", "x"): {"d": [0.2]}, ("B", "y"): {"c": [2]}}
)
expected_failed_checks = {
    **dict.fromkeys(
        [
            "check_fit_score_takes_y",
            "check_n_features_in_after_fitting",
            "check_estimators_dtypes",
            "check_dtype_object",
            "check_pipeline_consistency",
            "check_estimators_pickle",
            "check_f_contiguous_array_estimator",
            "check_methods_sample_order_invariance",
            "check_methods_subset_invariance",
            "check_dict_unchanged",
        ],
        "the table sets the number of features, and the check's data has another",
    ),
    **dict.fromkeys(
        [
            "check_complex_data",
            "check_estimators_empty_data_messages",
            "check_estimators_nan_inf",
            "check_fit1d",
            "check_estimator_sparse_tag",
            "check_classifiers_regression_target",
            "check_supervised_y_no_nan",
            "check_supervised_y_2d",
            "check_classifier_data_not_an_array",
            "check_classifiers_one_label",
            "check_classifiers_classes",
            "check_classifiers_train",
            "check_fit_idempotent",
        ],
        "fit ignores the examples, so it neither rejects them nor learns from them",
    ),
}


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_is_a_scikit_learn_estimator():
    check_estimator(ExpertClassifier(TABLE), expected_failed_checks=expected_failed_checks)


@pytest.mark.parametrize("answers", [WORKED, WORKED | {"b": [0.5, 0.7, 0.5]}])
def test_worked_example(answers):
    series = ExpertTable(WEIGHTS, {("A", "x"): answers}).series("A", "x")
    assert series.values.tolist() == [0.5, 0.7, 0.9]
    assert series.probabilities == pytest.approx([0.4, 0.2, 0.4])
    x = np.linspace(-1, 2, 1000)
    assert np.trapezoid(np.exp(series.log_density(x, 0.1)), x) == pytest.approx(1)


def test_classifier_multiplies_the_smoothed_series():
    model = ExpertClassifier(TABLE, bandwidth=[0.2, 0.5]).fit()
    along_x = np.array([norm.pdf(0.4, [0.5, 0.7, 0.9], 0.2) @ [0.4, 0.2, 0.4], norm.pdf(0.4, 0.2, 0.2)])
    assert np.exp(model.class_log_densities([[0.4, 1.2]])[0]) == pytest.approx(
        along_x * norm.pdf(1.2, [1, 2], 0.5)
    )
    swapped = ExpertClassifier(TABLE, ["y", "x"], [0.5, 0.2]).fit([[9, 9]], ["Z"])
    for other in swapped, model.on_columns([1, 0]):
        assert other.predict_proba([[1.2, 0.4]]) == pytest.approx(model.predict_proba([[0.4, 1.2]]))


def test_units_change_no_posterior():
    def posterior(unit):
        opinions = {
            q: {e: [v * unit for v in named] for e, named in a.items()} for q, a in TABLE.opinions.items()
        }
        return (
            ExpertClassifier(ExpertTable(WEIGHTS, opinions)).fit().predict_proba([[0.3 * unit, 1.5 * unit]])
        )

    assert posterior(20) == pytest.approx(posterior(0.01))


def test_what_nobody_knows_decides_nothing():
    table = ExpertTable(WEIGHTS, {("A", "x"): WORKED, ("B", "x"): {}})
    model = ExpertClassifier(table, ["x", "unasked"]).fit()
    assert model.predict_proba([[0.5, 1], [1e6, 2]]) == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("answers", "priors"),
    [
        ([WORKED, {"a": [0.1]}, {"d": [0.2]}], [0.7, 0.1, 0.2]),
        ([{"a": [0.6]}, {"a": [0.6]}, {"b": [0.3]}], [0.4, 0.4, 0.2]),
        ([{"a": [0.8]}, {}, {}], [0.8, 0.1, 0.1]),
        ([{}, {}, {}], [1 / 3] * 3),
    ],
)
def test_priors(answers, priors):
    opinions = {(label, "prior"): answer for label, answer in zip("ABC", answers, strict=True)}
    assert ExpertTable(WEIGHTS, opinions).priors() == pytest.approx(priors)


@pytest.mark.parametrize(
    ("weights", "opinions", "cause"),
    [
        ({"a": -1}, {}, "weight of a"),
        ({"a": 1}, {("A", "x"): {"b": [1]}}, "no weight"),
        ({"a": 1}, {("A", "x"): {"a": [np.nan]}}, "finite"),
        ({"a": 1}, {("A", "prior"): {"a": [30]}}, "between 0 and 1"),
        ({"a": 1}, {("A", "x"): {"a": [1]}, ("A", "prior"): {"a": [0]}}, "prior of 0"),
        ({"a": 1}, {}, "no feature"),
        ({"a": 1}, {("A", "z"): {"a": [1]}}, "speak of z"),
    ],
)
def test_bad_tables_are_explained(weights, opinions, cause):
    with pytest.raises(ValueError, match=cause):
        ExpertClassifier(ExpertTable(weights, opinions), ["x"]).fit()


def test_example_table_recognises_simulated_letters_that_it_has_not_seen():
    letters, bands = lg.starter().select("ABC"), lg.features.BANDS
    model = ExpertClassifier(example_experts(), bands.get_feature_names_out()).fit()
    assert model.score(bands.transform(letters), letters.labels) > 0.7
