"""A loopback server that outlives the command that started it."""

import os
import secrets
import socket
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from filelock import FileLock

from moot_graph.errors import MootError

LOOPBACK = "127.0.0.1"
START_SECONDS = 240
STOP_SECONDS = 60
START_ATTEMPTS = 3
PORT_SECONDS = 3


@dataclass(frozen=True)
class Daemon:
    """One server per `folder`.

    The process is found by `marker`, a run of its arguments that names the folder. A pid file
    would miss a server whose starter was killed before writing it.
    """

    name: str
    folder: Path
    marker: tuple[str, ...]
    patience: int = START_SECONDS

    @property
    def log(self) -> Path:
        return self.folder / "server.log"

    @property
    def port(self) -> int:
        """The port last used, or 0."""
        with suppress(FileNotFoundError, ValueError):
            return int((self.folder / "port").read_text())
        return 0

    def secret(self) -> str:
        """The server's password or key, made on first use and readable by the user alone."""
        path = self.folder / "secret"
        if not path.exists():
            draft = path.with_suffix(".new")
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(24))
            draft.replace(path)
        return path.read_text()

    def process(self) -> psutil.Process | None:
        for process in psutil.process_iter(["cmdline"]):
            if tuple(process.info["cmdline"] or ())[-len(self.marker) :] == self.marker:
                return process
        return None

    def ensure(
        self,
        command: Callable[[int], Sequence[str]],
        ready: Callable[[int], bool],
        stale: Callable[[psutil.Process], bool] = lambda _: False,
    ) -> int:
        """Return the port of a server that answers, starting one if need be."""
        with self._lock():
            if (running := self.process()) and stale(running):
                _end(running)
            elif running and self._wait(ready, lambda: self.process() is not None):
                return self.port
            # A port that was free a moment ago can be taken while the server loads.
            for _ in range(START_ATTEMPTS):
                if self._wait(ready, self._spawn(command)):
                    return self.port
                if _bind(self.port):
                    break
        raise MootError(f"{self.name} stopped while starting. Its log is {self.log}.")

    def stop(self) -> bool:
        """Stop the server, and say whether one was running."""
        if not self.folder.exists():
            return False
        with self._lock():
            if running := self.process():
                _end(running)
            return running is not None

    def _lock(self) -> FileLock:
        for folder in (self.folder.parent, self.folder):  # the home, whose moot.toml may hold keys
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        return FileLock(self.folder / "lock")

    def _spawn(self, command: Callable[[int], Sequence[str]]) -> Callable[[], bool]:
        """Returns whether it still runs. Its arguments may not show for its first moments."""
        # A server that was just killed holds its port for a moment, and clients know no other.
        deadline = time.monotonic() + PORT_SECONDS
        while not (port := _bind(self.port)) and time.monotonic() < deadline:
            time.sleep(0.1)
        port = port or _bind(0)
        (self.folder / "port").write_text(str(port))
        arguments = [*command(port), *self.marker]
        with self.log.open("wb") as log:
            # Its own session, so that Ctrl-C in the user's terminal does not reach it.
            child = subprocess.Popen(
                arguments,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return lambda: child.poll() is None

    def _wait(self, ready: Callable[[int], bool], alive: Callable[[], bool]) -> bool:
        deadline = time.monotonic() + self.patience
        while not ready(self.port):
            if not alive():
                return False
            if time.monotonic() > deadline:
                raise MootError(
                    f"{self.name} did not answer within {self.patience} s. "
                    f"Run `moot down` and try again; its log is {self.log}."
                )
            time.sleep(0.3)
        return True


def _bind(port: int) -> int:
    """`port` if it is free, else 0. Port 0 asks the system for any free one."""
    with socket.socket() as probe, suppress(OSError):
        if os.name == "posix":
            # As the servers do: connections that are only closing do not hold the port.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((LOOPBACK, port))
        return int(probe.getsockname()[1])
    return 0


def _end(process: psutil.Process) -> None:
    children = []
    with suppress(psutil.NoSuchProcess):
        children = process.children(recursive=True)
        process.terminate()
        deadline = time.monotonic() + STOP_SECONDS
        # Not `wait()`: an orphan stays a zombie where no init process reaps it.
        while process.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                process.kill()
            time.sleep(0.1)
    for child in children:  # one that is left behind would keep the GPU's memory
        with suppress(psutil.NoSuchProcess):
            child.kill()
