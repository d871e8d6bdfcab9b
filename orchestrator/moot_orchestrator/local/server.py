"""Starts llama.cpp on loopback, with a key."""

import logging
import sys
import urllib.request
from collections.abc import Sequence
from http.client import HTTPException
from pathlib import Path

import psutil

from moot_graph.managed.daemon import LOOPBACK, Daemon

log = logging.getLogger("moot")
ADAPTER = "adapter.gguf"


def daemon(home: Path) -> Daemon:
    folder = home.resolve() / "model"
    return Daemon("The local model server", folder, ("--folder", str(folder)))


def start(
    home: Path, weights: Path, context_tokens: int, adapters: Sequence[Path] = ()
) -> tuple[str, str]:
    """The URL and key of a server for `weights`. One started otherwise is replaced."""
    server = daemon(home)
    wanted = ["--model", str(weights.absolute()), "--context", str(context_tokens)]
    wanted += [part for folder in adapters for part in ("--adapter", str(folder / ADAPTER))]

    def command(port: int) -> list[str]:
        log.info("Loading %s. It stays up until `moot down`.", weights.name)
        server.secret()
        return [sys.executable, "-m", f"{__package__}.llama", *wanted, "--port", str(port)]

    def url(port: int) -> str:
        return f"http://{LOOPBACK}:{port}/v1"

    def ready(port: int) -> bool:
        headers = {"Authorization": f"Bearer {server.secret()}"}
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            direct.open(
                urllib.request.Request(f"{url(port)}/models", None, headers), None, 5
            ).close()
        except (OSError, HTTPException):
            return False
        return True

    def stale(process: psutil.Process) -> bool:
        given = process.cmdline()
        return given[given.index("--model") : given.index("--port")] != wanted

    port = server.ensure(command, ready, stale=stale)
    return url(port), server.secret()
