import numpy as np
import pytest

from lettersgda.models.bayes_rule import least_risk, log_joint, posterior


def test_posterior_survives_densities_that_underflow():
    joint = log_joint(np.array([[-5000.0, -5000.0 + np.log(3)]]), np.array([0.5, 0.5]))
    np.testing.assert_allclose(posterior(joint), [[0.25, 0.75]])


def test_the_prior_decides_where_every_density_is_zero():
    np.testing.assert_allclose(
        posterior(log_joint(np.full((1, 2), -np.inf), np.array([0.2, 0.8]))), [[0.2, 0.8]]
    )


def test_least_risk_is_the_arg_max_only_under_zero_one_loss():
    assert least_risk([[0.7, 0.3]], 1 - np.eye(2)).tolist() == [0]
    assert least_risk([[0.7, 0.3]], [[0, 1], [5, 0]]).tolist() == [1]  # risks 1.5 and 0.7
    with pytest.raises(ValueError, match="each of 2 classes"):
        least_risk([[0.7, 0.3]], np.eye(3))
