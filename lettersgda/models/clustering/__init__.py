"""Self-learning systems: classes are found in rows that have no labels."""

from lettersgda.models.clustering.boxes import Boxes, grid
from lettersgda.models.clustering.clusters import Clusters
from lettersgda.models.clustering.dendrogram import Dendrogram

__all__ = ["Boxes", "Clusters", "Dendrogram", "grid"]
