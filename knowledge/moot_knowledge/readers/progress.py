"""How far a reader is through a long file, for whoever shows it."""

from collections.abc import Callable
from contextvars import ContextVar

# Told the share of the file's pages that are read, from 0 to 1, after each page.
listener: ContextVar[Callable[[float], object]] = ContextVar("listener", default=lambda share: None)
