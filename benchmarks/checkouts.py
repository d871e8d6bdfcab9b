"""Runs this checkout of moot and an earlier one alike, and watches what a run takes."""

import os
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import monotonic
from typing import Self

import psutil

PACKAGES = ("api", "orchestrator", "knowledge", "graph", "cypher")
MOOT = (sys.executable, "-m", "moot")


@dataclass(frozen=True)
class Checkout:
    folder: Path

    def variables(self, **more: object) -> dict[str, str]:
        path = os.pathsep.join(str(self.folder.absolute() / name) for name in PACKAGES)
        return {**os.environ, "PYTHONPATH": path, **{k: str(v) for k, v in more.items()}}

    def module(self, name: str) -> str:
        """Its full name, since files move between releases."""
        [file] = (file for one in PACKAGES for file in (self.folder / one).rglob(f"{name}.py"))
        return ".".join(file.relative_to(self.folder).with_suffix("").parts[1:])


THIS = Checkout(Path(__file__).parents[1])


class Watch:
    """Of some processes: their peak of resident memory together, mapped files included."""

    def __init__(self, processes: Callable[[], Iterable[psutil.Process]]) -> None:
        self._processes = processes
        self._spent: dict[int, tuple[float, float]] = {}  # CPU seconds, at first and last sight
        self._over = threading.Event()
        self._thread = threading.Thread(target=self._watch)
        self.peak = 0

    def __enter__(self) -> Self:
        self._began, self._busy = monotonic(), _busy()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()
        self._thread.join()
        self.seconds = monotonic() - self._began
        self.cpu = {pid: last - first for pid, (first, last) in self._spent.items()}
        own = sum(self.cpu.values())
        self.others = max(0, _busy() - self._busy - own) / self.seconds  # cores, on average

    def _watch(self) -> None:
        self._look()
        while not self._over.wait(0.2):
            self._look()

    def _look(self) -> None:
        memory = 0
        for process in self._processes():
            with suppress(psutil.NoSuchProcess):
                memory += process.memory_info().rss
                spent = sum(process.cpu_times()[:2])
                self._spent[process.pid] = (self._spent.get(process.pid, (spent,))[0], spent)
        self.peak = max(self.peak, memory)


def _busy() -> float:
    times = psutil.cpu_times()
    return times.user + times.nice + times.system


def paired(ours: Iterable[float], theirs: Iterable[float]) -> str:
    """The median of the rounds' ratios, and their range."""
    ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
    return f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
