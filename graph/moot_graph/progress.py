"""The one progress line, on a terminal's stderr. It shows whichever task began last."""

import sys
import time
from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

FORMAT = "{desc}: {percentage:3.0f}%|{bar:20}|{left}{postfix}"
UNSHOWN_SECONDS = 1  # what ends sooner would only flicker
_open: list["Bar"] = []

if TYPE_CHECKING:
    _Base = tqdm[Any]
else:
    _Base = tqdm


def about(seconds: float) -> str:
    """No more exact than an estimate is."""
    if seconds < 55:
        return f"about {max(5, 5 * round(seconds / 5))} s"
    if seconds < 5400:
        return f"about {max(1, round(seconds / 60))} min"
    return f"about {seconds / 3600:.1f} h"


def aside() -> AbstractContextManager[None]:
    """What is printed meanwhile goes above the line."""
    return tqdm.external_write_mode(file=sys.stderr)


class Bar(_Base):
    """A library that is handed this class has its wishes for the layout ignored."""

    layout = FORMAT

    def __init__(
        self,
        iterable: Iterable[Any] | None = None,
        desc: str = "",
        total: float | None = None,
        initial: float = 0,
        **_: Any,
    ) -> None:
        self._shown_from = time.monotonic() + UNSHOWN_SECONDS
        with self.get_lock():  # type: ignore[no-untyped-call]
            for covered in _open[-1:]:
                covered.clear(nolock=True)
            _open.append(self)
        # `miniters`: tqdm would learn a step from quick items that slow ones never reach.
        # `smoothing`: the rate is that of the whole task so far.
        own: dict[str, Any] = {"bar_format": self.layout, "miniters": 0, "smoothing": 0}
        own |= {"position": 0, "leave": False, "disable": None, "dynamic_ncols": True}
        super().__init__(iterable, desc, total, initial=initial, **own)

    def __iter__(self) -> Any:
        with self:
            yield from super().__iter__()

    @property
    def format_dict(self) -> Any:
        said = super().format_dict
        done, total = said["n"] - said["initial"], said["total"]
        left = said["elapsed"] * (total - said["n"]) / done if total and done > 0 else 0
        return {**said, "left": f" {about(left)} left" if left > 0 else ""}

    def display(self, msg: str | None = None, pos: int | None = None) -> None:
        if any(bar is self for bar in _open[-1:]) and time.monotonic() >= self._shown_from:
            super().display(msg, pos)

    def close(self) -> None:
        with self.get_lock():  # type: ignore[no-untyped-call]
            if any(bar is self for bar in _open[-1:]):
                self.clear(nolock=True)
            _open[:] = [bar for bar in _open if bar is not self]  # tqdm compares by position
        super().close()
