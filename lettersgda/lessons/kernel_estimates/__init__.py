"""Where kernels come from, how wide to make them, and their shapes in a plane."""
