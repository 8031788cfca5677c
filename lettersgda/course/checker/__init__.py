"""Check a student's own functions on fresh inputs, and name their mistakes by how they behave."""

from lettersgda.course.checker.bands import check_band_features
from lettersgda.course.checker.estimates import check_estimate
from lettersgda.course.checker.posterior import check_posterior
from lettersgda.course.checker.verdict import Verdict

__all__ = ["Verdict", "check_band_features", "check_estimate", "check_posterior"]
