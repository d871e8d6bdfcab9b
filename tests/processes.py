"""Runs `moot` as its own process."""

import multiprocessing
import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# A fork of a process that has done the imports starts in a fraction of the time.
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["moot.session", "moot_knowledge.library", "openai.resources"])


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

    def __call__(self, *arguments, **variables):
        with tempfile.TemporaryDirectory() as folder:
            streams = [Path(folder, name) for name in ("stdout", "stderr")]
            given = (list(map(str, arguments)), self.variables | variables, self.folder, streams)
            process = FORKS.Process(target=_main, args=given)
            process.start()
            process.join(300)
            process.kill()
            output = (stream.read_text("utf-8") for stream in streams)
            return subprocess.CompletedProcess(arguments, process.exitcode, *output)


def _main(arguments, variables, folder, streams):
    os.environ.clear()
    os.environ.update(variables)
    os.chdir(folder)
    for number, stream in enumerate(streams, 1):
        os.dup2(os.open(stream, os.O_WRONLY | os.O_CREAT), number)
    sys.argv = ["moot", *arguments]
    from moot.cli import main

    main()
