"""Sums of a few functions: given components, free ones, and orthogonal series."""
