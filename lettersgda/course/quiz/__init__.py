"""The ten control questions, and exercises to check oneself on them."""
