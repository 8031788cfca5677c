"""NumPy, SciPy and scikit-learn each keep threads spinning, so a fit that alternates among them is quicker on one."""

from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)  # finding the libraries takes milliseconds


def one_thread() -> Any:
    """A context in which the numerical libraries use a single thread."""
    return _controller().limit(limits=1)
