"""Features: each turns a drawing into real numbers."""

from lettersgda.features import toolbox
from lettersgda.features.bands import BANDS
from lettersgda.features.feature_set import FeatureError, FeatureSet
from lettersgda.features.mvz import MVZ

__all__ = ["BANDS", "MVZ", "FeatureError", "FeatureSet", "toolbox"]
