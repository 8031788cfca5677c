"""Estimates of a density p(x) that do not assume one Gaussian. `BayesClassifier` takes any of them."""

from lettersgda.models.density.histogram import Histogram
from lettersgda.models.density.kernel_estimate import KernelEstimate
from lettersgda.models.density.local import KNNDensity, ParzenWindow
from lettersgda.models.density.mixture import Mixture
from lettersgda.models.density.series import OrthogonalSeries

__all__ = ["Histogram", "KNNDensity", "KernelEstimate", "Mixture", "OrthogonalSeries", "ParzenWindow"]
