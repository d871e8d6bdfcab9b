"""Work in the background: it gives way to requests, and nobody would see it fail."""

import logging
from contextvars import ContextVar
from types import TracebackType

from moot_graph.errors import MootError, one_line

log = logging.getLogger("moot")
# True in a task that no caller is waiting for, and in the tasks that it starts.
IN_BACKGROUND = ContextVar("in_background", default=False)


class Chore:
    """Around each try of repeated work.

    A failure is logged, once while it lasts, and the loop goes on.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._fault: str | None = None

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: TracebackType | None) -> bool:
        if error is None:
            if self._fault is not None:
                log.warning("%s works again.", self._name)
            self._fault = None
        elif isinstance(error, Exception):
            if self._fault != (fault := type(error).__name__):
                trace = None if isinstance(error, MootError) else error
                said = one_line(error, 400)
                log.warning("%s failed, and is tried again: %s.", self._name, said, exc_info=trace)
            self._fault = fault
            return True
        return False
