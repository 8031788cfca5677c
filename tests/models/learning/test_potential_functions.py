import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import make_circles
from sklearn.preprocessing import PolynomialFeatures

from lettersgda import PotentialFunctions, StochasticApproximation
from lettersgda.models.learning.losses import LOSSES

X, LABELS = make_circles(150, noise=0.05, factor=0.5, random_state=0)
Y = 2 * LABELS - 1


def quadratic_kernel(a, b):
    return PolynomialFeatures(2).fit_transform(a) @ PolynomialFeatures(2).fit_transform(b).T


def test_the_first_form_adds_a_charge_on_each_mistake():
    potentials, charges = (1 + cdist(X, X, "sqeuclidean") / 0.7**2) ** -4, np.zeros(len(X))
    for n in [*range(len(X))] * 3:
        if Y[n] * (potentials[n] @ charges) <= 0:
            charges[n] += Y[n]
    model = PotentialFunctions("mistakes", width=0.7, passes=3, shuffle=False).fit(X, Y)
    assert model.decision_function(X) == pytest.approx(potentials @ charges)
    assert np.array_equal(model.centres_, X[charges != 0])
    assert np.array_equal(model.charges_[:, 1], charges[charges != 0])
    assert model.score(X, Y) == 1


def test_the_first_form_is_the_second_with_the_perceptron_loss():
    first = PotentialFunctions("mistakes").fit(X, Y)
    assert np.array_equal(
        first.charges_, PotentialFunctions(loss="perceptron", schedule=1).fit(X, Y).charges_
    )


@pytest.mark.parametrize("loss", LOSSES)
def test_it_is_stochastic_approximation_when_the_potential_is_a_product_of_terms(loss):
    shared = {"loss": loss, "schedule": lambda n: 0.3 / n**0.6, "passes": 2}
    charges = PotentialFunctions(kernel=quadratic_kernel, **shared).fit(X, Y)
    coefficients = StochasticApproximation(gain="scalar", degree=2, standardize=False, **shared).fit(X, Y)
    assert charges.history_.corrections == pytest.approx(coefficients.history_.corrections)
    assert charges.decision_function(2 * X) == pytest.approx(coefficients.decision_function(2 * X))


def test_the_default_gain_suits_a_kernel_of_any_height():
    model = PotentialFunctions(loss="squared", kernel=lambda a, b: 1e9 * (1 + a @ b.T) ** 2, passes=5)
    assert model.fit(X, Y).score(X, Y) == 1
