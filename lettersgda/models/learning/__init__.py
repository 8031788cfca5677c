"""Learning systems: a separating function is corrected a little by each example."""

from lettersgda.models.learning.gains import DivergenceError
from lettersgda.models.learning.potential_functions import PotentialFunctions
from lettersgda.models.learning.stochastic_approximation import StochasticApproximation

__all__ = ["DivergenceError", "PotentialFunctions", "StochasticApproximation"]
