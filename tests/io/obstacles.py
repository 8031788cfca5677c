"""Conditions in which reading or writing a file fails."""

import errno
import os
from contextlib import contextmanager
from unittest.mock import patch

NOBODY = 65534


def full_disk():
    """The disk turns out to be full when the bytes are flushed to it."""
    return patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device"))


@contextmanager
def locked(path, readable=False):
    """Hold a file as a sync client does, or with `readable` as Excel does. Windows only."""
    import _winapi

    handle = _winapi.CreateFile(
        str(path), _winapi.GENERIC_READ, int(readable), 0, _winapi.OPEN_EXISTING, 0, 0
    )
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


@contextmanager
def files_of_at_most(size):
    """The system itself cuts a write short. Unix only."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(folder):
    """Permissions do not bind root, so root acts as nobody meanwhile. Unix only."""
    modes, user = {path: path.stat().st_mode for path in [folder, *folder.iterdir()]}, os.geteuid()
    for path in modes:
        path.chmod(0o555)
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        for path, mode in modes.items():
            path.chmod(mode)
