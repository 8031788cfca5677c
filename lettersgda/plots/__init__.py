"""Matplotlib only. Each function draws on the Axes that it is given."""
