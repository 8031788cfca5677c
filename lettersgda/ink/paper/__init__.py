"""Ink in picture files. One cleaning serves them all: `light`, `ruling`, `strokes`; then `letter` or `page`."""
