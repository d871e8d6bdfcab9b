"""Starts llama.cpp or vLLM on loopback, with a key."""

import logging
import sys
import urllib.request
from collections.abc import Sequence
from http.client import HTTPException
from importlib.util import find_spec
from pathlib import Path

import psutil

from moot_graph.errors import BadInput
from moot_graph.managed.daemon import LOOPBACK, START_SECONDS, Daemon

log = logging.getLogger("moot")
ADAPTER = "adapter.gguf"
VLLM_START_SECONDS = 3600  # it may first download tens of gigabytes


def daemon(home: Path, patience: int = START_SECONDS) -> Daemon:
    folder = home.resolve() / "model"
    return Daemon("The local model server", folder, ("--folder", str(folder)), patience)


def llama(
    home: Path, weights: Path, context_tokens: int, adapters: Sequence[Path] = ()
) -> tuple[str, str]:
    wanted = ["--model", str(weights.absolute()), "--context", str(context_tokens)]
    wanted += [part for folder in adapters for part in ("--adapter", str(folder / ADAPTER))]
    return _start(daemon(home), "llama", wanted, f"Loading {weights.name}.")


def need_vllm() -> None:
    if not find_spec("vllm"):
        raise BadInput(
            'vLLM is not installed. Run `pip install ".[vllm]"` in moot\'s folder. '
            "It needs Linux and an NVIDIA GPU."
        )


def vllm(home: Path, cache: Path, arguments: Sequence[str]) -> tuple[str, str]:
    need_vllm()
    server, hub = daemon(home, VLLM_START_SECONDS), cache / "hub"
    notice = f"vLLM loads {arguments[0]}, and downloads it into {hub} if need be: see {server.log}."
    return _start(server, "vllm_server", [str(hub), *arguments], notice)


def _start(server: Daemon, module: str, arguments: list[str], notice: str) -> tuple[str, str]:
    """Its URL and key. A server that was started otherwise is replaced."""
    wanted = ["-m", f"{__package__}.{module}", *arguments, "--port"]

    def command(port: int) -> list[str]:
        log.info("%s It stays up until `moot down`.", notice)
        server.secret()
        return [sys.executable, *wanted, str(port)]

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
        return process.cmdline()[1 : len(wanted) + 1] != wanted

    port = server.ensure(command, ready, stale=stale)
    return url(port), server.secret()
