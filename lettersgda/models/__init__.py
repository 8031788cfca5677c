"""Estimators: arrays in, arrays out. Nothing here knows about drawings."""
