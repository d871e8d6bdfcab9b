"""Runs `moot` as its own process."""

import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TESTS = str(Path(__file__).parent)
# A fork of a process that has done the imports starts in a fraction of the time.
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["preloaded"])
# The server is given no path of its own.
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [TESTS, os.environ.get("PYTHONPATH")]))


def until(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


class Command:
    def __init__(self, folder, **variables):
        self.folder = folder
        self.variables = os.environ | variables

    def start(self, *arguments, **variables):
        """In a new interpreter."""
        return subprocess.Popen(
            [sys.executable, "-m", "moot", *map(str, arguments)],
            env=self.variables | variables,
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def fork(self, *arguments, **variables):
        return Fork(list(map(str, arguments)), self.variables | variables, self.folder)

    def __call__(self, *arguments, **variables):
        process = self.fork(*arguments, **variables)
        output = process.communicate(300)
        return subprocess.CompletedProcess(arguments, process.returncode, *output)


class Fork:
    """With as much of `Popen` as the tests use."""

    def __init__(self, *given):
        self._folder = tempfile.TemporaryDirectory()
        self._streams = [Path(self._folder.name, name) for name in ("stdout", "stderr")]
        self._process = FORKS.Process(target=_main, args=(*given, self._streams))
        self._process.start()

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, number):
        os.kill(self._process.pid, number)

    def communicate(self, timeout):
        self._process.join(timeout)
        self._process.kill()
        with self._folder:
            return [stream.read_text("utf-8") for stream in self._streams]


def _main(arguments, variables, folder, streams):
    os.environ.clear()
    os.environ.update(variables)
    os.chdir(folder)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for number, stream in enumerate(streams, 1):
        os.dup2(os.open(stream, os.O_WRONLY | os.O_CREAT), number)
    sys.argv = ["moot", *arguments]
    from moot.cli import main

    main()
