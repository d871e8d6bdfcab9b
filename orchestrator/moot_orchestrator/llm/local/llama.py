"""The model server's own process. xllamacpp serves from a thread of whoever calls it."""

import argparse
import os
import platform
import sys
import threading
from pathlib import Path
from typing import Any

from moot_orchestrator.llm.local import hardware, kernel, priority

RUNS_ON = "runs-on"  # a file in the server's folder, for `moot doctor`
# Keeps each role's prompt prefix while another role has the one slot.
PROMPT_CACHE_MIB = 256
# More at once is no faster on a CPU, and attention takes memory for each.
BATCH_TOKENS = 128
# How long a thread spins for the others before it sleeps. With OpenMP's own 300,000, a machine
# that has other work spends most of its time so.
SPINS = 3000


def parameters(options: argparse.Namespace) -> Any:
    """The first to import xllamacpp, since some choices are made at that moment."""
    folder = Path(options.folder)
    os.environ.setdefault("GOMP_SPINCOUNT", str(SPINS))
    sys.path[:0] = options.build
    # On x86 these weights are multiplied faster as they lie in the file than repacked.
    is_x86 = platform.machine() in ("x86_64", "AMD64")
    as_stored = not options.on and is_x86 and "Q4_K" in Path(options.model).name.upper()
    own_product = as_stored and kernel.install(folder)
    (folder / RUNS_ON).write_text(options.on or on_cpu(own_product), "utf-8")
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = options.model
    params.hostnames = ["127.0.0.1"]
    params.port = options.port
    params.api_keys = [(folder / "secret").read_text()]
    params.cors_origins = "localhost"
    params.ui = False
    params.endpoint_slots = False
    params.lora_adapters = [xllamacpp.CommonAdapterLoraInfo(path, 0) for path in options.adapter]
    params.use_jinja = True
    params.n_ctx = options.context
    params.cache_ram_mib = PROMPT_CACHE_MIB
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = hardware.cores()
    if options.on:  # llama.cpp puts as many layers there as fit
        return params
    params.n_gpu_layers, params.no_op_offload = 0, True
    params.no_extra_bufts = as_stored
    if not as_stored:  # mapping the file as well would hold the weights twice
        params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    # On a CPU it slows a short prompt that follows a cached one.
    params.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
    params.n_ubatch = BATCH_TOKENS
    return params


def on_cpu(own_product: bool) -> str:
    cores = f"{hardware.cores()} of the CPU's cores"
    return f"{cores}, with moot's own matrix product" if own_product else cores


def serve(params: Any) -> None:
    import xllamacpp

    _server = xllamacpp.Server(params)  # serves for as long as it is referenced
    threading.Event().wait()


def parser() -> argparse.ArgumentParser:
    options = argparse.ArgumentParser()
    for name, kind in (("--model", str), ("--context", int), ("--port", int), ("--folder", str)):
        options.add_argument(name, type=kind, required=True)
    for name in ("--adapter", "--build"):
        options.add_argument(name, action="append", default=[])
    options.add_argument("--gpu", help="the setting, so that a change of it replaces the server")
    options.add_argument("--on", help="the GPUs, by name; without it, the CPU")
    return options


if __name__ == "__main__":
    priority.lower()
    serve(parameters(parser().parse_args()))
