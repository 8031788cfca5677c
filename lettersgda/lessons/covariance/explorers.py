"""One Gaussian seen in three ways, with sliders for its covariance matrix."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lettersgda.base.arrays import Array
from lettersgda.lessons.covariance.exercises import SAMPLE_GAUSSIAN
from lettersgda.lessons.covariance.matrices import from_axes, principal_axes, standard_cloud
from lettersgda.lessons.covariance.plots import frame_plane, level_curves, marginals, surface
from lettersgda.lessons.exercises.running import Function
from lettersgda.lessons.shared.matrices import from_spreads, matrix_latex
from lettersgda.plots.style import FAINT
from lettersgda.widgets.explorer import Explorer, slider

_CLOUD = standard_cloud(np.random.default_rng(1), 300, 2)


def entries_explorer(
    sigma1: float = 1.5, sigma2: float = 0.8, rho: float = 0.0, most: float = 0.95
) -> Explorer:
    """Σ by its spreads and its correlation, which runs from −`most` to `most`."""
    sliders = {
        "sigma1": slider("σ₁", 0.4, 2.0, sigma1, 0.05),
        "sigma2": slider("σ₂", 0.4, 2.0, sigma2, 0.05),
        "rho": slider("ρ", -most, most, rho, 0.01),
    }
    return _three_views(from_spreads, sliders)


def axes_explorer() -> Explorer:
    """Σ by its eigenvalues and the angle of the first eigenvector."""
    sliders = {
        "lambda1": slider("λ₁", 0.1, 4.0, 3.0, 0.05),
        "lambda2": slider("λ₂", -1.0, 4.0, 0.5, 0.05),
        "degrees": slider("angle, °", -90, 90, 30),
    }
    return _three_views(from_axes, sliders)


def _three_views(matrix: Function, sliders: dict[str, Any]) -> Explorer:
    def draw(*axes: Axes, sample_gaussian: Function, **values: float) -> str:
        return _views(matrix(**values), sample_gaussian, *axes)

    controls = sliders | {"sample_gaussian": SAMPLE_GAUSSIAN.control()}
    return Explorer(draw, controls, columns=3, size=(9.3, 3.1), widths=(1, 1.25, 0.9))


def _views(covariance: Array, sample_gaussian: Function, plane: Axes, side: Axes, margins: Axes) -> str:
    values, vectors = principal_axes(covariance)
    frame_plane(plane)
    level_curves(plane, values, vectors)
    surface(side, values, vectors)
    marginals(margins, covariance)
    if values[0] >= 0:
        # A singular Σ has no Cholesky factor, and one that differs invisibly has.
        samples = sample_gaussian(_CLOUD, np.zeros(2), covariance + 1e-9 * np.eye(2))
        plane.plot(*samples.T, ".", color=FAINT, ms=3, zorder=1)
    if values[0] > 0:
        verdict = f"Positive definite. The maximum density is {1 / (2 * np.pi * np.sqrt(values.prod())):.3f}."
        titles = "contours and samples", "density", "marginals"
    elif values[0] == 0:
        verdict = "<b>Singular.</b> All samples lie on a line, Σ⁻¹ does not exist, and there is no density."
        titles = "samples on a line", "no density", "marginals"
    else:
        verdict = "<b>Not a covariance.</b> The variance along the dashed line would be negative."
        titles = "hyperbolas, no samples", "no density: no upper limit", "from the diagonal alone"
    for ax, title in zip((plane, side, margins), titles, strict=True):
        ax.set_title(title, fontsize=10)
    return (
        rf"$\Sigma = {matrix_latex(covariance.round(12), '.2f')}$ &ensp; det Σ = {values.prod():.3f}, "
        f"eigenvalues {values[1]:.2f} and {values[0]:.2f}. {verdict}"
    )
