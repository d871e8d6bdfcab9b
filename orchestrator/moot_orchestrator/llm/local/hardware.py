"""What the local model can run on. A driver can crash or hang, so another process asks them."""

import ctypes
import json
import os
import subprocess
import sys
from contextlib import suppress
from dataclasses import astuple, dataclass
from pathlib import Path

import psutil

SURVEY_SECONDS = 60
INTEGRATED, DISCRETE = 1, 2  # Vulkan's kinds of device


@dataclass(frozen=True)
class Gpu:
    name: str
    backend: str  # Metal, CUDA, Vulkan or ROCm
    integrated: bool
    memory: int = 0  # bytes; known only of one that llama.cpp lists

    def __str__(self) -> str:
        size = f", {self.memory / 1e9:.0f} GB" if self.memory else ""
        return f"{self.name} ({self.backend}{size})"


def cores() -> int:
    physical = psutil.cpu_count(logical=False) or 1
    if hasattr(os, "sched_getaffinity"):
        return min(physical, len(os.sched_getaffinity(0)))
    return physical


def usable(build: Path | None = None) -> list[Gpu]:
    """Those that a build of llama.cpp will use: the installed one, or the one in a folder."""
    gpus = _survey("usable", *([str(build)] if build else []))
    return [gpu for gpu in gpus if not gpu.integrated] or gpus[:1]


def present() -> list[Gpu]:
    """Those that the machine's drivers list, CUDA's first."""
    return [*_survey("cuda"), *_survey("vulkan")]


def _survey(*arguments: str) -> list[Gpu]:
    command = [sys.executable, "-P", "-m", __name__, *arguments]
    try:
        done = subprocess.run(command, capture_output=True, check=True, timeout=SURVEY_SECONDS)
        return [Gpu(*fields) for fields in json.loads(done.stdout.splitlines()[-1])]
    except (subprocess.SubprocessError, ValueError, IndexError):
        return []


def _usable(*build: str) -> list[Gpu]:
    sys.path[:0] = build
    import xllamacpp

    return [
        Gpu(
            device["description"],
            device["name"].rstrip("0123456789").replace("MTL", "Metal"),
            device["type"].name.endswith("IGPU"),
            device["memory_total"],
        )
        for device in xllamacpp.get_device_info()
        if device["type"].name.endswith("GPU")
    ]


def _cuda() -> list[Gpu]:
    driver = ctypes.CDLL("nvcuda.dll" if os.name == "nt" else "libcuda.so.1")
    name = ctypes.create_string_buffer(256)
    if driver.cuInit(0) or driver.cuDeviceGetName(name, len(name), 0):
        return []
    return [Gpu(name.value.decode(), "CUDA", False)]


def vulkan_devices() -> list[tuple[str, int]]:
    """Each one's name and kind."""
    driver = ctypes.CDLL("vulkan-1.dll" if os.name == "nt" else "libvulkan.so.1")
    request, instance = (ctypes.c_uint64 * 8)(1), ctypes.c_void_p()  # a bare VkInstanceCreateInfo
    if driver.vkCreateInstance(request, None, ctypes.byref(instance)):
        return []
    count, devices = ctypes.c_uint32(16), (ctypes.c_void_p * 16)()
    driver.vkEnumeratePhysicalDevices(instance, ctypes.byref(count), devices)
    found = []
    for device in devices[: count.value]:
        said = (ctypes.c_uint32 * 256)()  # VkPhysicalDeviceProperties: five numbers, then a name
        driver.vkGetPhysicalDeviceProperties(ctypes.c_void_p(device), said)
        found.append((bytes(said)[20:].partition(b"\0")[0].decode(), said[4]))
    return found


def _vulkan() -> list[Gpu]:
    real = ((name, kind) for name, kind in vulkan_devices() if kind in (INTEGRATED, DISCRETE))
    return [Gpu(name, "Vulkan", kind == INTEGRATED) for name, kind in real]


if __name__ == "__main__":
    listed: list[Gpu] = []
    with suppress(OSError):  # no such driver
        if sys.argv[1] == "usable":
            listed = _usable(*sys.argv[2:])
        else:
            listed = _cuda() if sys.argv[1] == "cuda" else _vulkan()
    print(f"\n{json.dumps([astuple(gpu) for gpu in listed])}")
