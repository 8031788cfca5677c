"""Callbacks take turns, and Interrupt stops the one whose turn it is.

JupyterLab 4.4 to 4.6 runs the callbacks of widgets on threads of their own, while Python gives an interrupt
to the main thread only.
"""

import ctypes
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from IPython import get_ipython

_LOCK = threading.RLock()
_running: list[int] = []  # the thread that has the turn, once for each nested block; never the main thread


@contextmanager
def one_at_a_time() -> Iterator[None]:
    if threading.current_thread() is threading.main_thread():
        try:
            with _LOCK:
                yield
        except KeyboardInterrupt:  # a cell may have been waiting for a callback that never ends
            _pass_interrupt_on()
            raise
        return
    if signal.getsignal(signal.SIGINT) is not _pass_interrupt_on and (shell := get_ipython()):
        shell.kernel.io_loop.add_callback(_hear_interrupts)  # only the main thread may set a handler
    with _LOCK:
        _running.append(threading.get_ident())
        try:
            yield
        finally:
            _running.pop()


def _hear_interrupts() -> None:
    """An idle kernel ignores them. It sets a handler of its own for each cell, and then puts this one back."""
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, _pass_interrupt_on)


def _pass_interrupt_on(*signal_and_frame: object) -> None:
    for thread in _running[:1]:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread), ctypes.py_object(KeyboardInterrupt)
        )
