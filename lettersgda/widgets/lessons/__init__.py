"""The explorers of the lessons, one file a topic."""
