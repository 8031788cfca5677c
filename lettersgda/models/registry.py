"""The models that the lab offers, and what each can bear and show."""

from dataclasses import dataclass
from typing import Any

from lettersgda.models import density
from lettersgda.models.alphabet.local_gaussians import LocalGaussians
from lettersgda.models.bayes_classifier import BayesClassifier
from lettersgda.models.gda import GDA
from lettersgda.models.learning import PotentialFunctions, StochasticApproximation


@dataclass(frozen=True)
class ModelChoice:
    name: str
    model: Any  # unfitted; whoever trains it clones it. None where it is made from the user's experts

    @property
    def asks_experts(self) -> bool:
        """Such a model has seen no example, and learns from none."""
        return self.model is None

    @property
    def max_dimensions(self) -> int | None:
        """The most features that the model bears, or None for any number."""
        return getattr(getattr(self.model, "density", self.model), "max_dimensions", None)

    def refusal(self, dimensions: int) -> str:
        """Why the model cannot work in so many dimensions; empty when it can."""
        if self.max_dimensions is None or dimensions <= self.max_dimensions:
            return ""
        return f"it bears at most {self.max_dimensions} features, and this task has {dimensions}"


def own_name(model: Any) -> str:
    """What the lab calls the model that a task brings."""
    if is_alphabets_own(model):
        return "Local Gaussians"
    return next((choice.name for choice in MODELS if repr(choice.model) == repr(model)), "The task's own")


def has_gaussians(model: Any) -> bool:
    """Whether it has one θ, μ and Σ for each class, and a guard for them."""
    return isinstance(model, GDA)


def is_alphabets_own(model: Any) -> bool:
    return isinstance(model, LocalGaussians)


MODELS = (
    ModelChoice("GDA, full Σ", GDA()),
    ModelChoice("GDA, shared Σ", GDA("shared")),
    ModelChoice("GDA, diagonal Σ", GDA("diagonal")),
    ModelChoice("Histogram", BayesClassifier(density.Histogram())),
    ModelChoice("Parzen window", BayesClassifier(density.ParzenWindow())),
    ModelChoice("Nearest neighbours", BayesClassifier(density.KNNDensity())),
    ModelChoice("Kernel estimate", BayesClassifier(density.KernelEstimate())),
    ModelChoice("Mixture", BayesClassifier(density.Mixture())),
    ModelChoice("Orthogonal series", BayesClassifier(density.OrthogonalSeries())),
    ModelChoice("Experts' opinions", None),
    ModelChoice("Stochastic approximation", StochasticApproximation()),
    ModelChoice("Potential functions", PotentialFunctions()),
)
