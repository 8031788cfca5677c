"""Files: training sets, the workspace, pictures and feature tables."""
