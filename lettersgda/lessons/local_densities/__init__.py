"""Cells, windows and neighbours, each held against a density that is known."""
