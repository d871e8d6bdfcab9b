"""Finds a build of llama.cpp for the machine's GPU. What pip installs has only Metal."""

import logging
import shutil
import subprocess
import sys
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from filelock import FileLock

from moot_orchestrator.llm.local import hardware
from moot_orchestrator.llm.local.hardware import Gpu

log = logging.getLogger("moot")
Wish = Literal["auto", "off", "cuda", "vulkan"]
PACKAGE = "xllamacpp"
INDEX = "https://xorbitsai.github.io/xllamacpp/whl"
BUILDS = {"CUDA": "cu128", "Vulkan": "vulkan"}  # CUDA 12.8 serves more cards and drivers than 13
# Isolated, since an index in the user's own settings would offer the CPU's build by the same name.
PIP = (
    *("install", "--isolated", "--no-deps", "--only-binary=:all:", "--no-cache-dir"),
    *("--retries=1", "--no-input", "--disable-pip-version-check"),
)


@dataclass(frozen=True)
class Choice:
    gpus: tuple[Gpu, ...] = ()  # none: the CPU
    build: Path | None = None  # None: the installed one
    unused: tuple[str, ...] = ()  # why each other GPU is not used


def choose(wish: Wish, cache: Path, download: bool = True) -> Choice:
    """The first build that lists a GPU. Nothing here is an error, since the CPU remains."""
    if wish == "off":
        return Choice(unused=("MOOT_GPU is off",))
    if gpus := hardware.usable():
        return Choice(tuple(gpus))
    unused, tried = [], set()
    for gpu in sorted(hardware.present(), key=lambda gpu: gpu.integrated):
        if gpu.backend in tried or wish not in ("auto", gpu.backend.lower()):
            continue
        tried.add(gpu.backend)
        folder = cache / "llama" / f"{version(PACKAGE)}-{BUILDS[gpu.backend]}"
        if not (download or folder.exists()):
            unused.append(f"{gpu} needs a build that is downloaded when the model next starts")
        elif fault := _obtain(gpu, folder):
            unused.append(f"the build for {gpu} could not be downloaded ({fault})")
        elif gpus := hardware.usable(folder):
            return Choice(tuple(gpus), folder)
        else:
            unused.append(f"the build in {folder} does not find {gpu} (update its driver)")
    if wish != "auto" and not tried:
        unused.append(f"no driver lists a GPU for MOOT_GPU={wish}")
    return Choice(unused=tuple(unused))


def _obtain(gpu: Gpu, folder: Path) -> str | None:
    """What went wrong, if anything. The user's own packages are left as they are."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    draft = folder.with_name(f"{folder.name}.part")
    with FileLock(folder.with_name(f"{folder.name}.lock")):
        if folder.exists():
            return None
        log.warning("Downloading llama.cpp for %s, once, into %s.", gpu, folder)
        shutil.rmtree(draft, ignore_errors=True)
        wanted = ["--index-url", f"{INDEX}/{BUILDS[gpu.backend]}", f"{PACKAGE}=={version(PACKAGE)}"]
        command = [sys.executable, "-P", "-m", "pip", *PIP, "--target", str(draft), *wanted]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            return done.stderr.strip().rpartition("\n")[2].strip() or "pip failed"
        draft.replace(folder)
    return None
