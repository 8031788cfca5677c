import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.stats import multivariate_normal
from sklearn.base import clone
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score
from sklearn.utils.estimator_checks import parametrize_with_checks

from lettersgda.models.clustering import Boxes, Clusters, Dendrogram, grid

pytestmark = pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")
X, Y = make_blobs([80, 60, 40, 20], centers=[(0, 0), (9, 0), (0, 9), (9, 9)], random_state=0)
MODELS = [Clusters(), Clusters(method="mixture", n_init=2), Dendrogram()]
each_model = pytest.mark.parametrize("model", MODELS, ids=repr)


@parametrize_with_checks([Clusters(max_clusters=4, n_init=1), Clusters(2, "mixture", n_init=1), Dendrogram()])
def test_scikit_learn_accepts_them(estimator, check):
    check(estimator)


@each_model
@pytest.mark.parametrize("scale", [1, 1e-9, 1e9])
@pytest.mark.parametrize("known", [4, None])
def test_the_groups_are_found_and_numbered_by_size(model, scale, known):
    assert clone(model).set_params(n_clusters=known).fit(X * scale).labels_.tolist() == Y.tolist()


def test_a_mixture_finds_long_groups_that_k_means_cuts_across(rng):
    y = np.repeat([0, 1], 150)
    long = np.column_stack([6 * rng.normal(size=300), 0.2 * rng.normal(size=300) + 2 * y])
    assert adjusted_rand_score(y, Clusters(method="mixture", max_clusters=4).fit_predict(long)) == 1
    assert adjusted_rand_score(y, Clusters(2).fit_predict(long)) < 0.1


@pytest.mark.parametrize("method", ["kmeans", "mixture"])
def test_bic_says_one_where_there_are_no_groups(method, rng):
    assert Clusters(method=method, max_clusters=4).fit(rng.normal(size=(200, 2))).n_clusters_ == 1


def test_the_bic_of_k_means_is_that_of_equal_spheres():
    means = np.array([X[k == Y].mean(axis=0) for k in range(4)])
    variance = ((X - means[Y]) ** 2).mean()
    density = sum((k == Y).mean() * multivariate_normal(means[k], variance).pdf(X) for k in range(4))
    four = -2 * np.log(density).sum() + 12 * np.log(200)
    one = -2 * multivariate_normal(X.mean(axis=0), X.var(axis=0).mean()).logpdf(X).sum() + 3 * np.log(200)
    bic = Clusters().fit(X).bic_
    assert bic[4] - bic[1] == pytest.approx(four - one)


@each_model
@pytest.mark.parametrize("distinct", [1, 3])
def test_repeated_points_are_one_group_each(model, distinct):
    y = np.repeat(np.arange(distinct), [9, 7, 5][:distinct])
    points = np.array([[0.1, 0.1], [1.1, 0.1], [0.6, 1]])[y]
    for known in (None, distinct):
        assert clone(model).set_params(n_clusters=known).fit_predict(points).tolist() == y.tolist()
    with pytest.raises(ValueError, match=f"at least {distinct + 1} distinct points.*Ask for fewer"):
        clone(model).set_params(n_clusters=distinct + 1).fit(points)


@each_model
def test_a_single_row_is_one_group(model):
    assert clone(model).fit_predict([[1.0, 2.0]]).tolist() == [0]


@pytest.mark.parametrize("method", ["ward", "average", "complete", "single"])
@pytest.mark.parametrize("height", [0.5, 2, 1000])
def test_a_cut_at_a_height_is_scipys(method, height):
    theirs = fcluster(linkage(X, method), height, "distance")
    assert adjusted_rand_score(theirs, Dendrogram(method=method).fit(X).cut(height=height)) == 1


def test_a_cut_gives_the_number_asked_for_even_where_merges_tie():
    tree = Dendrogram(method="single").fit(np.arange(6.0)[:, None])
    assert [len(set(tree.cut(k))) for k in range(1, 7)] == [1, 2, 3, 4, 5, 6]


def test_boxes_may_be_open_and_may_be_empty():
    boxes = Boxes([[(None, 0), (None, None)], [(0, 1), (0, 1)], [(5, None), (5, None)]])
    assert boxes.fit_predict([[-1e30, 7], [0, 0], [0.5, 0.5], [1, 0.5]]).tolist() == [0, 1, 1, -1]
    assert (boxes.counts_.tolist(), boxes.occupied_.tolist(), boxes.n_clusters_) == ([1, 2, 0], [0, 1], 2)
    assert boxes.predict([[5, 1e30]]).tolist() == [2]


def test_a_grid_counts_as_a_histogram_does():
    counts, *_ = np.histogram2d(*X.T, bins=[[-99, 0, 4, 99], [-99, 5, 99]])
    assert Boxes(grid([4, 0], [5])).fit(X).counts_.tolist() == counts.ravel().tolist()


@pytest.mark.parametrize(
    "boxes, words",
    [
        ([[(0, 2), (0, 2)], [(1, None), (None, 1)]], "Boxes 0 and 1 overlap"),
        ([[(1, 0), (0, 1)]], "low must be less than high"),
        ([[(0, np.nan), (0, 1)]], "low must be less than high"),
        ([[(0, 1)]], "each of 2 features"),
        ([[(0, 1), (0,)]], "each of 2 features"),
        ([], "list of boxes"),
    ],
)
def test_bad_boxes_are_explained(boxes, words):
    with pytest.raises(ValueError, match=words):
        Boxes(boxes).fit(X)
