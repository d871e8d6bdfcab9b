"""The model server's own process. xllamacpp serves from a thread of whoever calls it."""

import argparse
import os
import platform
import threading
from pathlib import Path

from moot_orchestrator.llm.local import hardware, kernel

# Keeps each role's prompt prefix while another role has the one slot.
PROMPT_CACHE_MIB = 256
# More at once is no faster on a CPU, and attention takes memory for each.
BATCH_TOKENS = 128
# How long a thread spins for the others before it sleeps. With OpenMP's own 300,000, a machine
# that has other work spends most of its time so.
SPINS = 3000


def main(model: str, context: str, port: str, folder: str, adapter: list[str]) -> None:
    os.environ.setdefault("GOMP_SPINCOUNT", str(SPINS))
    # On x86 these weights are multiplied faster as they lie in the file than repacked.
    as_stored = "Q4_K" in Path(model).name.upper() and platform.machine() in ("x86_64", "AMD64")
    if as_stored:
        kernel.install(Path(folder))
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = model
    params.hostnames = ["127.0.0.1"]
    params.port = int(port)
    params.api_keys = [(Path(folder) / "secret").read_text()]
    params.cors_origins = "localhost"
    params.ui = False
    params.endpoint_slots = False
    params.lora_adapters = [xllamacpp.CommonAdapterLoraInfo(path, 0) for path in adapter]
    params.use_jinja = True
    params.n_ctx = int(context)
    params.cache_ram_mib = PROMPT_CACHE_MIB
    params.no_extra_bufts = as_stored
    if not as_stored:  # mapping the file as well would hold the weights twice
        params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    if not hardware.gpus():
        # On a CPU it halves the speed of a short prompt that follows a cached one.
        params.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
        params.n_ubatch = BATCH_TOKENS
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = hardware.cores()
    _server = xllamacpp.Server(params)  # serves for as long as it is referenced
    threading.Event().wait()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    for option in ("--model", "--context", "--port", "--folder"):
        parser.add_argument(option, required=True)
    parser.add_argument("--adapter", action="append", default=[])
    main(**vars(parser.parse_args()))
