"""From a student's hand-in to the group's marks. It uses the lessons' exercises, so it is a layer above them."""

from pathlib import Path

DEFAULT_RUBRIC = Path(__file__).with_name("rubric.toml")
