"""The two ideas of the alphabet's model: a Gaussian near the drawing, and a temperature."""

import numpy as np
from matplotlib.axes import Axes
from scipy.special import log_softmax

from lettersgda.base.arrays import Array, first_of_each
from lettersgda.ink import TrainingSet
from lettersgda.lessons.any_alphabet.exercises import LOCAL_DISTANCE
from lettersgda.lessons.exercises.running import Function
from lettersgda.plots.style import FAINT, INK, colour
from lettersgda.recognizer import Recognizer
from lettersgda.tasks import ALPHABET
from lettersgda.widgets.explorer import Explorer, log_slider, slider

_EXAMPLES = 40
_RADIUS = 10


def local_explorer() -> Explorer:
    """An invented class that lies along an arc, so that its mean is far from all its examples."""
    rng = np.random.default_rng(0)
    turns = np.linspace(-0.25, np.pi + 0.25, _EXAMPLES)
    examples = _RADIUS * np.column_stack([-np.cos(turns), np.sin(turns)]) + rng.normal(
        0, 0.35, (_EXAMPLES, 2)
    )

    def draw(ax: Axes, place: float, m: int, spread: float, bending: float, distance: Function) -> str:
        x = (_RADIUS + 1) * np.array([-np.cos(np.pi * place), np.sin(np.pi * place)])
        neighbours = examples[np.argsort(np.linalg.norm(examples - x, axis=1))[:m]]
        mean = neighbours.mean(axis=0)
        tangents = np.array([[x[1] + mean[1], -x[0] - mean[0]]]) / (2 * _RADIUS)  # halfway, as in the model

        def squares(points: Array) -> Array:
            return np.array([distance(point, neighbours, tangents, spread, bending) for point in points])

        ax.set(xlim=(-20, 20), ylim=(-6, 16), aspect="equal", xlabel="φ₁", ylabel="φ₂")
        ax.plot(*examples.T, "o", color=FAINT, mfc="none", ms=4)
        ax.plot(*neighbours.T, "o", color=colour(0), ms=4)
        ax.plot(*x, "*", color=INK, ms=13)
        ax.plot(*_contour(mean, squares).T, color=colour(0))
        return (
            f"At the star, <b>Δ² = {squares(x[None])[0]:.2f}</b>. The filled points are its neighbours, and the "
            "ellipse is Δ² = 1."
        )

    controls = {
        "place": slider("Move the star", 0.0, 1.0, 0.3, 0.02),
        "m": slider("Neighbours m", 1, _EXAMPLES, 6),
        "spread": slider("Spread", 0.0, 35.0, 2.0, 0.5),
        "bending": slider("Bending", 0.0, 50.0, 0.0, 1.0),
        "distance": LOCAL_DISTANCE.control(),
    }
    return Explorer(draw, controls, size=(6.2, 3.5))


def _contour(mean: Array, squares: Function) -> Array:
    """Δ grows in proportion along each ray from the mean, so one call for each ray finds where it is 1."""
    turns = np.linspace(0, 2 * np.pi, 241)
    rays = np.column_stack([np.cos(turns), np.sin(turns)])
    return mean + rays / np.sqrt(squares(mean + rays))[:, None]


class Tempering:
    """The alphabet's model, trained on one example of each letter, with any ν in place of its own."""

    def __init__(self, train: TrainingSet, test: TrainingSet) -> None:
        recognizer = Recognizer(ALPHABET).fit(train[first_of_each(np.array(train.labels), 1)])
        model = recognizer.model_
        self._scores = model.class_log_densities(recognizer.transform(test)) / model.freedom
        self._truth = recognizer.classes_.searchsorted(np.array(test.labels))
        self.right = self._scores.argmax(axis=1) == self._truth

    def confidences(self, nu: float) -> Array:
        """The posterior of each decision."""
        return np.exp(log_softmax(nu * self._scores, axis=1).max(axis=1))

    def log_loss(self, nu: float) -> float:
        return -log_softmax(nu * self._scores, axis=1)[np.arange(len(self._truth)), self._truth].mean()


def temperature_explorer(train: TrainingSet, test: TrainingSet) -> Explorer:
    """How sure the right and the wrong decisions are, beside the log loss."""
    study, nus, bins = Tempering(train, test), np.geomspace(1, 128, 40), np.linspace(0, 1, 11)
    losses = [study.log_loss(nu) for nu in nus]

    def draw(bars: Axes, curve: Axes, nu: float) -> str:
        confidences = study.confidences(nu)
        for k, (name, chosen) in enumerate({"right": study.right, "wrong": ~study.right}.items()):
            shares = np.histogram(confidences[chosen], bins)[0] / max(chosen.sum(), 1)
            bars.vlines(bins[:-1] + 0.032 + 0.036 * k, 0, 100 * shares, color=colour(k), lw=8)
            bars.text(0.3, 92 - 10 * k, f"{name} decisions: {chosen.sum()}", color=colour(k))
        bars.set(xlim=(0, 1), ylim=(0, 102), xlabel="posterior of the decision", ylabel="% of each kind")
        curve.plot(np.log2(nus), losses, color=FAINT)
        curve.plot(np.log2(nu), study.log_loss(nu), "o", color=colour(0))
        curve.set(xlim=(-0.2, 7.2), ylim=(0, 1.1 * max(*losses, 0.1)), xlabel="ν", ylabel="log loss")
        curve.set_xticks(range(8), [str(2**power) for power in range(8)])
        return (
            f"Trained on one example of each letter, and tested on {test.describe()}. The mean posterior of a "
            f"decision is <b>{confidences.mean():.1%}</b>, and <b>{study.right.mean():.1%}</b> of them are right."
        )

    return Explorer(draw, {"nu": log_slider("ν", 0, np.log10(128), 128)}, columns=2, size=(8.6, 3.0))
