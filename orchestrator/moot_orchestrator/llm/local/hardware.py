"""What the local model can run on."""

import os
from dataclasses import dataclass

import psutil


@dataclass(frozen=True)
class Gpu:
    name: str
    memory: int  # bytes


def gpus() -> list[Gpu]:
    """Those that the installed build of llama.cpp can use."""
    import xllamacpp

    return [
        Gpu(device["description"], device["memory_total"])
        for device in xllamacpp.get_device_info()
        if device["type"].name.endswith("GPU")
    ]


def cores() -> int:
    physical = psutil.cpu_count(logical=False) or 1
    if hasattr(os, "sched_getaffinity"):
        return min(physical, len(os.sched_getaffinity(0)))
    return physical
