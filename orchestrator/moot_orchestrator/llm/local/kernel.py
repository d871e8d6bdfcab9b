"""Compiles kernel.c and puts it in front of llama.cpp's matrix product."""

import ctypes
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

SOURCE = Path(__file__).with_name("kernel.c")
CALLS = (
    "llamafile_sgemm",
    "ggml_barrier",
    "ggml_threadpool_chunk_set",
    "ggml_threadpool_chunk_add",
)


def fits_machine() -> bool:
    """Elsewhere the instructions differ, or a library's own calls cannot be taken over."""
    return sys.platform == "linux" and platform.machine() == "x86_64"


def compiler() -> str | None:
    return shutil.which("cc") if fits_machine() else None


def build(cc: str, folder: Path) -> Path:
    library = folder / "kernel.so"
    flags = ("-O2", "-march=native", "-shared", "-fPIC")
    subprocess.run([cc, *flags, "-o", library, SOURCE], check=True)
    return library


def install(folder: Path) -> bool:
    """Call it before xllamacpp is imported, for that is when its calls are bound."""
    if not (cc := compiler()):
        return False
    try:
        kernel = ctypes.CDLL(str(build(cc, folder)), ctypes.RTLD_GLOBAL)
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"llama.cpp's own matrix product is used: {error}", flush=True)
        return False
    os.environ["GGML_CPU_TILED_MM"] = "0"  # or llama.cpp's tiled product would be asked first
    from xllamacpp import xllamacpp

    ggml = ctypes.CDLL(xllamacpp.__file__)
    kernel.attach(*(ggml[name] for name in CALLS))
    return True
