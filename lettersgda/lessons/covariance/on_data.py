"""The covariance of real classes: distances, projections, and new samples."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from sklearn.datasets import load_digits

from lettersgda.base.arrays import Array
from lettersgda.lessons.covariance.exercises import MAHALANOBIS, SAMPLE_GAUSSIAN
from lettersgda.lessons.covariance.matrices import direction
from lettersgda.lessons.exercises.running import Function
from lettersgda.lessons.shared.charts import curve_legend
from lettersgda.lessons.shared.matrices import matrix_latex
from lettersgda.lessons.shared.sample import Sample
from lettersgda.plots.classes import gaussian_contours
from lettersgda.plots.style import FAINT, INK, colour, plain
from lettersgda.widgets.controls import choice
from lettersgda.widgets.explorer import Explorer, slider

_FARTHEST = 3.0  # Δ
_DIGITS_A_ROW = 12


def distance_explorer(sample: Sample) -> Explorer:
    """Which points of a class lie within Δ of its mean, and what share a Gaussian would have there."""
    model, radii = sample.fit(), np.linspace(0, _FARTHEST, 121)

    def draw(plane: Axes, curve: Axes, radius: float, label: str, mahalanobis: Function) -> str:
        k, members = sample.classes.index(label), sample.labels == label
        points, mean, covariance = sample.points[members], model.means_[k], model.covariances_[k]
        distances = mahalanobis(points, mean, covariance)
        reach = _FARTHEST * np.sqrt(covariance.diagonal())
        sample.only(label).frame(plane, [mean - reach, mean + reach], margin=0.03)
        plane.set_title(f"class {plain(label)}", fontsize=10)
        plane.plot(*points[distances <= radius].T, "o", color=colour(k), ms=4)
        plane.plot(*points[distances > radius].T, "x", color=FAINT, ms=5)
        gaussian_contours(plane, mean, covariance, INK, [radius])
        looks: dict[str, dict[str, Any]] = {
            "this class": {"color": colour(k)},
            "a Gaussian": {"color": INK, "ls": "--", "lw": 1},
        }
        shares = (distances <= radii[:, None]).mean(axis=1), _gaussian_share(radii)
        curve.set(xlim=(0, _FARTHEST), ylim=(0, 1.03), xlabel="Δ", ylabel="share of the points within Δ")
        for look, share in zip(looks.values(), shares, strict=True):
            curve.plot(radii, share, **look)
        curve.axvline(radius, color=FAINT, lw=1)
        curve_legend(curve, looks, 0.04)
        return (
            f"<b>{np.mean(distances <= radius):.0%}</b> of the {len(points)} points have Δ ≤ {radius:.1f} (the dots). "
            f"For a Gaussian it is {_gaussian_share(radius):.0%}. The data: {sample}."
        ) + " This class is almost on a line, so the guard has widened its Σ." * int(model.guarded_[k])

    controls = {"radius": slider("Δ", 0.1, _FARTHEST, 1.0, 0.1), "label": choice("class", sample.classes)}
    return Explorer(draw, controls | {"mahalanobis": MAHALANOBIS.control()}, columns=2, size=(8.0, 3.3))


def _gaussian_share(radius: Array | float) -> Array:
    return 1 - np.exp(-np.square(radius) / 2)


def projection_explorer(sample: Sample) -> Explorer:
    """The variance of a class along any direction u is uᵀ Σ u."""
    angles = np.arange(-90, 91)

    def draw(plane: Axes, curve: Axes, degrees: int, label: str) -> str:
        members, unit = sample.labels == label, direction(degrees)
        points = sample.points[members]
        mean, covariance = points.mean(axis=0), np.cov(points.T, bias=True).round(15)
        largest = np.linalg.eigvalsh(covariance)[-1] or 1e-4  # all the points may be the same
        lengths, reach = (points - mean) @ unit, 2.3 * np.sqrt(largest)
        sample.only(label).frame(plane, [mean - reach, mean + reach], margin=0.03)
        plane.set_aspect("equal")
        plane.set_title(f"class {plain(label)}", fontsize=10)
        sample.scatter(plane, where=members)
        gaussian_contours(plane, mean, covariance, colour(sample.classes.index(label)))
        plane.plot(*(mean + np.outer([-9 * reach, 9 * reach], unit)).T, color=FAINT, lw=1)
        plane.plot(*(mean + np.outer(lengths, unit)).T, ".", color=INK, ms=4, zorder=4)
        curve.set(xlim=(-90, 90), ylim=(0, 1.15 * largest), xlabel="angle of u, °", ylabel="variance along u")
        units = direction(angles)
        curve.plot(angles, ((units @ covariance) * units).sum(axis=1), color=INK)
        curve.plot(degrees, lengths.var(), "o", color=colour(1))
        measured, computed = np.abs([lengths.var(), unit @ covariance @ unit]).round(12)
        return (
            rf"$\Sigma = {matrix_latex(covariance, '.3g')}$ &ensp; The projections have the variance "
            f"{measured:.3g}, and uᵀΣu = {computed:.3g}. The data: {sample}."
        )

    controls = {"degrees": slider("angle, °", -90, 90, 0), "label": choice("class", sample.classes)}
    return Explorer(draw, controls, columns=2, size=(8.0, 3.3))


def digits_explorer() -> Explorer:
    """Real digits, and samples from a Gaussian over their 64 pixels: with a full Σ, and with its diagonal."""
    pixels, digits = load_digits(return_X_y=True)
    Z = np.random.default_rng(0).standard_normal((_DIGITS_A_ROW, 64))

    @lru_cache(maxsize=10)
    def rows(digit: int, sample_gaussian: Function) -> dict[str, Array]:
        real = pixels[digits == digit]
        covariance = np.cov(real.T, bias=True) + 1e-6 * np.eye(64)  # some pixels never have ink
        return {
            "real": real[:_DIGITS_A_ROW],
            "full Σ": sample_gaussian(Z, real.mean(axis=0), covariance),
            "diagonal Σ": sample_gaussian(Z, real.mean(axis=0), np.diag(covariance.diagonal())),
        }

    def draw(*axes: Axes, digit: int, sample_gaussian: Function) -> str:
        for ax, (name, vectors) in zip(axes, rows(digit, sample_gaussian).items(), strict=True):
            strip = np.hstack([np.pad(vector.reshape(8, 8), 1) for vector in vectors])
            ax.imshow(strip, cmap="gray_r", vmin=0, vmax=16, interpolation="nearest")
            ax.set(xticks=[], yticks=[], ylabel=name)
            ax.spines[:].set_visible(False)
        return (
            f"μ and Σ come from {np.sum(digits == digit)} real digits. The two lower rows are random samples."
        )

    controls = {"digit": slider("digit", 0, 9, 2), "sample_gaussian": SAMPLE_GAUSSIAN.control()}
    return Explorer(draw, controls, rows=3, size=(9.0, 2.7))
