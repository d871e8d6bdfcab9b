"""Starts llama.cpp or vLLM on loopback, with a key."""

import logging
import sys
import urllib.request
from collections.abc import Callable, Sequence
from http.client import HTTPException
from importlib.util import find_spec
from pathlib import Path

import psutil

from moot_graph.errors import BadInput, MootError
from moot_graph.managed.daemon import LOOPBACK, START_SECONDS, Daemon
from moot_orchestrator.llm.local import advice, gpu_builds

log = logging.getLogger("moot")
ADAPTER = "adapter.gguf"
GPU_LOG = "gpu.log"  # in the server's folder, if its last start failed on the GPU
VLLM_START_SECONDS = 3600  # it may first download tens of gigabytes


def daemon(home: Path, patience: int = START_SECONDS) -> Daemon:
    folder = home.resolve() / "model"
    return Daemon("The local model server", folder, ("--folder", str(folder)), patience)


def llama(
    home: Path,
    cache: Path,
    file: Path,
    context_tokens: int,
    adapters: Sequence[Path] = (),
    gpu: gpu_builds.Wish = "auto",
) -> tuple[str, str]:
    """On a GPU if there is one and the model starts there, and else on the CPU."""
    server, choice = daemon(home), gpu_builds.Choice()
    wanted = ["--model", str(file.absolute()), "--context", str(context_tokens), "--gpu", gpu]
    wanted += [part for folder in adapters for part in ("--adapter", str(folder / ADAPTER))]

    def placed() -> list[str]:
        nonlocal choice
        (server.folder / GPU_LOG).unlink(missing_ok=True)
        choice = gpu_builds.choose(gpu, cache)
        for line in advice.at_start(choice, file, gpu):
            log.warning("%s", line)
        if not choice.gpus:
            return []
        build = ["--build", str(choice.build)] if choice.build else []
        return ["--on", " and ".join(map(str, choice.gpus)), *build]

    notice = f"Loading {file.name}."
    try:
        return _start(server, "llama", wanted, notice, placed)
    except MootError:
        if not choice.gpus:
            raise
    server.stop()
    kept = server.log.replace(server.folder / GPU_LOG)
    log.warning("The model did not start on the GPU, so the CPU is used. See %s.", kept)
    return _start(server, "llama", wanted, notice)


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


def _start(
    server: Daemon,
    module: str,
    arguments: list[str],
    notice: str,
    further: Callable[[], list[str]] = list,
) -> tuple[str, str]:
    """Its URL and key. A server that was started with other `arguments` is replaced.

    `further` ones take time to find, and are asked for only if it is started.
    """
    wanted = ["-m", f"{__package__}.{module}", *arguments, "--port"]

    def command(port: int) -> list[str]:
        more = further()
        log.info("%s It stays up until `moot down`.", notice)
        server.secret()
        return [sys.executable, *wanted, str(port), *more]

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
