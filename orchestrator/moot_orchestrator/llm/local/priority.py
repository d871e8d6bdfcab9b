"""Lets the user's other programs go first. On an idle machine it costs nothing."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import psutil

NICE = 10  # against one busy program, a tenth of its core


def lower() -> None:
    """For a process that leads a session of its own, before it starts any thread."""
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        return
    _nice()
    if os.getsid(0) == os.getpid():
        # Linux shares the cores between sessions first, whatever their processes' niceness.
        with suppress(OSError):
            Path("/proc/self/autogroup").write_text(str(NICE))


def lower_thread() -> None:
    """Only Linux has a niceness for each thread."""
    if sys.platform == "linux":
        _nice()


def _nice() -> None:
    with suppress(OSError):  # a sandbox may forbid it
        os.nice(max(0, NICE - os.nice(0)))
