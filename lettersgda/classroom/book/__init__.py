"""The course as a static site, which opens from the disk with no network."""
