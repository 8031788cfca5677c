"""What holds for every estimator of the package."""

import importlib
import inspect
import pickle
import pkgutil
import tracemalloc

import numpy as np
import pytest
from sklearn.base import BaseEstimator, clone
from sklearn.linear_model import RidgeClassifier

import lettersgda as lg
from lettersgda import models
from lettersgda.models.alphabet.discriminant_axes import DiscriminantAxes
from lettersgda.models.alphabet.local_gaussians import LocalGaussians
from lettersgda.models.clustering import Boxes, Clusters, Dendrogram, grid
from lettersgda.models.density.base import Density
from lettersgda.models.experts import ExpertClassifier, ExpertTable
from lettersgda.models.learning.learner import Learner
from lettersgda.models.priors import ChangingPriors
from lettersgda.models.registry import MODELS
from lettersgda.models.scores import class_scores
from lettersgda.models.sequential_priors import SequentialPriors

TABLE = ExpertTable({"e": 1}, {("A", "x"): {"e": [0]}, ("B", "x"): {"e": [3]}})
FIXED = {"A": 0.2, "B": 0.3, "C": 0.5}
# Each estimator, with settings that it refuses only once it has seen the data, where it has such.
ESTIMATORS = [
    (lg.GDA(), {"guard": False}),
    (lg.GDA("shared"), {"priors": [1]}),
    (lg.GDA("diagonal"), {"priors": FIXED}),
    (lg.BayesClassifier(lg.density.Histogram()), {"density__region": (0, 0.1)}),
    (lg.density.Histogram(), {"region": (0, 0.1), "bins": 2}),
    (lg.density.ParzenWindow(), {"shrink": lambda N: 0}),
    (lg.density.KNNDensity(), {"k": lambda N: np.nan}),
    (lg.density.KernelEstimate(), {"bandwidth": [1] * 9}),
    (lg.density.Mixture(), {"n_components": 2, "random_state": "seed"}),
    (lg.density.OrthogonalSeries(), {"region": (0, 0.1)}),
    (lg.StochasticApproximation(), {"schedule": 1e300}),
    (lg.PotentialFunctions(), {"schedule": 1e300, "loss": "squared"}),
    (SequentialPriors(), {"model": lg.GDA(guard=False)}),
    (ChangingPriors(), {"half_life": -1}),
    (ExpertClassifier(TABLE), {"features": ["x", "y"], "bandwidth": 0}),
    (Boxes(grid([0], [0])), {"boxes": [[(1, 0)] * 3]}),
    (Clusters(2, n_init=1), {"method": "mixture", "covariance_type": "round"}),
    (Dendrogram(), {"n_clusters": 1000}),
    (LocalGaussians(priors=FIXED), {"priors": FIXED}),
    (DiscriminantAxes(), {"shrinkage": 2}),
]
OFFERED = [choice.model for choice in MODELS if choice.model is not None]
RUNNING = [model for model, _ in ESTIMATORS if hasattr(model, "partial_fit")]
each_offered = pytest.mark.parametrize("model", OFFERED, ids=repr)


def sample(model=None, n=60, d=2, seed=0):
    y = np.arange(n) % 3
    X = np.random.default_rng(seed).normal(size=(n, d)) + 3 * np.eye(3, d)[y]
    return X[:, :1] if isinstance(model, ChangingPriors) else X, np.array(list("ABC"))[y]


def assert_refused_without_a_trace(model, call):
    def state():
        return {name: pickle.dumps(value) for name, value in vars(model).items() if name not in settings}

    settings = model.get_params()
    before = state()
    with pytest.raises(ValueError):
        call()
    assert state() == before


def test_no_estimator_is_left_out():
    modules = (
        importlib.import_module(m.name) for m in pkgutil.walk_packages(models.__path__, "lettersgda.models.")
    )
    kinds = {kind for module in modules for _, kind in inspect.getmembers(module, inspect.isclass)}
    ours = {
        kind for kind in kinds if issubclass(kind, BaseEstimator) and kind.__module__.startswith("lettersgda")
    }
    assert ours - {Density, Learner} == {type(model) for model, _ in ESTIMATORS}


@pytest.mark.parametrize("fitted", [True, False])
@pytest.mark.parametrize(("model", "refused"), ESTIMATORS, ids=lambda each: type(each).__name__)
def test_a_refused_fit_changes_nothing(model, refused, fitted):
    model = clone(model).fit(*sample(model)) if fitted else clone(model)
    X, y = sample(model, 40, 3, seed=1)
    y[0] = "D"
    if not isinstance(model, ExpertClassifier):  # which ignores examples
        assert_refused_without_a_trace(model, lambda: model.fit(X * np.nan, y))
    model.set_params(**refused)
    assert_refused_without_a_trace(model, lambda: model.fit(X, y))


@pytest.mark.parametrize("model", RUNNING, ids=repr)
def test_a_refused_partial_fit_changes_nothing(model):
    model = clone(model).fit(*sample())
    for arguments in [([[0, np.inf]], ["A"]), ([[0, 0, 0]], ["A"]), ([[0, 0]], [1]), ([[0, 0]], ["D"], [1])]:
        assert_refused_without_a_trace(model, lambda arguments=arguments: model.partial_fit(*arguments))


@pytest.mark.parametrize("fitted", [True, False])
@pytest.mark.parametrize(
    ("model", "refused"),
    [pair for pair in ESTIMATORS if pair[0] in RUNNING],
    ids=lambda each: type(each).__name__,
)
def test_a_new_label_that_is_refused_changes_nothing(model, refused, fitted):
    model = (clone(model).fit(*sample()) if fitted else clone(model)).set_params(**refused)
    assert_refused_without_a_trace(model, lambda: model.partial_fit([[0, 0], [1, 1]], ["A", "D"]))
    if "priors" in refused:
        assert_refused_without_a_trace(
            model, lambda: model.partial_fit([[0, 0]], ["A"], classes=list("ABCD"))
        )


@pytest.mark.parametrize("outlier", [[1000, 1000], [0, -1e6], [30, 0]], ids=str)
@pytest.mark.parametrize("model", [model for model in OFFERED if not isinstance(model, lg.GDA)], ids=repr)
def test_one_outlier_changes_few_decisions(model, outlier):
    """GDA is left out, because the likeliest μ and Σ do follow an outlier."""
    (X, y), (queries, _) = sample(n=120), sample(n=1000, seed=1)
    plain, spoilt = clone(model).fit(X, y), clone(model).fit([*X, outlier], [*y, "A"])
    assert (plain.predict(queries) != spoilt.predict(queries)).mean() <= 0.05


@each_offered
def test_a_wide_table_is_learned_in_little_memory_or_refused_with_a_cure(model):
    X, y = sample(n=12, d=20_000)
    tracemalloc.start()
    try:
        assert clone(model).fit(X, y).predict(X).shape == (12,)
    except ValueError as error:
        assert "Use fewer" in str(error)
        assert getattr(model, "covariance_type", None) != "diagonal"
    finally:
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak < 200e6


@pytest.mark.parametrize(
    "model",
    [
        LocalGaussians(),
        DiscriminantAxes(),
        Clusters(2, "mixture"),
        lg.density.KernelEstimate(metric="mahalanobis"),
    ],
    ids=repr,
)
def test_no_other_estimator_makes_huge_matrices(model):
    with pytest.raises(ValueError, match="20,000 features are too many"):
        model.fit(*sample(n=12, d=20_000))


@pytest.mark.parametrize("letters", ["AB", "ABC"])
@pytest.mark.parametrize("model", [*OFFERED, RidgeClassifier()], ids=repr)
def test_the_highest_class_score_is_the_decision(model, letters):
    X, y = sample()
    model = clone(model).fit(X[kept := np.isin(y, list(letters))], y[kept])
    assert model.classes_[class_scores(model, X).argmax(axis=1)].tolist() == model.predict(X).tolist()
